//! A thread's memory of disproofs that hold only on its path.

use super::path::{Condition, Path};
use super::value::{Bound, Disproof, Plies};
use crate::shogi::{Hand, mix};

const SIZE: usize = 1 << 16;

#[derive(Clone, Copy)]
struct Loop {
    position: u64,
    condition: Condition,
    at_least: Plies,
    lenient: bool,
}

/// Without it, a maze of perpetual checks would be searched once for every route through it.
pub(super) struct Loops(Vec<Loop>);

fn identify(key: u64, hand: Hand) -> u64 {
    key ^ mix(hand.bits().into())
}

impl Loops {
    /// Most problems meet few repetitions, so the memory is reserved here and filled on first use.
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(SIZE))
    }

    pub(super) fn remember(&mut self, path: &Path, key: u64, hand: Hand, bound: Bound, disproof: Disproof) {
        let position = identify(key, hand);
        let condition = path.condition(disproof.reliance);
        let entry = Loop { position, condition, at_least: disproof.at_least, lenient: bound.lenient };
        self.0.resize(SIZE, entry);
        self.0[position as usize % SIZE] = entry;
    }

    pub(super) fn recall(&self, path: &Path, key: u64, hand: Hand, bound: Bound) -> Option<Disproof> {
        let position = identify(key, hand);
        let entry = self.0.get(position as usize % SIZE).filter(|entry| entry.position == position)?;
        let disproof = Disproof { hand, at_least: entry.at_least, reliance: path.meets(entry.condition)? };
        let same_measure = entry.lenient || !bound.lenient || disproof.is_absolute();
        (same_measure && entry.at_least > bound.plies).then_some(disproof)
    }
}
