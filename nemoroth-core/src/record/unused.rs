//! Reports the moves, FENs and rule options that stand in a text and are not used.

use super::characters::is_line_end;
use super::error::{Placed, excerpt};
use super::kind::{Kind, Token};
use super::{Record, RecordFault, prose};

pub(super) fn find(text: &str, tokens: &[Token], record: &Record) -> Vec<Placed> {
    let mut has_moved = false;
    let mut check = |token: &Token| {
        let source = &text[token.offset..];
        has_moved |= matches!(token.kind, Kind::Word(_));
        let free_text: &str = match &token.kind {
            Kind::Tag { is_malformed: true, .. } => {
                let line: String =
                    source.chars().take(61).take_while(|&c| !is_line_end(c)).collect();
                return Some(RecordFault::MalformedTag(excerpt(&line)));
            }
            Kind::Prose { line, .. } if prose::names_move(line) => {
                return Some(RecordFault::UnplayedMoves(excerpt(line)));
            }
            // The writer uses this kind of comment only for a brace.
            Kind::Comment(lines)
                if source.starts_with(';')
                    && !lines.contains('}')
                    && lines.lines().any(prose::is_mostly_moves) =>
            {
                let line = lines.lines().find(|line| prose::is_mostly_moves(line))?;
                return Some(RecordFault::UnplayedMoves(excerpt(&format!(";{line}"))));
            }
            Kind::Escape(line) if prose::is_mostly_moves(&line[1..]) => {
                return Some(RecordFault::UnplayedMoves(excerpt(line)));
            }
            Kind::Prose { line, .. } | Kind::Escape(line) => line,
            Kind::Comment(line) if !has_moved => line,
            Kind::Tag { tag, .. } if tag.name != "FEN" => &tag.value,
            _ => return None,
        };
        let fen = prose::find_fen(free_text).filter(|_| record.tag("FEN").is_none());
        let fen = fen.map(|(_, fen)| RecordFault::UnusedFen(excerpt(fen)));
        fen.or_else(|| {
            let name = if let Kind::Tag { tag, .. } = &token.kind { &tag.name } else { "" };
            let lacking = record.start.rules().lacks_option_in(&format!("{name} {free_text}"));
            lacking.map(RecordFault::UnusedRules)
        })
    };
    tokens.iter().filter_map(|token| Some(check(token)?.at(token.offset))).collect()
}
