//! The players' clocks. Each move's remaining time is saved with it, as PGN's `[%clk]`.

use std::time::{Duration, Instant};

use nemoroth_core::{Color, Game, Node, NodeId, Record};
use nemoroth_search::matches::parse_duration;

/// Each side's first move is free, so that a game can wait for its players.
const FREE_PLIES: usize = 2;
const SECOND: Duration = Duration::from_secs(1);
const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
const TAG: &str = "TimeControl";

/// What `--clock` asks for; `None` is no clock.
#[derive(Clone, Copy)]
pub struct ClockChoice(pub Option<TimeControl>);

#[derive(Clone, Copy)]
pub struct TimeControl {
    base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// Reads `5+3`, where a bare number before the `+` counts `unit`s.
    fn read(text: &str, unit: Duration) -> Option<TimeControl> {
        let (base, increment) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let base = parse_duration(base, Some(unit)).ok()?;
        let increment = parse_duration(increment, Some(SECOND)).ok()?;
        (!base.is_zero() && base.max(increment) <= LONGEST)
            .then_some(TimeControl { base, increment })
    }
}

pub fn parse_choice(text: &str) -> Result<ClockChoice, &'static str> {
    if ["none", "off"].contains(&&*text.to_lowercase()) {
        return Ok(ClockChoice(None));
    }
    let refusal =
        "a clock is minutes and an increment in seconds, such as 5+3, up to a day; or none";
    TimeControl::read(text, 60 * SECOND).map(|control| ClockChoice(Some(control))).ok_or(refusal)
}

pub struct Clocks {
    pub control: TimeControl,
    /// For each ply of the game, the time that its player had left after it, if that is known.
    stamps: Vec<Option<Duration>>,
    turn_began: Instant,
}

impl Clocks {
    pub fn new(control: TimeControl, game: &Game) -> Clocks {
        Clocks { control, stamps: vec![None; game.moves().len()], turn_began: Instant::now() }
    }

    /// The clocks that a record had when `game` reached its position.
    pub fn resume(record: &Record, game: &Game) -> Option<Clocks> {
        let mut clocks = Clocks::new(TimeControl::read(record.tag(TAG)?, SECOND)?, game);
        for (stamp, id) in clocks.stamps.iter_mut().zip(record.main_line()) {
            *stamp = record.node(id).and_then(stamp_of);
        }
        Some(clocks)
    }

    pub fn left(&self, game: &Game, color: Color) -> Duration {
        let mut plies = self.stamps.iter().zip(game.positions()).rev();
        let stamped = plies.find_map(|(stamp, before)| stamp.filter(|_| before.turn() == color));
        let is_running = color == game.position().turn() && game.moves().len() >= FREE_PLIES;
        let spent = if is_running { self.turn_began.elapsed() } else { Duration::ZERO };
        stamped.unwrap_or(self.control.base).saturating_sub(spent)
    }

    /// Ends the turn of the side that is about to move in `game`.
    pub fn press(&mut self, game: &Game) {
        let gain =
            if game.moves().len() >= FREE_PLIES { self.control.increment } else { Duration::ZERO };
        self.stamps.push(Some(self.left(game, game.position().turn()) + gain));
        self.turn_began = Instant::now();
    }

    /// Puts the clocks back to the start of the turn that `game` is at.
    pub fn rewind(&mut self, game: &Game) {
        self.stamps.truncate(game.moves().len());
        self.turn_began = Instant::now();
    }

    /// `White 4:58, Black 5:00`
    pub fn faces(&self, game: &Game) -> String {
        let face = |color| {
            let seconds = self.left(game, color).as_secs_f64().ceil() as u64;
            format!("{color} {}:{:02}", seconds / 60, seconds % 60)
        };
        Color::ALL.map(face).join(", ")
    }

    /// Writes the times into a record whose main line begins with the game. Those that it has stay.
    pub fn sign(&self, record: &mut Record) {
        let TimeControl { base, increment } = self.control;
        _ = record.set_tag(TAG, format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64()));
        let line: Vec<NodeId> = record.main_line().collect();
        for (id, stamp) in line.into_iter().zip(&self.stamps) {
            let node = record.node_mut(id).filter(|node| stamp_of(node).is_none());
            if let Some((node, left)) = node.zip(*stamp) {
                let tenths = left.subsec_millis() / 100;
                node.set_clock(Some(Duration::new(left.as_secs(), tenths * 100_000_000)));
            }
        }
    }
}

/// A time beyond any that a clock can reach is none, so that adding to it cannot overflow.
fn stamp_of(node: &Node) -> Option<Duration> {
    node.clock().filter(|&left| left <= 365 * LONGEST)
}
