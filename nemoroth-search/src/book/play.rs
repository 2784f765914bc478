//! How an engine plays from a book.
//!
//! A proved win is played at once. Where the user's own lines go on, a search chooses among their
//! moves, so that the score is never made up. Otherwise the book answers only if it has judged every
//! move.

use nemoroth_core::{Game, Move};

use super::{BuiltIn, Lookup, is_win};
use crate::{Analysis, Engine, Level, Limits, Line, Score, Stop};

/// A move that gives up more than this of the best move's chance of winning is not played.
const TOLERANCE: f64 = 0.1;
/// The look for a forced loss after the own moves gets these nodes, and this part of the time at most.
const GLANCE_NODES: u64 = 20_000;
const GLANCE_PARTS: u32 = 4;

impl Engine {
    /// The book's answer, if it is to take the place of a search.
    pub(crate) fn book_analysis(&self, game: &Game, limits: &Limits) -> Option<Analysis> {
        if !self.consults_book(limits) {
            return None;
        }
        let lines = match &self.book {
            Some(book) => sound(book.choices(game)),
            None if self.options().level == Level::MAX => BuiltIn.choices(game),
            None => return None,
        };
        Some(Analysis { best: Some(lines.first()?.pv[0]), lines, ..Analysis::default() })
    }

    /// The limits of a search that keeps to the user's own lines, if they go on from here and are
    /// not seen to lose by force.
    pub(crate) fn keep_to_book(&mut self, game: &Game, limits: &Limits, stop: &Stop) -> Limits {
        let own = match &self.book {
            Some(book) if self.consults_book(limits) => playable_own_moves(&**book, game),
            _ => Vec::new(),
        };
        if own.is_empty() {
            return limits.clone();
        }
        let allowance = limits.clock.map(|clock| clock.allowance());
        let time = limits.time.into_iter().chain(allowance).min();
        let brief = Limits {
            depth: limits.depth,
            nodes: Some(GLANCE_NODES.min(limits.nodes.unwrap_or(u64::MAX))),
            time: time.map(|time| time / GLANCE_PARTS),
            root_moves: own.clone(),
            ..Limits::default()
        };
        let glance = self.analyse_with(game, &brief, stop, |_| {});
        Limits {
            time: limits.time.map(|time| time.saturating_sub(glance.elapsed)),
            root_moves: if glance.lines.first().is_some_and(is_loss) { Vec::new() } else { own },
            ..limits.clone()
        }
    }

    /// A search with no limit, for a mate or of chosen moves asks for more than a move to play.
    fn consults_book(&self, limits: &Limits) -> bool {
        let Limits { depth, nodes, time, clock, mate, root_moves } = limits;
        let is_limited = depth.is_some() || nodes.is_some() || time.is_some() || clock.is_some();
        let is_plain = mate.is_none() && root_moves.is_empty();
        self.options().book && is_limited && is_plain
    }
}

/// The own moves, less those that are known to be bad. A proved win leaves none.
fn playable_own_moves(book: &dyn Lookup, game: &Game) -> Vec<Move> {
    let mut own = book.own_moves(game);
    if own.is_empty() || book.line(game).as_ref().is_some_and(is_win) {
        return Vec::new();
    }
    let judged = book.moves(game);
    let mistakes = judged.iter().filter(|line| is_loss(line) || falls_short(line, &judged[0]));
    let proved_losses = BuiltIn.moves(game).into_iter().filter(is_loss);
    let bad: Vec<Move> = mistakes.cloned().chain(proved_losses).map(|line| line.pv[0]).collect();
    own.retain(|mv| !bad.contains(mv));
    own
}

/// Those of some lines, best first, that any level may choose.
fn sound(mut lines: Vec<Line>) -> Vec<Line> {
    if let Some(best) = lines.first().cloned() {
        lines.retain(|line| !falls_short(line, &best));
    }
    lines
}

fn falls_short(line: &Line, best: &Line) -> bool {
    let loses_needlessly = is_loss(line) && !is_loss(best);
    loses_needlessly || best.score.winning_chance() - line.score.winning_chance() > TOLERANCE
}

fn is_loss(line: &Line) -> bool {
    matches!(line.score, Score::Mate(..=0))
}
