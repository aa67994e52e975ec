//! Putting questions to the prover within budgets, for all the passes after the proof.
//!
//! A question that outruns its budget is answered "no" and marked as a doubt. The work is redone
//! in rounds of growing budgets until an answer rests on no doubt, which proves it.

use rustc_hash::FxHashMap;

use super::Convention;
use super::length::Known;
use super::main_line::Outcome;
use super::watch::Watched;
use crate::search::{Answer, Bound, MAX_DEPTH, Reliance};
use crate::shogi::{Color, Position};

/// The nodes for one question in the first round, and their growth from round to round.
const FIRST_BUDGET: u64 = 1024;
const GROWTH: u64 = 4;
const BUDGETS_IN_ALLOWANCE: u64 = 4;

/// Why work was abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// A limit of the request, or of the effort.
    Limit,
    /// The allowance of an [`Measure::attempt`].
    Allowance,
}

pub(super) type Flow<T> = Result<T, Halt>;

pub(super) struct Measure<'s, 'p, 'w> {
    pub(super) session: &'s mut Watched<'p, 'w>,
    pub(super) convention: Convention,
    pub(super) known: FxHashMap<u64, Known>,
    /// The lines chosen in this round, and whether each rests on a doubt.
    pub(super) outcomes: FxHashMap<u64, (Outcome, bool)>,
    /// The nodes that one question to the prover may take in this round.
    pub(super) budget: u64,
    /// The node counts at which the whole effort, and the current attempt, end.
    effort_ends: u64,
    allowance_ends: u64,
    /// What the answers so far rely on. A doubt is a reliance that is never discharged.
    pub(super) reliance: Reliance,
}

impl<'s, 'p, 'w> Measure<'s, 'p, 'w> {
    pub(super) fn new(session: &'s mut Watched<'p, 'w>) -> Self {
        Self {
            convention: session.supervisor.options.convention,
            session,
            known: FxHashMap::default(),
            outcomes: FxHashMap::default(),
            budget: FIRST_BUDGET,
            effort_ends: u64::MAX,
            allowance_ends: u64::MAX,
            reliance: Reliance::NONE,
        }
    }

    /// Changes between the two conventions that count lengths alike.
    pub(super) fn switch_to(&mut self, convention: Convention) {
        debug_assert!(![self.convention, convention].contains(&Convention::Game));
        self.convention = convention;
        self.outcomes.clear();
    }

    pub(super) fn nodes(&self) -> u64 {
        self.session.pulse().nodes()
    }

    /// Calls `round` with growing budgets until it returns true. Returns false if a limit came
    /// first, or `effort` nodes were spent.
    pub(super) fn in_rounds(&mut self, effort: u64, mut round: impl FnMut(&mut Self) -> Flow<bool>) -> bool {
        self.effort_ends = self.nodes().saturating_add(effort);
        self.budget = FIRST_BUDGET;
        let finished = loop {
            self.session.path().renew();
            self.outcomes.retain(|_, (_, doubtful)| !*doubtful);
            match self.tick().and_then(|()| round(self)) {
                // A doubt that outlasts every budget, such as the depth cap, will never clear.
                Ok(false) if self.budget > u64::MAX / GROWTH => break false,
                Ok(false) => self.budget *= GROWTH,
                result => break result.is_ok(),
            }
            log::debug!("{} nodes; the budget grows to {}", self.nodes(), self.budget);
        };
        self.session.path().renew();
        self.effort_ends = u64::MAX;
        finished
    }

    /// Runs `work`, and tells whether its result is free of doubt.
    pub(super) fn certify<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<(T, bool)> {
        let outer = std::mem::replace(&mut self.reliance, Reliance::NONE);
        let result = work(self);
        let certain = !self.reliance.is_capped();
        self.reliance = self.reliance.union(outer);
        Ok((result?, certain))
    }

    /// Runs side work on an allowance of a few budgets. Running out is a doubt, and gives `None`.
    pub(super) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<Option<T>> {
        let (outer, reliance, depth) = (self.allowance_ends, self.reliance, self.session.path().depth());
        self.allowance_ends =
            outer.min(self.nodes().saturating_add(self.budget.saturating_mul(BUDGETS_IN_ALLOWANCE)));
        let result = work(self);
        self.allowance_ends = outer;
        self.session.path().truncate(depth);
        match result {
            Err(Halt::Allowance) if self.nodes() < outer => {
                self.reliance = reliance;
                self.doubt();
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub(super) fn doubt(&mut self) {
        self.reliance = self.reliance.union(Reliance::CAP);
    }

    pub(super) fn tick(&mut self) -> Flow<()> {
        if !self.session.carry_on() || self.nodes() >= self.effort_ends {
            return Err(Halt::Limit);
        }
        if self.nodes() >= self.allowance_ends { Err(Halt::Allowance) } else { Ok(()) }
    }

    /// Puts a question to the prover, within `budget` and what is left of the effort.
    pub(super) fn ask(&mut self, position: &Position, bound: Bound, budget: u64) -> Flow<Answer> {
        let left = self.effort_ends.min(self.allowance_ends).saturating_sub(self.nodes());
        match self.session.ask(position, bound, budget.min(left)) {
            Answer::Unknown => self.tick().map(|()| Answer::Unknown),
            answer => Ok(answer),
        }
    }

    /// Asks for a mate of any length where there is probably none. A search that expects no mate
    /// is far quicker to show that, and far slower to find one, so both get a turn.
    pub(super) fn settle(&mut self, position: &Position, budget: u64) -> Flow<Answer> {
        match self.ask(position, Bound::NONE, budget / 8)? {
            Answer::Unknown => self.ask(position, Bound::NONE.doubting(true), budget),
            answer => Ok(answer),
        }
    }

    /// Runs `work` with `position` on the path.
    pub(super) fn below<T>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let depth = self.session.path().depth();
        if depth >= MAX_DEPTH {
            return Err(Halt::Limit);
        }
        self.session.path().push(position.key(), position.hand(Color::Black));
        let result = work(self);
        self.session.path().truncate(depth);
        self.reliance = self.reliance.discharged(depth + 1);
        result
    }
}
