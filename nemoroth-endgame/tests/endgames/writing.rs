//! From a piece's strides to its notation, and back.

use std::collections::BTreeSet;

use fastrand::Rng;
use nemoroth_endgame::{Piece, Stride};

use crate::assert_refused;

fn rewritten(piece: &Piece) -> Piece {
    Piece::from_parts(&piece.strides().collect::<Vec<_>>(), piece.specials()).unwrap()
}

#[test]
fn the_notation_is_as_people_write_it() {
    for (typed, written) in [
        ("NB", "BN"),
        ("WWFF", "Q"),
        ("lWrWfW", "fsW"),
        ("cFfmW", "fmWcF"),
        ("W3F2", "R3B2"),
        ("NNmD", "mDN0"),
        ("fNfsN", "fhN"),
        ("NfN2", "NfN2"),
        ("fN2N", "NfN2"),
        ("mNcN2", "mNcN2"),
        ("nDJ", "nDZ"),
        ("flFbrF", "flbrF"),
        ("sfN", "sNfN"),
        ("hrNlfN", "hrNfN"),
        ("fhNrlbK", "fhNbsWbF"),
        ("frlRbK", "fsRbWbF"),
    ] {
        assert_eq!(rewritten(&typed.parse().unwrap()).to_string(), written, "{typed}");
    }
    for (name, _) in Piece::NAMES.iter().filter(|entry| entry.0 != "pawn") {
        let piece = name.parse().unwrap();
        assert_eq!(rewritten(&piece), piece, "{name}");
    }
}

#[test]
fn any_strides_survive_being_written_and_read() {
    let landings = |strides: &[Stride]| -> BTreeSet<_> {
        (strides.iter())
            .flat_map(|one| one.landings().map(|to| (one.step, to, one.captures)))
            .collect()
    };
    let mut random = Rng::with_seed(7);
    for _ in 0..300 {
        let reach = random.i8(1..=5);
        let mut strides = Vec::new();
        while strides.is_empty() || random.u8(..12) > 0 {
            let step = (random.i8(-reach..=reach), random.i8(-reach..=reach));
            let range = random.choice([1, 1, 1, 2, Stride::UNLIMITED]).unwrap();
            let modes = random.choice([&[false, true][..], &[false, true], &[false], &[true]]);
            let modes = modes.unwrap().iter().filter(|_| step != (0, 0));
            strides.extend(modes.map(|&captures| Stride::new(step, range, captures)));
        }
        let text = Piece::from_strides(&strides).unwrap().to_string();
        let piece: Piece = text.parse().unwrap();
        // Fairy-Stockfish has no notation at all for some riders.
        let is_foreign_rider = |stride: &Stride| {
            let files = stride.step.0.abs();
            let ranks = stride.step.1.abs();
            stride.range > 1 && files.max(ranks) > 1 && files * ranks != 2
        };
        let notes = piece.note().unwrap_or_default();
        let wanted = usize::from(strides.iter().any(is_foreign_rider));
        assert_eq!(notes.matches("; here ").count(), wanted, "{notes}");
        assert_eq!(notes.matches("has riders only of").count(), wanted, "{notes}");
        let read: Vec<_> = piece.strides().collect();
        assert_eq!(landings(&read), landings(&strides), "{text}");
    }
}

#[test]
fn what_has_no_notation_is_refused() {
    assert_refused(Piece::from_strides(&[]), "at least one move");
    for step in [(0, 0), (1, 16), (i8::MIN, 0)] {
        assert_refused(Piece::from_strides(&[Stride::new(step, 1, true)]), "1 to 15 squares");
    }
}
