//! Writes a review into a record, in place of an earlier one.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use nemoroth_core::{Color, Eval, Game, Move, Node, NodeId, Record};
use thiserror::Error;

use super::{Judgement, Review, ReviewNote, Standing, TurningPoint};
use crate::Score;

/// The glyphs that judge a move. A move that has one gets no second.
const MOVE_NAGS: RangeInclusive<u8> = 1..=6;
/// The end of a search's line is too shallow to learn from.
const LONGEST_ESTIMATE: usize = 8;

/// A review was asked to annotate a record whose main line is not the game reviewed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the record's main line is not the game that was reviewed")]
#[non_exhaustive]
pub struct OtherGame;

impl Review {
    /// Adds the standing after each move, and marks each mistake. A turning point also gets its reason,
    /// its better line and its refutation. What an earlier review added is taken out; the record's own
    /// notes and variations stay.
    pub fn annotate(&self, record: &mut Record) -> Result<(), OtherGame> {
        if record.game() != self.game {
            return Err(OtherGame);
        }
        let path: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(record.main_line()).collect();
        erase(record, &path);
        self.write_notes(record, &path, 0)?;
        for point in self.turning_points.iter().filter(|it| self.mistake_at(it.ply).is_some()) {
            self.add_refutation(record, &path, point);
        }
        Ok(())
    }

    /// Adds a refutation from where the game leaves it. Past the game's end it would lengthen the
    /// main line, so there only the note has it.
    fn add_refutation(
        &self,
        record: &mut Record,
        path: &[NodeId],
        point: &TurningPoint,
    ) -> Option<()> {
        let refutation = point.refutation();
        let played = self.game.moves().get(point.ply..)?;
        let followed = refutation.iter().zip(played).position(|(best, played)| best != played)?;
        let ply = point.ply + followed;
        add_better_line(record, path[ply], &refutation[followed..], self.standings[ply])
    }

    /// Writes the notes of the plies from `first` on. `path` is the root and each move of the game.
    pub(super) fn write_notes(
        &self,
        record: &mut Record,
        path: &[NodeId],
        first: usize,
    ) -> Result<(), OtherGame> {
        // A variation's review has no standings from before it branches off.
        let unjudged = path.len() - self.standings.len();
        let mut before = record.game_at(path[first.saturating_sub(1)]).ok_or(OtherGame)?;
        for (ply, &id) in path.iter().enumerate().skip(first) {
            let standing = self.standings[ply - unjudged];
            let node = record.node(id).ok_or(OtherGame)?;
            let played = node.played();
            let mut note = note_on(standing);
            if node.eval().is_none() {
                note.eval = eval(standing);
            }
            if self.lost_after == Some(ply) {
                note.lost = standing.mate_in() != Some(0);
                note.why.clone_from(&self.why);
            }
            if let Some(mistake) = self.mistake_at(ply) {
                note.judgement = Some(mistake.judgement);
                note.better = mistake.better.first().map(|&first| before.algebraic(first));
                if !node.nags().iter().any(|nag| MOVE_NAGS.contains(nag)) {
                    note.nag = Some(nag(mistake.judgement));
                }
                let point = self.turning_point_at(ply);
                note.turning = point.is_some();
                if let Some(reason) = point.and_then(|point| point.reason.as_ref()) {
                    note.set_reason(reason, &before);
                }
                // In the main line, a variation for every mark would bury the turning points.
                let is_in_variation = first > 0;
                if note.turning || is_in_variation {
                    let parent = node.parent().ok_or(OtherGame)?;
                    let missed = self.standings[ply - 1 - unjudged];
                    let line = worth_showing(&mistake.better, missed, &before);
                    add_better_line(record, parent, line, missed).ok_or(OtherGame)?;
                }
            }
            note.write(record.node_mut(id).ok_or(OtherGame)?);
            if let Some(played) = played {
                before.play(played).map_err(|_| OtherGame)?;
            }
        }
        Ok(())
    }
}

fn note_on(standing: Standing) -> ReviewNote {
    let winner = standing.proved_winner();
    let white_chance = winner.is_none().then(|| standing.white_chance());
    ReviewNote { white_chance, winner, mate_in: standing.mate_in(), ..ReviewNote::default() }
}

fn nag(judgement: Judgement) -> u8 {
    match judgement {
        Judgement::Inaccuracy => 6,
        Judgement::Mistake => 2,
        Judgement::Blunder => 4,
    }
}

/// A finished game has none.
fn eval(standing: Standing) -> Option<Eval> {
    let sign = if standing.turn == Color::White { 1 } else { -1 };
    match standing.score {
        Score::Mate(0) => None,
        Score::Mate(moves) => Some(Eval::Mate(sign * moves)),
        Score::Centipawns(lead) => Some(Eval::Centipawns(sign * lead)),
    }
}

/// All of a proved line and the start of another, as far as the game has room.
fn worth_showing<'a>(line: &'a [Move], standing: Standing, before: &Game) -> &'a [Move] {
    let reliable = if standing.mate_in().is_some() { line.len() } else { LONGEST_ESTIMATE };
    let room = Game::MAX_PLIES - before.moves().len();
    &line[..line.len().min(reliable).min(room)]
}

/// Adds the line as a variation, unless the record has its first move already.
fn add_better_line(
    record: &mut Record,
    parent: NodeId,
    line: &[Move],
    standing: Standing,
) -> Option<()> {
    let first = *line.first()?;
    let mut tried = record.node(parent)?.children().iter().filter_map(|&id| record.node(id));
    if !tried.any(|node| node.played() == Some(first)) {
        let end = record.add_line(parent, line).ok()?;
        let note = ReviewNote { mate_in: None, line: Some(line.len()), ..note_on(standing) };
        note.write(record.node_mut(end)?);
    }
    Some(())
}

/// A variation that a review has added.
struct BetterLine {
    end: NodeId,
    plies: usize,
}

fn erase(record: &mut Record, main_line: &[NodeId]) {
    let mut lines = Vec::new();
    let mut unvisited = vec![NodeId::ROOT];
    while let Some(id) = unvisited.pop() {
        let Some(node) = record.node_mut(id) else { continue };
        unvisited.extend(node.children());
        lines.extend(ReviewNote::take(node).line.map(|plies| BetterLine { end: id, plies }));
    }
    let main_line: HashSet<&NodeId> = main_line.iter().collect();
    for line in lines {
        let mut id = line.end;
        for _ in 0..line.plies {
            // A line stays as far as someone has since built on it.
            let bare = record.node(id).filter(|node| is_bare(node));
            let Some(parent) = bare.and_then(Node::parent) else { break };
            if main_line.contains(&id) || record.remove(id).is_err() {
                break;
            }
            id = parent;
        }
    }
}

/// A copy of a record without what a review has added. Its nodes keep their ids.
pub(crate) fn unreviewed(record: &Record) -> Record {
    let mut copy = record.clone();
    erase(&mut copy, &record.main_line().collect::<Vec<_>>());
    copy
}

fn is_bare(node: &Node) -> bool {
    node.children().is_empty()
        && node.nags().is_empty()
        && node.comments().is_empty()
        && node.comments_before().is_empty()
}
