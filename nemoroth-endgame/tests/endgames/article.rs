//! What an article is made of: zugzwangs, longest mates, PGN, diagrams, who wins, and the survey.

use std::collections::{BTreeSet, HashSet};

use nemoroth_endgame::{ClockedTable, Color, MoveLimit, Outlook, Position, Survey, Table, Value};

use crate::naive::{Ending, Solved, State};
use crate::{assert_refused, legend, options, position, table, versus};

/// Holds the zugzwangs and the longest mates to the naive solver's `placements`: each that is listed
/// is one, and each that it finds has an image among those listed.
pub fn compare(table: &Table, ending: &Ending, placements: &[Solved]) {
    let fen = |state: &State| table.variant().position(&ending.fen(state, false)).unwrap();
    let with_black_to_move = placements.iter().filter(|it| !it.state.white_to_move);
    let with_black_to_move: rustc_hash::FxHashMap<_, _> =
        with_black_to_move.map(|it| (it.state.men, it.plies)).collect();
    let longest = table.stats().longest_mate().map(|moves| 2 * moves - 1);
    let mut zugzwangs = HashSet::new();
    let mut mates = HashSet::new();
    for Solved { state, plies, .. } in placements.iter().filter(|it| it.state.white_to_move) {
        if plies.is_some() && *plies == longest {
            mates.insert(fen(state));
        }
        let Some(&blacks) = with_black_to_move.get(&state.men) else { continue };
        let both = [*plies, blacks];
        if both != [None; 2] && both.iter().flatten().all(|plies| plies % 2 == 0) {
            zugzwangs.insert((fen(state), both));
        }
    }

    let listed: Vec<_> = table.longest_mates().unwrap().collect();
    assert!(listed.iter().all(|it| mates.contains(it)), "{table:?}");
    assert_eq!(shapes(listed.iter()), shapes(mates.iter()), "{table:?}");
    let listed = table.zugzwangs().unwrap();
    let listed: Vec<_> = listed
        .map(|it| (it.position, [it.white_to_move.plies(), it.black_to_move.plies()]))
        .collect();
    assert!(listed.iter().all(|it| zugzwangs.contains(it)), "{table:?}");
    assert_eq!(
        shapes(listed.iter().map(|it| &it.0)),
        shapes(zugzwangs.iter().map(|it| &it.0)),
        "{table:?}"
    );
}

/// Each position's least image under the turns and mirrorings of the board, whatever the men's colours.
fn shapes<'a>(positions: impl Iterator<Item = &'a Position>) -> BTreeSet<Vec<(u8, u8, char)>> {
    let least_image = |position: &Position| {
        let size = position.size();
        let codes = 0..if size.files() == size.ranks() { 8 } else { 4 };
        let images = codes.map(|code| {
            let men = position.pieces().map(|(square, letter)| {
                let x = if code & 1 == 0 { square.file } else { size.files() - 1 - square.file };
                let y = if code & 2 == 0 { square.rank } else { size.ranks() - 1 - square.rank };
                let letter = letter.to_ascii_uppercase();
                if code & 4 == 0 { (x, y, letter) } else { (y, x, letter) }
            });
            Vec::from_iter(BTreeSet::from_iter(men))
        });
        images.min().unwrap()
    };
    positions.map(least_image).collect()
}

#[test]
fn king_and_pawn_against_king_has_80_zugzwangs() {
    let table = table("8x8", "P");
    assert_eq!(table.zugzwangs().unwrap().len(), 80);
    for zugzwang in table.zugzwangs().unwrap() {
        let passed = position(&zugzwang.position.to_string().replace(" w ", " b "));
        assert_eq!(table.probe(&zugzwang.position), Ok(Value::Draw));
        assert_eq!(table.probe(&passed), Ok(zugzwang.black_to_move));
    }
}

#[test]
fn with_like_armies_a_zugzwang_is_not_listed_again_in_the_other_colours() {
    let table = versus("4x6", "P vs P", &options("--promote Q"));
    let all: Vec<_> = table.zugzwangs().unwrap().collect();
    assert!(all.iter().any(|it| it.white_to_move != Value::Draw));
    assert!(all.iter().all(|it| it.black_to_move != Value::Draw));
    let lost_by_both =
        all.iter().filter(|it| it.white_to_move != Value::Draw).map(|it| &it.position);
    assert_eq!(shapes(lost_by_both.clone()).len(), lost_by_both.count());
}

#[test]
fn a_longest_mate_is_a_game_in_pgn() {
    let table = table("6x5", "archbishop");
    let start = table.longest_mates().unwrap().next().unwrap();
    let pgn = table.pgn(&start).unwrap();
    let (tags, moves) = pgn.split_once("\n\n").unwrap();
    assert!(tags.starts_with("[Event \"King and archbishop (A = BN) against king on 6x5\"]\n"));
    assert!(tags.ends_with(&format!("[FEN \"{start}\"]\n[VariantMen \"A:BN\"]")), "{tags}");
    assert!(moves.lines().all(|line| line.len() < 80) && moves.ends_with("1-0\n"), "{moves}");
    let mut reached = start;
    for word in moves.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)) {
        reached = table.play(&reached, table.parse_move(&reached, word).unwrap()).unwrap();
    }
    assert_eq!(table.probe(&reached), Ok(Value::Loss { plies: 0 }));
    assert_eq!(Some(reached.move_number()), table.stats().longest_mate());
}

#[test]
fn a_diagram_has_the_symbols_of_its_men_and_no_others() {
    let position = position("k4/5/1sX2/3RK b");
    let svg = position.svg(&legend("S=silver,X=WN"), false).unwrap();
    let symbols =
        svg.split("<symbol id=\"chess-").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(symbols.collect::<Vec<_>>(), ["rook", "king", "general", "fairy"]);
    assert!(svg.contains(r#"viewBox="0 0 265 220""#) && svg.contains(">S</text>"), "{svg}");
    let white_king =
        |svg: &str, at: &str| svg.contains(&format!("translate({at})\" fill=\"#fff\""));
    assert!(white_king(&svg, "200 155"));
    assert!(white_king(&position.svg(&legend("S=silver,X=WN"), true).unwrap(), "20 20"));
    assert_refused(position.svg(&legend("S=silver"), false), "X stands for no piece");
}

#[test]
fn the_totals_say_who_wins() {
    for (ending, winner, text) in [
        ("Q vs N", Some(Color::White), "White wins"),
        ("N vs Q", Some(Color::Black), "Black wins"),
        ("KvKR", Some(Color::Black), "Black wins"),
        ("R vs R", None, "Drawn in general"),
        ("N", None, "Drawn: no mate can be forced"),
    ] {
        let table = versus("6x5", ending, &options(""));
        assert_eq!(
            (table.stats().winner(), &*table.stats().winner_text()),
            (winner, text),
            "{ending}"
        );
    }
}

#[test]
fn blacks_outlook_is_whites_with_the_armies_exchanged() {
    for (board, whites, blacks) in
        [("5x5", "KBNK", "KvKBN"), ("5x4", "KBBK", "KvKBB"), ("5x5", "KRK", "KvKR")]
    {
        for limit in [MoveLimit::NONE, MoveLimit::new(4).unwrap()] {
            let [white, black] = [whites, blacks]
                .map(|it| ClockedTable::new(versus(board, it, &options("")), limit));
            let expected = white.stats().unwrap().outlook();
            assert_eq!(black.stats().unwrap().black_outlook(), Some(expected), "{black:?}");
        }
    }
}

#[test]
fn a_bishops_colour_decides_where_all_corners_are_dark() {
    for pieces in ["B N", "N B"] {
        let odd = table("5x5", pieces);
        let stats = odd.stats();
        assert_eq!(stats.outlook(), Outlook::OnDarkSquares);
        assert!(stats.winner_text().ends_with("dark squares: its colour decides"));
        let [dark, light] = [stats.dark_squares, stats.light_squares].map(Option::unwrap);
        assert_eq!(dark.white_won + light.white_won, stats.white_won());
    }
    assert_eq!(table("4x5", "B N").stats().dark_squares, None);
}

#[test]
fn the_survey_has_each_piece_once_and_the_pairs_of_the_minor_ones() {
    let survey = Survey::new().unwrap();
    assert!(survey.alone.contains(&"archbishop"));
    assert!(!survey.alone.contains(&"cardinal") && !survey.alone.contains(&"pawn"));
    let minor = survey.pairs.iter().filter(|[one, other]| one == other).map(|pair| pair[0]);
    assert_eq!(
        minor.collect::<Vec<_>>().join(" "),
        "bishop knight alfil alibaba camel dabbaba ferz frog kirin phoenix threeleaper tripper wazir zebra"
    );
    assert_eq!(survey.pairs.len(), 14 * 15 / 2);
}
