//! The threads that answer requests. Several searchers share as many solvers, each of which
//! remembers the last problem that it was given.

use std::io;
use std::thread::Scope;

use kanju::Problem;
use parking_lot::Mutex;

use super::queue::{Order, QUICK_NODES, Queue};
use crate::cli::{exit, threads};
use kanju::report::Words;
use kanju::request::Outcome;
use kanju::request::{Runner, Size};

const SEARCHERS: usize = 8;
const QUICK_SIZE: Size = Size { hash_mb: 1, threads: 1 };

pub struct Pool {
    pub queue: Queue,
    words: Words,
    searchers: usize,
    hash_mb_each: usize,
    /// The solvers that are free, each with its last problem. The one used longest ago comes first.
    idle: Mutex<Vec<(Option<Problem>, Runner)>>,
}

impl Pool {
    pub fn new(size: Size, words: Words) -> Self {
        let hash_mb = size.hash_mb.saturating_sub(QUICK_SIZE.hash_mb * QUICK_NODES.len()).max(1);
        let searchers = SEARCHERS.min(hash_mb);
        let idle = Mutex::new((0..searchers).map(|_| (None, exit::runner(words))).collect());
        Self { queue: Queue::default(), words, searchers, hash_mb_each: hash_mb / searchers, idle }
    }

    /// The threads end when the queue is closed and all is answered.
    pub fn start<'p>(&'p self, scope: &'p Scope<'p, '_>) -> io::Result<()> {
        for _ in 0..self.searchers {
            threads::for_searching("searcher").spawn_scoped(scope, || {
                give_way();
                std::iter::from_fn(|| self.queue.oldest()).for_each(|order| self.search(&order));
            })?;
        }
        for tries in 0..QUICK_NODES.len() {
            threads::for_searching("quick").spawn_scoped(scope, move || self.try_quickly(tries))?;
        }
        Ok(())
    }

    fn search(&self, order: &Order) {
        let problem = order.job.work().map(|work| work.problem.clone());
        let mut runner = {
            let mut idle = self.idle.lock();
            // There are as many solvers as searchers, so one is free.
            let at = idle.iter().rposition(|(last, _)| *last == problem).unwrap_or(0);
            idle.remove(at).1
        };
        let mut job = order.job.clone();
        job.size.hash_mb = job.size.hash_mb.min(self.hash_mb_each);
        let outcome = runner.run(&job);
        // The solver must be back before the client can send its next move.
        self.idle.lock().push((problem, runner));
        self.answer(order, &outcome);
    }

    /// Runs each job with a few nodes. If that limit cut nothing short, the answer is the full one.
    fn try_quickly(&self, tries: usize) {
        let mut runner = exit::runner(self.words);
        while let Some(order) = self.queue.newest(tries) {
            let is_cancelled = order.cancel.is_cancelled();
            let mut job = order.job.clone();
            job.size = QUICK_SIZE;
            let options = job.options_mut();
            let is_own_limit = options.nodes.is_some_and(|own| own <= QUICK_NODES[tries]);
            options.nodes = if is_own_limit { options.nodes } else { Some(QUICK_NODES[tries]) };
            options.remember = false;
            // The limits of a game are for each of its positions, so it is never quick.
            let outcome = (job.work().is_some() || is_cancelled).then(|| runner.run(&job));
            let is_whole = |outcome: &Outcome| outcome.statistics().is_none_or(|it| !it.was_limited);
            match outcome.filter(|outcome| is_cancelled || is_own_limit || is_whole(outcome)) {
                Some(outcome) => self.answer(&order, &outcome),
                None => self.queue.retry(order, tries + 1),
            }
        }
    }

    fn answer(&self, order: &Order, outcome: &Outcome) {
        order.address.answer(outcome);
        self.queue.finish(order);
    }
}

/// Lowers the priority of this thread and of those that it starts, so that long searches leave the
/// processor to the reader and the quick tries. Only Linux keeps a priority for each thread.
#[allow(unsafe_code)]
fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes a number and touches no memory.
    unsafe {
        libc::nice(10);
    }
}
