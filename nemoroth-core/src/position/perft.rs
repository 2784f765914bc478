//! Counting the tree of legal turns.

use multiversion::multiversion;

use super::Position;

impl Position {
    /// The number of sequences of `depth` legal turns, without the repetition ban.
    ///
    /// ```
    /// assert_eq!(nemoroth_core::Position::default().perft(3), 40_388);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_legal_moves() as u64,
            2 => last_two_plies(self),
            _ => {
                self.legal_moves().iter().map(|&mv| self.play_unchecked(mv).perft(depth - 1)).sum()
            }
        }
    }
}

/// Nearly all the time goes here, much of it counting bits, which plain x86-64 does slowly.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn last_two_plies(position: &Position) -> u64 {
    // Listed here rather than by `legal_moves`, to be compiled with the same instructions.
    let mut moves = [None; 256];
    let mut len = 0;
    let mut count = 0;
    let mut next = *position;
    position.for_each_legal_move(
        #[inline(always)]
        |mv| {
            moves[len % moves.len()] = Some(mv);
            len += 1;
        },
    );
    for &mv in moves[..len].iter().flatten() {
        position.play_unchecked_into(mv, &mut next);
        count += next.count_legal_moves() as u64;
    }
    count
}
