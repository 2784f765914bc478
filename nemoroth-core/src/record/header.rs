//! Makes a record, as yet without moves, from the tags of one game.

use super::error::{Placed, contradiction, excerpt};
use super::kind::{Kind, Token};
use super::tags::{GameResult, is_blank, roster_rank};
use super::{Record, RecordFault};
use crate::{FenError, Position, Rules};

/// `usual` are the rules of a game that names no option.
pub(super) fn read_tags(tokens: &[Token], usual: Rules) -> Result<Record, Placed> {
    let mut record = Record::untagged(Position::default());
    let mut first_fen = None;
    let mut variant = Rules::STANDARD;
    let mut fen_offset = 0;
    for token in tokens {
        let Kind::Tag { tag, .. } = &token.kind else { continue };
        let name = tag.name.clone();
        let mut value = tag.value.clone();
        let placed = |fault: RecordFault| fault.at(token.offset);
        match name.as_str() {
            _ if is_blank(&value) => {}
            "Variant" => variant = variant | variant_rules(&value).map_err(placed)?,
            // Only one is kept, since the writer completes it and the other would then disagree.
            "FEN" if first_fen == Some(&tag.value) => continue,
            "FEN" => match *first_fen.get_or_insert(&tag.value) {
                first if *first == value => {
                    record.start = start(first).map_err(placed)?;
                    fen_offset = token.offset;
                }
                first => return Err(placed(contradiction(first, &value))),
            },
            "Result" => {
                value = GameResult::parse(&value).map_or(value, |it| it.marker().to_owned())
            }
            _ => {}
        }
        record.tags.push((name, value));
    }
    let named = variant | record.start.rules();
    let rules = if named == Rules::STANDARD { usual } else { named };
    if rules != record.start.rules() {
        let invalid = |error| RecordFault::Fen(FenError::Invalid(error)).at(fen_offset);
        record.start = record.start.try_with_rules(rules).map_err(invalid)?;
    }
    record.tags.sort_by_key(|(name, _)| roster_rank(name));
    record.result =
        record.tag("Result").and_then(GameResult::parse).unwrap_or(GameResult::Unfinished);
    Ok(record)
}

fn variant_rules(name: &str) -> Result<Rules, RecordFault> {
    // Chess sites have these names for chess itself.
    let is_chess = ["standard", "normal", "from position"].contains(&name.to_lowercase().trim());
    let game = if is_chess { "orthodox chess" } else { name };
    let rules = Rules::of_variant(name).ok_or_else(|| RecordFault::OtherVariant(excerpt(game)))?;
    rules.map_err(RecordFault::UnknownRules)
}

fn start(fen: &str) -> Result<Position, RecordFault> {
    fen.parse().map_err(|error| match error {
        FenError::OrthodoxChess => RecordFault::OrthodoxChess(excerpt(fen)),
        _ => RecordFault::Fen(error),
    })
}
