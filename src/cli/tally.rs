//! Keeping count of a batch: the progress bar, the summary and the exit code.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use kanju::{Progress, Status, Verdict};

use super::Outcome;
use super::exit::Exit;
use crate::defaults::status_name;

/// A run shorter than this shows no progress bar.
const QUIET: Duration = Duration::from_millis(500);

/// The progress bar, on a terminal only. A stream's length is not known, so it has no end point.
pub struct Meter {
    bar: Option<ProgressBar>,
    done: AtomicU64,
}

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {pos} done {wide_msg}").ok();
        let style = style.filter(|_| io::stderr().is_terminal());
        Self { bar: style.map(|style| ProgressBar::no_length().with_style(style)), done: AtomicU64::new(0) }
    }

    fn shown(&self) -> Option<&ProgressBar> {
        self.bar.as_ref().filter(|bar| bar.elapsed() > QUIET)
    }

    pub fn searching(&self, progress: &Progress) {
        let Some(bar) = self.shown() else { return };
        let found = progress.mate.then(|| format!(", mate in {} so far", progress.line.len()));
        bar.set_position(self.done.load(Relaxed));
        bar.set_message(format!(
            "| {} nodes{}",
            HumanCount(progress.statistics.nodes),
            found.unwrap_or_default()
        ));
        bar.tick();
    }

    /// Counts a result, and takes the bar off the screen while it is printed.
    pub fn print_one<W: Write>(
        &self,
        out: &mut W,
        print: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let done = self.done.fetch_add(1, Relaxed) + 1;
        let Some(bar) = self.shown() else { return print(out) };
        bar.set_position(done);
        bar.suspend(|| print(out).and_then(|()| out.flush()))
    }

    pub fn clear(&self) {
        self.shown().inspect(|bar| bar.finish_and_clear());
    }
}

pub struct Tally {
    started: Instant,
    counts: Vec<(&'static str, u64)>,
    pub exit: Exit,
}

impl Tally {
    pub fn new() -> Self {
        Self { started: Instant::now(), counts: Vec::new(), exit: Exit::Success }
    }

    pub fn count(&mut self, outcome: &Outcome, is_unwritten: bool) {
        let (label, exit) = match outcome {
            Outcome::Invalid(_) => ("invalid", Exit::BadInput),
            Outcome::Failed(..) => ("failed", Exit::Failure),
            Outcome::Solved(_, solution) => match solution.verdict {
                Verdict::Mate => ("mate", Exit::Success),
                Verdict::NoMate => ("no mate", Exit::Success),
                Verdict::Unknown => ("undecided", Exit::Undecided),
            },
            Outcome::Checked(_, report) => match report.status {
                Status::Sound => (status_name(report.status), Exit::Success),
                Status::Unsound => (status_name(report.status), Exit::Faulty),
                Status::Undecided => (status_name(report.status), Exit::Undecided),
            },
        };
        self.exit = self.exit.max(if is_unwritten { Exit::Failure } else { exit });
        match self.counts.iter_mut().find(|(known, _)| *known == label) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((label, 1)),
        }
    }

    /// The summary, if there was more than one problem.
    pub fn summary(&self) -> Option<String> {
        let total: u64 = self.counts.iter().map(|(_, count)| count).sum();
        let parts: Vec<_> = self.counts.iter().map(|(label, count)| format!("{count} {label}")).collect();
        (total > 1).then(|| {
            format!("{total} problems in {:.2} s: {}", self.started.elapsed().as_secs_f64(), parts.join(", "))
        })
    }
}
