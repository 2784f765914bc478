//! The search allocates for each depth that it reports, never for a node, and a reason in
//! proportion to its limits.

use nemoroth_core::Game;
use nemoroth_search::{Engine, Limits, Stop};

#[test]
fn allocations_do_not_grow_with_nodes() {
    let mut engine = Engine::default();
    let game = Game::default();
    let counted = allocation_counter::measure(|| {
        assert_eq!(engine.analyse(&game, &Limits::nodes(200_000)).nodes, 200_000);
    });
    assert!(counted.count_total < 200, "{} allocations", counted.count_total);
}

#[test]
fn a_quick_reason_takes_little_memory() {
    let engine = Engine::default();
    let game = Game::default();
    let counted = allocation_counter::measure(|| {
        assert!(engine.hint(&game, &Limits::nodes(10_000), &Stop::default()).is_some());
    });
    // An engine takes some 3 MiB beside its hash table, which by default has 16.
    assert!(counted.bytes_max < 8 << 20, "{} bytes", counted.bytes_max);
}
