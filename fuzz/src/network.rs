//! Network files, and searches with whatever weights they hold.

use std::ops::Range;

use nemoroth_core::Game;
use nemoroth_search::{Engine, Limits, Network, Options};

use crate::accepted;
use crate::input::Input;

const BUILT_IN: &[u8] = include_bytes!("../../nemoroth-search/src/network/built-in.nnue");
const CHECKSUM: Range<usize> = 16..20;

/// A whole file is far longer than an input, which therefore lists edits to the built-in one.
pub fn file(bytes: &[u8]) {
    accepted(Network::from_bytes(bytes));
    let input = Input::new(bytes);
    let mut game = Game::default();
    for _ in 0..input.below(64) {
        let Some(turn) = input.pick(&game.legal_moves()) else { break };
        game.play(turn).unwrap();
    }

    let file = edited(&input);
    let (header, body) = file.split_at(CHECKSUM.end.min(file.len()));
    let has_length = file.len() == BUILT_IN.len();
    let has_format = header.starts_with(&BUILT_IN[..CHECKSUM.start]);
    let has_checksum = header.ends_with(&crc32fast::hash(body).to_le_bytes());
    let is_sound = has_length && has_format && has_checksum;
    let network = accepted(Network::from_bytes(&file));
    assert_eq!(network.is_some(), is_sound);

    if let Some(network) = network {
        let mut engine = small_engine();
        engine.set_network(network);
        search(&mut engine, &game, &Limits::nodes(500));
    }
}

fn edited(input: &Input) -> Vec<u8> {
    let mut file = BUILT_IN.to_vec();
    let is_sealed = !input.rarely();
    let is_resized = input.rarely();
    // Counted from either end, so that the header and the output weights are often hit.
    let place = || {
        let distance = (u32::from_le_bytes(input.bytes()) >> input.below(32)) as usize;
        let distance = distance % BUILT_IN.len();
        if input.below(2) == 0 { BUILT_IN.len() - distance } else { distance }
    };
    for _ in 0..input.below(8) {
        let one = place();
        let other = place();
        let weight = input.bytes::<2>();
        let span = &mut file[one.min(other)..one.max(other)];
        let length = span.len();
        span.copy_from_slice(&weight.repeat(length)[..length]);
    }
    if is_resized {
        file.resize(place() + input.below(4), 0);
    }
    if is_sealed && let Some(body) = file.get(CHECKSUM.end..) {
        let checksum = crc32fast::hash(body);
        file[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

pub fn small_engine() -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    options.seed = Some(1);
    Engine::new(options).unwrap()
}

/// A search gives an allowed move if there is one, and only legal lines.
pub fn search(engine: &mut Engine, game: &Game, limits: &Limits) {
    let analysis = engine.analyse(game, limits);
    let legal = game.legal_moves();
    let allowed = if limits.root_moves.is_empty() { &legal[..] } else { &limits.root_moves };
    assert_eq!(analysis.best.is_some(), !legal.is_empty(), "{}", game.position());
    assert!(analysis.best.is_none_or(|best| allowed.contains(&best)), "{}", game.position());
    for line in &analysis.lines {
        assert!((0.0..=1.0).contains(&line.score.winning_chance()));
        let mut game = game.clone();
        line.pv.iter().for_each(|&turn| game.play(turn).unwrap());
    }
}
