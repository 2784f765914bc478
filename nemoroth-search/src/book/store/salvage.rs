//! Telling what is sound in a damaged book from what is not.
//!
//! A result is sound if its proof passes the checker, whatever its row says. Any other assessment is
//! sound if its row's checksum holds, or in version 1 that of its page. Entries only ever gain, so
//! the earlier states in freed pages do no harm, and may make a loss good.

use std::collections::{BTreeSet, HashMap};

use nemoroth_core::Position;

use super::database::POSITIONS;
use super::entry::{Entry, Finding};
use super::pages::{self, Checksums, Leaf, Pair};
use super::row::{AFTER_ASSESSMENT, Row};
use crate::book::Assessment;

/// What is wrong with a book.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// The positions whose assessments or proofs cannot be trusted as they are stored, each a FEN as the
    /// file now has it. Those of a page that is destroyed cannot be named.
    pub positions: Vec<String>,
}

#[derive(Default)]
struct Salvage {
    sound: HashMap<Position, Finding>,
    /// What is judged once all that is sound is known.
    claims: Vec<Claim>,
    damaged: BTreeSet<String>,
}

struct Claim {
    name: String,
    position: Position,
    kind: ClaimKind,
}

enum ClaimKind {
    /// An intact row with a result, which still needs its proof.
    Result(Entry),
    /// A row of version 1 on a page whose checksum fails.
    Doubtful(Entry),
    /// A proof that fails, on a leaf that may be the remains of a freed one.
    Remains,
}

/// Whether a file has any page of a book.
pub(super) fn has_positions(file: &[u8]) -> bool {
    pages::leaves(file).any(|leaf| is_by_position(&leaf))
}

pub(super) fn salvage(file: &[u8]) -> (Vec<Finding>, Damage) {
    let checksums = Checksums::of_table(file, POSITIONS);
    let mut salvage = Salvage::default();
    let has_rows =
        |leaf: &Leaf<'_>| leaf.pairs.iter().any(|pair| Row::decode(pair.value).is_some());
    let (rows, proofs): (Vec<_>, Vec<_>) =
        pages::leaves(file).filter(is_by_position).partition(has_rows);
    for leaf in &proofs {
        leaf.pairs.iter().for_each(|pair| salvage.take_proof(pair, leaf));
    }
    for leaf in &rows {
        let is_intact = checksums.vouch_for(leaf.bytes);
        let only_results_differ =
            !is_intact && checksums.vouch_for(&salvage.with_true_results(leaf));
        for pair in &leaf.pairs {
            let is_cleared = only_results_differ && salvage.result(pair).is_none();
            salvage.take_row(pair, is_intact || is_cleared);
        }
    }
    salvage.finish()
}

fn is_by_position(leaf: &Leaf<'_>) -> bool {
    let is_proof = |pair: &Pair<'_>| pair.value.starts_with(b"Nemoroth proof graph");
    leaf.pairs.iter().any(|pair| is_proof(pair) || name(pair).parse::<Position>().is_ok())
}

fn name(pair: &Pair<'_>) -> String {
    /// No FEN is so long.
    const LONGEST: usize = 1000;
    String::from_utf8_lossy(&pair.key[..pair.key.len().min(LONGEST)]).into_owned()
}

impl Salvage {
    /// What a sound proof shows of a row's position.
    fn result(&self, pair: &Pair<'_>) -> Option<&Assessment> {
        let entry = &self.sound.get(&name(pair).parse().ok()?)?.entry;
        entry.assessment.as_ref().filter(|_| entry.is_proved())
    }

    /// A leaf of version 1, with each result written as its proof has it.
    fn with_true_results(&self, leaf: &Leaf<'_>) -> Vec<u8> {
        let mut bytes = leaf.bytes.to_vec();
        for pair in &leaf.pairs {
            if let Some(text) = self.result(pair).map(Assessment::to_text)
                && let Some(start) = pair.value_end.checked_sub(AFTER_ASSESSMENT + text.len())
                && let Some(place) = bytes.get_mut(start..start + text.len())
            {
                place.copy_from_slice(text.as_bytes());
            }
        }
        bytes
    }

    fn take_row(&mut self, pair: &Pair<'_>, is_vouched_for: bool) {
        let name = name(pair);
        let Ok(position) = name.parse() else {
            self.damaged.insert(name);
            return;
        };
        let row = Row::decode(pair.value);
        let is_intact = is_vouched_for || row.as_ref().is_some_and(Row::is_sealed);
        let kept = match row.and_then(|row| row.entry(&name, &position)) {
            None => {
                self.damaged.insert(name);
                Entry::default()
            }
            Some(entry) if !is_intact => {
                let kept = Entry { is_own: entry.is_own, ..Entry::default() };
                self.claims.push(Claim { name, position, kind: ClaimKind::Doubtful(entry) });
                kept
            }
            Some(entry) if entry.is_proved() => {
                let kept = entry.unjudged();
                self.claims.push(Claim { name, position, kind: ClaimKind::Result(entry) });
                kept
            }
            Some(entry) => entry,
        };
        self.keep(Finding::unproved(position, kept));
    }

    fn take_proof(&mut self, pair: &Pair<'_>, leaf: &Leaf<'_>) {
        let name = name(pair);
        let graph = str::from_utf8(pair.value).ok().and_then(|text| text.parse().ok());
        let found = graph.and_then(|graph| Finding::checked(graph).ok());
        let position = name.parse::<Position>().ok();
        if position.is_none() || position != found.as_ref().map(|found| found.position) {
            if leaf.is_one_page() {
                self.damaged.insert(name);
            } else if let Some(position) = position {
                self.claims.push(Claim { name, position, kind: ClaimKind::Remains });
            }
        }
        if let Some(found) = found {
            self.keep(found);
        }
    }

    fn keep(&mut self, found: Finding) {
        let unknown = Finding::unproved(found.position, Entry::default());
        let known = self.sound.entry(found.position).or_insert(unknown);
        if known.entry.absorb(&found.entry) {
            known.proof = found.proof;
        }
    }

    fn finish(mut self) -> (Vec<Finding>, Damage) {
        let unknown = Entry::default();
        for Claim { name, position, kind } in self.claims {
            let sound = self.sound.get(&position).map_or(&unknown, |found| &found.entry);
            let is_damaged = match kind {
                ClaimKind::Result(claimed) => claimed.knows_better_than(sound),
                ClaimKind::Doubtful(claimed) => {
                    let is_outdated = !claimed.is_proved() && sound.knows_better_than(&claimed);
                    !is_outdated && claimed.assessment != sound.assessment
                }
                ClaimKind::Remains => !sound.is_proved(),
            };
            self.damaged.extend(is_damaged.then_some(name));
        }
        let damage = Damage { positions: self.damaged.into_iter().collect() };
        (self.sound.into_values().collect(), damage)
    }
}
