//! The game that is being gathered from tokens, and what ends it.

use std::collections::HashSet;
use std::mem;

use super::kind::{Kind, Token};
use super::{Record, RecordFault, prose};

/// What stands between a token and the one before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Gap {
    Spaces,
    LineBreak,
    BlankLine,
}

/// The tokens of the game being read.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub tokens: Vec<Token<'a>>,
    /// How many of the tokens are surely this game's. The rest may be the next one's title.
    owned: usize,
    tag_names: HashSet<String>,
    pub has_pgn_tags: bool,
    plies: usize,
    pub open_variations: usize,
    /// Only notes have followed the last `(`.
    pub just_opened_variation: bool,
    ended: bool,
}

impl<'a> Draft<'a> {
    pub fn among_moves(&self) -> bool {
        self.plies > 0 && !self.ended
    }

    pub fn ends_in_prose(&self) -> bool {
        self.tokens.last().is_some_and(|token| matches!(token.kind, Kind::Prose { .. }))
    }

    /// Whether the last tokens may be the next game's title.
    fn trails(&self) -> bool {
        self.owned < self.tokens.len()
    }

    pub fn is_ended_by(&self, kind: &Kind, gap: Gap) -> bool {
        let gap = if self.trails() && self.plies > 0 { Gap::BlankLine } else { gap };
        match kind {
            Kind::Comment(_) | Kind::Escape(_) | Kind::Prose { .. } => false,
            Kind::Effects { .. } | Kind::Filler => false,
            Kind::Nag(_) if gap == Gap::Spaces => false,
            _ if self.ended => true,
            Kind::Tag { tag, .. } => {
                self.plies > 0 || gap == Gap::BlankLine && self.tag_names.contains(&tag.name)
            }
            Kind::Number { number: 1, for_black: false } => match gap {
                Gap::Spaces => false,
                Gap::LineBreak => self.plies > 1 && self.open_variations == 0,
                Gap::BlankLine => self.plies > 0 && !self.just_opened_variation,
            },
            _ => false,
        }
    }

    pub fn push(&mut self, token: Token<'a>, gap: Gap) {
        let trails = self.trails();
        let may_be_title = match &token.kind {
            Kind::Filler => return,
            Kind::Escape(_) => true,
            // The game that may be missing this move must report it.
            Kind::Prose { line, .. } if self.among_moves() && prose::names_move(line) => false,
            Kind::Prose { .. } => trails || gap > Gap::Spaces,
            Kind::Comment(_) => trails || self.ended && gap == Gap::BlankLine,
            _ => false,
        };
        self.just_opened_variation = match token.kind {
            Kind::Open => true,
            Kind::Comment(_) | Kind::Escape(_) | Kind::Nag(_) | Kind::Prefix(_) => {
                self.just_opened_variation
            }
            _ => false,
        };
        match &token.kind {
            Kind::Tag { tag, .. } => _ = self.tag_names.insert(tag.name.clone()),
            Kind::Word(_) => self.plies += 1,
            Kind::Open => self.open_variations += 1,
            Kind::Close => self.open_variations = self.open_variations.saturating_sub(1),
            Kind::End(_) => self.ended = true,
            Kind::Bad(fault) => self.ended |= matches!(**fault, RecordFault::UnclosedComment),
            _ => {}
        }
        // One token past the limit is kept, to show where the game became too long.
        if self.tokens.len() <= Record::MAX_TOKENS {
            self.tokens.push(token);
        }
        if !may_be_title || self.tokens.len() > Record::MAX_TOKENS {
            self.owned = self.tokens.len();
        }
    }

    /// Hands over the game, and starts the next with what turned out to be its title.
    pub fn finish(&mut self) -> Vec<Token<'a>> {
        let title = self.tokens.split_off(self.owned);
        mem::replace(self, Self { tokens: title, ..Self::default() }).tokens
    }
}
