//! Cutting a sheet into blocks, and compressing each on its own.
//!
//! Neighbouring rows differ by one step of one man, so their entries are much alike. An entry that nobody
//! will look at is given the value of the one in the row before, which lengthens the runs that repeat.

use zlib_rs::{DeflateConfig, InflateConfig, ReturnCode};

use crate::Error;
use crate::bits::Bits;
use crate::table::file::damaged;
use crate::table::sheet::Sheet;

/// A block has as many whole rows as fit into so many bytes.
const BLOCK_BYTES: usize = 1 << 18;
const DEFLATE_LEVEL: i32 = 2;

/// How a block is compressed. Its first byte says so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::table) enum Codec {
    /// Several times as fast, for what stays in memory with room to spare.
    Lz4 = 1,
    /// About half the size, in zlib's format.
    Deflate = 2,
}

/// Some rows of one plane.
pub(in crate::table) struct Block<'a> {
    first_row: usize,
    row_bytes: usize,
    bytes: &'a [u8],
}

/// The bytes of every block of a plane but its last.
pub(super) fn length(row_bytes: usize) -> usize {
    BLOCK_BYTES / row_bytes * row_bytes
}

/// A sheet's blocks, plane after plane.
pub(in crate::table) fn of(sheet: &Sheet, row_bytes: usize) -> impl Iterator<Item = Block<'_>> {
    let length = length(row_bytes);
    sheet.planes.iter().flat_map(move |plane| {
        let first_rows = (0..).step_by(length / row_bytes);
        let blocks = plane.chunks(length).zip(first_rows);
        blocks.map(move |(bytes, first_row)| Block { first_row, row_bytes, bytes })
    })
}

impl Block<'_> {
    /// `wanted` says which entries of each row matter. If all of those are 0, it packs into nothing.
    pub(in crate::table) fn pack<const W: usize>(
        &self,
        codec: Codec,
        wanted: &impl Fn(usize) -> Bits<W>,
    ) -> Result<Vec<u8>, Error> {
        let mut filled = self.bytes.to_vec();
        let mut previous = [[0; 8]; 32];
        for (row, number) in filled.chunks_exact_mut(self.row_bytes).zip(self.first_row..) {
            if is_zero(row) && previous[..row.len() / 8].iter().all(|word| *word == [0; 8]) {
                continue;
            }
            let wanted = wanted(number);
            let words = row.as_chunks_mut::<8>().0;
            for (step, (word, earlier)) in words.iter_mut().zip(&mut previous).enumerate() {
                let mask = wanted.spread(step) * 0xFF;
                let kept = u64::from_le_bytes(*word) & mask;
                *word = (kept | u64::from_le_bytes(*earlier) & !mask).to_le_bytes();
                *earlier = *word;
            }
        }
        if filled.chunks(1024).all(is_zero) { Ok(Vec::new()) } else { compress(codec, &filled) }
    }
}

#[inline]
fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().fold(0, |all, byte| all | byte) == 0
}

fn compress(codec: Codec, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let most = lz4_flex::block::get_maximum_output_size(bytes.len());
    let mut room = vec![0; most.max(zlib_rs::compress_bound(bytes.len()))];
    let length = match codec {
        Codec::Lz4 => lz4_flex::block::compress_into(bytes, &mut room).ok(),
        Codec::Deflate => {
            let config = DeflateConfig::new(DEFLATE_LEVEL);
            let (packed, outcome) = zlib_rs::compress_slice(&mut room, bytes, config);
            (outcome == ReturnCode::Ok).then_some(packed.len())
        }
    };
    Ok([&[codec as u8], &room[..length.ok_or(Error::OutOfMemory)?]].concat())
}

/// Fills a block of zeros with its entries.
pub(super) fn unpack(packed: &[u8], block: &mut [u8]) -> Result<(), Error> {
    let length = match packed.split_first() {
        None => return Ok(()),
        Some((&codec, packed)) if codec == Codec::Lz4 as u8 => {
            lz4_flex::block::decompress_into(packed, block).ok()
        }
        Some((&codec, packed)) if codec == Codec::Deflate as u8 => {
            let (bytes, outcome) =
                zlib_rs::decompress_slice(block, packed, InflateConfig::default());
            (outcome == ReturnCode::Ok).then_some(bytes.len())
        }
        Some(_) => None,
    };
    if length == Some(block.len()) { Ok(()) } else { Err(damaged()) }
}
