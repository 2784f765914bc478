//! The verdict in words, and the words around a harm's story.

use nemoroth_core::{Color, Game, IllegalMove, Move, Trapped};

use super::cause::{self, Cause};
use super::harm::square_of;
use super::replay::Replay;
use super::{Branch, Reason};
use crate::why::words::{list, moves};
use crate::{Judgement, Score};

pub(super) const ONLY_MOVE: &str = "It is the only legal move.";
pub(super) const NO_PUNISHMENT: &str = "No plain punishment was found, but another move does more.";

pub(super) fn verdict(game: &Game, reason: &Reason) -> String {
    let mover = game.position().turn();
    let played = game.algebraic_line(&reason.line[..1]);
    let best = game.algebraic(reason.best);
    let outlook = outlook(mover, reason.score);
    if reason.best == reason.line[0] {
        return format!("{played} is the best move found: {outlook}.");
    }
    let grade = match (reason.judgement, reason.score) {
        (Some(Judgement::Inaccuracy), _) => "is an inaccuracy".to_owned(),
        (Some(judgement), _) => format!("is a {judgement}"),
        (None, _) if reason.is_worse() => "is not the best".to_owned(),
        (None, Score::Mate(..=0)) => "loses, as every move does".to_owned(),
        (None, _) => "is about as good as the best".to_owned(),
    };
    let instead = match (reason.best_score, reason.score) {
        (Score::Mate(1), _) => format!("while {best} would win at once"),
        (Score::Mate(length @ 1..), _) => {
            format!("while {best} would win within {}", moves(length.unsigned_abs()))
        }
        (Score::Mate(_), _) => format!("while {best} may hold out longer"),
        (score, Score::Mate(_)) => {
            format!("while {best} keeps an estimated chance of {}%", score.winning_percent())
        }
        (score, _) => format!("against {}% after {best}", score.winning_percent()),
    };
    format!("{played} {grade}: {outlook}, {instead}.")
}

/// A verdict that names no better move.
pub(super) fn shortfall(game: &Game, reason: &Reason) -> String {
    let played = game.algebraic_line(&reason.line[..1]);
    format!("{played} falls short: {}.", outlook(game.position().turn(), reason.score))
}

fn outlook(mover: Color, score: Score) -> String {
    match score {
        Score::Mate(1) => format!("it wins the game for {mover}"),
        Score::Mate(length @ 1..) => {
            format!("{mover} wins within {}", moves(length.unsigned_abs()))
        }
        Score::Mate(length) => format!("{} wins within {}", !mover, moves(length.unsigned_abs())),
        score => format!("{mover}'s estimated chance is {}%", score.winning_percent()),
    }
}

pub(super) fn no_reason(reason: &Reason) -> String {
    match reason.score {
        _ if reason.is_worse() => "No plain reason was found for the difference.",
        Score::Mate(..=0) => "The game was lost before this move.",
        _ => "No plain reason was found for this move.",
    }
    .to_owned()
}

pub(super) fn fatal(victim: Color) -> String {
    format!("That would win by force for {}.", !victim)
}

/// Why a side gives up a piece by the move to this ply, where no search has shown it.
pub(super) fn sacrifice(line: &Replay, ply: usize) -> String {
    let position = &line.places[ply - 1].position;
    let side = position.turn();
    if position.is_compelled() {
        return format!(
            "{side} has to save a compelled piece, and the engine finds no better way."
        );
    }
    let otherwise = cause::danger_averted(line, ply).map(|danger| {
        let pieces = if danger.trapped.len() == 1 { "piece" } else { "pieces" };
        let squares = list(danger.trapped, " and ");
        let hunter = !side;
        let landing = danger.leap.to();
        format!(
            ": otherwise {hunter}'s Ghast leaps to {landing} and traps {side}'s {pieces} on {squares}"
        )
    });
    format!("The engine finds nothing better for {side}{}.", otherwise.unwrap_or_default())
}

pub(super) fn stopped(defence: &Replay, branch: Branch, refusal: &IllegalMove) -> String {
    let stops = if branch == Branch::Line { "stops" } else { "would stop" };
    format!("{} {stops} that, for then {refusal}.", first_move(defence))
}

/// The words that lead from a threat or a trap at one ply to the loss with which it is answered.
pub(super) fn answer(side: Color, line: &Replay, threatened: usize, ply: usize) -> String {
    let game = line.game_at(threatened);
    let moves: Vec<Move> = line.turns[threatened..ply].iter().flatten().copied().collect();
    match line.pass() {
        // The threat has been carried out, so the better defence would have been to prevent it.
        Some(_) => format!("{side}'s best way out is costly: after {},", unnumbered(game, &moves)),
        None => format!("{side}'s best defence is costly: after {},", game.algebraic_line(&moves)),
    }
}

/// The words that lead up to a point so many turns along the line.
pub(super) fn approach(line: &Replay, turns: usize, branch: Branch) -> String {
    let game = line.start();
    let (played, threat) = line.split(turns);
    let moves = game.algebraic_line(&played);
    let way = match branch {
        Branch::Line => format!("After {moves},"),
        Branch::Alternative => format!("With {moves} instead,"),
    };
    if threat.is_empty() {
        return way;
    }
    let passed = line.game_at(played.len() + 1);
    let side = passed.position().turn();
    let first = passed.algebraic(threat[0]);
    let threat = match threat.len() {
        1 => format!("{first}, after which"),
        _ => format!("{first}: after {},", unnumbered(passed, &threat)),
    };
    match (played.len(), branch) {
        (0, _) => format!("It meets {side}'s threat of {threat}"),
        (1, Branch::Line) => format!("It threatens {threat}"),
        _ => format!("{way} {side} threatens {threat}"),
    }
}

fn first_move(line: &Replay) -> String {
    unnumbered(line.start().clone(), &line.split(1).0)
}

fn unnumbered(mut game: Game, moves: &[Move]) -> String {
    let name = |&mv| Some(game.algebraic(mv)).filter(|_| game.play(mv).is_ok());
    moves.iter().map_while(name).collect::<Vec<_>>().join(" ")
}

pub(super) fn cause(cause: &Cause, line: &Replay, trapped: &Trapped) -> String {
    let first = first_move(line);
    let piece = format!("the {} on {}", trapped.compelled.piece.kind(), square_of(trapped));
    match cause {
        Cause::WalkedIn => format!("{first} itself puts {piece} in harm's way."),
        Cause::FlightTaken(squares) => {
            let flight = if squares.len() == 1 { "square" } else { "squares" };
            let squares = list(*squares, " and ");
            format!("{first} takes the last flight {flight}, {squares}, from {piece}.")
        }
        Cause::ThreatIgnored => {
            format!("That was threatened already, and {first} does not stop it.")
        }
    }
}
