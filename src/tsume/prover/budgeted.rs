//! The limits that work sets itself, within those of the request.
//!
//! | limit | on | when it is reached |
//! |---|---|---|
//! | budget | one question | the answer is open, and the round goes on |
//! | allowance | side work, which may ask many questions | the result is open, and the round goes on |
//! | deadline | a pass | the pass ends with what it has |

use super::questions::{Flow, Halt, Prover};
use super::schedule::schedule;
use super::watch::Deadline;

/// Whatever works through a [`Prover`].
pub(crate) trait Budgeted<'a>: Sized {
    fn prover(&mut self) -> &mut Prover<'a>;

    /// A pass: calls `round` with growing budgets until it returns true. Returns false if a limit came
    /// first, or the deadline, which is `effort` nodes of one thread from now.
    fn in_rounds(&mut self, effort: u64, mut round: impl FnMut(&mut Self) -> Flow<bool>) -> bool {
        let is_finished = self.with_effort(effort, |this| {
            // What stays open under every budget, as at the depth cap, always will.
            let next = |budget: &u64| budget.checked_mul(schedule().growth);
            for budget in std::iter::successors(Some(schedule().first_budget), next) {
                this.prover().begin_round(budget);
                match this.prover().tick().and_then(|()| round(this)) {
                    Ok(false) => this.prover().log_round(),
                    result => return result.is_ok(),
                }
            }
            false
        });
        self.prover().end_pass();
        is_finished
    }

    /// Runs side work on the round's usual allowance. Gives `None` if that runs out.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<Option<T>> {
        let allowance = self.prover().usual_allowance();
        self.attempt_within(allowance, work)
    }

    /// As [`Budgeted::attempt`], on an `allowance` of so many nodes.
    fn attempt_within<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<Option<T>> {
        let prover = self.prover();
        let outer = prover.allowance_ends;
        prover.allowance_ends = outer.min(prover.nodes_asked().saturating_add(allowance));
        let result = work(self);
        self.prover().allowance_ends = outer;
        match result {
            Err(Halt::Allowance) if self.prover().nodes_asked() < outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs `work` with a deadline that is `effort` nodes of one thread from now.
    fn with_effort<T>(&mut self, effort: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.prover().watch.deadline;
        let clock = self.prover().clock().saturating_add(effort).min(outer.clock);
        until(self, Deadline { clock, ..outer }, work)
    }

    /// Runs `work` with a deadline at `per_cent` of the request's limits.
    fn until_per_cent<T>(&mut self, per_cent: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.prover().watch.deadline;
        until(self, Deadline { per_cent: per_cent.min(outer.per_cent), ..outer }, work)
    }

    /// Runs `work` with a deadline a little past the request's limits.
    fn finishing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.prover().count(1);
        until(self, Deadline::PAST_LIMITS, work)
    }
}

fn until<'a, B: Budgeted<'a>, T>(this: &mut B, deadline: Deadline, work: impl FnOnce(&mut B) -> T) -> T {
    let outer = std::mem::replace(&mut this.prover().watch.deadline, deadline);
    let result = work(this);
    this.prover().watch.deadline = outer;
    result
}
