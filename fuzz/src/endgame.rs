//! The readers of the endgame lab.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use nemoroth_endgame::{
    Armies, Legend, Material, Piece, Position, Table, TableOptions, Value, Verdict,
};

use crate::accepted;

/// Twins, ranks of two digits, and letters that are also a file or the sign of a capture, and pawns.
static TABLES: LazyLock<[Table; 4]> = LazyLock::new(|| {
    let mut legend = Legend::default();
    legend.read("A=BN, X=WD").unwrap();
    ["2k1/4/4/RR1K w", "k3/4/4/4/4/4/4/4/4/4/4/1A1K w", "k4/5/5/5/1BX1K w", "k3/1p2/4/2P1/K3 w"]
        .map(|fen| {
            let position = fen.parse().unwrap();
            let options = TableOptions::default();
            Table::for_position(&position, &legend, &options).unwrap()
        })
});

pub fn fen(text: &str) {
    let Some(position) = accepted(text.parse::<Position>()) else { return };
    assert_eq!(position.to_string().parse(), Ok(position));
    for table in TABLES.iter() {
        let Some(value) = accepted(table.probe(&position)) else { continue };
        let line = table.mating_line(&position).unwrap();
        assert_eq!(line.len() as u32, value.plies().unwrap_or(0), "{position}");
    }
    // Two knights on another board than 8×8 would need a table of their own.
    let knights = position.pieces().filter(|&(_, letter)| "Nn".contains(letter)).count();
    if knights != 2
        && let Some(material) = accepted(Material::of(&position, &Legend::default()))
    {
        let anyone_can_mate = material.white_can_mate || material.black_can_mate;
        assert_eq!(material.verdict != Verdict::Dead, anyone_can_mate, "{position}");
    }
}

pub fn moves(mut position: Position, lines: &str) {
    let Some(table) = TABLES.iter().find(|table| table.probe(&position).is_ok()) else { return };
    for line in lines.lines() {
        let Some(turn) = accepted(table.parse_move(&position, line)) else { continue };
        for written in [turn.to_string(), table.algebraic(&position, turn).unwrap()] {
            assert_eq!(table.parse_move(&position, &written), Ok(turn), "{written} in {position}");
        }
        let next = table.play(&position, turn).unwrap();
        if let Value::Loss { plies } = table.probe(&position).unwrap() {
            let after = table.probe(&next).unwrap();
            assert!(matches!(after, Value::Win { plies: left } if left < plies), "{position}");
        }
        position = next;
    }
}

/// The text is read as one piece, as an ending and as a legend.
pub fn betza(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Some(piece) = accepted(text.parse::<Piece>()) {
        assert_eq!(piece.to_string().parse().as_ref(), Ok(&piece));
        let rewritten =
            Piece::from_parts(&piece.strides().collect::<Vec<_>>(), piece.specials()).unwrap();
        assert_eq!(landings(&rewritten), landings(&piece), "{piece} became {rewritten}");
        assert_eq!(rewritten.to_string().parse().as_ref(), Ok(&rewritten));
    }
    accepted(text.parse::<Armies>());
    let mut legend = Legend::default();
    if accepted(legend.read(&text)).is_some() {
        let mut reread = Legend::default();
        for (letter, piece) in legend.fairies() {
            reread.read(&format!("{letter}={piece}")).unwrap();
        }
        assert_eq!(reread, legend);
    }
}

type Offset = (i8, i8);

/// Where a piece can get to on an empty board, and whether to capture.
fn landings(piece: &Piece) -> BTreeSet<(Offset, bool)> {
    let plain = piece.strides().flat_map(|one| one.landings().map(move |to| (to, one.captures)));
    let special = piece.specials().iter().flat_map(|special| special.landings());
    plain.chain(special.map(|landing| (landing.square, landing.captures))).collect()
}
