//! One thread of a batch: from an input to its words and its files.

use crossbeam_channel::Sender;
use kanju::solve::{Event, Progress};
use kanju::{Verdict, Work};

use super::files::{Destination, Format};
use super::inputs::{Input, Source};
use super::meter::Meter;
use super::printer::Done;
use super::{exit, html};
use crate::job::outcome::Outcome;
use crate::job::run::{Job, Task};
use crate::job::settings::{Context, Settings};
use crate::job::slot::Size;
use crate::report::sheet::{Sheet, Tone};
use crate::report::words::{Language, Words};
use crate::report::{self, checked, json, scanned, text};

/// An input, and the place for its result.
pub type Order = (Input, Sender<Done>);

/// What every thread of a batch needs.
pub struct Searcher<'a> {
    pub task: Task,
    pub settings: Settings,
    pub context: Context,
    pub size: Size,
    pub words: Words,
    pub is_json: bool,
    /// Whether there is only one problem.
    pub is_alone: bool,
    pub destinations: &'a [Destination],
    pub meter: &'a Meter,
}

impl Searcher<'_> {
    pub fn search(&self, orders: impl Iterator<Item = Order>) {
        let mut slot = exit::slot(self.words);
        for (Input { source, record }, place) in orders.take_while(|_| !self.context.cancel.is_cancelled()) {
            let outcome =
                match record.and_then(|record| Job::new(record, &self.task, &self.settings, &self.context)) {
                    Ok(job) => job.run(&mut slot, self.size, |progress| {
                        self.show(job.work().map(|it| &**it), progress)
                    }),
                    Err(error) => Outcome::Invalid(error),
                };
            let _ = place.send(self.finish(&source, outcome));
        }
    }

    fn show(&self, work: Option<&Work>, progress: &Progress) {
        self.meter.searching(progress);
        // Blemishes can wait for the report, and would bury the faults.
        if let (Some(work), Event::Finding { main, finding }) = (work, &progress.event)
            && self.is_alone
            && self.meter.is_on_terminal()
            && !finding.is_tolerated
        {
            let sheet = Sheet::of_work(self.words, work);
            self.meter.found(&text::entry(&sheet, &checked::finding(&sheet, main, finding), 0));
        }
    }

    /// Puts an outcome into words, and saves its files.
    fn finish(&self, source: &Source, outcome: Outcome) -> Done {
        let words = self.words;
        let needs_sheet = !self.is_json || !self.destinations.is_empty();
        let sheet = needs_sheet.then(|| report::sheet(words, &outcome)).flatten();
        let text = match (&outcome, &sheet) {
            _ if self.is_json => {
                let english = Words::new(Language::En, None);
                json::lines(
                    source.id.as_ref(),
                    json::objects(english, &source.shown, self.task.command(), &outcome),
                )
            }
            (Outcome::Scanned(game), _) if game.puzzles.are_wanted() => {
                scanned::puzzles(words, &source.shown, game)
            }
            (_, Some(sheet)) => {
                text::sheet(if source.is_argument && self.is_alone { "" } else { &source.shown }, sheet)
            }
            (_, None) => String::new(),
        };
        let is_undecided = outcome.solution().is_some_and(|solution| solution.verdict == Verdict::Unknown);
        let mut written = Vec::new();
        let mut row = None;
        for destination in self.destinations {
            let wanted = sheet.as_ref().filter(|_| !is_undecided || destination.format == Format::Html);
            let saved = wanted.map(|sheet| destination.write(source, sheet));
            if destination.index().is_some() {
                let page = saved.iter().flatten().find_map(|path| path.strip_prefix(&destination.path).ok());
                row = Some(match &sheet {
                    Some(sheet) => html::row(page, source, &sheet.credits, &sheet.headline, sheet.tone),
                    None => {
                        let error = outcome.error().map(|error| words.error(error)).unwrap_or_default();
                        html::row(None, source, &[], &error, Tone::Bad)
                    }
                });
            }
            written.extend(saved);
        }
        Done { source: source.to_string(), outcome, text, written, row }
    }
}
