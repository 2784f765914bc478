//! What a player should take from the page on openings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use nemoroth_search::Line;

use super::page::FirstMove;

/// A first move looks lost if it leaves White less than this chance.
const LOOKS_LOST: f64 = 0.1;
/// So many of the best first moves, and of the most useful replies, are named.
const NAMED_FIRSTS: usize = 3;
const NAMED_REPLIES: usize = 2;

/// A few sentences on the first moves, which come with the best for White first.
pub fn advice(firsts: &[FirstMove]) -> String {
    let named = |wanted: &dyn Fn(&FirstMove) -> bool| -> Vec<String> {
        firsts
            .iter()
            .filter(|first| wanted(first))
            .map(|first| format!("1. {}", first.name))
            .collect()
    };
    let chance = |first: &FirstMove| Some(1.0 - first.replies.score?.winning_chance());
    let lost = named(&FirstMove::is_lost);
    let bad = named(&|first| !first.is_lost() && chance(first).is_some_and(|it| it < LOOKS_LOST));
    let mut best = named(&|first| chance(first).is_some());
    best.truncate(NAMED_FIRSTS);

    let mut sentences = Vec::new();
    if !best.is_empty() {
        sentences.push(format!("The engine likes {} best.", listed(&best, "and")));
    }
    if !lost.is_empty() {
        sentences.push(format!("Never play {}: the loss is proved.", listed(&lost, "or")));
    }
    if !bad.is_empty() {
        sentences
            .push(format!("Avoid {} too, which the engine rates as lost.", listed(&bad, "and")));
    }
    for first in firsts {
        if let Some(replies) = first.last_resorts() {
            let name = &first.name;
            let replies = listed(&replies, "or");
            sentences.push(format!(
                "As Black, answer 1. {name} with {replies}: all else is proved to lose."
            ));
        }
    }
    if let Some((reply, count)) = commonest(firsts, FirstMove::losing_replies).first() {
        sentences.push(format!(
            "Beware of 1... {reply}, which is proved to lose after {count} of the first moves."
        ));
    }
    let useful = commonest(firsts, FirstMove::playable).into_iter().take(NAMED_REPLIES);
    let useful = Vec::from_iter(useful.map(|(reply, _)| reply));
    if !useful.is_empty() {
        sentences.push(format!(
            "The replies that are most often playable are {}.",
            listed(&useful, "and")
        ));
    }
    sentences.iter().map(|sentence| format!("{sentence}\n")).collect()
}

/// Replies of some kind, each with the number of first moves that have it. The commonest come first.
fn commonest<'a, Lines: Iterator<Item = &'a Line>>(
    firsts: &'a [FirstMove],
    replies: impl Fn(&'a FirstMove) -> Lines,
) -> Vec<(String, usize)> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for first in firsts {
        for line in replies(first) {
            *counts.entry(first.reply(line)).or_default() += 1;
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

fn listed(names: &[String], conjunction: &str) -> String {
    match names {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}
