//! Refuting a check up to a length. That is cheap even where refuting it outright is out of reach.

use crate::search::Plies;
use crate::shogi::{Move, Position};
use crate::tsume::length::Oracle;
use crate::tsume::prover::{Budgeted, Flow, Prover};
use crate::tsume::result::Open;

/// No floor is raised beyond this, which is longer than any known work.
const HIGHEST: Plies = 2000;

/// The least length that is still possible for the position after a check.
#[derive(Clone, Copy, Default)]
pub(crate) struct Floor {
    pub(crate) plies: Plies,
    /// The round in which the oracle last failed to raise it.
    stuck: u32,
}

impl Floor {
    /// Whether another try in this round may raise it.
    pub(crate) fn may_rise(self, prover: &Prover) -> bool {
        self.stuck != prover.round() && self.plies < HIGHEST
    }

    /// Takes in what the table and the oracle know.
    pub(crate) fn update(&mut self, oracle: &Oracle, after: &Position) {
        self.plies = self.plies.max(oracle.floor(after).min(HIGHEST));
    }

    /// Tries to rule out the least length that is left. It may take the whole allowance, so it needs one.
    pub(crate) fn raise(&mut self, oracle: &mut Oracle, after: &Position) -> Flow<()> {
        self.update(oracle, after);
        if oracle.rules_out(after, self.plies)? {
            self.plies += 2;
        } else {
            self.stuck = oracle.prover().round();
        }
        Ok(())
    }

    /// What is known of the open `check` at `ply`, which leads to `after`.
    pub(crate) fn open(self, prover: &Prover, ply: usize, check: Move, after: &Position) -> Open {
        Open {
            ply,
            mv: check,
            at_least: Some(ply + self.plies as usize),
            defence: prover.likely_defence(after),
        }
    }
}
