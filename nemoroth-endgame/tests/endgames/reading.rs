//! Pieces, boards and FENs as people type them.

use nemoroth_endgame::{Armies, BoardSize, Legend, Piece, Position};

use crate::{assert_refused, position, table, table_for};

#[test]
fn spellings_of_one_piece_are_equal() {
    for spellings in [
        "Q RB WWFF K0 W0F0 queen QUEEN",
        "K WF R1B1 mKcK commoner Man",
        "R4 W4 WW4 short-rook Short_Rook",
        "NN N0 nightrider",
        "CZ LJ bison",
        "fhN ffNfsN lfNrfNflNfrN",
        "N hrNhlN vNsN fhbhN vsN svN",
        "hr(11,12) rf(11,12)lb(11,12)br(11,12)fl(11,12)",
        "sfN sNfN",
        "sbN sNbN",
        "vlN vNlN",
        "vrN vNrN",
        "fhNrlbK charging-knight",
        "frlRbK charging-rook",
        "KN centaur",
        "KfK2 WFfR2fB2",
        "fF flFfrF",
        "fsW flrW",
        "fK fWfF",
        "rlbK sWbWbF",
        "fmWfcF mfWcfF",
        "FAD fad Fad",
        "P p pawn",
        "mRcpR cannon mRpafcR mRc[pR-R]",
        "gQ grasshopper gRgB gafQ",
        "FyafsF [F?R] gryphon F[F-R] [F?fsR]",
        "afsW nN [W-F] mafsW n(1,2)",
        "nC afafsW [W-W-F]",
        "nZ afsafW",
        "FX (1,4) (4,1) giraffe",
        "NY (3,4)",
        "(1,2)(1,2) (1,2)0 NN",
        "asW [W-sW]",
    ] {
        let pieces = crate::pieces(spellings);
        assert!(pieces.iter().all(|piece| *piece == pieces[0]), "{spellings}");
    }
    for pair in
        ["fAD fad", "nN N", "nD D", "lfN flN", "R2 WD", "mR R", "P fmWfcF", "afsW afsF", "pR gR"]
            .map(crate::pieces)
    {
        assert_ne!(pair[0], pair[1]);
    }
    for (name, betza) in Piece::NAMES {
        assert_eq!(name.parse::<Piece>().unwrap().to_string(), *betza);
    }
}

#[test]
fn unsupported_pieces_are_refused_by_name() {
    for (text, cause) in [
        ("", "no known name"),
        ("Archbishp", "did you mean archbishop?"),
        ("marshal", "did you mean marshall?"),
        ("dabbabah", "did you mean dabbaba?"),
        ("bn", "capitals"),
        ("fP", "takes no modifier"),
        ("king", "commoner"),
        ("pW", "a hopper slides to the edge"),
        ("pR3", "a hopper slides to the edge"),
        ("jD", "compulsory jumps"),
        ("cafK", "a capture on the way"),
        ("aaaW", "at most 3 legs"),
        ("aaQ", "more than 4096 ways"),
        ("papafR", "at most one man"),
        ("asN", "the only direction is f"),
        ("abW", "lead nowhere"),
        ("yF", "another leg"),
        ("FtR", "several meanings"),
        ("[F?", "no atom follows"),
        ("[FR]", "between two legs"),
        ("zB", "crooked"),
        ("qN", "circular"),
        ("oR", "cylinder"),
        ("ifmnD", "first moves"),
        ("wN", "w is not a modifier"),
        ("KO2", "castling"),
        ("U", "universal leaper"),
        ("NXXXXX", "1 to 15 squares"),
        ("(0,0)", "1 to 15 squares"),
        ("(1,200)", "1 to 15 squares"),
        ("(1;4)", "two numbers"),
        ("hW", "h (half) must follow"),
        ("frK", "authors disagree"),
        ("BB", "slides already"),
        ("B N", "no spaces"),
        ("Nf", "no atom follows"),
        ("NE", "'E' is not an atom"),
        ("Né", "'é' is not an atom"),
        ("4R", "'4' is not an atom"),
        (&"WF".repeat(200), "limited to 256 characters"),
    ] {
        assert_refused(text.parse::<Piece>(), cause);
    }
}

#[test]
fn a_list_or_an_endings_name_gives_its_pieces() {
    for (texts, wanted) in [
        (&["KBNK", "kbnk", "KBNk", "Kbnk", "KBNvK", "KBN-K", "KBN vs. K", "K+B+N v K"][..], "B N"),
        (&["B N", "B,N", " bishop + knight "], "B N"),
        (&["KNNK", "knnk", "knight knight"], "N N"),
        (&["KQK", "KQvK", "kqvsk", "K Q versus K"], "Q"),
        (&["KbK"], "B"),
        (&["KRPK", "rook, pawn"], "R P"),
        (&["(1, 4), N"], "FX N"),
        (&["KN"], "WFN"),
        (&["K K", "mKcK man"], "WF WF"),
        (&["F AD"], "F AD"),
        (&["Short Rook knight"], "R4 N"),
        (&["night rider"], "NN"),
    ] {
        for text in texts {
            assert_eq!(Piece::list(text), Ok(crate::pieces(wanted)), "{text}");
        }
    }
}

#[test]
fn two_sides_are_parted_by_vs_or_by_their_kings() {
    for text in ["R vs P", "KRKP", "krvkp", "KR vs KP", "K+R v. K+P", "rook against pawn", "R VS p"]
    {
        assert_eq!(text.parse::<Armies>().unwrap().to_string(), "R vs P", "{text}");
    }
    for (text, cause) in [
        ("Q vs K", "name both kings"),
        ("KQ vs R", "name both kings"),
        ("Q vs", "stands once"),
        ("Q vs R vs B", "stands once"),
        ("KQ KR", "write KQKR"),
    ] {
        assert_refused(text.parse::<Armies>(), cause);
    }
    assert!("QvR".parse::<Piece>().unwrap().note().unwrap().ends_with("is KQvKR"));
}

#[test]
fn armies_are_read_as_people_say_them() {
    for (texts, wanted) in [
        (&["K+R", "k+r", "R + K", "K & R", "K and R", "K+RvK", "K+R vs K"][..], "R"),
        (&["king and rook", "King, Rook", "a rook", "one rook", "rook vs a lone king"], "R"),
        (&["bishop and knight", "bishop & knight", "bishop&knight", "BISHOP AND KNIGHT"], "B N"),
        (&["K+B+N", "K+BN", "K+BN vs K", "the king with a bishop and a knight"], "B N"),
        (&["two bishops", "Two Bishops", "2 bishops", "2B", "K+2B", "a pair of bishops"], "B B"),
        (&["K+2N vs K+P", "two knights against a pawn", "KNN vs king and pawn"], "N N vs P"),
        (&["king and queen versus king and rook", "K+QvK+R", "king and queen vs rook"], "Q vs R"),
        (&["king and BN", "K + archbishop vs K", "an archbishop"], "BN"),
        (&["two princesses"], "BN BN"),
        (&["two dragon kings", "king, dragon king and dragon king"], "RF RF"),
        (&["K+nN", "K+nN vs K"], "nN"),
        // These are Betza notation.
        (&["K R", "K,R", "commoner and rook", "WF+R"], "WF R"),
        (&["A rook"], "A R"),
        (&["B AND N"], "B NAD N"),
    ] {
        let (white, black) = wanted.split_once(" vs ").unwrap_or((wanted, ""));
        let each = |army: &str| army.split_whitespace().map(|it| it.parse().unwrap()).collect();
        let wanted = Armies::new(each(white), each(black));
        for text in texts {
            assert_eq!(text.parse().as_ref(), Ok(&wanted), "{text}");
        }
    }
    assert_eq!(Armies::of_texts(["K+Q", "vs", "king and rook"]), "Q vs R".parse());
    for (text, cause) in [
        ("K+Q vs R", "name both kings"),
        ("Q vs R+K", "name both kings"),
        ("K+K", "a side has one king"),
        ("king and king", "a side has one king"),
        ("king", "has its king already"),
        ("rooks", "say how many, as in two rooks"),
        ("dragon horses", "say how many"),
        ("rook and a", "a piece must follow"),
        ("two", "a piece must follow"),
        ("two elephants", "names several pieces"),
        ("rook vs and", "stands once"),
    ] {
        assert_refused(text.parse::<Armies>(), cause);
    }
    // A pawn's choices are such a list, and the king must not vanish from them.
    assert_refused(Piece::list("king, queen"), "leave out the king");
    assert_refused(Piece::list("K+Q"), "leave out the king");
}

#[test]
fn an_en_passant_square_is_kept_only_beside_a_pawn_that_could_take() {
    for (fen, kept) in [
        ("k7/8/8/3pP3/8/8/8/K7 w - d6", "d6"),
        ("k7/8/8/3p1P2/8/8/8/K7 w - d6", "-"),
        ("k7/8/8/3pP3/8/8/8/K7 b - d6", "-"),
    ] {
        assert!(position(fen).to_string().ends_with(&format!("- {kept} 0 1")), "{fen}");
        let dropped = Position::dropped_en_passant(&fen.replace(' ', "_"));
        assert_eq!(dropped, (kept == "-").then_some(nemoroth_endgame::Square { file: 3, rank: 5 }));
    }
}

#[test]
fn an_endings_name_is_never_one_piece() {
    for (text, cause) in [
        ("KAK", "are Q, R, B, N and P"),
        ("K2NK", "are Q, R, B, N and P"),
        ("KRKK", "are Q, R, B, N and P"),
        ("BNKK", "begins with its king"),
        ("RKvK", "begins with its king"),
        (&format!("K{}K", "Q".repeat(900)), "limited to 900 characters"),
    ] {
        assert_refused(Piece::list(text), cause);
        assert_refused(text.parse::<Piece>(), cause);
    }
    assert_refused(
        "KBNK".parse::<Piece>(),
        "name of an ending, not of a piece; beside the kings it has B and N",
    );
    assert_refused(Legend::default().read("X=KNNK"), "name of an ending");
    assert_refused("KQvKR".parse::<Piece>(), "name of an ending");
    assert_refused(Piece::list("Q vs R"), "both sides have pieces");
    assert_refused(Piece::list("KK"), "two bare kings");
    assert_refused(Piece::list("KvKR"), "comes first");
    assert_refused(Piece::list("KBN K"), "write KBNK for the ending");
    assert_refused(Piece::list("KRK N"), "name of an ending");
    assert_refused(Piece::list(&"Q ".repeat(451)), "limited to 900 characters");
    assert_refused(Piece::list(" "), "no known name");
}

#[test]
fn bad_definitions_are_refused() {
    for (text, cause) in [
        ("BN", "not a definition such as A=BN"),
        ("AB=N", "not a definition"),
        ("K=Q", "other than K"),
        ("A=BN,a=RN", "both BN and RN"),
        ("A=zB", "crooked"),
        ("A=pawn", "letter is P"),
    ] {
        assert_refused(Legend::default().read(text), cause);
    }
}

#[test]
fn boards() {
    for (text, size) in [("10x8", "10x8"), ("4 X 16", "4x16"), ("6×5", "6x5"), ("12", "12x12")] {
        assert_eq!(text.parse::<BoardSize>().unwrap().to_string(), size);
    }
    for (text, cause) in [("3x8", "not 3x8"), ("8x17", "4x4 to 16x16"), ("8x", "such as 10x8")] {
        assert_refused(text.parse::<BoardSize>(), cause);
    }
}

#[test]
fn a_fen_gives_its_own_board_and_is_written_back() {
    let fen = "k11/12/10R1/12/K11 b - - 3 9";
    assert_eq!(position(fen).size().to_string(), "12x5");
    assert_eq!(position(&format!(" {fen}\r\n")).to_string(), fen);
}

#[test]
fn a_fen_may_come_from_an_epd_file_or_a_variant_program() {
    for (rest, counters) in [
        (" w;", "0 1"),
        (" w - - 3 9;", "3 9"),
        (" w - - 0 0", "0 1"),
        ("[] w - - 3 9", "3 9"),
        (" [-] w", "0 1"),
        (" w - - bm Rd4#", "0 1"),
        (" w - - bm Rd4#; id \"a; hmvc 7; [b]\";\r\n", "0 1"),
        (" w - - hmvc 12; fmvn 40; noop;", "12 40"),
        (" w - - 3 9 ;D1 12 ;D2 30", "3 9"),
        (" w - - bm #1; 00:00;", "0 1"),
        (" w - - bm #1; PV: d1d4;", "0 1"),
        (" w - - PV: d1d4; 00:00; @ C0/R0/K0/P0/X0; hmvc 5; (é) 1.Rd4#", "5 1"),
        (" w - - 3 9; # a remark", "3 9"),
        (" w - - c0 \"from k3/4/1K2/2R1 w\";", "0 1"),
        ("_w", "0 1"),
        ("_w_-_-_3_9\n", "3 9"),
        ("+w+-+-+3+9", "3 9"),
        ("%20w%20-%20-%203%209", "3 9"),
    ] {
        let read = position(&format!("k3/4/1K2/3R{rest}"));
        assert_eq!(read.to_string(), format!("k3/4/1K2/3R w - - {counters}"), "{rest}");
    }
    for fen in ["k3%2F4%2f1K2%2F3R+w", "\u{feff}k3/4/1K2/3R w"] {
        assert_eq!(position(fen), position("k3/4/1K2/3R w"), "{fen}");
    }
}

#[test]
fn bad_fens_get_their_cause() {
    for (fen, cause) in [
        (" ", "empty"),
        ("k3/4/K3 w", "not 4x3"),
        ("k16/17/17/K16 w", "not 17x4"),
        ("k3/5/4/K3 w", "rank 3 has 5 squares, but rank 4 has 4"),
        ("k3/4/2?1/K3 w", "in rank 2"),
        ("k3/04/4/K3 w", "in rank 3"),
        ("k3/4/4/K3", "side to move"),
        ("k3/4/4/K3 x", "w or b, not \"x\""),
        ("k3/4/4/K3 w 0 1", "castling"),
        ("k3/4/4/K3 w - 9", "en passant"),
        ("k3/4/4/K3 w - - -1 1", "halfmove clock"),
        ("k3/4/4/K3 w - - 0 1 more", "follows the last field"),
        ("k3/4/4/K3 w - - 0 1 moves a1a2;", "no EPD operation"),
        ("k3/4/4/K3 w - - 0 1 Ka2 Kb4", "no EPD operation"),
        ("k3/4/4/K3 w; k3/4/4/1K2 w", "no EPD operation"),
        ("k3/4/4/K3 w - - bm #1; 00:00; moves a1a2", "no EPD operation"),
        ("k3/4/4/K3 w - - bm #1; 00:00\nk3/4/4/1K2 w - - bm #2;", "no EPD operation"),
        ("k3/4/4/K3 w - - 0 1 1. Ka2; 00:00", "no EPD operation"),
        ("k3/4/4/K3 w - - hmvc many;", "\"many\" is no halfmove clock"),
        ("k3/4/4/K3[Q] w", "pieces in hand"),
        ("k3/4/4/4 w", "White has no king"),
        ("k2k/4/4/K3 w", "Black has more than one king"),
        ("4/4/k3/K3 w", "adjacent"),
    ] {
        assert_refused(fen.parse::<Position>(), cause);
    }
}

#[test]
fn positions_outside_a_table_get_their_cause() {
    for (fen, cause) in [
        ("k2R/4/4/K3 w", "Black is in check, but it is White's move"),
        ("k3/4/4/KP2 w", "no pawn can stand on b1"),
        ("k2n/4/4/KNNN w", "not 4"),
        ("k3/4/4/KZ2 w", "the letter Z stands for no piece"),
    ] {
        assert_refused(table_for(fen, ""), cause);
    }
    let rook = table("4x4", "R");
    assert_refused(rook.probe(&position("k4/5/5/KR3 w")), "on 5x4, but the table is for 4x4");
    assert_refused(
        rook.probe(&position("k3/4/4/KRR1 w")),
        "is KRRvK, which the table of KRvK does not have",
    );
}
