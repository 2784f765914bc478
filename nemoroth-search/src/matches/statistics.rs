//! Shares of points and differences in Elo, with their intervals.

/// Standard errors to each side of a 95% interval.
const Z_95: f64 = 1.96;

/// The one or two games of an opening, and one side's points in them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair {
    /// The number of games.
    pub games: u32,
    /// The side's points, from 0 to 1 for each game.
    pub points: f64,
}

impl Pair {
    /// Counts a game in which the side took so many points.
    pub fn add_game(&mut self, points: f64) {
        self.games += 1;
        self.points += points;
    }
}

/// A value between the ends of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Estimate {
    /// The lower end.
    pub low: f64,
    /// What was measured.
    pub value: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// The share of the points, from 0 to 1. With no games, all three numbers are NaN.
    ///
    /// This is Wilson's interval, which stays honest near 0 and 1. The two games of an opening are
    /// not independent, so the number of games is replaced by the number of coin tosses that would
    /// vary as much as the pairs do.
    pub fn share_of_points(pairs: &[Pair]) -> Estimate {
        let games: f64 = pairs.iter().map(|pair| f64::from(pair.games)).sum();
        let share = pairs.iter().map(|pair| pair.points).sum::<f64>() / games;
        let deviation = |pair: &Pair| pair.points - share * f64::from(pair.games);
        let spread: f64 = pairs.iter().map(|pair| deviation(pair).powi(2)).sum();
        let toss_variance = share * (1.0 - share);
        let tosses = if spread > 0.0 { toss_variance * games * games / spread } else { games };
        let pull = Z_95 * Z_95 / tosses;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let radius = (pull * toss_variance + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Estimate { low: centre - radius, value: share, high: centre + radius }
    }

    /// The lead in Elo that a share of the points shows. A share of 0 or 1 gives an infinite one.
    pub fn to_elo(self) -> Estimate {
        Estimate { low: elo(self.low), value: elo(self.value), high: elo(self.high) }
    }
}

fn elo(share: f64) -> f64 {
    // Rounding errors must not hide that a clean sweep has no finite rating.
    let share = ((share * 1e9).round() / 1e9).abs();
    400.0 * (share / (1.0 - share)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rating(points: &[f64], times: usize) -> [f64; 3] {
        let pairs: Vec<_> = points.iter().map(|&points| Pair { games: 2, points }).collect();
        let elo = Estimate::share_of_points(&pairs.repeat(times)).to_elo();
        [elo.low, elo.value, elo.high].map(f64::round)
    }

    #[test]
    fn independent_games_give_wilsons_interval() {
        // 50 of 100 has the interval 0.4038 to 0.5962.
        let pairs = [0.0, 1.0].map(|points| Pair { games: 1, points }).repeat(50);
        let Estimate { low, value, high } = Estimate::share_of_points(&pairs);
        assert_eq!([low, value, high].map(|it| (it * 1e4).round()), [4038.0, 5000.0, 5962.0]);
    }

    #[test]
    fn split_pairs_narrow_the_interval() {
        assert!(rating(&[0.0, 1.0, 1.0, 1.0, 1.0, 2.0], 10)[2] < rating(&[0.0, 2.0], 30)[2]);
        assert_eq!(rating(&[1.0, 2.0], 50)[1], 191.0);
    }

    #[test]
    fn a_clean_sweep_is_bounded_on_one_side() {
        assert_eq!(rating(&[2.0], 5), [166.0, f64::INFINITY, f64::INFINITY]);
        assert_eq!(rating(&[0.0], 5), [f64::NEG_INFINITY, f64::NEG_INFINITY, -166.0]);
    }
}
