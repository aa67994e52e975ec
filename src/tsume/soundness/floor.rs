//! Refuting a check up to a length. That is cheap even where refuting it outright is out of reach.

use crate::search::{Plies, SearchResult};
use crate::shogi::{Move, Position};
use crate::tsume::length::Oracle;
use crate::tsume::prover::{Budgeted, Flow, Prover};
use crate::tsume::result::Open;

/// Beyond this, a bound prunes too little to be worth a search of its own.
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

    /// Tries, with about `budget` nodes, to rule out the least length that is left.
    pub(crate) fn raise(&mut self, oracle: &mut Oracle, after: &Position, budget: u64) -> Flow<()> {
        self.update(oracle, after);
        let bound = oracle.bound(self.plies).refuting(true);
        let is_ruled_out = match oracle.prover().ask(after, bound, budget)? {
            SearchResult::Disproved(..) => true,
            SearchResult::Unfinished => return Ok(()),
            // The search counts no block, so its mate may be longer by the rules. Only the oracle can tell.
            SearchResult::Mate(..) | SearchResult::Inconclusive => oracle
                .attempt(|oracle| oracle.within(after, self.plies))?
                .is_some_and(|within| within.is_no()),
        };
        if is_ruled_out {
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
