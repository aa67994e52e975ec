//! "Is this a mate within n plies?" The search answers where it can, and a walk of the moves where not.

use super::memory::{Ceiling, LOOSE_BOUND};
use super::oracle::Oracle;
use super::truth::{Found, Grounds, Truth};
use crate::platform;
use crate::search::{Bound, Plies, Reliance, SearchResult};
use crate::shogi::{Color, Position};
use crate::tsume::prover::{Budgeted, Flow};

/// Proofs this short are found again more cheaply than they are kept up to date.
const SHORT: Plies = 6;
/// Enough nodes for a block whose proof is another's but for the piece taken.
const FEW_NODES: u64 = 128;
/// A mate that counts every block is often not there, and is then slow to rule out.
const FEWER_NODES: u64 = 32;
/// A shorter mate is sought only if it looks this many times as easy as its disproof.
const PROMISING: u32 = 4;
/// If it looks easier still, the search gets up to this many times the nodes.
const MOST_PROMISE: u32 = 4;
/// The multiples of the round's budget that a question with priority gets, in turn.
const PRIORITY: [u64; 4] = [1, 4, 16, 64];

impl Oracle<'_> {
    /// Whether the attacker mates within `plies`, which is odd if it is to move and even if not.
    pub(crate) fn within(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        self.within_before(position, plies, plies)
    }

    /// As `within`, with next to no search.
    pub(crate) fn plainly_within(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        if let Some(within) = self.recall(position, plies) {
            return Ok(within);
        }
        // A mate that counts every block needs no walk, which would go through each kind of blocker in turn.
        let strict = Bound::strict(plies);
        if !self.every_block_counts
            && self.prover.known_floor(position, strict).is_none()
            && matches!(self.ask(position, strict, FEWER_NODES)?, SearchResult::Mate(..))
        {
            return Ok(Truth::YES);
        }
        match self.ask(position, self.bound(plies), FEW_NODES)? {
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

    /// Runs `work` on a question about a length of `plies` on which a shorter line is waiting. While
    /// it stays open, it is run again with the budgets of later rounds.
    pub(super) fn with_priority(
        &mut self,
        plies: Plies,
        mut work: impl FnMut(&mut Self) -> Flow<Truth>,
    ) -> Flow<Truth> {
        if plies > LOOSE_BOUND || self.has_priority || self.prover.is_side_work() || self.prover.is_scouting()
        {
            return work(self);
        }
        let usual = self.prover.budget();
        self.has_priority = true;
        let answer = PRIORITY.into_iter().try_fold(Truth::Open, |answer, times| {
            self.prover.set_budget(usual.saturating_mul(times));
            if answer.is_open() { work(self) } else { Ok(answer) }
        });
        self.has_priority = false;
        self.prover.set_budget(usual);
        answer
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
        let known = self.known(position);
        match known.within(&self.ancestors, plies, self.prover.round()) {
            Some(Truth::Open) if self.has_priority && known.resisted < self.prover.budget() => repetition(),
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
    /// the moves does most of the work, so both turns are shorter.
    fn ask_within(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<SearchResult> {
        let is_mate = self.prover.known_proof(position).is_some();
        let budget = self.prover.budget();
        let answer = match is_mate {
            true => self.refute(position, plies, plies, budget / 16)?,
            false => self.refute(position, plies, next, budget)?,
        };
        if !matches!(answer, SearchResult::Unfinished) {
            return Ok(answer);
        }
        match self.budget_for_seeking(position, if is_mate { 2 } else { 1 }) {
            0 => Ok(answer),
            budget => self.ask(position, self.bound(plies), budget),
        }
    }

    /// Most shorter mates are easy to find, so this grows more slowly than the round's budget. They are
    /// nearly all where the failed refutation left a proof number far below the disproof number.
    fn budget_for_seeking(&self, position: &Position, discount: u32) -> u64 {
        let budget = self.prover.budget();
        let usual = (budget / 4).min(24 * budget.isqrt()) / u64::from(discount);
        let promise = match self.prover.numbers(position).filter(|_| !self.prover.is_scouting()) {
            Some([proof, disproof]) => disproof / (proof.max(1) * PROMISING * discount),
            None => 1,
        };
        (usual * u64::from(promise.min(MOST_PROMISE))).min(budget)
    }

    /// What the search says. `None` means that the moves must be walked: there is a mate but its
    /// length needs a closer look, or the search met a block that may only send the attacker back.
    fn consult(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<Option<Truth>> {
        let is_mate = self.prover.known_proof(position).is_some();
        let budget = self.prover.budget();
        let mut answer = SearchResult::Unfinished;
        if self.known(position).resisted < budget {
            if plies <= LOOSE_BOUND {
                answer = self.ask_within(position, plies, next)?;
            } else if !is_mate {
                answer = self.prover.settle(Some(&mut self.ancestors), position)?;
            }
            // A disproof may hold on this path only, and must then be found again on the next.
            let has_resisted = match answer {
                SearchResult::Disproved(..) => false,
                SearchResult::Unfinished => true,
                SearchResult::Mate(..) | SearchResult::Inconclusive => plies > LOOSE_BOUND,
            };
            if has_resisted {
                self.memory.entry(position.id() ^ u64::from(self.assumes_saws)).resisted = budget;
            }
        }
        Ok(match answer {
            SearchResult::Mate(proof, _) => (proof.strict <= plies).then_some(Truth::YES),
            SearchResult::Disproved(disproof, _) => Some(Truth::No(disproof.reliance)),
            SearchResult::Inconclusive if plies <= LOOSE_BOUND => None,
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
        if within.is_yes() && plies > SHORT {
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
        // as the known one does. It does not ask that after a question with priority, and seldom gets so
        // far while scouting.
        let wants_ties = !self.prover.is_scouting() && !self.has_priority;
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
