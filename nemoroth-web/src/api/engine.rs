//! The searches: best lines, the engine's move, solving, explaining, and the book.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use nemoroth_core::{Game, Position};
use nemoroth_search::book::{BuiltIn, Listing, Lookup};
use nemoroth_search::job::lock;
use nemoroth_search::{Analysis, Engine, Level, Limits, Options};
use nemoroth_search::{Solution, SolveLimits, Solver, Why};
use serde::Serialize;

use super::limits;
use super::request::{Fields, Request};
use super::{ApiError, Task, game, opponent};

const MAX_LINES: usize = 8;
const HASH_MB: usize = 64;

/// The engine that searched last, so that a line's next position finds a warm hash table.
#[derive(Default)]
pub struct Pool(Mutex<Option<Engine>>);

impl Pool {
    pub(super) fn lend<T>(
        &self,
        mut options: Options,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, ApiError> {
        let idle = || lock(&self.0);
        options.hash_mb = HASH_MB;
        let kept = idle().take();
        let mut engine = kept.map_or_else(|| Engine::new(options.clone()), Ok)?;
        engine.set_options(options)?;
        let result = work(&mut engine);
        *idle() = Some(engine);
        Ok(result)
    }
}

/// A result for a position, with its moves also in algebraic form.
#[derive(Serialize)]
pub struct Found<T, Names> {
    fen: Position,
    #[serde(flatten)]
    result: T,
    algebraic: Names,
}

pub struct AnalyseRequest {
    game: Game,
    limits: Limits,
    options: Options,
}

impl Request for AnalyseRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let game: Game = fields.part()?;
        let mut limits: Limits = fields.part()?;
        for text in fields.or_default::<Vec<String>>("root_moves")? {
            limits.root_moves.push(game.parse_move(&text)?);
        }
        Ok(Self { game, limits, options: fields.part()? })
    }
}

impl Request for Options {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut options = Options::default();
        options.lines = fields.within("lines", 1..=MAX_LINES)?.unwrap_or(1);
        let level = opponent::strength(fields)?;
        options.level = level.unwrap_or_default();
        // A level is asked for to play against, and such games should differ.
        options.variety = fields.optional("variety")?.unwrap_or(level.is_some());
        options.book = fields.or_default("book")?;
        options.seed = fields.optional("seed")?;
        Ok(options)
    }
}

pub fn analyse(
    request: AnalyseRequest,
    task: &mut Task,
) -> Result<Found<Analysis, Vec<Vec<String>>>, ApiError> {
    let AnalyseRequest { game, limits, options } = request;
    let found = |result: Analysis| Found {
        fen: *game.position(),
        algebraic: result.lines.iter().map(|line| game::algebraic(&game, &line.pv)).collect(),
        result,
    };
    let api = task.api;
    let stop = task.stop;
    let analysis = api.engines.lend(options, |engine| {
        // What a hint left in the hash table would make a weak level strong, and a seed's move differ.
        if engine.options().level < Level::MAX || engine.options().seed.is_some() {
            engine.clear();
        }
        engine.analyse_with(&game, &limits, stop, |so_far| task.progress(&found(so_far.clone())))
    })?;
    Ok(found(analysis))
}

pub struct SolveRequest {
    game: Game,
    limits: SolveLimits,
}

impl Request for SolveRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let game = fields.part()?;
        let mut limits = limits::solver(fields, Duration::from_secs(10))?;
        limits.within = fields.within("within", 1..=SolveLimits::MAX_MOVES)?;
        limits.quick = fields.or_default("quick")?;
        limits.first_moves = fields.or_default("first_moves")?;
        Ok(Self { game, limits })
    }
}

pub fn solve(
    request: SolveRequest,
    task: &mut Task,
) -> Result<Found<Solution, Vec<String>>, ApiError> {
    let SolveRequest { game, limits } = request;
    let found = |result: Solution| Found {
        fen: *game.position(),
        algebraic: game::algebraic(&game, &result.pv),
        result,
    };
    let mut solver = Solver::new(HASH_MB)?;
    let stop = task.stop;
    Ok(found(
        solver.solve_with(&game, &limits, stop, |so_far| task.progress(&found(so_far.clone()))),
    ))
}

pub struct WhyRequest {
    game: Game,
    limits: SolveLimits,
}

impl Request for WhyRequest {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self { game: fields.part()?, limits: limits::solver(fields, Duration::from_secs(3))? })
    }
}

pub fn why(request: WhyRequest, task: &mut Task) -> Result<Found<Why, Vec<String>>, ApiError> {
    let WhyRequest { game, limits } = request;
    let result = Solver::new(HASH_MB)?.why(&game, &limits, task.stop);
    Ok(Found {
        fen: *game.position(),
        algebraic: game::algebraic(&game, &result.solution.pv),
        result,
    })
}

/// The names are each line's, by its first move.
pub fn book(
    game: Game,
    _: &mut Task,
) -> Result<Found<Listing, BTreeMap<String, Vec<String>>>, ApiError> {
    let result = BuiltIn.listing(&game);
    let lines = result.proved.iter().chain(&result.estimated);
    let algebraic =
        lines.map(|line| (line.pv[0].to_string(), game::algebraic(&game, &line.pv))).collect();
    Ok(Found { fen: *game.position(), result, algebraic })
}
