//! The arguments of `go`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nemoroth_core::{Color, Game, Move};
use nemoroth_search::{Clock, Limits};

use crate::limits::MAX_PERFT_DEPTH;

const KEYWORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

/// What `go` asks for.
pub enum Go {
    /// A count of the move sequences of this length.
    Perft(u32),
    /// A best move.
    Search(Search),
}

/// How to search.
#[derive(Default)]
pub struct Search {
    /// The limits that hold from the start.
    pub limits: Limits,
    /// The result is held back until `stop`.
    pub infinite: bool,
    /// The result is held back until `stop` or `ponderhit`.
    pub ponder: bool,
    /// The time limit of a search that ponders.
    pub time_after_ponderhit: Option<Duration>,
}

impl Search {
    pub(super) fn is_limited(&self) -> bool {
        let Limits { depth, nodes, time, clock, mate, .. } = &self.limits;
        let limits_work = depth.is_some() || mate.is_some() || nodes.is_some();
        let limits_time = time.is_some() || clock.is_some() || self.time_after_ponderhit.is_some();
        limits_work || limits_time
    }
}

/// What `go` says of one side's clock.
#[derive(Default)]
struct SideClock {
    remaining: Option<Duration>,
    increment: Duration,
}

impl Go {
    /// Reads the words after `go`. `warn` is told of whatever is passed over.
    pub fn parse(
        words: &[&str],
        game: &Game,
        overhead: Duration,
        mut warn: impl FnMut(String),
    ) -> Result<Self> {
        let mut search = Search::default();
        let limits = &mut search.limits;
        let mut white = SideClock::default();
        let mut black = SideClock::default();
        let mut moves_to_go = None;
        let mut understood = true;

        let is_keyword = |word: &str| KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let keyword = word.to_ascii_lowercase();
            let mut number = || read_number(&keyword, words.next());
            match keyword.as_str() {
                "infinite" => search.infinite = true,
                "ponder" => search.ponder = true,
                "depth" => limits.depth = Some(small(number()?).max(1)),
                "mate" => limits.mate = Some(small(number()?).max(1)),
                "nodes" => limits.nodes = Some(number()?.max(1)),
                "movetime" => limits.time = Some(milliseconds(number()?)),
                "movestogo" => moves_to_go = Some(small(number()?)).filter(|&moves| moves > 0),
                "wtime" => white.remaining = Some(milliseconds(number()?)),
                "btime" => black.remaining = Some(milliseconds(number()?)),
                "winc" => white.increment = milliseconds(number()?),
                "binc" => black.increment = milliseconds(number()?),
                "perft" => {
                    let depth = small(number()?);
                    ensure!(depth <= MAX_PERFT_DEPTH, "perft goes to depth {MAX_PERFT_DEPTH}");
                    return Ok(Self::Perft(depth));
                }
                "searchmoves" => {
                    let listed = std::iter::from_fn(|| words.next_if(|word| !is_keyword(word)));
                    limits.root_moves = read_moves(listed, game, &mut warn)?;
                }
                _ => {
                    warn(format!("`{word}` is not an argument of go"));
                    understood = false;
                }
            }
        }

        // GUIs send a huge depth to mean no limit, and would forfeit the game on a refusal.
        if limits.depth > Some(Limits::MAX_DEPTH) {
            warn(format!("the depth is limited to {} plies", Limits::MAX_DEPTH));
        }
        let is_whites_turn = game.position().turn() == Color::White;
        let mover = if is_whites_turn { &white } else { &black };
        limits.clock = mover.remaining.map(|remaining| {
            let mut clock = Clock::new(remaining, mover.increment);
            clock.moves_to_go = moves_to_go;
            clock.overhead = overhead;
            clock
        });
        if search.ponder {
            // Time counts only from `ponderhit`.
            let allowance = limits.clock.take().map(|clock| clock.allowance());
            search.time_after_ponderhit = allowance.into_iter().chain(limits.time.take()).min();
            if search.time_after_ponderhit.is_some() {
                // Only a search with a limit keeps to the book.
                limits.depth.get_or_insert(Limits::MAX_DEPTH);
            }
        }
        // A slip must not turn into a search without end.
        if !search.is_limited() && !search.infinite {
            ensure!(understood, "go has no limit that could be read");
            let names_a_clock = white.remaining.is_some() || black.remaining.is_some();
            let missing = if is_whites_turn { "wtime" } else { "btime" };
            ensure!(!names_a_clock, "go has no {missing} for the side to move");
        }
        Ok(Self::Search(search))
    }
}

/// Negative numbers, which GUIs send for a clock that has run out, count as zero.
fn read_number(keyword: &str, word: Option<&str>) -> Result<u64> {
    let number: i128 = word
        .and_then(|word| word.parse().ok())
        .with_context(|| format!("go {keyword} needs a whole number"))?;
    Ok(number.max(0).try_into().unwrap_or(u64::MAX))
}

fn small(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

fn milliseconds(number: u64) -> Duration {
    Duration::from_millis(small(number).into())
}

fn read_moves<'a>(
    words: impl Iterator<Item = &'a str>,
    game: &Game,
    mut warn: impl FnMut(String),
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for word in words {
        match game.parse_move(word) {
            Ok(found) if moves.contains(&found) => {}
            Ok(found) => moves.push(found),
            Err(error) => warn(format!("searchmoves {word}: {error}")),
        }
    }
    ensure!(!moves.is_empty(), "searchmoves names no legal move");
    Ok(moves)
}
