//! Holds the effects that are written after a move against what the move did.

use super::characters::is_wrapping;
use crate::{EffectKind, Effects, Game, MoveError, Piece, PieceKind, Square};

/// An item that the moves do not imply, and that would be lost if it were passed over.
pub(super) struct Stray<'a> {
    pub text: &'a str,
    /// It may be the next move.
    pub is_move: bool,
}

/// The strays in a list such as `c2,pHe2`. After a check mark, it names pieces that are compelled.
pub(super) fn strays<'a>(list: &'a str, after_check: bool, game: &mut Game) -> Vec<Stray<'a>> {
    let effects = last_effects(game);
    let is_implied = |item: &str| match item.parse::<Square>() {
        Ok(square) if after_check => !game.position().occupants(square).is_empty(),
        _ => describes(&item.to_ascii_lowercase(), &effects),
    };
    let stray = |text: &'a str| {
        let is_unreadable = matches!(game.parse_move(text), Err(MoveError::Unreadable { .. }));
        Stray { text, is_move: !is_unreadable }
    };
    let items = list.split(',').map(|item| item.trim_matches(is_wrapping));
    items.filter(|item| !item.is_empty() && !is_implied(item)).map(stray).collect()
}

fn last_effects(game: &mut Game) -> Effects {
    let Some(mv) = game.undo() else { return Effects::new() };
    let effects = game.position().effects(mv);
    game.play(mv).and(effects).unwrap_or_default()
}

/// Whether an item in lower case, such as `c2`, `hc2`, `phc2` or the `z` of a promotion, is among
/// the effects.
fn describes(item: &str, effects: &Effects) -> bool {
    if item == "z" {
        return effects.iter().any(|effect| effect.kind == EffectKind::Promoted);
    }
    let Some((name, square)) = item.split_at_checked(item.len().saturating_sub(2)) else {
        return false;
    };
    let Ok(square) = square.parse::<Square>() else { return false };
    let name = name.strip_prefix('p').unwrap_or(name);
    let is_named = |kind: PieceKind| name.chars().eq([kind.letter().to_ascii_lowercase()]);
    let mut here = effects.iter().filter(|it| it.square == square || it.to == Some(square));
    here.any(|effect| name.is_empty() || effect.piece.map(Piece::kind).is_some_and(is_named))
}
