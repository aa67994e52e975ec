//! Printing the results of a batch, in input order.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crossbeam_channel::Receiver;
use kanju::Cancel;

use super::batch::{PATIENCE, receive};
use super::exit::{Exit, complain};
use super::tally::{Meter, Tally};
use super::{Outcome, text};

/// What a searcher hands to the printer.
pub struct Done {
    pub source: String,
    pub outcome: Outcome,
    pub text: String,
    /// Where its KIF went, or why it did not.
    pub written: Option<Result<PathBuf, String>>,
}

impl Done {
    fn print(&self, out: &mut impl Write, json: bool) -> io::Result<()> {
        out.write_all(self.text.as_bytes())?;
        if !json && !self.text.is_empty() {
            if let Some(Ok(path)) = &self.written {
                writeln!(out, "Wrote {}", text::harmless(&path.display().to_string()))?;
            }
            writeln!(out)?;
        }
        for cause in self.outcome.error().into_iter().chain(self.unwritten()) {
            out.flush()?;
            complain(&format!("{}: {cause}", self.source));
        }
        Ok(())
    }

    fn unwritten(&self) -> Option<&str> {
        self.written.as_ref()?.as_ref().err().map(String::as_str)
    }
}

/// The next message. Output is flushed before any wait, so nothing finished is held back.
fn next<T>(channel: &Receiver<T>, out: &mut impl Write, cancel: &Cancel) -> io::Result<Option<T>> {
    if let Ok(message) = channel.try_recv() {
        return Ok(Some(message));
    }
    out.flush()?;
    // A search that is cancelled still reports, and does so at once.
    Ok(receive(channel, cancel).or_else(|| channel.recv_timeout(PATIENCE * 10).ok()))
}

/// Prints each result as its turn comes, and then the summary.
pub fn print(
    places: &Receiver<Receiver<Done>>,
    json: bool,
    meter: &Meter,
    cancel: &Cancel,
) -> io::Result<Exit> {
    let (mut out, mut tally) = (BufWriter::new(io::stdout().lock()), Tally::new());
    while let Some(place) = next(places, &mut out, cancel)?
        && let Some(done) = next(&place, &mut out, cancel)?
    {
        tally.count(&done.outcome, done.unwritten().is_some());
        meter.print_one(&mut out, |out| done.print(out, json))?;
    }
    meter.clear();
    out.flush()?;
    match tally.summary() {
        Some(summary) if json => drop(writeln!(io::stderr(), "{summary}")),
        Some(summary) => writeln!(out.get_mut(), "{summary}")?,
        None => {}
    }
    Ok(if cancel.is_cancelled() { Exit::Interrupted } else { tally.exit })
}
