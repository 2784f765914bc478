use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use nemoroth::error::*;
use nemoroth::game::*;
use nemoroth::moves::*;
use nemoroth::pieces::*;
use nemoroth::position::*;
use nemoroth::record::*;
use nemoroth::tree::*;

use crate::{Status, failure, handle, list, new_game, text, value};

fn fen(game: &nemoroth_game) -> String {
    text(|buffer, size, length| unsafe { nemoroth_game_fen(Some(game), buffer, size, length) })
}

#[test]
fn a_record_refuses_a_false_tag_and_keeps_paragraphs() {
    let source = c"{One\n\nTwo} 1. Bd3 *";
    let records = handle(|out| unsafe { nemoroth_records_new(source.as_ptr(), 0, out, None) });
    let mut record = handle(|out| nemoroth_records_get(Some(&records), 0, out, None));
    for (value, status) in [(c"Chess", Status::ProtectedTag), (c"Nemoroth", Status::Ok)] {
        let name = c"Variant".as_ptr();
        assert_eq!(
            unsafe { nemoroth_record_set_tag(Some(&mut record), name, value.as_ptr()) },
            status
        );
    }
    let typed = c"Plans:\n\n- a\n- b".as_ptr();
    assert_eq!(unsafe { nemoroth_record_set_comment(Some(&mut record), 0, 1, typed) }, Status::Ok);
    let comments = [0, 1].map(|place| {
        text(|buffer, size, length| unsafe {
            nemoroth_record_comment(Some(&record), 0, place, buffer, size, length)
        })
    });
    assert_eq!(comments, ["One\n\nTwo", "Plans:\n\n- a\n- b"]);
}

#[test]
fn a_record_gives_a_game_that_explains_itself() {
    let source = c"[White \"Zoë\"]\n\n1. Bd3 {bold} Gb6 2. Be5 Gd4 *\n\n[White \"?\"]\n\n1. Hab3 *";
    let records = handle(|out| unsafe { nemoroth_records_new(source.as_ptr(), 0, out, None) });
    assert_eq!(value(|count| nemoroth_records_count(Some(&records), count)), 2);
    failure(Status::InvalidRecord, "line 7", |error| {
        nemoroth_records_get(Some(&records), 1, None, error)
    });
    assert_eq!(nemoroth_records_get(Some(&records), 2, None, None), Status::OutOfRange);

    let record = handle(|out| nemoroth_records_get(Some(&records), 0, out, None));
    let pgn = text(|buffer, size, length| unsafe {
        nemoroth_record_pgn(Some(&record), buffer, size, length)
    });
    assert!(pgn.contains("Zoë") && pgn.contains("{bold}"), "{pgn}");

    let game = handle(|out| nemoroth_record_game(Some(&record), out));
    let compelled = list(|buffer, size, count| unsafe {
        nemoroth_game_compelled(Some(&game), 0, buffer, size, count)
    });
    let seen: Vec<_> = compelled.iter().map(|one| (one.piece.square, one.ghast)).collect();
    assert_eq!(seen, [(9, 27), (11, 27), (13, 27), (36, 27)]);
    let refusal = failure(Status::IllegalMove, "must flee the Ghast on d4", |error| {
        nemoroth_game_find_move(Some(&game), 15, 23, nemoroth_kind::None as u32, None, error)
    });
    assert_eq!(nemoroth_error_reason(Some(&refusal)), nemoroth_reason::SavesNothing);
}

#[test]
fn a_move_has_effects_and_can_be_undone() {
    let mut game = new_game();
    let start = fen(&game);
    let mv =
        value(|mv| unsafe { nemoroth_game_parse_move(Some(&game), c"Bd3".as_ptr(), mv, None) });
    assert_eq!((nemoroth_move_from(mv), nemoroth_move_to(mv), nemoroth_move_kind(mv)), (4, 19, 0));
    let effects = list(|buffer, size, count| unsafe {
        nemoroth_game_effects(Some(&game), mv, buffer, size, count, None)
    });
    let seen: Vec<_> = effects.iter().map(|one| (one.kind, one.piece.square, one.to)).collect();
    let petrified = nemoroth_effect_kind::Petrified as u8;
    assert_eq!(seen, [(0, 4, 19), (petrified, 10, 64), (petrified, 12, 64)]);

    assert_eq!(nemoroth_game_play(Some(&mut game), mv, None), Status::Ok);
    assert_eq!(value(|undone| nemoroth_game_undo(Some(&mut game), undone)), mv);
    assert_eq!(nemoroth_game_undo(Some(&mut game), None), Status::NotFound);
    assert_eq!(fen(&game), start);
}

#[test]
fn a_setup_is_validated() {
    let leaf_pile =
        nemoroth_piece { square: 0, kind: 2, color: 1, state: NEMOROTH_STATE_DIGESTING };
    let pieces = [leaf_pile, nemoroth_piece { square: 0, kind: 7, color: 2, state: 0 }];
    let mut setup: nemoroth_setup = unsafe { std::mem::zeroed() };
    setup.size = size_of_val(&setup);
    setup.pieces = pieces.as_ptr();
    setup.piece_count = 1;
    setup.ichor[1] = 7;
    setup.turn = 1;
    setup.rules = 1;
    let game = handle(|out| unsafe { nemoroth_game_from_setup(&setup, out, None) });
    assert_eq!(fen(&game), "8/8/8/8/8/8/8/dl7 b b1:7 1 strict-flight");

    for (count, status, words) in
        [(2, Status::InvalidPosition, "shares"), (usize::MAX, Status::OutOfRange, "list")]
    {
        setup.piece_count = count;
        failure(status, words, |error| unsafe { nemoroth_game_from_setup(&setup, None, error) });
    }
}

#[test]
fn bad_text_leaves_the_output_alone() {
    let mut out = MaybeUninit::new(null_mut());
    for (fen, status, words) in
        [(c"8/8 w", Status::InvalidPosition, "8 ranks"), (c"8/\xff", Status::InvalidUtf8, "byte 2")]
    {
        failure(status, words, |error| unsafe {
            nemoroth_game_new(fen.as_ptr(), 0, Some(&mut out), error)
        });
    }
    assert!(unsafe { out.assume_init() }.is_null());
    let game = new_game();
    for (text, status, words) in
        [(c"a3", Status::AmbiguousMove, "Haa3"), (c"O-O", Status::UnreadableMove, "O-O")]
    {
        failure(status, words, |error| unsafe {
            nemoroth_game_parse_move(Some(&game), text.as_ptr(), None, error)
        });
    }
}

#[test]
fn a_short_buffer_gets_the_size_and_nothing_else() {
    let game = new_game();
    let needed = fen(&game).len();
    let mut buffer = [1; 100];
    let mut length = MaybeUninit::new(0);
    for (start, capacity) in [(buffer.as_mut_ptr(), needed), (null_mut(), 0)] {
        let status = unsafe { nemoroth_game_fen(Some(&game), start, capacity, Some(&mut length)) };
        assert_eq!((status, unsafe { length.assume_init() }), (Status::BufferTooSmall, needed));
    }
    assert_eq!(buffer, [1; 100]);
    assert_eq!(
        unsafe { nemoroth_game_fen(Some(&game), buffer.as_mut_ptr(), needed + 1, None) },
        Status::Ok
    );
    assert_eq!(buffer[needed..needed + 2], [0, 1]);
}

#[test]
fn null_pointers_are_refused() {
    let game = new_game();
    let statuses = unsafe {
        [
            nemoroth_game_new(null(), 0, None, None),
            nemoroth_game_from_setup(null(), None, None),
            nemoroth_game_copy(None, None),
            nemoroth_game_state(Some(&game), null_mut()),
            nemoroth_game_play(None, 1, None),
            nemoroth_game_fen(Some(&game), null_mut(), 100, None),
            nemoroth_game_legal_moves(None, null_mut(), 0, None),
            nemoroth_game_parse_move(Some(&game), null(), None, None),
            nemoroth_game_algebraic_line(Some(&game), null(), 1, null_mut(), 0, None),
            nemoroth_records_new(null(), 0, None, None),
            nemoroth_record_set_tag(None, c"a".as_ptr(), c"b".as_ptr()),
        ]
    };
    assert_eq!(statuses, [Status::NullPointer; 11]);
    nemoroth_game_free(None);
    assert_eq!(unsafe { CStr::from_ptr(nemoroth_error_message(None)) }, c"success");
}

#[test]
fn numbers_out_of_range_are_refused() {
    let mut game = new_game();
    let statuses = unsafe {
        [
            nemoroth_game_new(null(), 1 << 20, None, None),
            nemoroth_game_ichor(Some(&game), 64, None),
            nemoroth_game_gaze(Some(&game), 2, None),
            nemoroth_game_diagram(Some(&game), 3, 0, null_mut(), 0, None),
            nemoroth_game_find_move(Some(&game), 0, 1, 9, None, None),
            nemoroth_game_play(Some(&mut game), NEMOROTH_NO_MOVE, None),
            nemoroth_game_play(Some(&mut game), u32::MAX, None),
        ]
    };
    assert_eq!(statuses, [Status::OutOfRange; 7]);
    assert_eq!(unsafe { CStr::from_ptr(nemoroth_status_message(-5)) }, c"unknown status");
}

#[test]
fn of_all_numbers_only_the_legal_moves_play() {
    let mut game = new_game();
    let mut legal = list(|buffer, size, count| unsafe {
        nemoroth_game_legal_moves(Some(&game), buffer, size, count)
    });
    legal.sort_unstable();
    let plays = |&mv: &u32| match nemoroth_game_play(Some(&mut game), mv, None) {
        Status::Ok => nemoroth_game_undo(Some(&mut game), None) == Status::Ok,
        status => status != Status::IllegalMove,
    };
    assert_eq!((1..=0xffff).filter(plays).collect::<Vec<_>>(), legal);
}

#[test]
fn an_older_callers_struct_is_not_overrun() {
    let game = new_game();
    let mut state =
        nemoroth_state { size: size_of::<usize>() + 8, winner: 77, ..Default::default() };
    assert_eq!(unsafe { nemoroth_game_state(Some(&game), &mut state) }, Status::Ok);
    assert_eq!((state.move_number, state.winner), (1, 77));
    state.size = 0;
    assert_eq!(unsafe { nemoroth_game_state(Some(&game), &mut state) }, Status::BadStruct);
}
