//! One or two pieces against a bare king, each kept to the squares that it can get to.

use super::Verdict;
use crate::bits::Bits;
use crate::reach::{Gait, Steps};
use crate::referee::Referee;
use crate::{Color, Error, Position, Table};

/// A piece's upper-case letter, and the squares that it can get to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    letter: u8,
    squares: Bits,
}

pub(crate) type Regions = Vec<Region>;

/// A piece's upper-case letter, and where it stands.
struct Placed {
    letter: u8,
    square: usize,
}

/// The squares of White's king and pieces. With one piece, the second square is not used.
#[derive(Clone, Copy)]
struct Placement {
    king: usize,
    pieces: [usize; 2],
}

/// What a placement leaves to the bare king.
struct Room {
    /// The empty squares that are not beside White's king.
    free: Bits,
    /// The squares that White attacks, among them those of its protected pieces.
    attacked: Bits,
}

/// The pieces are taken as White's, with the board turned if they are Black's.
pub(crate) struct BareKing<'a> {
    referee: &'a Referee,
    steps: Steps,
    pieces: Vec<Placed>,
}

impl<'a> BareKing<'a> {
    /// Nothing if the position has other material. The referee's kings must be those of chess.
    pub(crate) fn of(position: &Position, referee: &'a Referee) -> Option<BareKing<'a>> {
        let strong = position.strong_side_if_any()?;
        let size = position.size;
        let oriented =
            |index: usize| if strong == Color::White { index } else { size.area() - 1 - index };
        let mut pieces = Vec::new();
        for (square, letter) in position.army(strong) {
            pieces.push(Placed { letter: letter as u8, square: oriented(size.index(square)?) });
        }
        let fits = pieces.len() <= 2 && !pieces.iter().any(|piece| referee.promotes(piece.letter));
        fits.then(|| BareKing { referee, steps: Steps::new(size), pieces })
    }

    /// The squares that each piece can still get to or, with `either_way`, that it is bound to: for a
    /// bishop, its colour. A hopper is taken to find every screen. They are sorted.
    pub(crate) fn regions(&self, either_way: bool) -> Regions {
        let mut regions: Regions =
            self.pieces.iter().map(|piece| self.region(piece, either_way)).collect();
        regions.sort_unstable_by_key(|region| (region.letter, region.squares.0));
        regions
    }

    /// A flood fill from the piece's square.
    fn region(&self, piece: &Placed, either_way: bool) -> Region {
        let reach = self.referee.reach(piece.letter);
        let mut squares = Bits::NONE;
        let mut front = Bits::only(piece.square);
        while !front.is_empty() {
            squares |= front;
            let mut ends = Bits::NONE;
            for square in front.squares() {
                ends |= reach.forth(Gait::Move)[square].all;
                if either_way {
                    ends |= reach.back(Gait::Move)[square].all;
                }
            }
            front = ends & !squares;
        }
        Region { letter: piece.letter, squares }
    }

    #[inline]
    fn room(&self, regions: &[Region], placement: Placement) -> Room {
        let Placement { king, pieces } = placement;
        let men = pieces[..regions.len()].iter().copied().chain([king]).collect();
        let zone = self.steps.neighbours(Bits::only(king));
        let attacks = regions.iter().zip(pieces).map(|(region, square)| {
            self.referee.reach(region.letter).forth(Gait::Capture)[square].ends(men)
        });
        Room {
            free: self.steps.board & !(zone | men),
            attacked: attacks.fold(zone, |all, attacks| all | attacks),
        }
    }

    /// Every placement of the white king and of one or two pieces within their regions.
    fn placements(&self, regions: &[Region]) -> impl Iterator<Item = Placement> {
        let free = |index: usize, taken: Bits| {
            regions.get(index).map_or(Bits::only(0), |region| region.squares & !taken).squares()
        };
        (0..self.referee.size.area()).flat_map(move |king| {
            free(0, Bits::only(king)).flat_map(move |first| {
                free(1, Bits::only(king) | Bits::only(first))
                    .map(move |second| Placement { king, pieces: [first, second] })
            })
        })
    }

    /// Whether the pieces, or one that survives the other, can stand so that the bare king is mated.
    pub(crate) fn mate_exists(&self) -> bool {
        let regions = self.regions(false);
        let alone = regions.chunks(1);
        let together = regions.chunks_exact(2);
        alone.chain(together).any(|regions| {
            self.placements(regions).any(|placement| {
                let Room { free, attacked } = self.room(regions, placement);
                let has_flight = self.steps.neighbours(self.steps.board & !attacked);
                (free & attacked).meets(!has_flight)
            })
        })
    }

    /// The verdict on material that is not dead, whatever its present position is worth. It is
    /// unforceable if under 1% of the legal positions with White to move are won.
    pub(crate) fn class(&self, table: &Table) -> Result<Verdict, Error> {
        let regions = self.regions(true);
        let letters: Vec<u8> = regions.iter().map(|region| region.letter).collect();
        let Some(wins) = table.win_counter(&letters)? else {
            return Ok(Verdict::Sufficient);
        };
        let kings = self.referee.size.area().pow(2) as u64;
        let most_legal = regions.iter().fold(kings, |count, region| count * region.squares.len());
        let mut won = 0;
        let mut legal = 0;
        for placement in self.placements(&regions) {
            let Room { free, attacked } = self.room(&regions, placement);
            let unchecked = free & !attacked;
            legal += unchecked.len();
            won += wins.count(placement.king, placement.pieces, unchecked);
            if 100 * won >= most_legal {
                return Ok(Verdict::Sufficient);
            }
        }
        Ok(if 100 * won < legal { Verdict::Unforceable } else { Verdict::Sufficient })
    }
}
