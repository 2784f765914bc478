//! Saving tables, and opening them again.

use nemoroth_endgame::{Error, Start, Table, TableOptions};

use crate::{assert_refused, options, versus};

fn saved(table: &Table) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write_to(&mut bytes).unwrap();
    bytes
}

fn open(bytes: &[u8]) -> Result<Table, Error> {
    Table::read_from(bytes, &TableOptions::default())
}

#[test]
fn an_opened_table_is_the_one_that_was_saved() {
    let mut fairy = options("--stalemate win --black-king N");
    fairy.variant.promotions = vec!["(1,3)W".parse().unwrap()];
    for table in [
        versus("5x5", "B B vs W", &options("")),
        versus("4x5", "P vs P", &fairy),
        versus("9x8", "R", &options("")),
    ] {
        let opened = open(&saved(&table)).unwrap();
        assert_eq!(
            (opened.stats(), opened.variant(), opened.legend()),
            (table.stats(), table.variant(), table.legend())
        );
        assert_eq!(saved(&opened), saved(&table));
        let start = opened.won_position(Start::Longest, 3).unwrap();
        assert_eq!(opened.mating_line(&start), table.mating_line(&start));
    }
}

#[test]
fn a_changed_byte_or_a_cut_is_refused() {
    let bytes = saved(&versus("4x4", "R", &options("")));
    for place in (0..bytes.len()).step_by(7) {
        let mut changed = bytes.clone();
        changed[place] ^= 4;
        assert!(matches!(open(&changed), Err(Error::File(_))), "byte {place}");
        assert!(matches!(open(&bytes[..place]), Err(Error::File(_))), "cut at {place}");
    }
    assert_refused(open(&[&bytes[..], b"\n"].concat()), "damaged");
    assert_refused(open(b"[Event \"A game\"]"), "no mate table");
    assert_refused(open(b"NemorothTable\x03\0\0\0"), "version 3");
}

#[test]
fn the_memory_limit_holds_for_a_file_too() {
    let mut small = TableOptions::default();
    small.memory_mb = 1;
    let bytes = saved(&versus("8x8", "B N", &options("")));
    assert!(matches!(Table::read_from(&bytes[..], &small), Err(Error::TooLarge { .. })));
}
