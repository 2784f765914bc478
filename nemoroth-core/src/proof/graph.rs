//! A proof that goes through each position once, however many lines lead to it.
//!
//! One walk both makes and checks it. The walk tries every move of the loser and is told each move
//! of the winner, in a real [`Game`], so the repetition ban holds throughout. It passes over a
//! position with the loser to move if it has proved that before, and *lastingly*: with every reply
//! answered that the ban allowed at the start, and only lasting positions below.
//!
//! The claim is that a lasting proof holds on whichever line comes to it. A ban on the loser's moves
//! only helps the winner, so it is enough that none of the winner's is banned. Each leads to a lasting
//! position or ends the game, and those come in the reverse of the order in which they were proved,
//! so none comes twice. Nor has the line had one twice already. The walk passes over a proved position,
//! so the line would have come to it before it was proved; and proving it from there would have
//! needed a third occurrence.

use std::collections::HashMap;

use super::{Proof, ProofError, unreadable};
use crate::game::BANNED_AFTER;
use crate::{Color, Game, Move, MoveList, Position};

/// A proof as a graph that shares transpositions. It displays as its text, and is read from that.
///
/// Nothing is known of it until it is [checked](ProofGraph::check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofGraph {
    pub(super) game: Game,
    pub(super) winner: Color,
    /// The winner's moves in the order of the walk, each as its place among the legal ones.
    pub(super) choices: Vec<u8>,
}

/// What [`ProofGraph::replay`] has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayedProof {
    /// What is proved.
    pub proof: Proof,
    /// Whether it holds after any history with the same bans, so that a book may keep it.
    pub is_lasting: bool,
}

impl ProofGraph {
    /// The most moves of the winner in a graph.
    pub const MAX_CHOICES: usize = 12_000_000;
    /// The longest line that the checker walks, in plies.
    pub const MAX_PLIES: usize = 400;

    /// The game up to the proved position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The side that is claimed to win.
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// Checks that the winner wins by force.
    pub fn check(&self) -> Result<Proof, ProofError> {
        Ok(self.replay(|_, _, _| {})?.proof)
    }

    /// Checks the proof, and calls `proved` for each move of the winner once all below it holds: with
    /// the game before the move, the move, and the plies to the end.
    pub fn replay(
        &self,
        proved: impl FnMut(&Game, Move, u32),
    ) -> Result<ReplayedProof, ProofError> {
        let mut choices = self.choices.iter();
        let next = |_: &Game, moves: &[Move]| moves.get(usize::from(*choices.next()?)).copied();
        let checked = walk(&self.game, self.winner, next, proved)?;
        if choices.len() > 0 {
            Err(unreadable("the text goes on past the proof"))
        } else {
            Ok(checked)
        }
    }

    /// The graph in which the winner plays as `strategy` says, if that wins. So any solver can
    /// write a proof.
    ///
    /// ```
    /// use nemoroth_core::{Color, Game, ProofGraph};
    ///
    /// let game = Game::new("8/8/8/8/4g3/8/8/7H b".parse()?);
    /// let mate = game.parse_move("Gg2")?;
    /// let graph = ProofGraph::of_strategy(&game, Color::Black, |_| Some(mate))?;
    /// assert_eq!(graph.check()?.mate_in, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_strategy(
        game: &Game,
        winner: Color,
        mut strategy: impl FnMut(&Game) -> Option<Move>,
    ) -> Result<ProofGraph, ProofError> {
        let mut choices = Vec::new();
        let choose = |game: &Game, moves: &[Move]| {
            let chosen = strategy(game)?;
            choices.push(moves.iter().position(|&mv| mv == chosen)? as u8);
            Some(chosen)
        };
        walk(game, winner, choose, |_, _, _| {})?;
        Ok(ProofGraph { game: game.clone(), winner, choices })
    }
}

/// The order of a stored graph, which must not follow the move generator's.
fn in_order(mut moves: MoveList) -> MoveList {
    moves.sort_unstable_by_key(|mv| (mv.from().index(), mv.to().index(), mv.kind().letter()));
    moves
}

/// What holds below a position.
#[derive(Clone, Copy)]
struct Below {
    plies: u32,
    lines: usize,
    is_lasting: bool,
}

/// Picks the winner's move from the legal ones.
type Choose<'a> = dyn FnMut(&Game, &[Move]) -> Option<Move> + 'a;

struct Walk<'a> {
    start: &'a Game,
    game: Game,
    winner: Color,
    choose: &'a mut Choose<'a>,
    proved: &'a mut dyn FnMut(&Game, Move, u32),
    lasting: HashMap<Position, Below>,
    positions: usize,
    choices: usize,
}

fn walk(
    start: &Game,
    winner: Color,
    mut choose: impl FnMut(&Game, &[Move]) -> Option<Move>,
    mut proved: impl FnMut(&Game, Move, u32),
) -> Result<ReplayedProof, ProofError> {
    let mut walk = Walk {
        start,
        game: start.clone(),
        winner,
        choose: &mut choose,
        proved: &mut proved,
        lasting: HashMap::new(),
        positions: 0,
        choices: 0,
    };
    let Below { plies, lines, is_lasting } = walk.visit()?;
    let ply = start.moves().len();
    let mate_in = plies.div_ceil(2);
    let proof = Proof { winner, ply, mate_in, lines, positions: walk.positions };
    Ok(ReplayedProof { proof, is_lasting })
}

impl Walk<'_> {
    fn visit(&mut self) -> Result<Below, ProofError> {
        let is_winners = self.game.position().turn() == self.winner;
        let moves = in_order(self.game.legal_moves());
        // A large table is slow to ask, and holds only positions in which the loser has a move.
        let may_be_known = !is_winners && !moves.is_empty();
        if may_be_known && let Some(&below) = self.lasting.get(self.game.position()) {
            return Ok(below);
        }
        let plies = self.game.moves().len() - self.start.moves().len();
        if plies > ProofGraph::MAX_PLIES || self.choices > ProofGraph::MAX_CHOICES {
            return Err(ProofError::TooLarge);
        }
        self.positions += 1;
        if is_winners {
            self.choices += 1;
            let chosen = (self.choose)(&self.game, &moves).ok_or_else(|| self.unfinished())?;
            let below = self.follow(chosen)?;
            (self.proved)(&self.game, chosen, below.plies);
            return Ok(below);
        }
        let mut all = Below { plies: 0, lines: 0, is_lasting: self.bans_nothing_new(moves.len()) };
        for &mv in &moves {
            let below = self.follow(mv)?;
            all.plies = all.plies.max(below.plies);
            all.lines = all.lines.saturating_add(below.lines);
            all.is_lasting &= below.is_lasting;
        }
        all.lines = all.lines.max(1);
        if all.is_lasting && !moves.is_empty() {
            self.lasting.insert(*self.game.position(), all);
        }
        Ok(all)
    }

    fn follow(&mut self, mv: Move) -> Result<Below, ProofError> {
        self.game.play(mv).map_err(|_| self.unfinished())?;
        let below = self.visit()?;
        self.game.undo();
        Ok(Below { plies: below.plies + 1, ..below })
    }

    /// Whether the `legal` moves here are all that the bans of the start would leave.
    fn bans_nothing_new(&self, legal: usize) -> bool {
        let position = self.game.position();
        let is_allowed =
            |mv: &&Move| self.start.occurrences(&position.play_unchecked(**mv)) < BANNED_AFTER;
        let all = position.legal_moves();
        all.len() == legal || all.iter().filter(is_allowed).count() == legal
    }

    fn unfinished(&self) -> ProofError {
        let line = self.start.algebraic_line(&self.game.moves()[self.start.moves().len()..]);
        ProofError::Unfinished { line, winner: self.winner }
    }
}
