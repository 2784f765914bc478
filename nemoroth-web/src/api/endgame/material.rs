//! Which table a request asks for.

use nemoroth_endgame::{Armies, BoardSize, Color, MoveLimit, Piece, Table, Variant};
use serde::Deserialize;

use crate::api::ApiError;
use crate::api::request::{Fields, Request};

/// All that a table depends on.
pub struct Material {
    pub armies: Armies,
    pub size: BoardSize,
    pub variant: Variant,
}

impl Request for Material {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let pieces: Vec<String> = fields.required("pieces")?;
        let armies = Armies::of_texts(pieces.iter().map(String::as_str))?;
        if armies.iter().count() > Table::MAX_PIECES {
            return Err(ApiError::over_limit(
                "a table is for at most five men, the kings included",
            ));
        }
        let size = match fields.optional("board")? {
            Some(Board::Text(text)) => text.parse()?,
            Some(Board::Sides(files, ranks)) => format!("{files}x{ranks}").parse()?,
            None => BoardSize::CHESS,
        };
        Ok(Self { armies, size, variant: fields.part()? })
    }
}

impl Material {
    pub fn is_that_of(&self, table: &Table) -> bool {
        table.size() == self.size
            && *table.variant() == self.variant
            && table.pieces().map(|piece| piece.1).eq(&self.armies.white)
            && table.defenders().map(|piece| piece.1).eq(&self.armies.black)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a board looks like \"10x8\" or [10, 8]")]
enum Board {
    Text(String),
    Sides(u32, u32),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a move limit is a number of moves, or \"none\"")]
enum Limit {
    Moves(u32),
    Text(String),
}

impl Request for MoveLimit {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(match fields.optional("move_limit")? {
            Some(Limit::Moves(moves)) => MoveLimit::new(moves)?,
            Some(Limit::Text(text)) => text.parse()?,
            None => MoveLimit::default(),
        })
    }
}

#[derive(PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stalemate {
    Draw,
    Win,
}

impl Request for Variant {
    fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        let mut variant = Variant::default();
        variant.stalemate_wins = fields.optional("stalemate")? == Some(Stalemate::Win);
        if let Some(king) = fields.optional::<String>("white_king")? {
            variant.set_king(Color::White, &king)?;
        }
        if let Some(king) = fields.optional::<String>("black_king")? {
            variant.set_king(Color::Black, &king)?;
        }
        // Python has the first name, and the command line the second.
        fields.exclusive("promotions", "promote")?;
        if let Some(pieces) =
            fields.optional::<String>("promotions")?.or(fields.optional("promote")?)
        {
            variant.promotions = Piece::list(&pieces)?;
        }
        if let Some(pawn) = fields.optional::<String>("pawn")? {
            variant.pawn = pawn.parse()?;
        }
        if let Some(pieces) = fields.optional::<String>("promoting")? {
            variant.promoting = Piece::list(&pieces)?;
        }
        variant.promotion_zone =
            fields.optional("promotion_zone")?.unwrap_or(variant.promotion_zone);
        variant.optional_promotion = fields.or_default("optional_promotion")?;
        Ok(variant)
    }
}
