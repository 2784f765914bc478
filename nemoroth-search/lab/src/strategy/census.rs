//! Counts over self-play games. They say what happens, and not what causes it.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use anyhow::Result;
use nemoroth_core::EffectKind::{Destroyed, Engulfed, Petrified, PushedOff};
use nemoroth_core::{Bar, Color, Compelled, Game, PieceKind, Position, Square};

use super::{Shards, ghast};
use crate::learning::shard::Ply;

/// A side with so few live pieces, or fewer, is in a thin ending.
const THIN: usize = 2;

/// How often something was so, of the times when it was asked.
#[derive(Default)]
struct Share {
    yes: u64,
    asked: u64,
}

/// The shares by their table's heading and their row.
#[derive(Default)]
struct Census(BTreeMap<&'static str, BTreeMap<String, Share>>);

pub fn run(shards: &Shards) -> Result<()> {
    let mut census = Census::default();
    shards.for_each_game(|plies| census.add_game(plies))?;
    for (heading, rows) in census.0 {
        println!("| {heading} | Share | Of |\n|---|---|---|");
        for (row, Share { yes, asked }) in rows {
            println!("| {row} | {:.1}% | {asked} |", 100.0 * yes as f64 / asked as f64);
        }
        println!();
    }
    Ok(())
}

impl Census {
    fn note(&mut self, heading: &'static str, row: impl ToString, is_so: bool) {
        let share = self.0.entry(heading).or_default().entry(row.to_string()).or_default();
        share.yes += u64::from(is_so);
        share.asked += 1;
    }

    fn add_game(&mut self, plies: &[Ply]) -> Result<()> {
        let mut game = Game::default();
        for ply in plies {
            game.play(ply.played)?;
            if ply.played.kind() == PieceKind::Ghast {
                self.add_leap(game.position());
            }
            self.add_ghasts_lost(ply, game.position());
        }
        self.note("Games", "finished", game.outcome().is_some());
        if game.outcome().is_some() {
            self.add_ending(&game);
        }
        Ok(())
    }

    fn add_ending(&mut self, end: &Game) {
        let position = end.position();
        let loser = position.turn();
        let trapped = end.trapped();
        let any =
            |test: &dyn Fn(&Compelled) -> bool| trapped.iter().any(|one| test(&one.compelled));
        let is_by_ghast = any(&|one| one.ghast.is_some());
        self.note("Finished games", "a Ghast traps a piece", is_by_ghast);
        self.note("Finished games", "a piece is trapped on ichor", any(&|one| one.on_ichor));
        self.note("Finished games", "a piece is trapped in a crowd", any(&|one| one.crowded));
        self.note("Finished games", "stalemate", trapped.is_empty());
        let left =
            if position.live(loser).len() <= THIN { "at most two pieces" } else { "more pieces" };
        self.note("Stalemates, by what the loser has left", left, trapped.is_empty());
        if trapped.is_empty() {
            self.note("Stalemates", "no live piece is left", position.live(loser).is_empty());
            self.note("Stalemates", "the ban on repetition bars a turn", end.is_lost_by_ban());
        }
        if !is_by_ghast {
            return;
        }
        let heading = "Games won by a Ghast";
        self.note(heading, "a Human is trapped", any(&|one| one.piece.kind() == PieceKind::Human));
        let bars: Vec<Bar> =
            trapped.iter().flat_map(|one| &one.bars).map(|&(_, bar)| bar).collect();
        self.note(heading, "ichor bars a step", bars.contains(&Bar::Ichor));
        self.note(heading, "a statue bars a step", bars.contains(&Bar::Statue));
        self.note(heading, "a Mummy bars a step", bars.contains(&Bar::Mummy));
        if let Some(own) = position.squares_of(loser, PieceKind::Ghast).first() {
            self.note(heading, "the loser's Ghast bars a step", bars.contains(&Bar::Ghast(own)));
        }
        let winning = position.squares_of(!loser, PieceKind::Ghast).first();
        let winning = winning.map(|square| ghast::as_white(square, !loser).to_string());
        let is_astray = winning.as_deref().is_some_and(|at| !ghast::HOME_SQUARES.contains(&at));
        self.note(heading, "it has been pushed off its eight squares", is_astray);
        for square in ghast::HOME_SQUARES {
            let is_there = winning.as_deref() == Some(square);
            self.note("The winning Ghast's square, as White's", square, is_there);
        }
    }

    fn add_leap(&mut self, after: &Position) {
        let heading = "Frightened by a leap, and left no flight";
        for (one, flights) in ghast::flights(after) {
            self.note(heading, one.piece.kind(), flights == 0);
            if let (PieceKind::Human, Some(ghast)) = (one.piece.kind(), one.ghast) {
                self.note(heading, bearing(ghast, one.square, after.turn()), flights == 0);
            }
        }
    }

    fn add_ghasts_lost(&mut self, ply: &Ply, after: &Position) {
        let is_lost = |&color: &Color| {
            ghast::square(after, color).is_none() && ghast::square(&ply.position, color).is_some()
        };
        if !Color::ALL.iter().any(is_lost) {
            return;
        }
        let heading = "Turns that remove or petrify a live Ghast";
        let mut effects = ply.position.effects(ply.played).unwrap_or_default();
        effects.retain(|effect| effect.piece.is_some_and(|one| one.kind() == PieceKind::Ghast));
        self.note(heading, "by a scream", ply.played.is_scream());
        for fate in [PushedOff, Engulfed, Petrified, Destroyed] {
            self.note(heading, fate.name(), effects.iter().any(|effect| effect.kind == fate));
        }
    }
}

fn bearing(ghast: Square, human: Square, color: Color) -> &'static str {
    match ghast::as_white(ghast, color).rank().cmp(&ghast::as_white(human, color).rank()) {
        Ordering::Greater => "Human, with the Ghast in front",
        Ordering::Equal => "Human, with the Ghast on its rank",
        Ordering::Less => "Human, with the Ghast behind",
    }
}
