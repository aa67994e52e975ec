//! The questions that are put to all threads at once. Each thread takes one of its own, and when
//! none is left it joins another thread on one that is still open.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

use crate::search::dfpn::{Instruction, Search, Shared, Worker};
use crate::search::repetition::path::Ancestors;
use crate::search::value::{Bound, Value};
use crate::shogi::{Move, Position};

/// Is there a mate within `bound` that returns to none of `ancestors`?
pub(crate) struct Question {
    pub(crate) position: Position,
    pub(crate) bound: Bound,
    pub(crate) ancestors: Ancestors,
    /// The nodes that all threads together may spend on it.
    pub(crate) budget: u64,
}

pub(in crate::search) struct SharedQuestion {
    question: Question,
    searchers: AtomicUsize,
    nodes: AtomicU64,
    over: AtomicBool,
    answer: Mutex<Option<(Value, Option<Move>)>>,
}

impl SharedQuestion {
    pub(in crate::search) fn is_over(&self) -> bool {
        self.over.load(Acquire)
    }

    pub(in crate::search) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Calls the threads off, and returns the answer if one of them found it.
    pub(in crate::search) fn finish(&self) -> Option<(Value, Option<Move>)> {
        self.over.store(true, Release);
        *self.answer.lock()
    }

    /// Returns false if `carry_on` did.
    fn search(
        &self,
        shared: &Shared,
        worker: &mut Worker,
        carry_on: &mut dyn FnMut(&Worker) -> bool,
    ) -> bool {
        let Question { position, bound, ancestors, budget } = &self.question;
        worker.path.start_with(ancestors);
        let mut counted = worker.nodes;
        let mut is_stopped = false;
        let mut orders = |worker: &Worker| {
            let more = worker.nodes - std::mem::replace(&mut counted, worker.nodes);
            let spent = self.nodes.fetch_add(more, Relaxed) + more;
            is_stopped |= !carry_on(worker);
            match () {
                () if is_stopped => Instruction::Stop,
                () if spent >= *budget || self.is_over() => Instruction::Yield,
                () if self.searchers.load(Relaxed) > 1 => Instruction::CarryOnTogether,
                () => Instruction::CarryOnAlone,
            }
        };
        let mut search = Search::new(shared, worker, &mut orders);
        search.has_company = self.searchers.fetch_add(1, Relaxed) > 0;
        let answer = search.run(position, *bound);
        worker.path.truncate(0);
        if !matches!(answer.0, Value::Open(_)) {
            *self.answer.lock() = Some(answer);
        }
        self.over.store(true, Release);
        !is_stopped
    }
}

pub(in crate::search) struct QuestionSet {
    pub(in crate::search) tasks: Vec<CachePadded<SharedQuestion>>,
    /// How many of them a thread has taken.
    taken: AtomicUsize,
}

impl QuestionSet {
    pub(in crate::search) fn new(questions: impl IntoIterator<Item = Question>) -> Self {
        let task = |question| {
            CachePadded::new(SharedQuestion {
                question,
                searchers: 0.into(),
                nodes: 0.into(),
                over: false.into(),
                answer: Default::default(),
            })
        };
        Self { tasks: questions.into_iter().map(task).collect(), taken: AtomicUsize::new(0) }
    }

    /// One question that a thread is already searching.
    pub(in crate::search) fn joining(question: Question) -> Self {
        let job = Self::new([question]);
        job.tasks[0].searchers.store(1, Relaxed);
        job
    }

    fn next_task(&self) -> Option<&SharedQuestion> {
        let is_open = |task: &&CachePadded<SharedQuestion>| !task.is_over();
        let fresh = self.tasks.get(self.taken.fetch_add(1, Relaxed)).filter(is_open);
        let least_crowded =
            || self.tasks.iter().filter(is_open).min_by_key(|task| task.searchers.load(Relaxed));
        fresh.or_else(least_crowded).map(|task| &**task)
    }

    /// Searches until every task is over, or `carry_on` says no.
    pub(in crate::search) fn work(
        &self,
        shared: &Shared,
        worker: &mut Worker,
        carry_on: &mut dyn FnMut(&Worker) -> bool,
    ) {
        while self.next_task().is_some_and(|task| task.search(shared, worker, carry_on)) {}
    }
}
