//! A turning point's reason as its note holds it. The moves are algebraic, and each fact is a command:
//!
//! ```text
//! [%review 3 fact=trapped branch=line ply=2 piece=H square=d2 squares=c2,e2]
//! ```

use nemoroth_core::{Game, Move, Square, SquareSet};

use super::note::{field, list};
use super::{Mistake, Review, ReviewNote};
use crate::{Branch, Fact, FactKind, Reason};

/// A fact whose threat is text, since a move can be read only in its position.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct WrittenFact {
    fact: Fact,
    threat: Vec<String>,
}

impl WrittenFact {
    /// Reads what follows `fact=`.
    pub(super) fn read(fields: &str) -> Option<WrittenFact> {
        let mut fields = fields.split_whitespace();
        let mut fact = Fact {
            kind: FactKind::from_name(fields.next()?)?,
            branch: Branch::Line,
            ply: 0,
            threat: Vec::new(),
            piece: None,
            square: None,
            squares: SquareSet::default(),
        };
        let mut threat = Vec::new();
        for field in fields {
            let (key, value) = field.split_once('=')?;
            let items = value.split(',');
            match key {
                "branch" => {
                    let branches = [Branch::Line, Branch::Alternative];
                    fact.branch = branches.into_iter().find(|branch| branch.name() == value)?;
                }
                "ply" => fact.ply = value.parse().ok()?,
                "threat" => threat = items.map(str::to_owned).collect(),
                "piece" => fact.piece = Some(value.parse().ok()?),
                "square" => fact.square = Some(value.parse().ok()?),
                "squares" => {
                    let squares = items.map(|name| name.parse::<Square>().ok());
                    fact.squares = squares.collect::<Option<_>>()?;
                }
                _ => return None,
            }
        }
        Some(WrittenFact { fact, threat })
    }

    pub(super) fn fields(&self) -> Vec<Option<String>> {
        let Fact { kind, branch, ply, piece, square, squares, .. } = self.fact;
        vec![
            field("fact", Some(kind.name())),
            field("branch", Some(branch.name())),
            field("ply", Some(ply)),
            list("threat", &self.threat),
            field("piece", piece),
            field("square", square),
            list("squares", squares),
        ]
    }
}

impl ReviewNote {
    /// `before` is at the position before the mistake.
    pub(super) fn set_reason(&mut self, reason: &Reason, before: &Game) {
        self.refutation = names(before, &reason.line).into_iter().skip(1).collect();
        self.alternative = names(before, &reason.alternative);
        self.reason.clone_from(&reason.sentences);
        let written = |fact: &Fact| WrittenFact {
            threat: passed(before, reason, fact).map_or(Vec::new(), |at| names(&at, &fact.threat)),
            fact: Fact { threat: Vec::new(), ..fact.clone() },
        };
        self.facts = reason.facts.iter().map(written).collect();
    }

    /// The reason for this note's mistake, if it holds one that fits the game.
    pub(super) fn read_reason(&self, review: &Review, mistake: &Mistake) -> Option<Reason> {
        if self.reason.is_empty() {
            return None;
        }
        let ply = mistake.ply;
        let before = review.game_after(ply - 1);
        let mut line = vec![review.game.moves()[ply - 1]];
        line.extend(moves(&review.game_after(ply), &self.refutation)?);
        let mut reason = Reason {
            line,
            score: review.standings[ply].score.for_last_mover(),
            best: *mistake.better.first()?,
            best_score: review.standings[ply - 1].score,
            judgement: Some(mistake.judgement),
            alternative: moves(&before, &self.alternative)?,
            facts: Vec::new(),
            sentences: self.reason.clone(),
        };
        for WrittenFact { fact, threat } in &self.facts {
            let threat = moves(&passed(&before, &reason, fact)?, threat)?;
            reason.facts.push(Fact { threat, ..fact.clone() });
        }
        Some(reason)
    }
}

/// The position in which a fact's threat begins.
fn passed(before: &Game, reason: &Reason, fact: &Fact) -> Option<Game> {
    let mut game = before.clone();
    for &mv in reason.moves(fact.branch).get(..fact.ply)? {
        game.play(mv).ok()?;
    }
    Some(game.after_pass())
}

fn names(game: &Game, line: &[Move]) -> Vec<String> {
    let mut game = game.clone();
    let name = |&mv: &Move| {
        let name = game.algebraic(mv);
        game.play(mv).ok().map(|()| name)
    };
    line.iter().map_while(name).collect()
}

fn moves(game: &Game, names: &[String]) -> Option<Vec<Move>> {
    let mut game = game.clone();
    let read = |name: &String| {
        let mv = game.parse_move(name).ok()?;
        game.play(mv).ok().map(|()| mv)
    };
    names.iter().map(read).collect()
}
