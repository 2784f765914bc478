//! The pages of a redb file, read one by one.
//!
//! redb only says that a file is damaged, and cannot reach what lies below a bad page. Its leaves
//! need no other page to be read. The layout is that of redb's file format 3, for keys and values
//! of varying length. Freed pages are read too, which hold earlier states of some rows.

use std::collections::HashSet;

use twox_hash::XxHash3_128;

const PAGE_SIZE: usize = 4096;
/// A page starts with its kind, an unused byte, and the number of its keys.
const LEAF: u8 = 1;
const BRANCH: u8 = 2;
/// The ends of the keys follow, then those of the values, and then the keys and values themselves.
const LEAF_HEAD: usize = 4;
const END_SIZE: usize = 4;
/// The checksums of the children follow, of which there is one more than there are keys.
const BRANCH_HEAD: usize = 8;
const CHECKSUM_SIZE: usize = 16;

pub(super) struct Leaf<'a> {
    /// All that its checksum covers.
    pub(super) bytes: &'a [u8],
    pub(super) pairs: Vec<Pair<'a>>,
}

pub(super) struct Pair<'a> {
    pub(super) key: &'a [u8],
    pub(super) value: &'a [u8],
    /// In the leaf's bytes.
    pub(super) value_end: usize,
}

/// The checksums that a file has for the pages of a table.
pub(super) struct Checksums<'a>(HashSet<&'a [u8]>);

/// Whatever looks like a leaf.
pub(super) fn leaves(file: &[u8]) -> impl Iterator<Item = Leaf<'_>> {
    pages(file, LEAF).map(|(page, count)| Leaf::read(page, count))
}

/// Each page of a kind, up to the end of the file, with the number of its keys.
fn pages(file: &[u8], kind: u8) -> impl Iterator<Item = (&[u8], usize)> {
    (0..file.len()).step_by(PAGE_SIZE).filter_map(move |start| {
        let &[found, _, low, high] = file[start..].first_chunk()?;
        (found == kind).then(|| (&file[start..], u16::from_le_bytes([low, high]).into()))
    })
}

impl<'a> Leaf<'a> {
    fn read(page: &'a [u8], count: usize) -> Leaf<'a> {
        // Keys and values are numbered together, and each starts where the one before it ends.
        let start = |index: usize| match index.checked_sub(1) {
            None => Some(LEAF_HEAD + 2 * count * END_SIZE),
            Some(before) => {
                let end = page.get(LEAF_HEAD + before * END_SIZE..)?.first_chunk()?;
                Some(u32::from_le_bytes(*end) as usize)
            }
        };
        let part = |index: usize| page.get(start(index)?..start(index + 1)?);
        let pair = |index| {
            let value = part(count + index).unwrap_or_default();
            Some(Pair { key: part(index)?, value, value_end: start(count + index + 1)? })
        };
        let bytes = start(2 * count).and_then(|end| page.get(..end)).unwrap_or_default();
        Leaf { bytes, pairs: (0..count).filter_map(pair).collect() }
    }

    /// A longer leaf, once freed, may be overwritten in part with no harm done.
    pub(super) fn is_one_page(&self) -> bool {
        self.bytes.len() <= PAGE_SIZE
    }
}

impl<'a> Checksums<'a> {
    /// Those in branches, and that of the root, which is somewhere in the table's definition.
    pub(super) fn of_table(file: &'a [u8], table: &str) -> Checksums<'a> {
        let children = pages(file, BRANCH).flat_map(|(page, count)| {
            page.get(BRANCH_HEAD..).unwrap_or_default().chunks(CHECKSUM_SIZE).take(count + 1)
        });
        let pairs = leaves(file).flat_map(|leaf| leaf.pairs);
        let definitions = pairs.filter(|pair| pair.key == table.as_bytes());
        let roots = definitions.flat_map(|pair| pair.value.windows(CHECKSUM_SIZE).take(PAGE_SIZE));
        Checksums(children.chain(roots).collect())
    }

    pub(super) fn vouch_for(&self, leaf: &[u8]) -> bool {
        self.0.contains(&XxHash3_128::oneshot(leaf).to_le_bytes()[..])
    }
}
