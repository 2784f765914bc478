//! Saving a table, and opening it again.
//!
//! After a signature and the version come sections, each with its length and CRC-32: the ending as
//! text, the totals, the samples, and for each slice its closed squares and its planes of losses.

use std::io::{self, Read, Write};

use super::losses::{Losses, zeros};
use super::start::Sample;
use super::{Contents, Counts, Plan, Stats, Table, TableOptions};
use crate::{Error, Legend, Piece, Variant};

const SIGNATURE: &[u8; 13] = b"NemorothTable";
const VERSION: u32 = 1;
/// The most bytes of a section whose length is not known in advance.
const LONGEST_SECTION: usize = 1 << 24;
const SAMPLE_BYTES: usize = 5;
/// No mate is so long that it needs more.
const MAX_PLANES: u64 = 2;

fn damaged() -> Error {
    Error::File("the table is damaged or cut short".to_owned())
}

fn put(to: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    to.write_all(&(bytes.len() as u64).to_le_bytes())?;
    to.write_all(&crc32fast::hash(bytes).to_le_bytes())?;
    to.write_all(bytes)
}

fn put_numbers(to: &mut impl Write, numbers: &[u64]) -> io::Result<()> {
    put(to, &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
}

fn put_stats(to: &mut impl Write, stats: &Stats) -> io::Result<()> {
    let Stats { white_legal, black_legal, stalemates, quiet_legal, quiet_won, .. } = *stats;
    put_numbers(to, &[white_legal, black_legal, stalemates, quiet_legal, quiet_won])?;
    let by_colors = [stats.like_colors, stats.unlike_colors].into_iter().flatten();
    put_numbers(to, &by_colors.flat_map(Counts::numbers).collect::<Vec<_>>())?;
    for histogram in [&stats.wins, &stats.losses, &stats.black_wins, &stats.white_losses] {
        put_numbers(to, histogram)?;
    }
    Ok(())
}

struct Reader<R>(R);

impl<R: Read> Reader<R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => damaged(),
            _ => Error::File(error.to_string()),
        })
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    /// A section, which must have this length if one is given.
    fn section(&mut self, wanted: Option<usize>) -> Result<Vec<u8>, Error> {
        let length = usize::try_from(u64::from_le_bytes(self.array()?)).or(Err(damaged()))?;
        if wanted.map_or(length > LONGEST_SECTION, |wanted| length != wanted) {
            return Err(damaged());
        }
        let checksum = u32::from_le_bytes(self.array()?);
        let mut bytes = zeros(length)?;
        self.fill(&mut bytes)?;
        if crc32fast::hash(&bytes) == checksum { Ok(bytes) } else { Err(damaged()) }
    }

    fn numbers(&mut self, wanted: Option<usize>) -> Result<Vec<u64>, Error> {
        let bytes = self.section(wanted.map(|count| 8 * count))?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
    }

    fn stats(&mut self, stalemate_wins: bool) -> Result<Stats, Error> {
        let [white_legal, black_legal, stalemates, quiet_legal, quiet_won] =
            self.numbers(None)?[..]
        else {
            return Err(damaged());
        };
        let colors = self.numbers(None)?;
        let mut colors = colors.as_chunks().0.iter().map(|&numbers| Counts::from_numbers(numbers));
        let mut histogram = || {
            let counts = self.numbers(None)?;
            // The totals add these up, so their sum must fit.
            let sum = counts.iter().try_fold(0_u64, |sum, &count| sum.checked_add(count));
            if sum.is_some() { Ok(counts) } else { Err(damaged()) }
        };
        Ok(Stats {
            white_legal,
            black_legal,
            stalemates,
            quiet_legal,
            quiet_won,
            stalemate_wins,
            like_colors: colors.next(),
            unlike_colors: colors.next(),
            wins: histogram()?,
            losses: histogram()?,
            black_wins: histogram()?,
            white_losses: histogram()?,
            ..Stats::default()
        })
    }
}

impl Plan {
    /// A line each for the board, the two armies' letters, the legend, the two kings, stalemate and
    /// the promotions.
    fn to_text(&self) -> String {
        let Variant { white_king, black_king, stalemate_wins, promotions } = &self.variant;
        let [white_king, black_king] = [white_king, black_king]
            .map(|king| king.as_ref().map(Piece::to_string).unwrap_or_default());
        let [white, black] = self.armies.each_ref().map(String::from_iter);
        let legend: Vec<_> =
            self.legend.fairies().map(|(letter, piece)| format!("{letter}={piece}")).collect();
        let promotions: Vec<_> = promotions.iter().map(Piece::to_string).collect();
        let size = self.family.size;
        let legend = legend.join(",");
        let promotions = promotions.join(";");
        format!(
            "{size}\n{white}\n{black}\n{legend}\n{white_king}\n{black_king}\n{stalemate_wins}\n{promotions}"
        )
    }

    fn from_text(text: &str) -> Option<Plan> {
        let lines: Vec<_> = text.split('\n').collect();
        let [size, white, black, definitions, white_king, black_king, stalemate, promotions] =
            lines[..]
        else {
            return None;
        };
        let pieces = |text: &str| {
            text.split_terminator(';')
                .map(|piece| piece.parse().ok())
                .collect::<Option<Vec<Piece>>>()
        };
        let variant = Variant {
            white_king: pieces(white_king)?.pop(),
            black_king: pieces(black_king)?.pop(),
            stalemate_wins: stalemate.parse().ok()?,
            promotions: pieces(promotions)?,
        };
        let mut legend = Legend::default();
        legend.read(definitions).ok()?;
        let is_letter = |letter: char| letter.is_ascii_uppercase() && letter != 'K';
        if !white.chars().chain(black.chars()).all(is_letter) {
            return None;
        }
        let armies = [white, black].map(|army| army.chars().collect());
        Plan::new(size.parse().ok()?, armies, legend, &variant).ok()
    }
}

impl Table {
    /// Whether a file that begins with these bytes is a table, sound or not and of any version.
    pub fn has_signature(start: &[u8]) -> bool {
        start.starts_with(SIGNATURE)
    }

    /// Writes the table, with the smaller ones in it, for [`read_from`](Table::read_from). It takes
    /// about as many bytes as its [`memory`](Table::memory).
    pub fn write_to(&self, mut to: impl Write) -> io::Result<()> {
        let to = &mut to;
        let Contents { closed, losses, stats, samples } = &self.contents;
        to.write_all(SIGNATURE)?;
        to.write_all(&VERSION.to_le_bytes())?;
        put(to, self.plan.to_text().as_bytes())?;
        put_stats(to, stats)?;
        for samples in &samples[..stats.wins.len()] {
            let bytes = |sample: &Sample| sample.squares.into_iter().chain([sample.black_king]);
            put(to, &samples.iter().flat_map(bytes).collect::<Vec<_>>())?;
        }
        for (closed, Losses { planes }) in closed.iter().zip(losses) {
            put_numbers(to, closed)?;
            put_numbers(to, &[planes.len() as u64])?;
            planes.iter().try_for_each(|plane| put(to, plane))?;
        }
        to.flush()
    }

    /// Reads a table that was written. The options' variant is not used. A table that is
    /// damaged, or of a later version, is an [`Error::File`].
    pub fn read_from(from: impl Read, options: &TableOptions) -> Result<Table, Error> {
        let mut reader = Reader(from);
        match reader.array() {
            Ok(signature) if signature == *SIGNATURE => {}
            Err(error) if error != damaged() => return Err(error),
            _ => return Err(Error::File("it is no mate table".to_owned())),
        }
        let version = u32::from_le_bytes(reader.array()?);
        if version != VERSION {
            return Err(Error::File(format!(
                "it is a table of version {version}, and this release reads version {VERSION}"
            )));
        }
        let text = reader.section(None)?;
        let plan = str::from_utf8(&text).ok().and_then(Plan::from_text).ok_or_else(damaged)?;
        plan.check_memory(options, 1)?;
        let stats = reader.stats(plan.variant.stalemate_wins)?;
        let area = plan.family.size.area();
        let mut contents =
            Contents { closed: Vec::new(), losses: Vec::new(), samples: Vec::new(), stats };
        for _ in &contents.stats.wins {
            let bytes = reader.section(None)?;
            let samples = bytes.as_chunks::<SAMPLE_BYTES>().0.iter();
            let samples = samples.map(|&[squares @ .., black_king]| Sample { squares, black_king });
            contents.samples.push(samples.collect());
        }
        for part in plan.family.slice_parts() {
            contents.closed.push(reader.numbers(Some(part.arrays * area.div_ceil(64)))?);
            let planes = reader.numbers(Some(1))?[0].min(MAX_PLANES) as usize;
            plan.check_memory(options, planes)?;
            let planes = (0..planes).map(|_| reader.section(Some(part.arrays * area)));
            contents.losses.push(Losses { planes: planes.collect::<Result<_, _>>()? });
        }
        let has_more_bytes = reader.array::<1>().is_ok();
        if has_more_bytes { Err(damaged()) } else { Ok(Table::from_parts(plan, contents, options)) }
    }
}
