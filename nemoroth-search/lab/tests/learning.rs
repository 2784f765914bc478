//! Self-play shards: resuming, joining and encoding them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

fn run(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nemoroth-lab"));
    command.args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

fn lab(folder: &Path, arguments: &str) -> Vec<u8> {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The text of a shard of four games, the last of them under strict flight.
fn selfplay(folder: &Path, seed: u32) -> String {
    lab(folder, &format!("selfplay . --seed {seed} --games 4 --depth 2"));
    fs::read_to_string(folder.join(format!("{seed}.games"))).unwrap()
}

fn encode(folder: &Path, shards: &str) -> Vec<u8> {
    lab(folder, &format!("encode {shards}"))
}

/// The fields of the batches, in order.
fn fields(mut stream: &[u8]) -> Vec<Vec<usize>> {
    let mut fields = Vec::new();
    while let Some((length, rest)) = stream.split_first_chunk() {
        let (field, rest) = rest.split_at(2 * u32::from_le_bytes(*length) as usize);
        fields.push(field.as_chunks().0.iter().map(|&n| u16::from_le_bytes(n).into()).collect());
        stream = rest;
    }
    fields
}

/// The number of a list with each of its members, for lists that are laid end to end.
fn pairs(members: &[usize], sizes: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let lists = sizes.iter().enumerate().flat_map(|(list, &size)| std::iter::repeat_n(list, size));
    lists.zip(members.iter().copied())
}

#[test]
fn a_shard_cut_anywhere_resumes_to_the_same_games() {
    let folder = TempDir::new().unwrap();
    let whole = selfplay(folder.path(), 1);
    assert_eq!(whole.lines().count(), 4);
    assert!(whole.contains("\nstrict-flight "), "{whole}");
    let first_end = whole.find('\n').unwrap();
    for cut in [3, first_end, first_end + 1, first_end + 20, whole.len() - 2, whole.len()] {
        fs::write(folder.path().join("1.games"), &whole[..cut]).unwrap();
        assert_eq!(selfplay(folder.path(), 1), whole, "cut at {cut}");
    }
}

#[test]
fn joined_shards_encode_as_they_do_apart() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let first = selfplay(folder, 1);
    let second = selfplay(folder, 2);
    let alone = encode(folder, "1.games");
    let both = encode(folder, "1.games 2.games");
    assert!(!alone.is_empty() && both.len() > alone.len());

    fs::write(folder.join("joined"), format!("{first}{second}")).unwrap();
    assert!(encode(folder, "joined") == both);
    fs::write(folder.join("unfinished"), format!("{first}{}", &second[..20])).unwrap();
    assert!(encode(folder, "unfinished") == alone);
}

#[test]
fn a_batch_has_each_position_once_and_none_of_a_held_out_game() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let held_out = "standard e1d3:0 e8d6:0 d1f3:0 d8f6:0 b1b3:0\n";
    let trained = "standard d1b3:0?e1d3 e8d6:0\n\nstandard d1b3:0?e1d3 e8f6:0 b3d5:0\n";
    fs::write(folder.join("games"), format!("{held_out}{trained}")).unwrap();
    for (arguments, samples) in [("games", 3), ("games --held-out", 5)] {
        let batch = fields(&encode(folder, arguments));
        let [progress, rest @ ..] = &batch[..] else { panic!("{arguments} gives a batch") };
        let [views, moves] = [&rest[..4], &rest[4..8]];
        let [buckets, chances, _, _, _, move_counts] = &rest[8..] else {
            panic!("{arguments} gives only one batch");
        };
        assert_eq!(progress, &[65_535]);
        assert_eq!(chances, &vec![32_768; samples]);
        assert_eq!(buckets.len(), samples);
        assert_eq!(views[1].len(), 2 * samples);
        assert_eq!(moves[1].len(), move_counts.iter().sum());
        assert!(move_counts.contains(&35), "the start has 35 moves: {move_counts:?}");
        for bags in [views, moves] {
            let mut by_row: Vec<_> =
                pairs(&bags[2], &bags[3]).map(|(row, bag)| (bag, row)).collect();
            let mut by_bag: Vec<_> = pairs(&bags[0], &bags[1]).collect();
            by_row.sort_unstable();
            by_bag.sort_unstable();
            assert!(by_bag == by_row, "the two lists of {arguments} disagree");
        }
    }
}

#[test]
fn some_games_begin_with_random_moves_whatever_they_cost() {
    let folder = TempDir::new().unwrap();
    let openings = |depth: u32| {
        lab(folder.path(), &format!("selfplay {depth} --seed 1 --games 4 --depth {depth}"));
        let shard = fs::read_to_string(folder.path().join(format!("{depth}/1.games"))).unwrap();
        let first_moves = |line: &str, plies| -> Vec<String> {
            line.split(' ').skip(1).take(plies).map(|ply| ply[..4].to_owned()).collect()
        };
        let lines: Vec<_> = shard.lines().collect();
        [first_moves(lines[1], 4), first_moves(lines[3], 8)]
    };
    // No search has had a say in them.
    assert_eq!(openings(1), openings(2));
}

#[test]
fn a_slip_is_refused_and_costs_no_file() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    selfplay(folder, 1);
    fs::write(folder.join("2.games"), "a\n".repeat(131) + "bc").unwrap();
    let contents = || ["1.games", "2.games"].map(|name| fs::read(folder.join(name)).unwrap());
    let before = contents();
    for (arguments, cause) in [
        ("encode 1.games 2.games", "2.games, line "),
        ("encode 1.games 3.games", "3.games"),
        ("encode 1.games --discount nan", "from 0 to 1"),
        ("selfplay . --seed 2 --games 1", "not a shard"),
    ] {
        let output = run(folder, arguments);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(cause), "{arguments}: {error}");
        assert!(contents() == before, "{arguments}");
    }
    let again = run(folder, "selfplay . --seed 1 --games 4").stderr;
    assert!(String::from_utf8(again).unwrap().contains("holds 4 games already"));
}

#[test]
fn a_random_move_is_followed_by_the_best_one() {
    let folder = TempDir::new().unwrap();
    let shard = selfplay(folder.path(), 1);
    let random_plies: Vec<_> = shard.split_whitespace().filter(|word| word.contains('?')).collect();
    assert!(!random_plies.is_empty());
    for ply in random_plies {
        let (played, opinion) = ply.split_once(':').unwrap();
        let (_, best) = opinion.split_once('?').unwrap();
        assert!(best.len() >= 4 && best != played, "{ply}");
    }
}
