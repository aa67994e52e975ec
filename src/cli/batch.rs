//! Running `solve` and `check`: one thread reads, several search, and the main one prints in order.

use std::io::{self, BufWriter, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use kanju::{Cancel, Options, Progress, Solver};

use super::arguments::{Run, Soundness};
use super::exit::{Exit, complain};
use super::inputs::{self, Job, Work};
use super::kif::Destination;
use super::tally::{Meter, Tally};
use super::{Outcome, json, text};

/// How far the searchers may run ahead of a slow problem. It bounds the memory of any batch.
const WINDOW: usize = 1024;
/// How often a waiting thread looks for Ctrl-C, and how long a stream may pause before it is
/// taken to be an open-ended batch.
const PATIENCE: Duration = Duration::from_millis(20);
/// Deep enough that the solver need not switch stacks for every problem.
const SEARCHER_STACK: usize = 32 << 20;

/// What a searcher hands to the printer.
struct Done {
    source: String,
    outcome: Outcome,
    text: String,
    /// Where its KIF went, or why it did not.
    written: Option<Result<PathBuf, String>>,
}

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
fn start_reading(run: &Run) -> io::Result<(Receiver<Order>, Receiver<Receiver<Done>>)> {
    let ((send_order, orders), (send_place, places)) = (bounded(WINDOW), bounded(WINDOW));
    let (inputs, common, kif) = (run.inputs.clone(), run.common.clone(), run.kif.clone());
    thread::Builder::new().name("reader".into()).spawn(move || {
        inputs::read(&inputs, &common, kif.as_deref(), &mut |job| {
            let (send_result, place) = bounded(1);
            send_place.send(place).is_ok() && send_order.send((job, send_result)).is_ok()
        });
    })?;
    Ok((orders, places))
}

/// The next message, unless the channel is closed or the run is cancelled first.
fn receive<T>(channel: &Receiver<T>, cancel: &Cancel) -> Option<T> {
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
    let (orders, places) = start_reading(run)?;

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
                .stack_size(SEARCHER_STACK)
                .spawn_scoped(scope, search)
                .map(drop)
        };
        let result = (0..searchers).try_for_each(start).and_then(|()| brief.print(&places));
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

    fn decide(&self, slot: &mut Option<Solver>, mut work: Work) -> Outcome {
        let mut solver = match slot.take().map_or_else(|| super::solver(self.hash_mb, self.threads), Ok) {
            Ok(solver) => solver,
            Err(error) => return Outcome::Failed(work, error.to_string()),
        };
        let report = |progress: &Progress| self.meter.searching(progress);
        let result = match self.soundness {
            None => catch_unwind(AssertUnwindSafe(|| {
                solver.solve_with_progress(&work.problem, &self.options, report)
            }))
            .map(Err),
            Some(soundness) => {
                work.claims.length = soundness.stated.map(usize::from).or(work.claims.length);
                work.claims.cooks_within_length = soundness.cooks;
                catch_unwind(AssertUnwindSafe(|| {
                    solver.check_with_progress(&work.problem, &work.claims, &self.options, report)
                }))
                .map(Ok)
            }
        };
        let Ok(result) = result else {
            return Outcome::Failed(
                work,
                "internal error: the search failed; please report this position".to_owned(),
            );
        };
        *slot = Some(solver);
        if result.as_ref().map_or_else(|solution| solution.verified, |report| report.solution.verified)
            == Some(false)
        {
            return Outcome::Failed(
                work,
                "internal error: the checker rejected the proof; please report this position".to_owned(),
            );
        }
        match result {
            Ok(report) => Outcome::Checked(work, report),
            Err(solution) => Outcome::Solved(work, solution),
        }
    }

    fn print(&self, places: &Receiver<Receiver<Done>>) -> io::Result<Exit> {
        let (cancel, mut out, mut tally) =
            (&self.options.cancel, BufWriter::new(io::stdout().lock()), Tally::new());
        // Output is flushed whenever the next result is not ready, so nothing finished is held back.
        while let Some(place) = places
            .try_recv()
            .ok()
            .or_else(|| self.meter.aside(|| out.flush()).ok().and_then(|()| receive(places, cancel)))
        {
            let done = match place.try_recv() {
                Ok(done) => done,
                Err(_) => {
                    self.meter.aside(|| out.flush())?;
                    // A search that is cancelled still reports, and does so at once.
                    let Some(done) =
                        receive(&place, cancel).or_else(|| place.recv_timeout(PATIENCE * 10).ok())
                    else {
                        break;
                    };
                    done
                }
            };
            tally.count(&done.outcome, done.written.as_ref().is_some_and(Result::is_err));
            self.meter.aside(|| {
                out.write_all(done.text.as_bytes())?;
                if let (Some(Ok(path)), false) = (&done.written, self.run.common.json) {
                    writeln!(out, "Wrote {}", text::harmless(&path.display().to_string()))?;
                }
                if !self.run.common.json && !done.text.is_empty() {
                    writeln!(out)?;
                }
                let unwritten = done.written.as_ref().and_then(|written| written.as_ref().err());
                for cause in done.outcome.error().into_iter().chain(unwritten.map(String::as_str)) {
                    out.flush()?;
                    complain(&format!("{}: {cause}", done.source));
                }
                if self.meter.is_shown() { out.flush() } else { Ok(()) }
            })?;
            self.meter.finished_one();
        }
        self.meter.clear();
        out.flush()?;
        if let Some(summary) = tally.summary() {
            if self.run.common.json {
                drop(writeln!(io::stderr(), "{summary}"))
            } else {
                writeln!(out, "{summary}")?
            }
        }
        out.flush()?;
        Ok(if cancel.is_cancelled() { Exit::Interrupted } else { tally.exit })
    }
}
