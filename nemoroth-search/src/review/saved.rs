//! Reads a review back from the notes that it wrote into a record.

use nemoroth_core::{Color, Game, NodeId, Record};

use super::{Mistake, Review, ReviewNote, Standing};
use crate::Score;

impl Review {
    /// The review that [annotated](Review::annotate) the record, if every position of the main line
    /// has a readable [`ReviewNote`]. Chances are as exact as the notes, and a better line is only its
    /// first move.
    ///
    /// ```
    /// use nemoroth_core::Record;
    /// use nemoroth_search::{Engine, Limits, Review};
    ///
    /// let mut record: Record = "1. Bd3 Gb6".parse()?;
    /// assert!(Review::from_notes(&record).is_none());
    ///
    /// Engine::default().review(&record.game(), &Limits::depth(2)).annotate(&mut record)?;
    /// let saved = Review::from_notes(&record.to_string().parse()?).unwrap();
    /// assert_eq!(saved.standings.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_notes(record: &Record) -> Option<Review> {
        let mut review = Review {
            game: Game::new(*record.start()),
            standings: Vec::new(),
            mistakes: Vec::new(),
            lost_after: None,
            why: Vec::new(),
        };
        for (ply, id) in [NodeId::ROOT].into_iter().chain(record.main_line()).enumerate() {
            let node = record.node(id)?;
            let note = ReviewNote::of(node).ok()??;
            review.mistakes.extend(mistake(&note, ply, &review.game));
            if let Some(played) = node.played() {
                review.game.play(played).ok()?;
            }
            review.standings.push(standing(&note, review.game.position().turn())?);
            if note.lost || note.mate_in == Some(0) {
                review.lost_after.get_or_insert(ply);
            }
            review.why.extend(note.why);
        }
        Some(review)
    }
}

fn mistake(note: &ReviewNote, ply: usize, before: &Game) -> Option<Mistake> {
    let better = before.parse_move(note.better.as_ref()?).ok()?;
    Some(Mistake { ply, judgement: note.judgement?, better: vec![better] })
}

fn standing(note: &ReviewNote, turn: Color) -> Option<Standing> {
    // The end of a better line has the verdict on that line's start.
    if note.line.is_some() {
        return None;
    }
    let score = match note.winner {
        Some(winner) => {
            let moves = i32::try_from(note.mate_in?).ok()?;
            Score::Mate(if winner == turn { moves } else { -moves })
        }
        None => {
            let chance = note.white_chance?;
            Score::with_chance(if turn == Color::White { chance } else { 1.0 - chance })
        }
    };
    Some(Standing { turn, score })
}
