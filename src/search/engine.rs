//! The search as the layers above see it: ask a question, get a proof, a disproof or neither.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::dfpn::{Instruction, Occupancy, Search, Shared, Worker};
use super::estimate::network::{NETWORK, Network};
use super::estimate::style::{STYLES, Styles, is_disproof_in_sight};
use super::guide::Guide;
use super::repetition::path::Path;
use super::simulation;
use super::table::HashTable;
use super::threads::job::{Question, QuestionSet};
use super::threads::team::{self, Team};
use super::value::{Bound, Disproof, Plies, Proof, Value};
use crate::platform;
use crate::shogi::{Color, Move, Position};

/// On a question of fewer nodes the helpers would only get in the way.
const WARM_UP: u64 = 30;
/// The nodes of one turn of a style in [`Session::decide`].
const LEAST_TURN: u64 = 10_000;
/// How many times as long the refuting turn is when there seems to be no mate.
const LONG_TURN: u64 = 3;
/// The nodes after which a mate is no likelier than none, so that each style gets half of the rest.
const LONG_SEARCH: u64 = 300_000;
/// After this many turns in a row that end at the depth cap, more of them would not help.
const MOST_INCONCLUSIVE_TURNS: usize = 60;

/// How far a running search has got.
pub(crate) struct SearchState<'a> {
    shared: &'a Shared,
    worker: &'a Worker,
}

impl SearchState<'_> {
    /// The nodes that all threads have searched for this problem.
    pub(crate) fn nodes(&self) -> u64 {
        self.worker.nodes + self.shared.nodes.load(Relaxed)
    }

    /// How many threads can search at once.
    pub(crate) fn cores(&self) -> u64 {
        self.shared.cores
    }

    /// The time that the problem has taken, in the nodes that one thread with a core to itself searches meanwhile.
    pub(crate) fn clock(&self) -> u64 {
        self.worker.nodes.max(self.nodes() / self.cores())
    }

    pub(crate) fn hashfull(&self) -> u32 {
        self.shared.table.hashfull()
    }

    /// The moves from the current question down to the node being searched.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.worker.frames.iter().map(|frame| frame.mv)
    }
}

/// Says whether a search may go on. It is called every few dozen microseconds, on the thread that asked.
pub(crate) type CarryOn<'a> = &'a mut dyn FnMut(&SearchState) -> bool;

/// The reply to a question.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub(crate) enum SearchResult {
    /// With a check that mates, if the attacker is to move.
    Mate(Proof, Option<Move>),
    /// With a reply that escapes, if the defender is to move.
    Disproved(Disproof, Option<Move>),
    /// The budget ran out, or the search was told to stop.
    Unfinished,
    /// No mate was found, but only by giving up on some line, as at the depth cap.
    Inconclusive,
}

impl SearchResult {
    fn of(value: Value, decider: Option<Move>) -> Self {
        match value {
            Value::Mate(proof) => Self::Mate(proof, decider),
            Value::Disproved(disproof) if disproof.reliance.is_inconclusive() => Self::Inconclusive,
            Value::Disproved(disproof) => Self::Disproved(disproof, decider),
            Value::Open(_) => Self::Unfinished,
        }
    }
}

/// A table and the threads that search over it.
pub(crate) struct SearchEngine {
    shared: Arc<Shared>,
    worker: Worker,
    team: Team,
}

impl SearchEngine {
    /// Returns the engine and the megabytes of its table, which are fewer if memory is short.
    pub(crate) fn new(table_mb: usize, threads: usize) -> io::Result<(Self, usize)> {
        Self::with_fit(table_mb, threads, STYLES, &NETWORK)
    }

    pub(crate) fn with_fit(
        table_mb: usize,
        threads: usize,
        styles: Styles,
        network: &'static Network,
    ) -> io::Result<(Self, usize)> {
        let threads = threads.clamp(1, platform::MOST_THREADS);
        let mut granted = table_mb.max(1);
        let table = loop {
            match HashTable::new(granted.saturating_mul(1 << 20)) {
                Ok(table) => break table,
                Err(error) if granted == 1 => return Err(error),
                Err(_) => granted /= 2,
            }
        };
        let shared = Arc::new(Shared {
            table,
            occupancy: Occupancy::new(),
            styles,
            network,
            cores: team::cores_for(threads) as u64,
            nodes: 0.into(),
            stop: false.into(),
            broken: false.into(),
        });
        let team = Team::new(&shared, threads - 1)?;
        Ok((Self { shared, worker: Worker::new(network), team }, granted))
    }

    pub(crate) fn threads(&self) -> usize {
        self.team.threads()
    }

    /// An engine of one thread over the same table, for work that is shared out above the search. It
    /// must only [`resume`](SearchEngine::resume), and only while this one is idle.
    pub(crate) fn fork(&mut self) -> Self {
        // A helper may still add its last nodes to the shared count. If one fork saw them before another
        // cleared them, its count would run backward.
        self.team.renew();
        Self {
            shared: Arc::clone(&self.shared),
            worker: Worker::new(self.shared.network),
            team: Team::default(),
        }
    }

    /// Empties the table, for its forks too. None of them may be searching.
    pub(crate) fn forget(&mut self) {
        self.shared.table.reset();
    }

    /// Runs `work` on an empty table and on a stack that is deep enough. All its questions must be
    /// about positions with the same material.
    pub(crate) fn session<'a, T>(&'a mut self, work: impl FnOnce(Session<'a>) -> T) -> T {
        self.team.renew();
        self.forget();
        self.resume(work)
    }

    /// As [`SearchEngine::session`], with the table of the last one. The material must be the same.
    pub(crate) fn resume<'a, T>(&'a mut self, work: impl FnOnce(Session<'a>) -> T) -> T {
        self.team.renew();
        self.shared.nodes.store(0, Relaxed);
        self.shared.stop.store(false, Relaxed);
        self.worker.renew();
        if simulation::is_on() && self.threads() > 1 {
            simulation::join();
        }
        let session = Session { shared: &self.shared, worker: &mut self.worker, team: &self.team };
        platform::on_deep_stack(|| work(session))
    }
}

/// The engine at work on one problem.
pub(crate) struct Session<'a> {
    shared: &'a Shared,
    worker: &'a mut Worker,
    team: &'a Team,
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.shared.stop.store(true, Relaxed);
        if simulation::is_on() {
            log::info!("simulated time: {} nodes", self.worker.nodes);
            simulation::leave();
        }
    }
}

impl Session<'_> {
    pub(crate) fn state(&self) -> SearchState<'_> {
        SearchState { shared: self.shared, worker: self.worker }
    }

    /// The threads that work on the problem by now.
    pub(crate) fn threads(&self) -> usize {
        self.team.threads_after(self.state().nodes())
    }

    /// The bytes of the table that are not in use.
    pub(crate) fn spare_bytes(&self) -> usize {
        self.shared.table.spare_bytes()
    }

    /// Counts work that was done above the search as so many `nodes`.
    pub(crate) fn count(&mut self, nodes: u64) {
        self.worker.nodes += nodes;
        simulation::count(self.worker.nodes);
    }

    /// The shortest proof that the table has for `position`.
    pub(crate) fn known_proof(&self, position: &Position) -> Option<Proof> {
        self.shared.table.probe(position.key(), position.hand(Color::Black), Bound::NONE).proof
    }

    /// The least length that the table leaves possible for `position`, if that is beyond `bound`.
    pub(crate) fn known_floor(&self, position: &Position, bound: Bound) -> Option<Plies> {
        let probe = self.shared.table.probe(position.key(), position.hand(Color::Black), bound);
        probe.disproof.map(|(_, at_least)| at_least)
    }

    /// The proof and disproof numbers of a position that is still open.
    pub(crate) fn numbers(&self, position: &Position) -> Option<[u32; 2]> {
        let probe = self.shared.table.probe(position.key(), position.hand(Color::Black), Bound::NONE);
        probe.open.map(|entry| [entry.numbers().proof, entry.numbers().disproof])
    }

    /// Asks for a mate of any length until told to stop. Two turns in three look for a mate, and the
    /// third for a disproof. Even where there is a mate, that turn repays most of its cost by
    /// clearing away checks that fail. It is longer when a disproof is in sight, and in a long search
    /// it is as long as the other two together. After each turn the `guide` gets as many nodes, so it can at
    /// most double the cost.
    pub(crate) fn decide(
        &mut self,
        position: &Position,
        guide: &mut Guide,
        carry_on: CarryOn,
    ) -> SearchResult {
        let mut guided = 0;
        let mut inconclusive = 0;
        for turn in (0..3).cycle() {
            let is_refuting = turn == 2;
            let spent = self.state().nodes() - guided;
            let usual = LEAST_TURN.max(spent / 8);
            let budget = match is_refuting {
                true if self.numbers(position).is_some_and(is_disproof_in_sight) => LONG_TURN * usual,
                false if spent > LONG_SEARCH => usual / 2,
                _ => usual,
            };
            match self.ask(None, position, Bound::NONE.refuting(is_refuting), budget, carry_on) {
                SearchResult::Unfinished => inconclusive = 0,
                SearchResult::Inconclusive if inconclusive < MOST_INCONCLUSIVE_TURNS => inconclusive += 1,
                answer => return answer,
            }
            guided += self.follow(guide, budget, carry_on);
            self.count(1);
            if !carry_on(&self.state()) {
                break;
            }
            log::trace!(
                "{} nodes; proof and disproof numbers {:?}",
                self.state().nodes(),
                self.numbers(position)
            );
        }
        SearchResult::Unfinished
    }

    /// Works on the `guide` for about `budget` nodes at most, and gives those that it took.
    pub(crate) fn follow(&mut self, guide: &mut Guide, budget: u64, carry_on: CarryOn) -> u64 {
        let started = self.state().nodes();
        while let Some((position, bound)) = guide.question() {
            let left = budget.saturating_sub(self.state().nodes() - started);
            if left == 0 || !carry_on(&self.state()) {
                break;
            }
            guide.learn(match self.ask(None, position, bound, left, carry_on) {
                SearchResult::Mate(..) => Some(true),
                SearchResult::Disproved(..) => Some(false),
                SearchResult::Unfinished | SearchResult::Inconclusive => None,
            });
        }
        self.state().nodes() - started
    }

    /// Searches `position` for about `budget` nodes at most. With White to move, it must be in check.
    /// Returning to one of `ancestors` counts as failure.
    ///
    /// # Panics
    /// If a helper has panicked, since its work may be missing from the table.
    pub(crate) fn ask(
        &mut self,
        mut ancestors: Option<&mut Path>,
        position: &Position,
        bound: Bound,
        budget: u64,
        carry_on: CarryOn,
    ) -> SearchResult {
        let mut swap = |worker: &mut Worker| {
            ancestors.iter_mut().for_each(|path| std::mem::swap(&mut worker.path, path))
        };
        swap(self.worker);
        let started = self.state().nodes();
        let shared = self.shared;
        let team = self.team;
        let threads = self.threads();
        let depth = self.worker.path.depth();
        let mut job = None;
        let mut orders = |worker: &Worker| {
            let state = SearchState { shared, worker };
            let spent = state.nodes() - started;
            let call_helpers = || {
                let position = position.clone();
                let ancestors = worker.path.ancestors(depth);
                team.start(
                    QuestionSet::joining(Question { position, bound, ancestors, budget: u64::MAX }),
                    threads,
                )
            };
            if !carry_on(&state) || shared.broken.load(Relaxed) {
                Instruction::Stop
            } else if spent >= budget {
                Instruction::Yield
            } else if threads == 1 || spent < WARM_UP {
                Instruction::CarryOnAlone
            } else if job.get_or_insert_with(call_helpers).tasks[0].is_over() {
                Instruction::Yield
            } else {
                Instruction::CarryOnTogether
            }
        };
        let own = Search::new(shared, self.worker, &mut orders).run(position, bound);
        swap(self.worker);
        let helped = job.and_then(|job| job.tasks[0].finish());
        assert!(!shared.broken.load(Relaxed), "a search thread failed");
        let (value, decider) = helped.filter(|_| matches!(own.0, Value::Open(_))).unwrap_or(own);
        SearchResult::of(value, decider)
    }

    /// Hands `questions` to the threads, in their order. Gives each one's answer and nodes.
    ///
    /// # Panics
    /// As [`Session::ask`].
    pub(crate) fn ask_all(
        &mut self,
        questions: Vec<Question>,
        carry_on: CarryOn,
    ) -> Vec<(SearchResult, u64)> {
        let job = self.team.start(QuestionSet::new(questions), self.threads());
        let shared = self.shared;
        job.work(shared, self.worker, &mut |worker| {
            carry_on(&SearchState { shared, worker }) && !shared.broken.load(Relaxed)
        });
        let answer = |found: Option<_>| {
            found.map_or(SearchResult::Unfinished, |(value, mv)| SearchResult::of(value, mv))
        };
        let answers = job.tasks.iter().map(|task| (answer(task.finish()), task.nodes())).collect();
        assert!(!shared.broken.load(Relaxed), "a search thread failed");
        answers
    }

    /// Runs `work`, and returns every visit that it made on this thread, in the order that they ended.
    #[cfg(feature = "fit")]
    #[allow(dead_code, reason = "only `scripts/fit` calls it")]
    pub(crate) fn journal(&mut self, work: impl FnOnce(&mut Self)) -> Vec<(Position, Bound, SearchResult)> {
        self.worker.journal = Some(Vec::new());
        work(self);
        let visits = self.worker.journal.take().into_iter().flatten();
        visits
            .map(|(position, bound, value, decider)| (position, bound, SearchResult::of(value, decider)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::MAX_DEPTH;
    use crate::shogi::Hand;

    #[test]
    fn questions_that_are_shared_out_get_their_own_answers() {
        let position: Position = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1".parse().unwrap();
        let afters: Vec<_> = position.all_checks().into_iter().map(|check| position.after(check)).collect();
        let kind = |answer: SearchResult| std::mem::discriminant(&answer);
        for (bound, threads) in [(Bound::strict(8), 2), (Bound::strict(14), 3), (Bound::strict(14), 32)] {
            let alone: Vec<_> = SearchEngine::new(4, 1).unwrap().0.session(|mut session| {
                afters.iter().map(|it| kind(session.ask(None, it, bound, u64::MAX, &mut |_| true))).collect()
            });
            let question = |it: &Position| Question {
                position: it.clone(),
                bound,
                ancestors: Default::default(),
                budget: u64::MAX,
            };
            let shared = SearchEngine::new(4, threads)
                .unwrap()
                .0
                .session(|mut session| session.ask_all(afters.iter().map(question).collect(), &mut |_| true));
            assert_eq!(shared.into_iter().map(|(answer, _)| kind(answer)).collect::<Vec<_>>(), alone);
        }
    }

    #[test]
    fn a_shared_question_keeps_to_its_budget_and_its_ancestors() {
        // Musō 1, which takes far more than the nodes between two looks at a budget.
        let position: Position =
            "3g1n1l1/2p1g1r2/5k2S/4p1N+R1/3+p5/7N1/B8/9/9 b 2GSNb2s3l15p 1".parse().unwrap();
        let mut every_check = Path::new();
        for check in position.all_checks() {
            every_check.push(position.after(check).key(), Hand::FULL);
        }
        let answer = |ancestors, budget| {
            let question = Question { position: position.clone(), bound: Bound::NONE, ancestors, budget };
            SearchEngine::new(4, 2)
                .unwrap()
                .0
                .session(|mut session| session.ask_all(vec![question], &mut |_| true)[0].0)
        };
        assert!(matches!(answer(Default::default(), u64::MAX), SearchResult::Mate(..)));
        assert!(matches!(answer(Default::default(), 1), SearchResult::Unfinished));
        assert!(matches!(
            answer(every_check.ancestors(every_check.depth()), u64::MAX),
            SearchResult::Disproved(..)
        ));
    }

    #[test]
    fn a_small_question_keeps_to_its_budget() {
        let position = "3g1n1l1/2p1g1r2/5k2S/4p1N+R1/3+p5/7N1/B8/9/9 b 2GSNb2s3l15p 1".parse().unwrap();
        SearchEngine::new(4, 1).unwrap().0.session(|mut session| {
            for _ in 0..20 {
                let before = session.state().nodes();
                let answer = session.ask(None, &position, Bound::NONE, 32, &mut |_| true);
                assert!(matches!(answer, SearchResult::Unfinished));
                assert!((32..=64).contains(&(session.state().nodes() - before)));
            }
        });
    }

    #[test]
    fn a_search_after_refuting_shares_its_proofs_but_not_its_numbers() {
        let position = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1".parse().unwrap();
        SearchEngine::new(4, 1).unwrap().0.session(|mut session| {
            let _ = session.ask(None, &position, Bound::NONE.refuting(true), 100, &mut |_| true);
            let numbers = session.numbers(&position);
            let _ = session.ask(None, &position, Bound::NONE.after_refuting(), 100, &mut |_| true);
            assert!(numbers.is_some() && session.numbers(&position) == numbers);
            let _ = session.ask(None, &position, Bound::NONE.after_refuting(), u64::MAX, &mut |_| true);
            assert!(session.known_proof(&position).is_some());
        });
    }

    #[test]
    fn a_run_of_tiny_questions_can_be_stopped() {
        let position = "4k4/9/4P4/9/9/9/9/9/9 b G".parse().unwrap();
        let mut looks = 0;
        SearchEngine::new(4, 1).unwrap().0.session(|mut session| {
            for _ in 0..200 {
                let _ = session.ask(None, &position, Bound::NONE, u64::MAX, &mut |_| {
                    looks += 1;
                    true
                });
            }
        });
        assert!(looks > 0);
    }

    #[test]
    fn the_depth_cap_decides_nothing() {
        let position = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1".parse().unwrap();
        let answer_at = |depth: usize| {
            let mut path = Path::new();
            (0..depth).for_each(|key| path.push(key as u64, Hand::EMPTY));
            let ask = |mut session: Session| {
                session.ask(Some(&mut path), &position, Bound::NONE, u64::MAX, &mut |_| true)
            };
            SearchEngine::new(1, 1).unwrap().0.session(ask)
        };
        assert!(matches!(answer_at(MAX_DEPTH - 5), SearchResult::Inconclusive));
        assert!(matches!(answer_at(MAX_DEPTH - 200), SearchResult::Mate(..)));
    }
}
