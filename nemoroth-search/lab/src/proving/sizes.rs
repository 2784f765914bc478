//! `sizes`: the prover labels positions with the sizes of their proofs, for its network to learn.
//!
//! From a lopsided position it follows one line of the proof that it expects, with a glance to the
//! side here and there. Each position is searched on the way down and again on the way back, so that
//! what is found near the end reaches the start. A line of the output has the labels from one start,
//! each as `FEN;value;move|`.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use fastrand::Rng;
use nemoroth_core::{Color, Game, Move, Position};
use nemoroth_search::{Score, Survey, Surveyor};

use super::positions;
use crate::learning::corpus::Corpus;
use crate::learning::player::NetworkArgument;
use crate::learning::sample::Sample;
use crate::learning::shard::{legal_move, prospect};

/// The leads, in hundredths, of the positions to start from.
const LEADS: std::ops::Range<i32> = 230..900;
/// A long game gives no more starts than this.
const STARTS_PER_GAME: usize = 16;
/// The nodes of a start's first search, and of every other.
const START_NODES: u64 = 1500;
const NODES: u64 = 90;
/// A line ends at a larger size, or after so many plies.
const OUT_OF_SIGHT: f32 = 95.0;
const LONGEST: usize = 70;
/// The chances of a glance at another attack, and at another defence.
const OTHER_ATTACK: f32 = 0.8;
const OTHER_DEFENCE: f32 = 0.35;
/// A line takes a defence by this power of its number of lines, so that easy ones are learned too.
const DEFENCE_POWER: f32 = 0.35;
/// An attack is half as likely to be glanced at if the square root of its size is larger by so much.
const ATTACK_HALVING: f32 = 0.6;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("starts").required(true))]
pub struct Arguments {
    /// The shards of self-play to start from
    #[arg(group = "starts")]
    shards: Vec<PathBuf>,
    /// Start instead from the positions that are to be proved, with a FEN on each line
    #[arg(long, value_name = "FILE", group = "starts")]
    positions: Option<PathBuf>,
    /// Fixes every line; give each round its own
    #[arg(long)]
    seed: u64,
    /// The lines to follow, each of which gives about 25 labels if a proof is in sight
    #[arg(long, default_value_t = 30_000)]
    lines: usize,
    #[command(flatten)]
    network: NetworkArgument,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut surveyor = Surveyor::new(arguments.network.load()?)?;
    let starts = match &arguments.positions {
        Some(path) => with_attackers(positions::read(path)?, &mut surveyor)?,
        None => starts(&Corpus::read(&arguments.shards)?)?,
    };
    let mut random = Rng::with_seed(arguments.seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..arguments.lines {
        let &(position, attacker) = random.choice(&starts).context("no game is lopsided")?;
        let game = Game::new(position);
        surveyor.forget();
        surveyor.survey(&game, attacker, START_NODES);
        let labels = String::new();
        let mut walk =
            Walk { surveyor: &mut surveyor, random: &mut random, game, attacker, labels };
        walk.follow()?;
        writeln!(out, "{}", walk.labels)?;
    }
    Ok(out.flush()?)
}

/// The samples of one line of the output.
pub fn read(line: &str) -> Result<Vec<Sample>> {
    let sample = |label: &str| {
        let (fen, rest) = label.split_once(';').context("a label has no value")?;
        let (value, best) = rest.split_once(';').context("a label has no move")?;
        let position = fen.parse()?;
        let chance = prospect(Score::Centipawns(value.parse()?));
        let best = legal_move(&position, best)?;
        Ok(Sample { position, chance, searched: chance, best, is_quiet: true })
    };
    line.trim_end().split_terminator('|').map(sample).collect()
}

/// Lopsided positions, each with the side that leads.
fn starts(corpus: &Corpus<'_>) -> Result<Vec<(Position, Color)>> {
    let mut starts = Vec::new();
    for game in corpus.all_games() {
        let mut lopsided = Vec::new();
        for ply in game.replay()? {
            if let Score::Centipawns(lead) = ply.score
                && LEADS.contains(&lead.abs())
            {
                let turn = ply.position.turn();
                lopsided.push((ply.position, if lead > 0 { turn } else { !turn }));
            }
        }
        let step = lopsided.len().div_ceil(STARTS_PER_GAME).max(1);
        starts.extend(lopsided.into_iter().step_by(step));
    }
    Ok(starts)
}

/// Each position with the side whose proof looks the smaller.
fn with_attackers(
    positions: Vec<Position>,
    surveyor: &mut Surveyor,
) -> Result<Vec<(Position, Color)>> {
    let with_attacker = |position: Position| {
        let game = Game::new(position);
        let sized = |side| Some((surveyor.survey(&game, side, START_NODES)?.size, side));
        let sizes = Color::ALL.into_iter().filter_map(sized);
        let smallest = sizes.min_by(|(one, _), (other, _)| one.total_cmp(other));
        let (size, attacker) =
            smallest.with_context(|| format!("the game is over in {position}"))?;
        eprintln!("size {size:.0} for {attacker} in {position}");
        Ok((position, attacker))
    };
    positions.into_iter().map(with_attacker).collect()
}

struct Walk<'a> {
    surveyor: &'a mut Surveyor,
    random: &'a mut Rng,
    game: Game,
    attacker: Color,
    labels: String,
}

impl Walk<'_> {
    /// Labels the position, and the line that goes on from it.
    fn follow(&mut self) -> Result<()> {
        let Some(survey) = self.survey(NODES) else { return Ok(()) };
        if survey.size < OUT_OF_SIGHT && self.game.moves().len() < LONGEST {
            let chosen = self.choose(&survey, DEFENCE_POWER);
            self.after(chosen, Walk::follow)?;
            if let Some(other) = self.another(&survey, chosen) {
                self.after(other, Walk::glance)?;
            }
        } else {
            let chosen = self.choose(&survey, 1.0);
            self.after(chosen, |walk| walk.label(2 * NODES))?;
        }
        self.label(NODES)
    }

    /// Labels the position, and half the time the next one too.
    fn glance(&mut self) -> Result<()> {
        let Some(survey) = self.survey(NODES) else { return Ok(()) };
        if survey.size < OUT_OF_SIGHT && self.random.bool() {
            let chosen = self.choose(&survey, 1.0);
            self.after(chosen, |walk| walk.label(2 * NODES))?;
        }
        self.label(NODES)
    }

    fn label(&mut self, nodes: u64) -> Result<()> {
        if let Some(survey) = self.survey(nodes).filter(|survey| survey.value != 0) {
            let best = self.choose(&survey, 1.0);
            write!(self.labels, "{};{};{best}|", self.game.position(), survey.value)?;
        }
        Ok(())
    }

    fn after(&mut self, mv: Move, visit: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.game.positions().contains(&self.game.position().play_unchecked(mv)) {
            return Ok(());
        }
        self.game.play(mv)?;
        visit(self)?;
        self.game.undo();
        Ok(())
    }

    fn survey(&mut self, nodes: u64) -> Option<Survey> {
        self.surveyor.survey(&self.game, self.attacker, nodes)
    }

    fn is_attacking(&self) -> bool {
        self.game.position().turn() == self.attacker
    }

    /// One of the best attacks, or a defence by this `power` of its number of lines.
    fn choose(&mut self, survey: &Survey, power: f32) -> Move {
        match self.is_attacking() {
            true => self.draw(&survey.moves, |size| f32::from(size <= least(survey) + 0.1)),
            false => self.draw(&survey.moves, |size| (power * (size - survey.size)).exp2()),
        }
    }

    fn another(&mut self, survey: &Survey, chosen: Move) -> Option<Move> {
        let is_attacking = self.is_attacking();
        let others: Vec<_> = survey.moves.iter().copied().filter(|&(mv, _)| mv != chosen).collect();
        let chance = if is_attacking { OTHER_ATTACK } else { OTHER_DEFENCE };
        let weight = |size: f32| match is_attacking {
            true => (-size.sqrt() / ATTACK_HALVING).exp2(),
            false => 1.0,
        };
        (!others.is_empty() && self.random.f32() < chance).then(|| self.draw(&others, weight))
    }

    /// There must be a move.
    fn draw(&mut self, moves: &[(Move, f32)], weight: impl Fn(f32) -> f32) -> Move {
        let mut rest = self.random.f32() * moves.iter().map(|&(_, size)| weight(size)).sum::<f32>();
        let drawn = moves.iter().find(|&&(_, size)| {
            rest -= weight(size);
            rest < 0.0
        });
        drawn.unwrap_or(&moves[0]).0
    }
}

fn least(survey: &Survey) -> f32 {
    survey.moves.iter().map(|&(_, size)| size).fold(f32::INFINITY, f32::min)
}
