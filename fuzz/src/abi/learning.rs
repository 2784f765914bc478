//! Calls on planes, batches and rule options.

#![allow(unsafe_op_in_unsafe_fn, reason = "every line is a C call")]

use nemoroth::batch::*;
use nemoroth::learning::*;
use nemoroth::rules::*;

use super::Handles;
use super::caller::{Caller, Pool, pointer, succeeded};
use super::games::some_move;

pub unsafe fn arrays(c: &Caller, held: &Handles) {
    let game = c.handle(&held.games).as_ref();
    match c.below(7) {
        0 => _ = c.list(|to, room, count| nemoroth_game_planes(game, to, room, count)),
        1 => _ = c.list(|to, room, count| nemoroth_game_legal_mask(game, to, room, count)),
        2 => _ = c.value(|out| nemoroth_game_move_at(game, c.number(NEMOROTH_MOVE_INDICES), out)),
        3 => c.make(&held.games, |out| nemoroth_game_mirror(game, c.number(2), out)),
        4 => {
            let text = c.text(&["azgoroth", "Strict Flight, push_saves"]);
            let rules =
                c.value(|out| c.detailed(|error| nemoroth_rules_parse(pointer(&text), out, error)));
            c.string(|to, room, length| {
                nemoroth_rules_text(rules.unwrap_or(u32::MAX), to, room, length)
            });
        }
        5 => {
            let viewer = c.number(2);
            c.list(|to, room, count| nemoroth_game_planes_for(game, viewer, to, room, count));
        }
        _ => {
            let batches = Pool::new(nemoroth_batch_free);
            let count = c.below(3);
            c.make(&batches, |out| {
                c.detailed(|error| nemoroth_batch_new(game, c.below(3), c.number(3), out, error))
            });
            let index = c.value(|out| nemoroth_game_move_index(game, some_move(c, game), out));
            let indices = vec![index.unwrap_or(u32::MAX); count];
            let mut arrays =
                [1, NEMOROTH_PLANES * 64, NEMOROTH_MOVE_INDICES].map(|size| vec![0; count * size]);
            let [steps, planes, masks] = arrays.each_mut().map(|it| it.as_mut_ptr());
            let batch = c.handle(&batches);
            succeeded(nemoroth_batch_observe(batch.as_ref(), count, planes, masks));
            succeeded(c.detailed(|error| {
                nemoroth_batch_step(
                    batch.as_mut(),
                    indices.as_ptr(),
                    count,
                    steps,
                    planes,
                    masks,
                    error,
                )
            }));
            succeeded(nemoroth_batch_observe_final(batch.as_ref(), count, planes, masks));
            c.make(&held.games, |out| nemoroth_batch_final_game(batch.as_ref(), c.below(3), out));
            succeeded(nemoroth_batch_reset(batch.as_mut()));
        }
    }
}
