//! Running the trials on all threads, within the limits of one request.
//!
//! Most trials take a few hundred nodes, too few for threads to share. So each thread takes whole
//! trials, and they share only the table.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::queue::TrialQueue;
use super::rank;
use super::trial::Given;
use crate::platform::{self, Instant};
use crate::search::SearchEngine;
use crate::tsume::length::{Memory, Oracle};
use crate::tsume::line::{Finder, LineMemory};
use crate::tsume::options::Options;
use crate::tsume::prover::{Budgeted, Flow, Prover, Watch, schedule};
use crate::tsume::result::{Event, Progress, Report, Statistics, Variant, Variants};

/// What is left of a request's limits.
pub(in crate::tsume) struct SharedLimits<'a> {
    options: &'a Options,
    started: Instant,
    nodes: AtomicU64,
}

impl<'a> SharedLimits<'a> {
    pub(in crate::tsume) fn new(options: &'a Options) -> Self {
        Self { options, started: Instant::now(), nodes: 0.into() }
    }

    pub(in crate::tsume) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(in crate::tsume) fn statistics(&self) -> Statistics {
        Statistics {
            nodes: self.nodes.load(Relaxed),
            elapsed: self.started.elapsed(),
            ..Statistics::default()
        }
    }

    /// Runs `work`, and counts the nodes that it takes.
    fn counting<T>(&self, finder: &mut Finder, work: impl FnOnce(&mut Finder) -> T) -> T {
        let started = finder.prover().nodes();
        let result = work(finder);
        self.count(finder.prover().nodes() - started);
        result
    }

    pub(in crate::tsume) fn progress(&self, event: Event, settled: Option<(usize, usize)>) -> Progress {
        Progress { event, settled, statistics: self.statistics() }
    }

    /// How much of them is used up, from 0 to 100.
    fn per_cent_spent(&self) -> u32 {
        (1..=100).take_while(|&per_cent| self.until(per_cent, 1).is_none()).count() as u32
    }

    /// The options for one of so many `threads` that may go on until `per_cent` of the limits are used
    /// up; `None` if they are.
    pub(in crate::tsume) fn until(&self, per_cent: u32, threads: usize) -> Option<Options> {
        let Statistics { nodes: spent, elapsed, .. } = self.statistics();
        let time = self.options.time.map(|time| (time / 100 * per_cent).saturating_sub(elapsed));
        let nodes = self.options.nodes.map(|nodes| (u128::from(nodes) * u128::from(per_cent) / 100) as u64);
        let nodes = nodes.map(|nodes| nodes.saturating_sub(spent).div_ceil(threads as u64));
        let is_over = self.options.cancel.is_cancelled() || time == Some(Duration::ZERO) || nodes == Some(0);
        (!is_over).then(|| Options { time, nodes, ..self.options.clone() })
    }
}

/// What one thread keeps from trial to trial.
struct TrialThread {
    engine: SearchEngine,
    memory: Memory,
    lines: LineMemory,
    round: u32,
    verified: Option<bool>,
}

impl TrialThread {
    fn with_finder<'a>(&'a mut self, watch: Watch<'a>, hash_mb: usize, work: impl FnOnce(&mut Finder)) {
        self.engine.resume(|session| {
            let prover = Prover::new(session, watch, self.round + 1, hash_mb);
            let mut oracle = Oracle::new(prover, std::mem::take(&mut self.memory));
            work(&mut Finder::new(&mut oracle, &mut self.lines).longest());
            self.round = oracle.prover().round();
            self.verified = oracle.prover().verified().or(self.verified);
            self.memory = std::mem::take(&mut oracle.memory);
        });
    }
}

/// What the threads share while they judge.
struct SharedTrials<'s> {
    given: &'s Given,
    queue: Mutex<&'s mut TrialQueue>,
    changed: Condvar,
    limits: &'s SharedLimits<'s>,
    options: Options,
    allowance: u64,
    hash_mb: usize,
}

pub(in crate::tsume) struct Workshop<'a> {
    threads: Vec<TrialThread>,
    hash_mb: usize,
    limits: SharedLimits<'a>,
    report: &'a mut dyn FnMut(Progress),
    pub(super) queue: TrialQueue,
    pub(super) cooked: Vec<Variant>,
    was_limited: bool,
}

impl<'a> Workshop<'a> {
    /// It goes on with the table of `engine`. Its threads remember so many positions in all.
    pub(in crate::tsume) fn new(
        engine: &mut SearchEngine,
        hash_mb: usize,
        remembered: usize,
        limits: SharedLimits<'a>,
        report: &'a mut dyn FnMut(Progress),
    ) -> Self {
        let threads = engine.threads();
        let thread = |_| TrialThread {
            engine: engine.fork(),
            memory: Memory::new(remembered / threads),
            lines: LineMemory::default(),
            round: 0,
            verified: None,
        };
        Self {
            threads: (0..threads).map(thread).collect(),
            hash_mb: hash_mb / threads,
            limits,
            report,
            queue: TrialQueue::default(),
            cooked: Vec::new(),
            was_limited: false,
        }
    }

    fn is_rejected(&self) -> bool {
        self.threads.iter().any(|thread| thread.verified == Some(false))
    }

    pub(super) fn threads(&self) -> usize {
        self.threads.len()
    }

    pub(super) fn statistics(&self) -> Statistics {
        self.limits.statistics()
    }

    /// How much of the limits is used up, from 0 to 100.
    pub(super) fn per_cent_spent(&self) -> u32 {
        if self.is_rejected() { 100 } else { self.limits.per_cent_spent() }
    }

    /// What the independent checker has said of the proofs, if it was asked.
    pub(super) fn verified(&self) -> Option<bool> {
        self.threads.iter().filter_map(|thread| thread.verified).min()
    }

    pub(super) fn report(&mut self, event: Event) {
        (self.report)(self.limits.progress(event, None));
    }

    /// Forgets all that was learnt about positions, so that the table is small enough for the cache again.
    pub(super) fn forget(&mut self) {
        for thread in &mut self.threads {
            thread.engine.forget();
            thread.memory = Memory::new(thread.memory.most());
            thread.lines = LineMemory::default();
        }
    }

    /// Has each thread take steps with one of `states`, until some `step` returns false or they have taken so many
    /// `nodes` in all. Returns false, having done nothing, if the limits are used up.
    pub(super) fn apart<S: Send>(
        &mut self,
        states: &mut [S],
        nodes: u64,
        step: impl Fn(&mut S, &mut Finder) -> Flow<bool> + Sync,
    ) -> bool {
        let Some(options) = self.options_until(100) else { return false };
        let (limits, hash_mb) = (&self.limits, self.hash_mb);
        let ends = limits.nodes.load(Relaxed).saturating_add(nodes);
        let is_over = AtomicBool::new(false);
        let work = |(thread, state): (&mut TrialThread, &mut S), report: &mut dyn FnMut(Progress)| {
            thread.with_finder(Watch::new(&options, false, report), hash_mb, |finder| {
                while !is_over.load(Relaxed) {
                    let goes_on = limits.counting(finder, |finder| step(state, finder)) == Ok(true);
                    is_over.fetch_or(!goes_on || limits.nodes.load(Relaxed) >= ends, Relaxed);
                }
            });
        };
        let mut threads = self.threads.iter_mut().zip(states);
        let Some(own) = threads.next() else { return false };
        platform::side_by_side(threads.map(|other| || work(other, &mut |_| {})), || {
            work(own, &mut |_| (self.report)(limits.progress(Event::Searching(Vec::new()), None)));
        });
        true
    }

    /// The options for each thread until `per_cent` of the limits are used up; `None` if they are.
    fn options_until(&mut self, per_cent: u32) -> Option<Options> {
        let options = self.limits.until(per_cent, self.threads.len()).filter(|_| !self.is_rejected());
        self.was_limited |= options.is_none() && self.per_cent_spent() == 100;
        options
    }

    /// Judges the queue with growing allowances, until it is empty or `per_cent` of the limits are used up.
    /// After each, `add_more` may add works. It is told the allowance that no waiting trial is within.
    pub(super) fn in_rounds(
        &mut self,
        given: &Given,
        per_cent: u32,
        mut add_more: impl FnMut(&mut TrialQueue, u64),
    ) {
        let mut allowance = schedule().first_budget * schedule().budgets_in_allowance;
        while self.judge(given, allowance, per_cent) {
            let reached = if self.queue.is_empty() { u64::MAX } else { allowance };
            add_more(&mut self.queue, reached);
            if self.queue.is_empty() {
                break;
            }
            allowance = allowance.saturating_mul(2);
        }
    }

    /// Gives trials their rounds until none has a weighted cost within `allowance`. Returns false, having
    /// done nothing, if `per_cent` of the limits are used up.
    fn judge(&mut self, given: &Given, allowance: u64, per_cent: u32) -> bool {
        let Some(options) = self.options_until(per_cent) else { return false };
        let queue = Mutex::new(&mut self.queue);
        let changed = Condvar::new();
        let trials = SharedTrials {
            given,
            queue,
            changed,
            limits: &self.limits,
            options,
            allowance,
            hash_mb: self.hash_mb,
        };
        let Some((own, others)) = self.threads.split_first_mut() else { return false };
        let shared = &trials;
        // If a thread cannot be started, the others do its work.
        let others = others.iter_mut().map(|thread| move || shared.work(thread, &mut |_| {}));
        platform::side_by_side(others, || {
            trials.work(own, &mut |is_due| trials.report_news(self.report, is_due));
        });
        trials.report_news(self.report, false);
        true
    }

    /// The result, for the work whose check is `given`.
    pub(super) fn finish(mut self, given: Report) -> Variants {
        let mut undecided = self.queue.close();
        rank::sort(&mut self.cooked);
        rank::sort(&mut undecided);
        let verified = if self.is_rejected() { Some(false) } else { given.solution.verified };
        let was_limited =
            self.was_limited || given.solution.statistics.was_limited && self.queue.counts.made == 0;
        Variants {
            given,
            obstacle: None,
            sound: rank::rows(self.queue.sound),
            cooked: self.cooked,
            undecided,
            counts: self.queue.counts,
            verified,
            statistics: Statistics { was_limited, ..self.limits.statistics() },
        }
    }
}

impl SharedTrials<'_> {
    /// Reports the sound works that are new, and the counts if that `is_due`.
    fn report_news(&self, report: &mut dyn FnMut(Progress), is_due: bool) {
        let mut queue = self.queue.lock();
        let reported = queue.reported;
        queue.reported = queue.sound.len();
        let mut events: Vec<_> =
            queue.sound[reported..].iter().map(|it| Event::Sound(it.clone().into())).collect();
        events.extend(is_due.then_some(Event::Searching(Vec::new())));
        let counts = queue.counts;
        drop(queue);
        let settled = Some((counts.sound + counts.faulty + counts.passed_over, counts.playable));
        for event in events {
            report(self.limits.progress(event, settled));
        }
    }

    /// Works on one thread. `report_news` is called after each round, and with `true` at each interval of progress.
    fn work(&self, thread: &mut TrialThread, report_news: &mut dyn FnMut(bool)) {
        let report_news = RefCell::new(report_news);
        let mut report = |_| report_news.borrow_mut()(true);
        thread.with_finder(Watch::new(&self.options, false, &mut report), self.hash_mb, |finder| {
            while self.work_once(finder) {
                report_news.borrow_mut()(false);
            }
        });
    }

    /// Gives the next trial a round, or waits for one. Tells whether there may be more to do.
    fn work_once(&self, finder: &mut Finder) -> bool {
        let mut queue = self.queue.lock();
        let Some(mut ticket) = queue.take(self.allowance) else {
            let may_come = queue.busy > 0;
            if may_come {
                platform::wait_briefly(&self.changed, &mut queue);
                drop(queue);
                // Progress is reported meanwhile, which is also how a browser hears that it is to stop.
                let _ = finder.prover().tick();
            }
            return may_come;
        };
        drop(queue);
        // The other threads wait for the ticket, so it goes back even after a panic.
        let round = self.limits.counting(finder, |finder| {
            catch_unwind(AssertUnwindSafe(|| ticket.trial.round(finder, self.given).ok()))
        });
        let progress = round.as_ref().ok().copied().flatten();
        self.queue.lock().put_back(self.given, ticket, progress, self.limits.statistics());
        self.changed.notify_all();
        round.unwrap_or_else(|panic| resume_unwind(panic)).is_some()
    }
}
