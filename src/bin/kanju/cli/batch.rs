//! Running a command on many inputs: one thread reads, several search, and the main one prints in order.

use std::io;
use std::path::PathBuf;
use std::thread;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use kanju::DefenderHand;
use kanju::solve::Cancel;

use super::arguments::{Batch, Printing};
use super::error::FileError;
use super::exit::{self, Exit, fatal};
use super::files::{self, Destination, Format};
use super::listing::{self, InputFiles, InputOrigin};
use super::meter::ProgressMeter;
use super::output::Output;
use super::printer::{Done, Printer};
use super::searcher::{QueuedInput, Searcher};
use super::signals::{self, POLL_INTERVAL, receive};
use super::{inputs, threads};
use kanju::report::Words;
use kanju::request::Context;
use kanju::request::Language;
use kanju::request::Request;
use kanju::request::Size;

/// How far the searchers may run ahead of a slow problem. It bounds the memory of any batch.
const WINDOW: usize = 1024;

/// Starts the reader. Inputs come out of the first channel, and the places for their results out of
/// the second, in order. The thread is never joined: it may be waiting on standard input.
fn start_reading(
    origins: Vec<InputOrigin>,
    hand: DefenderHand,
    words: Words,
    is_json: bool,
) -> io::Result<(Receiver<QueuedInput>, Receiver<Receiver<Done>>)> {
    let (send_input, queued) = bounded(WINDOW);
    let (send_place, places) = bounded(WINDOW);
    thread::Builder::new().name("reader".into()).spawn(move || {
        inputs::read(origins, hand, words, is_json, &mut |input| {
            let (send_result, place) = bounded(1);
            send_place.send(place).is_ok() && send_input.send((input, send_result)).is_ok()
        });
    })?;
    Ok((queued, places))
}

/// Takes up to `count` inputs, so that the threads can be shared out among them, and tells whether more may
/// come later. `is_dialogue` means that a program may be waiting for its first answer before it sends the
/// next input, so only those that are at hand are taken.
fn look_ahead(
    queued: &Receiver<QueuedInput>,
    count: usize,
    is_dialogue: bool,
    cancel: &Cancel,
) -> (Vec<QueuedInput>, bool) {
    let mut first = Vec::from_iter(receive(queued, cancel));
    while first.len() < count {
        let next = match is_dialogue {
            true => queued.recv_timeout(POLL_INTERVAL),
            false => receive(queued, cancel).ok_or(RecvTimeoutError::Disconnected),
        };
        match next {
            Ok(input) => first.push(input),
            Err(error) => return (first, error.is_timeout()),
        }
    }
    (first, false)
}

pub fn run(batch: &Batch, request: Request, language: Language) -> io::Result<Exit> {
    let words = Words::new(language, batch.settings.notation);
    let cancel = signals::interruption();
    let Size { hash_mb, threads } = threads::affordable(batch.settings.size(), words);
    let Printing { output: report_path, force, json } = &batch.printing;
    let outputs: Vec<PathBuf> = batch.kif.iter().chain(&batch.html).cloned().collect();
    let origins = match listing::list(&batch.inputs, &outputs) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let saves = !outputs.is_empty() || report_path.is_some();
    let input_files = InputFiles::new(if saves { &origins } else { &[] });
    let is_dialogue = !saves && origins.iter().any(|origin| matches!(origin, InputOrigin::Stdin));
    let (queued, places) = start_reading(origins, batch.settings.hand(), words, *json)?;
    let (first, is_open_ended) = look_ahead(&queued, threads.max(2), is_dialogue, &cancel);
    let is_batch = first.len() > 1 || is_open_ended;
    let searchers = if is_open_ended { threads } else { first.len().clamp(1, threads) };

    let mut destinations = Vec::new();
    for (format, path) in [(Format::Kif, &batch.kif), (Format::Html, &batch.html)] {
        let destination =
            path.as_ref().map(|path| Destination::new(format, path, is_batch, *force, &input_files));
        destinations.extend(destination.transpose().map_err(|error| fatal(words, &error))?);
    }
    if let Some(path) = files::named_twice(&destinations, report_path.as_deref()) {
        return Ok(exit::refuse(words, FileError::SamePath(path)));
    }
    let meter = ProgressMeter::new(words, is_batch, request.task.command());
    let is_data = *json || request.lists_puzzles();
    let output = Output::new(&batch.printing, is_data, &input_files, words)?;
    let mut context = Context::default();
    context.cancel = cancel.clone();
    context.shows_branches = !outputs.is_empty();
    let printer = Printer { words, is_batch, meter: &meter, destinations: &destinations, cancel: &cancel };
    let searcher = Searcher {
        request,
        context,
        size: Size { hash_mb: (hash_mb / searchers).max(1), threads: threads / searchers },
        words,
        is_json: *json,
        is_alone: !is_batch,
        destinations: &destinations,
        meter: &meter,
    };

    let first = parking_lot::Mutex::new(first.into_iter());
    let next_of_first = || first.lock().next();
    let search =
        || searcher.search(std::iter::from_fn(|| next_of_first().or_else(|| receive(&queued, &cancel))));
    thread::scope(|scope| {
        let (running, ended) = bounded::<()>(0);
        let task = |running| {
            move || {
                search();
                drop(running);
            }
        };
        let started = threads::start(scope, std::iter::repeat_n(running, searchers).map(task), words);
        let result = started.and_then(|_| printer.print(output, &places, &ended));
        cancel.cancel();
        result
    })
}
