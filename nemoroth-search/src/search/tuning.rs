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
    aspiration = 13 by 5,
    /// For each ply of depth.
    reverse_futility = 52 by 15,
    reverse_futility_improving = 46 by 20,
    /// For each ply of depth.
    futility = 69 by 20,
    futility_base = 91 by 30,
    /// Hundredths of a move, and so many more for each square of the depth.
    late_moves = 347 by 100,
    late_moves_growth = 91 by 25,
    /// The number of evasions that are always tried, beyond the square of the depth.
    late_evasions = 1 by 1,
    /// For each ply of depth.
    poor_history = 1317 by 500,
    reduction_base = 88 by 30,
    reduction_growth = 36 by 6,
    reduction_pv = 90 by 40,
    reduction_forcing = 249 by 40,
    reduction_compelled = 116 by 40,
    reduction_history = 130 by 40,
    /// A reduced search that passes alpha by less than this is verified one ply less deeply.
    narrow_success = 8 by 8,
    /// For each ply of depth.
    history_bonus = 128 by 40,
    history_malus = 199 by 40,
    null_depth = 3 by 0,
    null_margin = 17 by 25,
    singular_depth = 5 by 0,
    /// For each ply of depth.
    singular_margin = 5 by 2,
    /// A move by the side that leads is extended if it compels, and leaves at most so many replies.
    few_replies = 0 by 0,
    /// In 1024ths of the error, for each ply of depth.
    correction_rate = 10 by 3,
    /// The share of each kind of correction that is applied, in hundredths.
    correction_statues = 58 by 20,
    correction_officers = 79 by 20,
    correction_moves = 47 by 20,
    /// The share of a move's allowance, in hundredths, after which no new depth is begun.
    clock_share = 66 by 10,
    /// How many hundredths more a best move gets that has just changed.
    clock_instability = 80 by 30,
    /// How many hundredths more a fall of the score by 1.00 gets.
    clock_fall = 73 by 40,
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
