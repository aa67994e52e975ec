//! The threads that answer requests.
//!
//! Several searchers share as many solvers, each of which remembers the last problem that it was
//! given. When all are busy, one more thread answers the requests that take only a few nodes.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Scope};

use crossbeam_channel::{Receiver, Sender, bounded};
use kanju::Problem;
use kanju::solve::Cancel;
use parking_lot::Mutex;
use serde_json::Value;

use super::reply::{Address, RequestId};
use crate::cli::exit;
use crate::job::defaults::SEARCH_STACK;
use crate::job::outcome::Outcome;
use crate::job::run::Job;
use crate::job::slot::{Size, Slot};
use crate::report::words::Words;

const SEARCHERS: usize = 8;
const QUICK_SIZE: Size = Size { hash_mb: 1, threads: 1 };
const QUICK_NODES: u64 = 20_000;
/// How many requests may wait. More are left in the pipe.
const QUEUE: usize = 4096;

pub struct Order {
    pub address: Address,
    pub job: Job,
    pub size: Size,
    pub cancel: Cancel,
}

/// An order with a number of its own, since ids need not differ.
type Ticket = (usize, Order);

pub struct Pool {
    words: Words,
    searchers: usize,
    /// The megabytes of each solver.
    share: usize,
    /// The solvers that are free, each with its last problem. The one used longest ago comes first.
    idle: Mutex<Vec<(Option<Problem>, Slot)>>,
    /// The requests that are not yet answered, by number and id.
    unanswered: Mutex<Vec<(usize, Value, Cancel)>>,
    submitted: AtomicUsize,
    /// How many have gone to the searchers and are not yet answered.
    load: AtomicUsize,
}

/// The way in to a running pool. Dropping it lets the threads end when all is answered.
pub struct Intake<'p> {
    pool: &'p Pool,
    to_searchers: Sender<Ticket>,
    to_quick: Sender<Ticket>,
}

/// An id in the form in which it is compared.
fn value(id: &RequestId) -> Value {
    id.as_ref().and_then(|id| serde_json::from_str(id.get()).ok()).unwrap_or_default()
}

impl Intake<'_> {
    pub fn submit(&self, order: Order) {
        let pool = self.pool;
        let number = pool.submitted.fetch_add(1, Relaxed);
        pool.unanswered.lock().push((number, value(&order.address.id), order.cancel.clone()));
        if pool.load.load(Relaxed) < pool.searchers {
            pool.pass_on((number, order), &self.to_searchers);
        } else {
            let _ = self.to_quick.send((number, order));
        }
    }
}

impl Pool {
    pub fn new(size: Size, words: Words) -> Self {
        let hash_mb = size.hash_mb.saturating_sub(QUICK_SIZE.hash_mb).max(1);
        let searchers = SEARCHERS.min(hash_mb);
        Self {
            words,
            searchers,
            share: hash_mb / searchers,
            idle: Mutex::new((0..searchers).map(|_| (None, exit::slot(words))).collect()),
            unanswered: Mutex::default(),
            submitted: AtomicUsize::new(0),
            load: AtomicUsize::new(0),
        }
    }

    pub fn start<'p>(&'p self, scope: &'p Scope<'p, '_>) -> io::Result<Intake<'p>> {
        let (to_searchers, tickets) = bounded(QUEUE);
        let (to_quick, quick) = bounded(QUEUE);
        let thread = |name: &str| thread::Builder::new().name(name.into()).stack_size(SEARCH_STACK);
        for tickets in std::iter::repeat_n(tickets, self.searchers) {
            thread("searcher")
                .spawn_scoped(scope, move || tickets.iter().for_each(|ticket| self.search(&ticket)))?;
        }
        let onward = to_searchers.clone();
        thread("quick").spawn_scoped(scope, move || self.try_quickly(&quick, &onward))?;
        Ok(Intake { pool: self, to_searchers, to_quick })
    }

    pub fn cancel(&self, id: &RequestId) {
        let wanted = value(id);
        self.unanswered
            .lock()
            .iter()
            .filter(|(_, id, _)| *id == wanted)
            .for_each(|(.., cancel)| cancel.cancel());
    }

    fn pass_on(&self, ticket: Ticket, searchers: &Sender<Ticket>) {
        self.load.fetch_add(1, Relaxed);
        let _ = searchers.send(ticket);
    }

    fn search(&self, ticket @ (_, order): &Ticket) {
        let problem = order.job.work().map(|work| work.problem.clone());
        let mut slot = {
            let mut idle = self.idle.lock();
            // There are as many solvers as searchers, so one is free.
            let at = idle.iter().rposition(|(last, _)| *last == problem).unwrap_or(0);
            idle.remove(at).1
        };
        let size = Size { hash_mb: order.size.hash_mb.min(self.share), ..order.size };
        let outcome = order.job.run(&mut slot, size, |_| {});
        // The solver must be back before the client can send its next move.
        self.idle.lock().push((problem, slot));
        self.load.fetch_sub(1, Relaxed);
        self.answer(ticket, &outcome);
    }

    /// Runs each job with a few nodes. If that limit cut nothing short, the answer is the full one.
    fn try_quickly(&self, tickets: &Receiver<Ticket>, searchers: &Sender<Ticket>) {
        let mut slot = exit::slot(self.words);
        for ticket in tickets {
            let mut job = ticket.1.job.clone();
            let options = job.options_mut();
            options.nodes = Some(options.nodes.map_or(QUICK_NODES, |own| own.min(QUICK_NODES)));
            options.remember = false;
            let outcome = job.work().map(|_| job.run(&mut slot, QUICK_SIZE, |_| {}));
            match outcome.filter(|outcome| outcome.statistics().is_some_and(|it| !it.was_limited)) {
                Some(outcome) => self.answer(&ticket, &outcome),
                None => self.pass_on(ticket, searchers),
            }
        }
    }

    fn answer(&self, (number, order): &Ticket, outcome: &Outcome) {
        self.unanswered.lock().retain(|(other, ..)| other != number);
        order.address.answer(outcome);
    }
}
