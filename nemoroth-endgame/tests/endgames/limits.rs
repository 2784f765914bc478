//! Memory, threads and cancelling.

use std::ops::ControlFlow::{Break, Continue};

use nemoroth_endgame::{BoardSize, Error, Start, Table, TableOptions};

use crate::{assert_refused, pieces, table};

fn threads(threads: usize) -> TableOptions {
    let mut options = TableOptions::default();
    options.threads = threads;
    options
}

#[test]
fn a_table_past_the_limit_is_refused_before_any_work_with_the_size_that_it_needs() {
    let mut options = TableOptions::default();
    options.memory_mb = 1;
    let make = |options: &_| Table::new(BoardSize::CHESS, &pieces("B N"), options);
    assert_refused(make(&options), "MiB, and the memory limit is 1 MiB");
    let Err(Error::TooLarge { needed, .. }) = make(&options) else { panic!("not too large") };
    options.memory_mb = needed.div_ceil(1 << 20) as usize;
    assert!(make(&options).unwrap().memory() <= needed);

    let largest = |names| {
        Table::new_with("16x16".parse().unwrap(), &pieces(names), &threads(1), |_| Break(()))
    };
    assert_refused(largest("gold silver"), "the memory limit is 2048 MiB");
    assert_refused(largest("B N"), "cancelled");
}

#[test]
fn what_is_finished_leaves_memory_when_there_is_no_room_for_it() {
    let make = |options: &_| {
        Table::versus("7x7".parse().unwrap(), &"P vs P".parse().unwrap(), options, |_| Continue(()))
    };
    let mut options = threads(2);
    options.memory_mb = 1;
    let Err(Error::TooLarge { needed, .. }) = make(&options) else { panic!("not too large") };
    options.memory_mb = needed.div_ceil(1 << 20) as usize;
    let tight = make(&options).unwrap();
    let roomy = make(&threads(1)).unwrap();
    assert!(tight.memory() < needed && needed < roomy.memory());
    assert_eq!(tight.stats(), roomy.stats());
    let start = roomy.won_position(Start::Longest, 1).unwrap();
    assert_eq!(tight.mating_line(&start), roomy.mating_line(&start));
}

#[test]
fn progress_rises_and_can_cancel() {
    for options in [threads(1), threads(2)] {
        let mut heard = Vec::new();
        let result = Table::new_with(BoardSize::CHESS, &pieces("B N"), &options, |progress| {
            heard.push((progress.mate_in, progress.won));
            if progress.mate_in < 5 { Continue(()) } else { Break(()) }
        });
        assert_eq!(result.unwrap_err(), Error::Cancelled);
        assert!(heard.is_sorted() && heard[heard.len() - 1].1 > 0.0);
        assert_eq!(heard.iter().filter(|progress| progress.0 >= 5).count(), 1);
    }
}

#[test]
fn threads_do_not_change_the_table() {
    for (board, names) in [("8x8", "B N"), ("6x5", "gold nN"), ("10x8", "R")] {
        let one = table(board, names);
        let two = Table::new(one.size(), &pieces(names), &threads(2)).unwrap();
        assert_eq!(one.stats(), two.stats());
        for seed in 0..20 {
            let start = one.won_position(Start::Random, seed).unwrap();
            assert_eq!(two.won_position(Start::Random, seed).unwrap(), start);
            assert_eq!(one.mating_line(&start), two.mating_line(&start));
        }
    }
}

#[test]
fn counts_of_threads_and_pieces_have_limits() {
    let make = |pieces: &[_], count| Table::new(BoardSize::CHESS, pieces, &threads(count));
    assert_refused(make(&pieces("R"), 0), "from 1 to 256, not 0");
    assert_refused(make(&pieces("R"), 257), "from 1 to 256, not 257");
    assert_refused(make(&[], 1), "needs a piece");
    assert_refused(make(&pieces("N N N N"), 1), "not 4");
}

#[test]
#[ignore = "takes half a minute and 2.5 GB"]
fn a_mate_too_long_for_a_byte_is_played_out_in_full() {
    let mut options = threads(2);
    options.memory_mb = 3 << 10;
    let table = Table::new("13x16".parse().unwrap(), &pieces("dabbaba silver"), &options).unwrap();
    for moves in [255, 256, 257, 412] {
        let start = table.won_position(Start::MateIn(moves), 1).unwrap();
        assert_eq!(table.mating_line(&start).unwrap().len() as u32, 2 * moves - 1);
    }
    assert_eq!(table.stats().longest_mate(), Some(412));
}
