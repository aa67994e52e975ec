//! Progress on standard error: a bar on a terminal, and otherwise a line now and then.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use kanju::solve::{Event, Progress};
use parking_lot::Mutex;

use super::output::Output;
use kanju::report::{Words, say};
use kanju::request::Command;

/// A run or a search shorter than this shows no progress.
pub const QUIET: Duration = Duration::from_millis(500);
/// A log gets its first line after so long, and each next one after twice as long, up to the longest gap.
const FIRST_GAP: Duration = Duration::from_secs(2);
const LONGEST_GAP: Duration = Duration::from_secs(300);

pub struct ProgressMeter {
    bar: Option<ProgressBar>,
    started: Instant,
    /// When a log is due its next line.
    next_line: Mutex<Duration>,
    done: AtomicU64,
    words: Words,
    /// A batch counts its problems, whose number is not known. One problem counts its alternatives, changed works or positions.
    is_batch: bool,
    /// The id of the message for that count.
    counted: &'static str,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_spinner())
        .progress_chars("=> ")
}

impl ProgressMeter {
    pub fn new(words: Words, is_batch: bool, command: Command) -> Self {
        let bar = || ProgressBar::no_length().with_style(style("{spinner} {elapsed_precise} {wide_msg}"));
        Self {
            bar: io::stderr().is_terminal().then(bar),
            started: Instant::now(),
            next_line: Mutex::new(FIRST_GAP),
            done: AtomicU64::new(0),
            words,
            is_batch,
            counted: match command {
                Command::Repair | Command::Extend | Command::Scan => "progress-judged",
                Command::Make => "progress-made",
                Command::Solve | Command::Check | Command::Grade | Command::Find => "progress-settled",
            },
        }
    }

    fn shown(&self) -> Option<&ProgressBar> {
        self.bar.as_ref().filter(|_| self.started.elapsed() > QUIET)
    }

    pub fn searching(&self, progress: &Progress) {
        if let (Some(bar), Some((settled, all)), false) = (self.shown(), progress.settled, self.is_batch) {
            if bar.length().is_none() {
                bar.set_style(style("{elapsed_precise} [{bar:16}] {wide_msg}"));
            }
            bar.set_length(all as u64);
            bar.set_position(settled as u64);
        }
        self.show(|| self.state(progress));
    }

    fn state(&self, progress: &Progress) -> String {
        let words = self.words;
        let state = match (progress.settled, &progress.event) {
            _ if self.is_batch => Some(say!(words, "progress-done", count = self.done.load(Relaxed))),
            (Some((settled, all)), _) => Some(say!(words, self.counted, settled = settled, all = all)),
            (_, Event::Mate { at_most, .. }) => Some(say!(words, "progress-mate", plies = at_most)),
            _ => None,
        };
        let nodes = say!(words, "progress-nodes", nodes = HumanCount(progress.statistics.nodes).to_string());
        words.list(state.into_iter().chain([nodes]))
    }

    fn show(&self, state: impl FnOnce() -> String) {
        let now = self.started.elapsed();
        if let Some(bar) = self.shown() {
            bar.set_message(state());
            bar.tick();
        } else if self.bar.is_none() && self.is_line_due(now) {
            self.found(
                &(say!(self.words, "progress-logged", seconds = now.as_secs(), state = state()) + "\n"),
            );
        }
    }

    fn is_line_due(&self, now: Duration) -> bool {
        let mut next = self.next_line.lock();
        let is_due = now >= *next;
        if is_due {
            *next = now + now.min(LONGEST_GAP);
        }
        is_due
    }

    /// Prints a finding above the bar.
    pub fn found(&self, text: &str) {
        let print = || drop(io::stderr().write_all(text.as_bytes()));
        self.shown().map_or_else(print, |bar| bar.suspend(print));
    }

    /// Counts a result, and takes the bar off the screen while it is printed.
    pub fn print_one(
        &self,
        out: &mut Output,
        print: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> io::Result<()> {
        let done = self.done.fetch_add(1, Relaxed) + 1;
        if self.is_batch {
            self.show(|| say!(self.words, "progress-done", count = done));
        }
        let Some(bar) = self.shown() else { return print(out) };
        bar.suspend(|| print(out).and_then(|()| out.flush()))
    }

    pub fn clear(&self) {
        self.shown().inspect(|bar| bar.finish_and_clear());
    }
}
