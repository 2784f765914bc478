//! What a puzzle is about, read from its main line.

use std::fmt;

use nemoroth_core::{Compelled, EffectKind, Move, PieceKind, Position};

/// A device that a puzzle's main line uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// A piece ends unable to flee the Ghast.
    GhastTrap,
    /// A trapped piece stands on ichor, or has ichor on a square that it could step to.
    Ichor,
    /// The solver screams.
    Scream,
    /// The solver petrifies a piece.
    Petrification,
    /// The solver makes or moves a Zombie.
    Zombie,
}

impl Theme {
    /// Every theme.
    pub const ALL: &'static [Theme] =
        &[Theme::GhastTrap, Theme::Ichor, Theme::Scream, Theme::Petrification, Theme::Zombie];

    /// A fixed name in lower case, such as `"ghast-trap"`. The theme displays as this.
    pub const fn name(self) -> &'static str {
        match self {
            Theme::GhastTrap => "ghast-trap",
            Theme::Ichor => "ichor",
            Theme::Scream => "scream",
            Theme::Petrification => "petrification",
            Theme::Zombie => "zombie",
        }
    }

    /// The theme with this [name](Theme::name), in any case.
    pub fn from_name(name: &str) -> Option<Theme> {
        Theme::ALL.iter().copied().find(|theme| theme.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The themes of a line that solves a puzzle for the side to move.
pub(super) fn of_line(start: &Position, line: &[Move]) -> Vec<Theme> {
    let mut end = *start;
    let mut deeds = Vec::new();
    for &mv in line {
        if end.turn() == start.turn() {
            deeds.extend(end.effects(mv).unwrap_or_default().iter().map(|effect| effect.kind));
        }
        end = end.play_unchecked(mv);
    }
    let is_over = end.legal_moves().is_empty();
    let trapped = if is_over { end.compelled(end.turn()) } else { Vec::new() };
    let is_mired = |trapped: &Compelled| {
        let barred = trapped.piece.reach(trapped.square) & trapped.square.ghast_range();
        trapped.on_ichor || !(barred & end.ichorous()).is_empty()
    };
    let shows = |theme: &Theme| match theme {
        Theme::GhastTrap => trapped.iter().any(|trapped| trapped.ghast.is_some()),
        Theme::Ichor => trapped.iter().any(is_mired),
        Theme::Scream => deeds.contains(&EffectKind::Screamed),
        Theme::Petrification => deeds.contains(&EffectKind::Petrified),
        Theme::Zombie => {
            deeds.contains(&EffectKind::Promoted)
                || line.iter().step_by(2).any(|mv| mv.kind() == PieceKind::Zombie)
        }
    };
    Theme::ALL.iter().copied().filter(shows).collect()
}
