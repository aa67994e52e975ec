//! The oracle of lengths: what it knows of a position, and whether that is a mate at all.
//!
//! Length and futility are defined by each other, so `within`, `futility` and `saw` are the parts of one
//! recursive function over an [`Oracle`].

use super::memory::{Ceiling, Known, Memory};
use super::replies::Replies;
use super::truth::Truth;
use crate::search::{Bound, MAX_DEPTH, Path, Plies, Reliance, SearchResult};
use crate::shogi::{Color, Move, Position};
use crate::tsume::options::Convention;
use crate::tsume::prover::{Budgeted, Flow, Prover, schedule};

/// The bound under which "is there a mate at all?" is remembered.
const UNBOUNDED: Plies = Plies::MAX - 1;

pub(crate) struct Oracle<'a> {
    pub(super) prover: Prover<'a>,
    pub(super) every_block_counts: bool,
    /// The positions that led here. A shortest mate never returns to one.
    pub(super) ancestors: Path,
    pub(crate) memory: Memory,
    /// Whether every block that could send the attacker back is taken to be futile.
    pub(super) assumes_saws: bool,
}

impl<'a> Budgeted<'a> for Oracle<'a> {
    fn prover(&mut self) -> &mut Prover<'a> {
        &mut self.prover
    }
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(prover: Prover<'a>, memory: Memory) -> Self {
        let every_block_counts = prover.options().convention == Convention::Game;
        Self { prover, every_block_counts, ancestors: Path::new(), memory, assumes_saws: false }
    }

    pub(crate) fn replies<'p>(&self, position: &'p Position) -> Replies<'p> {
        Replies::new(position, self.every_block_counts)
    }

    /// The search's bound that no mate within `plies` exceeds.
    pub(crate) fn bound(&self, plies: Plies) -> Bound {
        if self.every_block_counts { Bound::strict(plies) } else { Bound::lenient(plies) }
    }

    /// When the children of `position` have shorter proofs, one expansion passes that on in the table.
    pub(crate) fn pass_on(&mut self, position: &Position) -> Flow<()> {
        self.ask(position, Bound::NONE, 0).map(drop)
    }

    pub(crate) fn ancestors(&self) -> &Path {
        &self.ancestors
    }

    /// Makes `position` an ancestor until [`Oracle::leave`], and gives its depth; `None` at the depth cap.
    pub(crate) fn enter(&mut self, position: &Position) -> Option<usize> {
        (self.ancestors.depth() < MAX_DEPTH).then(|| {
            self.ancestors.push(position.key(), position.hand(Color::Black));
            self.ancestors.depth()
        })
    }

    pub(crate) fn leave(&mut self) {
        self.ancestors.pop();
    }

    pub(super) fn known(&self, position: &Position) -> &Known {
        self.memory.get(position.id() ^ u64::from(self.assumes_saws))
    }

    /// Remembers whether `position` is a mate within `plies`.
    pub(crate) fn note(&mut self, position: &Position, plies: Plies, within: Truth) {
        let known = self.memory.entry(position.id() ^ u64::from(self.assumes_saws));
        known.note(&self.ancestors, plies, self.prover.round(), within);
    }

    /// The least length that is still possible.
    pub(crate) fn floor(&self, position: &Position) -> Plies {
        let parity = Plies::from(position.turn() == Color::Black);
        let table = self.prover.known_floor(position, self.bound(0)).unwrap_or(0);
        let floor = table.max(self.known(position).floor()).min(UNBOUNDED - 2);
        floor + (floor + parity) % 2
    }

    /// Looks for a mate within `plies` that must be there, but that the table has lost or never held
    /// because a shortcut settled it.
    pub(crate) fn prove_again(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        // A round that cannot find the proof gives no line at all, so even the first gets many nodes.
        let budget = self.prover.usual_allowance().max(schedule().small_effort);
        let is_found =
            matches!(self.prover.ask(position, Bound::strict(plies), budget)?, SearchResult::Mate(..));
        Ok(if is_found { Truth::YES } else { Truth::Open })
    }

    /// As [`Oracle::mates`], where the answer is probably yes.
    pub(crate) fn seek_mate(&mut self, position: &Position) -> Flow<Truth> {
        if self.prover.known_proof(position).is_none() {
            let _ = self.prover.ask(position, Bound::NONE, self.prover.budget())?;
        }
        self.mates(position)
    }

    /// The reply that refutes a check, if the budget finds one.
    pub(crate) fn escape(&mut self, position: &Position) -> Flow<Option<Move>> {
        Ok(match self.prover.settle(None, position)? {
            SearchResult::Disproved(_, reply) => reply,
            _ => None,
        })
    }

    pub(super) fn ask(&mut self, position: &Position, bound: Bound, budget: u64) -> Flow<SearchResult> {
        self.prover.ask_below(Some(&mut self.ancestors), position, bound, budget)
    }

    /// Whether the attacker mates at all. After a yes there is a ceiling.
    /// The position is judged by itself, whatever led to it.
    pub(crate) fn mates(&mut self, position: &Position) -> Flow<Truth> {
        if self.prover.known_proof(position).is_some() {
            return Ok(Truth::YES);
        }
        if self.prover.known_floor(position, Bound::NONE).is_some() {
            return Ok(Truth::NO);
        }
        match self.known(position).within(&self.ancestors, UNBOUNDED, self.prover.round()) {
            Some(known) if known.is_open() || known == Truth::YES || known == Truth::NO => return Ok(known),
            _ => {}
        }
        let (mates, plies) = match self.prover.settle(None, position)? {
            SearchResult::Mate(proof, _) => (Truth::YES, proof.strict),
            SearchResult::Disproved(..) => (Truth::NO, UNBOUNDED),
            SearchResult::Unfinished | SearchResult::Inconclusive => (Truth::Open, UNBOUNDED),
        };
        self.note(position, plies, mates);
        Ok(mates)
    }

    /// The length of the shortest mate known.
    pub(crate) fn ceiling(&self, position: &Position) -> Ceiling {
        let counted = self.known(position).ceiling(&self.ancestors);
        match self.prover.known_proof(position) {
            Some(proof) if proof.strict <= counted.plies => {
                Ceiling { plies: proof.strict, reliance: Reliance::NONE }
            }
            _ => counted,
        }
    }
}
