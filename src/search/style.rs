//! The two styles of search, and the numbers that make them.
//!
//! To find a mate, the search should leave a check as soon as another looks better. To show that
//! there is none it must refute every check anyway, so it should stay with one, and be choosy about
//! defences instead. Each style is many times slower at the other's task.
//!
//! The numbers only order the search. They were tuned together for the fewest nodes; see
//! `docs/performance.md`.

use super::network::Opinion;
use super::value::{Bound, Numbers};

/// `constant + slope * x / 64`.
#[derive(Clone, Copy)]
pub(super) struct Linear(u32, u32);

impl Linear {
    #[inline(always)]
    pub(super) fn at(self, x: u32) -> u32 {
        self.0 + ((x * self.1) >> 6)
    }
}

/// How one side's nodes are searched.
pub(super) struct Style {
    /// What a child adds to the node's `loss` when it is not the largest.
    pub(super) share: Linear,
    /// How far past the runner-up a child is searched, which saves switching back and forth.
    pub(super) margin: Linear,
    /// What every move adds to `win`, so that nearer results are preferred.
    pub(super) toll: u32,
    /// What another thread's presence adds to a child's `win`. All defences need a proof, so they
    /// are shared out; among checks only the best is likely to matter.
    pub(super) crowding: Linear,
    /// The log odds of mate, in sixteenths, from which on a mate counts as certain.
    certainty: i32,
    /// Coefficients, in sixty-fourths but for the first: 1, doubt, its square, ease of disproof.
    proof: [i32; 4],
    /// Likewise: 1, resistance, its square, odds of mate.
    disproof: [i32; 4],
}

/// By whether a mate is doubted, then by whether the attacker is to move.
#[rustfmt::skip]
const STYLES: [[Style; 2]; 2] = [
    [
        Style { share: Linear(8, 15), margin: Linear(1, 30), toll: 4, crowding: Linear(2, 800),
                certainty: 32, proof: [14, 90, 34, -8], disproof: [-7, 35, 10, 0] },
        Style { share: Linear(6, 3), margin: Linear(3, 14), toll: 0, crowding: Linear(2, 8),
                certainty: 50, proof: [24, 36, 45, -5], disproof: [-1, 1, 14, -6] },
    ],
    [
        Style { share: Linear(1, 0), margin: Linear(3, 3), toll: 0, crowding: Linear(2, 24),
                certainty: -27, proof: [-9, 75, 26, -16], disproof: [-8, 51, 6, 2] },
        Style { share: Linear(3, 25), margin: Linear(33, 166), toll: 0, crowding: Linear(2, 800),
                certainty: 127, proof: [64, 74, 15, -1], disproof: [2, 18, 45, -14] },
    ],
];

impl Style {
    #[inline(always)]
    pub(super) fn of<const ATTACK: bool>(bound: Bound) -> &'static Self {
        &STYLES[usize::from(bound.doubting)][usize::from(ATTACK)]
    }

    /// The first numbers of a child, from the network's opinion of it.
    #[inline(always)]
    pub(super) fn numbers(&self, opinion: Opinion) -> Numbers {
        const MOST_RESISTANCE: i32 = 220;
        let (mate, resistance) =
            (i32::from(opinion.mate), i32::from(opinion.resistance).clamp(0, MOST_RESISTANCE));
        let curve = |[constant, linear, square, cross]: [i32; 4], x: i32, other: i32| {
            (constant + ((linear * x + square * x * x / 128 + cross * other) >> 6)).max(1) as u32
        };
        Numbers {
            proof: curve(self.proof, (self.certainty - mate).clamp(0, 400), MOST_RESISTANCE - resistance),
            disproof: curve(self.disproof, resistance, (mate + 64).clamp(0, 200)),
        }
    }
}
