//! What the oracle has learnt, by exact position.

use rustc_hash::FxHashMap;

use super::truth::Truth;
use crate::search::{Condition, Path, Plies, Reliance};
use crate::shogi::Square;
use crate::tsume::prover::schedule;

/// The longest bound that the search is asked with.
pub(super) fn loose_bound() -> Plies {
    schedule().loose_bound as Plies
}

/// A proved upper bound on a length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ceiling {
    /// `Plies::MAX` if no mate is known.
    pub(crate) plies: Plies,
    pub(crate) reliance: Reliance,
}

/// One bound on a length: the best that holds anywhere, and the last that held on one path.
#[derive(Clone, Copy)]
struct Side {
    always: Plies,
    on_path: Plies,
    condition: Condition,
}

impl Side {
    const fn new(plies: Plies) -> Self {
        Self { always: plies, on_path: plies, condition: Condition::NONE }
    }

    fn note(&mut self, path: &Path, plies: Plies, reliance: Reliance, better: fn(Plies, Plies) -> Plies) {
        if reliance.is_none() {
            self.always = better(self.always, plies);
        } else {
            self.on_path = plies;
            self.condition = path.condition(reliance);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Known {
    at_most: Side,
    at_least: Side,
    /// The budget with which the search gave up on it.
    pub(super) resisted: u64,
    /// The round in which a question stayed open, and its bound.
    open: (u32, Plies),
}

impl Known {
    const NOTHING: Self =
        Self { at_most: Side::new(Plies::MAX), at_least: Side::new(0), resisted: 0, open: (0, 0) };

    pub(super) fn ceiling(&self, path: &Path) -> Ceiling {
        let Side { always, on_path, condition } = self.at_most;
        match path.meets(condition) {
            Some(reliance) if on_path < always => Ceiling { plies: on_path, reliance },
            _ => Ceiling { plies: always, reliance: Reliance::NONE },
        }
    }

    /// The least length that is still possible, on any path.
    pub(super) fn floor(&self) -> Plies {
        self.at_least.always
    }

    /// Whether there is a mate within `plies`, if that was answered or is open in this `round`.
    pub(super) fn within(&self, path: &Path, plies: Plies, round: u32) -> Option<Truth> {
        let Side { always, on_path, condition } = self.at_least;
        let ceiling = self.ceiling(path);
        match path.meets(condition) {
            _ if always > plies => Some(Truth::NO),
            _ if self.at_most.always <= plies => Some(Truth::YES),
            _ if ceiling.plies <= plies => Some(Truth::Yes(ceiling.reliance)),
            Some(reliance) if on_path > plies => Some(Truth::No(reliance)),
            _ => (self.open.0 == round && is_about_as_hard(plies, self.open.1)).then_some(Truth::Open),
        }
    }

    pub(super) fn note(&mut self, path: &Path, plies: Plies, round: u32, within: Truth) {
        match within {
            Truth::Yes(reliance) => self.at_most.note(path, plies, reliance, Plies::min),
            Truth::No(reliance) => self.at_least.note(path, plies.saturating_add(2), reliance, Plies::max),
            Truth::Open => self.open = (round, plies),
        }
    }
}

/// Whether a question within `plies` would stay open, as one within `open` did. All loose bounds are
/// alike, since the search is asked without them.
fn is_about_as_hard(plies: Plies, open: Plies) -> bool {
    plies <= open && plies >= open.min(loose_bound())
}

/// It takes up to 250 bytes for each position that it may hold, and forgets them all when it is full.
#[derive(Default)]
pub(crate) struct Memory {
    lengths: FxHashMap<u64, Known>,
    /// Whether the blocks on a square send the attacker back, and the round in which that was asked.
    pub(super) saws: FxHashMap<(u64, Square), (Truth, u32)>,
    most: usize,
}

impl Memory {
    pub(crate) fn new(most: usize) -> Self {
        Self { most, ..Self::default() }
    }

    pub(crate) fn most(&self) -> usize {
        self.most
    }

    pub(super) fn get(&self, id: u64) -> &Known {
        self.lengths.get(&id).unwrap_or(&Known::NOTHING)
    }

    pub(super) fn entry(&mut self, id: u64) -> &mut Known {
        if self.lengths.len() + self.saws.len() >= self.most {
            self.lengths.clear();
            self.saws.clear();
        }
        self.lengths.entry(id).or_insert(Known::NOTHING)
    }
}
