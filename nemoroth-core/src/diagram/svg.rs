//! Diagrams as SVG. The artwork is in `pieces.svg`; this file only lays it out.

use std::collections::BTreeSet;

use super::{Cell, Occupant};
use crate::{Color, Piece, PieceKind, Position};

const ARTWORK: &str = include_str!("pieces.svg");

pub(super) const SQUARE: usize = 45;
pub(super) const MARGIN: usize = 20;
const SIDE: usize = 8 * SQUARE + 2 * MARGIN;

/// More pieces than this would be too small to tell apart on one square.
const MOST_ON_A_SQUARE: usize = 4;
/// The size of a piece in the lists of big crowds below the board, and how many fill a row.
const LISTED: usize = 30;
const LISTED_IN_A_ROW: usize = 11;

const OUTLINE: &str = "#17141a";
const FRAME: &str = "#2e2a33";
const LABEL: &str = "#e9e2d4";
const LIGHT: &str = "#ece0c8";
const DARK: &str = "#ab9078";

pub(super) fn draw(cells: &[Cell], position: &Position) -> String {
    let mut parts: Vec<String> = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let x = MARGIN + index % 8 * SQUARE;
        let y = MARGIN + index / 8 * SQUARE;
        parts.push(format!(r#"<g transform="translate({x} {y})">{}</g>"#, square(cell)));
    }
    parts.extend(coordinates(cells));
    parts.push(turn_marker(cells, position.turn()));

    let mut height = SIDE;
    for cell in cells.iter().filter(|cell| cell.occupants.len() > MOST_ON_A_SQUARE) {
        parts.push(label(MARGIN + 12, height + 19, cell.square));
        for row in cell.occupants.chunks(LISTED_IN_A_ROW) {
            parts.push(listed_row(row, height));
            height += LISTED;
        }
        height += 8;
    }

    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{height}" viewBox="0 0 {SIDE} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle">
<title>Nemoroth, {turn} to move</title>
<desc>{position}</desc>
<defs>{ARTWORK}</defs>
<rect width="{SIDE}" height="{height}" rx="5" fill="{FRAME}"/>
{parts}
</svg>
"#,
        turn = position.turn(),
        parts = parts.join("\n"),
    )
}

pub(super) fn artwork() -> String {
    let live = Color::ALL.map(|color| PieceKind::ALL.map(|kind| Piece::new(color, kind)));
    let states = |&piece: &Piece| [piece, piece.petrified(), piece.digesting()];
    let pieces: BTreeSet<Piece> = live.as_flattened().iter().flat_map(states).collect();
    let define = |piece| {
        let figure = occupant(&Occupant { piece, compelled: false });
        format!(r#"<symbol id="nemoroth-piece-{piece}" viewBox="0 0 45 45">{figure}</symbol>"#)
    };
    let symbols: String = pieces.into_iter().map(define).collect();
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg"><defs>{ARTWORK}{symbols}</defs></svg>"#)
}

fn square(cell: &Cell) -> String {
    let fill = if cell.is_light() { LIGHT } else { DARK };
    let mut out =
        format!(r#"<rect width="45" height="45" fill="{fill}" shape-rendering="crispEdges"/>"#);
    if cell.in_last_move() {
        let dashes = if cell.moved_to { "none" } else { "4 3" };
        out += &format!(
            r##"<rect x="1" y="1" width="43" height="43" fill="#b4d6f0" stroke="#245f99" stroke-width="2" stroke-dasharray="{dashes}"/>"##
        );
    }
    if cell.ichor > 0 {
        out += &symbol("ichor");
    }
    if cell.is_doomed {
        out += r##"<circle cx="22.5" cy="22.5" r="20.5" fill="#f4b4a6" stroke="#b3200a" stroke-width="3"/>"##;
    }
    out += &occupants(&cell.occupants);
    if cell.ichor > 0 {
        out += &ichor_count(cell);
    }
    out
}

fn occupants(all: &[Occupant]) -> String {
    let (scale, places): (f32, &[(f32, f32)]) = match all.len() {
        0 | 1 => return all.iter().map(occupant).collect(),
        2 => (0.66, &[(-1.5, 0.0), (16.0, 15.5)]),
        3 => (0.54, &[(-0.5, 0.0), (20.5, 0.0), (14.0, 21.0)]),
        4 => (0.52, &[(0.0, 0.0), (21.5, 0.0), (0.0, 21.5), (21.5, 21.5)]),
        _ => (0.52, &[(0.0, 0.0), (21.5, 0.0), (0.0, 21.5)]),
    };
    let mut out: String =
        all.iter().zip(places).map(|(one, &(x, y))| placed(x, y, scale, &occupant(one))).collect();
    if all.len() > places.len() {
        out += &format!(
            r#"<rect x="22" y="27" width="22" height="14" rx="4" fill="{FRAME}"/><text x="33" y="37.5" font-size="10" fill="{LABEL}">+{}</text>"#,
            all.len() - places.len()
        );
    }
    out
}

fn occupant(&Occupant { piece, compelled }: &Occupant) -> String {
    let mut figure = symbol(symbol_name(piece.kind()));
    if piece.is_statue() {
        figure = placed(4.5, 1.8, 0.8, &figure) + &symbol("plinth");
    }
    if piece.is_digesting() {
        figure += &symbol("bone");
    }
    if compelled {
        figure += &symbol("compelled");
    }
    let Paint { body, detail } = paint(piece);
    format!(r#"<g fill="{body}" stroke="{OUTLINE}" color="{detail}">{figure}</g>"#)
}

/// The colours of a piece's body and of the details drawn on it.
struct Paint {
    body: &'static str,
    detail: &'static str,
}

fn paint(piece: Piece) -> Paint {
    match (piece.color(), piece.is_statue()) {
        (Some(Color::White), false) => Paint { body: "#fff", detail: OUTLINE },
        (Some(Color::White), true) => Paint { body: "#d3d8dc", detail: "#4a5058" },
        (Some(Color::Black), false) => Paint { body: "#3a3542", detail: "#f4f0e8" },
        (Some(Color::Black), true) => Paint { body: "#5d646d", detail: "#d3d8dc" },
        (None, _) => Paint { body: "#dcc07c", detail: "#4a3718" },
    }
}

fn symbol_name(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Basilisk => "basilisk",
        PieceKind::Ghast => "ghast",
        PieceKind::LeafPile => "leaf-pile",
        PieceKind::GoAway => "go-away",
        PieceKind::Fiend => "fiend",
        PieceKind::Human => "human",
        PieceKind::Zombie => "zombie",
        PieceKind::Mummy => "mummy",
    }
}

/// Large on bare ichor, and a badge clear of the pieces where there are any.
fn ichor_count(cell: &Cell) -> String {
    let count = cell.ichor;
    let (x, y) = match cell.occupants.len() {
        0 => {
            return format!(
                r##"<text x="23" y="28.5" font-size="16" fill="#17380a">{count}</text>"##
            );
        }
        1..=3 => (7.5, 37.5),
        _ => (22.5, 22.5),
    };
    format!(
        r##"<circle cx="{x}" cy="{y}" r="6.5" fill="#24540f" stroke="#fff"/><text x="{x}" y="{}" font-size="8.5" fill="#fff">{count}</text>"##,
        y + 3.0
    )
}

fn coordinates(cells: &[Cell]) -> impl Iterator<Item = String> {
    (0..8).flat_map(|line| {
        let middle = MARGIN + line * SQUARE + SQUARE / 2;
        [
            label(middle, SIDE - 6, cells[line].file_label()),
            label(MARGIN / 2, middle + 4, cells[line * 8].rank_label()),
        ]
    })
}

/// A disc in the mover's colour, beside the mover's back rank.
fn turn_marker(cells: &[Cell], turn: Color) -> String {
    let top_side = if cells[0].square.rank() == 0 { Color::White } else { Color::Black };
    let y = if turn == top_side { MARGIN + 10 } else { SIDE - MARGIN - 10 };
    let fill = if turn == Color::White { "#fff" } else { "#000" };
    format!(
        r#"<circle cx="{}" cy="{y}" r="5.5" fill="{fill}" stroke="{LABEL}"/>"#,
        SIDE - MARGIN / 2
    )
}

fn listed_row(row: &[Occupant], y: usize) -> String {
    let left = MARGIN + LISTED;
    let width = row.len() * LISTED;
    let mut out =
        format!(r#"<rect x="{left}" y="{y}" width="{width}" height="{LISTED}" fill="{LIGHT}"/>"#);
    for (index, one) in row.iter().enumerate() {
        out += &placed(
            (left + index * LISTED) as f32,
            y as f32,
            LISTED as f32 / SQUARE as f32,
            &occupant(one),
        );
    }
    out
}

fn label(x: usize, y: usize, text: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x}" y="{y}" font-size="11" fill="{LABEL}">{text}</text>"#)
}

fn placed(x: f32, y: f32, scale: f32, content: &str) -> String {
    format!(r#"<g transform="translate({x} {y}) scale({scale:.2})">{content}</g>"#)
}

fn symbol(name: &str) -> String {
    format!(r##"<use href="#nemoroth-{name}" width="45" height="45"/>"##)
}
