//! Running `solve`, `check` and `scan`: one thread reads, several search, and the main one prints in order.

use std::io;
use std::thread;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::arguments::Batch;
use super::exit::{Exit, fatal};
use super::files::{Destination, Format};
use super::inputs::Inputs;
use super::meter::Meter;
use super::printer::{Done, Printer};
use super::searcher::{Order, Searcher};
use super::signals::{self, POLL_INTERVAL, receive};
use crate::job::defaults;
use crate::job::run::Task;
use crate::job::settings::Context;
use crate::job::slot::Size;
use crate::report::words::{Language, Words};

/// How far the searchers may run ahead of a slow problem. It bounds the memory of any batch.
const WINDOW: usize = 1024;

/// Starts the reader. Inputs come out of the first channel, and the places for their results out of
/// the second, in order. The thread is never joined: it may be waiting on standard input.
fn start_reading(inputs: Inputs) -> io::Result<(Receiver<Order>, Receiver<Receiver<Done>>)> {
    let (send_order, orders) = bounded(WINDOW);
    let (send_place, places) = bounded(WINDOW);
    thread::Builder::new().name("reader".into()).spawn(move || {
        inputs.read(&mut |input| {
            let (send_result, place) = bounded(1);
            send_place.send(place).is_ok() && send_order.send((input, send_result)).is_ok()
        });
    })?;
    Ok((orders, places))
}

pub fn run(run: &Batch, task: Task, language: Language) -> io::Result<Exit> {
    let words = Words::new(language, run.settings.notation);
    let cancel = signals::interruption();
    let Size { hash_mb, threads } = run.settings.size();
    let saved = [(Format::Kif, &run.kif), (Format::Html, &run.html)];
    let saved: Vec<_> =
        saved.into_iter().filter_map(|(format, path)| Some((format, path.clone()?))).collect();
    let (orders, places) = start_reading(Inputs {
        inputs: run.inputs.clone(),
        hand: run.settings.hand(),
        skip: saved.iter().map(|(_, path)| path.clone()).collect(),
        words: if run.json { Words::PLAIN } else { words },
    })?;

    // Look ahead, to share the threads out among the problems. A program at the other end of a
    // pipe may be waiting for its first answer, so that is not waited for.
    let is_dialogue = run.inputs.iter().any(|input| input == "-") && saved.is_empty();
    let mut first: Vec<_> = receive(&orders, &cancel).into_iter().collect();
    let mut is_open_ended = false;
    while first.len() < threads.max(2) && !is_open_ended {
        let next = if is_dialogue {
            orders.recv_timeout(POLL_INTERVAL)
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
    let destinations = destinations.collect::<Result<Vec<_>, _>>().map_err(|error| fatal(words, &error))?;
    let meter = Meter::new(words, is_batch || is_open_ended);
    let is_data = run.json || matches!(task, Task::Scan(_, puzzles) if puzzles.are_wanted());
    let searcher = Searcher {
        task,
        settings: run.settings,
        context: Context { cancel: cancel.clone(), shows_branches: !saved.is_empty(), ..Context::default() },
        size: Size { hash_mb: (hash_mb / searchers).max(1), threads: threads / searchers },
        words,
        is_json: run.json,
        is_alone: !is_batch && !is_open_ended,
        destinations: &destinations,
        meter: &meter,
    };
    let printer = Printer { words, is_data, meter: &meter, destinations: &destinations, cancel: &cancel };
    let first = parking_lot::Mutex::new(first.into_iter());

    let next_order = || first.lock().next();
    let search =
        || searcher.search(std::iter::from_fn(|| next_order().or_else(|| receive(&orders, &cancel))));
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
