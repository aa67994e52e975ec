//! The small network that judges positions not yet searched. `scripts/fit` trains it.
//!
//! It has one hidden layer, whose input is the sum of a row of weights for each feature. All its
//! arithmetic is on integers, so every machine searches the same nodes.

use super::features::FEATURES;

pub(crate) const HIDDEN: usize = 64;
/// The weights are stored as bytes, in units of one over this.
pub(crate) const SCALE: i32 = 64;
/// After the features' rows come two rows of output weights for each side to move.
pub(crate) const ROWS: usize = FEATURES + 4;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Layer([i16; HIDDEN]);

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i8; HIDDEN]);

static WEIGHTS: [Row; ROWS] = {
    let bytes: &[u8; ROWS * HIDDEN] = include_bytes!("network.bin");
    let mut rows = [Row([0; HIDDEN]); ROWS];
    let mut index = 0;
    while index < ROWS * HIDDEN {
        rows[index / HIDDEN].0[index % HIDDEN] = bytes[index] as i8;
        index += 1;
    }
    rows
};

/// The network's evaluation of a position, in sixteenths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evaluation {
    /// The log odds of a mate, with a hard one counting for less.
    pub(crate) mate: i16,
    /// The binary logarithm of the nodes that a disproof takes.
    pub(crate) resistance: i16,
}

impl Layer {
    pub(crate) const ZERO: Self = Self([0; HIDDEN]);

    // A position has under 100 features, so the sums of their bytes cannot overflow.
    #[inline(always)]
    pub(crate) fn change(&mut self, feature: usize, add: bool) {
        for (sum, &weight) in self.0.iter_mut().zip(&WEIGHTS[feature].0) {
            *sum = if add { sum.wrapping_add(weight.into()) } else { sum.wrapping_sub(weight.into()) };
        }
    }

    #[inline(always)]
    pub(crate) fn evaluation(&self, attacker_to_move: bool) -> Evaluation {
        let head = FEATURES + usize::from(attacker_to_move) * 2;
        // The second output is trained as (logarithm - 8) / 4.
        Evaluation {
            mate: (self.output(head) / 4) as i16,
            resistance: (self.output(head + 1) + 8 * 16) as i16,
        }
    }

    /// In sixty-fourths.
    #[inline(always)]
    fn output(&self, row: usize) -> i32 {
        let mut sum = 0i32;
        for (&input, &weight) in self.0.iter().zip(&WEIGHTS[row].0) {
            sum = sum.wrapping_add(i32::from(input.max(0)) * i32::from(weight));
        }
        sum / (SCALE * SCALE / 64)
    }
}
