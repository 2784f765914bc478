//! Saving a table as one file, and opening it again.
//!
//! After the signature and the version come the ending as text, and the record of each part that is stored.

mod sections;
mod version_1;

use std::io::{self, Read, Write};

use super::sheet::Goal;
use super::store::Store;
use super::{Plan, Table, TableOptions};
use crate::{Error, Legend, Piece, Variant};
pub(super) use sections::{Reader, damaged, put, put_heading, put_numbers, unreadable};

const SIGNATURE: &[u8; 13] = b"NemorothTable";
/// That of a file in a tablebase.
pub(super) const PART_SIGNATURE: &[u8; 12] = b"NemorothPart";
const VERSION: u32 = 2;

impl Plan {
    /// A line each for the board, the two armies' letters, the legend, the two kings, stalemate, the
    /// promotions, the pawn, the pieces that promote, the zone, and whether promotion is a choice.
    fn to_text(&self) -> String {
        let Variant {
            white_king,
            black_king,
            stalemate_wins,
            promotions,
            pawn,
            promoting,
            promotion_zone,
            optional_promotion,
        } = &self.variant;
        let [white_king, black_king] = [white_king, black_king]
            .map(|king| king.as_ref().map(Piece::to_string).unwrap_or_default());
        let [white, black] = self.armies.each_ref().map(String::from_iter);
        let legend: Vec<_> =
            self.legend.fairies().map(|(letter, piece)| format!("{letter}={piece}")).collect();
        let [promotions, promoting] = [promotions, promoting]
            .map(|pieces| pieces.iter().map(Piece::to_string).collect::<Vec<_>>().join(";"));
        let size = self.family.size;
        let legend = legend.join(",");
        format!(
            "{size}\n{white}\n{black}\n{legend}\n{white_king}\n{black_king}\n{stalemate_wins}\n{promotions}\n\
             {pawn}\n{promoting}\n{promotion_zone}\n{optional_promotion}"
        )
    }

    fn from_text(text: &str) -> Option<Plan> {
        let lines: Vec<_> = text.split('\n').collect();
        let [
            size,
            white,
            black,
            definitions,
            white_king,
            black_king,
            stalemate,
            promotions,
            ref later @ ..,
        ] = lines[..]
        else {
            return None;
        };
        let pieces = |text: &str| {
            text.split_terminator(';')
                .map(|piece| piece.parse().ok())
                .collect::<Option<Vec<Piece>>>()
        };
        // A text of version 1 ends after the promotions.
        let [pawn, promoting, zone, is_optional] =
            if later.is_empty() { ["chess", "", "1", "false"] } else { later.try_into().ok()? };
        let variant = Variant {
            white_king: pieces(white_king)?.pop(),
            black_king: pieces(black_king)?.pop(),
            stalemate_wins: stalemate.parse().ok()?,
            promotions: pieces(promotions)?,
            pawn: pawn.parse().ok()?,
            promoting: pieces(promoting)?,
            promotion_zone: zone.parse().ok()?,
            optional_promotion: is_optional.parse().ok()?,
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

    /// Writes the table, compressed and with the smaller ones in it, for [`read_from`](Table::read_from).
    pub fn write_to(&self, mut to: impl Write) -> io::Result<()> {
        let plan = &self.plan;
        put_heading(&mut to, SIGNATURE, VERSION)?;
        put(&mut to, plan.to_text().as_bytes())?;
        for part in plan.family.hosts() {
            if let Some(record) = self.store.record(plan, part).map_err(io::Error::other)? {
                record.write(&mut to, &plan.family.parts[part].layout)?;
            }
        }
        to.flush()
    }

    /// Reads a table that was written. The options' variant and tablebase are not used. A table that is
    /// damaged, or of a later version, is an [`Error::File`].
    pub fn read_from(mut from: impl Read, options: &TableOptions) -> Result<Table, Error> {
        let options = &TableOptions { tablebase: None, ..options.clone() };
        let mut start = Vec::new();
        let length = PART_SIGNATURE.len() as u64;
        from.by_ref().take(length).read_to_end(&mut start).map_err(unreadable)?;
        if start == PART_SIGNATURE {
            let cause = "it is one file of a tablebase; give its folder as the tablebase";
            return Err(Error::File(cause.to_owned()));
        }
        let mut reader = Reader(start.as_slice().chain(from));
        let version = reader.heading(SIGNATURE, VERSION)?;
        let version = version.ok_or_else(|| Error::File("it is no mate table".to_owned()))?;
        let text = reader.section(None)?;
        let plan = str::from_utf8(&text).ok().and_then(Plan::from_text).ok_or_else(damaged)?;
        let store = Store::new(&plan, Goal::Mate, options);
        if version == 1 {
            version_1::read(&mut reader, &plan, &store, options)?;
        } else {
            for part in plan.family.hosts().filter(|&part| !plan.is_barren(part)) {
                store.read(&plan, part, &mut reader, options)?;
            }
        }
        reader.end()?;
        Table::from_parts(plan, store, options)
    }
}
