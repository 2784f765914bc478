//! What is to go into a book: games, proofs and other books.

use std::path::Path;

use nemoroth_core::{NodeId, Position, Proof, Record};

use super::entry::{Entry, Finding};
use super::proved::Moves;
use super::survey::{self, Purpose};
use super::{Book, BookError, Damage};

/// News for [a book](super::BookFile::add). Every proof in it has passed the checker.
pub struct Findings(pub(super) Vec<Finding>);

impl Findings {
    /// The first `plies` of some games, with their variations, as the player's own.
    pub fn of_games(records: &[Record], plies: usize) -> Findings {
        let mut findings = Vec::new();
        for record in records {
            let mut pending = vec![(NodeId::ROOT, *record.start(), 0)];
            while let Some((id, position, ply)) = pending.pop() {
                findings
                    .push(Finding::unproved(position, Entry { is_own: true, ..Entry::default() }));
                let replies = record.node(id).filter(|_| ply < plies).map(|node| node.children());
                for &reply in replies.unwrap_or_default() {
                    let played = record.node(reply).and_then(|node| node.played());
                    pending.extend(played.map(|mv| (reply, position.play_unchecked(mv), ply + 1)));
                }
            }
        }
        Findings(findings)
    }

    /// Checks a proof, in either form.
    pub fn of_proof(text: &str) -> Result<Findings, BookError> {
        let (game, proof) = Proof::check(text)?;
        let proved = match Record::read_proof(text) {
            Ok(record) => {
                let mut moves = Moves::default();
                moves.learn_record(&record, proof.winner, proof.ply);
                moves.prove(game.position(), proof.winner).or(Err(BookError::NeedsBan))?
            }
            Err(_) => Finding::checked(text.parse()?)?,
        };
        Ok(Findings(way_to(game.positions()).chain([proved]).collect()))
    }

    /// What the book at `path` knows better than `known`. Of a damaged book, all that is sound.
    pub fn of_book(path: &Path, known: &Book) -> Result<(Findings, Option<Damage>), BookError> {
        let (findings, damage) = survey::survey(path, Purpose::MergeInto(known))?;
        Ok((Findings(findings), damage))
    }
}

/// Entries for the positions of a game, so that a reader who starts at its first finds its last.
pub(super) fn way_to(positions: &[Position]) -> impl Iterator<Item = Finding> {
    positions.iter().map(|&position| Finding::unproved(position, Entry::default()))
}
