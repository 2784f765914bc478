//! The files in `cases/`, whose README gives their sources.

use std::collections::HashMap;

use nemoroth_endgame::{BoardSize, Material, Start, Value};

use crate::{legend, options, position, table, table_for, versus};

fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines().skip(1).map(|line| line.split(',').collect())
}

#[test]
fn totals_on_8x8() {
    for row in rows(include_str!("../cases/endings-8x8.csv")) {
        let table = table("8x8", row[0]);
        let stats = table.stats();
        let counts = [
            stats.white_legal,
            stats.white_won(),
            stats.black_legal,
            stats.black_lost(),
            stats.checkmates(),
            stats.stalemates,
        ];
        assert_eq!(stats.longest_loss(), row[1].parse().ok(), "{row:?}");
        assert_eq!(counts.map(|count| count.to_string()), row[2..], "{row:?}");
    }
}

#[test]
fn histograms() {
    for piece in ["Q", "R"] {
        let stats = table("8x8", piece).stats().clone();
        let wins = (0..).zip(stats.wins).skip(1).map(|(moves, count)| ('w', 2 * moves - 1, count));
        let losses = (0..).zip(stats.losses).map(|(moves, count)| ('b', 2 * moves, count));
        let lines =
            wins.chain(losses).map(|(side, plies, n)| format!("{piece},{side},{plies},{n}"));
        let file = include_str!("../cases/histograms.csv");
        let expected: Vec<_> = file.lines().filter(|line| line.starts_with(piece)).collect();
        assert_eq!(lines.collect::<Vec<_>>(), expected);
    }
}

fn check_longest_mates(largest: bool) {
    for row in rows(include_str!("../cases/longest-mates.csv")) {
        let files = row[1].parse::<BoardSize>().unwrap().files();
        if largest == (row[0].contains(' ') && files > 10) {
            let table = table(row[1], row[0]);
            let moves = row[2].parse().unwrap();
            assert_eq!(table.stats().longest_mate(), Some(moves), "{row:?}");
            let line = table.mating_line(&table.won_position(Start::Longest, 1).unwrap()).unwrap();
            assert_eq!(line.len() as u32, 2 * moves - 1, "{row:?}");
        }
    }
}

#[test]
fn longest_mates() {
    check_longest_mates(false);
}

#[test]
#[ignore = "two pieces on 12x12 and 16x16 take about a minute and up to 1 GB"]
fn longest_mates_on_the_largest_boards() {
    check_longest_mates(true);
}

fn check_two_sided(largest: bool) {
    for row in rows(include_str!("../cases/two-sided.csv")) {
        let ending =
            if row[1].is_empty() { row[0].to_owned() } else { format!("{} vs {}", row[0], row[1]) };
        if largest
            == (row[2] == "8x8" && format!("{} {}", row[0], row[1]).split_whitespace().count() == 3)
        {
            let table = versus(row[2], &ending, &options(row[3]));
            let stats = table.stats();
            let counts =
                [stats.white_won(), stats.white_lost(), stats.black_won(), stats.black_lost()];
            assert_eq!(counts.map(|count| count.to_string()), row[4..8], "{row:?}");
            assert!(row[8] == "?" || stats.longest_mate() == row[8].parse().ok(), "{row:?}");
        }
    }
}

#[test]
fn defenders_pawns_hoppers_and_other_kings() {
    check_two_sided(false);
}

#[test]
#[ignore = "five men on 8x8 take some seconds and 500 MB"]
fn five_men() {
    check_two_sided(true);
}

#[test]
#[ignore = "five men on 8x8 take some seconds and 300 MB"]
fn three_knights_agree_with_syzygy_by_burnsides_lemma() {
    let table = table("8x8", "N N N");
    // Of the positions on the diagonal a1-h8, those that White wins with each side to move.
    let mut fixed = [0, 0];
    for places in
        (0..8_usize.pow(5)).map(|number| [0, 1, 2, 3, 4].map(|man| number >> (3 * man) & 7))
    {
        let rank = |rank: usize| match places.iter().position(|&place| place == rank) {
            Some(man) => format!("{rank}{}{}", &"KkNNN"[man..=man], 7 - rank).replace('0', ""),
            None => "8".to_owned(),
        };
        let board = (0..8).rev().map(rank).collect::<Vec<_>>().join("/");
        for (count, turn) in fixed
            .iter_mut()
            .zip(["w", "b"])
            .filter(|_| board.matches(char::is_alphabetic).count() == 5)
        {
            let value =
                format!("{board} {turn}").parse().and_then(|position| table.probe(&position));
            *count += u64::from(value.is_ok_and(|value| value != Value::Draw));
        }
    }
    let all = [table.stats().white_won(), table.stats().black_lost()];
    assert_eq!([0, 1].map(|turn| (all[turn] + 2 * fixed[turn]) / 8), [78_088_218, 76_832_508]);
}

/// The totals are from the statistics of Ronald de Man's Syzygy tables.
#[test]
fn two_like_pawns_agree_with_syzygy() {
    let stats = table("8x8", "P P").stats().clone();
    assert_eq!([stats.white_won(), stats.black_lost()], [7_110_060, 7_044_116]);
}

#[test]
fn probes() {
    let mut tables = HashMap::new();
    let files =
        [include_str!("../cases/probes.csv"), include_str!("../cases/probes-two-sided.csv")];
    for row in files.into_iter().flat_map(rows) {
        let position = position(row[0]);
        let mut letters: Vec<_> = position.pieces().map(|piece| piece.1).collect();
        letters.sort_unstable();
        let table = tables.entry(letters).or_insert_with(|| table_for(row[0], "").unwrap());
        let value: Value = table.probe(&position).unwrap();
        assert_eq!((value.name(), value.plies()), (row[1], row[2].parse().ok()), "{row:?}");
    }
}

#[test]
fn verdicts() {
    for row in rows(include_str!("../cases/material.csv")) {
        let Material { verdict, white_can_mate, black_can_mate, .. } =
            Material::of(&position(row[0]), &legend(row[1])).unwrap();
        assert_eq!(format!("{verdict},{white_can_mate},{black_can_mate}"), row[2..5].join(","));
    }
}

#[test]
fn colour_bound_pairs_are_counted_by_like_and_unlike_colours() {
    for (board, names) in
        [("8x8", "B B"), ("5x5", "BD FAD"), ("6x5", "fFcW B"), ("4x5", "mBcR mFcQ")]
    {
        let stats = table(board, names).stats().clone();
        let like = stats.like_colors.unwrap();
        let unlike = stats.unlike_colors.unwrap();
        assert_eq!(like.white_legal + unlike.white_legal, stats.white_legal, "{names}");
        assert_eq!(like.white_won + unlike.white_won, stats.white_won(), "{names}");
        assert_eq!(like.black_legal + unlike.black_legal, stats.black_legal, "{names}");
        assert_eq!(like.black_lost + unlike.black_lost, stats.black_lost(), "{names}");
        if names == "B B" {
            assert_eq!((like.white_won, like.black_lost), (0, 0));
            assert!(unlike.white_won > unlike.white_legal / 100 * 99);
        }
    }
    for names in ["B", "B N", "N N"] {
        assert_eq!(table("4x4", names).stats().like_colors, None, "{names}");
    }
}
