//! Moves read from text and written as text.

use crate::{assert_refused, position, table_for};

const ROOKS: &str = "7k/8/8/8/8/1K6/8/R4R2 w";

#[test]
fn a_move_may_be_typed_in_many_ways() {
    for (fen, texts, coordinates, algebraic) in [
        (ROOKS, "a1d1 A1D1 a1-d1 Rad1 rad1 Ra1d1 Ra1-d1!?", "a1d1", "Rad1"),
        (ROOKS, "Rh1+ Rh1 rh1 RH1", "f1h1", "Rh1+"),
        ("7k/8/8/R7/8/1K6/8/R7 w", "R1a3 a1a3", "a1a3", "R1a3"),
        ("k7/8/1K6/8/8/8/8/7R w", "Rh8# Rh8", "h1h8", "Rh8#"),
        ("kR6/8/8/8/8/1K6/8/8 b", "Kxb8 kxb8 KXB8 Kb8 a8xb8", "a8b8", "Kxb8"),
        ("7k/8/8/8/8/1K6/8/X7 w", "Xc2 xc2 XC2 a1c2", "a1c2", "Xc2"),
        ("k7/8/8/8/8/8/4P3/K7 w", "e4 E4 e2e4 e2-e4 Pe4", "e2e4", "e4"),
        ("k7/8/8/3pP3/8/8/8/K7 w - d6", "exd6 ed6 e5d6 exd6e.p.", "e5d6", "exd6"),
        ("k2r4/4P3/8/8/8/8/8/K7 w", "exd8=N exd8N e7d8n ed8=n", "e7d8n", "exd8=N"),
        ("k4/5/2n2/1P3/K3B w", "bxc3 bc3", "b2c3", "bxc3"),
        ("k4/5/2n2/1P3/K3B w", "Bxc3 Bc3", "e1c3", "Bxc3+"),
        ("4/R3/4/4/4/4/4/4/4/K2k w", "Ra10 a9a10", "a9a10", "Ra10"),
    ] {
        let table = table_for(fen, "X=gnu").unwrap();
        let position = position(fen);
        for text in texts.split(' ') {
            let mv = table.parse_move(&position, text).unwrap();
            assert_eq!(mv.to_string(), coordinates);
            assert_eq!(table.algebraic(&position, mv).unwrap(), algebraic);
        }
    }
}

#[test]
fn every_move_that_is_written_reads_back() {
    for fen in ["4k/5/1B3/5/1B2K w", "4k/5/1x1x1/5/K4 b", "k11/12/12/12/12/12/12/12/12/B9BK w"] {
        let table = table_for(fen, "X=Q").unwrap();
        let position = position(fen);
        for (mv, _) in table.moves(&position).unwrap() {
            for text in [mv.to_string(), table.algebraic(&position, mv).unwrap()] {
                assert_eq!(table.parse_move(&position, &text), Ok(mv), "{text}");
            }
        }
    }
}

#[test]
fn a_refused_move_gets_its_cause() {
    let table = table_for(ROOKS, "").unwrap();
    for (text, cause) in [
        ("", "is not a move"),
        ("é", "is not a move"),
        ("Rd1", "it could be Rad1 or Rfd1"),
        ("Qd1", "names no piece of White's"),
        ("h8h7", "White has no piece on h8"),
        ("a1b2", "the R on a1 cannot move to b2"),
        ("a1f1", "f1 is occupied"),
        ("a1a9", "a9 is off the board"),
    ] {
        assert_refused(table.parse_move(&position(ROOKS), text), cause);
    }
    let promoting = position("k7/4P3/8/8/8/8/8/K7 w");
    let pawns = table_for("k7/4P3/8/8/8/8/8/K7 w", "").unwrap();
    assert_refused(pawns.parse_move(&promoting, "e8"), "could be e8=Q+ or e8=R+ or e8=B or e8=N");
    assert_refused(pawns.parse_move(&promoting, "e8=K"), "must become Q or R or B or N");
    let cornered = position("7k/8/8/8/8/1K6/8/6R1 b");
    assert_refused(table.parse_move(&cornered, "Kg8"), "would be in check on g8");
}

#[test]
fn a_line_is_numbered_from_its_position() {
    let fen = "k7/2K5/8/8/8/8/8/7R b - - 0 7";
    let table = table_for(fen, "").unwrap();
    let position = position(fen);
    let line = table.mating_line(&position).unwrap();
    assert_eq!(table.algebraic_line(&position, &line).unwrap(), "7... Ka7 8. Ra1#");
}
