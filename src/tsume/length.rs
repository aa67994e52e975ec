//! Length as the convention counts it: "is this a mate within n plies?"
//!
//! Without futile blocks, length can grow when the attacker holds more, so it cannot live in the
//! prover's table. It lies between the prover's lenient and strict lengths, though, and those
//! settle nearly every question. This file walks the positions where they do not, or where the
//! prover runs out of budget, and remembers what it finds by exact position.

use super::Convention;
use super::measure::{Flow, Measure};
use crate::search::{Answer, Bound, Condition, Plies, Reliance};
use crate::shogi::{Color, Position, mix};

/// Keeps the memory of this pass to about 30 MB.
const MOST_REMEMBERED: usize = 200_000;
/// Beyond this many plies a bound hardly prunes, so the prover is asked without one.
const LOOSE_BOUND: Plies = 64;

/// Proofs this short are found again more cheaply than they are kept up to date.
const SHORT: Plies = 6;

#[derive(Clone, Copy)]
pub(super) struct Known {
    at_most: (Plies, Condition),
    at_least: (Plies, Condition),
    /// The budget with which the prover gave up on it.
    resisted: u64,
}

impl Known {
    const NOTHING: Self =
        Self { at_most: (Plies::MAX, Condition::NONE), at_least: (0, Condition::NONE), resisted: 0 };
}

pub(super) fn identify(position: &Position) -> u64 {
    position.key() ^ mix(position.hand(Color::Black).bits().into())
}

impl Measure<'_, '_, '_> {
    pub(super) fn bound(&self, plies: Plies) -> Bound {
        if self.convention == Convention::Game { Bound::strict(plies) } else { Bound::lenient(plies) }
    }

    /// The length of the shortest mate known, or `Plies::MAX`.
    pub(super) fn ceiling(&mut self, position: &Position) -> Plies {
        let strict = self.session.known_proof(position).map_or(Plies::MAX, |proof| proof.strict);
        let Some(&Known { at_most: (counted, condition), .. }) = self.known.get(&identify(position)) else {
            return strict;
        };
        match self.session.path().meets(condition) {
            Some(reliance) if counted < strict => {
                self.reliance = self.reliance.union(reliance);
                counted
            }
            _ => strict,
        }
    }

    /// The answer to [`Measure::within`], if it needs no search.
    pub(super) fn recall(&mut self, position: &Position, plies: Plies) -> Option<bool> {
        let (key, hand) = (position.key(), position.hand(Color::Black));
        if plies < 0 || self.session.is_refuted(position, self.bound(plies)) {
            return Some(false);
        }
        let reliance = self.reliance;
        if self.ceiling(position) <= plies {
            return Some(true);
        }
        let (at_least, condition) = self.known.get(&identify(position)).unwrap_or(&Known::NOTHING).at_least;
        let path = self.session.path();
        let failure = path.meets(condition).filter(|_| at_least > plies).or_else(|| path.repeats(key, hand));
        self.reliance = reliance.union(failure.unwrap_or(Reliance::NONE));
        failure.map(|_| false)
    }

    fn note(&mut self, position: &Position) -> &mut Known {
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.entry(identify(position)).or_insert(Known::NOTHING)
    }

    /// Whether the attacker mates within `plies`, which is odd if it is to move and even if not.
    pub(super) fn within(&mut self, position: &Position, plies: Plies) -> Flow<bool> {
        if let Some(answer) = self.recall(position, plies) {
            return Ok(answer);
        }
        self.tick()?;
        let outer = std::mem::replace(&mut self.reliance, Reliance::NONE);
        let result = self.decide(position, plies);
        let condition = self.session.path().condition(self.reliance);
        self.reliance = self.reliance.union(outer);
        if result? {
            self.note(position).at_most = (plies, condition);
        } else {
            self.note(position).at_least = (plies + 1, condition);
        }
        result
    }

    fn decide(&mut self, position: &Position, plies: Plies) -> Flow<bool> {
        if let Some(answer) = self.consult(position, plies)? {
            return Ok(answer);
        }
        let mates = self.below(position, |this| match position.turn() {
            Color::Black => this.some_check_within(position, plies),
            Color::White => this.every_defence_within(position, plies),
        })?;
        if mates && plies > SHORT {
            // The children have shorter proofs now; one expansion passes that on in the table.
            self.ask(position, Bound::NONE, 0)?;
        }
        Ok(mates)
    }

    /// What the prover says. `None` means that there is a mate, and its length needs a closer look.
    fn consult(&mut self, position: &Position, plies: Plies) -> Flow<Option<bool>> {
        let is_mate = self.session.known_proof(position).is_some();
        let resisted = self.known.get(&identify(position)).is_some_and(|known| known.resisted >= self.budget);
        let mut answer = Answer::Unknown;
        if plies <= LOOSE_BOUND && !resisted {
            answer = self.ask(
                position,
                self.bound(plies).doubting(true),
                if is_mate { self.budget / 8 } else { self.budget },
            )?;
        }
        if matches!(answer, Answer::Unknown) && !resisted {
            if !is_mate {
                answer = match plies <= LOOSE_BOUND {
                    true => self.ask(position, Bound::NONE, self.budget / 4)?,
                    false => self.settle(position, self.budget)?,
                };
            }
            // A disproof may hold on this path only, and must then be found again on the next.
            if !matches!(answer, Answer::Safe(..)) {
                self.note(position).resisted = self.budget;
            }
        }
        Ok(match answer {
            Answer::Mate(proof, _) => (proof.strict <= plies).then_some(true),
            Answer::Safe(disproof, _) => {
                self.reliance = self.reliance.union(disproof.reliance);
                Some(false)
            }
            Answer::Unknown if is_mate => None,
            Answer::Unknown => {
                self.doubt();
                Some(false)
            }
        })
    }

    fn some_check_within(&mut self, position: &Position, plies: Plies) -> Flow<bool> {
        let outer = self.reliance;
        let checks = position.all_checks().into_iter().map(|check| position.after(check));
        let mut children: Vec<_> = checks.map(|child| (self.ceiling(&child), child)).collect();
        children.sort_by_key(|&(ceiling, _)| ceiling);
        let mut failures = outer;
        for (rank, (_, child)) in children.iter().enumerate() {
            self.reliance = outer;
            // Only the most promising check may take as long as it needs.
            let mates = match rank {
                0 => self.within(child, plies - 1)?,
                _ => self.attempt(|this| this.within(child, plies - 1))?.unwrap_or(false),
            };
            if mates {
                return Ok(true);
            }
            failures = failures.union(self.reliance);
        }
        self.reliance = failures;
        Ok(false)
    }

    /// The length of the shortest mate, given one of at most `plies`.
    pub(super) fn shortest(&mut self, position: &Position, mut plies: Plies) -> Flow<Plies> {
        loop {
            plies = plies.min(self.ceiling(position));
            if !self.within(position, plies - 2)? {
                return Ok(plies);
            }
            plies -= 2;
        }
    }
}
