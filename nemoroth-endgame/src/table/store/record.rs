//! What is stored of one part.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::blocks::{self, Codec};
use super::folder;
use crate::Error;
use crate::bits::Bits;
use crate::table::buffer::{Buffer, zeros};
use crate::table::file::{Reader, damaged, put, put_numbers, unreadable};
use crate::table::layout::Layout;
use crate::table::sheet::{Column, MAX_PLANES, PLANE_BITS, Sheet};
use crate::table::summary::Summary;

/// A sheet's compressed blocks, plane after plane.
pub(in crate::table) type PackedSheet = Vec<Vec<u8>>;

pub(in crate::table) struct Record {
    pub(in crate::table) summary: Summary,
    pub(in crate::table) body: Body,
}

/// The sheets, by stage and then by column.
pub(in crate::table) enum Body {
    Plain(Vec<Arc<Sheet>>),
    Packed(Packed),
}

#[derive(Default)]
pub(in crate::table) struct Packed {
    /// For each sheet, the number of the block after its last.
    sheet_ends: Vec<u32>,
    /// For each block, the offset of the byte after its last.
    block_ends: Vec<u64>,
    /// For each block, its CRC-32.
    checksums: Vec<u32>,
    pub(super) home: Home,
}

/// Where the bytes of the blocks are.
pub(super) enum Home {
    Memory(Vec<u8>),
    /// A file with no name, which the system removes when it is closed.
    Temporary {
        file: Arc<Mutex<File>>,
        start: u64,
    },
    /// The file is opened for each block, as a table has hundreds of them.
    Folder {
        path: PathBuf,
        start: u64,
    },
}

impl Default for Home {
    fn default() -> Home {
        Home::Memory(Vec::new())
    }
}

/// The item of a list of ends, as a range.
fn span<T: Copy + Default>(ends: &[T], index: usize) -> Range<T> {
    index.checked_sub(1).map_or(T::default(), |before| ends[before])..ends[index]
}

/// The bytes of one plane of a column's sheets, and of a whole block of it.
#[derive(Clone, Copy)]
struct Shape {
    plane: usize,
    block: usize,
}

impl Shape {
    fn of(layout: &Layout, column: Column) -> Shape {
        let row_bytes = column.row_bytes(layout.row_length);
        Shape { plane: layout.rows() * row_bytes, block: blocks::length(row_bytes) }
    }

    fn blocks(self) -> usize {
        self.plane.div_ceil(self.block)
    }
}

fn sheet_number(stage: usize, column: Column) -> usize {
    stage * Column::ALL.len() + column as usize
}

impl Body {
    pub(in crate::table) fn new(is_packed: bool) -> Body {
        if is_packed { Body::Packed(Packed::default()) } else { Body::Plain(Vec::new()) }
    }

    /// Adds the next stage, in the form that it takes.
    pub(in crate::table) fn push(
        &mut self,
        plain: [Arc<Sheet>; 3],
        packed: Vec<PackedSheet>,
    ) -> Result<(), Error> {
        match self {
            Body::Plain(sheets) => sheets.extend(plain),
            Body::Packed(all) => packed.into_iter().try_for_each(|sheet| all.push(sheet))?,
        }
        Ok(())
    }
}

impl Packed {
    fn push(&mut self, sheet: PackedSheet) -> Result<(), Error> {
        if let Home::Memory(bytes) = &mut self.home {
            for block in sheet {
                bytes.try_reserve(block.len()).or(Err(Error::OutOfMemory))?;
                bytes.extend(&block);
                self.block_ends.push(bytes.len() as u64);
                self.checksums.push(crc32fast::hash(&block));
            }
            self.sheet_ends.push(self.block_ends.len() as u32);
        }
        Ok(())
    }

    /// The bytes of all its blocks.
    pub(super) fn length(&self) -> u64 {
        self.block_ends.last().copied().unwrap_or(0)
    }

    /// The number of the first block of each plane of a sheet.
    fn planes(&self, sheet: usize, shape: Shape) -> impl Iterator<Item = usize> {
        span(&self.sheet_ends, sheet).step_by(shape.blocks()).map(|block| block as usize)
    }

    /// Hands a block's compressed bytes to `take`, if they are sound.
    fn with_block<T>(
        &self,
        number: usize,
        take: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let span = span(&self.block_ends, number);
        let read = |file: &mut File, start: u64| {
            let mut bytes = zeros((span.end - span.start) as usize)?;
            file.seek(SeekFrom::Start(start + span.start)).map_err(unreadable)?;
            file.read_exact(&mut bytes).map_err(unreadable)?;
            Ok(bytes)
        };
        let checked = |bytes: &[u8]| match crc32fast::hash(bytes) == self.checksums[number] {
            true => take(bytes),
            false => Err(damaged()),
        };
        match &self.home {
            _ if span.is_empty() => checked(&[]),
            Home::Memory(bytes) => checked(&bytes[span.start as usize..span.end as usize]),
            Home::Temporary { file, start } => {
                let bytes = read(&mut file.lock().unwrap_or_else(PoisonError::into_inner), *start)?;
                checked(&bytes)
            }
            Home::Folder { path, start } => File::open(path)
                .map_err(unreadable)
                .and_then(|mut file| checked(&read(&mut file, *start)?))
                .map_err(|error| folder::blame(path, error)),
        }
    }

    fn unpack(&self, number: usize, block: &mut [u8]) -> Result<(), Error> {
        self.with_block(number, |packed| blocks::unpack(packed, block))
    }

    /// Writes the three lists, and then the blocks.
    fn write(&self, to: &mut impl Write) -> io::Result<()> {
        let words =
            |words: &[u32]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
        put(to, &words(&self.sheet_ends))?;
        put(to, &words(&self.checksums))?;
        put_numbers(to, &self.block_ends)?;
        for number in 0..self.block_ends.len() {
            self.with_block(number, |bytes| Ok(to.write_all(bytes)))
                .map_err(io::Error::other)??;
        }
        Ok(())
    }

    /// Reads the three lists. The blocks are left to the caller.
    pub(super) fn read(reader: &mut Reader<impl Read>, layout: &Layout) -> Result<Packed, Error> {
        let sheet_ends = reader.words(layout.stages().len() * Column::ALL.len())?;
        for (sheet, &column) in (0..sheet_ends.len()).zip(Column::ALL.iter().cycle()) {
            let Range { start, end } = span(&sheet_ends, sheet);
            let blocks = end.checked_sub(start).ok_or_else(damaged)? as usize;
            let per_plane = Shape::of(layout, column).blocks();
            if !blocks.is_multiple_of(per_plane) || blocks > MAX_PLANES * per_plane {
                return Err(damaged());
            }
        }
        let blocks = sheet_ends.last().map_or(0, |&end| end as usize);
        let checksums = reader.words(blocks)?;
        let block_ends = reader.numbers(Some(blocks))?;
        if !block_ends.is_sorted() {
            return Err(damaged());
        }
        Ok(Packed { sheet_ends, block_ends, checksums, home: Home::default() })
    }

    /// Whether every block is as its checksum says.
    pub(super) fn verify(&self) -> Result<(), Error> {
        (0..self.block_ends.len()).try_for_each(|number| self.with_block(number, |_| Ok(())))
    }
}

/// Gives one byte of a block, by their numbers. It is also given a way to unpack that block.
pub(super) type BlockCache<'a> =
    &'a dyn Fn(usize, usize, &dyn Fn() -> Result<Vec<u8>, Error>) -> Result<u8, Error>;

impl Record {
    /// The bytes that it holds in memory.
    pub(super) fn memory(&self) -> u64 {
        match &self.body {
            Body::Plain(sheets) => sheets.iter().map(|sheet| sheet.bytes()).sum(),
            Body::Packed(Packed { home: Home::Memory(bytes), .. }) => bytes.len() as u64,
            Body::Packed(_) => 0,
        }
    }

    /// A whole sheet. `go_on` is called between its blocks.
    pub(in crate::table) fn sheet(
        &self,
        layout: &Layout,
        stage: usize,
        column: Column,
        go_on: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<Arc<Sheet>, Error> {
        let packed = match &self.body {
            Body::Plain(sheets) => return Ok(sheets[sheet_number(stage, column)].clone()),
            Body::Packed(packed) => packed,
        };
        let shape = Shape::of(layout, column);
        let mut planes = Vec::new();
        for first in packed.planes(sheet_number(stage, column), shape) {
            let mut plane = Buffer::zeros(shape.plane)?;
            for (block, number) in plane.chunks_mut(shape.block).zip(first..) {
                go_on()?;
                packed.unpack(number, block)?;
            }
            planes.push(plane);
        }
        Ok(Arc::new(Sheet { planes }))
    }

    /// One entry of a stage's losses.
    pub(super) fn loss(
        &self,
        layout: &Layout,
        stage: usize,
        entry: usize,
        cache: BlockCache<'_>,
    ) -> Result<u32, Error> {
        let sheet = sheet_number(stage, Column::Losses);
        let packed = match &self.body {
            Body::Plain(sheets) => return Ok(sheets[sheet].get(entry)),
            Body::Packed(packed) => packed,
        };
        let shape = Shape::of(layout, Column::Losses);
        let place = entry / shape.block;
        let mut sum = 0;
        for (first, plane) in packed.planes(sheet, shape).zip(0..) {
            let unpack = || {
                let mut block = zeros(shape.block.min(shape.plane - place * shape.block))?;
                packed.unpack(first + place, &mut block).map(|()| block)
            };
            let byte = cache(first + place, entry % shape.block, &unpack)?;
            sum |= u32::from(byte) << (plane * PLANE_BITS);
        }
        Ok(sum)
    }

    /// Writes the summary, then the sheets, which are packed if they are not yet.
    pub(in crate::table) fn write(&self, to: &mut impl Write, layout: &Layout) -> io::Result<()> {
        self.summary.write(to)?;
        let sheets = match &self.body {
            Body::Plain(sheets) => sheets,
            Body::Packed(packed) => return packed.write(to),
        };
        let mut packed = Packed::default();
        for (sheet, column) in sheets.iter().zip(Column::ALL.iter().cycle()) {
            let blocks = blocks::of(sheet, column.row_bytes(layout.row_length));
            let blocks = blocks
                .map(|block| block.pack(Codec::Deflate, &|_| !Bits::<1>::NONE))
                .collect::<Result<_, _>>();
            blocks.and_then(|blocks| packed.push(blocks)).map_err(io::Error::other)?;
        }
        packed.write(to)
    }
}
