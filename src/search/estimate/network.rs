//! The small network that judges positions not yet searched. `scripts/fit` trains it.
//!
//! It has one hidden layer, whose input is the sum of a row of weights for each feature. All its
//! arithmetic is on integers, so every machine searches the same nodes.

use super::features::{FEATURES, HEADS};

pub(crate) const HIDDEN: usize = 64;
/// The weights are stored as signed bytes, in units of one over this.
pub(crate) const SCALE: i32 = 64;
/// After the features' rows come two rows of output weights for each head.
pub(crate) const ROWS: usize = FEATURES + 2 * HEADS;
/// The resistance of a mate, and the most of anything else.
pub(crate) const MOST_RESISTANCE: i32 = 18 * 16;

#[repr(align(64))]
pub(crate) struct Network(pub(crate) [u8; ROWS * HIDDEN]);

pub(crate) static NETWORK: Network = Network(*include_bytes!("network.bin"));

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Layer([i16; HIDDEN]);

/// The network's evaluation of a position, in sixteenths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evaluation {
    /// The log odds of a mate, with a hard one counting for less.
    pub(crate) mate: i16,
    /// The binary logarithm of the nodes in a disproof.
    pub(crate) resistance: i16,
}

impl Layer {
    pub(crate) const ZERO: Self = Self([0; HIDDEN]);
}

impl Network {
    #[inline(always)]
    fn row(&self, row: usize) -> &[u8; HIDDEN] {
        &self.0.as_chunks().0[row]
    }

    // Only a position with hundreds of checks could make a sum wrap round, and it is only an estimate.
    #[inline(always)]
    pub(crate) fn change(&self, layer: &mut Layer, feature: usize, add: bool) {
        for (sum, &weight) in layer.0.iter_mut().zip(self.row(feature)) {
            let weight = i16::from(weight as i8);
            *sum = if add { sum.wrapping_add(weight) } else { sum.wrapping_sub(weight) };
        }
    }

    #[inline(always)]
    pub(crate) fn evaluation(&self, layer: &Layer, head: usize) -> Evaluation {
        let row = FEATURES + 2 * head;
        // The second output is trained as (logarithm - 8) / 4.
        Evaluation {
            mate: (self.output(layer, row) / 4) as i16,
            resistance: (self.output(layer, row + 1) + 8 * 16) as i16,
        }
    }

    /// In sixty-fourths.
    #[inline(always)]
    fn output(&self, layer: &Layer, row: usize) -> i32 {
        let mut sum = 0i32;
        for (&input, &weight) in layer.0.iter().zip(self.row(row)) {
            sum = sum.wrapping_add(i32::from(input.max(0)) * i32::from(weight as i8));
        }
        sum / (SCALE * SCALE / 64)
    }
}
