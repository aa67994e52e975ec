//! Printing the results of a batch, in input order.

use std::io;
use std::path::Path;
use std::time::Duration;

use crossbeam_channel::{Receiver, select};
use kanju::solve::Cancel;

use super::exit::{Exit, complain};
use super::files::{Destination, Saved};
use super::index;
use super::meter::ProgressMeter;
use super::output::Output;
use super::tally::BatchTally;
use kanju::report::terminal;
use kanju::report::view::IndexRow;
use kanju::report::{Words, say};
use kanju::request::Outcome;

/// How long results may gather while more problems are queued. Being woken for each, and writing it by itself,
/// would cost as much as a short mate takes to find.
const GATHERING: Duration = Duration::from_millis(2);

/// What a searcher hands to the printer.
pub struct Done {
    pub source: String,
    pub outcome: Outcome,
    pub text: String,
    pub saved: Vec<Saved>,
    /// Its row in the index of pages, if it gets a new one.
    pub row: Option<IndexRow>,
}

pub struct Printer<'a> {
    pub words: Words,
    pub is_batch: bool,
    pub meter: &'a ProgressMeter,
    pub destinations: &'a [Destination<'a>],
    pub cancel: &'a Cancel,
}

/// The next message, or `None` once the searchers have ended without sending one.
fn next<T>(channel: &Receiver<T>, searchers: &Receiver<()>) -> Option<T> {
    select! {
        recv(channel) -> message => message.ok(),
        recv(searchers) -> _ => channel.try_recv().ok(),
    }
}

impl Printer<'_> {
    /// Prints each result as its turn comes, and then the summary. `searchers` closes when they have
    /// all ended, so even after an interruption every job that began is waited for.
    pub fn print(
        &self,
        mut out: Output,
        places: &Receiver<Receiver<Done>>,
        searchers: &Receiver<()>,
    ) -> io::Result<Exit> {
        let mut tally = BatchTally::new();
        let mut rows = Vec::new();
        let mut printed = Ok(());
        loop {
            // Nothing finished is held back during a wait.
            let mut flush_if = |is_waiting: bool| {
                if is_waiting && printed.is_ok() {
                    printed = out.flush();
                }
                // With nobody to print to, the run ends, but its files and its index are still saved.
                if printed.is_err() {
                    self.cancel.cancel();
                }
            };
            flush_if(places.is_empty());
            let Some(place) = next(places, searchers) else { break };
            flush_if(place.is_empty());
            if place.is_empty() && !places.is_empty() {
                std::thread::sleep(GATHERING);
            }
            let Some(done) = next(&place, searchers) else { continue };
            tally.count(&done.outcome);
            if done.saved.iter().any(|saved| matches!(saved, Saved::Failed(_))) {
                tally.exit = tally.exit.max(Exit::Failure);
            }
            printed = printed.and_then(|()| self.meter.print_one(&mut out, |out| self.print_one(out, &done)));
            rows.extend(done.row);
        }
        self.meter.clear();
        let was_interrupted = self.cancel.is_cancelled();
        if let Some((destination, path)) = self.destinations.iter().find_map(|it| Some((it, it.index()?))) {
            let page = index::page(self.words, &path, rows, was_interrupted);
            match destination.save(path, page.as_bytes()) {
                Ok(path) => printed = printed.and_then(|()| out.wrote(&path)),
                Err(error) => {
                    printed = printed.and_then(|()| out.flush());
                    complain(&self.words.error(&error));
                    tally.exit = tally.exit.max(Exit::Failure);
                }
            }
        }
        printed?;
        tally.summary(self.words).map_or(Ok(()), |summary| out.sum_up(&summary))?;
        if was_interrupted && self.is_batch {
            out.sum_up(&say!(self.words, "interrupted"))?;
        }
        out.finish(if was_interrupted { Exit::Interrupted } else { tally.final_exit() })
    }

    fn print_one(&self, out: &mut Output, done: &Done) -> io::Result<()> {
        let words = self.words;
        out.print(&done.text)?;
        let mut complaints = Vec::from_iter(done.outcome.error().map(|error| words.error(error)));
        if out.is_data() || done.text.is_empty() {
            complaints.extend(terminal::left_out(words, &done.outcome));
        }
        let about = |id: &str, path: &Path| say!(words, id, path = path.display().to_string());
        for saved in &done.saved {
            match saved {
                Saved::Wrote(path) => out.wrote(path)?,
                Saved::KeptOld(path) => complaints.push(about("kept-old", path)),
                Saved::Nothing(path) => complaints.push(about("not-written", path)),
                Saved::Removed(path) => complaints.push(about("removed-old", path)),
                Saved::LeftOver(path) => complaints.push(about("old-file-stays", path)),
                Saved::Failed(error) => complaints.push(words.error(error)),
            }
        }
        if !out.is_data() && !done.text.is_empty() {
            out.print("\n")?;
        }
        for complaint in complaints {
            out.flush()?;
            complain(&format!("{}: {complaint}", done.source));
        }
        Ok(())
    }
}
