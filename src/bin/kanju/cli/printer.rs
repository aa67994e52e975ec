//! Printing the results of a batch, in input order.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crossbeam_channel::Receiver;
use kanju::harmless;
use kanju::solve::Cancel;

use super::exit::{Exit, complain, fatal};
use super::files::Destination;
use super::html;
use super::meter::Meter;
use super::signals::{POLL_INTERVAL, receive};
use super::tally::Tally;
use crate::job::error::Error;
use crate::job::outcome::Outcome;
use crate::report::words::{Words, say};

/// What a searcher hands to the printer.
pub struct Done {
    pub source: String,
    pub outcome: Outcome,
    pub text: String,
    /// Where each of its files went, or why it did not.
    pub written: Vec<Result<PathBuf, Error>>,
    /// Its row in the index of pages, if there is one.
    pub row: Option<serde_json::Value>,
}

pub struct Printer<'a> {
    pub words: Words,
    /// Whether standard output is for a program, and must hold nothing but the results.
    pub is_data: bool,
    pub meter: &'a Meter,
    pub destinations: &'a [Destination],
    pub cancel: &'a Cancel,
}

/// The next message. Output is flushed before any wait, so nothing finished is held back.
fn next<T>(channel: &Receiver<T>, out: &mut impl Write, cancel: &Cancel) -> io::Result<Option<T>> {
    if let Ok(message) = channel.try_recv() {
        return Ok(Some(message));
    }
    out.flush()?;
    // A search that is cancelled still reports, and does so at once.
    Ok(receive(channel, cancel).or_else(|| channel.recv_timeout(POLL_INTERVAL * 10).ok()))
}

impl Printer<'_> {
    /// Prints each result as its turn comes, and then the summary.
    pub fn print(&self, places: &Receiver<Receiver<Done>>) -> io::Result<Exit> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut tally = Tally::new();
        let mut rows = Vec::new();
        let mut is_unwritten = false;
        while let Some(place) = next(places, &mut out, self.cancel)?
            && let Some(done) = next(&place, &mut out, self.cancel)?
        {
            tally.count(&done.outcome);
            is_unwritten |= done.written.iter().any(Result::is_err);
            self.meter.print_one(&mut out, |out| self.print_one(out, &done))?;
            rows.extend(done.row);
        }
        self.meter.clear();
        for destination in self.destinations {
            if let Some(index) = destination.index() {
                let saved = destination.save(index, html::index(self.words, &rows).as_bytes());
                self.wrote(&mut out, &saved.map_err(|error| fatal(self.words, &error))?)?;
            }
        }
        out.flush()?;
        match tally.summary(self.words) {
            Some(summary) if self.is_data => drop(writeln!(io::stderr(), "{summary}")),
            Some(summary) => writeln!(out.get_mut(), "{summary}")?,
            None => {}
        }
        let exit = if is_unwritten { Exit::Failure } else { tally.exit };
        Ok(if self.cancel.is_cancelled() { Exit::Interrupted } else { exit })
    }

    fn wrote(&self, out: &mut impl Write, path: &Path) -> io::Result<()> {
        let message = say!(self.words, "wrote", path = path.display().to_string());
        if self.is_data { Ok(()) } else { writeln!(out, "{}", harmless(&message)) }
    }

    fn print_one(&self, out: &mut impl Write, done: &Done) -> io::Result<()> {
        out.write_all(done.text.as_bytes())?;
        done.written.iter().flatten().try_for_each(|path| self.wrote(out, path))?;
        if !self.is_data && !done.text.is_empty() {
            writeln!(out)?;
        }
        for error in
            done.outcome.error().into_iter().chain(done.written.iter().filter_map(|it| it.as_ref().err()))
        {
            out.flush()?;
            complain(&format!("{}: {}", done.source, self.words.error(error)));
        }
        Ok(())
    }
}
