//! The search allocates for each depth that it reports, never for a node.

use nemoroth_core::Game;
use nemoroth_search::{Engine, Limits};

#[test]
fn allocations_do_not_grow_with_nodes() {
    let mut engine = Engine::default();
    let game = Game::default();
    let counted = allocation_counter::measure(|| {
        assert_eq!(engine.analyse(&game, &Limits::nodes(200_000)).nodes, 200_000);
    });
    assert!(counted.count_total < 200, "{} allocations", counted.count_total);
}
