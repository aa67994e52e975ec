//! The path from the root, and repetition.
//!
//! A shortest mate never returns to an earlier board with no more in hand, so the search treats
//! such a return as a failure. That is true only *for the ancestor*: a node in between may well
//! mate by way of it. So these disproofs carry a [`Reliance`], stay out of the shared table, and
//! become plain disproofs when the search unwinds to the ancestors that they relied on.

use crate::shogi::{Hand, mix};

/// The deepest that the search goes. Reaching it decides nothing.
pub(crate) const MAX_DEPTH: usize = 4090;
const CHAINS: usize = 1 << 12;

/// A set of ancestors, by depth. It may overstate the set, which only limits reuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reliance {
    /// Bit `n` stands for depth `deepest - n`. Depths beyond the last bit count as members,
    /// down to `shallowest`.
    near: u32,
    deepest: u16,
    shallowest: u16,
}

impl Reliance {
    pub(crate) const NONE: Self = Self { near: 0, deepest: 0, shallowest: u16::MAX };
    /// The depth cap was hit. No node has depth 0, so this is never discharged.
    pub(crate) const CAP: Self = Self::on(0);

    const fn on(depth: u16) -> Self {
        Self { near: 1, deepest: depth, shallowest: depth }
    }

    pub(crate) fn is_none(self) -> bool {
        self.near == 0
    }

    pub(crate) fn is_capped(self) -> bool {
        self.shallowest == 0
    }

    pub(super) fn shallowest(self) -> u16 {
        self.shallowest
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let deepest = self.deepest.max(other.deepest);
        let aligned = |set: Self| set.near.unbounded_shl(u32::from(deepest - set.deepest));
        Self {
            near: aligned(self) | aligned(other),
            deepest,
            shallowest: self.shallowest.min(other.shallowest),
        }
    }

    /// The set once the node at `depth` has itself been found to be no mate.
    pub(crate) fn discharged(self, depth: usize) -> Self {
        if usize::from(self.shallowest) >= depth {
            return Self::NONE;
        }
        if usize::from(self.deepest) < depth {
            return self;
        }
        let span = u32::from(self.deepest - self.shallowest);
        let beyond = if span >= u32::BITS { u64::MAX << u32::BITS } else { 0 };
        let rest = (u64::from(self.near) | beyond) & !1;
        let step = rest.trailing_zeros();
        let inside = u64::MAX >> (u64::BITS - 1).saturating_sub(span);
        Self { near: ((rest & inside) >> step) as u32, deepest: self.deepest - step as u16, ..self }
    }
}

/// A reliance together with the path it was found on, so that it can be remembered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    reliance: Reliance,
    trail: u64,
}

impl Condition {
    pub(crate) const NONE: Self = Self { reliance: Reliance::NONE, trail: 0 };
}

#[derive(Clone, Copy, Debug)]
struct Step {
    key: u64,
    /// A hash of the whole path down to here.
    trail: u64,
    hand: Hand,
    /// The next shallower step in the same hash chain, or 0.
    earlier: u16,
}

/// The positions from the root down to the one being searched. The root has depth 1.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    steps: Vec<Step>,
    chains: Box<[u16; CHAINS]>,
}

fn chain(key: u64) -> usize {
    key as usize % CHAINS
}

impl Path {
    pub(super) fn new() -> Self {
        let mut steps = Vec::with_capacity(MAX_DEPTH + 2);
        steps.push(Step { key: 0, trail: 0, hand: Hand::EMPTY, earlier: 0 });
        Self { steps, chains: Box::new([0; CHAINS]) }
    }

    /// Empties the path. No condition from before will hold on it again.
    pub(crate) fn renew(&mut self) {
        self.truncate(0);
        self.steps[0].trail = mix(self.steps[0].trail);
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.steps.clone_from(&other.steps);
        self.chains.copy_from_slice(&other.chains[..]);
    }

    /// The depth of the last position pushed.
    pub(crate) fn depth(&self) -> usize {
        self.steps.len() - 1
    }

    pub(crate) fn push(&mut self, key: u64, hand: Hand) {
        let depth = self.steps.len();
        let trail = mix(self.steps[depth - 1].trail ^ key).wrapping_add(hand.bits().into());
        let earlier = std::mem::replace(&mut self.chains[chain(key)], depth as u16);
        self.steps.push(Step { key, trail, hand, earlier });
    }

    pub(crate) fn pop(&mut self) {
        debug_assert!(self.depth() > 0);
        if let Some(step) = self.steps.pop() {
            self.chains[chain(step.key)] = step.earlier;
        }
    }

    pub(crate) fn truncate(&mut self, depth: usize) {
        while self.depth() > depth {
            self.pop();
        }
    }

    /// The ancestor that a position repeats: the same board, with no more in the attacker's hand.
    #[inline(always)]
    pub(crate) fn repeats(&self, key: u64, hand: Hand) -> Option<Reliance> {
        let mut depth = self.chains[chain(key)];
        while depth != 0 {
            let step = &self.steps[usize::from(depth)];
            if step.key == key && step.hand.covers(hand) {
                return Some(Reliance::on(depth));
            }
            depth = step.earlier;
        }
        None
    }

    pub(crate) fn condition(&self, reliance: Reliance) -> Condition {
        Condition { reliance, trail: self.steps[usize::from(reliance.deepest)].trail }
    }

    /// The reliance of `condition`, if all its ancestors are still on the path.
    pub(crate) fn meets(&self, condition: Condition) -> Option<Reliance> {
        let Condition { reliance, trail } = condition;
        let same_path =
            || self.steps.get(usize::from(reliance.deepest)).is_some_and(|step| step.trail == trail);
        (reliance.is_none() || same_path()).then_some(reliance)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::shogi::Kind;

    #[test]
    fn a_reliance_never_understates_its_ancestors() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..2_000 {
            let (mut exact, mut packed) = (BTreeSet::new(), Reliance::NONE);
            for depth in (1..rng.u16(2..200)).rev() {
                if rng.u8(..8) == 0 {
                    let ancestor = rng.u16(depth.saturating_sub(70).max(1)..=depth);
                    exact.insert(ancestor);
                    packed = packed.union(Reliance::on(ancestor));
                }
                exact.remove(&depth);
                packed = packed.discharged(depth.into());
                assert_eq!(packed.is_none(), exact.is_empty());
                if let Some(&deepest) = exact.last() {
                    assert!((deepest..depth).contains(&packed.deepest));
                }
            }
        }
    }

    #[test]
    fn only_an_equal_or_poorer_hand_repeats() {
        let (mut path, pawn) = (Path::new(), Hand::EMPTY.plus(Kind::Pawn));
        path.push(7, pawn);
        path.push(7 + CHAINS as u64, Hand::FULL);
        assert_eq!(path.repeats(7, Hand::EMPTY), Some(Reliance::on(1)));
        assert_eq!(path.repeats(7, pawn.plus(Kind::Gold)), None);
    }

    #[test]
    fn a_condition_lapses_when_its_ancestor_leaves_the_path() {
        let mut path = Path::new();
        path.push(1, Hand::EMPTY);
        let condition = path.condition(Reliance::on(1));
        path.push(2, Hand::EMPTY);
        assert!(path.meets(condition).is_some());
        path.truncate(0);
        path.push(3, Hand::EMPTY);
        assert!(path.meets(condition).is_none());
    }
}
