//! Reads a review back from the notes that it wrote into a record.

use nemoroth_core::{Color, Game, NodeId, Record};

use super::{Mistake, Review, ReviewNote, Standing, TurningPoint};
use crate::Score;

impl Review {
    /// The review that [annotated](Review::annotate) the record, if every position of the main line
    /// has a readable [`ReviewNote`]. Chances are as exact as the notes, and a better line is only its
    /// first move. Notes of versions 1 and 2 name no turning points, so those are chosen from the marks.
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
            turning_points: Vec::new(),
            lost_after: None,
            why: Vec::new(),
        };
        let mut turning = Vec::new();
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
            review.why.extend_from_slice(&note.why);
            if note.turning {
                turning.push((ply, note));
            }
        }
        for (ply, note) in turning {
            review.turning_points.extend(turning_point(&note, ply, &review));
        }
        if review.turning_points.is_empty() {
            review.turning_points = review.choose_turning_points();
        }
        Some(review)
    }
}

fn turning_point(note: &ReviewNote, ply: usize, review: &Review) -> Option<TurningPoint> {
    let mistake = review.mistake_at(ply)?;
    let color = review.standings[ply - 1].turn;
    let earlier = review.turning_points.iter().filter(|point| point.color == color);
    let has_room = earlier.count() < TurningPoint::MOST_PER_SIDE;
    has_room.then(|| TurningPoint { ply, color, reason: note.read_reason(review, mistake) })
}

fn mistake(note: &ReviewNote, ply: usize, before: &Game) -> Option<Mistake> {
    // The start is no move, whatever its note says.
    ply.checked_sub(1)?;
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
