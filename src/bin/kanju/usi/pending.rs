//! The `go` commands that are not yet answered, as the reading thread steers them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded};
use kanju::solve::Cancel;

use super::command::Go;

/// How long `readyok` waits for the answers before it, so that a quick script is answered in order.
const WAIT_FOR_ANSWERS: Duration = Duration::from_millis(20);

/// The engine thread's side of a `go`. On these channels, hanging up is the signal.
pub(super) struct Signals {
    pub(super) cancel: Cancel,
    pub(super) received: Instant,
    /// Hangs up at `stop`, or at the `ponderhit` of a search that ponders, whose terms come first.
    pub(super) released: Receiver<Go>,
    /// To be dropped when the search begins.
    pub(super) waiting: Option<Sender<()>>,
    /// Dropped with the rest, when the answer goes out.
    _answering: Sender<()>,
}

struct Request {
    cancel: Cancel,
    release: Option<Sender<Go>>,
    begun: Receiver<()>,
    answered: Receiver<()>,
    /// Whether only `stop` ends it.
    is_held: bool,
    is_pondering: bool,
}

impl Request {
    fn stop(&mut self) {
        self.cancel.cancel();
        self.release = None;
    }

    fn is_answered_within(&self, time: Duration) -> bool {
        self.answered.recv_timeout(time).is_err_and(|error| error.is_disconnected())
    }
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Pending(VecDeque<Request>);

impl Pending {
    pub(super) fn add(&mut self, go: &Go) -> Signals {
        self.forget_answered();
        // Analysis that the client has moved on from would hold up the queue for ever.
        self.stop_held();
        let (release, released) = bounded(1);
        let (waiting, begun) = bounded(0);
        let (_answering, answered) = bounded(0);
        let cancel = Cancel::default();
        self.0.push_back(Request {
            cancel: cancel.clone(),
            release: Some(release),
            begun,
            answered,
            is_held: go.is_held(),
            is_pondering: go.is_pondering(),
        });
        Signals { cancel, received: Instant::now(), released, waiting: Some(waiting), _answering }
    }

    fn forget_answered(&mut self) {
        while self.0.pop_front_if(|request| request.is_answered_within(Duration::ZERO)).is_some() {}
    }

    /// Whether a search is running and will be for a while. All that came before it has been printed.
    pub(super) fn is_busy(&mut self) -> bool {
        self.forget_answered();
        let (Some(first), Some(last)) = (self.0.front(), self.0.back()) else { return false };
        let _ = first.begun.recv();
        !last.is_answered_within(WAIT_FOR_ANSWERS)
    }

    /// A `stop` is meant for the last `go`. A script may have earlier ones still waiting their turn.
    pub(super) fn stop_last(&mut self) {
        self.0.back_mut().into_iter().for_each(Request::stop);
    }

    pub(super) fn start_clock(&mut self, terms: Go) {
        if let Some(request) = self.0.back_mut().filter(|request| request.is_pondering) {
            request.is_held = false;
            request.release.take().into_iter().for_each(|release| drop(release.try_send(terms.clone())));
        }
    }

    pub(super) fn stop_held(&mut self) {
        self.0.back_mut().filter(|request| request.is_held).into_iter().for_each(Request::stop);
    }

    pub(super) fn stop_all(&mut self) {
        self.0.iter_mut().for_each(Request::stop);
    }
}
