//! The repetition ban along a search's path, without the cost of a [`Game`] at every node.

use std::fmt;

use crate::game::{BANNED_AFTER, scrambled};
use crate::{Color, Game, PieceKind, Position, SquareSet};

const FILTER_SIZE: usize = 1 << 12;
/// With more bans than this, every position counts as near one.
const FEW_BANS: usize = 32;

/// The line that a search is in: the positions that follow a game's last. It enforces the ban on a
/// third repetition, which [`Position::legal_moves`] knows nothing of.
///
/// Push each position before searching it, and pop it afterwards. Neither allocates while the path
/// has room. Its own positions are told apart by their [keys](Position::key).
///
/// A result holds only under the bans with which it was found. So a hash table should mix
/// [`bans_key`](Self::bans_key) into its keys, or store no result during which
/// [`bans_met`](Self::bans_met) rose.
///
/// ```
/// use nemoroth_core::{Game, Path, Position};
///
/// fn count_lines(path: &mut Path, position: &Position, plies: u32) -> u64 {
///     if plies == 0 {
///         return 1;
///     }
///     let mut lines = 0;
///     for mv in position.legal_moves() {
///         let next = position.play_unchecked(mv);
///         if path.try_push(&next) {
///             lines += count_lines(path, &next, plies - 1);
///             path.pop();
///         }
///     }
///     lines
/// }
///
/// let game = Game::default();
/// let mut path = Path::new(&game, 2);
/// assert_eq!(count_lines(&mut path, game.position(), 2), game.position().perft(2));
/// ```
#[derive(Clone)]
pub struct Path<'a> {
    game: &'a Game,
    steps: Vec<Step>,
    /// How many keys of the game and the path have these low bits. Mostly none.
    filter: Box<[u32; FILTER_SIZE]>,
    /// The banned positions that can recur: first the game's, then the path's own.
    bans: Vec<Ban>,
    own_bans: usize,
    repeats_met: u64,
    bans_met: u64,
}

/// One position of the path.
#[derive(Clone, Copy)]
struct Step {
    key: u64,
    /// Whether the position has occurred once before, so that this step bans it.
    is_second: bool,
}

/// How often a position has occurred.
#[derive(Clone, Copy)]
struct Occurrences {
    in_game: u8,
    on_path: u8,
}

/// Two counts of pieces. Neither ever rises, so no position from before one fell can recur.
#[derive(PartialEq, Eq)]
struct Census {
    /// All but the Mummies.
    numbered: usize,
    /// The live ones other than Zombies, which statues may become.
    mortal: usize,
}

#[derive(Clone)]
struct Ban {
    live: [SquareSet; 2],
    /// The hash of this ban and all before it.
    bans_key: u64,
}

impl Path<'_> {
    /// An empty path with room for so many plies. Its cost does not grow with the game's length.
    pub fn new(game: &Game, plies: usize) -> Path<'_> {
        let now = Census::of(game.position());
        let first = game.history().partition_point(|past| Census::of(past) != now);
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

    /// Whether the game or the path has had the position.
    #[inline(always)]
    pub fn has_had(&self, position: &Position) -> bool {
        self.may_have(position.key()) && self.occurrences(position).total() > 0
    }

    /// Whether no turn may bring the position about.
    #[inline(always)]
    pub fn bans(&self, position: &Position) -> bool {
        self.may_have(position.key()) && self.occurrences(position).total() >= BANNED_AFTER
    }

    /// Adds a position, unless it is banned, and returns whether it did.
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
        self.steps.push(Step { key, is_second });
        true
    }

    /// Takes the last position off.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(Step { key, is_second }) = self.steps.pop() {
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
        self.steps.last().map_or_else(|| self.game.position().key(), |step| step.key)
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

    #[inline(never)]
    fn occurrences(&self, position: &Position) -> Occurrences {
        let key = position.key();
        let on_path = self.steps.iter().filter(|step| step.key == key).count();
        Occurrences { in_game: self.game.occurrences(position), on_path: on_path as u8 }
    }

    /// Whether a position about to be added is a second occurrence; `None` if it is banned.
    #[inline(never)]
    fn note_repeat(&mut self, position: &Position) -> Option<bool> {
        let occurrences = self.occurrences(position);
        if occurrences.total() >= BANNED_AFTER {
            self.bans_met += u64::from(occurrences.on_path > 0);
            return None;
        }
        let is_second = occurrences.total() > 0;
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

impl Occurrences {
    #[inline(always)]
    fn total(self) -> u8 {
        self.in_game + self.on_path
    }
}

impl Census {
    fn of(position: &Position) -> Census {
        let numbered = || position.pieces().filter(|(_, piece)| piece.kind() != PieceKind::Mummy);
        let mortal =
            numbered().filter(|(_, piece)| piece.is_live() && piece.kind() != PieceKind::Zombie);
        Census { numbered: numbered().count(), mortal: mortal.count() }
    }
}

impl fmt::Debug for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Path").field("plies", &self.steps.len()).finish_non_exhaustive()
    }
}
