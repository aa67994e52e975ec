//! Running `solve`, `check` and `scan`: one thread reads, several search, and the main one prints in order.

use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};
use kanju::{Cancel, Id, Options, Progress, Record, Verdict};

use super::arguments::{Run, Soundness};
use super::exit::Exit;
use super::files::{Destination, Format};
use super::html;
use super::inputs::{Inputs, Job};
use super::meter::Meter;
use super::printer::{Done, Printer};
use super::slot::{self, Slot};
use crate::report::outcome::{Game, Outcome, Sieve, Work};
use crate::report::sheet::{Role, Sheet, Tone};
use crate::report::words::{Language, Trouble, Words, played};
use crate::report::{self, json, text};
use crate::{defaults, request};

/// How far the searchers may run ahead of a slow problem. It bounds the memory of any batch.
const WINDOW: usize = 1024;
/// How often a waiting thread looks for Ctrl-C, and how long a stream may pause before it is
/// taken to be an open-ended batch.
pub const PATIENCE: Duration = Duration::from_millis(20);

type Order = (Job, Sender<Done>);

#[derive(Clone, Copy)]
pub enum Purpose {
    Solve,
    Check(Soundness),
    Scan(Sieve),
}

/// What every searcher needs.
struct Brief<'a> {
    run: &'a Run,
    purpose: Purpose,
    options: Options,
    words: Words,
    destinations: Vec<Destination>,
    meter: Meter,
    /// Whether findings are shown as they come.
    is_live: bool,
    /// The megabytes and the threads of each searcher.
    size: (usize, usize),
}

/// Starts the reader. Jobs come out of the first channel, and the places for their results out of
/// the second, in order. The thread is never joined: it may be waiting on standard input.
fn start_reading(inputs: Inputs) -> io::Result<(Receiver<Order>, Receiver<Receiver<Done>>)> {
    let ((send_order, orders), (send_place, places)) = (bounded(WINDOW), bounded(WINDOW));
    thread::Builder::new().name("reader".into()).spawn(move || {
        inputs.read(&mut |job| {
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

fn options(run: &Run, purpose: Purpose) -> Options {
    let mut options = run.common.interruptible_options();
    options.variations = run.kif.is_some() || run.html.is_some();
    options.variation_depth = run.depth.map(usize::from);
    options.progress_interval = Duration::from_millis(250);
    match purpose {
        Purpose::Check(soundness) if soundness.full => request::ask_for_all(&mut options),
        Purpose::Scan(_) if !run.common.has_limit() => options.nodes = Some(defaults::SCAN_NODES),
        _ => {}
    }
    options.first_cook = matches!(purpose, Purpose::Check(soundness) if soundness.first_cook);
    options
}

pub fn run(run: &Run, purpose: Purpose, language: Language) -> io::Result<Exit> {
    let (options, words) = (options(run, purpose), run.common.words(language));
    let (cancel, threads) = (options.cancel.clone(), run.common.threads());
    let saved = [(Format::Kif, &run.kif), (Format::Html, &run.html)];
    let saved: Vec<_> =
        saved.into_iter().filter_map(|(format, path)| Some((format, path.clone()?))).collect();
    let (orders, places) = start_reading(Inputs {
        inputs: run.inputs.clone(),
        hand: run.common.framing(false).defender_hand,
        skip: saved.iter().map(|(_, path)| path.clone()).collect(),
        words: if run.common.json { Words::PLAIN } else { words },
    })?;

    // Look ahead, to share the threads out among the problems. A program at the other end of a
    // pipe may be waiting for its first answer, so that is not waited for.
    let is_dialogue = run.inputs.iter().any(|input| input == "-") && saved.is_empty();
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
    let destinations =
        saved.iter().map(|(format, path)| Destination::new(*format, path, is_batch, run.force));
    let destinations = destinations.collect::<Result<_, _>>().map_err(|trouble| trouble.error(words))?;
    let meter = Meter::new(words, is_batch || is_open_ended);
    let is_live = meter.is_on_terminal() && !is_batch && !is_open_ended;
    let size = ((run.common.hash as usize / searchers).max(1), threads / searchers);
    let brief = Brief { run, purpose, options, words, destinations, meter, is_live, size };
    let is_data = run.common.json || matches!(purpose, Purpose::Scan(sieve) if sieve.is_set());
    let printer =
        Printer { words, is_data, meter: &brief.meter, destinations: &brief.destinations, cancel: &cancel };
    let first = parking_lot::Mutex::new(first.into_iter());

    let next_order = || first.lock().next();
    let search = || brief.search(std::iter::from_fn(|| next_order().or_else(|| receive(&orders, &cancel))));
    thread::scope(|scope| {
        let start = |_| {
            thread::Builder::new()
                .name("searcher".into())
                .stack_size(defaults::SEARCH_STACK)
                .spawn_scoped(scope, search)
                .map(drop)
        };
        let result = (0..searchers).try_for_each(start).and_then(|()| printer.print(&places));
        cancel.cancel();
        result
    })
}

impl Brief<'_> {
    fn search(&self, orders: impl Iterator<Item = Order>) {
        let mut slot = Slot::default();
        for (Job { source, name, id, record }, place) in
            orders.take_while(|_| !self.options.cancel.is_cancelled())
        {
            let outcome = record.and_then(|record| self.decide(&mut slot, record));
            let _ = place.send(self.finish(
                source,
                &name,
                id.as_ref(),
                outcome.map_or_else(Outcome::Invalid, slot::trusted),
            ));
        }
    }

    fn decide(&self, slot: &mut Slot, record: Record) -> Result<Outcome, Trouble> {
        let soundness = match self.purpose {
            Purpose::Solve => None,
            Purpose::Check(soundness) => Some(soundness),
            Purpose::Scan(sieve) => return self.scan(slot, record, sieve),
        };
        let mut work = Work::new(record, self.run.common.framing(soundness.is_some()))?;
        if let Some(soundness) = soundness {
            work.claims.length = soundness.stated.map(usize::from).or(work.claims.length);
            work.claims.cooks_within_length = soundness.cooks;
        }
        let show = |progress: &Progress| self.show(&work, progress);
        let outcome = slot.with(self.size, self.words, |solver| {
            request::decide(solver, work.clone(), soundness.is_some(), &self.options, show)
        });
        Ok(outcome.unwrap_or_else(|trouble| Outcome::Failed(Some(work), trouble)))
    }

    fn scan(&self, slot: &mut Slot, record: Record, sieve: Sieve) -> Result<Outcome, Trouble> {
        let (ply, recorded) = (self.run.common.framing(false).ply.unwrap_or(0), record.moves.len());
        if let Some(error) = record.broken_move {
            return Err(kanju::Cause::from(error).into());
        }
        let (before, moves) =
            record.moves.split_at_checked(ply).ok_or(kanju::Cause::NoSuchPly { ply, recorded })?;
        let start = played(&record.position, before);
        Ok(
            match slot
                .with(self.size, self.words, |solver| solver.scan(&start, moves, &self.options, sieve.unique))
            {
                Ok(chances) => {
                    let mut chances = chances.map_err(kanju::Cause::from)?;
                    chances.iter_mut().for_each(|chance| chance.ply += ply);
                    Outcome::Scanned(Game { record, chances, sieve })
                }
                Err(trouble) => Outcome::Failed(None, trouble),
            },
        )
    }

    fn show(&self, work: &Work, progress: &Progress) {
        self.meter.searching(progress);
        if self.is_live && (progress.finding.is_some() || progress.suspicion.is_some()) {
            let sheet = Sheet::of_work(self.words, "", work);
            // Blemishes can wait for the report, and would bury the faults.
            let entry = report::live_entry(&sheet, work, progress)
                .filter(|it| it.role == Role::Fault || progress.finding.is_none());
            entry.inspect(|entry| self.meter.found(&text::entry(&sheet, entry, 0)));
        }
    }

    /// Puts an outcome into words, and saves its files.
    fn finish(&self, source: String, name: &Path, id: Option<&Id>, outcome: Outcome) -> Done {
        let (json, words) = (self.run.common.json, self.words);
        let sheet = (!json || !self.destinations.is_empty())
            .then(|| report::sheet(words, &source, &outcome))
            .flatten();
        let text = match (&outcome, outcome.trouble()) {
            (Outcome::Scanned(game), _) if json => json::game(id, &source, Ok(game)),
            (Outcome::Scanned(game), _) if game.sieve.is_set() => report::puzzles(words, &source, game),
            (_, Some(trouble)) if json && matches!(self.purpose, Purpose::Scan(_)) => {
                json::game(id, &source, Err(trouble))
            }
            _ if json => {
                json::named(id, json::outcome(&source, &outcome, matches!(self.purpose, Purpose::Check(_))))
            }
            _ => sheet.as_ref().map(text::sheet).unwrap_or_default(),
        };
        let is_undecided = outcome.solution().is_some_and(|solution| solution.verdict == Verdict::Unknown);
        let (mut written, mut row) = (Vec::new(), None);
        for destination in &self.destinations {
            let wanted = sheet.as_ref().filter(|_| !is_undecided || destination.format == Format::Html);
            let saved = wanted.map(|sheet| destination.write(name, sheet));
            if destination.index().is_some() {
                let page = saved.iter().flatten().find_map(|path| path.strip_prefix(&destination.path).ok());
                row = Some(match &sheet {
                    Some(sheet) => html::row(page, &sheet.credits.join(" | "), &sheet.headline, sheet.tone),
                    None => html::row(
                        None,
                        &source,
                        &outcome.trouble().map(|it| it.said(words)).unwrap_or_default(),
                        Tone::Bad,
                    ),
                });
            }
            written.extend(saved);
        }
        let source = id.map_or(source.clone(), |id| format!("{source} ({id})"));
        Done { source, outcome, text, written, row }
    }
}
