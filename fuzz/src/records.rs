//! Game records, and proofs.

use nemoroth_core::RecordFault::{
    MoreWarnings, UnplayedMoves, UnusedFen, UnusedRules, WrongResult,
};
use nemoroth_core::{Color, Game, Move, Node, NodeId, ProofGraph, Record, RecordError};

use crate::accepted;

/// Whatever is read is written so that it reads back the same.
pub fn text(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let games: Vec<_> = Record::read_all(&text).collect();
    if let Some(only) = accepted(text.parse::<Record>()).filter(|_| !games.is_empty()) {
        let listed: Vec<_> = games.iter().flatten().map(Record::to_string).collect();
        assert_eq!(listed, [only.to_string()]);
    }
    let sources = Record::sources(&text);
    assert!(sources.is_empty() || sources.concat() == text);

    let mut written = Vec::new();
    for record in games.into_iter().filter_map(accepted) {
        let pgn = record.to_string();
        let reread: Record = pgn.parse().unwrap_or_else(|error| panic!("{error} in\n{pgn}"));
        // What a record says of its start, rules or result stays as it was, as do its `%` lines, and
        // so does the warning.
        let persists = |fault: &_| match fault {
            UnplayedMoves(line) => line.starts_with('%'),
            _ => matches!(fault, UnusedFen(_) | UnusedRules(_) | WrongResult(_)),
        };
        let mut faults = reread.warnings().iter().map(RecordError::fault);
        assert!(faults.all(|fault| persists(fault) || matches!(fault, MoreWarnings(_))), "{pgn}");
        assert_eq!(reread.game(), record.game(), "{pgn}");
        assert_eq!(reread.winner(), record.winner(), "{pgn}");
        assert_eq!(reread.to_string(), pgn);
        written.push(pgn);
    }
    let file = written.join("\n");
    let reread: Vec<_> = Record::read_all(&file).flatten().map(|one| one.to_string()).collect();
    assert_eq!(reread, written, "games stay apart in one file");
}

/// A graph reads back. Of PGN, the checker accepts just what a plain recursion does, and gives the
/// same figures.
pub fn proof(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Some(graph) = accepted(text.parse::<ProofGraph>()) {
        assert_eq!(graph.to_string().parse().as_ref(), Ok(&graph));
        assert!(accepted(graph.check()).is_none_or(|proof| proof.winner == graph.winner()));
    }
    let Ok(record) = Record::read_proof(&text) else { return };
    let found = accepted(record.check_proof())
        .map(|proof| Extent { mate_in: proof.mate_in, lines: proof.lines });
    assert_eq!(found, naive_proof(&record));
}

/// The size of a proof.
#[derive(Debug, PartialEq)]
struct Extent {
    /// The winner's moves in the longest line.
    mate_in: u32,
    lines: usize,
}

fn naive_proof(record: &Record) -> Option<Extent> {
    let ply = record.tag(Record::PROOF_PLY_TAG).unwrap_or("0").trim().parse().ok()?;
    let root = [NodeId::ROOT].into_iter().chain(record.main_line()).nth(ply)?;
    wins(record, record.node(root)?, &record.game_at(root)?, record.winner()?)
}

/// The proof below this node, if it holds.
fn wins(record: &Record, node: &Node, game: &Game, winner: Color) -> Option<Extent> {
    let replies = || node.children().iter().filter_map(|&id| record.node(id));
    let follow = |reply: &Node| {
        let mut next = game.clone();
        next.play(reply.played()?).ok()?;
        wins(record, reply, &next, winner)
    };
    if game.position().turn() == winner {
        let rest = follow(replies().next()?)?;
        return Some(Extent { mate_in: rest.mate_in + 1, ..rest });
    }
    let answered: Vec<Move> = replies().filter_map(Node::played).collect();
    if !game.legal_moves().iter().all(|turn| answered.contains(turn)) {
        return None;
    }
    let mut whole = Extent { mate_in: 0, lines: usize::from(answered.is_empty()) };
    for reply in replies() {
        let branch = follow(reply)?;
        whole.mate_in = whole.mate_in.max(branch.mate_in);
        whole.lines += branch.lines;
    }
    Some(whole)
}
