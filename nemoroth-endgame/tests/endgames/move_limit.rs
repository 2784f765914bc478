//! The fifty-move rule, and other limits.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use fastrand::Rng;
use nemoroth_endgame::Category::{BlessedLoss, CursedWin, Draw, Loss, Win};
use nemoroth_endgame::{
    ClockedTable, DrawRule, Ending, Error, Judgement, MoveLimit, Outlook, Position, Practice,
    Question, Ruling, Start, Table, TableOptions,
};

use crate::naive::{self, Solved};
use crate::{assert_refused, position, table, table_for, versus};

fn limited(table: impl Into<Arc<Table>>, moves: u32) -> ClockedTable {
    ClockedTable::new(table, MoveLimit::new(moves).unwrap())
}

/// Holds a table to the naive solver, under a limit that spoils some of its wins. The first of the
/// `solved` states are the `placements` of all the men.
pub fn compare(
    table: Table,
    ending: &naive::Ending,
    solved: &[Solved],
    placements: usize,
    random: &mut Rng,
) {
    // A generator of its own leaves the caller's pieces as they are.
    let mut random = Rng::with_seed(random.get_seed());
    let moves = random.u32(1..=(table.stats().longest_mate().unwrap_or(0) / 2).clamp(1, 5));
    let limit = 2 * moves as usize;
    let results = ending.solve_with_clock(solved, limit);
    let category =
        |number: usize, clock: usize| match (results[clock][number], solved[number].plies) {
            (1, _) => Win,
            (-1, _) => Loss,
            (_, None) => Draw,
            (_, Some(plies)) if plies % 2 == 1 => CursedWin,
            _ => BlessedLoss,
        };
    let clocked = limited(table, moves);

    let stats = clocked.stats().unwrap();
    let numbers = |white: bool, wanted| {
        (0..placements)
            .filter(move |&it| solved[it].state.white_to_move == white && category(it, 0) == wanted)
    };
    let sorts = [(true, CursedWin), (true, BlessedLoss), (false, CursedWin), (false, BlessedLoss)];
    assert_eq!(
        [stats.white_cursed, stats.white_blessed, stats.black_cursed, stats.black_blessed],
        sorts.map(|(white, wanted)| numbers(white, wanted).count() as u64),
        "{clocked:?}"
    );
    let quiet = numbers(true, CursedWin).filter(|&it| ending.is_quiet(&solved[it].state));
    assert_eq!(stats.quiet_cursed, quiet.count() as u64, "{clocked:?}");

    for (number, Solved { state, plies, .. }) in solved.iter().enumerate() {
        if random.usize(..solved.len()) >= if state.passed.is_some() { 3_000 } else { 300 } {
            continue;
        }
        let clock = random.usize(..=limit);
        let fen = format!("{} {clock} 1", ending.fen(state, false));
        let position = clocked.table().variant().position(&fen).unwrap();
        let expected = category(number, clock);
        assert_eq!(clocked.probe(&position).unwrap().category, expected, "{clocked:?} {fen}");
        let best = clocked.best(&position).unwrap();
        assert!(best.is_none_or(|best| best.1.category == expected), "{clocked:?} {fen}");
        // The DTZ is what the latest clock that keeps the result leaves of the limit.
        let latest = (0..=limit).rfind(|&clock| results[clock][number] != 0);
        let dtz = latest.map(|clock| (limit - clock) as u32);
        let found = clocked.dtz(&position).unwrap();
        assert_eq!(found.filter(|&it| it as usize <= limit), dtz, "{clocked:?} {fen} {plies:?}");
        assert_eq!(found.is_some(), plies.is_some(), "{clocked:?} {fen}");
    }
}

fn rook_at(clock: u32) -> Position {
    position(&format!("8/8/8/4k3/8/8/8/R3K3 w - - {clock} 120"))
}

#[test]
fn a_mate_on_the_last_ply_counts() {
    let rook = Arc::new(table("8x8", "R"));
    let fifty = ClockedTable::new(rook.clone(), MoveLimit::default());
    for (clock, category) in [(0, Win), (73, Win), (74, CursedWin), (u32::MAX, CursedWin)] {
        let ruling = fifty.probe(&rook_at(clock)).unwrap();
        assert_eq!((ruling.category, ruling.value.plies()), (category, Some(27)), "{clock}");
    }
    assert_eq!(fifty.probe(&position("k6R/8/1K6/8/8/8/8/8 b - - 150 90")).unwrap().category, Loss);
    let unlimited = ClockedTable::new(rook, MoveLimit::NONE);
    assert_eq!(unlimited.probe(&rook_at(u32::MAX)).unwrap().category, Win);
}

#[test]
fn a_win_that_is_cursed_at_a_clock_of_0_has_a_dtz_past_the_limit() {
    let clocked = limited(versus("5x5", "Q vs R", &Default::default()), 2);
    // Without a capture the count goes on to the mate.
    let queen = position("5/5/2k2/5/1Q2K b");
    let mate = clocked.table().probe(&queen).unwrap().plies();
    assert!(mate > Some(5) && clocked.dtz(&queen) == Ok(mate));
    // A capture after which the mate takes too long counts from the limit.
    let capture = position("r4/5/3k1/5/Q2K1 w");
    let ruling = clocked.probe(&capture).unwrap();
    assert_eq!((ruling.category, ruling.dtz), (CursedWin, Some(5)));
}

#[test]
fn the_outlook_follows_the_limit() {
    let clocked = limited(table("8x8", "R"), 5);
    let stats = clocked.stats().unwrap();
    assert_eq!(stats.white_cursed, stats.wins[6..].iter().sum::<u64>());
    assert_eq!(stats.black_blessed, stats.losses[6..].iter().sum::<u64>());
    assert_eq!(stats.outlook(), Outlook::Seldom);
    assert_eq!(stats.outlook_without_limit(), Outlook::NearlyAlways);

    let clocked = limited(table("6x6", "B B"), 6);
    let stats = clocked.stats().unwrap();
    let unlike = stats.unlike_colors.unwrap();
    assert!(stats.white_cursed > 0);
    assert_eq!(
        [unlike.white_cursed, unlike.black_blessed, unlike.quiet_cursed],
        [stats.white_cursed, stats.black_blessed, stats.quiet_cursed]
    );
}

#[test]
fn nothing_is_worked_out_until_it_can_matter() {
    let early = position("8/8/8/8/8/4k3/P7/4K3 w - - 0 1");
    let late = position("8/8/8/8/8/8/P6k/4K3 w - - 99 80");
    let clocked = ClockedTable::new(table("8x8", "P"), MoveLimit::FIFTY);
    for question in [Question::Stats, Question::Probe(&early), Question::Moves(&early)] {
        assert_eq!(clocked.prepare(question, |_| Break(())), Ok(()), "{question:?}");
    }
    assert_eq!(clocked.memory(), clocked.table().memory());

    assert_eq!(clocked.prepare(Question::Probe(&late), |_| Break(())), Err(Error::Cancelled));
    clocked.prepare(Question::Probe(&late), |_| Continue(())).unwrap();
    assert!(!clocked.needs_work(Question::Dtz) && clocked.memory() > clocked.table().memory());
    let ruling = clocked.probe(&late).unwrap();
    assert_eq!((ruling.category, ruling.dtz), (Win, Some(1)));
}

#[test]
fn the_distances_count_against_the_memory_limit() {
    let mut options = TableOptions::default();
    let mut bytes = Vec::new();
    versus("6x6", "R vs P", &options).write_to(&mut bytes).unwrap();
    options.memory_mb = 1;
    let clocked = limited(Table::read_from(&bytes[..], &options).unwrap(), 50);
    assert_refused(clocked.prepare(Question::Dtz, |_| Continue(())), "the memory limit is");
}

#[test]
fn a_limit_is_a_number_or_none() {
    assert_eq!("None".parse(), Ok(MoveLimit::NONE));
    assert_eq!("50".parse(), Ok(MoveLimit::FIFTY));
    for text in ["0", "-1", "10001", "fifty", ""] {
        assert_refused(text.parse::<MoveLimit>(), "from 1 to 10000 moves, or none");
    }
}

#[test]
fn practice_keeps_every_win_and_every_draw_that_the_clock_leaves() {
    let clocked = Arc::new(limited(versus("5x5", "Q vs R", &Default::default()), 4));
    let mut endings = Vec::new();
    for seed in 0..200 {
        let start = clocked.table().won_position(Start::Random, seed).unwrap();
        let mut game = Practice::with_clock(clocked.clone(), start, DrawRule::Fide).unwrap();
        let Ruling { category, dtz, .. } = game.ruling();
        assert_eq!(game.is_short_of_moves(), category == CursedWin);
        while let Some(hint) = game.hint() {
            assert_eq!(game.play(hint), Ok(Judgement::Best), "{start}");
        }
        assert_eq!(game.endings() == [Ending::Checkmate], category == Win, "{start}");
        if category == Win {
            assert_eq!(clocked.line(&start).unwrap(), game.moves());
        }
        endings.push((category, dtz.is_some()));
        let chosen = clocked.won_position(Start::Random, seed).unwrap();
        assert_eq!(clocked.probe(&chosen).unwrap().category, Win);
    }
    assert!(endings.contains(&(Win, true)) && endings.contains(&(CursedWin, true)));
}

#[test]
fn practice_judges_by_the_clock() {
    for (fen, text, judgement) in [
        ("k7/8/1K6/8/8/8/8/7R w - - 98 80", "Rh2", Judgement::ThrewWin),
        ("1k6/8/1K6/8/8/8/8/7R b - - 98 80", "Ka8", Judgement::ThrewDraw),
        ("1k6/8/1K6/8/8/8/8/7R b - - 98 80", "Kc8", Judgement::Best),
        ("8/8/8/8/8/8/P6k/4K3 w - - 99 80", "Kf2", Judgement::ThrewWin),
    ] {
        let table = table_for(fen, "").unwrap();
        let mv = table.parse_move(&position(fen), text).unwrap();
        let mut game = Practice::new(table, position(fen), Default::default()).unwrap();
        assert_eq!(game.play(mv), Ok(judgement), "{fen} {text}");
    }
}

/// The totals are from the statistics of Ronald de Man's Syzygy tables.
#[test]
#[ignore = "five men on 8x8 take some seconds and 700 MB"]
fn two_bishops_against_knight_agree_with_syzygy() {
    let clocked = limited(versus("8x8", "KBBvKN", &Default::default()), 50);
    let stats = clocked.stats().unwrap();
    assert_eq!([stats.white_won(), stats.white_cursed], [296_351_248, 62_000_528]);
    assert_eq!([stats.black_lost(), stats.black_blessed], [254_849_248, 122_645_408]);
}

/// The positions are from `cursed.epd` of Joost VandeVondele's matetrack.
#[test]
#[ignore = "five men on 8x8 take some seconds and 1 GB"]
fn rook_and_bishop_against_rook_has_cursed_wins() {
    let fens = ["8/3B4/8/1R6/5r2/8/3K4/5k2 w", "k7/7r/3K4/8/6B1/8/4R3/8 w"];
    let clocked = limited(table_for(fens[0], "").unwrap(), 50);
    for fen in fens {
        assert_eq!(clocked.probe(&position(fen)).unwrap().category, CursedWin, "{fen}");
    }
}
