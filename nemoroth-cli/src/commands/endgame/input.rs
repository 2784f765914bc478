//! The pieces, positions and rules that the commands are given.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};
use nemoroth_endgame::{Armies, Color, DrawRule, Legend, Pawn, Piece, Position, Table, Variant};

use crate::output;

/// A position, and what its letters mean.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// The position; its shape gives the board, with runs such as 10 for empty squares
    #[arg(required = true)]
    fen: Vec<String>,

    /// What a letter of the FEN stands for, such as A=BN or C=champion; may be repeated
    #[arg(short, long = "piece", value_name = "LETTER=PIECE")]
    pieces: Vec<String>,
}

impl PositionArgs {
    pub fn fen(&self) -> String {
        self.fen.join(" ")
    }

    pub fn legend(&self) -> Result<Legend> {
        legend(&self.pieces)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Stalemate {
    Draw,
    Win,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct VariantArgs {
    /// What it is worth to stalemate the other side
    #[arg(long, value_name = "RESULT", default_value = "draw", ignore_case = true)]
    stalemate: Stalemate,

    /// How White's king moves, such as N or wazir [default: as in chess]
    #[arg(long, value_name = "PIECE")]
    white_king: Option<String>,

    /// How Black's king moves
    #[arg(long, value_name = "PIECE")]
    black_king: Option<String>,

    /// What a pawn may become, such as Q,N or ferz; may be repeated [default: Q,R,B,N]
    #[arg(long, value_name = "PIECES")]
    promote: Vec<String>,

    /// How the pawn moves: chess, berolina, or shatranj or makruk, with no double step
    #[arg(long, value_name = "GAME", default_value_t)]
    pawn: Pawn,

    /// The pieces that promote as a pawn does, such as silver,lance; may be repeated
    #[arg(long, value_name = "PIECES")]
    promoting: Vec<String>,

    /// A move promotes if it ends in the last so many ranks
    #[arg(long, value_name = "RANKS", default_value_t = 1)]
    promotion_zone: usize,

    /// Let a man decline to promote, unless it could then never move again
    #[arg(long)]
    optional_promotion: bool,
}

impl VariantArgs {
    pub fn load(&self) -> Result<Variant> {
        let mut variant = Variant::default();
        if let Some(king) = &self.white_king {
            variant.set_king(Color::White, king).map_err(with_advice)?;
        }
        if let Some(king) = &self.black_king {
            variant.set_king(Color::Black, king).map_err(with_advice)?;
        }
        variant.stalemate_wins = self.stalemate == Stalemate::Win;
        for text in &self.promote {
            variant.promotions.extend(Piece::list(text).map_err(with_advice)?);
        }
        for text in &self.promoting {
            variant.promoting.extend(Piece::list(text).map_err(with_advice)?);
        }
        variant.pawn = self.pawn;
        variant.promotion_zone = self.promotion_zone;
        variant.optional_promotion = self.optional_promotion;
        Ok(variant)
    }

    /// Remarks on the rules that a table was made under.
    pub fn remark_on(&self, table: &Table) {
        let Variant { white_king, black_king, promotions, promoting, .. } = table.variant();
        note_disputed(white_king.iter().chain(black_king).chain(promotions));
        let is_joined =
            |text: &&String| text.len() > 1 && text.chars().all(|letter| "QRBN".contains(letter));
        if let Some(text) = self.promote.iter().find(is_joined) {
            output::note(&format!(
                "{text} is one piece; a choice of several has commas, as in Q,N"
            ));
        }
        if !self.promote.is_empty() && table.promotions().next().is_none() {
            output::note(
                "--promote changes nothing, as there is no pawn; --promoting lets a piece promote",
            );
        }
        let is_absent =
            |piece: &&Piece| table.pieces().chain(table.defenders()).all(|man| man.1 != *piece);
        for piece in promoting.iter().filter(is_absent) {
            output::note(&format!(
                "--promoting {piece} changes nothing, as there is no such piece"
            ));
        }
    }
}

#[derive(clap::Args)]
pub struct RuleArg {
    /// Which material draws: practical (dead or unforceable) or fide (only dead)
    #[arg(long, default_value_t)]
    pub rule: DrawRule,
}

/// The legend that definitions such as `A=BN` make.
pub fn legend(definitions: &[String]) -> Result<Legend> {
    let mut legend = Legend::default();
    definitions.iter().try_for_each(|definition| legend.read(definition))?;
    note_disputed(legend.fairies().map(|(_, piece)| piece));
    Ok(legend)
}

pub fn position(fen: &str, variant: &Variant) -> Result<Position> {
    let position = variant.position(fen)?;
    if let Some(given) = Position::dropped_en_passant(fen) {
        output::note(&format!("no pawn can capture en passant on {given}, so that is left out"));
    }
    if let Some(given) = Position::dropped_castling(fen) {
        output::note(&format!(
            "castling by {given} is left out, as its king or rook is not at home"
        ));
    }
    Ok(position)
}

/// The pieces in a text such as `B N`, `Q vs R`, `KBNK` or `dragon horse`.
pub fn armies(text: &str) -> Result<Armies> {
    let armies: Armies = text.parse().map_err(with_advice)?;
    note_disputed(armies.iter());
    Ok(armies)
}

fn with_advice(error: nemoroth_endgame::Error) -> anyhow::Error {
    anyhow!("{error}; see `nemoroth endgame pieces`")
}

fn note_disputed<'a>(pieces: impl Iterator<Item = &'a Piece>) {
    let notes: BTreeSet<_> = pieces.filter_map(Piece::note).collect();
    notes.iter().for_each(|note| output::note(note));
}
