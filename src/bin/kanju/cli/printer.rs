//! Printing the results of a batch, in input order.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use crossbeam_channel::{Receiver, select};
use kanju::harmless;
use kanju::solve::Cancel;

use super::exit::{Exit, complain, fatal};
use super::files::{Destination, Saved};
use super::index::{self, Row};
use super::meter::Meter;
use super::tally::Tally;
use kanju::report::terminal;
use kanju::report::{Words, say};
use kanju::request::Outcome;

/// What a searcher hands to the printer.
pub struct Done {
    pub source: String,
    pub outcome: Outcome,
    pub text: String,
    pub saved: Vec<Saved>,
    /// Its row in the index of pages, if it gets a new one.
    pub row: Option<Row>,
}

pub struct Printer<'a> {
    pub words: Words,
    /// Whether standard output is for a program, and must hold nothing but the results.
    pub is_data: bool,
    pub meter: &'a Meter,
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
    pub fn print(&self, places: &Receiver<Receiver<Done>>, searchers: &Receiver<()>) -> io::Result<Exit> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut tally = Tally::new();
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
            let path = destination.save(path, page.as_bytes()).map_err(|error| fatal(self.words, &error))?;
            printed = printed.and_then(|()| self.wrote(&mut out, &path));
        }
        printed.and_then(|()| out.flush())?;
        match tally.summary(self.words) {
            Some(summary) if self.is_data => drop(writeln!(io::stderr(), "{summary}")),
            Some(summary) => writeln!(out.get_mut(), "{summary}")?,
            None => {}
        }
        Ok(if was_interrupted { Exit::Interrupted } else { tally.exit })
    }

    fn wrote(&self, out: &mut impl Write, path: &Path) -> io::Result<()> {
        let message = say!(self.words, "wrote", path = path.display().to_string());
        if self.is_data { Ok(()) } else { writeln!(out, "{}", harmless(&message)) }
    }

    fn print_one(&self, out: &mut impl Write, done: &Done) -> io::Result<()> {
        let words = self.words;
        out.write_all(done.text.as_bytes())?;
        let mut complaints = Vec::from_iter(done.outcome.error().map(|error| words.error(error)));
        if self.is_data {
            complaints.extend(terminal::left_out(words, &done.outcome));
        }
        for saved in &done.saved {
            match saved {
                Saved::Wrote(path) => self.wrote(out, path)?,
                Saved::KeptOld(path) => {
                    complaints.push(say!(words, "kept-old", path = path.display().to_string()))
                }
                Saved::Nothing(path) => {
                    complaints.push(say!(words, "not-written", path = path.display().to_string()))
                }
                Saved::Failed(error) => complaints.push(words.error(error)),
            }
        }
        if !self.is_data && !done.text.is_empty() {
            writeln!(out)?;
        }
        for complaint in complaints {
            out.flush()?;
            complain(&format!("{}: {complaint}", done.source));
        }
        Ok(())
    }
}
