//! Calls on games.

#![allow(unsafe_op_in_unsafe_fn, reason = "every line is a C call")]

use nemoroth::game::*;
use nemoroth::moves::*;
use nemoroth::pieces::nemoroth_piece;
use nemoroth::position::*;

use super::Handles;
use super::caller::{Caller, pointer, succeeded};

const FENS: &[&str] = &[
    "walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w",
    "8/8/2(HpbM)5/8/4dL3/W7/8/7h w a1:10,a2:10 14 strict-flight",
    "wal2law/hh1h1hhh/1h3g2/4h3/2b1H3/H1H1H3/H1H1H3/WALGdL1A1 b h1:6 9",
    "8/8/8/8/8/8/8/8 b",
];

pub unsafe fn making(c: &Caller, held: &Handles) {
    let game = c.handle(&held.games);
    let games = &held.games;
    match c.below(6) {
        0 => c.make(games, |out| nemoroth_game_copy(game.as_ref(), out)),
        1 => games.free_one(),
        2 => {
            let mut pieces =
                c.list(|to, room, count| nemoroth_game_pieces(game.as_ref(), to, room, count));
            for _ in 0..c.below(4) {
                let [square, kind, color, state] = [64, 8, 2, 3].map(|bound| c.number(bound) as u8);
                pieces.push(nemoroth_piece { square, kind, color, state });
            }
            let pieces = pieces.into_boxed_slice();
            let mut setup: nemoroth_setup = std::mem::zeroed();
            setup.pieces = pieces.as_ptr();
            setup.piece_count = pieces.len();
            setup.turn = c.number(2);
            setup.move_number = c.number(9);
            setup.rules = c.number(64).into();
            setup.ichor[c.below(64)] = c.number(11) as u8;
            c.make(games, |out| {
                c.growing(setup, 0, |setup| {
                    c.detailed(|error| nemoroth_game_from_setup(setup, out, error))
                })
            });
        }
        _ => {
            let fen = c.text(FENS);
            c.make(games, |out| {
                c.detailed(|error| nemoroth_game_new(pointer(&fen), c.number(64), out, error))
            });
        }
    }
}

/// Mostly a legal move.
pub unsafe fn some_move(c: &Caller, game: Option<&nemoroth_game>) -> nemoroth_move {
    let legal = c.list(|to, room, count| nemoroth_game_legal_moves(game, to, room, count));
    c.pick(&legal)
        .filter(|_| !c.rarely())
        .unwrap_or_else(|| u32::from_le_bytes(c.bytes()) >> c.below(17))
}

pub unsafe fn playing(c: &Caller, held: &Handles) {
    let handle = c.handle(&held.games);
    let game = handle.as_ref();
    let turn = some_move(c, handle.as_ref());
    match c.below(8) {
        0 => _ = c.value(|out| nemoroth_game_undo(handle.as_mut(), out)),
        1 => {
            let written =
                c.string(|to, room, length| nemoroth_game_algebraic(game, turn, to, room, length));
            let text = written.clone().or_else(|| c.text(&["Bd3", "a3", "b1b1"]));
            let read = c.value(|out| {
                c.detailed(|error| nemoroth_game_parse_move(game, pointer(&text), out, error))
            });
            let legal = c.list(|to, room, count| nemoroth_game_legal_moves(game, to, room, count));
            let must_read_back = written.is_some() && legal.contains(&turn);
            if must_read_back && let Some(read) = read {
                assert_eq!(read, turn);
            }
        }
        2 => {
            let [from, to, kind] =
                [nemoroth_move_from(turn), nemoroth_move_to(turn), nemoroth_move_kind(turn)]
                    .map(|part| if c.rarely() { c.number(65) } else { part });
            c.value(|out| {
                c.detailed(|error| nemoroth_game_find_move(game, from, to, kind, out, error))
            });
        }
        3 => {
            let line = [turn, some_move(c, game)];
            c.string(|to, room, length| nemoroth_move_text(turn, to, room, length));
            c.string(|to, room, length| {
                nemoroth_game_algebraic_line(game, line.as_ptr(), 2, to, room, length)
            });
        }
        4 => {
            c.list(|to, room, count| {
                c.detailed(|error| nemoroth_game_effects(game, turn, to, room, count, error))
            });
            c.string(|to, room, length| nemoroth_game_effects_text(game, turn, to, room, length));
        }
        _ => {
            let fen = || {
                c.string(|to, room, length| nemoroth_game_fen(handle.as_ref(), to, room, length))
            };
            let before = fen();
            let played =
                succeeded(c.detailed(|error| nemoroth_game_play(handle.as_mut(), turn, error)));
            if let (Some(before), Some(after)) = (before, fen()) {
                assert_eq!(before != after, played);
            }
        }
    }
}

pub unsafe fn looking(c: &Caller, held: &Handles) {
    let game = c.handle(&held.games).as_ref();
    let square = c.number(64);
    let color = c.number(2);
    let form = c.number(3);
    match c.below(10) {
        0 => _ = c.filled(|state| nemoroth_game_state(game, state)),
        1 => _ = c.list(|to, room, count| nemoroth_game_moves(game, to, room, count)),
        2 => _ = c.string(|to, room, length| nemoroth_game_start_fen(game, to, room, length)),
        3 => _ = c.list(|to, room, count| nemoroth_game_occupants(game, square, to, room, count)),
        4 => _ = c.value(|out| nemoroth_game_ichor(game, square, out)),
        5 => _ = c.value(|out| nemoroth_game_gaze(game, color, out)),
        6 => _ = c.value(|out| nemoroth_game_range(game, color, out)),
        7 => _ = c.list(|to, room, count| nemoroth_game_compelled(game, color, to, room, count)),
        8 => {
            _ = c.string(|to, room, length| {
                nemoroth_game_compelled_text(game, color, to, room, length)
            })
        }
        _ => {
            _ = c.string(|to, room, length| {
                nemoroth_game_diagram(game, form, color, to, room, length)
            })
        }
    }
}
