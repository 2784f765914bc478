//! The sentences of an explanation.

use std::fmt::Display;

use nemoroth_core::{Bar, Ending, Game, PieceKind, Square, Trapped};

use crate::{Fate, Line, Score, Solution};

/// Of more moves than this, only the number is given.
const LISTED: usize = 8;
/// The plies of a threat that are shown.
const SHOWN: usize = 5;

/// "a", "a and b", "a, b and c".
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, last_gap: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{}{last_gap}{last}", items.join(", ")) }
}

pub(super) fn moves(number: u32) -> String {
    format!("{number} move{}", if number == 1 { "" } else { "s" })
}

pub(super) fn result(game: &Game, solution: &Solution) -> String {
    let mover = game.position().turn();
    match (game.outcome(), solution.mate_in) {
        (Some(outcome), _) if outcome.ending == Ending::Stalemate => {
            format!("{outcome}: {mover} has no legal move.")
        }
        (Some(outcome), _) => format!("{outcome}."),
        (None, Some(length)) => {
            let fate = if solution.result == Fate::Win { "wins" } else { "loses" };
            let bound = if solution.shortest { "" } else { "at most " };
            format!("{mover} {fate} in {bound}{}.", moves(length))
        }
        (None, None) => "No forced win was found for either side.".to_owned(),
    }
}

/// `passed` is the game with the opponent to move.
pub(super) fn threat(passed: &Game, threat: Option<&Line>) -> String {
    let opponent = passed.position().turn();
    let Some(Line { score, pv }) = threat else {
        return format!("No threat by {opponent} was found.");
    };
    let mut game = passed.clone();
    let name = |&mv| Some(game.algebraic(mv)).filter(|_| game.play(mv).is_ok());
    let names: Vec<String> = pv.iter().take(SHOWN).map_while(name).collect();
    let gain = match *score {
        Score::Mate(length) => format!("win within {}", moves(length.unsigned_abs())),
        _ => format!("raise its estimated chance to {}%", score.winning_percent()),
    };
    let line = if names.len() > 1 { format!(" ({})", names.join(" ")) } else { String::new() };
    format!("{opponent} threatens {}, which would {gain}{line}.", names[0])
}

/// `line` leads to the `game`'s position, in which these pieces are doomed.
pub(super) fn doom(line: &str, game: &Game, doomed: &[Trapped]) -> Vec<String> {
    let loser = game.position().turn();
    let mut legal = game.legal_moves();
    let fate = match legal.is_empty() {
        true => "no move saves it",
        false => "against the right play it can never be saved",
    };
    let mut sentences = Vec::new();
    for trapped in doomed {
        let subject = trapped.compelled.to_string();
        sentences.push(match line.is_empty() || !sentences.is_empty() {
            true => format!("T{}, and {fate}.", &subject[1..]),
            false => format!("After {line}, {subject}, and {fate}."),
        });
        sentences.extend(bars(trapped));
    }
    legal.sort_unstable();
    let names = list(legal.iter().map(|&mv| game.algebraic(mv)), " and ");
    sentences.extend(match legal.len() {
        0 => None,
        1 => {
            Some(format!("{loser}'s one move, {names}, saves another piece and only puts it off."))
        }
        count @ ..=LISTED => Some(format!(
            "{loser}'s {count} moves, {names}, save other pieces and only put it off."
        )),
        count => Some(format!("{loser}'s {count} moves save other pieces and only put it off.")),
    });
    sentences
}

pub(super) fn bars(trapped: &Trapped) -> Vec<String> {
    let mut groups: Vec<(Bar, Vec<Square>)> = Vec::new();
    for &(square, bar) in &trapped.bars {
        match groups.iter_mut().find(|(held, _)| *held == bar) {
            Some((_, squares)) => squares.push(square),
            None => groups.push((bar, vec![square])),
        }
    }
    let mut barred = Vec::new();
    let mut sentences = Vec::new();
    for (bar, squares) in groups {
        let noun = |one: &str, many: &str| if squares.len() == 1 { one } else { many }.to_owned();
        let cause = match bar {
            Bar::Ghast(ghast) => format!("the Ghast on {ghast}"),
            Bar::Ichor => "ichor".to_owned(),
            Bar::Statue => noun("a statue", "statues"),
            Bar::Mummy => noun("a Mummy", "Mummies"),
            Bar::LivePiece => noun("another piece", "other pieces"),
            Bar::Repetition => "the ban on repetition".to_owned(),
            Bar::NoFurther => {
                let squares = list(squares, " or ");
                sentences.push(format!("On {squares} it would be no further from the Ghast."));
                continue;
            }
            _ => "the rules".to_owned(),
        };
        barred.push(format!("from {} by {cause}", list(squares, " and ")));
    }
    if !barred.is_empty() {
        sentences.insert(0, format!("It is barred {}.", list(barred, ", and ")));
    }
    if trapped.compelled.piece.kind() == PieceKind::GoAway {
        sentences.push("No scream of its own saves it.".to_owned());
    }
    sentences
}
