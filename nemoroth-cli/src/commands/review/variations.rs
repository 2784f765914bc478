//! What a review found in the variations, in words and in JSON.

use std::io;

use nemoroth_core::{Game, NodeId, Record};
use serde_json::{Value, json};

use crate::output::{STRONG, say};
use crate::wording::count;

pub struct Variation {
    pub last: NodeId,
    /// The move from which its player is provably lost to the variation's end.
    pub losing: Option<NodeId>,
}

impl Variation {
    pub fn to_json(&self, record: &Record) -> Value {
        let game = |id| record.game_at(id).unwrap_or_default();
        let lost_after = self.losing.map(|id| game(id).moves().len());
        json!({ "moves": game(self.last).moves(), "lost_after": lost_after })
    }
}

pub fn print(record: &Record, variations: &[Variation]) -> io::Result<()> {
    let lost: Vec<Game> = variations.iter().filter_map(|one| record.game_at(one.losing?)).collect();
    let all = count(variations.len(), "variation");
    let losses = count(lost.len(), "move");
    let end = if lost.is_empty() { "." } else { ":" };
    say!("{STRONG}In {all}, {losses} proved to lose{end}{STRONG:#}")?;
    for game in lost {
        say!("  {}", Game::new(*game.start()).algebraic_line(game.moves()))?;
    }
    say!()
}
