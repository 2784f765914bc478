//! The search's margins, in one place so that `nemoroth-lab tune` can vary them.

macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident = $value:literal by $step:literal,)*) => {
        /// The numbers that decide what the search prunes, reduces and extends.
        ///
        /// This serves `nemoroth-lab`, and is no part of the stable interface.
        #[derive(Clone, Copy)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { $($name: $value,)* }
            }
        }

        impl Tuning {
            /// Each number with its name, and a step that changes play a little.
            pub fn numbers(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

// Margins are in hundredths of a score, and reductions in hundredths of a ply.
margins! {
    /// Half the first aspiration window.
    aspiration = 11 by 5,
    /// For each ply of depth.
    reverse_futility = 26 by 15,
    /// The hundredths of the network's fall that are added, and so many more for each ply of depth.
    reverse_futility_fall = 52 by 25,
    reverse_futility_fall_growth = 30 by 10,
    reverse_futility_improving = 60 by 20,
    /// For each ply of depth.
    futility = 40 by 20,
    /// The hundredths of the network's rise that are added.
    futility_rise = 100 by 30,
    /// What a fright at the horizon may gain, and the hundredths of the network's rise that are added.
    fright_hope = 20 by 25,
    fright_rise = 150 by 40,
    /// The same above the horizon, for each ply of depth. Twice the rise is added.
    fright_futility = 40 by 20,
    /// Hundredths of a move, and so many more for each square of the depth.
    late_moves = 300 by 100,
    late_moves_growth = 91 by 25,
    /// The number of evasions that are always tried, beyond the square of the depth.
    late_evasions = 1 by 1,
    /// For each ply of depth.
    poor_history = 1800 by 500,
    /// The least depth at which the policy judges a node's moves.
    policy_depth = 5 by 0,
    /// The rank that a move loses for each halving of its chance.
    order_surprise = 1500 by 500,
    /// For each halving of a move's chance.
    reduction_surprise = 15 by 12,
    reduction_surprise_forcing = 35 by 15,
    reduction_base = 120 by 30,
    reduction_growth = 48 by 6,
    reduction_root = 32 by 8,
    reduction_cut = 90 by 40,
    /// For each 1.00 that the move leaves its player below alpha.
    reduction_deficit = 150 by 40,
    /// Taken off while the mover's position improves, and added while it does not.
    reduction_improving = 45 by 25,
    reduction_pv = 55 by 40,
    reduction_forcing = 280 by 40,
    reduction_compelled = 200 by 40,
    reduction_history = 130 by 40,
    /// A reduced search that passes alpha by less than this is verified one ply less deeply.
    narrow_success = 12 by 8,
    /// For each ply of depth.
    history_bonus = 160 by 40,
    history_malus = 250 by 40,
    /// For each 1.00 that a move adds to the evaluation, once the worth of the turn is added back.
    history_gain = 90 by 60,
    history_tempo = 15 by 20,
    null_depth = 3 by 0,
    null_margin = 38 by 25,
    singular_depth = 5 by 0,
    /// For each ply of depth.
    singular_margin = 4 by 2,
    /// A singular move that leads the others by so much more is extended by two plies.
    double_margin = 40 by 15,
    /// A move is extended if it compels, and leaves at most so many replies.
    few_replies = 1 by 0,
    /// In 1024ths of the error, for each ply of depth.
    correction_rate = 12 by 3,
    /// The share of each kind of correction that is applied, in hundredths.
    correction_statues = 58 by 20,
    correction_officers = 79 by 20,
    correction_moves = 47 by 20,
    /// The plies of a standstill after which a lead begins to wear off, and the further ones that
    /// halve it.
    standstill_grace = 40 by 0,
    standstill_half = 120 by 0,
    /// The share of an ordinary move's allowance, in hundredths, after which no new depth is begun.
    clock_share = 65 by 10,
    /// The weights, in hundredths, of the signs that a choice is hard. `Pace` describes them.
    clock_rivals = 130 by 40,
    clock_balance = 40 by 20,
    clock_swing = 25 by 15,
    clock_fall = 30 by 30,
}

impl Tuning {
    /// The solver wants any win and no exact score, so it follows compelling moves further, looks at
    /// fewer quiet ones, and lets the score climb in wide steps.
    pub(crate) fn for_proofs() -> Tuning {
        let late_moves = 100;
        let late_moves_growth = 40;
        let reduction_growth = 50;
        Tuning {
            aspiration: 100,
            few_replies: 2,
            late_moves,
            late_moves_growth,
            reduction_growth,
            ..Tuning::default()
        }
    }
}
