//! The repetition ban along a search's path, without the cost of a [`Game`] at every node.

use crate::game::{BANNED_AFTER, scrambled};
use crate::{Color, Game, PieceKind, Position, SquareSet};

const FILTER_SIZE: usize = 1 << 12;
/// With more bans than this, every position counts as near one.
const FEW_BANS: usize = 32;

/// The positions that follow a game's last, told apart by their keys.
///
/// This serves `nemoroth-search`, and is no part of the stable interface.
#[doc(hidden)]
pub struct Path<'a> {
    game: &'a Game,
    /// Each position's key, and whether it is a second occurrence.
    steps: Vec<(u64, bool)>,
    /// How many keys of the game and the path have these low bits. Mostly none.
    filter: Box<[u32; FILTER_SIZE]>,
    /// The banned positions that can recur: first the game's, then the path's own.
    bans: Vec<Ban>,
    own_bans: usize,
    repeats_met: u64,
    bans_met: u64,
}

struct Ban {
    live: [SquareSet; 2],
    /// The hash of this ban and all before it.
    bans_key: u64,
}

impl Path<'_> {
    /// An empty path with room for so many plies. Its cost does not grow with the game's length.
    pub fn new(game: &Game, plies: usize) -> Path<'_> {
        let now = census(game.position());
        let first = game.history().partition_point(|past| census(past) != now);
        let recent = &game.history()[first..];
        // So many positions would fill the filter anyway.
        let long = recent.len() > FILTER_SIZE;
        let mut filter = Box::new([u32::from(long); FILTER_SIZE]);
        for position in if long { &[] } else { recent } {
            filter[position.key() as usize % FILTER_SIZE] += 1;
        }
        let mut bans = Vec::with_capacity(plies + FEW_BANS + 1);
        let banned = game.banned_since(first).take(FEW_BANS + 1);
        bans.extend(banned.map(|position| Ban::of(position, game.bans_key())));
        let steps = Vec::with_capacity(plies);
        Path { game, steps, filter, bans, own_bans: 0, repeats_met: 0, bans_met: 0 }
    }

    /// The game in which to search for a threat: the mover has passed, and every position so far
    /// still counts for the ban.
    pub fn after_pass(game: &Game) -> Game {
        game.after_pass()
    }

    /// Whether the game or the path has had the position.
    #[inline(always)]
    pub fn has_had(&self, position: &Position) -> bool {
        self.may_have(position.key()) && self.occurrences(position) != (0, 0)
    }

    /// Whether no turn may bring the position about.
    #[inline(always)]
    pub fn bans(&self, position: &Position) -> bool {
        self.may_have(position.key()) && {
            let (in_game, on_path) = self.occurrences(position);
            in_game + on_path >= BANNED_AFTER
        }
    }

    /// Adds a position, unless it is banned.
    #[inline(always)]
    pub fn try_push(&mut self, position: &Position) -> bool {
        let key = position.key();
        let is_second = match self.may_have(key) {
            false => false,
            true => match self.note_repeat(position) {
                Some(is_second) => is_second,
                None => return false,
            },
        };
        self.filter[key as usize % FILTER_SIZE] += 1;
        self.steps.push((key, is_second));
        true
    }

    /// Takes the last position off.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some((key, is_second)) = self.steps.pop() {
            self.filter[key as usize % FILTER_SIZE] -= 1;
            if is_second {
                self.own_bans -= 1;
                self.bans.pop();
            }
        }
    }

    /// Takes all positions off, after a search was broken off.
    pub fn unwind(&mut self) {
        while !self.steps.is_empty() {
            self.pop();
        }
    }

    /// The key of the last position, which is the game's if the path is empty.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.steps.last().map_or_else(|| self.game.position().key(), |step| step.0)
    }

    /// A hash of the banned positions that can recur; 0 if there is none.
    #[inline(always)]
    pub fn bans_key(&self) -> u64 {
        self.bans.last().map_or(0, |ban| ban.bans_key)
    }

    /// Whether the path bans a position that the game alone does not.
    #[inline(always)]
    pub fn has_own_bans(&self) -> bool {
        self.own_bans > 0
    }

    /// Whether a banned position may be no more than one move of each side away, screams aside.
    ///
    /// What leads back to an earlier position removes and petrifies nothing. So such a move changes
    /// at most two squares of its side's live pieces, and none of the opponent's.
    #[inline(always)]
    pub fn is_near_ban(&self, position: &Position) -> bool {
        let is_near = |ban: &Ban| {
            let changed = |color| ban.live[color as usize].bits() ^ position.live(color).bits();
            Color::ALL.into_iter().all(|color| changed(color).count_ones() <= 2)
        };
        self.bans.len() > FEW_BANS || self.bans.iter().any(is_near)
    }

    /// How many second occurrences the path has been given so far.
    #[inline(always)]
    pub fn repeats_met(&self) -> u64 {
        self.repeats_met
    }

    /// How often so far one of the path's own bans has ruled a position out.
    #[inline(always)]
    pub fn bans_met(&self) -> u64 {
        self.bans_met
    }

    #[inline(always)]
    fn may_have(&self, key: u64) -> bool {
        self.filter[key as usize % FILTER_SIZE] != 0
    }

    /// The occurrences in the game, and on the path.
    #[inline(never)]
    fn occurrences(&self, position: &Position) -> (u8, u8) {
        let key = position.key();
        let on_path = self.steps.iter().filter(|step| step.0 == key).count();
        (self.game.occurrences(position), on_path as u8)
    }

    /// Whether a position about to be added is a second occurrence; `None` if it is banned.
    #[inline(never)]
    fn note_repeat(&mut self, position: &Position) -> Option<bool> {
        let (in_game, on_path) = self.occurrences(position);
        if in_game + on_path >= BANNED_AFTER {
            self.bans_met += u64::from(on_path > 0);
            return None;
        }
        let is_second = in_game + on_path > 0;
        if is_second {
            self.bans.push(Ban::of(position, self.bans_key() ^ scrambled(position)));
            self.own_bans += 1;
            self.repeats_met += 1;
        }
        Some(is_second)
    }
}

impl Ban {
    fn of(position: &Position, bans_key: u64) -> Ban {
        Ban { live: Color::ALL.map(|color| position.live(color)), bans_key }
    }
}

/// The numbered pieces, and the live ones other than Zombies, which statues may become. Neither
/// ever rises, so no position from before one fell can recur.
fn census(position: &Position) -> (usize, usize) {
    let pieces = || position.pieces().filter(|(_, piece)| piece.kind() != PieceKind::Mummy);
    let mortals =
        pieces().filter(|(_, piece)| piece.is_live() && piece.kind() != PieceKind::Zombie);
    (pieces().count(), mortals.count())
}
