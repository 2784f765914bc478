//! Names and notation that mean other pieces elsewhere.

use nemoroth_endgame::{Legend, Piece};

use crate::{assert_refused, pieces};

fn note(text: &str) -> Option<String> {
    text.parse::<Piece>().unwrap().note()
}

#[test]
fn notation_that_other_programs_read_otherwise_has_a_note() {
    for (text, part, here) in [
        ("fK", "fK", "fWfF"),
        ("vQ", "vQ", "vRB"),
        ("lhQ", "lhQ", "lRlB"),
        ("fhNrlbK", "rlbK", "fhNbsWbF"),
        ("sfN", "sfN", "sNfN"),
        ("fsF", "fsF", "fF"),
        ("mfWcfF", "mfW", "fmWfcF"),
        ("fhmW", "fhmW", "fmW"),
    ] {
        let wanted = format!("like those of {part}; here {text} means {here}");
        assert!(note(text).unwrap().ends_with(&wanted), "{:?}", note(text));
    }
    for text in ["K", "mQcK", "fsN", "ffrrN", "hrN", "fsW", "flbrF", "fmWfcF"] {
        assert_eq!(note(text), None, "{text}");
    }
}

#[test]
fn a_note_says_who_reads_otherwise_and_what_holds_here() {
    for (text, elsewhere, here) in [
        ("L", "XBoard reads L as the zebra", "the camel, C"),
        ("WfJ", "XBoard reads J as the camel", "the zebra, Z"),
        ("fNN", "differ on a doubled atom", "fNN means fN0"),
        ("R10", "Fairy-Stockfish reads one digit", "all of them count"),
        ("fgQ", "like those of fgQ", "in the directions of fWfF"),
        ("fafK", "like those of fafK", "in the directions of fWfF"),
        ("pcR", "XBoard passes over some modifiers of pcR", "in any order"),
        ("fhpR", "XBoard passes over some modifiers of fhpR", "in any order"),
        ("arfW", "XBoard reads rf in a later leg", "separate directions"),
        ("albF", "XBoard reads lb in a later leg", "separate directions"),
        ("avrR", "XBoard lets avrR go back", "no square twice"),
        ("yafsW2", "XBoard slides on the leg after", "one step"),
        ("afN", "XBoard makes the later legs of afN straight", "the atom's own leap"),
        ("nZ", "XBoard lets only one square block nZ", "straight and then diagonally"),
        ("nC", "only one square block nC", "any square of the way"),
        ("nG", "only one square block nG", "any square of the way"),
        ("nH", "only one square block nH", "any square of the way"),
        ("nW", "XBoard gives nW no move", "changes nothing"),
        ("nN0", "Fairy-Stockfish ignores the n of nN0", "each of its leaps is lame"),
        ("D0", "Fairy-Stockfish has riders only of W, F and N", "until it is blocked"),
        ("gN0", "Fairy-Stockfish hops only along", "its own leaps"),
        ("gW0", "Fairy-Stockfish lets gW0 go on", "right behind him"),
    ] {
        let note = note(text).unwrap();
        let (first, second) = note.split_once("; here ").unwrap();
        assert!(first.contains(elsewhere) && second.contains(here), "{note}");
        assert!(!second.contains("; here "), "{note}");
    }
    assert_eq!(note("nLfK").unwrap().matches("; here ").count(), 3);
    for text in "C Z nN nA nD N0 N2 R4 gQ fgR mQcpQ afsW afrW afrfW FyafsF yafsR [F?R]".split(' ') {
        assert_eq!(note(text), None, "{text}");
    }
}

#[test]
fn the_names_of_problemists_are_known() {
    let names = "pao vao leo lion Rook-Lion bishoplion mao moa nao rook-hopper antelope";
    assert_eq!(pieces(names), pieces("mRcpR mBcpB mQcpQ pQ pR pB [W-F] [F-W] mN0cpN0 gR NY"));
    assert_eq!(Piece::list("rook lion"), Ok(pieces("R pQ")));
}

#[test]
fn a_name_of_several_pieces_is_never_read_in_silence() {
    let noted: Vec<_> = Piece::NAMES.iter().filter(|entry| note(entry.0).is_some()).collect();
    assert_eq!(noted, [&("lion", "pQ")]);
    assert!(note("Lion").unwrap().contains("chu shogi"));
    assert_eq!(note("pQ"), None);
    assert_refused("ELEPHANT".parse::<Piece>(), "A in shatranj, nA in xiangqi");
    for name in ["dragon", "elephant", "hawk", "horse", "unicorn"] {
        assert_refused(Piece::list(name), "names several pieces");
    }
    assert_eq!(Piece::list("dragon horse"), Ok(pieces("BW")));
}

#[test]
fn another_pieces_name_is_taken_for_no_misspelling() {
    for name in ["zebu", "prince", "rose", "falcon", "crab", "moose", "wolf", "rao"] {
        assert_refused(name.parse::<Piece>(), "it is no known name, and");
    }
    assert_refused("fers".parse::<Piece>(), "did you mean ferz?");
}

/// Stored FENs depend on these letters.
#[test]
fn only_these_pieces_have_a_letter_from_their_name() {
    let lettered = "Q R B N P A AD QN BN BD CZ NCZ C mRcpR WFN WAD RN fhNbsWbF fsRbWbF WF D BW RF FAD \
        F fbNF FX NC WfF gQ FyafsF HFD FD fR WyafsW nN N0 WA R4 FfW NAD mBcpB W FC WD Z";
    let lettered = pieces(lettered);
    let letter = |piece: &Piece| Legend::default().letter_for(piece);
    for (name, _) in Piece::NAMES {
        let piece = name.parse().unwrap();
        assert!(lettered.contains(&piece) || letter(&piece) == 'X', "{name}");
    }
    assert_eq!(pieces("pao griffin mann").iter().map(letter).collect::<String>(), "CGC");
}
