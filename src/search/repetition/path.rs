//! The positions from the root down to the one being searched.

use crate::search::reliance::Reliance;
use crate::shogi::{Hand, mix};

/// The deepest that the search goes. Reaching it decides nothing.
pub(crate) const MAX_DEPTH: usize = 4090;
const CHAINS: usize = 1 << 12;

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
struct Ancestor {
    key: u64,
    /// A hash of the whole path down to here.
    trail: u64,
    hand: Hand,
    /// The next shallower step in the same hash chain, or 0.
    earlier: u16,
}

/// A path in a form that is small enough to keep, or to send to another thread.
#[derive(Default)]
pub(crate) struct Ancestors(Box<[(u64, Hand)]>);

impl Ancestors {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// The root has depth 1.
#[derive(Debug)]
pub(crate) struct Path {
    steps: Vec<Ancestor>,
    chains: Box<[u16; CHAINS]>,
}

fn chain(key: u64) -> usize {
    key as usize % CHAINS
}

impl Path {
    pub(crate) fn new() -> Self {
        let steps = vec![Ancestor { key: 0, trail: 0, hand: Hand::EMPTY, earlier: 0 }];
        Self { steps, chains: Box::new([0; CHAINS]) }
    }

    /// The first `depth` positions.
    pub(crate) fn ancestors(&self, depth: usize) -> Ancestors {
        Ancestors(self.steps[1..=depth].iter().map(|step| (step.key, step.hand)).collect())
    }

    pub(crate) fn start_with(&mut self, ancestors: &Ancestors) {
        self.truncate(0);
        ancestors.0.iter().for_each(|&(key, hand)| self.push(key, hand));
    }

    /// The depth of the last position pushed.
    pub(crate) fn depth(&self) -> usize {
        self.steps.len() - 1
    }

    pub(crate) fn push(&mut self, key: u64, hand: Hand) {
        let depth = self.steps.len();
        let trail = mix(self.steps[depth - 1].trail ^ key).wrapping_add(hand.bits().into());
        let earlier = std::mem::replace(&mut self.chains[chain(key)], depth as u16);
        self.steps.push(Ancestor { key, trail, hand, earlier });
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
    ///
    /// `P*1b Kx1b R-2b+ ...` that leads back to the same board a pawn short is a repetition, since
    /// any mate from there was open to the ancestor. With a pawn gained it is not: many long works
    /// go round a cycle just to collect pieces.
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
        Condition { reliance, trail: self.steps[reliance.deepest()].trail }
    }

    /// The reliance of `condition`, if all its ancestors are still on the path.
    pub(crate) fn meets(&self, condition: Condition) -> Option<Reliance> {
        let Condition { reliance, trail } = condition;
        let same_path = || self.steps.get(reliance.deepest()).is_some_and(|step| step.trail == trail);
        (reliance.is_none() || same_path()).then_some(reliance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::Kind;

    #[test]
    fn only_an_equal_or_poorer_hand_repeats() {
        let mut path = Path::new();
        let pawn = Hand::EMPTY.plus(Kind::Pawn);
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
