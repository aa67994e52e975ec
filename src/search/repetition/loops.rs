//! A thread's memory of disproofs that hold only on its path.

use super::path::{Condition, Path};
use crate::search::value::{Bound, Disproof, Plies};
use crate::shogi::{Hand, mix};

const FIRST_SIZE: usize = 1 << 6;
const FULL_SIZE: usize = 1 << 16;

#[derive(Clone, Copy)]
struct Loop {
    position: u64,
    condition: Condition,
    at_least: Plies,
    lenient: bool,
}

/// Without it, a maze of perpetual checks would be searched once for every route through it.
///
/// Most problems meet few repetitions, and touching the whole memory on every thread would cost more
/// than they take to solve. So it is only reserved, and the part in use doubles as it fills.
pub(crate) struct Loops {
    /// None, or a power of two.
    entries: Vec<Loop>,
    remembered: usize,
}

fn identify(key: u64, hand: Hand) -> u64 {
    key ^ mix(hand.bits().into())
}

impl Loops {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::with_capacity(FULL_SIZE), remembered: 0 }
    }

    /// Forgets everything.
    pub(crate) fn renew(&mut self) {
        self.entries.clear();
        self.remembered = 0;
    }

    fn index(&self, position: u64) -> usize {
        position as usize & self.entries.len().saturating_sub(1)
    }

    pub(crate) fn remember(&mut self, path: &Path, key: u64, hand: Hand, bound: Bound, disproof: Disproof) {
        let position = identify(key, hand);
        let condition = path.condition(disproof.reliance);
        let entry = Loop { position, condition, at_least: disproof.at_least, lenient: bound.lenient };
        self.remembered += 1;
        if self.entries.is_empty() {
            self.entries.resize(FIRST_SIZE, entry);
        } else if self.entries.len() < FULL_SIZE.min(self.remembered * 16) {
            // Each entry is then in both of the places that its new index could name.
            self.entries.extend_from_within(..);
        }
        let index = self.index(position);
        self.entries[index] = entry;
    }

    pub(crate) fn recall(&self, path: &Path, key: u64, hand: Hand, bound: Bound) -> Option<Disproof> {
        let position = identify(key, hand);
        let entry = self.entries.get(self.index(position)).filter(|entry| entry.position == position)?;
        let disproof = Disproof { hand, at_least: entry.at_least, reliance: path.meets(entry.condition)? };
        let same_measure = entry.lenient || !bound.lenient || disproof.is_absolute();
        (same_measure && entry.at_least > bound.plies).then_some(disproof)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_loses_nothing_and_renewing_everything() {
        let mut path = Path::new();
        let mut loops = Loops::new();
        let hand = Hand::EMPTY;
        path.push(1, hand);
        let disproof = Disproof { hand, at_least: Plies::MAX, reliance: path.repeats(1, hand).unwrap() };
        let keys = 0..FULL_SIZE as u64;
        let recalled = |loops: &Loops| {
            keys.clone().filter_map(|key| loops.recall(&path, key, hand, Bound::NONE)).count()
        };
        // Consecutive keys never collide.
        keys.clone().for_each(|key| loops.remember(&path, key, hand, Bound::NONE, disproof));
        assert_eq!((recalled(&loops), loops.entries.len()), (FULL_SIZE, FULL_SIZE));
        loops.renew();
        assert_eq!(recalled(&loops), 0);
    }
}
