//! The game being played: its moves, its players, its clocks and how it ended.

use anyhow::{Result, bail, ensure};
use nemoroth_core::{Color, Game, Move, Record};
use nemoroth_search::{Clock, Limits};

use super::clock::Clocks;
use super::players::Players;

const TERMINATION: &str = "Termination";
const TIME_FORFEIT: &str = "time forfeit";
const DETAILS: &str = "TerminationDetails";
const BY_RESIGNATION: &str = " wins by resignation";

/// A loss that the board does not show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    /// Of this side. The engine resigns when it is the player's turn.
    Resignation(Color),
    /// Of the side to move.
    Time,
}

pub struct Contest {
    pub game: Game,
    pub players: Players,
    pub clocks: Option<Clocks>,
    pub loss: Option<Loss>,
    pub resumed: Option<Record>,
}

impl Contest {
    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    /// Whether the board is drawn from Black's side. Two people share one view of it.
    pub fn is_flipped(&self) -> bool {
        self.players.engine() == Some(Color::White)
    }

    pub fn is_over(&self) -> bool {
        self.loss.is_some() || self.game.outcome().is_some()
    }

    pub fn ensure_playing(&self) -> Result<()> {
        ensure!(!self.is_over(), "the game is over: type undo, save or quit");
        Ok(())
    }

    /// Ends the game if the mover's time has run out, and returns whether it did.
    pub fn flag_falls(&mut self) -> bool {
        let is_out = |clocks: &Clocks| clocks.left(&self.game, self.turn()).is_zero();
        let falls = self.clocks.as_ref().is_some_and(is_out) && !self.is_over();
        if falls {
            self.loss = Some(Loss::Time);
        }
        falls
    }

    /// The mover's clock, as the engine takes it.
    pub fn timed(&self, mut limits: Limits) -> Option<Limits> {
        let clocks = self.clocks.as_ref()?;
        let left = clocks.left(&self.game, self.turn());
        limits.clock = Some(Clock::new(left, clocks.control.increment));
        Some(limits)
    }

    pub fn play(&mut self, legal: Move) -> Result<()> {
        if let Some(clocks) = &mut self.clocks {
            clocks.press(&self.game);
        }
        Ok(self.game.play(legal)?)
    }

    /// Takes back a loss, or else the moves since a person last chose one. Returns their names.
    pub fn undo(&mut self) -> Result<String> {
        let taken = match self.loss.take() {
            Some(Loss::Resignation(_)) => "the resignation".to_owned(),
            Some(Loss::Time) => "the loss on time".to_owned(),
            None => {
                let plies = if self.players.engine() == Some(!self.turn()) { 2 } else { 1 };
                let Some(kept) = self.game.moves().len().checked_sub(plies) else {
                    bail!("you have no move to take back");
                };
                let undone = self.game.moves()[kept..].to_vec();
                for _ in 0..plies {
                    self.game.undo();
                }
                self.game.algebraic_line(&undone)
            }
        };
        if let Some(clocks) = &mut self.clocks {
            clocks.rewind(&self.game);
        }
        Ok(taken)
    }

    pub fn record(&self) -> Record {
        let continued =
            self.resumed.as_ref().and_then(|resumed| resumed.continued_with(&self.game));
        let mut record = continued.unwrap_or_else(|| Record::from_game(&self.game));
        self.players.sign(&mut record);
        if let Some(clocks) = &self.clocks {
            clocks.sign(&mut record);
        }
        // How a resumed game had ended goes with its result.
        if self.resumed.as_ref().is_some_and(|resumed| resumed.game() != record.game()) {
            unsign_loss(&mut record);
        }
        if let Some(loss) = self.loss.filter(|_| record.game() == self.game) {
            self.sign_loss(loss, &mut record);
        }
        record
    }

    fn sign_loss(&self, loss: Loss, record: &mut Record) {
        unsign_loss(record);
        match loss {
            Loss::Resignation(loser) => {
                record.set_winner(Some(!loser));
                _ = record.set_tag(DETAILS, format!("{}{BY_RESIGNATION}", !loser));
            }
            Loss::Time => {
                record.set_winner(Some(!self.turn()));
                _ = record.set_tag(TERMINATION, TIME_FORFEIT);
            }
        }
    }
}

/// Removes what `play` writes of a loss, and leaves other people's tags.
fn unsign_loss(record: &mut Record) {
    if record.tag(TERMINATION) == Some(TIME_FORFEIT) {
        record.remove_tag(TERMINATION);
    }
    if record.tag(DETAILS).is_some_and(|details| details.ends_with(BY_RESIGNATION)) {
        record.remove_tag(DETAILS);
    }
}
