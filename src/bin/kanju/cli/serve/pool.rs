//! The threads that answer requests. Several searchers share as many solvers, each of which
//! remembers the last problem that it was given.

use std::io;
use std::iter::{once, repeat_n};
use std::thread::Scope;

use kanju::Problem;
use parking_lot::Mutex;

use super::queue::{QUICK_NODES, RequestQueue, RequestTicket};
use crate::cli::{exit, threads};
use kanju::report::Words;
use kanju::request::Outcome;
use kanju::request::{Runner, Size};

const SEARCHERS: usize = 8;
const QUICK_SIZE: Size = Size { hash_mb: 1, threads: 1 };

pub struct Pool {
    pub queue: RequestQueue,
    words: Words,
    searchers: usize,
    hash_mb_each: usize,
    /// The solvers that are free, each with its last problem. The one used longest ago comes first.
    idle: Mutex<Vec<(Option<Problem>, Runner)>>,
}

impl Pool {
    pub fn new(size: Size, words: Words) -> Self {
        let hash_mb = threads::affordable(size, words).hash_mb;
        let hash_mb = hash_mb.saturating_sub(QUICK_SIZE.hash_mb * QUICK_NODES.len()).max(1);
        let threads = Size { hash_mb: 1, threads: SEARCHERS + QUICK_NODES.len() }.affordable().threads;
        let searchers = threads.saturating_sub(QUICK_NODES.len()).clamp(1, hash_mb);
        let idle = Mutex::new((0..searchers).map(|_| (None, exit::runner(words))).collect());
        Self { queue: RequestQueue::default(), words, searchers, hash_mb_each: hash_mb / searchers, idle }
    }

    /// The threads end when the queue is closed and all is answered.
    pub fn start<'p>(&'p self, scope: &'p Scope<'p, '_>) -> io::Result<()> {
        // Where threads are short, one searcher can answer everything, and the quick tries matter next.
        let quick_tries = (0..QUICK_NODES.len()).map(Some);
        let roles = once(None).chain(quick_tries).chain(repeat_n(None, self.searchers - 1));
        let task = |role: Option<usize>| {
            move || role.map_or_else(|| self.search_all(), |tries| self.try_quickly(tries))
        };
        threads::start(scope, roles.map(task), self.words)?;
        // A first request that found no searcher ready would be tried quickly, and its problem not remembered.
        self.queue.wait_for_searcher();
        Ok(())
    }

    fn search_all(&self) {
        give_way();
        std::iter::from_fn(|| self.queue.oldest()).for_each(|ticket| self.search(&ticket));
    }

    fn search(&self, ticket: &RequestTicket) {
        let problem = ticket.job.work().map(|work| work.problem.clone());
        let mut runner = {
            let mut idle = self.idle.lock();
            // There are as many solvers as searchers, so one is free.
            let at = idle.iter().rposition(|(last, _)| *last == problem).unwrap_or(0);
            idle.remove(at).1
        };
        let mut job = ticket.job.clone();
        job.size.hash_mb = job.size.hash_mb.min(self.hash_mb_each);
        let outcome = runner.run(&job);
        // The solver must be back before the client can send its next move.
        self.idle.lock().push((problem, runner));
        self.answer(ticket, &outcome);
    }

    /// Runs each job with a few nodes. If that limit cut nothing short, the answer is the full one.
    fn try_quickly(&self, tries: usize) {
        let mut runner = exit::runner(self.words);
        while let Some(ticket) = self.queue.newest(tries) {
            let is_cancelled = ticket.cancel.is_cancelled();
            let mut job = ticket.job.clone();
            job.size = QUICK_SIZE;
            let options = job.options_mut();
            let is_own_limit = options.nodes.is_some_and(|own| own <= QUICK_NODES[tries]);
            options.nodes = if is_own_limit { options.nodes } else { Some(QUICK_NODES[tries]) };
            options.remember = false;
            // The limits of a game are for each of its positions, so it is never quick.
            let outcome = (job.work().is_some() || is_cancelled).then(|| runner.run(&job));
            let is_whole = |outcome: &Outcome| outcome.statistics().is_none_or(|it| !it.was_limited);
            match outcome.filter(|outcome| is_cancelled || is_own_limit || is_whole(outcome)) {
                Some(outcome) => self.answer(&ticket, &outcome),
                None => self.queue.retry(ticket, tries + 1),
            }
        }
    }

    fn answer(&self, ticket: &RequestTicket, outcome: &Outcome) {
        ticket.address.answer(outcome);
        self.queue.finish(ticket);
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
