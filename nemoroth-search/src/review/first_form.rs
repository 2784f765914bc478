//! Reads the notes of version 1, which were English and had no number. Nothing writes these words, so
//! they never change:
//!
//! ```text
//! [%review Black wins in 4, blunder $4, better is Gf3, provably lost from here] [%eval #-4]
//! [%review White 62% after these 2 plies]
//! [%review why: It is barred from c2 and e2 by statues.]
//! ```

use nemoroth_core::{Color, Eval};

use super::note::{ReviewNote, judgement_named};

/// Adds a command's words to a note. An evaluation that directly follows them is the review's own.
pub(super) fn read(note: &mut ReviewNote, words: &str, next_eval: Option<Eval>) -> Option<()> {
    note.eval = note.eval.or(next_eval);
    if let Some(sentence) = words.strip_prefix("why: ") {
        note.why.push(sentence.to_owned());
        return Some(());
    }
    let mut clauses = words.split(", ");
    read_standing(note, clauses.next()?)?;
    clauses.try_for_each(|clause| read_remark(note, clause))
}

fn read_standing(note: &mut ReviewNote, clause: &str) -> Option<()> {
    let (standing, line) = clause.split_once(" after ").unwrap_or((clause, ""));
    note.line = match line {
        "" => None,
        "this ply" => Some(1),
        _ => Some(line.strip_prefix("these ")?.strip_suffix(" plies")?.parse().ok()?),
    };
    let (side, claim) = standing.split_once(' ')?;
    let side = match side {
        "White" => Color::White,
        "Black" => Color::Black,
        _ => return None,
    };
    if let Some(percent) = claim.strip_suffix('%').filter(|_| side == Color::White) {
        note.white_chance = Some(f64::from(percent.parse::<u8>().ok()?.clamp(1, 99)) / 100.0);
        return Some(());
    }
    note.winner = Some(side);
    note.mate_in = match claim {
        "wins" => None,
        "has won" => Some(0),
        _ => Some(claim.strip_prefix("wins in ")?.parse().ok()?),
    };
    Some(())
}

fn read_remark(note: &mut ReviewNote, clause: &str) -> Option<()> {
    if clause == "provably lost from here" {
        note.lost = true;
    } else if let Some(better) = clause.strip_prefix("better is ") {
        note.better = Some(better.to_owned());
    } else if let Some((judgement, nag)) = clause.split_once(" $") {
        note.judgement = Some(judgement_named(judgement)?);
        note.nag = Some(nag.parse().ok()?);
    } else {
        note.judgement = Some(judgement_named(clause)?);
    }
    Some(())
}
