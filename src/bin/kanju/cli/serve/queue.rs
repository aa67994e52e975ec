//! The requests that wait for an answer.
//!
//! When every searcher is busy, a request is first tried with a few nodes and then with some more,
//! each by a thread of its own. So a quick one never waits for slow ones, however many there are.

use std::collections::VecDeque;
use std::time::Duration;

use kanju::solve::Cancel;
use parking_lot::{Condvar, Mutex};
use serde_json::Value;

use super::reply::Address;
use crate::cli::signals::POLL_INTERVAL;
use kanju::request::Job;

/// The nodes of each quick try.
pub const QUICK_NODES: [u64; 2] = [500, 20_000];
/// How many requests may be unanswered, and how many bytes their lines may have in all.
pub const MOST_REQUESTS: usize = 10_000;
const MOST_BYTES: usize = 64 << 20;
/// A full queue that answers nothing for so long is not waited for.
const STALL: Duration = Duration::from_millis(50);

/// A request that waits for its answer.
pub struct RequestTicket {
    /// The line of input that it came on, since ids need not differ.
    pub number: usize,
    pub bytes: usize,
    pub address: Address,
    pub job: Job,
    pub cancel: Cancel,
}

#[derive(Default)]
struct QueueState {
    /// By how many quick tries they have had.
    waiting: [VecDeque<RequestTicket>; QUICK_NODES.len() + 1],
    /// The number, the id and the token of each request that is not yet answered.
    unanswered: Vec<(usize, Value, Cancel)>,
    bytes: usize,
    idle_searchers: usize,
    /// Whether the queue was found full, and nothing has been answered since.
    is_stalled: bool,
    is_closed: bool,
}

impl QueueState {
    fn is_full(&self) -> bool {
        self.unanswered.len() >= MOST_REQUESTS || self.bytes >= MOST_BYTES
    }

    fn is_over(&self) -> bool {
        self.is_closed && self.unanswered.is_empty()
    }
}

#[derive(Default)]
pub struct RequestQueue {
    state: Mutex<QueueState>,
    changed: Condvar,
}

impl RequestQueue {
    /// Takes a ticket, or gives it back if there is no room. While answers keep coming, it waits for
    /// room instead, so a long script of quick requests is only held up.
    pub fn submit(&self, ticket: RequestTicket) -> Option<RequestTicket> {
        let mut state = self.state.lock();
        if !state.is_stalled {
            state.is_stalled =
                self.changed.wait_while_for(&mut state, |state| state.is_full(), STALL).timed_out();
        }
        if state.is_full() {
            return Some(ticket);
        }
        state.unanswered.push((ticket.number, ticket.address.comparable_id(), ticket.cancel.clone()));
        state.bytes += ticket.bytes;
        state.waiting[0].push_back(ticket);
        self.changed.notify_all();
        None
    }

    /// Cancels the requests with this id, or all. Those that are waiting go to the head of the queue.
    pub fn cancel(&self, wanted: Option<&Value>) {
        let mut state = self.state.lock();
        let matching = state.unanswered.iter().filter(|(_, id, _)| wanted.is_none_or(|wanted| wanted == id));
        matching.for_each(|(.., cancel)| cancel.cancel());
        let mut cancelled = VecDeque::new();
        for tickets in &mut state.waiting {
            while let Some(at) = tickets.iter().position(|ticket| ticket.cancel.is_cancelled()) {
                cancelled.extend(tickets.remove(at));
            }
        }
        state.waiting[0].extend(cancelled);
        self.changed.notify_all();
    }

    /// No more tickets will come.
    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.changed.notify_all();
    }

    /// Waits until a closed queue has answered everything. An `interruption` cancels what is left.
    pub fn wait_for_answers(&self, interruption: &Cancel) {
        while !interruption.is_cancelled() {
            let mut state = self.state.lock();
            if !self.changed.wait_while_for(&mut state, |state| !state.is_over(), POLL_INTERVAL).timed_out() {
                return;
            }
        }
        self.cancel(None);
    }

    /// Waits until a searcher is ready for a ticket.
    pub fn wait_for_searcher(&self) {
        self.changed.wait_while(&mut self.state.lock(), |state| state.idle_searchers == 0);
    }

    /// The oldest ticket, for a searcher.
    pub fn oldest(&self) -> Option<RequestTicket> {
        let mut state = self.state.lock();
        state.idle_searchers += 1;
        self.changed.notify_all();
        self.changed
            .wait_while(&mut state, |state| state.waiting.iter().all(VecDeque::is_empty) && !state.is_over());
        state.idle_searchers -= 1;
        self.changed.notify_all();
        let filled = state.waiting.iter_mut().filter(|tickets| !tickets.is_empty());
        filled.min_by_key(|tickets| tickets[0].number)?.pop_front()
    }

    /// The newest ticket that has had so many quick `tries`, once no searcher is free to take it.
    pub fn newest(&self, tries: usize) -> Option<RequestTicket> {
        let mut state = self.state.lock();
        let has_none = |state: &mut QueueState| state.waiting[tries].is_empty() || state.idle_searchers > 0;
        self.changed.wait_while(&mut state, |state| has_none(state) && !state.is_over());
        state.waiting[tries].pop_back()
    }

    /// Puts a ticket back after so many `tries`.
    pub fn retry(&self, ticket: RequestTicket, tries: usize) {
        let mut state = self.state.lock();
        // It may have been cancelled while it was out.
        let tickets = &mut state.waiting[if ticket.cancel.is_cancelled() { 0 } else { tries }];
        tickets.insert(tickets.partition_point(|other| other.number < ticket.number), ticket);
        self.changed.notify_all();
    }

    pub fn finish(&self, ticket: &RequestTicket) {
        let mut state = self.state.lock();
        if let Ok(at) = state.unanswered.binary_search_by_key(&ticket.number, |&(number, ..)| number) {
            state.unanswered.remove(at);
        }
        state.bytes -= ticket.bytes;
        state.is_stalled = false;
        self.changed.notify_all();
    }
}
