//! Keeping count of a batch: the summary and the exit code.

use std::time::Instant;

use kanju::Verdict;
use kanju::solve::Fit;

use super::exit::Exit;
use kanju::report::{Words, name, say};
use kanju::request::Outcome;

pub struct BatchTally {
    started: Instant,
    total: u64,
    has_games: bool,
    /// By the name of each count's message.
    counts: Vec<(&'static str, usize)>,
    pub exit: Exit,
}

impl BatchTally {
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
        match outcome {
            Outcome::Invalid(_) => self.add("invalid", 1),
            Outcome::Failed(..) => self.add("failed", 1),
            Outcome::Solved(_, solution, _) if solution.verdict == Verdict::Unknown => {
                self.add("undecided", 1)
            }
            Outcome::Solved(_, solution, _) => self.add(name(solution.verdict), 1),
            Outcome::Checked(_, report, _) => self.add(name(report.status), 1),
            Outcome::Graded(..) | Outcome::ProblemSet(_) => {}
            Outcome::Selected(_, selected) => {
                self.add("matching", usize::from(selected.selection.is_match == Some(true)));
                match selected.selection.is_match {
                    Some(true) => {}
                    Some(false) => self.add("other", 1),
                    None => self.add("undecided", 1),
                }
            }
            Outcome::Made(_, made) => {
                self.add("sound", made.variants.counts.sound);
                self.add("undecided", made.variants.counts.undecided);
            }
            Outcome::Scanned(game) => {
                let with = |missed| game.positions.iter().filter(|scanned| scanned.missed == missed).count();
                self.has_games = true;
                self.add("positions", game.record.moves.len() + 1 - game.first_ply);
                self.add("missed", with(Some(true)));
                if game.scanning.compose {
                    self.add("attacks", game.composed.len());
                    self.add("puzzles", game.problems().count());
                } else if game.lists_puzzles() {
                    self.add("puzzles", game.wanted().count());
                }
                let open_themes = game.with_open_themes().filter(|scanned| scanned.missed.is_some());
                self.add("undecided", with(None) + open_themes.count());
            }
        }
        if matches!(outcome.fit(), Some((_, Fit::Unmet))) {
            self.add("unmet", 1);
        }
        self.total += 1;
        self.exit = self.exit.max(Exit::of(outcome));
    }

    /// Whether it is a search of a collection in which no work has matched.
    fn found_none(&self) -> bool {
        self.counts.contains(&("matching", 0))
    }

    /// How the whole batch ends.
    pub fn final_exit(&self) -> Exit {
        if self.exit == Exit::Success && self.found_none() { Exit::Faulty } else { self.exit }
    }

    /// The summary, if there was more than one problem, or one that is not shown.
    pub fn summary(&self, words: Words) -> Option<String> {
        (self.total > 1 || self.found_none()).then(|| {
            let parts = words.list(
                self.counts.iter().map(|&(id, count)| say!(words, format!("tally-{id}"), count = count)),
            );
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
