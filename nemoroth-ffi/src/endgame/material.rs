//! Verdicts on insufficient material.

use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use libc::{c_char, c_void};
use nemoroth_endgame::{
    DrawRule, Legend, Material, Position, Progress, TableOptions, Variant, Verdict,
};

use super::work::{listener, nemoroth_table_options, nemoroth_table_progress, read_options};
use super::{read_legend, read_position};
use crate::boundary::{Growing, Outcome, in_range, reporting, write_struct};
use crate::error::{nemoroth_error, nemoroth_status};

/// Whether the material on a chess board can give mate.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_verdict {
    /// Neither of the others, or it could not be computed.
    Sufficient = 0,
    /// Against a bare king a mate exists, but under 1% of this material's positions with the
    /// stronger side to move are won, and this position is no forced mate.
    Unforceable = 1,
    /// No mate can ever arise.
    Dead = 2,
}

/// Which verdicts end a game in a draw.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum nemoroth_draw_rule {
    /// Both dead and unforceable material.
    Practical = 0,
    /// Only dead material.
    Fide = 1,
}

/// A judgement of the material on a chess board.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct nemoroth_material {
    /// sizeof(nemoroth_material), set by you.
    pub size: usize,
    /// A nemoroth_verdict.
    pub verdict: u32,
    /// 1 if the game is drawn under the rule.
    pub draw: u32,
    /// 1 if White could mate with Black's help, and so wins on time if the game is not drawn.
    pub white_can_mate: u32,
    /// The same for Black.
    pub black_can_mate: u32,
    /// Not 0 if the verdict is only assumed: the MiB that its table needs, past the memory limit.
    pub memory_needed_mb: u64,
    /// 1 if a side that "can mate" is only not ruled out from it: the material was not computed, or
    /// a stalemate, a forced capture or a blockade may take its mate away.
    pub assumed: u64,
}

// SAFETY: it is laid out as the trait asks, and holds only numbers.
unsafe impl Growing for nemoroth_material {}

/// Judges any chess FEN under a nemoroth_draw_rule. `legend` defines its fairy letters, as in
/// "A=BN,C=champion". Fairy pieces against a bare king, and two knights off the 8x8 board, may need
/// their table; where that is too large, material that is not dead counts as sufficient. `legend`,
/// `options` and `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_material_judge(
    fen: *const c_char,
    legend: *const c_char,
    rule: u32,
    options: *const nemoroth_table_options,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
    material: *mut nemoroth_material,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's texts, structs and callback are as the header asks.
    reporting(error, || unsafe {
        let question = Question::read(fen, legend, rule, options)?;
        let judged = question.judge(listener(progress, user_data))?;
        write_struct(material, question.answer(&judged))
    })
}

/// As nemoroth_material_judge, and then searches the positions that can follow, for up to a second.
/// That finds walls of pawns and forced captures. A side that it says cannot mate never can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nemoroth_material_search(
    fen: *const c_char,
    legend: *const c_char,
    rule: u32,
    options: *const nemoroth_table_options,
    progress: nemoroth_table_progress,
    user_data: *mut c_void,
    material: *mut nemoroth_material,
    error: Option<&mut MaybeUninit<*mut nemoroth_error>>,
) -> nemoroth_status {
    // SAFETY: the caller's texts, structs and callback are as the header asks.
    reporting(error, || unsafe {
        let question = Question::read(fen, legend, rule, options)?;
        let judged = question.judge(listener(progress, user_data))?;
        let searched = judged.after_search(&question.position, &question.legend);
        write_struct(material, question.answer(&searched))
    })
}

/// What a caller wants judged.
struct Question {
    rule: DrawRule,
    position: Position,
    legend: Legend,
    options: TableOptions,
}

impl Question {
    /// # Safety
    /// As for [`nemoroth_material_judge`].
    unsafe fn read(
        fen: *const c_char,
        legend: *const c_char,
        rule: u32,
        options: *const nemoroth_table_options,
    ) -> Outcome<Self> {
        let rules = [DrawRule::Practical, DrawRule::Fide];
        // SAFETY: by this function's contract.
        unsafe {
            Ok(Question {
                rule: *in_range(rules.get(rule as usize), "the rule")?,
                position: read_position(fen, &Variant::default())?,
                legend: read_legend(legend)?,
                options: read_options(options)?,
            })
        }
    }

    fn judge(&self, listener: impl FnMut(&Progress) -> ControlFlow<()>) -> Outcome<Material> {
        Ok(Material::of_with(&self.position, &self.legend, &self.options, listener)?)
    }

    fn answer(&self, judged: &Material) -> nemoroth_material {
        let verdict = match judged.verdict {
            Verdict::Sufficient => nemoroth_verdict::Sufficient,
            Verdict::Unforceable => nemoroth_verdict::Unforceable,
            Verdict::Dead => nemoroth_verdict::Dead,
        };
        nemoroth_material {
            size: 0,
            verdict: verdict as u32,
            draw: judged.is_draw(self.rule).into(),
            white_can_mate: judged.white_can_mate.into(),
            black_can_mate: judged.black_can_mate.into(),
            memory_needed_mb: judged.memory_needed_mb.unwrap_or(0),
            assumed: judged.assumed.into(),
        }
    }
}
