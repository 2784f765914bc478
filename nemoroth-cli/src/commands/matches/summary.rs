//! What a match found, as JSON and in words.

use std::fmt;

use nemoroth_core::Color;
use nemoroth_search::matches::{Endings, Estimate, Hypothesis, Lengths, Match, Seat, Sprt, Tally};
use serde_json::{Value, json};

use super::adjudication;
use super::args::Entrant;
use crate::wording;

pub struct Summary<'a> {
    pub terms: &'a Match,
    pub entrants: &'a [Entrant; 2],
    pub tally: &'a Tally,
    pub fen: Option<&'a str>,
}

/// A test's log-likelihood ratio, with its bounds.
pub fn ratio(sprt: Sprt, tally: &Tally) -> String {
    let llr = sprt.llr(tally.pentanomial());
    let bound = sprt.bound();
    format!("LLR {llr:+.2} (bounds -{bound:.2}, +{bound:.2})")
}

impl Summary<'_> {
    pub fn to_json(&self) -> Value {
        let tally = self.tally;
        let endings = tally.endings();
        let adjudication = self.terms.referee.adjudication;
        json!({
            "rules": self.rules(),
            "fen": self.fen(),
            "games": tally.games(),
            "white_won": tally.wins(Color::White),
            "black_won": tally.wins(Color::Black),
            "unfinished": tally.undecided(),
            "max_plies": self.terms.referee.max_plies,
            "adjudication": { "resign": adjudication.resign, "draw": adjudication.draw },
            "white_share": tally.white_share(),
            "plies": tally.lengths(),
            "endings": {
                "checkmate": endings.checkmate,
                "stalemate": endings.stalemate,
                "repetition": endings.repetition,
                "forfeit": endings.forfeit,
                "adjudicated": endings.adjudicated,
                "drawn": endings.drawn,
            },
            "engines": Seat::ALL.map(|seat| self.engine_json(seat)),
            "comparison": self.terms.swaps_colors.then(|| self.comparison_json()),
            "sprt": self.terms.sprt.map(|sprt| self.sprt_json(sprt)),
        })
    }

    fn engine_json(&self, seat: Seat) -> Value {
        let account = self.tally.account(seat);
        json!({
            "name": self.name(seat),
            "limit": self.entrants[seat].limit.to_string(),
            "won": account.wins,
            "forfeits": account.forfeits,
            "mean_depth": account.mean_depth(),
            "mean_seconds": account.mean_seconds(),
            "longest_seconds": account.longest_time.as_secs_f64(),
        })
    }

    fn comparison_json(&self) -> Value {
        let share = self.tally.share(Seat::First);
        json!({ "points": self.tally.points(Seat::First), "share": share, "elo": share.to_elo() })
    }

    fn sprt_json(&self, sprt: Sprt) -> Value {
        let pairs = self.tally.pentanomial();
        json!({
            "elo0": sprt.elo(Hypothesis::H0),
            "elo1": sprt.elo(Hypothesis::H1),
            "pairs": pairs,
            "llr": sprt.llr(pairs),
            "accepted": sprt.accepted(pairs),
        })
    }

    fn name(&self, seat: Seat) -> String {
        wording::printable(&self.entrants[seat].engine.name)
    }

    /// More than one only if the openings of a file differ in them.
    fn rules(&self) -> Vec<String> {
        let mut names: Vec<String> = self.tally.rules().iter().map(ToString::to_string).collect();
        names.sort();
        names
    }

    fn fen(&self) -> Option<String> {
        self.fen.map(|fen| Vec::from_iter(fen.split_whitespace()).join(" "))
    }

    fn write_comparison(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tally = self.tally;
        writeln!(f, "{} against {}", self.name(Seat::First), self.name(Seat::Second))?;

        let games = tally.games();
        let won = tally.account(Seat::First).wins;
        let lost = tally.account(Seat::Second).wins;
        let unfinished = tally.undecided();
        writeln!(f, "Games: {games} ({won} won, {lost} lost, {unfinished} unfinished)")?;

        let share = tally.share(Seat::First);
        writeln!(f, "Score: {}/{games} ({:.1}%)", tally.points(Seat::First), 100.0 * share.value)?;
        let Estimate { low, value, high } = share.to_elo();
        writeln!(f, "Elo: {value:+.0} (95% interval {low:+.0} to {high:+.0})")?;

        for seat in Seat::ALL {
            self.write_engine(f, seat)?;
        }
        if let Some(sprt) = self.terms.sprt {
            self.write_sprt(f, sprt)?;
        }
        writeln!(f)
    }

    fn write_engine(&self, f: &mut fmt::Formatter<'_>, seat: Seat) -> fmt::Result {
        let account = self.tally.account(seat);
        let causes: Vec<String> =
            account.forfeits.iter().map(|(cause, count)| format!("{cause} {count}")).collect();
        if causes.is_empty() {
            write!(f, "{}: no forfeits", self.name(seat))?;
        } else {
            write!(f, "{}: forfeits: {}", self.name(seat), causes.join(", "))?;
        }
        let limit = self.entrants[seat].limit;
        let depth = account.mean_depth();
        let mean = 1000.0 * account.mean_seconds();
        let longest = 1000.0 * account.longest_time.as_secs_f64();
        writeln!(
            f,
            "; at {limit}, mean depth {depth:.1}, {mean:.1} ms a move, longest {longest:.1} ms"
        )
    }

    fn write_sprt(&self, f: &mut fmt::Formatter<'_>, sprt: Sprt) -> fmt::Result {
        let pairs = self.tally.pentanomial();
        writeln!(f, "Pairs: {pairs:?} with 0, 0.5, 1, 1.5 and 2 points")?;
        let elo0 = sprt.elo(Hypothesis::H0);
        let elo1 = sprt.elo(Hypothesis::H1);
        let finding = match sprt.accepted(pairs) {
            Some(Hypothesis::H0) => format!("H0 accepted ({elo0:+} Elo rather than {elo1:+})"),
            Some(Hypothesis::H1) => format!("H1 accepted ({elo1:+} Elo rather than {elo0:+})"),
            None => format!("undecided between {elo0:+} and {elo1:+} Elo"),
        };
        writeln!(f, "SPRT: {finding}, {}", ratio(sprt, self.tally))
    }

    fn write_fairness(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tally = self.tally;
        if let Some(fen) = self.fen() {
            writeln!(f, "From: {fen}")?;
        }
        writeln!(f, "Rules: {}", self.rules().join("; "))?;

        let Endings { checkmate, stalemate, repetition, forfeit, unfinished, .. } = tally.endings();
        writeln!(
            f,
            "Results: White won {}, Black won {}, and {unfinished} unfinished after {} plies",
            tally.wins(Color::White),
            tally.wins(Color::Black),
            self.terms.referee.max_plies
        )?;
        if let Some(rules) = adjudication::described(self.terms.referee.adjudication) {
            let Endings { adjudicated, drawn, .. } = tally.endings();
            writeln!(
                f,
                "Adjudicated: {adjudicated} of the wins, and {drawn} more games as level ({rules})"
            )?;
        }
        let share = tally.white_share();
        // A rounding error below zero must not show as -0.0%.
        let percent = |share: f64| 100.0 * share.abs();
        writeln!(
            f,
            "White's share of the points: {:.1}% (95% interval {:.1}% to {:.1}%)",
            percent(share.value),
            percent(share.low),
            percent(share.high)
        )?;
        if let Some(Lengths { shortest, median, mean, longest, .. }) = tally.lengths() {
            writeln!(
                f,
                "Plies of finished games: median {median}, mean {mean:.0}, from {shortest} to {longest}"
            )?;
        }
        write!(
            f,
            "Endings: checkmate {checkmate}, stalemate {stalemate}, repetition ban {repetition}, forfeit {forfeit}"
        )
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.terms.swaps_colors {
            self.write_comparison(f)?;
        } else {
            let limit = self.entrants[Seat::First].limit;
            writeln!(f, "{} against itself, at {limit}", self.name(Seat::First))?;
            writeln!(f, "Games: {}", self.tally.games())?;
        }
        self.write_fairness(f)
    }
}
