//! The styles of search, and the numbers that make them.
//!
//! To find a mate, the search should leave a check as soon as another looks better. To show that
//! there is none it must refute every check anyway, so it should stay with one, and be choosy about
//! defences instead. Each style is many times slower at the other's task.
//!
//! The numbers only order the search. `scripts/fit` tunes them for the fewest nodes.

use super::network::{Evaluation, MOST_RESISTANCE};
use crate::search::value::Numbers;

/// `constant + slope * x / 64`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Linear(pub(crate) u32, pub(crate) u32);

impl Linear {
    #[inline(always)]
    pub(crate) fn at(self, x: u32) -> u32 {
        self.0 + ((x * self.1) >> 6)
    }
}

/// How one side's nodes are searched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// What a child adds to the node's `loss` when it is not the largest.
    pub(crate) weight: Linear,
    /// Defences that join up again would otherwise multiply the number at every turn of a long work.
    most_weight: u32,
    /// How far past the runner-up a child is searched, which saves switching back and forth.
    pub(crate) margin: Linear,
    /// What every move adds to `win`, so that nearer results are preferred.
    pub(crate) toll: u32,
    /// What another thread's presence adds to a child's `win`. All defences need a proof, so they
    /// are shared out; among checks only the best is likely to matter.
    pub(crate) virtual_cost: Linear,
    /// Where `win` and `loss` saturate.
    pub(crate) ceilings: (u32, u32),
    /// The log odds of mate, in sixteenths, from which on a mate counts as certain.
    pub(crate) certainty: i32,
    /// Coefficients, in sixty-fourths but for the first: 1, how far the odds fall short of that, its square, ease of disproof.
    pub(crate) proof: [i32; 4],
    /// Likewise: 1, resistance, its square, odds of mate.
    pub(crate) disproof: [i32; 4],
}

/// By whether the search is refuting, then by whether the attacker is to move.
pub(crate) type Styles = [[Style; 2]; 2];

/// The highest disproof number while a mate is sought. On a long work several defences lead into
/// the same hundreds of plies. Saturated numbers tie, so the search stays with one of them, and its
/// proof then serves the others.
const HARD: u32 = 1200;
const MAX: u32 = Numbers::MAX;

#[rustfmt::skip]
pub(crate) const STYLES: Styles = [
    [
        Style { weight: Linear(7, 15), margin: Linear(3, 26), toll: 5, virtual_cost: Linear(2, 800),
                ceilings: (HARD, MAX), most_weight: 60,
                certainty: 26, proof: [11, 151, 57, -21], disproof: [-9, 49, 10, -2] },
        Style { weight: Linear(2, 2), margin: Linear(2, 18), toll: 0, virtual_cost: Linear(2, 8),
                ceilings: (MAX, HARD), most_weight: MAX,
                certainty: 66, proof: [26, 28, 44, -20], disproof: [-2, 7, 17, 5] },
    ],
    [
        Style { weight: Linear(3, 2), margin: Linear(3, 2), toll: 0, virtual_cost: Linear(2, 24),
                ceilings: (MAX, MAX), most_weight: MAX,
                certainty: -59, proof: [-19, 63, 32, -16], disproof: [-6, 68, 12, 4] },
        Style { weight: Linear(3, 26), margin: Linear(23, 206), toll: 1, virtual_cost: Linear(2, 800),
                ceilings: (MAX, MAX), most_weight: MAX,
                certainty: 136, proof: [39, 63, 20, 9], disproof: [-1, 9, 47, -6] },
    ],
];

/// Whether a disproof looks about as easy as a proof or easier, by the numbers that a search for a mate left.
pub(crate) fn is_disproof_in_sight([proof, disproof]: [u32; 2]) -> bool {
    disproof < HARD && 2 * disproof < 3 * proof
}

impl Style {
    #[inline(always)]
    pub(crate) fn weight_of(&self, loss: u32) -> u32 {
        self.weight.at(loss).min(self.most_weight)
    }

    /// A `win` and a `loss`, held to the ceilings.
    #[inline(always)]
    pub(crate) fn capped(&self, (win, loss): (u32, u32)) -> (u32, u32) {
        (win.min(self.ceilings.0), loss.min(self.ceilings.1))
    }

    /// The first numbers of a child, from the network's evaluation of it.
    #[inline(always)]
    pub(crate) fn numbers(&self, evaluation: Evaluation) -> Numbers {
        let mate = i32::from(evaluation.mate);
        let resistance = i32::from(evaluation.resistance).clamp(0, MOST_RESISTANCE);
        let curve = |[constant, linear, square, cross]: [i32; 4], x: i32, other: i32| {
            (constant + ((linear * x + square * x * x / 128 + cross * other) >> 6)).max(1) as u32
        };
        Numbers {
            proof: curve(self.proof, (self.certainty - mate).clamp(0, 400), 256 - resistance),
            disproof: curve(self.disproof, resistance, (mate + 64).clamp(0, 200)),
        }
    }
}
