//! The generalised sequential probability ratio test, over pairs of games.

use std::str::FromStr;

use crate::level::expected_share;

/// The chance of each wrong decision.
const ERROR_RATE: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;
/// The share of the points in each kind of pair.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave the first player 0, 0.5, 1, 1.5 and 2 points.
pub type Pentanomial = [u32; 5];

/// A test between two hypotheses about the first player's lead in Elo. It reads as `0,10`. If either
/// is true, the other is accepted about 5% of the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// One of a test's two hypotheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Hypothesis {
    /// The smaller lead.
    H0,
    /// The greater lead.
    H1,
}

/// Why there is no such test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SprtError {
    /// The text is not two numbers with a comma between them.
    #[error("give two Elo differences, such as 0,10")]
    Unreadable,
    /// A lead is beyond 1,000 Elo.
    #[error("each must be from -{MAX_ELO} to {MAX_ELO}")]
    OutOfRange,
    /// H0's lead is not the smaller.
    #[error("the first must be less than the second")]
    OutOfOrder,
}

impl Sprt {
    /// The test of H0, that the lead is `elo0`, against H1, that it is `elo1`.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, SprtError> {
        if ![elo0, elo1].iter().all(|elo| elo.abs() <= MAX_ELO) {
            return Err(SprtError::OutOfRange);
        }
        if elo0 >= elo1 {
            return Err(SprtError::OutOfOrder);
        }
        Ok(Sprt { elo0, elo1 })
    }

    /// The lead that a hypothesis claims.
    pub fn elo(self, hypothesis: Hypothesis) -> f64 {
        match hypothesis {
            Hypothesis::H0 => self.elo0,
            Hypothesis::H1 => self.elo1,
        }
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        misfit(pairs, self.elo0) - misfit(pairs, self.elo1)
    }

    /// How far from zero the ratio must be for the test to decide.
    pub fn bound(self) -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The hypothesis that these pairs decide for, if they are enough.
    pub fn accepted(self, pairs: Pentanomial) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        let favoured = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        (llr.abs() >= self.bound()).then_some(favoured)
    }
}

/// The pairs that had one score.
struct Bin {
    count: f64,
    /// Their share of the points, less the expected one.
    gap: f64,
}

/// The log-likelihood that the pairs lose when their distribution must have the mean of `elo`.
///
/// The likeliest such distribution divides each frequency by `1 + tilt * (score - mean)`, for the
/// Lagrange multiplier `tilt` that maximises the concave sum below. At the ends of its range,
/// weight goes to a sweep that has not been seen yet. No variance is estimated, so a run of equal
/// pairs needs no special case.
fn misfit(pairs: Pentanomial, elo: f64) -> f64 {
    let mean = expected_share(elo);
    let mut bins = Vec::new();
    for (count, share) in pairs.into_iter().zip(SHARES) {
        if count > 0 {
            bins.push(Bin { count: f64::from(count), gap: share - mean });
        }
    }
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    while high - low > 1e-9 {
        let tilt = f64::midpoint(low, high);
        let slope: f64 = bins.iter().map(|bin| bin.count * bin.gap / (1.0 + tilt * bin.gap)).sum();
        if slope > 0.0 { low = tilt } else { high = tilt }
    }
    let tilt = f64::midpoint(low, high);
    bins.iter().map(|bin| bin.count * (tilt * bin.gap).ln_1p()).sum()
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Sprt, SprtError> {
        let number = |text: &str| text.trim().parse().map_err(|_| SprtError::Unreadable);
        let (elo0, elo1) = text.split_once(',').ok_or(SprtError::Unreadable)?;
        Sprt::new(number(elo0)?, number(elo1)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_has_its_closed_forms() {
        // The hypotheses expect a half and three quarters of the points.
        let sprt = Sprt { elo0: 0.0, elo1: 400.0 * 3f64.log10() };
        let won = 1.5f64.ln();
        let lost = 0.5f64.ln();
        for (pairs, expected) in [
            ([0, 0, 0, 0, 0], 0.0),
            ([0, 0, 0, 0, 1], won),
            ([3, 0, 0, 0, 0], 3.0 * lost),
            ([0, 0, 4, 0, 0], 4.0 * lost),
            ([30, 0, 0, 0, 70], 30.0 * lost + 70.0 * won),
        ] {
            assert!((sprt.llr(pairs) - expected).abs() < 1e-6, "{pairs:?}");
        }
    }

    #[test]
    fn many_pairs_agree_with_the_normal_approximation() {
        // n (s1 - s0) (2 mean - s0 - s1) / (2 variance), with mean 0.505 and variance 0.074975.
        let llr = Sprt { elo0: 0.0, elo1: 5.0 }.llr([950, 2000, 4000, 2000, 1050]);
        assert!((llr - 1.346).abs() < 0.005, "{}", llr);
    }

    #[test]
    fn each_wrong_decision_comes_once_in_twenty_tests() {
        let sprt = Sprt { elo0: 0.0, elo1: 400.0 * (0.55f64 / 0.45).log10() };
        let mut random = fastrand::Rng::with_seed(1);
        for (share, wrong) in [(0.5, Hypothesis::H1), (0.55, Hypothesis::H0)] {
            // Openings favour one colour by `bias`, and a tenth of the games are unfinished.
            for bias in [0.0, 0.3] {
                let mut decide = || {
                    let mut pairs = [0; 5];
                    loop {
                        let half_points = [share + bias, share - bias].map(|expected| {
                            let luck = random.f64();
                            usize::from(luck < expected - 0.05)
                                + usize::from(luck < expected + 0.05)
                        });
                        pairs[half_points[0] + half_points[1]] += 1;
                        if let Some(accepted) = sprt.accepted(pairs) {
                            return accepted;
                        }
                    }
                };
                let errors = (0..250).filter(|_| decide() == wrong).count();
                assert!((4..=22).contains(&errors), "share {share}, bias {bias}: {errors}");
            }
        }
    }
}
