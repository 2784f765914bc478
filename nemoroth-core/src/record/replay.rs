//! Plays the tokens of one game into a record.

use super::characters::{is_dash, is_wrapping, until};
use super::error::{Locator, Placed, contradiction, excerpt};
use super::header::read_tags;
use super::kind::{Kind, Token};
use super::numbering::{MoveNumber, Numbering, move_number};
use super::orthodox::looks_orthodox;
use super::tags::{GameResult, is_blank};
use super::token::strip_null_move;
use super::{Node, NodeId, Record, RecordError, RecordFault, comments, effects, prose, unused};
use crate::{Game, MoveError, Rules};

pub(super) fn replay(
    tokens: &[Token],
    rules: Rules,
    locator: &mut Locator,
) -> Result<Record, RecordError> {
    let (mut record, mut warnings) = play_out(locator.text, tokens, rules)
        .map_err(|Placed { offset, fault }| locator.error(offset, fault))?;
    warnings.extend(unused::find(locator.text, tokens, &record));
    warnings.sort_by_key(|warning| warning.offset);
    if let Some(&Placed { offset, .. }) = warnings.get(Record::MAX_WARNINGS) {
        let left_out = warnings.split_off(Record::MAX_WARNINGS).len();
        warnings.push(RecordFault::MoreWarnings(left_out).at(offset));
    }
    for Placed { offset, fault } in warnings {
        use RecordFault::{Garbled, Misnumbered, Move, NullMove, OrthodoxChess};
        let mut warning = locator.error(offset, fault);
        if matches!(
            warning.fault(),
            Garbled | Misnumbered { .. } | Move { .. } | NullMove(_) | OrthodoxChess(_)
        ) {
            warning.consequence = "a variation is kept as a comment: ";
        }
        record.warnings.push(warning);
    }
    Ok(record)
}

fn play_out(text: &str, tokens: &[Token], rules: Rules) -> Result<(Record, Vec<Placed>), Placed> {
    if let Some(token) = tokens.get(Record::MAX_TOKENS) {
        return Err(RecordFault::TooManyTokens.at(token.offset));
    }
    if !tokens.iter().any(|it| matches!(it.kind, Kind::Tag { .. } | Kind::Word(_) | Kind::Bad(_))) {
        return Err(RecordFault::NoGame.at(tokens.first().map_or(0, |token| token.offset)));
    }
    let record = read_tags(tokens, rules)?;
    let mut replay = Replay {
        game: Game::new(record.start),
        has_fen: record.tag("FEN").is_some(),
        orthodox: record.tag("Variant").or(record.tag("FEN")).is_none() && looks_orthodox(tokens),
        record,
        last: NodeId::ROOT,
        branches: Vec::new(),
        waiting: None,
        prefixes: Vec::new(),
        ended: false,
        text,
        numbering: Numbering::default(),
        unplayable: None,
        warnings: Vec::new(),
    };
    let is_prose = |token: &Token| matches!(token.kind, Kind::Prose { .. });
    let mut runs = tokens.chunk_by(|one, next| is_prose(one) && is_prose(next)).peekable();
    while let Some(run) = runs.next() {
        let before_move = runs.peek().is_some_and(|next| matches!(next[0].kind, Kind::Word(_)));
        replay.take(run, before_move).map_err(|fault| fault.at(run[0].offset))?;
    }
    replay.finish(tokens.last().map_or(0, |token| token.offset))
}

/// An open variation, and the move that it is an alternative to.
struct Branch {
    offset: usize,
    replaces: NodeId,
    plies_before: usize,
}

/// The rest of a variation that went wrong, which is kept as a comment.
struct Unplayable {
    /// The byte offset of the move that could not be played.
    start: usize,
    /// How many parentheses have opened since.
    depth: usize,
}

/// One game follows the text into each variation and back, so no line is played twice.
struct Replay<'a> {
    text: &'a str,
    has_fen: bool,
    orthodox: bool,
    numbering: Numbering,
    record: Record,
    game: Game,
    last: NodeId,
    branches: Vec<Branch>,
    /// After a parenthesis, comments wait for the move that they introduce.
    waiting: Option<Vec<String>>,
    /// The glyphs that wait for the next move.
    prefixes: Vec<u8>,
    unplayable: Option<Unplayable>,
    warnings: Vec<Placed>,
    ended: bool,
}

impl Replay<'_> {
    /// Takes one token, or a run of lines of prose.
    fn take(&mut self, run: &[Token], before_move: bool) -> Result<(), RecordFault> {
        let token = &run[0];
        if let Some(Unplayable { start, depth }) = &mut self.unplayable {
            match token.kind {
                Kind::Open => *depth += 1,
                Kind::Close if *depth > 0 => *depth -= 1,
                Kind::Close => {
                    let (before, unplayable) = self.text[..token.offset].split_at(*start);
                    return self.close_unplayable(&comments::unwrapped(before, unplayable));
                }
                _ => {}
            }
            return Ok(());
        }
        let started = self.record.nodes.len() > 1;
        match token.kind {
            Kind::Number { number, for_black } => {
                if !started && self.has_fen {
                    self.numbering.begin(number, &self.record.start);
                } else if !started && number > 1 {
                    return Err(RecordFault::LateStart(number));
                }
                let position = self.game.position();
                let written = MoveNumber { number, for_black };
                let stray = if self.branches.is_empty() {
                    self.numbering.check(written, position)?
                } else {
                    self.numbering.warning(written, position)
                };
                self.warnings.extend(stray.map(|fault| fault.at(token.offset)));
                // A bare number that counts no move, such as a year, would not be written again.
                let (digits, rest) = until(&self.text[token.offset..], |c| !c.is_ascii_digit());
                let is_bare = !before_move && !rest.starts_with(['.', '…']);
                if is_bare && !self.numbering.is_due(number, position) {
                    self.comment(digits);
                }
            }
            Kind::Tag { .. } | Kind::Filler => {}
            Kind::Escape(line) => self.record.escapes.push(line.to_owned()),
            Kind::Word(text) => match self.play(text) {
                Err(fault) if !self.branches.is_empty() => {
                    self.warnings.push(fault.at(token.offset));
                    self.unplayable = Some(Unplayable { start: token.offset, depth: 0 });
                }
                played => played?,
            },
            Kind::Effects { list, after_check } => {
                self.keep_strays(list, after_check, token.offset)
            }
            Kind::Prefix(nag) => self.prefixes.push(nag),
            Kind::Nag(nag) if self.variation_is_empty() => self.prefixes.push(nag),
            Kind::Nag(nag) => self.annotate(|node| node.add_nag(nag)),
            Kind::Prose { line, doubtful: true } if started && !self.ended => {
                return Err(RecordFault::Unexpected(excerpt(line)));
            }
            Kind::Prose { .. } => self.comment(&prose::passage(self.text, run)),
            Kind::Comment(ref text) if self.text[token.offset..].starts_with('{') => {
                self.comment(&comments::unwrapped(&self.text[..=token.offset], text));
            }
            Kind::Comment(ref text) => self.comment(text),
            Kind::Open => self.open(token.offset)?,
            Kind::Close => self.close()?,
            Kind::End(result) => self.end(result)?,
            Kind::Bad(ref fault) => return Err(RecordFault::clone(fault)),
        }
        Ok(())
    }

    fn keep_strays(&mut self, list: &str, after_check: bool, offset: usize) {
        for stray in effects::strays(list, after_check, &mut self.game) {
            self.comment(stray.text);
            if stray.is_move {
                self.warnings.push(RecordFault::MoveAmongEffects(excerpt(stray.text)).at(offset));
            }
        }
    }

    fn comment(&mut self, text: &str) {
        match &mut self.waiting {
            Some(waiting) => waiting.push(text.to_owned()),
            None => self.annotate(|node| node.add_comment(text)),
        }
    }

    fn annotate(&mut self, change: impl FnOnce(&mut Node)) {
        if let Some(node) = self.record.node_mut(self.last) {
            change(node);
        }
    }

    fn variation_is_empty(&self) -> bool {
        self.branches.last().is_some_and(|branch| branch.plies_before == self.game.moves().len())
    }

    fn play(&mut self, text: &str) -> Result<(), RecordFault> {
        let visible = text.chars().filter(|&c| !is_wrapping(c) && c != '\u{ad}');
        let plain: String = visible.map(|c| if is_dash(c) { '-' } else { c }).collect();
        let stray = self.numbering.stray.take();
        let mv = self.game.play_text(&plain).map_err(|cause| self.blame(text, stray, cause))?;
        self.last = self.record.attach(self.last, mv);
        for text in self.waiting.take().unwrap_or_default() {
            self.annotate(|node| node.add_comment_before(&text));
        }
        for nag in std::mem::take(&mut self.prefixes) {
            self.annotate(|node| node.add_nag(nag));
        }
        Ok(())
    }

    fn blame(&self, text: &str, stray: Option<String>, cause: MoveError) -> RecordFault {
        let label = format!("{} {}", move_number(self.game.position()), excerpt(text));
        match (stray, &cause) {
            _ if text.contains(char::REPLACEMENT_CHARACTER) => RecordFault::Garbled,
            _ if self.orthodox => RecordFault::OrthodoxChess(label),
            _ if strip_null_move(text).is_some() => RecordFault::NullMove(label),
            (Some(written), MoveError::Illegal(_)) => {
                RecordFault::Misnumbered { label, written, cause }
            }
            _ => RecordFault::Move { label, cause },
        }
    }

    /// Gives the notes that no move followed to the move before them. A glyph that was meant for
    /// another move becomes a comment.
    fn settle_notes(&mut self) {
        let glyphs = std::mem::take(&mut self.prefixes).into_iter().map(|nag| format!("${nag}"));
        for text in self.waiting.take().into_iter().flatten().chain(glyphs) {
            self.annotate(|node| node.add_comment(&text));
        }
    }

    fn open(&mut self, offset: usize) -> Result<(), RecordFault> {
        let parent = self.record.node(self.last).and_then(Node::parent);
        let parent =
            parent.filter(|_| !self.variation_is_empty()).ok_or(RecordFault::NoMoveBefore)?;
        if self.branches.len() == Record::MAX_NESTING {
            return Err(RecordFault::NestedTooDeep);
        }
        self.settle_notes();
        self.game.undo();
        self.branches.push(Branch {
            offset,
            replaces: self.last,
            plies_before: self.game.moves().len(),
        });
        self.last = parent;
        self.waiting = Some(Vec::new());
        Ok(())
    }

    fn close(&mut self) -> Result<(), RecordFault> {
        if !self.variation_is_empty() {
            self.settle_notes();
        }
        let branch = self.branches.pop().ok_or_else(|| RecordFault::Unexpected(")".to_owned()))?;
        while self.game.moves().len() > branch.plies_before {
            self.game.undo();
        }
        self.last = branch.replaces;
        if let Some(mv) = self.record.node(self.last).and_then(Node::played) {
            self.game.play(mv).map_err(|illegal| {
                self.blame(&mv.to_string(), None, MoveError::Illegal(illegal))
            })?;
        }
        self.settle_notes();
        self.waiting = Some(Vec::new());
        Ok(())
    }

    fn close_unplayable(&mut self, text: &str) -> Result<(), RecordFault> {
        self.unplayable = None;
        let comment = format!("({} {text})", move_number(self.game.position()));
        let holder = if self.variation_is_empty() { None } else { Some(self.last) };
        self.close()?;
        if let Some(node) = self.record.node_mut(holder.unwrap_or(self.last)) {
            node.add_comment(&comment);
        }
        Ok(())
    }

    fn end(&mut self, result: GameResult) -> Result<(), RecordFault> {
        self.ended = true;
        match self.record.result {
            GameResult::Unfinished => self.record.result = result,
            tagged if result == tagged || result == GameResult::Unfinished => {}
            tagged => return Err(contradiction(tagged.marker(), result.marker())),
        }
        Ok(())
    }

    fn finish(mut self, offset: usize) -> Result<(Record, Vec<Placed>), Placed> {
        if let Some(branch) = self.branches.last() {
            return Err(RecordFault::UnclosedVariation.at(branch.offset));
        }
        self.settle_notes();
        let mut record = self.record;
        match (record.result, self.game.outcome().map(|outcome| outcome.winner)) {
            (GameResult::Unfinished, Some(winner)) if !self.ended => {
                record.result = GameResult::Won(winner);
            }
            (GameResult::Unfinished, _) | (_, None) => {}
            (_, winner) if winner == record.winner() => {}
            (_, Some(winner)) => self.warnings.push(RecordFault::WrongResult(winner).at(offset)),
        }
        record.tag_start();
        if record.tag("Result").is_none_or(is_blank) {
            record.set_result(record.result);
        }
        Ok((record, self.warnings))
    }
}
