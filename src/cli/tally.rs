//! Keeping count of a batch: the progress bar, the summary and the exit code.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use kanju::{Progress, Status, Verdict};

use super::Outcome;
use super::exit::Exit;
use crate::defaults::status_name;

/// A run shorter than this shows no progress bar.
const QUIET: Duration = Duration::from_millis(500);

/// The progress bar, on a terminal only. A stream's length is not known, so it has no end point.
pub struct Meter(Option<ProgressBar>, std::sync::atomic::AtomicU64);

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {pos} done {wide_msg}").ok();
        Self(
            style
                .filter(|_| io::stderr().is_terminal())
                .map(|style| ProgressBar::no_length().with_style(style)),
            0.into(),
        )
    }

    fn bar(&self) -> Option<&ProgressBar> {
        self.0.as_ref().filter(|bar| bar.elapsed() > QUIET)
    }

    pub fn is_shown(&self) -> bool {
        self.bar().is_some()
    }

    pub fn searching(&self, progress: &Progress) {
        if let Some(bar) = self.bar() {
            let found = if progress.mate {
                format!(", mate in {} so far", progress.line.len())
            } else {
                String::new()
            };
            bar.set_position(self.1.load(std::sync::atomic::Ordering::Relaxed));
            bar.set_message(format!("| {} nodes{found}", HumanCount(progress.statistics.nodes)));
            bar.tick();
        }
    }

    pub fn finished_one(&self) {
        let done = self.1.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1;
        self.bar().inspect(|bar| bar.set_position(done));
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        self.bar().inspect(|bar| bar.finish_and_clear());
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
