//! A position as an SVG picture.

use crate::position::color_of;
use crate::{Color, Error, Legend, Position, Square};

/// The Practice page has the same file, and a test keeps the two alike.
const ARTWORK: &str = include_str!("chess.svg");
const SQUARE: u32 = 45;
/// The frame, which has the coordinates.
const MARGIN: u32 = 20;
const SHOGI_PIECES: [&str; 5] = ["gold", "silver", "lance", "dragon-horse", "dragon-king"];

const FRAME: &str = "#2e2a33";
const LIGHT_SQUARE: &str = "#ece0c8";
const DARK_SQUARE: &str = "#b08f6a";
const WHITE_MAN: &str = r##"fill="#fff" color="#17141a" stroke="#17141a""##;
const BLACK_MAN: &str = r##"fill="#3a3542" color="#f4f0e8" stroke="#17141a""##;

/// How a piece is drawn.
struct Figure {
    /// The name of its symbol in the artwork.
    name: &'static str,
    /// Where the piece's letter goes, if the symbol serves several pieces.
    baseline: Option<f32>,
}

impl Figure {
    fn of(letter: char, legend: &Legend) -> Result<Figure, Error> {
        let name = if letter == 'K' { Some("king") } else { legend.piece(letter)?.name() };
        Ok(match name {
            Some(name) if symbol(name).is_some() => Figure { name, baseline: None },
            Some(name) if SHOGI_PIECES.contains(&name) => {
                Figure { name: "general", baseline: Some(27.5) }
            }
            _ => Figure { name: "fairy", baseline: Some(24.3) },
        })
    }
}

/// The first element of the artwork that begins and ends so.
fn element(start: &str, end: &str) -> Option<&'static str> {
    let rest = &ARTWORK[ARTWORK.find(start)?..];
    Some(&rest[..rest.find(end)? + end.len()])
}

fn symbol(name: &str) -> Option<&'static str> {
    element(&format!(r#"<symbol id="chess-{name}""#), "</symbol>")
}

impl Position {
    /// The board as an SVG picture that needs no other file, with White at the bottom or, if `flipped`, Black.
    /// A dot in the frame marks the side to move. A piece with no picture of its own shows its letter.
    ///
    /// ```
    /// use nemoroth_endgame::{Legend, Position};
    ///
    /// let position: Position = "k7/8/1K6/8/8/8/8/7R w".parse()?;
    /// assert!(position.svg(&Legend::default(), false)?.contains("#chess-rook"));
    /// # Ok::<(), nemoroth_endgame::Error>(())
    /// ```
    pub fn svg(&self, legend: &Legend, flipped: bool) -> Result<String, Error> {
        let canvas = Canvas { position: self, flipped };
        let mut symbols = Vec::from_iter(element("<defs>", "</defs>"));
        let mut men = Vec::new();
        for (square, letter) in self.pieces() {
            let figure = Figure::of(letter.to_ascii_uppercase(), legend)?;
            symbols.extend(symbol(figure.name).filter(|symbol| !symbols.contains(symbol)));
            men.push(canvas.man(square, letter, &figure));
        }
        let width = canvas.width();
        let height = canvas.height();
        let lines = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" font-family="Georgia, serif" text-anchor="middle">"#
            ),
            format!("<title>{self}</title>"),
            symbols.join("\n"),
            format!(r#"<rect width="{width}" height="{height}" fill="{FRAME}"/>"#),
            canvas.squares(),
            canvas.coordinates(),
            canvas.turn(),
            men.join("\n"),
            "</svg>\n".to_owned(),
        ];
        Ok(lines.join("\n"))
    }
}

struct Canvas<'a> {
    position: &'a Position,
    flipped: bool,
}

impl Canvas<'_> {
    fn width(&self) -> u32 {
        2 * MARGIN + SQUARE * u32::from(self.position.size.files())
    }

    fn height(&self) -> u32 {
        2 * MARGIN + SQUARE * u32::from(self.position.size.ranks())
    }

    fn left(&self, file: u8) -> u32 {
        let column = if self.flipped { self.position.size.files() - 1 - file } else { file };
        MARGIN + SQUARE * u32::from(column)
    }

    fn top(&self, rank: u8) -> u32 {
        let row = if self.flipped { rank } else { self.position.size.ranks() - 1 - rank };
        MARGIN + SQUARE * u32::from(row)
    }

    fn squares(&self) -> String {
        let outline = |square: Square| {
            format!(
                "M{} {}h{SQUARE}v{SQUARE}h-{SQUARE}z",
                self.left(square.file),
                self.top(square.rank)
            )
        };
        let dark = self.position.size.squares().filter(|square| square.is_dark());
        format!(
            r#"<rect x="{MARGIN}" y="{MARGIN}" width="{}" height="{}" fill="{LIGHT_SQUARE}"/><path fill="{DARK_SQUARE}" d="{}"/>"#,
            self.width() - 2 * MARGIN,
            self.height() - 2 * MARGIN,
            dark.map(outline).collect::<String>()
        )
    }

    fn coordinates(&self) -> String {
        let size = self.position.size;
        let text =
            |x: u32, y: u32, label: String| format!(r#"<text x="{x}" y="{y}">{label}</text>"#);
        let files = (0..size.files()).map(|file| {
            text(self.left(file) + SQUARE / 2, self.height() - 6, char::from(b'a' + file).into())
        });
        let ranks = (0..size.ranks())
            .map(|rank| text(MARGIN / 2, self.top(rank) + SQUARE / 2 + 4, (rank + 1).to_string()));
        let labels: String = files.chain(ranks).collect();
        format!(r#"<g fill="{LIGHT_SQUARE}" font-size="12">{labels}</g>"#)
    }

    fn turn(&self) -> String {
        let is_white = self.position.turn == Color::White;
        let x = self.width() - MARGIN / 2;
        let y = if is_white == self.flipped { 2 * MARGIN } else { self.height() - 2 * MARGIN };
        let fill = if is_white { "#fff" } else { "#000" };
        format!(r##"<circle cx="{x}" cy="{y}" r="5" fill="{fill}" stroke="#fff"/>"##)
    }

    fn man(&self, square: Square, letter: char, figure: &Figure) -> String {
        let paint = if color_of(letter as u8) == Color::White { WHITE_MAN } else { BLACK_MAN };
        let initial = figure.baseline.map_or(String::new(), |y| {
            format!(
                r#"<text x="22.5" y="{y}" fill="currentColor" stroke="none" font-size="14" font-weight="bold">{}</text>"#,
                letter.to_ascii_uppercase()
            )
        });
        format!(
            r##"<g transform="translate({} {})" {paint}><use href="#chess-{}" width="{SQUARE}" height="{SQUARE}"/>{initial}</g>"##,
            self.left(square.file),
            self.top(square.rank),
            figure.name
        )
    }
}
