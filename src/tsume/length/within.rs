//! "Is this a mate within n plies?" The search answers where it can, and a walk of the moves where not.

use super::memory::{Ceiling, loose_bound};
use super::oracle::Oracle;
use super::truth::{Found, Grounds, Truth};
use crate::platform;
use crate::search::{Bound, Plies, Reliance, SearchResult};
use crate::shogi::{Color, Position};
use crate::tsume::prover::{Budgeted, Flow, schedule};

impl Oracle<'_> {
    /// Whether the attacker mates within `plies`, which is odd if it is to move and even if not.
    pub(crate) fn within(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        self.within_before(position, plies, plies)
    }

    /// As [`Oracle::within`], where the answer is probably yes, so the search for the mate goes first.
    pub(crate) fn seek_within(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        if self.recall(position, plies).is_none_or(Truth::is_open) {
            let bound = if plies <= loose_bound() { self.bound(plies) } else { Bound::NONE };
            let _ = self.prover.ask(position, bound, self.prover.budget())?;
        }
        self.within(position, plies)
    }

    /// Whether a mate within `plies` is ruled out. It may take the whole allowance, so it needs one.
    pub(crate) fn rules_out(&mut self, position: &Position, plies: Plies) -> Flow<bool> {
        debug_assert!(self.prover.is_side_work());
        Ok(match self.prover.ask(position, self.bound(plies).refuting(true), u64::MAX)? {
            SearchResult::Disproved(..) => true,
            // The search counts no block, so its mate may be longer by the rules.
            _ => self.within(position, plies)?.is_no(),
        })
    }

    /// Rules out the lengths below `plies` one after another, up to the first that has a mate, with
    /// this `allowance`. The short ones cost next to nothing, so a short mate is found soon.
    pub(crate) fn rule_out_below(&mut self, position: &Position, plies: Plies, allowance: u64) -> Flow<()> {
        self.attempt_within(allowance, |this| {
            let mut length = this.floor(position);
            while length < plies && this.rules_out(position, length)? {
                length += 2;
            }
            Ok(())
        })
        .map(drop)
    }

    /// As [`Oracle::within`], with next to no search.
    pub(crate) fn plainly_within(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        if let Some(within) = self.recall(position, plies) {
            return Ok(within);
        }
        // A mate that counts every block needs no walk, which would go through each kind of blocker in turn.
        let strict = Bound::strict(plies);
        if !self.every_block_counts
            && self.prover.known_floor(position, strict).is_none()
            && matches!(self.ask(position, strict, schedule().quick_look)?, SearchResult::Mate(..))
        {
            return Ok(Truth::YES);
        }
        match self.ask(position, self.bound(plies), schedule().quick_look)? {
            SearchResult::Mate(..) => self.within(position, plies),
            SearchResult::Disproved(disproof, _) => Ok(Truth::No(disproof.reliance)),
            _ => Ok(Truth::Open),
        }
    }

    /// The length of the shortest mate, given one of at most `plies`. Proved or not, it is an upper bound.
    pub(crate) fn shortest(&mut self, position: &Position, mut plies: Plies) -> Flow<Found<Plies>> {
        let mut reliance = Reliance::NONE;
        loop {
            let ceiling = self.ceiling(position);
            if ceiling.plies < plies {
                plies = ceiling.plies;
                reliance = ceiling.reliance;
            }
            match self.within(position, plies - 2)? {
                Truth::Yes(shorter) => (plies, reliance) = (plies - 2, shorter),
                other => return Ok(Found::new(plies, Grounds::from(reliance).and(other))),
            }
        }
    }

    /// The answer to [`Oracle::within`], if it needs no search.
    fn recall(&self, position: &Position, plies: Plies) -> Option<Truth> {
        if plies < 0 || self.prover.known_floor(position, self.bound(plies)).is_some() {
            return Some(Truth::NO);
        }
        if self.prover.known_proof(position).is_some_and(|proof| proof.strict <= plies) {
            return Some(Truth::YES);
        }
        let repetition =
            || self.ancestors.repeats(position.key(), position.hand(Color::Black)).map(Truth::No);
        match self.known(position).within(&self.ancestors, plies, self.prover.round()) {
            Some(Truth::Open) => repetition().or(Some(Truth::Open)),
            known => known.or_else(repetition),
        }
    }

    /// As [`Oracle::within`], for a caller that will ask about `next` plies afterwards, which is no fewer.
    fn within_before(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<Truth> {
        if let Some(within) = self.recall(position, plies) {
            return Ok(within);
        }
        self.prover.tick()?;
        let (within, plies) = match self.consult(position, plies, next)? {
            Some(within) => (within, plies),
            None => platform::deeper(|| self.walk(position, plies))?,
        };
        self.note(position, plies, within);
        Ok(within)
    }

    /// Tries to refute a mate within `plies`. It tries the looser bound `next` first: a disproof for that
    /// answers both questions, and costs less than two disproofs in turn.
    fn refute(&mut self, position: &Position, plies: Plies, next: Plies, budget: u64) -> Flow<SearchResult> {
        match self.ask(position, self.bound(next).refuting(true), budget)? {
            SearchResult::Mate(..) | SearchResult::Inconclusive if next > plies => {
                self.ask(position, self.bound(plies).refuting(true), budget)
            }
            answer => Ok(answer),
        }
    }

    /// Tries to refute a mate within `plies`, and then to find one. Where a longer mate is known, walking
    /// the moves does most of the work, so the refutation has a shorter turn.
    fn ask_within(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<SearchResult> {
        let is_mate = self.prover.known_proof(position).is_some();
        let budget = self.prover.budget();
        let answer = match is_mate {
            true => self.refute(position, plies, plies, budget / schedule().parts_if_mate)?,
            false => self.refute(position, plies, next, budget)?,
        };
        if !matches!(answer, SearchResult::Unfinished) {
            return Ok(answer);
        }
        let bound = self.bound(plies);
        self.prover.seek_if_promising(Some(&mut self.ancestors), position, bound)
    }

    /// What the search says. `None` means that the moves must be walked: there is a mate but its
    /// length needs a closer look, or the search met a block that may only send the attacker back.
    fn consult(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<Option<Truth>> {
        let is_mate = self.prover.known_proof(position).is_some();
        let budget = self.prover.budget();
        let mut answer = SearchResult::Unfinished;
        if self.known(position).resisted < budget {
            if plies <= loose_bound() {
                answer = self.ask_within(position, plies, next)?;
            } else if !is_mate {
                answer = self.prover.settle(Some(&mut self.ancestors), position)?;
            }
            // A disproof may hold on this path only, and must then be found again on the next.
            let has_resisted = match answer {
                SearchResult::Disproved(..) => false,
                SearchResult::Unfinished => true,
                SearchResult::Mate(..) | SearchResult::Inconclusive => plies > loose_bound(),
            };
            if has_resisted {
                self.memory.entry(position.id() ^ u64::from(self.assumes_saws)).resisted = budget;
            }
        }
        Ok(match answer {
            SearchResult::Mate(proof, _) => (proof.strict <= plies).then_some(Truth::YES),
            SearchResult::Disproved(disproof, _) => Some(Truth::No(disproof.reliance)),
            SearchResult::Inconclusive if plies <= loose_bound() => None,
            SearchResult::Unfinished | SearchResult::Inconclusive => (!is_mate).then_some(Truth::Open),
        })
    }

    /// Answers by way of the moves. A yes comes with the least length that the moves show.
    fn walk(&mut self, position: &Position, plies: Plies) -> Flow<(Truth, Plies)> {
        let Some(depth) = self.enter(position) else { return Ok((Truth::Open, plies)) };
        let walked = match position.turn() {
            Color::Black => self.walk_checks(position, plies),
            Color::White => self.walk_replies(position, plies),
        };
        self.leave();
        let (within, least) = walked?;
        if within.is_yes() && plies > 0 {
            self.pass_on(position)?;
        }
        let (within, plies) = match within {
            Truth::Yes(reliance) if least.plies < plies => {
                (Truth::Yes(reliance.union(least.reliance)), least.plies)
            }
            _ => (within, plies),
        };
        Ok((within.map_reliance(|reliance| reliance.discharged(depth)), plies))
    }

    fn walk_checks(&mut self, position: &Position, plies: Plies) -> Flow<(Truth, Ceiling)> {
        let mut children: Vec<_> =
            position.all_checks().into_iter().map(|check| position.after(check)).collect();
        children.sort_by_cached_key(|child| self.ceiling(child).plies);
        let mut least = Ceiling { plies, reliance: Reliance::NONE };
        // If no check mates within `plies`, the finder will next ask which checks mate in two plies more,
        // as the known one does. Under `game` it does not, since any of them will do.
        let wants_ties = !self.every_block_counts;
        let next =
            if wants_ties && self.ceiling(position).plies == plies + 2 { plies + 1 } else { plies - 1 };
        let within = Truth::any(children.iter().enumerate(), |(rank, child)| {
            let within = |this: &mut Self| this.within_before(child, plies - 1, next);
            // Only the most promising check may take as long as it needs.
            let within = match rank {
                0 => within(self)?,
                _ => self.attempt(within)?.unwrap_or(Truth::Open),
            };
            if within.is_yes() {
                least = self.ceiling(child);
                least.plies = least.plies.saturating_add(1);
            }
            Ok(within)
        })?;
        Ok((within, least))
    }

    fn walk_replies(&mut self, position: &Position, plies: Plies) -> Flow<(Truth, Ceiling)> {
        let mut replies = self.replies(position);
        let within = replies.all_within(self, plies)?;
        Ok((within, replies.longest(self, replies.list.len(), plies)))
    }
}
