//! The turns and mirrorings under which a board and its pieces stay the same.

use crate::bits::Bits;
use crate::board::Offset;
use crate::{BoardSize, Piece};

/// One symmetry of the board, as the image of each square.
pub(crate) struct Transform {
    pub(crate) forward: [u8; 256],
    pub(crate) back: [u8; 256],
    pub(crate) is_identity: bool,
    /// Its code, if the board is 8×8.
    chess_code: Option<u8>,
    /// On a board of one word, what `restore` gives for each value of each byte.
    by_bytes: Vec<[u64; 256]>,
}

/// The attacking king's square that stands for all its images in a table.
#[derive(Clone)]
pub(crate) struct Orbit {
    pub(crate) king: usize,
    /// How many squares it stands for.
    pub(crate) weight: u64,
}

pub(crate) struct Symmetry {
    /// A bit for each code of a turn or mirroring that leaves the pieces unchanged.
    pub(crate) invariance: u8,
    /// The identity comes first.
    pub(crate) transforms: Vec<Transform>,
    pub(crate) orbits: Vec<Orbit>,
    /// For each square of the king.
    pub(crate) foldings: Vec<Folding>,
}

/// How a square of the king is taken to the one that stands for it.
#[derive(Clone, Copy)]
pub(crate) struct Folding {
    /// An index into the orbits.
    pub(crate) orbit: usize,
    /// An index into the transforms.
    pub(crate) transform: usize,
}

impl Symmetry {
    /// Two of the bits of an `invariance`.
    pub(crate) const IDENTITY: u8 = 1 << 0;
    pub(crate) const FILES_MIRRORED: u8 = 1 << 1;

    pub(crate) fn invariance(piece: &Piece) -> u8 {
        let codes = (0..8).filter(|&code| piece.is_unchanged_by(|offset| turned(code, offset)));
        codes.map(|code| 1 << code).sum()
    }

    pub(crate) fn new(size: BoardSize, invariance: u8) -> Symmetry {
        let count = if size.files() == size.ranks() { 8 } else { 4 };
        let transforms: Vec<_> = (0..count)
            .filter(|&code| invariance >> code & 1 == 1)
            .map(|code| Transform::new(size, code))
            .collect();
        let mut orbits: Vec<Orbit> = Vec::new();
        let mut foldings = Vec::new();
        for square in 0..size.area() {
            let images = transforms.iter().map(|transform| usize::from(transform.forward[square]));
            let (king, transform) = images.zip(0..).min().unwrap_or((square, 0));
            let orbit = orbits.iter().position(|orbit| orbit.king == king).unwrap_or_else(|| {
                orbits.push(Orbit { king, weight: 0 });
                orbits.len() - 1
            });
            orbits[orbit].weight += 1;
            foldings.push(Folding { orbit, transform });
        }
        Symmetry { invariance, transforms, orbits, foldings }
    }
}

/// Bit 0 of `code` mirrors the files, bit 1 the ranks, and bit 2 swaps the two.
fn turned(code: u8, offset: Offset) -> Offset {
    let (files, ranks) = offset;
    let files = if code & 1 == 0 { files } else { -files };
    let ranks = if code & 2 == 0 { ranks } else { -ranks };
    if code & 4 == 0 { (files, ranks) } else { (ranks, files) }
}

impl Transform {
    #[inline(always)]
    pub(crate) fn apply<const N: usize>(&self, squares: [u8; N]) -> [u8; N] {
        squares.map(|square| self.forward[usize::from(square)])
    }

    /// The squares whose images these are.
    #[inline(always)]
    pub(crate) fn restore<const W: usize>(&self, images: Bits<W>) -> Bits<W> {
        if W == 1
            && let Some(by_bytes) = self.by_bytes.first_chunk::<8>()
        {
            let parts = by_bytes.iter().zip(images.0[0].to_le_bytes());
            return Bits([parts.fold(0, |all, (part, byte)| all | part[usize::from(byte)]); W]);
        }
        images.squares().map(|image| usize::from(self.back[image])).collect()
    }

    /// As `restore`, for a byte to each square. The `row` is as long as the board has squares.
    #[inline(always)]
    pub(crate) fn restore_row(&self, images: &[u8], row: &mut [u8]) {
        if let Some(code) = self.chess_code
            && let Some(images) = images.first_chunk()
            && let Some(row) = row.first_chunk_mut()
        {
            *row = restore_chess_row(code, images);
            return;
        }
        for (entry, &image) in row.iter_mut().zip(&self.forward) {
            *entry = images[usize::from(image)];
        }
    }

    fn new(size: BoardSize, code: u8) -> Transform {
        let mut transform = Transform {
            forward: [0; 256],
            back: [0; 256],
            is_identity: code == 0,
            chess_code: (size == BoardSize::CHESS).then_some(code),
            by_bytes: Vec::new(),
        };
        let last_file = size.files() as i8 - 1;
        let last_rank = size.ranks() as i8 - 1;
        for (index, square) in size.squares().enumerate() {
            // Doubled, so that the centre of the board is a whole number.
            let from_centre =
                (2 * square.file as i8 - last_file, 2 * square.rank as i8 - last_rank);
            let (files, ranks) = turned(code, from_centre);
            let from_corner = ((files + last_file) / 2, (ranks + last_rank) / 2);
            let image = size.offset(0, from_corner).unwrap_or(index);
            transform.forward[index] = image as u8;
            transform.back[image] = index as u8;
        }
        if size.area() <= 64 && code != 0 {
            transform.by_bytes = transform.back[..64].chunks(8).map(sets_by_byte).collect();
        }
        transform
    }
}

/// On 8×8 a rank is a word, so the board is turned a word at a time.
#[inline(always)]
fn restore_chess_row(code: u8, images: &[u8; 64]) -> [u8; 64] {
    let mut ranks = bytemuck::cast::<_, [[u8; 8]; 8]>(*images).map(u64::from_le_bytes);
    if code & 4 != 0 {
        // Files and ranks change places by swaps of blocks of one square, of two by two, and of four by four.
        for (step, mask) in
            [(1, 0x00FF_00FF_00FF_00FF), (2, 0x0000_FFFF_0000_FFFF), (4, 0xFFFF_FFFF)]
        {
            for low in 0..8 {
                if low & step == 0 {
                    let difference = (ranks[low] >> (8 * step) ^ ranks[low | step]) & mask;
                    ranks[low] ^= difference << (8 * step);
                    ranks[low | step] ^= difference;
                }
            }
        }
    }
    if code & 2 != 0 {
        ranks.reverse();
    }
    if code & 1 != 0 {
        ranks = ranks.map(u64::swap_bytes);
    }
    bytemuck::cast(ranks.map(u64::to_le_bytes))
}

/// For each byte, the set of those of eight squares that its bits pick.
fn sets_by_byte(squares: &[u8]) -> [u64; 256] {
    let mut sets = [0; 256];
    for byte in 1..256_usize {
        sets[byte] = sets[byte & (byte - 1)] | 1 << squares[byte.trailing_zeros() as usize];
    }
    sets
}
