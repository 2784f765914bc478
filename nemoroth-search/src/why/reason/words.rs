//! The sentences of a reason.

use nemoroth_core::{Color, Game, IllegalMove, Move, Piece, PieceKind, Trapped};

use super::cause::Cause;
use super::harm::{Harm, HarmKind, fate, square_of};
use super::replay::{Event, Place, Replay};
use super::{Branch, FactKind, Reason};
use crate::why::words::{bars, list, moves};
use crate::{Judgement, Score};

pub(super) const ONLY_MOVE: &str = "It is the only legal move.";

pub(super) fn verdict(game: &Game, reason: &Reason) -> String {
    let mover = game.position().turn();
    let played = game.algebraic_line(&reason.line[..1]);
    let best = game.algebraic(reason.best);
    let outlook = match reason.score {
        Score::Mate(1) => format!("it wins the game for {mover}"),
        Score::Mate(length @ 1..) => {
            format!("{mover} wins within {}", moves(length.unsigned_abs()))
        }
        Score::Mate(length) => format!("{} wins within {}", !mover, moves(length.unsigned_abs())),
        score => format!("{mover}'s estimated chance is {}%", score.winning_percent()),
    };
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
        (Score::Mate(1), _) => format!("while {best} wins at once"),
        (Score::Mate(length @ 1..), _) => {
            format!("while {best} wins within {}", moves(length.unsigned_abs()))
        }
        (Score::Mate(_), _) => format!("while {best} may hold out longer"),
        (score, Score::Mate(_)) => {
            format!("while {best} keeps an estimated chance of {}%", score.winning_percent())
        }
        (score, _) => format!("against {}% after {best}", score.winning_percent()),
    };
    format!("{played} {grade}: {outlook}, {instead}.")
}

pub(super) fn no_reason(reason: &Reason) -> String {
    match reason.score {
        _ if reason.is_worse() => "No plain reason was found for the difference.",
        Score::Mate(..=0) => "The game was lost before this move.",
        _ => "No plain reason was found for this move.",
    }
    .to_owned()
}

/// How the harm comes about and what it is, and then what a beginner needs to see that it matters.
pub(super) fn harm(approach: &str, harm: &Harm, line: &Replay) -> Vec<String> {
    let victim = harm.victim;
    let is_threat = line.pass().is_some();
    let mut more = Vec::new();
    let clause = match &harm.kind {
        HarmKind::Doom(trapped) | HarmKind::Trap(trapped) => {
            if let [one] = &trapped[..] {
                more.extend(bars(one).into_iter().filter(|_| !is_threat));
            }
            let is_doom = matches!(harm.kind, HarmKind::Doom(_));
            if is_doom && harm.ply < line.turns.len() && !is_threat {
                more.push(format!("{victim} loses as soon as it has no other piece to save."));
            }
            trap(victim, trapped)
        }
        HarmKind::Stalemate => format!("{victim} has no legal move, and so has lost"),
        HarmKind::Losses(lost) => {
            let (own, returns): (Vec<_>, Vec<_>) =
                lost.iter().partition(|(_, event)| event.piece.color() == Some(victim));
            if !returns.is_empty() {
                let kinds = returns.iter().map(|(_, event)| format!("a {}", event.piece.kind()));
                let kinds = list(kinds, " and ");
                more.push(format!("{} loses {kinds}, which is estimated to matter less.", !victim));
            }
            list(own.into_iter().map(|(ply, event)| loss(line, ply, &event)), ", and ")
        }
        HarmKind::GhastPushed(event) => {
            let worth = if event.piece.color() == Some(victim) { "worse" } else { "better" };
            if event.piece.is_live() {
                more.push(format!(
                    "A Ghast's leaps reach only eight squares, and a push changes which: by the \
                     engine's estimate it is much {worth} placed now."
                ));
            }
            let from = event.effect.square;
            format!("a scream pushes {} from {from} to {}", owned(event.piece), event.destination())
        }
        HarmKind::Promotion(event) => {
            format!("{} becomes a Zombie on {}", owned(event.piece), event.effect.square)
        }
        HarmKind::Fright { ghast, frightened } => {
            let is_compelled = |place: &&Place| place.position.is_compelled();
            let turns = line.places[harm.ply..].iter().step_by(2).take_while(is_compelled).count();
            if turns > 1 && !is_threat {
                more.push(format!(
                    "On this line {victim} spends its next {turns} moves saving pieces."
                ));
            }
            let squares = list(*frightened, " and ");
            format!("{victim}'s pieces on {squares} must flee the Ghast on {}", ghast.destination())
        }
    };
    more.insert(0, format!("{approach} {clause}."));
    more
}

pub(super) fn fatal(victim: Color) -> String {
    format!("That would win by force for {}.", !victim)
}

pub(super) fn stopped(defence: &Replay, branch: Branch, refusal: &IllegalMove) -> String {
    let stops = if branch == Branch::Line { "stops" } else { "would stop" };
    format!("{} {stops} that, for then {refusal}.", first_move(defence))
}

/// The words that lead from a threat or a trap at one ply to the loss with which it is answered.
pub(super) fn answer(line: &Replay, threatened: usize, ply: usize) -> String {
    let game = line.game_at(threatened);
    let moves: Vec<Move> = line.turns[threatened..ply].iter().flatten().copied().collect();
    let moves = match line.pass() {
        Some(_) => unnumbered(game, &moves),
        None => game.algebraic_line(&moves),
    };
    format!("The best defence found is costly: after {moves},")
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

/// "White's Go Away".
fn owned(piece: Piece) -> String {
    let kind = piece.kind();
    let state = if piece.is_statue() { "petrified " } else { "" };
    piece.color().map_or_else(|| kind.to_string(), |color| format!("{color}'s {state}{kind}"))
}

fn trap(victim: Color, trapped: &[Trapped]) -> String {
    let first = trapped[0].compelled;
    let is_only_frightened = |one: &Trapped| !one.compelled.on_ichor && !one.compelled.crowded;
    let kind = first.piece.kind();
    let are_alike = trapped.iter().all(|one| one.compelled.piece.kind() == kind);
    let pieces = match trapped {
        [_, _, ..] if are_alike => {
            format!("{kind}s on {}", list(trapped.iter().map(square_of), " and "))
        }
        _ => {
            let named =
                |one: &Trapped| format!("{} on {}", one.compelled.piece.kind(), square_of(one));
            list(trapped.iter().map(named), " and ")
        }
    };
    let have = if trapped.len() == 1 { "has" } else { "have" };
    let need = match first.ghast {
        Some(ghast) if trapped.iter().all(is_only_frightened) => {
            format!("flee the Ghast on {ghast}")
        }
        _ if trapped.iter().all(|one| one.compelled.crowded) => "leave a crowded square".to_owned(),
        _ if trapped.iter().all(|one| one.compelled.on_ichor) => "get off the ichor".to_owned(),
        _ => "be saved".to_owned(),
    };
    format!("{victim}'s {pieces} must {need} and {have} no flight")
}

/// How a piece is lost by the turn that leads to this ply, and through what.
fn loss(line: &Replay, ply: usize, event: &Event) -> String {
    let place = &line.places[ply];
    let mover = !place.position.turn();
    let square = event.effect.square;
    let piece = owned(event.piece);
    let prey = match event.piece.color() == Some(mover) {
        true => format!("its own side's {}", event.piece.kind()),
        false => piece.clone(),
    };
    let is_scream = line.turns[ply - 1].is_some_and(Move::is_scream);
    let is_push = |one: &Event| one.identity == event.identity && one.effect.to.is_some();
    let was_pushed = is_scream && place.events.iter().any(is_push);
    match fate(event) {
        Some(FactKind::Engulfed) if was_pushed => {
            format!("a scream pushes {piece} into the Leaf Pile on {square}, which engulfs it")
        }
        Some(FactKind::Engulfed) if is_scream => {
            format!("a scream pushes a Leaf Pile onto {square}, where it engulfs {piece}")
        }
        Some(FactKind::Engulfed) => format!("{mover}'s Leaf Pile engulfs {prey} on {square}"),
        Some(FactKind::Destroyed) => format!("{mover}'s Zombie destroys {prey} on {square}"),
        Some(FactKind::PushedOff) => format!("a scream pushes {piece} from {square} off the board"),
        Some(FactKind::Petrified) => {
            let gazers =
                Color::ALL.into_iter().filter(|&one| place.position.gaze(one).contains(square));
            let basilisk = gazers
                .filter_map(|one| place.position.squares_of(one, PieceKind::Basilisk).first())
                .next();
            let by = basilisk.map_or_else(String::new, |at| format!(" by the Basilisk on {at}"));
            match was_pushed {
                true => format!("a scream pushes {piece} to {square}, where it is petrified{by}"),
                false => format!("{piece} is petrified on {square}{by}"),
            }
        }
        _ => format!("{piece} dissolves in the ichor on {square}"),
    }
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
