//! The openings of a match: generated, or read from a file.

use anyhow::{Context, Result};
use nemoroth_core::{Game, Position};
use nemoroth_search::matches::{Match, Openings};

use super::args::Args;
use super::opening_file::{self, under};
use crate::files::{self, TextFile};
use crate::output::{self, say};

pub const EXHAUSTED: &str = "no other sound opening was found; try another --opening-plies";

/// The games that the flags ask for.
pub struct Schedule {
    pub terms: Match,
    pub openings: Box<dyn Iterator<Item = Game>>,
}

impl Schedule {
    pub fn new(args: &Args) -> Result<Schedule> {
        let mut terms = args.terms();
        let Some(path) = &args.openings else {
            let start = Game::new(args.fen.as_deref().map_or(Ok(Position::default()), str::parse)?);
            let openings =
                Openings::new(under(&start, args.rules)?, args.opening_plies, args.seed)?;
            return Ok(Schedule { terms, openings: Box::new(openings) });
        };
        let file = TextFile::read_games(path, args.encoding)?;
        let listed =
            opening_file::read(file.text(), args.rules).with_context(|| files::name(path))?;
        let different_games = terms.games_per_opening() * listed.len();
        if args.games.is_none() {
            terms.games = different_games;
        }
        if terms.games > different_games {
            output::note("openings will repeat, and repeated games overstate the evidence");
        }
        Ok(Schedule { terms, openings: Box::new(listed.into_iter().cycle()) })
    }

    /// Prints each opening as a line that `--openings` reads.
    pub fn print(mut self) -> Result<()> {
        for _ in 0..self.terms.games.div_ceil(self.terms.games_per_opening()) {
            let opening = self.openings.next().context(EXHAUSTED)?;
            say!("{}", line(&opening))?;
        }
        Ok(())
    }
}

fn line(opening: &Game) -> String {
    let start = opening.start();
    let moves: Vec<_> = opening.moves().iter().map(ToString::to_string).collect();
    if moves.is_empty() {
        start.to_string()
    } else if *start == Position::default() {
        moves.join(" ")
    } else {
        format!("{start} moves {}", moves.join(" "))
    }
}
