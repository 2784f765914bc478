//! Reading a move, and saying why one is illegal.

use super::Table;
use crate::castling::Castling;
use crate::error::{Error, quoted};
use crate::position::color_of;
use crate::{Move, Position, Square};

/// What a text says of a move, before any position is looked at.
struct Written {
    /// What stands before the destination, in lower case: a piece's letter, a file, a rank or a square.
    head: String,
    /// The square that the move starts from, if the text is in coordinates.
    origin: Option<Square>,
    to: Square,
    promotion: Option<char>,
    /// Whether a capital in front names a piece: `B1c2` is a bishop's move, and `b1c2` coordinates.
    names_piece: bool,
    starts_in_lower_case: bool,
}

impl Written {
    fn read(text: &str) -> Option<Written> {
        let mut bare =
            text.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.").trim_end();
        let mut promotion = None;
        if let Some(rest) = bare.strip_suffix(|letter: char| letter.is_ascii_alphabetic()) {
            promotion = bare.to_ascii_uppercase().pop();
            bare = rest.trim_end_matches('=');
        }
        // An x in front is a piece's letter; anywhere else it is the sign of a capture.
        let lower = bare.to_ascii_lowercase();
        let mut letters = lower.chars();
        let first = letters.next()?;
        let plain: String =
            [first].into_iter().chain(letters.filter(|&letter| !"-x".contains(letter))).collect();

        let (head, to) = split_square(&plain)?;
        let names_piece = bare.starts_with(char::is_uppercase) && bare.contains(char::is_lowercase);
        let origin = match split_square(head) {
            Some(("", square)) if !names_piece => Some(square),
            _ => None,
        };
        let starts_in_lower_case = bare.starts_with(char::is_lowercase);
        Some(Written {
            head: head.to_owned(),
            origin,
            to,
            promotion,
            names_piece,
            starts_in_lower_case,
        })
    }

    /// Whether the text could mean the man of this letter on this square as the mover.
    fn fits(&self, from: Square, letter: char, is_pawn: bool) -> bool {
        if let Some(origin) = self.origin {
            return from == origin;
        }
        let square = from.to_string();
        let (file, rank) = square.split_at(1);
        let after_letter = self.head.strip_prefix(letter.to_ascii_lowercase());
        let fits_piece = after_letter.is_some_and(|rest| ["", &square, file, rank].contains(&rest));
        let fits_pawn =
            if self.head.is_empty() { from.file == self.to.file } else { self.head == file };
        fits_piece || (is_pawn && fits_pawn && !self.names_piece)
    }
}

impl Table {
    /// The one legal move that a text fits, in coordinate, algebraic or long form and either case.
    pub fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        let text = text.trim();
        let refusal = |cause: &str| Error::Move(format!("{} {cause}", quoted(text)));
        let successors = self.successors(position)?;
        if let Some(castling) = Castling::named(text, position.turn) {
            let mv = castling.to_move();
            return match position.castling_by(mv) {
                Some(_) => self.play(position, mv).map(|_| mv),
                None => Err(Error::Move(format!(
                    "{} has no right to castle on that side",
                    position.turn
                ))),
            };
        }
        let written = Written::read(text)
            .ok_or_else(|| refusal("is not a move; moves look like Kb2 or a1b2"))?;
        let Written { to, promotion, .. } = written;

        let letter = |from| position.letter(from).unwrap_or(' ');
        let is_pawn = |from| self.referee().is_pawn(letter(from) as u8);
        let fits = |from| written.fits(from, letter(from), is_pawn(from));
        let mut fitting: Vec<Move> = successors.iter().map(|successor| successor.mv).collect();
        fitting.retain(|mv| mv.to == to && fits(mv.from));
        // Where promotion is a choice, a text without one declines it.
        if promotion.is_some() || fitting.iter().any(|mv| mv.promotion.is_none()) {
            fitting.retain(|mv| mv.promotion == promotion);
        }
        // As it is written, `bxc3` is the pawn's capture and not the bishop's.
        if written.starts_in_lower_case && fitting.iter().any(|mv| is_pawn(mv.from)) {
            fitting.retain(|mv| is_pawn(mv.from));
        }

        match fitting[..] {
            [only] => Ok(only),
            [] => {
                let is_own = |from| color_of(letter(from) as u8) == position.turn;
                let mut men = position.pieces().map(|(square, _)| square);
                match written.origin.or_else(|| men.find(|&from| is_own(from) && fits(from))) {
                    Some(from) => Err(self.why_illegal(position, Move { from, to, promotion })),
                    None => Err(refusal(&format!("names no piece of {}'s", position.turn))),
                }
            }
            _ => {
                let names: Result<Vec<_>, _> =
                    fitting.iter().map(|&mv| self.algebraic(position, mv)).collect();
                Err(refusal(&format!("is ambiguous: it could be {}", names?.join(" or "))))
            }
        }
    }

    pub(super) fn why_illegal(&self, position: &Position, mv: Move) -> Error {
        let Move { from, to, .. } = mv;
        let size = position.size;
        let is_own = |letter: char| color_of(letter as u8) == position.turn;
        let mover = position.letter(from).filter(|&letter| is_own(letter));

        // Whether the man moves that way, checks aside.
        let mut can_go = false;
        self.referee().each_step(position, |step| {
            can_go |= size.square(step.from) == from && size.square(step.to) == to;
        });
        // The legal moves that differ from it only in their promotion.
        let legal = self.referee().successors(position).into_iter().map(|successor| successor.mv);
        let alike: Vec<Move> = legal.filter(|other| other.from == from && other.to == to).collect();
        let promotions: Vec<String> =
            alike.iter().filter_map(|other| other.promotion).map(String::from).collect();

        Error::Move(match mover.map(|letter| letter.to_ascii_uppercase()) {
            None => format!("{} has no piece on {from}", position.turn),
            _ if position.castling_by(mv).is_some() => {
                "the king cannot castle past a man, nor out of, through or into check".to_owned()
            }
            _ if size.index(to).is_none() => format!("{to} is off the board"),
            _ if position.letter(to).is_some_and(is_own) => format!("{to} is occupied"),
            Some(letter) if !promotions.is_empty() => {
                let man = if self.referee().is_pawn(letter as u8) { "pawn" } else { "piece" };
                let verb = if promotions.len() == alike.len() { "must" } else { "can only" };
                format!("the {man} {verb} become {}", promotions.join(" or "))
            }
            _ if !alike.is_empty() => format!("nothing promotes on {to}"),
            Some('K') if can_go => format!("the king would be in check on {to}"),
            Some(_) if can_go => "that would leave the king in check".to_owned(),
            Some(letter) => format!("the {letter} on {from} cannot move to {to}"),
        })
    }
}

/// The square at the end of a text, and what comes before it.
fn split_square(text: &str) -> Option<(&str, Square)> {
    let before_rank = text.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let rank = text[before_rank.len()..].parse::<u8>().ok()?.checked_sub(1)?;
    let head = before_rank.strip_suffix(|file: char| file.is_ascii_lowercase())?;
    Some((head, Square { file: before_rank.as_bytes()[head.len()] - b'a', rank }))
}
