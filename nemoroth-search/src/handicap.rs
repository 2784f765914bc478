//! Playing below full strength: a shallower look, and a noisy choice among the moves seen.

use nemoroth_core::Position;

use crate::{Line, Options, Score};

/// How one move falls short of full strength.
#[derive(Clone, Copy)]
pub(crate) struct Handicap {
    pub(crate) depth: u32,
    /// How many of the best moves to choose among.
    pub(crate) candidates: usize,
    /// The loss in centipawns that makes a move e times less likely.
    temperature: f64,
}

/// Of levels 1 to 9.
const HANDICAPS: [Handicap; 9] = [
    Handicap { depth: 1, candidates: Options::MAX_LINES, temperature: 400.0 },
    Handicap { depth: 1, candidates: Options::MAX_LINES, temperature: 170.0 },
    Handicap { depth: 2, candidates: 24, temperature: 130.0 },
    Handicap { depth: 2, candidates: 16, temperature: 70.0 },
    Handicap { depth: 3, candidates: 12, temperature: 52.0 },
    Handicap { depth: 4, candidates: 8, temperature: 36.0 },
    Handicap { depth: 5, candidates: 6, temperature: 22.0 },
    Handicap { depth: 7, candidates: 4, temperature: 16.0 },
    Handicap { depth: 9, candidates: 3, temperature: 9.0 },
];

/// Of full strength, while it varies its opening.
const VARIETY: Handicap = Handicap { depth: u32::MAX, candidates: 8, temperature: 15.0 };

/// The last move at which full strength varies its play.
const OPENING_MOVES: u32 = 4;

impl Handicap {
    pub(crate) fn of(options: &Options, position: &Position) -> Option<Handicap> {
        let varies = options.variety && position.move_number() <= OPENING_MOVES;
        let of_level = HANDICAPS.get(usize::from(options.level.get() - 1)).copied();
        of_level.or(varies.then_some(VARIETY))
    }

    pub(crate) fn choose<'a>(
        &self,
        lines: &'a [Line],
        random: &mut fastrand::Rng,
    ) -> Option<&'a Line> {
        // A finite price on mates lets the lowest levels overlook them now and then.
        let worth = |score| match score {
            Score::Centipawns(hundredths) => f64::from(hundredths).clamp(-1500.0, 1500.0),
            Score::Mate(moves) => f64::from(moves.signum()) * 1500.0 + 1000.0 / f64::from(moves),
        };
        // Gumbel noise makes the largest sum a draw from the softmax of the scores.
        let mut noisy =
            |line: &Line| worth(line.score) - self.temperature * (-random.f64().ln()).ln();
        let rated = lines.iter().take(self.candidates).map(|line| (noisy(line), line));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, line)| line)
    }
}
