//! Sequences of C calls, right and wrong, but all within the header's contract.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "this plays the C caller")]

mod caller;
mod endgames;
mod engines;
mod games;
mod learning;
mod records;

use nemoroth::analysis::{nemoroth_analysis, nemoroth_analysis_free};
use nemoroth::endgame::table::{nemoroth_table, nemoroth_table_free};
use nemoroth::engine::{nemoroth_engine, nemoroth_engine_free};
use nemoroth::game::{nemoroth_game, nemoroth_game_free};
use nemoroth::record::{nemoroth_record, nemoroth_record_free};
use nemoroth::review::{nemoroth_review, nemoroth_review_free};
use nemoroth::solver::{nemoroth_solver, nemoroth_solver_free};

use crate::input::Input;
use caller::{Caller, Pool};

/// The handles that a program holds.
struct Handles {
    games: Pool<nemoroth_game>,
    records: Pool<nemoroth_record>,
    engines: Pool<nemoroth_engine>,
    analyses: Pool<nemoroth_analysis>,
    reviews: Pool<nemoroth_review>,
    solvers: Pool<nemoroth_solver>,
    tables: Pool<nemoroth_table>,
}

extern "C" fn free_engine(engine: Option<Box<nemoroth_engine>>) {
    unsafe { nemoroth_engine_free(engine.map_or(std::ptr::null_mut(), Box::into_raw)) }
}

pub fn calls(bytes: &[u8]) {
    const MOST_CALLS: usize = 100;
    let caller = Caller(Input::new(bytes));
    let held = Handles {
        games: Pool::new(nemoroth_game_free),
        records: Pool::new(nemoroth_record_free),
        engines: Pool::new(free_engine),
        analyses: Pool::new(nemoroth_analysis_free),
        reviews: Pool::new(nemoroth_review_free),
        solvers: Pool::new(nemoroth_solver_free),
        tables: Pool::new(nemoroth_table_free),
    };
    let topics: [unsafe fn(&Caller, &Handles); 11] = [
        games::making,
        games::playing,
        games::looking,
        records::records,
        records::trees,
        learning::arrays,
        engines::searching,
        engines::results,
        engines::solving,
        endgames::tables,
        records::annotations,
    ];
    for _ in (0..MOST_CALLS).take_while(|_| !caller.is_empty()) {
        unsafe { topics[caller.below(topics.len())](&caller, &held) };
    }
}
