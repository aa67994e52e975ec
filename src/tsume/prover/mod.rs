//! The search with budgets.
//!
//! No one question may hold up the rest, so each gets a budget of nodes and may come back open.
//! A pass is repeated in rounds of growing budgets until nothing that it needs is open. The table
//! keeps the work of earlier rounds.

mod agenda;
mod watch;

pub(crate) use watch::Watch;

use self::agenda::{Agenda, Topic, topic};
use super::options::{Length, Options};
use super::result::{Decision, Event, Finding, Limit, Mate, Solution, Statistics};
use crate::search::{Bound, Guide, Path, Plies, Proof, Question, SearchResult, SearchState, Session};
use crate::shogi::{Move, Position};

/// The nodes for one question in the first round, and their growth from round to round.
const FIRST_BUDGET: u64 = 1024;
const GROWTH: u64 = 4;
const BUDGETS_IN_ALLOWANCE: u64 = 4;
/// A round of scouting may take one of this many parts of the effort.
const PARTS_FOR_SCOUTING: u64 = 8;
/// The nodes that a pass of bounded effort may spend after even the easiest proof.
const LEAST_EFFORT: u64 = 900_000;
/// The nodes after which a pass is left open, in a request with no limit of its own.
const EFFORT_WITHOUT_LIMIT: u64 = 50_000_000;

/// The questions for each thread that are searched side by side. With more, fewer threads have to
/// share the last one, but more are searched that the pass turns out not to need.
const QUESTIONS_AHEAD: usize = 4;
/// A question with a smaller budget is not worth handing to another thread.
const LEAST_SHARED: u64 = 128;

/// However small the hash is, the checker may take this much.
const LEAST_CHECKER_BYTES: usize = 4 << 20;

/// About how many more nodes a disproof takes that has this `number` after a search of so many `nodes`.
/// The form and the factor were fitted to the line passes of 183 works.
fn nodes_to_refute(number: u32, nodes: u64) -> u64 {
    u64::from(number) * nodes.isqrt() * 9 / 20
}

/// Why work was abandoned. It says nothing about the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A limit of the request, or the end of a pass's effort.
    Limit,
    /// The allowance of a [`Budgeted::attempt`].
    Allowance,
}

pub(crate) type Flow<T> = Result<T, Halt>;

pub(crate) struct Prover<'a> {
    session: Session<'a>,
    watch: Watch<'a>,
    agenda: Agenda,
    hash_mb: usize,
    budget: u64,
    round: u32,
    forecast: u64,
    /// The node counts at which the pass's effort, and the current attempt, end.
    effort_ends: u64,
    allowance_ends: u64,
    /// What the independent checker has said: whether it confirmed the verdict, or rejected any proof.
    verified: Option<bool>,
}

impl<'a> Prover<'a> {
    /// `round` is later than any in what is remembered of earlier requests.
    pub(crate) fn new(session: Session<'a>, watch: Watch<'a>, round: u32, hash_mb: usize) -> Self {
        Self {
            session,
            watch,
            agenda: Agenda::new(hash_mb),
            hash_mb,
            budget: FIRST_BUDGET,
            round,
            forecast: 0,
            effort_ends: u64::MAX,
            allowance_ends: u64::MAX,
            verified: None,
        }
    }

    pub(crate) fn options(&self) -> &'a Options {
        self.watch.options
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.session.state().nodes()
    }

    /// The nodes that allowances are measured in. A question that is searched ahead counts once it is asked.
    fn nodes_asked(&self) -> u64 {
        self.nodes() - self.agenda.nodes_ahead.min(self.nodes())
    }

    pub(crate) fn statistics(&self) -> Statistics {
        self.watch.statistics(&self.session.state())
    }

    /// How much of the limits is used up, from 0 to 100.
    pub(crate) fn per_cent_spent(&self) -> u32 {
        let Statistics { elapsed, nodes, .. } = self.statistics();
        (1..=100).take_while(|&per_cent| self.watch.limit(elapsed, nodes, per_cent).is_some()).count() as u32
    }

    /// No verdict, because of the limit that has been reached or else the depth cap.
    pub(crate) fn undecided(&self) -> Decision {
        Decision::Unknown(
            self.watch.limit(self.statistics().elapsed, self.nodes(), 100).unwrap_or(Limit::Depth),
            None,
        )
    }

    /// The nodes that one question may take in this round.
    pub(crate) fn budget(&self) -> u64 {
        self.budget
    }

    /// About how many nodes it would take to refute all that this round has left open.
    pub(crate) fn forecast(&self) -> u64 {
        self.forecast
    }

    /// Whether this round is only for the easy questions, as the first of [`Budgeted::in_rounds_after_scouting`] is.
    pub(crate) fn is_scouting(&self) -> bool {
        self.budget < FIRST_BUDGET
    }

    /// Whether this is within [`Budgeted::attempt`].
    pub(crate) fn is_side_work(&self) -> bool {
        self.allowance_ends < u64::MAX
    }

    /// Changes the budget within a round.
    pub(crate) fn set_budget(&mut self, budget: u64) {
        self.budget = budget;
    }

    /// Begins a round with a `budget` of the caller's choosing, for work that keeps its own schedule.
    pub(crate) fn begin_round(&mut self, budget: u64) {
        self.round += 1;
        self.budget = budget;
    }

    /// Tells this round from every other of the request.
    pub(crate) fn round(&self) -> u32 {
        self.round
    }

    /// The nodes for a pass that need not finish. Harder problems get more.
    pub(crate) fn bounded_effort(&self) -> u64 {
        LEAST_EFFORT + self.nodes()
    }

    /// Ends the effort of the running pass once the request has taken so many `nodes`, if not before.
    pub(crate) fn end_effort_by(&mut self, nodes: u64) {
        self.effort_ends = self.effort_ends.min(nodes);
    }

    /// The nodes for a pass that must finish only if the length is to be exact.
    pub(crate) fn effort_for_length(&self) -> u64 {
        if self.options().length == Length::Exact { u64::MAX } else { self.bounded_effort() }
    }

    /// The nodes for a pass that was asked for by name: all that the limits leave.
    pub(crate) fn effort_within_limits(&self) -> u64 {
        let Options { time, nodes, .. } = self.options();
        if time.is_some() || nodes.is_some() { u64::MAX } else { EFFORT_WITHOUT_LIMIT }
    }

    /// The solution that `decision` makes, with the effort so far.
    pub(crate) fn solution(&self, decision: Decision) -> Solution {
        let solution = Solution::new(decision, self.options().convention);
        Solution { verified: self.verified, statistics: self.statistics(), ..solution }
    }

    /// The bytes that the checker may take: what the table leaves of the hash, and half of the memories' part.
    pub(crate) fn room_for_checker(&self) -> usize {
        self.session.spare_bytes() + (self.hash_mb << 16).max(LEAST_CHECKER_BYTES)
    }

    pub(crate) fn verified(&self) -> Option<bool> {
        self.verified
    }

    /// Takes in the checker's word. After a rejection nothing in the table can be trusted, so the request ends.
    pub(crate) fn note_verified(&mut self, is_confirmed: bool) {
        self.verified = Some(is_confirmed && self.verified != Some(false));
        self.watch.is_over |= !is_confirmed;
    }

    /// Makes `mate` the one that reports of progress show from now on.
    pub(crate) fn announce(&mut self, mate: &Mate) {
        self.watch.best = Some(Event::Mate { line: mate.line.clone(), at_most: mate.bounds.at_most });
    }

    /// Reports at once a finding on `main`.
    pub(crate) fn report_finding(&mut self, main: &[Move], finding: Finding) {
        self.watch.report_finding(&self.session.state(), main, finding);
    }

    /// Sets how many of how many alternatives the reports of progress show as settled.
    pub(crate) fn count_settled(&mut self, settled: usize, all: usize) {
        self.watch.settled = Some((settled, all));
    }

    /// Counts a step of work above the search, and halts if a limit has come.
    pub(crate) fn tick(&mut self) -> Flow<()> {
        self.session.count_node();
        if !self.watch.carry_on(&self.session.state()) || self.nodes() >= self.effort_ends {
            return Err(Halt::Limit);
        }
        if self.nodes_asked() >= self.allowance_ends { Err(Halt::Allowance) } else { Ok(()) }
    }

    /// The shortest proof that the table has.
    pub(crate) fn known_proof(&self, position: &Position) -> Option<Proof> {
        self.session.known_proof(position)
    }

    /// The least length that the table leaves possible, if that is beyond `bound`.
    pub(crate) fn known_floor(&self, position: &Position, bound: Bound) -> Option<Plies> {
        self.session.known_floor(position, bound)
    }

    /// Asks for a mate of any length, with no budget but the request's limits.
    pub(crate) fn decide(&mut self, position: &Position, guide: &mut Guide) -> SearchResult {
        self.session.count_node();
        self.session.decide(position, guide, &mut |state| self.watch.carry_on(state))
    }

    /// Works on `guide` with this round's allowance.
    pub(crate) fn follow(&mut self, guide: &mut Guide) -> Flow<()> {
        let budget = self.budget.saturating_mul(BUDGETS_IN_ALLOWANCE);
        self.session.follow(guide, budget, &mut |state| self.watch.carry_on(state));
        self.tick()
    }

    /// The proof and disproof numbers of a position that is still open.
    pub(crate) fn numbers(&self, position: &Position) -> Option<[u32; 2]> {
        self.session.numbers(position)
    }

    /// How likely the attacker looks to mate, from 0 to 1. It proves nothing.
    pub(crate) fn chance_of_mate(&self, position: &Position) -> Option<f32> {
        if self.known_proof(position).is_some() {
            return Some(1.0);
        }
        if self.known_floor(position, Bound::NONE).is_some() {
            return Some(0.0);
        }
        let [proof, disproof] = self.numbers(position)?;
        Some(disproof as f32 / (proof + disproof).max(1) as f32)
    }

    /// The reply to a check that looks likeliest to escape, among those that have been searched.
    pub(crate) fn likely_defence(&self, position: &Position) -> Option<Move> {
        let chance =
            |reply| Some((self.chance_of_mate(&position.after(reply)).filter(|&it| it < 1.0)?, reply));
        position
            .all_evasions()
            .into_iter()
            .filter_map(chance)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, reply)| reply)
    }

    /// Asks within `budget` and what is left of the effort. A return to one of `ancestors` fails.
    pub(crate) fn ask_below(
        &mut self,
        mut ancestors: Option<&mut Path>,
        position: &Position,
        bound: Bound,
        budget: u64,
    ) -> Flow<SearchResult> {
        let budget = budget
            .min(self.effort_ends.saturating_sub(self.nodes()))
            .min(self.allowance_ends.saturating_sub(self.nodes_asked()));
        let is_shared = self.session.threads() > 1 && budget >= LEAST_SHARED;
        let left =
            budget.saturating_sub(if is_shared { self.search_ahead(topic(position, bound)) } else { 0 });
        let carry_on = &mut |state: &SearchState| self.watch.carry_on(state);
        match self.session.ask(ancestors.as_deref_mut(), position, bound, left, carry_on) {
            SearchResult::Unfinished => {
                // The shorter turns are side looks, which the next round may well not need.
                if budget >= self.budget {
                    self.forecast += self.numbers(position).map_or(0, |[_, it]| nodes_to_refute(it, budget));
                    if is_shared {
                        let position = position.clone();
                        let ancestors = ancestors.map(|it| it.ancestors(it.depth())).unwrap_or_default();
                        self.agenda.leave_open(Question { position, bound, ancestors, budget });
                    }
                }
                self.tick().map(|()| SearchResult::Unfinished)
            }
            answer => Ok(answer),
        }
    }

    /// Searches the question `asked` beside the next ones, if it is on the agenda. Gives the nodes
    /// that this round has spent on it in vain.
    fn search_ahead(&mut self, asked: Topic) -> u64 {
        let questions = self.agenda.take(asked, QUESTIONS_AHEAD * self.session.threads());
        if questions.len() > 1 {
            let topics: Vec<_> = questions.iter().map(|it| topic(&it.position, it.bound)).collect();
            let carry_on =
                &mut |state: &SearchState| self.watch.carry_on(state) && state.nodes() < self.effort_ends;
            for (topic, (answer, nodes)) in topics.into_iter().zip(self.session.ask_all(questions, carry_on))
            {
                self.agenda.searched_ahead(topic, nodes, matches!(answer, SearchResult::Unfinished));
            }
        }
        self.agenda.redeem(asked)
    }

    /// Asks about a position by itself.
    pub(crate) fn ask(&mut self, position: &Position, bound: Bound, budget: u64) -> Flow<SearchResult> {
        self.ask_below(None, position, bound, budget)
    }

    /// Asks for a mate of any length where there is probably none. A search that expects no mate
    /// is far quicker to show that, and far slower to find one, so both get a turn.
    pub(crate) fn settle(
        &mut self,
        mut ancestors: Option<&mut Path>,
        position: &Position,
    ) -> Flow<SearchResult> {
        match self.ask_below(ancestors.as_deref_mut(), position, Bound::NONE, self.budget / 32)? {
            SearchResult::Unfinished | SearchResult::Inconclusive => {
                self.ask_below(ancestors, position, Bound::NONE.refuting(true), self.budget)
            }
            answer => Ok(answer),
        }
    }
}

/// Whatever works through a [`Prover`] shares out its nodes in these ways.
pub(crate) trait Budgeted<'a>: Sized {
    fn prover(&mut self) -> &mut Prover<'a>;

    /// Calls `round` with growing budgets until it returns true. Returns false if a limit came
    /// first, or `effort` nodes were spent.
    fn in_rounds(&mut self, effort: u64, round: impl FnMut(&mut Self) -> Flow<bool>) -> bool {
        self.in_rounds_from(FIRST_BUDGET, effort, round)
    }

    /// As [`Budgeted::in_rounds`], with a smaller round first. It is for work whose questions change
    /// as the easy ones are answered, so that what is spent early on the hard ones is lost.
    fn in_rounds_after_scouting(
        &mut self,
        effort: u64,
        mut round: impl FnMut(&mut Self) -> Flow<bool>,
    ) -> bool {
        self.in_rounds_from(FIRST_BUDGET / GROWTH, effort, |this| match this.prover().is_scouting() {
            // With so little search for each question, the ways round an open one can multiply.
            true => Ok(this.attempt_within(effort / PARTS_FOR_SCOUTING, &mut round)?.unwrap_or(false)),
            false => round(this),
        })
    }

    /// As [`Budgeted::in_rounds`], with this `budget` in the first.
    fn in_rounds_from(
        &mut self,
        budget: u64,
        effort: u64,
        mut round: impl FnMut(&mut Self) -> Flow<bool>,
    ) -> bool {
        let prover = self.prover();
        prover.effort_ends = prover.nodes().saturating_add(effort);
        prover.budget = budget;
        prover.agenda.clear();
        let finished = loop {
            self.prover().round += 1;
            self.prover().forecast = 0;
            let result = self.prover().tick().and_then(|()| round(self));
            let prover = self.prover();
            match result {
                // What stays open under every budget, as at the depth cap, always will.
                Ok(false) if prover.budget > u64::MAX / GROWTH => break false,
                Ok(false) => prover.budget *= GROWTH,
                result => break result.is_ok(),
            }
            prover.agenda.next_round(GROWTH);
            log::debug!(
                "{} nodes; about {} more are needed, and the budget grows to {}",
                prover.nodes(),
                prover.forecast,
                prover.budget
            );
        };
        self.prover().effort_ends = u64::MAX;
        self.prover().agenda.clear();
        finished
    }

    /// Runs side work on an allowance of a few budgets. Gives `None` if that runs out.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<Option<T>> {
        let allowance = self.prover().budget.saturating_mul(BUDGETS_IN_ALLOWANCE);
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

    /// Runs `work` until the request has used up `per_cent` of its limits.
    fn until_per_cent<T>(&mut self, per_cent: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.prover().watch.per_cent;
        self.prover().watch.per_cent = per_cent.min(outer);
        let result = work(self);
        self.prover().watch.per_cent = outer;
        result
    }

    /// Runs `work` even a little past the limits.
    fn finishing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.prover().watch.finishing = true;
        self.prover().session.count_node();
        let result = work(self);
        self.prover().watch.finishing = false;
        result
    }
}
