//! Running `solve`, `check` and `scan`: one thread reads, several search, and the main one prints in order.

use std::io;
use std::path::PathBuf;
use std::thread;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use kanju::DefenderHand;
use kanju::solve::Cancel;

use super::arguments::Batch;
use super::error::FileError;
use super::exit::{self, Exit, fatal};
use super::files::{Destination, Format};
use super::listing::{self, InputFiles, Origin};
use super::meter::Meter;
use super::printer::{Done, Printer};
use super::searcher::{Order, Searcher};
use super::signals::{self, POLL_INTERVAL, receive};
use super::{inputs, replace, threads};
use kanju::report::Words;
use kanju::request::Context;
use kanju::request::Language;
use kanju::request::Size;
use kanju::request::{Request, Task};

/// How far the searchers may run ahead of a slow problem. It bounds the memory of any batch.
const WINDOW: usize = 1024;

/// Starts the reader. Inputs come out of the first channel, and the places for their results out of
/// the second, in order. The thread is never joined: it may be waiting on standard input.
fn start_reading(
    origins: Vec<Origin>,
    hand: DefenderHand,
    words: Words,
) -> io::Result<(Receiver<Order>, Receiver<Receiver<Done>>)> {
    let (send_order, orders) = bounded(WINDOW);
    let (send_place, places) = bounded(WINDOW);
    thread::Builder::new().name("reader".into()).spawn(move || {
        inputs::read(origins, hand, words, &mut |input| {
            let (send_result, place) = bounded(1);
            send_place.send(place).is_ok() && send_order.send((input, send_result)).is_ok()
        });
    })?;
    Ok((orders, places))
}

/// The first few orders, so that the threads can be shared out among the problems; and whether more
/// may come later. In a dialogue, a program may be waiting for its first answer, so they are not waited for.
fn look_ahead(
    orders: &Receiver<Order>,
    count: usize,
    is_dialogue: bool,
    cancel: &Cancel,
) -> (Vec<Order>, bool) {
    let mut first = Vec::from_iter(receive(orders, cancel));
    while first.len() < count {
        let next = match is_dialogue {
            true => orders.recv_timeout(POLL_INTERVAL),
            false => receive(orders, cancel).ok_or(RecvTimeoutError::Disconnected),
        };
        match next {
            Ok(order) => first.push(order),
            Err(error) => return (first, error.is_timeout()),
        }
    }
    (first, false)
}

pub fn run(batch: &Batch, request: Request, language: Language) -> io::Result<Exit> {
    let words = Words::new(language, batch.settings.notation);
    let cancel = signals::interruption();
    let Size { hash_mb, threads } = batch.settings.size();
    let outputs: Vec<PathBuf> = batch.kif.iter().chain(&batch.html).cloned().collect();
    let origins = match listing::list(&batch.inputs, &outputs) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let input_files = InputFiles::new(if outputs.is_empty() { &[] } else { &origins });
    let is_dialogue = outputs.is_empty() && origins.iter().any(|origin| matches!(origin, Origin::Stdin));
    let (orders, places) =
        start_reading(origins, batch.settings.hand(), if batch.json { Words::PLAIN } else { words })?;
    let (first, is_open_ended) = look_ahead(&orders, threads.max(2), is_dialogue, &cancel);
    let is_batch = first.len() > 1 || is_open_ended;
    let searchers = if is_open_ended { threads } else { first.len().clamp(1, threads) };

    let mut destinations = Vec::new();
    for (format, path) in [(Format::Kif, &batch.kif), (Format::Html, &batch.html)] {
        let destination =
            path.as_ref().map(|path| Destination::new(format, path, is_batch, batch.force, &input_files));
        destinations.extend(destination.transpose().map_err(|error| fatal(words, &error))?);
    }
    if let [kif, html] = &destinations[..]
        && !kif.is_folder
        && replace::target(&kif.path) == replace::target(&html.path)
    {
        return Ok(exit::refuse(words, FileError::SamePath(kif.path.clone())));
    }
    let meter = Meter::new(words, is_batch, request.task.command());
    let is_data = batch.json || matches!(request.task, Task::Scan(scanning) if scanning.lists_puzzles());
    let mut context = Context::default();
    context.cancel = cancel.clone();
    context.shows_branches = !outputs.is_empty();
    let printer = Printer { words, is_data, meter: &meter, destinations: &destinations, cancel: &cancel };
    let searcher = Searcher {
        request,
        context,
        size: Size { hash_mb: (hash_mb / searchers).max(1), threads: threads / searchers },
        words,
        is_json: batch.json,
        is_alone: !is_batch,
        destinations: &destinations,
        meter: &meter,
    };

    let first = parking_lot::Mutex::new(first.into_iter());
    let next_of_first = || first.lock().next();
    let search =
        || searcher.search(std::iter::from_fn(|| next_of_first().or_else(|| receive(&orders, &cancel))));
    thread::scope(|scope| {
        let (running, ended) = bounded::<()>(0);
        let start = |running| {
            let work = move || {
                search();
                drop(running);
            };
            threads::for_searching("searcher").spawn_scoped(scope, work).map(drop)
        };
        let started = std::iter::repeat_n(running, searchers).try_for_each(start);
        let result = started.and_then(|()| printer.print(&places, &ended));
        cancel.cancel();
        result
    })
}
