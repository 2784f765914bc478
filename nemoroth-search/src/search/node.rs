//! One node of the main search, as named steps.

use arrayvec::ArrayVec;
use nemoroth_core::{Move, Position};

use super::claims::LEAST_DEPTH;
use super::correction::Likeness;
use super::forcing::Force;
use super::heuristics::Context;
use super::picker::{MAX_MOVES, Pick, Picker, Selection};
use super::selectivity::{Pruning, leaves_few_replies};
use super::trials::Singularity;
use super::{Searched, Searcher, Window};
use crate::table::{Bound, Entry};
use crate::value::{self, MAX_PLY, Value};

/// What the steps of one node share.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) ply: usize,
    pub(super) depth: i32,
    /// The network's value, and the same with its correction; both 0 if the mover is compelled.
    raw_eval: Value,
    pub(super) eval: Value,
    pub(super) compelled: bool,
    /// Whether the mover stands better than on its previous turn.
    pub(super) improving: bool,
    context: Context,
}

impl Searcher<'_> {
    /// `PV` nodes lie on a best line and want an exact value; the others have a window of one.
    pub(super) fn search<const PV: bool>(
        &mut self,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Searched {
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce::<PV>(position, window, 0, ply);
        }
        self.enter::<PV>(ply)?;
        if self.is_shunned() {
            return Ok(0);
        }
        if let Some(value) = outdone_by_shorter_mate(window, ply) {
            return Ok(value);
        }
        let known = self.recall(ply);
        let node = self.survey(position, known, depth, ply);
        let hinted = known.and_then(|entry| entry.best);
        let bans_before = self.path.bans_met();
        // With a move left out, only a win holds for the position that the hash table knows.
        if self.frames[ply].excluded.is_some() {
            let result = self.search_moves::<PV>(&node, None, 0, window)?;
            if result.is_proof() && result.value > 0 {
                self.remember(ply, result, bans_before);
            }
            return Ok(result.value);
        }
        if let Some(entry) = known.filter(|entry| entry.proves(window.alpha, window.beta)) {
            return Ok(entry.value);
        }
        if !PV && node.is_far_ahead(window, &self.tuning) {
            return Ok(node.eval.midpoint(window.beta));
        }
        if let Some(entry) = known.filter(|entry| !PV && entry.depth >= depth)
            && entry.settles(window.alpha, window.beta)
        {
            return Ok(entry.value);
        }
        if !PV && let Some(value) = self.try_null_move(&node, window)? {
            return Ok(value);
        }
        let mut extension = 0;
        if let Some(entry) = known {
            match self.test_singularity::<PV>(&node, entry, window)? {
                Singularity::Extension(plies) => extension = plies,
                Singularity::Refuted(value) => return Ok(value),
            }
        }
        let result = self.search_moves::<PV>(&node, hinted, extension, window)?;
        self.remember(ply, result, bans_before);
        self.correct_evaluation(&node, result);
        Ok(result.value)
    }

    /// Sizes a node up before any move is tried.
    #[inline(always)]
    fn survey<'p>(
        &mut self,
        position: &'p Position,
        known: Option<Entry>,
        depth: i32,
        ply: usize,
    ) -> Node<'p> {
        let compelled = position.is_compelled();
        // Nothing is pruned by a compelled side's evaluation.
        let (mut raw_eval, mut eval) = (0, 0);
        if !compelled {
            raw_eval = match known {
                Some(entry) => entry.eval,
                None => self.evaluations.evaluate(position, ply),
            };
            eval = self.corrected(position, raw_eval, ply);
        }
        self.frames[ply].eval = (!compelled).then_some(eval);
        self.frames[ply + 1].killer = None;
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        Node {
            position,
            ply,
            depth,
            raw_eval,
            eval,
            compelled,
            improving: earlier.is_none_or(|earlier| eval > earlier),
            context: Context::new(position, compelled, self.last_moves(ply)),
        }
    }

    /// The hinted move is searched `extension` plies deeper.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: &Node<'_>,
        hinted: Option<Move>,
        extension: i32,
        window: Window,
    ) -> Result<Entry, super::Aborted> {
        let &Node { position, ply, depth, .. } = node;
        let mut result = Entry {
            best: None,
            value: value::lost_at(ply),
            eval: node.raw_eval,
            depth,
            bound: Bound::None,
        };
        let mut picker = Picker::new(Selection::All, node.context, hinted, self.frames[ply].killer);
        let mut tried = ArrayVec::<Move, MAX_MOVES>::new();
        let (mut child, mut index) = (*position, -1);
        let claims = self.claims.filter(|_| depth >= LEAST_DEPTH);
        // A move that was put off keeps its place in the order, and so its reduction.
        let mut put_off = ArrayVec::<(Pick, Option<usize>), MAX_MOVES>::new();
        while let Some((pick @ Pick { mv, forcing }, kept_place)) = picker
            .next(position, self.heuristics)
            .map(|pick| (pick, None))
            .or_else(|| put_off.pop_at(0))
        {
            let is_new = kept_place.is_none();
            if Some(mv) == self.frames[ply].excluded {
                continue;
            }
            index += 1;
            let rest = Window { alpha: window.alpha.max(result.value), ..window };
            let may_prune = !PV && is_new && !value::is_loss(result.value);
            if may_prune && node.is_late_evasion(index, window, &self.tuning) {
                picker.skip_all_moves();
                continue;
            }
            if may_prune && !forcing && node.may_guess(window) {
                let history = self.heuristics.score(node.context, mv);
                match node.judge_quiet(index, history, rest.alpha, &self.tuning) {
                    Pruning::None => {}
                    Pruning::ThisMove => continue,
                    Pruning::AllQuietMoves => {
                        picker.skip_quiet_moves();
                        continue;
                    }
                }
            }
            if !self.try_move(position, mv, &mut child, ply) {
                continue;
            }
            let place = kept_place.unwrap_or(tried.len() + put_off.len());
            // All threads search the first move, which most often settles the node.
            let claim = claims.filter(|_| is_new && place > 0).map(|all| all.take(self.path.key()));
            if let Some(None) = claim {
                put_off.push((pick, Some(place)));
                self.path.pop();
                continue;
            }
            if depth > 1 {
                self.task.table.prefetch(self.table_key());
            }
            let singular = if Some(mv) == hinted { extension } else { 0 };
            let is_hounding = window.alpha > 0
                && (ply as i32) < 3 * self.root_depth
                && leaves_few_replies(&child, &self.tuning);
            let left = depth - 1 + if is_hounding { (singular + 1).min(1) } else { singular };
            let value = self.search_move::<PV>(node, pick, &child, rest, left, place)?;
            self.path.pop();
            result.value = result.value.max(value);
            if value > rest.alpha {
                result.best = Some(mv);
                if PV {
                    self.extend_line(ply, mv);
                }
            }
            if value >= window.beta {
                self.credit_refutation(node, pick, &tried);
                break;
            }
            tried.push(mv);
        }
        result.bound = window.bound_of(result.value);
        Ok(result)
    }

    /// Principal variation search: the first move gets the whole window. A later one must first
    /// beat it in a narrow and perhaps shallower search.
    #[inline(always)]
    fn search_move<const PV: bool>(
        &mut self,
        node: &Node<'_>,
        pick: Pick,
        child: &Position,
        window: Window,
        mut depth: i32,
        index: usize,
    ) -> Searched {
        let ply = node.ply + 1;
        if index > 0 {
            let narrow = Window::above(window.alpha).flipped();
            let history = self.heuristics.score(node.context, pick.mv);
            let reduction = node.reduction::<PV>(pick.forcing, child, index, history, &self.tuning);
            let reduced = (depth - reduction).max(0).min(depth);
            let mut value = -self.search::<false>(child, narrow, reduced, ply)?;
            if value > window.alpha && reduced < depth {
                let is_narrow = value < window.alpha + self.tuning.narrow_success;
                depth -= i32::from(is_narrow && reduced + 1 < depth);
                value = -self.search::<false>(child, narrow, depth, ply)?;
            }
            if !PV || value <= window.alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<PV>(child, window.flipped(), depth, ply)?)
    }

    fn credit_refutation(&mut self, node: &Node<'_>, Pick { mv, forcing }: Pick, tried: &[Move]) {
        if !forcing {
            self.frames[node.ply].killer = Some(mv);
        }
        self.heuristics.learn(node.context, mv, tried, node.depth, &self.tuning);
    }

    /// Learns from a result that shows the evaluation wrong, unless a forcing move explains it.
    #[inline(always)]
    fn correct_evaluation(&mut self, node: &Node<'_>, result: Entry) {
        let error = result.value - node.eval;
        let is_shown = match result.bound {
            Bound::AtLeast => error > 0,
            Bound::AtMost => error < 0,
            _ => true,
        };
        if is_shown
            && !node.compelled
            && !value::is_decisive(result.value)
            && result.best.is_none_or(|mv| Force::of(node.position, mv) == Force::Quiet)
        {
            let likeness = Likeness::of(node.position, self.last_moves(node.ply));
            self.corrections.learn(likeness, error, node.depth, &self.tuning);
        }
    }
}

/// Mate distance pruning: a bound that settles the node because a mate nearer the root is already known.
fn outdone_by_shorter_mate(window: Window, ply: usize) -> Option<Value> {
    let (worst, best) = (value::lost_at(ply), -value::lost_at(ply + 1));
    (worst >= window.beta).then_some(worst).or((best <= window.alpha).then_some(best))
}
