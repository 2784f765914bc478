use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::ptr::{from_mut, null, null_mut};

use libc::{c_char, c_void};
use nemoroth::endgame::limit::*;
use nemoroth::endgame::material::*;
use nemoroth::endgame::piece::*;
use nemoroth::endgame::probe::*;
use nemoroth::endgame::table::*;
use nemoroth::endgame::work::*;
use nemoroth::error::nemoroth_error;
use nemoroth::pieces::nemoroth_color;

use crate::{Out, Status, failure, handle, list, text};

const MATE_IN_TWO: &CStr = c"k7/8/2K5/8/8/8/8/7R w";

fn options(threads: u32, memory_mb: u32) -> nemoroth_table_options {
    nemoroth_table_options {
        size: size_of::<nemoroth_table_options>(),
        threads,
        memory_mb,
        ..Default::default()
    }
}

fn make(
    pieces: &[&CStr],
    side: u32,
    options: &nemoroth_table_options,
    table: Out<*mut nemoroth_table>,
    error: Out<*mut nemoroth_error>,
) -> Status {
    let names: Vec<_> = pieces.iter().map(|name| name.as_ptr()).collect();
    let count = names.len();
    let names = names.as_ptr();
    unsafe { nemoroth_table_new(names, count, side, side, options, None, null_mut(), table, error) }
}

fn new_table(pieces: &[&CStr]) -> Box<nemoroth_table> {
    handle(|table| make(pieces, 8, &options(2, 0), table, None))
}

fn stats(table: &nemoroth_table) -> nemoroth_stats {
    let mut stats = nemoroth_stats { size: size_of::<nemoroth_stats>(), ..Default::default() };
    assert_eq!(unsafe { nemoroth_table_stats(Some(table), &mut stats) }, Status::Ok);
    stats
}

fn probe(table: &nemoroth_table, fen: &CStr) -> nemoroth_probe {
    let mut probe = nemoroth_probe { size: size_of::<nemoroth_probe>(), ..Default::default() };
    let status = unsafe { nemoroth_table_probe(Some(table), fen.as_ptr(), &mut probe, None) };
    assert_eq!(status, Status::Ok);
    probe
}

fn string(array: &[c_char]) -> &str {
    unsafe { CStr::from_ptr(array.as_ptr()) }.to_str().unwrap()
}

#[test]
fn stats_and_histograms_agree() {
    let rook = new_table(&[c"rook"]);
    let totals = stats(&rook);
    assert_eq!((totals.files, totals.longest_mate, totals.checkmates), (8, 16, 216));
    let histogram = |turn| {
        list(|buffer, room, count| unsafe {
            nemoroth_table_histogram(Some(&rook), turn as u32, buffer, room, count)
        })
    };
    let wins = histogram(nemoroth_color::White);
    let losses = histogram(nemoroth_color::Black);
    assert_eq!((wins.len(), wins.iter().sum()), (17, totals.white_won));
    assert_eq!((losses[0], losses.iter().sum()), (216, totals.black_lost));
    let no_colour = unsafe { nemoroth_table_histogram(Some(&rook), 2, null_mut(), 0, None) };
    assert_eq!(no_colour, Status::OutOfRange);
    assert_eq!(stats(&new_table(&[c"N"])).longest_loss, -1);
}

#[test]
fn the_mating_line_can_be_played_to_the_mate() {
    let rook = new_table(&[c"R"]);
    let table = Some(&*rook);
    let start = MATE_IN_TWO.as_ptr();
    let moves =
        list(|to, room, n| unsafe { nemoroth_table_moves(table, start, to, room, n, None) });
    assert_eq!((moves.len(), moves[0].plies), (21, 3));
    assert_eq!(moves[0].text, probe(&rook, MATE_IN_TWO).best.text);

    let line =
        list(|to, room, n| unsafe { nemoroth_table_mating_line(table, start, to, room, n, None) });
    let values: Vec<_> = line.iter().map(|mv| (mv.result, mv.plies)).collect();
    assert_eq!(values, [(1, 3), (2, 2), (1, 1)]);
    let end = line.iter().fold(MATE_IN_TWO.to_owned(), |fen, mv| {
        let next = text(|to, room, n| unsafe {
            nemoroth_table_play(table, fen.as_ptr(), mv.algebraic.as_ptr(), to, room, n, None)
        });
        CString::new(next).unwrap()
    });
    let mated = probe(&rook, &end);
    assert_eq!((mated.result, mated.plies, string(&mated.best.text)), (2, 0, ""));
}

#[test]
fn a_position_brings_its_board_and_letters() {
    let fen = c"K3/4/1k2/4/4/4/4/4/4/4/3z/4 b";
    let legend = c"z=chancellor".as_ptr();
    let table = handle(|table| unsafe {
        nemoroth_table_for_position(fen.as_ptr(), legend, null(), None, null_mut(), table, None)
    });
    assert_eq!(
        text(|to, room, n| unsafe { nemoroth_table_legend(Some(&table), to, room, n) }),
        "Z=RN"
    );
    assert_eq!((stats(&table).files, stats(&table).ranks), (4, 12));
    let best = probe(&table, fen).best;
    assert_eq!((string(&best.text), string(&best.algebraic)), ("d2d12", "Zd12#"));
    assert_eq!([best.from_file, best.from_rank, best.to_file, best.to_rank], [3, 1, 3, 11]);
    assert_eq!(probe(&table, fen).result, nemoroth_table_result::Win as u32);
}

#[test]
fn a_callback_hears_of_progress_and_can_cancel() {
    unsafe extern "C" fn until_five(report: *const nemoroth_table_report, won: *mut c_void) -> i32 {
        unsafe {
            *won.cast::<f32>() = (*report).won;
            i32::from((*report).mate_in == 5)
        }
    }
    let mut won = 0.0f32;
    let mut table = MaybeUninit::new(null_mut());
    let fen = MATE_IN_TWO.as_ptr();
    let data = from_mut(&mut won).cast();
    failure(Status::Cancelled, "cancelled", |error| unsafe {
        let options = options(2, 0);
        let table = Some(&mut table);
        nemoroth_table_for_position(fen, null(), &options, Some(until_five), data, table, error)
    });
    assert!(won > 0.0 && won < 1.0 && unsafe { table.assume_init() }.is_null());
}

#[test]
fn a_table_that_cannot_be_made_names_the_cause() {
    let refused = |status, words, pieces: &[&CStr], side, options| {
        let mut table = MaybeUninit::uninit();
        failure(status, words, |error| make(pieces, side, &options, Some(&mut table), error));
    };
    let usual = options(0, 0);
    refused(Status::InvalidPiece, "crooked", &[c"zB"], 8, usual);
    refused(Status::InvalidPiece, "name both kings", &[c"Q vs K"], 8, usual);
    refused(Status::InvalidPiece, "needs a piece", &[], 8, usual);
    refused(Status::InvalidPiece, "not 4", &[c"N"; 4], 8, usual);
    refused(Status::InvalidUtf8, "UTF-8", &[c"\xff"], 8, usual);
    refused(Status::OutOfRange, "264x264", &[c"R"], 264, usual);
    refused(Status::OutOfRange, "threads", &[c"R"], 8, options(257, 0));
    refused(Status::TooLarge, "limit is 1 MiB", &[c"B", c"N"], 16, options(0, 1));
    refused(Status::BadStruct, "size", &[c"R"], 8, nemoroth_table_options::default());
    assert_eq!(make(&[c"R"], 8, &usual, None, None), Status::NullPointer);
    for names in [null(), [null()].as_ptr()] {
        failure(Status::NullPointer, "NULL", |error| unsafe {
            let mut table = MaybeUninit::uninit();
            nemoroth_table_new(names, 1, 8, 8, null(), None, null_mut(), Some(&mut table), error)
        });
    }
    nemoroth_table_free(None);
}

#[test]
fn a_lookup_refuses_what_is_not_the_tables() {
    let rook = new_table(&[c"R"]);
    let table = Some(&*rook);
    let start = MATE_IN_TWO.as_ptr();
    for fen in [c"nonsense", c"k7/8/2K5/8/8/8/8/6Q1 w", c"k3/4/2K1/3R w", c"k1K/3/2R w"] {
        let status = unsafe { nemoroth_table_probe(table, fen.as_ptr(), null_mut(), None) };
        assert_eq!(status, Status::InvalidPosition, "{fen:?}");
    }
    unsafe {
        assert_eq!(nemoroth_table_probe(None, start, null_mut(), None), Status::NullPointer);
        assert_eq!(nemoroth_table_probe(table, null(), null_mut(), None), Status::NullPointer);
        assert_eq!(nemoroth_table_probe(table, start, null_mut(), None), Status::NullPointer);
        let mut count = MaybeUninit::uninit();
        let asked = nemoroth_table_mating_line(table, start, null_mut(), 0, Some(&mut count), None);
        assert_eq!((asked, count.assume_init()), (Status::BufferTooSmall, 3));
    }
    failure(Status::NoSuchMove, "b7", |error| unsafe {
        nemoroth_table_play(table, start, c"Kb7".as_ptr(), null_mut(), 0, None, error)
    });
}

#[test]
fn material_is_judged_under_a_rule_and_a_legend() {
    let judge = |fen: &CStr, legend: &CStr, rule| {
        let mut out =
            nemoroth_material { size: size_of::<nemoroth_material>(), ..Default::default() };
        let fen = fen.as_ptr();
        let legend = legend.as_ptr();
        match unsafe {
            nemoroth_material_judge(fen, legend, rule, null(), None, null_mut(), &mut out, None)
        } {
            Status::Ok => Ok([
                out.verdict,
                out.draw,
                out.white_can_mate,
                out.black_can_mate,
                out.assumed as u32,
            ]),
            status => Err(status),
        }
    };
    let knights = c"8/8/8/4k3/8/3K4/8/1N4N1 w";
    let fairy = c"8/8/8/4k3/8/3K4/8/a7 w";
    assert_eq!(judge(knights, c"", nemoroth_draw_rule::Practical as u32), Ok([1, 1, 1, 0, 0]));
    assert_eq!(judge(knights, c"", nemoroth_draw_rule::Fide as u32), Ok([1, 0, 1, 0, 0]));
    assert_eq!(judge(fairy, c"A=archbishop", 0), Ok([0, 0, 0, 1, 0]));
    assert_eq!(judge(fairy, c"A=alfil", 1), Ok([2, 1, 0, 0, 0]));
    assert_eq!(judge(c"k7/1Q6/8/8/8/8/8/7K b", c"", 0), Ok([0, 0, 1, 0, 1]));
    assert_eq!(judge(fairy, c"", 0), Err(Status::InvalidPiece));
    assert_eq!(judge(fairy, c"A", 0), Err(Status::InvalidPiece));
    assert_eq!(judge(knights, c"", 2), Err(Status::OutOfRange));
}

#[test]
fn an_endings_name_gives_its_pieces_and_disputed_notation_a_note() {
    let bishops = stats(&handle(|table| make(&[c"KBBK"], 5, &options(1, 0), table, None)));
    assert!(bishops.like_colors.white_legal > 0 && bishops.white_won > 0);
    assert_eq!(bishops.unlike_colors.white_won, bishops.white_won);
    let notes = |pieces: &CStr| {
        text(|to, room, n| unsafe { nemoroth_betza_notes(pieces.as_ptr(), to, room, n, None) })
    };
    assert!(notes(c"R fK").ends_with("here fK means fWfF"));
    assert_eq!(notes(c"KBNK"), "");
}

#[test]
fn answers_follow_the_move_limit() {
    let limited = |move_limit| nemoroth_table_options { move_limit, ..options(1, 0) };
    let late = c"8/8/8/4k3/8/8/8/R3K3 w - - 95 120";
    for (limit, category, dtz) in [
        (0, nemoroth_category::CursedWin, 27),
        (5, nemoroth_category::CursedWin, 27),
        (NEMOROTH_NO_MOVE_LIMIT as usize, nemoroth_category::Win, -1),
    ] {
        let rook = handle(|table| make(&[c"R"], 8, &limited(limit), table, None));
        let found = probe(&rook, late);
        assert_eq!((found.plies, found.category, found.dtz), (27, category as u32, dtz));
        let totals = stats(&rook);
        assert_eq!(totals.white_cursed > 0, limit == 5);
        assert_eq!(totals.outlook != totals.outlook_without_limit, limit == 5);
        let unknown = unsafe {
            nemoroth_table_prepare(Some(&rook), 99, null(), None, null_mut(), None, None)
        };
        assert_eq!(unknown, Status::OutOfRange);
    }
}
