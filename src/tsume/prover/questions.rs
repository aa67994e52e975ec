//! Putting questions to the search, and keeping count of what they cost.

use super::agenda::{Agenda, Topic, topic};
use super::schedule::schedule;
use super::watch::Watch;
use crate::search::{Bound, Guide, Path, Plies, Proof, Question, SearchResult, SearchState, Session};
use crate::shogi::{Move, Position};
use crate::tsume::options::{Length, Options};
use crate::tsume::result::{Decision, Event, Finding, Limit, Mate, Solution, Statistics};

/// However small the hash is, the checker may take this much.
const LEAST_CHECKER_BYTES: usize = 4 << 20;

/// About how many more nodes a disproof takes that has this `number` after a search of so many `nodes`.
fn nodes_to_refute(number: u32, nodes: u64) -> u64 {
    u64::from(number) * nodes.isqrt() * schedule().forecast_per_cent / 100
}

/// Why work was abandoned. It says nothing about the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A limit of the request, or a deadline.
    Limit,
    /// The allowance of some side work.
    Allowance,
}

pub(crate) type Flow<T> = Result<T, Halt>;

pub(crate) struct Prover<'a> {
    session: Session<'a>,
    pub(super) watch: Watch<'a>,
    agenda: Agenda,
    hash_mb: usize,
    budget: u64,
    round: u32,
    forecast: u64,
    /// The count of nodes at which the side work in hand must end.
    pub(super) allowance_ends: u64,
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
            budget: schedule().first_budget,
            round,
            forecast: 0,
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

    /// The time so far, in the nodes of one thread. Deadlines are set in it, so more threads do not bring one sooner.
    pub(crate) fn clock(&self) -> u64 {
        self.session.state().clock()
    }

    /// What is left until the deadline, in the nodes of one thread.
    pub(crate) fn effort_left(&self) -> u64 {
        self.watch.deadline.clock.saturating_sub(self.clock())
    }

    /// The nodes that allowances are measured in. A question that is searched ahead counts once it is asked.
    pub(super) fn nodes_asked(&self) -> u64 {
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

    /// Whether work that can no longer change the answer, such as finding the best line of a cook, ends with this round.
    pub(crate) fn is_last_for_extras(&self) -> bool {
        self.budget >= schedule().last_budget_for_extras
    }

    /// The nodes for one piece of side work in this round.
    pub(crate) fn usual_allowance(&self) -> u64 {
        self.budget.saturating_mul(schedule().budgets_in_allowance)
    }

    /// Whether the work in hand has an allowance.
    pub(crate) fn is_side_work(&self) -> bool {
        self.allowance_ends < u64::MAX
    }

    /// Begins a round in which each question may take `budget` nodes.
    pub(crate) fn begin_round(&mut self, budget: u64) {
        self.round += 1;
        self.budget = budget;
        self.forecast = 0;
        self.agenda.next_round(schedule().growth);
    }

    pub(super) fn log_round(&self) {
        log::debug!(
            "{} nodes after a budget of {}; about {} more are needed",
            self.nodes(),
            self.budget,
            self.forecast
        );
    }

    /// Leaves nothing of a pass to the work after it.
    pub(super) fn end_pass(&mut self) {
        self.budget = schedule().first_budget;
        self.agenda.clear();
    }

    /// Tells this round from every other of the request.
    pub(crate) fn round(&self) -> u32 {
        self.round
    }

    /// The effort for a pass that need not finish. Harder problems get more.
    pub(crate) fn bounded_effort(&self) -> u64 {
        schedule().effort + self.clock()
    }

    /// The effort for a pass that must finish only if the length is to be exact.
    pub(crate) fn effort_for_length(&self) -> u64 {
        if self.options().length == Length::Exact { u64::MAX } else { self.bounded_effort() }
    }

    /// The effort for a pass that was asked for by name: all that the limits leave.
    pub(crate) fn effort_within_limits(&self) -> u64 {
        let Options { time, nodes, .. } = self.options();
        if time.is_some() || nodes.is_some() { u64::MAX } else { schedule().effort_without_limit }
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

    /// Counts work above the search as so many `nodes`.
    pub(crate) fn count(&mut self, nodes: u64) {
        self.session.count(nodes);
    }

    /// Counts a step of work above the search, and halts if a limit has come.
    pub(crate) fn tick(&mut self) -> Flow<()> {
        self.count(1);
        if !self.watch.carry_on(&self.session.state()) || self.effort_left() == 0 {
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
        self.count(1);
        self.session.decide(position, guide, &mut |state| self.watch.carry_on(state))
    }

    /// Works on `guide` with this round's allowance.
    pub(crate) fn follow(&mut self, guide: &mut Guide) -> Flow<()> {
        self.session.follow(guide, self.usual_allowance(), &mut |state| self.watch.carry_on(state));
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

    /// Asks within `budget`, the allowance and the deadline. A return to one of `ancestors` fails.
    pub(crate) fn ask_below(
        &mut self,
        mut ancestors: Option<&mut Path>,
        position: &Position,
        bound: Bound,
        budget: u64,
    ) -> Flow<SearchResult> {
        let budget = budget
            .min(self.effort_left().saturating_mul(self.session.state().cores()))
            .min(self.allowance_ends.saturating_sub(self.nodes_asked()));
        let is_shared = self.session.threads() > 1 && budget >= schedule().quick_look;
        let left =
            budget.saturating_sub(if is_shared { self.search_ahead(topic(position, bound)) } else { 0 });
        let carry_on = &mut |state: &SearchState| self.watch.carry_on(state);
        match self.session.ask(ancestors.as_deref_mut(), position, bound, left, carry_on) {
            SearchResult::Unfinished => {
                // A question with less than the full budget is only a quick look, which the next round may not repeat.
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
        let questions = self.agenda.take(asked, schedule().questions_ahead as usize * self.session.threads());
        if questions.len() > 1 {
            let topics: Vec<_> = questions.iter().map(|it| topic(&it.position, it.bound)).collect();
            let carry_on = &mut |state: &SearchState| {
                self.watch.carry_on(state) && state.clock() < self.watch.deadline.clock
            };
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

    /// Asks for a mate of any length where there is probably none. A search that expects no mate is far
    /// quicker to show that, and far slower to find one, so both get a turn.
    pub(crate) fn settle(
        &mut self,
        mut ancestors: Option<&mut Path>,
        position: &Position,
    ) -> Flow<SearchResult> {
        match self.ask_below(ancestors.as_deref_mut(), position, Bound::NONE.refuting(true), self.budget)? {
            SearchResult::Unfinished | SearchResult::Inconclusive => {
                self.seek_if_promising(ancestors, position, Bound::NONE.after_refuting())
            }
            answer => Ok(answer),
        }
    }

    /// Looks for the mate after a refutation has failed. Nearly all such mates are where that left a
    /// proof number far below the disproof number, so the budget follows their ratio.
    pub(crate) fn seek_if_promising(
        &mut self,
        ancestors: Option<&mut Path>,
        position: &Position,
        bound: Bound,
    ) -> Flow<SearchResult> {
        let schedule = schedule();
        let ratio = |[proof, disproof]: [u32; 2]| u64::from(disproof / proof.max(1));
        let promise = self.numbers(position).map_or(1, |numbers| ratio(numbers) / schedule.promising);
        match (self.budget / schedule.seeking_parts).saturating_mul(promise.min(schedule.most_promise)) {
            0 => Ok(SearchResult::Unfinished),
            budget => self.ask_below(ancestors, position, bound, budget),
        }
    }
}
