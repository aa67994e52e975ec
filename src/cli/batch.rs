//! Running `solve` and `check`: one thread reads, several search, and the main one prints in order.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use kanju::{Cancel, Options, Progress, Solver};

use super::arguments::{Run, Soundness};
use super::exit::Exit;
use super::inputs::{self, Job, Work};
use super::kif::Destination;
use super::printer::{self, Done};
use super::tally::Meter;
use super::{Outcome, json, text};

/// How far the searchers may run ahead of a slow problem. It bounds the memory of any batch.
const WINDOW: usize = 1024;
/// How often a waiting thread looks for Ctrl-C, and how long a stream may pause before it is
/// taken to be an open-ended batch.
pub const PATIENCE: Duration = Duration::from_millis(20);

type Order = (Job, Sender<Done>);

/// What every searcher needs.
struct Brief<'a> {
    run: &'a Run,
    soundness: Option<&'a Soundness>,
    options: Options,
    notation: kanju::Notation,
    destination: Option<Destination>,
    meter: Meter,
    hash_mb: usize,
    threads: usize,
}

/// Starts the reader. Jobs come out of the first channel, and the places for their results out of
/// the second, in order. The thread is never joined: it may be waiting on standard input.
fn start_reading(run: &Run, is_check: bool) -> io::Result<(Receiver<Order>, Receiver<Receiver<Done>>)> {
    let ((send_order, orders), (send_place, places)) = (bounded(WINDOW), bounded(WINDOW));
    let (inputs, framing, kif) = (run.inputs.clone(), run.common.framing(is_check), run.kif.clone());
    thread::Builder::new().name("reader".into()).spawn(move || {
        inputs::read(&inputs, framing, kif.as_deref(), &mut |job| {
            let (send_result, place) = bounded(1);
            send_place.send(place).is_ok() && send_order.send((job, send_result)).is_ok()
        });
    })?;
    Ok((orders, places))
}

/// The next message, unless the channel is closed or the run is cancelled first.
pub fn receive<T>(channel: &Receiver<T>, cancel: &Cancel) -> Option<T> {
    loop {
        match channel.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) if !cancel.is_cancelled() => {}
            result => return result.ok(),
        }
    }
}

pub fn run(run: &Run, soundness: Option<&Soundness>) -> io::Result<Exit> {
    let mut options = run.common.options();
    options.variations = run.kif.is_some();
    options.progress_interval = Duration::from_millis(250);
    let (cancel, threads) = (options.cancel.clone(), run.common.threads());
    let (orders, places) = start_reading(run, soundness.is_some())?;

    // Look ahead, to share the threads out among the problems. A program at the other end of a
    // pipe may be waiting for its first answer, so that is not waited for.
    let is_dialogue = run.inputs.iter().any(|input| input == "-") && run.kif.is_none();
    let mut first: Vec<_> = receive(&orders, &cancel).into_iter().collect();
    let mut is_open_ended = false;
    while first.len() < threads.max(2) && !is_open_ended {
        let next = if is_dialogue {
            orders.recv_timeout(PATIENCE)
        } else {
            receive(&orders, &cancel).ok_or(RecvTimeoutError::Disconnected)
        };
        match next {
            Ok(order) => first.push(order),
            Err(RecvTimeoutError::Timeout) => is_open_ended = true,
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let searchers = if is_open_ended { threads } else { first.len().clamp(1, threads) };
    let is_batch = first.len() > 1;
    let brief = Brief {
        run,
        soundness,
        options,
        notation: run.common.notation(),
        destination: run
            .kif
            .as_deref()
            .map(|path| Destination::new(path, is_batch, run.force))
            .transpose()?,
        meter: Meter::new(),
        hash_mb: (run.common.hash as usize / searchers).max(1),
        threads: threads / searchers,
    };
    let first = parking_lot::Mutex::new(first.into_iter());

    let next_order = || first.lock().next();
    let search = || brief.search(std::iter::from_fn(|| next_order().or_else(|| receive(&orders, &cancel))));
    thread::scope(|scope| {
        let start = |_| {
            thread::Builder::new()
                .name("searcher".into())
                .stack_size(crate::defaults::SEARCH_STACK)
                .spawn_scoped(scope, search)
                .map(drop)
        };
        let result = (0..searchers)
            .try_for_each(start)
            .and_then(|()| printer::print(&places, run.common.json, &brief.meter, &cancel));
        cancel.cancel();
        result
    })
}

impl Brief<'_> {
    fn search(&self, orders: impl Iterator<Item = Order>) {
        let mut solver = None;
        for (Job { source, name, work }, place) in orders.take_while(|_| !self.options.cancel.is_cancelled())
        {
            let outcome = work.map_or_else(Outcome::Invalid, |work| self.decide(&mut solver, work));
            let written =
                self.destination.as_ref().and_then(|destination| destination.write(&name, &outcome));
            let text = if self.run.common.json {
                json::outcome(&source, &outcome, self.soundness.is_some())
            } else {
                text::outcome(&source, &outcome, self.notation)
            };
            let _ = place.send(Done { source, outcome, text, written });
        }
    }

    /// A solver that panics is not put back in its slot.
    fn decide(&self, slot: &mut Option<Solver>, work: Work) -> Outcome {
        let mut solver = match slot.take().map_or_else(|| super::solver(self.hash_mb, self.threads), Ok) {
            Ok(solver) => solver,
            Err(error) => return Outcome::Failed(work, error.to_string()),
        };
        let fault = match catch_unwind(AssertUnwindSafe(|| self.attempt(&mut solver, work.clone()))) {
            Err(_) => "the search failed",
            Ok(outcome) if outcome.solution().is_some_and(|solution| solution.verified == Some(false)) => {
                "the checker rejected the verdict"
            }
            Ok(outcome) => {
                *slot = Some(solver);
                return outcome;
            }
        };
        Outcome::Failed(work, format!("internal error: {fault}; please report this position"))
    }

    fn attempt(&self, solver: &mut Solver, mut work: Work) -> Outcome {
        let show = |progress: &Progress| self.meter.searching(progress);
        let Some(soundness) = self.soundness else {
            let solution = solver.solve_recorded(&work.problem, &work.claims, &self.options, show);
            return Outcome::Solved(work, solution);
        };
        work.claims.length = soundness.stated.map(usize::from).or(work.claims.length);
        work.claims.cooks_within_length = soundness.cooks;
        let report = solver.check_with_progress(&work.problem, &work.claims, &self.options, show);
        Outcome::Checked(work, report)
    }
}
