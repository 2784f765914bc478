//! Perfect play as a game in PGN.

use super::{Table, Value};
use crate::{Color, Error, Position};

/// The longest line of moves that PGN's export format allows.
const LINE_LENGTH: usize = 79;

impl Table {
    /// A position and its [`mating_line`](Table::mating_line) as one game in PGN. The `Event` is the table's
    /// [`title`](Table::title), and `VariantMen` has the Betza notation of any fairy letters.
    pub fn pgn(&self, position: &Position) -> Result<String, Error> {
        let result = match (self.probe(position)?, position.turn) {
            (Value::Draw, _) => "1/2-1/2",
            (Value::Win { .. }, Color::White) | (Value::Loss { .. }, Color::Black) => "1-0",
            _ => "0-1",
        };
        let tag = |name: &str, value: &str| format!("[{name} \"{value}\"]");
        let mut lines = vec![
            tag("Event", &self.title()),
            tag("Site", "?"),
            tag("Date", "????.??.??"),
            tag("Round", "-"),
            tag("White", "?"),
            tag("Black", "?"),
            tag("Result", result),
            tag("SetUp", "1"),
            tag("FEN", &position.to_string()),
        ];
        let fairies: Vec<_> =
            self.legend().fairies().map(|(letter, piece)| format!("{letter}:{piece}")).collect();
        if !fairies.is_empty() {
            lines.push(tag("VariantMen", &fairies.join(";")));
        }
        lines.push(String::new());

        let moves = self.algebraic_line(position, &self.mating_line(position)?)?;
        let mut line = String::new();
        for word in moves.split_whitespace().chain([result]) {
            if line.len() + word.len() >= LINE_LENGTH {
                lines.push(std::mem::take(&mut line));
            }
            if !line.is_empty() {
                line.push(' ');
            }
            line.push_str(word);
        }
        lines.push(line);
        Ok(lines.join("\n") + "\n")
    }
}
