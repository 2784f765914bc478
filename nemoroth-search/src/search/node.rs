//! One node of the main search, as named steps.

use arrayvec::ArrayVec;
use nemoroth_core::{Move, Position};

use super::claims::LEAST_DEPTH;
use super::correction::Likeness;
use super::picker::{MAX_MOVES, Pick, Picker, Selection};
use super::selectivity::{Pruning, leaves_few_replies};
use super::survey::Node;
use super::trials::Singularity;
use super::{Searched, Searcher, Window};
use crate::forcing::Force;
use crate::table::{Bound, Entry};
use crate::value::{self, MAX_PLY, Value};

/// A move whose turn has come.
#[derive(Clone, Copy)]
struct Turn {
    pick: Pick,
    /// A move that was deferred keeps its place in the order, and so its reduction.
    kept_place: Option<usize>,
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
        let bans_before = self.path.bans_met();
        // With a move left out, only a win holds for the position that the hash table knows.
        if self.frames[ply].excluded.is_some() {
            let node = self.survey(position, known, depth, ply);
            let result = self.search_moves::<PV>(&node, None, 0, window)?;
            if result.is_proof() && result.value > 0 {
                self.remember(ply, result, bans_before);
            }
            return Ok(result.value);
        }
        if let Some(entry) = known {
            let is_deep_enough = !PV && entry.depth >= depth;
            let settles = is_deep_enough && entry.settles(window.alpha, window.beta);
            if settles || entry.proves(window.alpha, window.beta) {
                return Ok(entry.value);
            }
        }
        let node = self.survey(position, known, depth, ply);
        if !PV && node.is_far_ahead(window, &self.tuning) {
            return Ok(node.guess.midpoint(window.beta));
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
        let hinted = known.and_then(|entry| entry.best);
        let result = self.search_moves::<PV>(&node, hinted, extension, window)?;
        self.remember(ply, result, bans_before);
        self.correct_evaluation(&node, result);
        Ok(result.value)
    }

    /// The move loop. The hinted move is searched `singular_extension` plies deeper.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: &Node<'_>,
        hinted: Option<Move>,
        singular_extension: i32,
        window: Window,
    ) -> Result<Entry, super::Aborted> {
        let &Node { position, ply, depth, .. } = node;
        let mut result =
            Entry { best: None, value: value::lost_at(ply), depth, bound: Bound::None };
        // Nearer the horizon, the policy costs more time than it saves.
        let asks_policy = depth >= self.tuning.policy_depth && self.evaluations.has_policy();
        let killer = self.frames[ply].killer;
        let mut picker =
            Picker::new(Selection::All, node.context, hinted, killer, asks_policy.then_some(ply));
        let mut tried = ArrayVec::<Move, MAX_MOVES>::new();
        let mut deferred = ArrayVec::<Turn, MAX_MOVES>::new();
        let mut child = *position;
        let mut picked = 0;
        let claims = self.claims.filter(|_| depth >= LEAST_DEPTH);
        while let Some(Turn { pick, kept_place }) = picker
            .next(position, self)
            .map(|pick| Turn { pick, kept_place: None })
            .or_else(|| deferred.pop_at(0))
        {
            let mv = pick.mv;
            if Some(mv) == self.frames[ply].excluded {
                continue;
            }
            let index = picked;
            picked += 1;
            let is_new = kept_place.is_none();
            let rest = Window { alpha: window.alpha.max(result.value), ..window };

            // Forward pruning, once some move is known not to lose.
            if !PV && is_new && !value::is_loss(result.value) {
                match self.pruning(node, pick, index, rest) {
                    Pruning::None => {}
                    Pruning::ThisMove => continue,
                    Pruning::AllQuietMoves => {
                        picker.skip_quiet_moves();
                        continue;
                    }
                    Pruning::AllMoves => {
                        picker.skip_all_moves();
                        continue;
                    }
                }
            }

            // Make the move, unless the repetition ban forbids it.
            if !self.try_move(position, mv, &mut child, ply) {
                continue;
            }
            let place = kept_place.unwrap_or(tried.len() + deferred.len());

            // ABDADA: defer a move that another thread is searching. All threads search the first
            // move, which most often settles the node.
            let may_defer = is_new && place > 0;
            let _claim = match claims {
                Some(claims) if may_defer => {
                    let Some(claim) = claims.take(self.path.key()) else {
                        deferred.push(Turn { pick, kept_place: Some(place) });
                        self.path.pop();
                        continue;
                    };
                    Some(claim)
                }
                _ => None,
            };
            if depth > 1 {
                self.task.table.prefetch(self.table_key());
            }

            // Extensions. A check adds no ply to those of a singular move.
            let mut extension = if Some(mv) == hinted { singular_extension } else { 0 };
            if extension < 1 && self.earns_check_extension(&child, ply) {
                extension += 1;
            }

            // Search the move, and take it back.
            let child_depth = depth - 1 + extension;
            let value = self.search_move::<PV>(node, pick, &child, rest, child_depth, place)?;
            self.path.pop();

            // A new best move, and perhaps a beta cutoff.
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

    /// What is left out at the move that is `index`th in order.
    #[inline(always)]
    fn pruning(&self, node: &Node<'_>, pick: Pick, index: i32, window: Window) -> Pruning {
        if node.is_late_evasion(index, window, &self.tuning) {
            return Pruning::AllMoves;
        }
        if !node.may_guess(window) {
            return Pruning::None;
        }
        if pick.forcing {
            return node.judge_forcing(pick.mv, window.alpha, &self.tuning);
        }
        let history = self.heuristics.score(node.context, pick.mv);
        node.judge_quiet(index, history, window.alpha, &self.tuning)
    }

    /// A line that has already grown long gets none.
    #[inline(always)]
    fn earns_check_extension(&self, child: &Position, ply: usize) -> bool {
        let has_room = (ply as i32) < 3 * self.root_depth;
        has_room && leaves_few_replies(child, &self.tuning)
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
            let reduction = match depth {
                ..=0 => 0,
                _ => self.reduction::<PV>(node, pick, child, index, window.alpha),
            };
            let reduced = (depth - reduction).max(0).min(depth);
            self.frames[ply].expects_cut = reduction > 0 || !node.expects_cut;
            let mut value = -self.search::<false>(child, narrow, reduced, ply)?;
            if value > window.alpha && reduced < depth {
                let is_narrow = value < window.alpha + self.tuning.narrow_success;
                depth -= i32::from(is_narrow && reduced + 1 < depth);
                self.frames[ply].expects_cut = !node.expects_cut;
                value = -self.search::<false>(child, narrow, depth, ply)?;
            }
            if !PV || value <= window.alpha {
                return Ok(value);
            }
        }
        self.frames[ply].expects_cut = !PV && !node.expects_cut;
        Ok(-self.search::<PV>(child, window.flipped(), depth, ply)?)
    }

    fn credit_refutation(
        &mut self,
        node: &Node<'_>,
        Pick { mv, forcing, .. }: Pick,
        tried: &[Move],
    ) {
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
        let is_comparable = !node.compelled && !value::is_decisive(result.value);
        let is_quiet = |mv| Force::of(node.position, mv) == Force::Quiet;
        if is_shown && is_comparable && result.best.is_none_or(is_quiet) {
            let likeness = Likeness::of(node.position, self.last_moves(node.ply));
            self.corrections.learn(likeness, error, node.depth, &self.tuning);
        }
    }
}

/// Mate distance pruning: a bound that settles the node because a mate nearer the root is already known.
fn outdone_by_shorter_mate(window: Window, ply: usize) -> Option<Value> {
    let worst = value::lost_at(ply);
    let best = -value::lost_at(ply + 1);
    if worst >= window.beta {
        Some(worst)
    } else if best <= window.alpha {
        Some(best)
    } else {
        None
    }
}
