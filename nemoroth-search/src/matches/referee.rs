//! Plays one game, keeps its clocks, and decides it.

use nemoroth_core::{Color, Game};

use super::adjudication::Adjudication;
use super::player::{Fault, Player, Turn};
use super::report::{Decision, Fixture, Report};
use crate::{Clock, Stop};

/// How games are cut short. The rules themselves are those of each opening.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Referee {
    /// A game this long, its opening included, is unfinished; 400 by default.
    pub max_plies: usize,
    /// When the players' scores end a game; by default, never.
    pub adjudication: Adjudication,
    /// Whether a player loses when its clock runs out, as it does by default. If not, it goes on
    /// with its increments.
    pub forfeits_on_time: bool,
}

impl Default for Referee {
    fn default() -> Referee {
        Referee { max_plies: 400, adjudication: Adjudication::default(), forfeits_on_time: true }
    }
}

impl Referee {
    /// Plays on from `opening`, with the players in the order of their seats. Returns nothing if
    /// `stop` is requested first.
    pub fn play<P: Player>(
        &self,
        players: &mut [P; 2],
        fixture: Fixture,
        opening: Game,
        stop: &Stop,
    ) -> Option<Report> {
        let mut report = Report {
            fixture,
            game: opening,
            decision: Decision::Unfinished,
            replies: Default::default(),
        };
        report.decision = self.play_out(players, &mut report, stop);
        if let Decision::Forfeit { loser, .. } = report.decision {
            players[fixture.seat(loser)].dismiss();
        }
        (!stop.is_requested()).then_some(report)
    }

    fn play_out<P: Player>(
        &self,
        players: &mut [P; 2],
        report: &mut Report,
        stop: &Stop,
    ) -> Decision {
        let fixture = report.fixture;
        for color in Color::ALL {
            if let Err(fault) = players[fixture.seat(color)].begin_game() {
                return Decision::Forfeit { loser: color, fault };
            }
        }
        let mut clocks = Color::ALL.map(|color| players[fixture.seat(color)].limit().clock());
        loop {
            if let Some(outcome) = report.game.outcome() {
                return Decision::Played(outcome);
            }
            if let Some(decision) = self.adjudication.decide(report) {
                return decision;
            }
            if report.game.moves().len() >= self.max_plies.min(Game::MAX_PLIES) {
                return Decision::Unfinished;
            }
            if stop.is_requested() {
                return Decision::Unfinished;
            }
            let mover = report.game.position().turn();
            let player = &mut players[fixture.seat(mover)];
            if let Err(fault) = self.play_turn(player, report, &mut clocks, stop) {
                return Decision::Forfeit { loser: mover, fault };
            }
        }
    }

    fn play_turn(
        &self,
        player: &mut impl Player,
        report: &mut Report,
        clocks: &mut [Option<Clock>; 2],
        stop: &Stop,
    ) -> Result<(), Fault> {
        let mover = report.game.position().turn();
        let remaining = clocks[mover as usize].map(|clock| clock.remaining);
        let deadline = remaining.filter(|_| self.forfeits_on_time);
        let reply = player.think(&Turn { game: &report.game, deadline, stop, clocks: *clocks })?;
        if deadline.is_some_and(|deadline| reply.elapsed >= deadline) {
            return Err(Fault::Time);
        }
        report.game.play(reply.best).map_err(|error| Fault::IllegalMove(error.to_string()))?;
        if let Some(clock) = &mut clocks[mover as usize] {
            let left = clock.remaining.saturating_sub(reply.elapsed);
            clock.remaining = left.saturating_add(clock.increment);
        }
        report.replies[report.fixture.seat(mover)].push(reply);
        Ok(())
    }
}
