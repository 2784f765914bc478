//! An entry as a book's file has it.

use nemoroth_core::Position;

use super::entry::Entry;
use crate::book::Assessment;

/// The columns of version 1: the assessment's text, which may be empty, `tried` and `is_own`.
pub(super) type Columns<'a> = (&'a str, u64, bool);
/// Version 2 adds a checksum of those and of the position's name.
pub(super) type SealedColumns<'a> = (&'a str, u64, bool, u32);

/// The bytes that follow the assessment's text in version 1.
pub(super) const AFTER_ASSESSMENT: usize = size_of::<u64>() + size_of::<bool>();

pub(super) struct Row<'a> {
    assessment: &'a str,
    tried: u64,
    is_own: bool,
    /// None in version 1.
    checksum: Option<u32>,
}

impl<'a> From<Columns<'a>> for Row<'a> {
    fn from((assessment, tried, is_own): Columns<'a>) -> Row<'a> {
        Row { assessment, tried, is_own, checksum: None }
    }
}

impl<'a> From<SealedColumns<'a>> for Row<'a> {
    fn from((assessment, tried, is_own, checksum): SealedColumns<'a>) -> Row<'a> {
        Row { assessment, tried, is_own, checksum: Some(checksum) }
    }
}

impl<'a> Row<'a> {
    /// Reads either version as redb encodes it: the text's length, and then each column. Unlike redb,
    /// it takes any bytes.
    pub(super) fn decode(bytes: &'a [u8]) -> Option<Row<'a>> {
        let (length, rest) = match bytes {
            [254, low, high, rest @ ..] => (u16::from_le_bytes([*low, *high]), rest),
            [length, rest @ ..] => (u16::from(*length), rest),
            [] => return None,
        };
        let (assessment, rest) = rest.split_at_checked(length.into())?;
        let (tried, rest) = rest.split_first_chunk()?;
        let (is_own, checksum) = match rest {
            [is_own @ (0 | 1)] => (is_own, None),
            [is_own @ (0 | 1), rest @ ..] => (is_own, Some(rest.try_into().ok()?)),
            _ => return None,
        };
        Some(Row {
            assessment: str::from_utf8(assessment).ok()?,
            tried: u64::from_le_bytes(*tried),
            is_own: *is_own == 1,
            checksum: checksum.map(u32::from_le_bytes),
        })
    }

    pub(super) fn is_sealed(&self) -> bool {
        self.checksum.is_some()
    }

    pub(super) fn sealed(&self, name: &str) -> SealedColumns<'a> {
        (self.assessment, self.tried, self.is_own, self.true_checksum(name))
    }

    /// None if the row is damaged.
    pub(super) fn entry(&self, name: &str, position: &Position) -> Option<Entry> {
        if self.checksum.is_some_and(|checksum| checksum != self.true_checksum(name)) {
            return None;
        }
        let assessment = match self.assessment {
            "" => None,
            text => Some(Assessment::read(text, position)?),
        };
        Some(Entry { assessment, tried: self.tried, is_own: self.is_own })
    }

    fn true_checksum(&self, name: &str) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(name.as_bytes());
        hasher.update(b";");
        hasher.update(self.assessment.as_bytes());
        hasher.update(&self.tried.to_le_bytes());
        hasher.update(&[self.is_own.into()]);
        hasher.finalize()
    }
}

#[cfg(test)]
mod tests {
    use redb::Value;

    use super::*;

    #[test]
    fn rows_of_any_length_are_decoded_as_redb_encodes_them() {
        for length in [0, 253, 254, 2000] {
            let text = "a".repeat(length);
            let old: Columns<'_> = (&text, 1 << 40, true);
            let new = Row::from(old).sealed("name");
            let old_bytes = Columns::as_bytes(&old);
            let new_bytes = SealedColumns::as_bytes(&new);
            assert_eq!(Row::decode(&old_bytes).unwrap().sealed("name"), new);
            assert_eq!(Row::decode(&old_bytes).unwrap().checksum, None);
            assert_eq!(Row::decode(&new_bytes).unwrap().sealed("name"), new);
            assert_eq!(Row::decode(&new_bytes).unwrap().checksum, Some(new.3));
        }
    }
}
