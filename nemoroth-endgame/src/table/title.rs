//! A table's ending and its rules, in words.

use super::Table;
use crate::{Pawn, Piece};

impl Table {
    /// "King and archbishop (A = BN) against king on 8x8", and then any rules that are not those of chess.
    pub fn title(&self) -> String {
        let variant = self.variant();
        let army = |king: &Option<Piece>, men: Vec<String>| {
            let king =
                king.as_ref().map_or("king".to_owned(), |it| format!("royal {}", plain_name(it)));
            list(&[vec![king], men].concat(), "and")
        };
        let white = army(&variant.white_king, self.names(self.pieces()));
        let black = army(&variant.black_king, self.names(self.defenders()));
        let ending = format!(
            "{}{} against {black} on {}",
            white[..1].to_uppercase(),
            &white[1..],
            self.size()
        );
        let stalemate = variant.stalemate_wins.then(|| "stalemate wins".to_owned());
        let clauses = [ending].into_iter().chain(self.promotion_rule()).chain(stalemate);
        clauses.collect::<Vec<_>>().join("; ")
    }

    /// "a pawn becomes ferz (F = F) in the last 3 ranks", unless promotion is as in chess or plays no part.
    fn promotion_rule(&self) -> Option<String> {
        let variant = self.variant();
        let roster = &self.referee().roster;
        let promoting = roster.kinds().filter(|&kind| roster.promotes(kind));
        let promoting: Vec<_> = promoting.map(|kind| roster.piece(kind)).collect();
        let is_usual = variant.promotions.is_empty()
            && variant.promotion_zone == 1
            && promoting.iter().all(|piece| piece.is_pawn());
        if is_usual || promoting.is_empty() {
            return None;
        }
        let who: Vec<_> = promoting.into_iter().map(plain_name).collect();
        let verb = if variant.optional_promotion { "may become" } else { "becomes" };
        let zone = match variant.promotion_zone {
            1 => String::new(),
            ranks => format!(" in the last {ranks} ranks"),
        };
        let article = if who[0].starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        let choices = list(&self.names(self.promotions()), "or");
        Some(format!("{article} {} {verb} {choices}{zone}", list(&who, "or")))
    }

    /// "archbishop (A = BN)", "rook", or for a piece with no name "X = WN".
    fn names<'a>(&self, men: impl Iterator<Item = (char, &'a Piece)>) -> Vec<String> {
        let pawn = self.variant().pawn;
        let name = |(letter, piece): (char, &Piece)| match piece.name() {
            _ if piece.is_pawn() && pawn != Pawn::Chess => format!("{pawn} pawn"),
            Some(name) if self.legend().fairy(letter).is_some() => {
                format!("{name} ({letter} = {piece})")
            }
            Some(name) => name.to_owned(),
            None => format!("{letter} = {piece}"),
        };
        men.map(name).collect()
    }
}

fn plain_name(piece: &Piece) -> String {
    piece.name().map_or_else(|| piece.to_string(), str::to_owned)
}

fn list(items: &[String], last_word: &str) -> String {
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
