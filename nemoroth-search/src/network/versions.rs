//! A file of each format version keeps loading, and keeps its meaning. Never change this writer: it
//! stands for the files that users have.

use nemoroth_core::Position;

use super::{Candidate, Evaluation, Evaluator, Network};
use crate::forcing::Force;

fn file(version: u8, numbers: u32) -> Vec<u8> {
    let weight = |index: u32| (index.wrapping_mul(2_654_435_761).wrapping_pow(2) >> 26) as i16 - 31;
    let body: Vec<u8> = (1..=numbers).flat_map(|index| weight(index).to_le_bytes()).collect();
    let checksum = crc32fast::hash(&body).to_le_bytes();
    [&b"NemorothNNUE"[..], &[version, 0, 0, 0], &checksum, &body].concat()
}

const FENS: [&str; 5] = [
    "walgblaw/hhhhhhhh/8/8/8/8/HHHHHHHH/WALGBLAW w - 1",
    "wal1blaw/hhhphhphhh/8/4B3/3pg4/8/HHpHHpHHHH/WALG1LAW w - 3",
    "7h/2z5/1dl4M1/3(Hw)4/8/3A4/5pg2/G5Z1 b b1:4,c3:9 9",
    "2pl4h/8/8/gA2pW3/1Hh5/1Ga5/3H4/8 w - 30 strict-flight",
    "7h/8/8/3Z4/8/8/8/8 b - 60",
];

/// A position's evaluation, and the sum of its moves' surprises.
fn opinion(file: &[u8], fen: &str) -> (Evaluation, i32) {
    let position: Position = fen.parse().unwrap();
    let mut evaluator = Evaluator::new(&Network::from_bytes(file).unwrap());
    let mut layer = evaluator.blank();
    let evaluation = evaluator.evaluate(&position, None, &mut layer);
    let mut legal = position.legal_moves();
    legal.sort_unstable();
    let candidate = |&mv| Candidate { mv, force: Force::of(&position, mv), surprise: 0 };
    let mut moves: Vec<_> = legal.iter().map(candidate).collect();
    evaluator.judge(&position, &layer, &mut moves);
    (evaluation, moves.iter().map(|mv| mv.surprise).sum())
}

fn evaluations(file: &[u8]) -> [i32; 5] {
    FENS.map(|fen| opinion(file, fen).0.value())
}

#[test]
fn version_1_gives_the_same_evaluations() {
    assert_eq!(evaluations(&file(1, 128 * (2 * 1280 + 3) + 1))[..3], [396, 290, 136]);
}

#[test]
fn version_2_gives_the_same_evaluations() {
    assert_eq!(evaluations(&file(2, 128 * (2 * 1536 + 17) + 8)), [-441, -361, 277, 59, 88]);
}

#[test]
fn version_3_gives_the_same_evaluations_and_policy() {
    let file = file(3, 128 * (6784 + 1) + 26 * 257 + 16 * 9608);
    let opinions = FENS.map(|fen| {
        let (evaluation, surprises) = opinion(&file, fen);
        [evaluation.value(), evaluation.rise(), evaluation.fall(), surprises]
    });
    assert_eq!(
        opinions,
        [
            [195, 144, 144, 18071],
            [218, 0, 0, 455],
            [-200, 0, 0, 3289],
            [-300, 0, 376, 1928],
            [-46, 0, 32, 450]
        ]
    );
}
