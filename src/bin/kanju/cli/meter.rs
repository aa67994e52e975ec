//! The progress bar, on a terminal only.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use kanju::solve::{Event, Progress};

use crate::report::words::{Words, say};

/// A run shorter than this shows no progress bar.
const QUIET: Duration = Duration::from_millis(500);

pub struct Meter {
    bar: Option<ProgressBar>,
    done: AtomicU64,
    words: Words,
    /// A batch counts its problems, whose number is not known. One problem counts its alternatives.
    is_batch: bool,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_spinner())
        .progress_chars("=> ")
}

impl Meter {
    pub fn new(words: Words, is_batch: bool) -> Self {
        let bar = || ProgressBar::no_length().with_style(style("{spinner} {elapsed_precise} {wide_msg}"));
        Self { bar: io::stderr().is_terminal().then(bar), done: AtomicU64::new(0), words, is_batch }
    }

    pub fn is_on_terminal(&self) -> bool {
        self.bar.is_some()
    }

    fn shown(&self) -> Option<&ProgressBar> {
        self.bar.as_ref().filter(|bar| bar.elapsed() > QUIET)
    }

    pub fn searching(&self, progress: &Progress) {
        let (Some(bar), words) = (self.shown(), self.words) else { return };
        let state = match (progress.settled, &progress.event) {
            _ if self.is_batch => Some(say!(words, "progress-done", count = self.done.load(Relaxed))),
            (Some((settled, all)), _) => {
                if bar.length().is_none() {
                    bar.set_style(style("{elapsed_precise} [{bar:16}] {wide_msg}"));
                }
                bar.set_length(all as u64);
                bar.set_position(settled as u64);
                Some(say!(words, "progress-settled", settled = settled, all = all))
            }
            (_, Event::Mate { at_most, .. }) => Some(say!(words, "progress-mate", plies = at_most)),
            _ => None,
        };
        let nodes = say!(words, "progress-nodes", nodes = HumanCount(progress.statistics.nodes).to_string());
        bar.set_message(words.list(state.into_iter().chain([nodes])));
        bar.tick();
    }

    /// Prints a finding above the bar.
    pub fn found(&self, text: &str) {
        let print = || drop(io::stderr().write_all(text.as_bytes()));
        self.shown().map_or_else(print, |bar| bar.suspend(print));
    }

    /// Counts a result, and takes the bar off the screen while it is printed.
    pub fn print_one<W: Write>(
        &self,
        out: &mut W,
        print: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let done = self.done.fetch_add(1, Relaxed) + 1;
        let Some(bar) = self.shown() else { return print(out) };
        bar.set_message(say!(self.words, "progress-done", count = done));
        bar.suspend(|| print(out).and_then(|()| out.flush()))
    }

    pub fn clear(&self) {
        self.shown().inspect(|bar| bar.finish_and_clear());
    }
}
