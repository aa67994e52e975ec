//! What the search has learnt about this problem's moves (the history heuristic).
//!
//! A work repeats its mechanism, and the network misjudges it in the same way each time. So a move
//! that has been leading to mate, with the king on the same square, gets a lower proof number.

use crate::search::value::Numbers;
use crate::shogi::{Move, Position};

const SIZE: usize = 1 << 15;
/// The credit of a move that always leads to mate, and the credit that halves a proof number.
const MOST_CREDIT: i32 = 128;
const HALVING: u32 = 64;
/// Each result moves the credit one part in so many of the way.
const INERTIA: i32 = 4;

pub(crate) struct History(Box<[u8; SIZE]>);

#[inline(always)]
fn place(position: &Position, mv: Move) -> usize {
    let piece = position.moving_kind(mv).index() << 1 | position.turn().index();
    let id = (piece << 23 | position.defending_king().index() << 16 | usize::from(mv.bits())) as u64;
    (id.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 49) as usize % SIZE
}

impl History {
    pub(crate) fn new() -> Self {
        Self(Box::new([0; SIZE]))
    }

    /// Forgets everything.
    pub(crate) fn renew(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub(crate) fn learn(&mut self, position: &Position, mv: Move, mates: bool) {
        let credit = &mut self.0[place(position, mv)];
        let old = i32::from(*credit);
        let target = if mates { MOST_CREDIT } else { 0 };
        *credit = (old + (target - old).div_euclid(INERTIA)) as u8;
    }

    #[inline(always)]
    pub(crate) fn corrected(&self, position: &Position, mv: Move, numbers: Numbers) -> Numbers {
        // Dividing even where there is no credit is cheaper than a jump that cannot be predicted.
        let credit = u32::from(self.0[place(position, mv)]);
        Numbers { proof: (numbers.proof * HALVING / (HALVING + credit)).max(1), ..numbers }
    }
}
