//! Keeping count of a batch: the summary and the exit code.

use std::time::Instant;

use kanju::{Status, Verdict};

use super::exit::Exit;
use crate::report::expected::Fit;
use crate::report::outcome::Outcome;
use crate::report::words::{Words, say};

pub struct Tally {
    started: Instant,
    total: u64,
    has_games: bool,
    /// By the id of each count's message.
    counts: Vec<(&'static str, usize)>,
    pub exit: Exit,
}

impl Tally {
    pub fn new() -> Self {
        Self { started: Instant::now(), total: 0, has_games: false, counts: Vec::new(), exit: Exit::Success }
    }

    fn add(&mut self, id: &'static str, more: usize) {
        match self.counts.iter_mut().find(|(known, _)| *known == id) {
            Some((_, count)) => *count += more,
            None => self.counts.push((id, more)),
        }
    }

    pub fn count(&mut self, outcome: &Outcome) {
        let (id, count, exit) = match outcome {
            Outcome::Invalid(_) => ("tally-invalid", 1, Exit::BadInput),
            Outcome::Failed(..) => ("tally-failed", 1, Exit::Failure),
            Outcome::Solved(_, solution) => match solution.verdict {
                Verdict::Mate => ("tally-mate", 1, Exit::Success),
                Verdict::NoMate => ("tally-nomate", 1, Exit::Success),
                Verdict::Unknown => ("tally-undecided", 1, Exit::Undecided),
            },
            Outcome::Checked(_, report, _) => match report.status {
                Status::Sound => ("tally-sound", 1, Exit::Success),
                Status::Unsound => ("tally-unsound", 1, Exit::Faulty),
                Status::Undecided => ("tally-undecided", 1, Exit::Undecided),
            },
            Outcome::Scanned(game) => {
                let with = |missed| game.chances.iter().filter(|chance| chance.missed == missed).count();
                self.has_games = true;
                self.add("tally-positions", game.record.moves.len() + 1);
                self.add("tally-missed", with(Some(true)));
                if game.sieve.is_set() {
                    self.add("tally-puzzles", game.wanted().count());
                }
                ("tally-undecided", with(None), if with(None) > 0 { Exit::Undecided } else { Exit::Success })
            }
        };
        self.add(id, count);
        let exit = match outcome.fit() {
            Some((_, Fit::Unmet)) => {
                self.add("tally-unmet", 1);
                Exit::Unmet
            }
            Some((_, Fit::Open)) => exit.max(Exit::Undecided),
            _ => exit,
        };
        (self.total, self.exit) = (self.total + 1, self.exit.max(exit));
    }

    /// The summary, if there was more than one problem.
    pub fn summary(&self, words: Words) -> Option<String> {
        (self.total > 1).then(|| {
            let parts = words.list(self.counts.iter().map(|&(id, count)| say!(words, id, count = count)));
            let seconds = format!("{:.2}", self.started.elapsed().as_secs_f64());
            say!(
                words,
                if self.has_games { "summary-games" } else { "summary" },
                count = self.total,
                seconds = seconds,
                parts = parts
            )
        })
    }
}
