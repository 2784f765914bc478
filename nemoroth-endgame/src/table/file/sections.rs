//! What every file is made of: a signature, a version, and sections that each have their length and CRC-32.

use std::io::{self, Read, Write};

use crate::Error;
use crate::table::Counts;
use crate::table::buffer::zeros;
use crate::table::summary::Summary;

/// The most bytes of a section whose length is not known in advance.
const LONGEST_SECTION: usize = 1 << 24;
/// No count of positions is so great, and sums of such counts cannot overflow.
const MOST_POSITIONS: u64 = 1 << 41;

pub(in crate::table) fn damaged() -> Error {
    Error::File("the table is damaged or cut short".to_owned())
}

pub(in crate::table) fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => damaged(),
        _ => Error::File(error.to_string()),
    }
}

pub(in crate::table) fn put_heading(
    to: &mut impl Write,
    signature: &[u8],
    version: u32,
) -> io::Result<()> {
    to.write_all(signature)?;
    to.write_all(&version.to_le_bytes())
}

pub(in crate::table) fn put(to: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    to.write_all(&(bytes.len() as u64).to_le_bytes())?;
    to.write_all(&crc32fast::hash(bytes).to_le_bytes())?;
    to.write_all(bytes)
}

pub(in crate::table) fn put_numbers(to: &mut impl Write, numbers: &[u64]) -> io::Result<()> {
    put(to, &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
}

impl Summary {
    pub(in crate::table) fn write(&self, to: &mut impl Write) -> io::Result<()> {
        put_numbers(to, &[self.stalemates, self.has_wins.into(), self.samples.len() as u64])?;
        put_numbers(to, self.counts.map(Counts::numbers).as_flattened())?;
        put_numbers(to, &self.wins)?;
        put_numbers(to, &self.losses)?;
        self.samples.iter().try_for_each(|samples| put(to, samples.as_flattened()))
    }
}

pub(in crate::table) struct Reader<R>(pub(in crate::table) R);

impl<R: Read> Reader<R> {
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).map_err(unreadable).map(|()| bytes)
    }

    pub(in crate::table) fn bytes(&mut self, length: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = zeros(usize::try_from(length).or(Err(Error::OutOfMemory))?)?;
        self.0.read_exact(&mut bytes).map_err(unreadable).map(|()| bytes)
    }

    /// The version, which must be from 1 to the `latest`; nothing if the signature is not there.
    pub(in crate::table) fn heading<const N: usize>(
        &mut self,
        signature: &[u8; N],
        latest: u32,
    ) -> Result<Option<u32>, Error> {
        match self.array() {
            Ok(found) if found == *signature => {}
            Err(error) if error != damaged() => return Err(error),
            _ => return Ok(None),
        }
        match u32::from_le_bytes(self.array()?) {
            0 => Err(damaged()),
            version if version <= latest => Ok(Some(version)),
            version => Err(Error::File(format!(
                "it is a table of version {version}, and this release reads up to version {latest}"
            ))),
        }
    }

    /// A section, which must have this length if one is given.
    pub(in crate::table) fn section(&mut self, wanted: Option<usize>) -> Result<Vec<u8>, Error> {
        let length = usize::try_from(u64::from_le_bytes(self.array()?)).or(Err(damaged()))?;
        if wanted.map_or(length > LONGEST_SECTION, |wanted| length != wanted) {
            return Err(damaged());
        }
        let checksum = u32::from_le_bytes(self.array()?);
        let bytes = self.bytes(length as u64)?;
        if crc32fast::hash(&bytes) == checksum { Ok(bytes) } else { Err(damaged()) }
    }

    pub(in crate::table) fn numbers(&mut self, wanted: Option<usize>) -> Result<Vec<u64>, Error> {
        let bytes = self.section(wanted.map(|count| 8 * count))?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
    }

    /// A section of numbers of 32 bits.
    pub(in crate::table) fn words(&mut self, count: usize) -> Result<Vec<u32>, Error> {
        let bytes = self.section(Some(4 * count))?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }

    /// A section of counts of positions.
    pub(super) fn counts(&mut self, wanted: Option<usize>) -> Result<Vec<u64>, Error> {
        let counts = self.numbers(wanted)?;
        if counts.iter().all(|&count| count < MOST_POSITIONS) { Ok(counts) } else { Err(damaged()) }
    }

    pub(in crate::table) fn summary(&mut self) -> Result<Summary, Error> {
        let [stalemates, has_wins, lengths] = self.counts(None)?[..] else { return Err(damaged()) };
        let counts = self.counts(Some(12))?;
        let counts = counts.as_chunks().0;
        let mut summary = Summary {
            stalemates,
            has_wins: has_wins != 0,
            counts: [counts[0], counts[1]].map(Counts::from_numbers),
            wins: self.counts(None)?,
            losses: self.counts(None)?,
            samples: Vec::new(),
        };
        for _ in 0..lengths {
            summary.samples.push(self.section(None)?.as_chunks().0.to_vec());
        }
        Ok(summary)
    }

    /// Refuses a file that goes on.
    pub(super) fn end(&mut self) -> Result<(), Error> {
        if self.array::<1>().is_ok() { Err(damaged()) } else { Ok(()) }
    }
}
