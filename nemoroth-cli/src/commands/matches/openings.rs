//! The openings of a match: generated, or read from a file.

use std::iter;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use nemoroth_core::{Game, Position, Rules};
use nemoroth_search::matches::Openings;

use super::{Args, opening_file};
use crate::files::{self, TextFile};
use crate::input;
use crate::output::{self, say};

const USUAL_GAMES: usize = 100;
/// Where a sequential test gives up, unless `--games` or `--openings` says.
const SPRT_GAMES: usize = 20_000;
pub const EXHAUSTED: &str = "no other sound opening was found; try another --opening-plies";

pub struct Schedule {
    pub games: usize,
    /// 2 if each opening is played with both colours, or else 1.
    pub per_opening: usize,
    openings: Box<dyn Iterator<Item = Game> + Send>,
}

impl Schedule {
    pub fn new(args: &Args) -> Result<Schedule> {
        let (asked, per_opening) =
            (args.games.map(NonZeroUsize::get), 1 + usize::from(args.compares()));
        let Some(path) = &args.openings else {
            let start = Game::new(args.fen.as_deref().map_or(Ok(Position::default()), str::parse)?);
            let openings =
                Openings::new(under(&start, args.rules)?, args.opening_plies, args.seed)?;
            let games = asked.unwrap_or(if args.sprt.is_some() { SPRT_GAMES } else { USUAL_GAMES });
            return Ok(Schedule { games, per_opening, openings: Box::new(openings) });
        };
        let file = TextFile::read_games(path, args.encoding)?;
        let listed =
            opening_file::read(file.text(), args.rules).with_context(|| files::name(path))?;
        let games = asked.unwrap_or(per_opening * listed.len());
        if games > per_opening * listed.len() {
            output::note("openings will repeat, and repeated games overstate the evidence");
        }
        Ok(Schedule { games, per_opening, openings: Box::new(listed.into_iter().cycle()) })
    }

    /// The opening of each game.
    pub fn into_games(self) -> impl Iterator<Item = Game> {
        self.openings.flat_map(move |game| iter::repeat_n(game, self.per_opening)).take(self.games)
    }

    /// Prints each opening as a line that `--openings` reads.
    pub fn print(mut self) -> Result<()> {
        for _ in 0..self.games.div_ceil(self.per_opening) {
            let opening = self.openings.next().context(EXHAUSTED)?;
            let moves: Vec<_> = opening.moves().iter().map(ToString::to_string).collect();
            match (*opening.start() == Position::default(), moves.join(" ")) {
                (_, moves) if moves.is_empty() => say!("{}", opening.start()),
                (true, moves) => say!("{moves}"),
                (false, moves) => say!("{} moves {moves}", opening.start()),
            }?;
        }
        Ok(())
    }
}

/// The opening under `--rules`, which replace its own.
pub fn under(opening: &Game, rules: Option<Rules>) -> Result<Game> {
    let game = input::replay(opening.start(), opening.moves(), rules)?;
    ensure!(game.outcome().is_none(), "the game is already over");
    Ok(game)
}
