//! The handicap for each rating: a blend of the two nearest whose ratings were measured.

use super::Handicap;
use crate::Level;

/// Each handicap's rating, as `nemoroth-lab levels` measures it.
const RATINGS: [u32; 11] = [200, 350, 650, 900, 1130, 1370, 1720, 1970, 2280, 2520, 3000];

#[rustfmt::skip]
const HANDICAPS: [Handicap; 11] = [
    Handicap { depth: 1.0, candidates: 64.0, temperature: 5000.0, instinct: 0.1, tolerance: 0.75 },
    Handicap { depth: 1.0, candidates: 64.0, temperature: 3000.0, instinct: 0.2, tolerance: 0.7 },
    Handicap { depth: 1.0, candidates: 64.0, temperature: 2000.0, instinct: 0.4, tolerance: 0.55 },
    Handicap { depth: 1.5, candidates: 48.0, temperature: 1500.0, instinct: 0.6, tolerance: 0.4 },
    Handicap { depth: 2.0, candidates: 24.0, temperature: 600.0, instinct: 0.75, tolerance: 0.35 },
    Handicap { depth: 3.0, candidates: 12.0, temperature: 300.0, instinct: 0.85, tolerance: 0.3 },
    Handicap { depth: 4.0, candidates: 8.0, temperature: 100.0, instinct: 0.9, tolerance: 0.25 },
    Handicap { depth: 5.0, candidates: 6.0, temperature: 40.0, instinct: 0.9, tolerance: 0.25 },
    Handicap { depth: 7.0, candidates: 4.0, temperature: 25.0, instinct: 0.8, tolerance: 0.25 },
    Handicap { depth: 9.0, candidates: 3.0, temperature: 12.0, instinct: 0.6, tolerance: 0.25 },
    Handicap { depth: 13.0, candidates: 2.0, temperature: 5.0, instinct: 0.3, tolerance: 0.25 },
];

pub(super) fn at(level: Level) -> Handicap {
    let next = RATINGS.partition_point(|&elo| elo <= level.elo()).clamp(1, RATINGS.len() - 1);
    let past_lower = level.elo().saturating_sub(RATINGS[next - 1]);
    let gap = RATINGS[next] - RATINGS[next - 1];
    let share = (f64::from(past_lower) / f64::from(gap)).min(1.0);
    let blend = |field: fn(&Handicap) -> f64| {
        let lower = field(&HANDICAPS[next - 1]);
        lower + share * (field(&HANDICAPS[next]) - lower)
    };
    Handicap {
        depth: blend(|it| it.depth),
        candidates: blend(|it| it.candidates),
        // Strength follows the ratio of two temperatures, not their difference.
        temperature: blend(|it| it.temperature.ln()).exp(),
        instinct: blend(|it| it.instinct),
        tolerance: blend(|it| it.tolerance),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_point_of_rating_plays_a_little_more_carefully() {
        assert!(RATINGS.is_sorted_by(|lower, higher| lower < higher));
        let handicap = |elo| at(Level::from_elo(elo).unwrap());
        for elo in Level::MIN.elo()..Level::MAX.elo() {
            let weaker = handicap(elo);
            let stronger = handicap(elo + 1);
            assert!((0.0..0.05).contains(&(stronger.depth - weaker.depth)), "{elo}");
            assert!(
                (0.98..1.000_001).contains(&(stronger.temperature / weaker.temperature)),
                "{elo}"
            );
            assert!(stronger.tolerance <= weaker.tolerance, "{elo}");
        }
    }
}
