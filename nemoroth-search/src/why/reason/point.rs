//! One point of a reason: its facts beside its sentences.

use nemoroth_core::{Move, PieceKind};

use super::cause::{self, Cause};
use super::harm::{Harm, HarmKind};
use super::probe::is_proved;
use super::replay::Replay;
use super::story::Story;
use super::{Branch, Fact, FactKind, words};
use crate::Score;

/// A line with the mover's score.
pub(super) struct Scored<'a> {
    pub(super) replay: Replay<'a>,
    pub(super) branch: Branch,
    pub(super) score: Score,
}

pub(super) struct Point {
    pub(super) branch: Branch,
    /// The turns of its line that the sentences have told.
    pub(super) turns: usize,
    pub(super) facts: Vec<Fact>,
    pub(super) sentences: Vec<String>,
    /// From 0 to 1: how much of the verdict it accounts for, and how soon.
    pub(super) usefulness: f64,
}

impl Point {
    pub(super) fn only_move(line: &Scored) -> Point {
        let facts = vec![Fact::at(FactKind::OnlyMove, &line.replay, line.branch, 0)];
        let sentences = vec![words::ONLY_MOVE.to_owned()];
        Point { branch: line.branch, turns: 1, facts, sentences, usefulness: 1.0 }
    }

    /// `motive` is the trap or threat that drives the victim to the harm.
    pub(super) fn of(harm: &Harm, line: &Scored, usefulness: f64, motive: Option<Point>) -> Point {
        let Scored { replay, branch, score } = line;
        let mut facts = harm.facts(replay, *branch);
        let mut sentences = Vec::new();
        let is_told_alone = motive.is_none();
        let told = motive.as_ref().map(|motive| motive.turns).or(replay.pass());
        let story = Story::of(harm, replay, told.unwrap_or(0));
        let approach = match motive {
            Some(motive) => {
                facts.extend(motive.facts);
                sentences = motive.sentences;
                words::answer(harm.victim, replay, motive.turns, harm.ply)
            }
            None => words::approach(replay, harm.ply, *branch),
        };
        sentences.push(format!("{approach} {}.", story.clause));
        if let Some(ply @ 2..) = harm.sacrifice(replay).filter(|_| is_told_alone) {
            sentences.push(words::sacrifice(replay, ply));
        }
        sentences.extend(story.remarks);
        let is_fatal = is_proved(*score) && replay.loser() == Some(harm.victim);
        if is_fatal && is_told_alone && replay.pass().is_some() && harm.ply < replay.turns.len() {
            sentences.push(words::fatal(harm.victim));
        }
        if let HarmKind::Doom(trapped) | HarmKind::Trap(trapped) = &harm.kind
            && let Some(cause) = cause::of(replay, harm.ply, &trapped[0])
        {
            sentences.push(words::cause(&cause, replay, &trapped[0]));
            if let Cause::FlightTaken(squares) = cause {
                facts.push(Fact { kind: FactKind::FlightTaken, squares, ..facts[0].clone() });
            }
        }
        Point { branch: *branch, turns: harm.ply, facts, sentences, usefulness }
    }

    /// Adds that the first move of `defence` makes the opponent's attack illegal, if it does so by
    /// the attacker's own rules of moving.
    pub(super) fn add_defence(&mut self, attack: Option<Move>, defence: &Scored) {
        let line = &defence.replay;
        let position = &line.places[1].position;
        // Any other move may be one of several ways to the same end.
        let is_the_point = |mv: &Move| mv.kind() == PieceKind::Ghast || self.turns == 2;
        let Some(attack) = attack.filter(is_the_point) else { return };
        if attack.is_scream() || position.is_compelled() {
            return;
        }
        let attacker = position.occupants(attack.from()).into_iter().find(|piece| {
            let is_movers = piece.is_live() && piece.color() == Some(position.turn());
            is_movers && piece.kind() == attack.kind()
        });
        if let Some(piece) = attacker
            && let Err(refusal) = position.play(attack)
        {
            let fact = Fact::at(FactKind::Stopped, line, defence.branch, 1);
            self.facts
                .push(Fact { squares: attack.to().into(), ..fact.about(piece, attack.from()) });
            self.sentences.push(words::stopped(line, defence.branch, &refusal));
        }
    }
}
