//! Drilling a repertoire: its games play one side, and the user must find the other's moves.
//!
//! A [`Repertoire`] is read once, a [`Drill`] is one line of it being played, and [`Progress`] chooses
//! the lines and remembers how each went.
//!
//! ```
//! use nemoroth_core::{Color, Record};
//! use nemoroth_search::drill::{Drill, Progress, Repertoire, Verdict};
//!
//! let games = Record::read_all("1. Bd3 Gb6 2. Gf3 (2. Be5? {Walks into Gd4+.}) *");
//! let repertoire = Repertoire::new(games, Some(Color::White))?;
//! let mut progress = Progress::new(1);
//! let mut drill = Drill::next_line(&repertoire, &mut progress).unwrap();
//! assert_eq!(drill.play(drill.game().parse_move("Bd3")?)?.verdict, Verdict::Right);
//!
//! let reply = drill.play(drill.game().parse_move("Be5")?)?;
//! assert_eq!(reply.verdict, Verdict::Left);
//! assert_eq!(reply.tried.comments, ["Walks into Gd4+."]);
//! assert_eq!(reply.expected[0].name, "2. Gf3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod lines;
mod progress;
mod repertoire;
mod reply;

use std::ops::Range;

use nemoroth_core::{Color, Game, IllegalMove, Move, RecordError};
use thiserror::Error;

pub use progress::{Progress, Tally};
pub use repertoire::Repertoire;
pub use reply::{Reply, Step, Verdict};

use repertoire::{Edge, Place};
use reply::Finding;

/// Why a drill cannot begin or go on.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum DrillError {
    /// There is nothing to read.
    #[error("it holds no game")]
    NoGame,
    /// No game could be read. This is the first one's fault.
    #[error(transparent)]
    Unreadable(RecordError),
    /// The games have nothing to ask of this side.
    #[error("it has no move for {0} to find; moves marked ? or ?? are not asked for")]
    NothingToAsk(Color),
    /// A game to resume is no line of the repertoire.
    #[error("these moves are no line of the repertoire")]
    NoSuchLine,
    /// A move came after the line's end.
    #[error("the line is over")]
    LineOver,
    /// A move breaks the rules.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// One line being played. It is the user's turn unless the line is over.
#[derive(Debug)]
pub struct Drill<'a> {
    repertoire: &'a Repertoire,
    progress: &'a mut Progress,
    game: Game,
    place: &'a Place,
    steps: Vec<Step>,
    /// The lines that this may still turn out to be.
    lines: Range<usize>,
    /// The line's own moves are all played. After a transposition, it goes on by those of others.
    is_settled: bool,
    has_slipped: bool,
}

impl<'a> Drill<'a> {
    /// Begins the line that is due, with the other side's move if that is first. There is none once
    /// all are known.
    pub fn next_line(repertoire: &'a Repertoire, progress: &'a mut Progress) -> Option<Drill<'a>> {
        let all = 0..repertoire.line_count();
        let due = progress.first_due(repertoire, all)?;
        let start = repertoire.starts().find(|start| start.lines.contains(&due))?;
        let mut drill = Drill::at(repertoire, progress, start);
        drill.answer().ok()?;
        Some(drill)
    }

    /// Goes on with a line from its [`game`](Self::game) and [`has_slipped`](Self::has_slipped).
    pub fn resume(
        repertoire: &'a Repertoire,
        progress: &'a mut Progress,
        game: &Game,
        has_slipped: bool,
    ) -> Result<Drill<'a>, DrillError> {
        let start = repertoire.starts().find(|start| start.position == *game.start());
        let mut drill = Drill::at(repertoire, progress, start.ok_or(DrillError::NoSuchLine)?);
        drill.has_slipped = has_slipped;
        for &mv in game.moves() {
            let edge = drill.ways_on().into_iter().find(|edge| edge.mv == mv);
            drill.follow(edge.ok_or(DrillError::NoSuchLine)?)?;
        }
        // The line has grown since it was ended here.
        if !drill.is_users_turn() && !drill.is_over() {
            return Err(DrillError::NoSuchLine);
        }
        Ok(drill)
    }

    fn at(repertoire: &'a Repertoire, progress: &'a mut Progress, start: &'a Place) -> Drill<'a> {
        Drill {
            repertoire,
            progress,
            game: Game::new(start.position),
            place: start,
            steps: Vec::new(),
            lines: start.lines.clone(),
            is_settled: false,
            has_slipped: false,
        }
    }

    /// The line so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its moves, with their comments.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What the line's game says before its first move. It may be empty.
    pub fn introduction(&self) -> &'a str {
        let line = self.progress.first_due(self.repertoire, self.lines.clone());
        self.repertoire.introduction(line.unwrap_or(self.lines.start), self.game.start())
    }

    /// Whether the line has been played to its end.
    pub fn is_over(&self) -> bool {
        self.ways_on().is_empty()
    }

    /// Whether the user has left the repertoire or taken a hint, so that the line will come back.
    pub fn has_slipped(&self) -> bool {
        self.has_slipped
    }

    /// Notes the result in another progress too, such as one that was stored while this line was
    /// played. A line that is not over has none.
    pub fn note_in(&self, progress: &mut Progress) {
        if self.is_over() {
            progress.finish(self.repertoire, self.lines.start, self.has_slipped);
        }
    }

    /// Gives away the moves that are wanted here. That counts as a slip.
    pub fn hint(&mut self) -> Vec<Step> {
        let wanted = self.wanted();
        self.has_slipped |= !wanted.is_empty();
        wanted.into_iter().map(|edge| Step::of(edge, &self.game)).collect()
    }

    /// Judges the user's move. A right one is played and answered, and the end of the line goes into
    /// the progress. After any other, the position stays.
    pub fn play(&mut self, mv: Move) -> Result<Reply, DrillError> {
        if self.is_over() {
            return Err(DrillError::LineOver);
        }
        let mut after = self.game.clone();
        after.play(mv)?;
        let edge = self.place.edges.iter().find(|edge| edge.mv == mv);
        let finding = self.judge(mv, edge, &after);
        let tried = edge.map_or_else(|| Step::bare(mv, &self.game), |it| Step::of(it, &self.game));
        let mut reply = Reply::new(finding, tried);
        match (reply.verdict, edge) {
            (Verdict::Right, Some(edge)) => {
                self.follow(edge)?;
                self.answer()?;
                if self.is_over() {
                    self.progress.finish(self.repertoire, self.lines.start, self.has_slipped);
                }
            }
            (Verdict::Left, _) => {
                self.has_slipped = true;
                let mut edges = self.ways_on();
                edges.sort_by_key(|edge| !self.is_due(edge));
                reply.expected = edges.into_iter().map(|edge| Step::of(edge, &self.game)).collect();
            }
            _ => {}
        }
        Ok(reply)
    }

    fn judge(&self, mv: Move, edge: Option<&Edge>, after: &Game) -> Finding {
        let is_new = self.game.occurrences(after.position()) == 0;
        match edge {
            Some(edge) if edge.is_marked_bad() => Finding::MarkedBad,
            Some(_) if self.wanted().iter().any(|edge| edge.mv == mv) => Finding::Wanted,
            Some(_) => Finding::Known,
            None if is_new && self.repertoire.drills(after.position()) => Finding::Transposes,
            None if self.place.review_moves.contains(&mv) => Finding::OnlyInReview,
            None => Finding::Absent,
        }
    }

    fn is_users_turn(&self) -> bool {
        self.place.position.turn() == self.repertoire.side()
    }

    /// The moves by which the line may go on. A repeated position ends it, or it would go in circles.
    fn ways_on(&self) -> Vec<&'a Edge> {
        if self.game.occurrences(&self.place.position) > 1 {
            return Vec::new();
        }
        let edges = &self.place.edges;
        let drilled: Vec<_> = edges.iter().filter(|edge| !edge.lines.is_empty()).collect();
        // A last move of the other side asks for nothing, but its comment may sum the line up.
        let is_last_word = drilled.is_empty() && !self.is_users_turn();
        if is_last_word { edges.iter().take(1).collect() } else { drilled }
    }

    /// The user's moves that lead to a line which is not known yet or, failing those, all of them.
    fn wanted(&self) -> Vec<&'a Edge> {
        let all = self.ways_on();
        let due: Vec<_> = all.iter().copied().filter(|edge| self.is_due(edge)).collect();
        if due.is_empty() { all } else { due }
    }

    fn is_due(&self, edge: &Edge) -> bool {
        !self.is_settled && self.progress.first_due(self.repertoire, edge.lines.clone()).is_some()
    }

    /// Plays the other side's move, if it has one, towards the line that is due.
    fn answer(&mut self) -> Result<(), IllegalMove> {
        if self.is_users_turn() {
            return Ok(());
        }
        let ways = self.ways_on();
        let due = self.progress.first_due(self.repertoire, self.lines.clone());
        let leads_there = |edge: &&&Edge| due.is_some_and(|line| edge.lines.contains(&line));
        ways.iter().find(leads_there).or(ways.first()).map_or(Ok(()), |edge| self.follow(edge))
    }

    fn follow(&mut self, edge: &'a Edge) -> Result<(), IllegalMove> {
        let step = Step::of(edge, &self.game);
        self.game.play(edge.mv)?;
        self.steps.push(step);
        self.place = self.repertoire.after(edge);
        if !self.is_settled {
            self.lines = edge.lines.clone();
            self.is_settled = edge.ends_line;
        }
        Ok(())
    }
}
