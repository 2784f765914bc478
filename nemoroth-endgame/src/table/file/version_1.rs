//! Opening a table of version 1.
//!
//! After the ending's text it has the totals, the samples, and for each slice of each part its closed
//! squares and its planes of losses, none of them compressed. Every part is sliced by the attacker's king
//! alone, and the rows go through the squares that each man can stand on, those of the first slot fastest.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use super::sections::{Reader, damaged};
use crate::Error;
use crate::table::buffer::Buffer;
use crate::table::family::ROOT;
use crate::table::part::{KING, Part, SLOTS, Squares};
use crate::table::sheet::{MAX_PLANES, Sheet};
use crate::table::store::{Body, Record, Store};
use crate::table::summary::{Sample, Summary, grown_to};
use crate::table::{Counts, Plan, TableOptions};

/// One slice's sections.
struct Slice {
    closed: Vec<u8>,
    planes: Vec<Vec<u8>>,
}

pub(super) fn read(
    reader: &mut Reader<impl Read>,
    plan: &Plan,
    store: &Store,
    options: &TableOptions,
) -> Result<(), Error> {
    let [mut white, mut black] = read_totals(reader, &plan.family.parts[ROOT])?.map(Some);
    let mut held = 0;
    let mut bodies = BTreeMap::new();
    for (number, part) in plan.family.parts.iter().enumerate() {
        let slices = read_slices(reader, part, held, options)?;
        if part.host != number || plan.is_barren(number) {
            continue;
        }
        let mut sheets = Vec::new();
        for stage in 0..part.layout.stages().len() {
            let [losses, closed] = convert(part, stage, &slices, plan.keeps_closed(number))?;
            sheets.extend([losses, Sheet::default(), closed].map(Arc::new));
        }
        held += sheets.iter().map(|sheet| sheet.bytes()).sum::<u64>();
        bodies.insert(number, (Body::Plain(sheets), longest_loss(&slices)));
    }

    for number in plan.family.in_order(plan.family.hosts(), |_| Ok::<_, Error>(true))? {
        let Some((body, longest_loss)) = bodies.remove(&number) else { continue };
        let known = match number {
            ROOT => white.take(),
            _ if Some(number) == plan.blacks_part() => black.take(),
            _ => None,
        };
        let needs = plan.family.parts[number].needs.iter();
        let longest = needs.filter_map(|need| store.opened(need.part)?.summary.longest());
        let summary = known.unwrap_or_else(|| outline(longest.chain(longest_loss).max()));
        store.insert(number, Record { summary, body });
    }
    Ok(())
}

/// The summaries of White's part and of Black's.
fn read_totals(reader: &mut Reader<impl Read>, root: &Part) -> Result<[Summary; 2], Error> {
    let [white_legal, black_legal, stalemates, quiet_legal, quiet_won] = reader.counts(None)?[..]
    else {
        return Err(damaged());
    };
    let all = Counts { white_legal, black_legal, quiet_legal, quiet_won, ..Counts::default() };
    let counts = match reader.counts(None)?.as_chunks().0 {
        &[like, unlike] => [like, unlike].map(Counts::from_numbers),
        _ => [all, Counts::default()],
    };
    let mut both = [Summary { stalemates, counts, ..Summary::default() }, Summary::default()];
    for summary in &mut both {
        for (moves, count) in reader.counts(None)?.into_iter().enumerate().skip(1) {
            *grown_to(&mut summary.wins, 2 * moves - 1) = count;
        }
        for (moves, count) in reader.counts(None)?.into_iter().enumerate() {
            *grown_to(&mut summary.losses, 2 * moves) = count;
        }
    }
    let in_layout_order = |by_slot: &Sample| {
        let mut sample = *by_slot;
        sample.iter_mut().zip(root.layout.slots()).for_each(|(to, slot)| *to = by_slot[slot]);
        sample
    };
    let wins = both[0].wins.len();
    for _ in 0..if wins == 0 { 0 } else { wins / 2 + 1 } {
        let samples = reader.section(None)?;
        both[0].samples.push(samples.as_chunks().0.iter().map(in_layout_order).collect());
    }
    Ok(both)
}

fn read_slices(
    reader: &mut Reader<impl Read>,
    part: &Part,
    held: u64,
    options: &TableOptions,
) -> Result<Vec<Slice>, Error> {
    let area = part.layout.size.area();
    let orbits = part.layout.symmetry.orbits.len();
    let arrays: u64 = part.layout.ranges.iter().map(|range| range.len() as u64).product();
    // A part is held twice while it is being converted.
    let check = |planes: usize| {
        let bytes = orbits as u64 * arrays * (planes * area + 8 * area.div_ceil(64)) as u64;
        options.check_memory(held + 2 * bytes)
    };
    check(1)?;
    let mut slices = Vec::new();
    for _ in 0..orbits {
        let closed = reader.section(Some(arrays as usize * 8 * area.div_ceil(64)))?;
        let count = reader.numbers(Some(1))?[0].min(MAX_PLANES as u64) as usize;
        check(count)?;
        let planes = (0..count).map(|_| reader.section(Some(arrays as usize * area)));
        slices.push(Slice { closed, planes: planes.collect::<Result<_, _>>()? });
    }
    Ok(slices)
}

/// The losses of a stage, and its closed squares if they are wanted.
fn convert(
    part: &Part,
    stage: usize,
    slices: &[Slice],
    keeps_closed: bool,
) -> Result<[Sheet; 2], Error> {
    let layout = &part.layout;
    let area = layout.size.area();
    let length = layout.row_length;
    let count = slices.iter().map(|slice| slice.planes.len()).max().unwrap_or(0);
    let planes = (0..count).map(|_| Buffer::zeros(layout.rows() * length));
    let mut losses = Sheet { planes: planes.collect::<Result<_, _>>()? };
    for row in 0..layout.rows() {
        let squares = layout.array(&layout.stages()[stage], row);
        let folding = layout.symmetry.foldings[usize::from(squares[KING])];
        let transform = &layout.symmetry.transforms[folding.transform];
        let start = old_row(part, transform.apply(squares)) * area;
        for (plane, old) in losses.planes.iter_mut().zip(&slices[folding.orbit].planes) {
            for (entry, &image) in plane[row * length..][..area].iter_mut().zip(&transform.forward)
            {
                *entry = old[start + usize::from(image)];
            }
        }
    }

    // Without one-way men a slice's rows are the same, though perhaps in another order.
    let mut closed = Sheet::default();
    if keeps_closed && count > 0 {
        let words = 8 * area.div_ceil(64);
        let mut plane = Buffer::zeros(layout.rows() * length / 8)?;
        for (row, bytes) in plane.chunks_exact_mut(length / 8).enumerate() {
            let start = old_row(part, layout.array(&layout.stages()[stage], row)) * words;
            bytes.copy_from_slice(&slices[row / layout.slice_rows].closed[start..][..length / 8]);
        }
        closed.planes.push(plane);
    }
    Ok([losses, closed])
}

fn old_row(part: &Part, squares: Squares) -> usize {
    let slots = part.layout.ranges.iter().zip(&squares[..SLOTS]).rev();
    slots.fold(0, |row, (range, &square)| row * range.len() + usize::from(square) - range.start)
}

/// The plies that no loss of these slices exceeds, if they have any.
fn longest_loss(slices: &[Slice]) -> Option<u32> {
    let highest = |slice: &Slice| match &slice.planes[..] {
        [] => 0,
        [low] => low.iter().copied().max().unwrap_or(0).into(),
        _ => u32::from(u16::MAX),
    };
    Some(2 * slices.iter().map(highest).max()?.checked_sub(1)?)
}

/// The file has no totals of a smaller ending, and all that is asked of them is how long its mates may be.
/// A win is one ply longer than some loss that is stored, or three with a capture en passant.
fn outline(longest_loss: Option<u32>) -> Summary {
    let mut summary = Summary::default();
    if let Some(plies) = longest_loss {
        *grown_to(&mut summary.wins, plies as usize + 3) = 1;
    }
    summary
}
