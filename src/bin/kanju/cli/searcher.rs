//! One thread of a batch: from an input to its words and its files.

use crossbeam_channel::Sender;
use kanju::format::Record;
use kanju::report::{self, Tone, Words, terminal, text};
use kanju::request::{Context, Error, Job, Outcome, Request, Size};
use kanju::response::Response;
use kanju::solve::{Event, Progress};
use kanju::{Work, harmless};

use super::exit;
use super::files::{Destination, Saved};
use super::index;
use super::inputs::{Input, Source};
use super::meter::{ProgressMeter, QUIET};
use super::printer::Done;

/// An input, and the place for its result.
pub type QueuedInput = (Input, Sender<Done>);

/// What every thread of a batch needs.
pub struct Searcher<'a> {
    /// What is asked about each input.
    pub request: Request,
    pub context: Context,
    pub size: Size,
    pub words: Words,
    pub is_json: bool,
    /// Whether there is only one problem.
    pub is_alone: bool,
    pub destinations: &'a [Destination<'a>],
    pub meter: &'a ProgressMeter,
}

impl Searcher<'_> {
    pub fn search(&self, queued: impl Iterator<Item = QueuedInput>) {
        let mut runner = exit::runner(self.words);
        for (Input { source, record }, place) in queued.take_while(|_| !self.context.cancel.is_cancelled()) {
            let outcome = match self.job(record) {
                Ok(job) => {
                    let mut untold = String::new();
                    let work = job.work().map(|work| &**work);
                    runner.run_with_progress(&job, |progress| self.show(&source, work, progress, &mut untold))
                }
                Err(outcome) => *outcome,
            };
            let _ = place.send(self.finish(&source, outcome));
        }
    }

    /// The job for a record, or else the outcome of having none.
    fn job(&self, record: Result<Record, Error>) -> Result<Job, Box<Outcome>> {
        let job = record.and_then(|record| Job::of_record(record, &self.request, &self.context));
        let mut job = job.map_err(Outcome::Invalid)?;
        job.size = self.size;
        let own_text = || job.kif().map(|kif| kif.to_string()).unwrap_or_default();
        let admitted = self.destinations.iter().try_for_each(|destination| destination.admit(own_text));
        admitted.map_err(|error| Outcome::Failed(job.work().cloned(), error))?;
        Ok(job)
    }

    /// Shows the faults of a long search as they come. Those of its first moments wait in `untold`,
    /// since a quick search is about to print them anyway.
    fn show(&self, source: &Source, work: Option<&Work>, progress: &Progress, untold: &mut String) {
        self.meter.searching(progress);
        // Blemishes can wait for the report, and would bury the faults.
        if let (Some(work), Event::Finding { main, finding }) = (work, &progress.event)
            && !finding.is_tolerated
        {
            if !self.is_alone {
                *untold += &format!("{}\n", harmless(&source.to_string()));
            }
            let indent = if self.is_alone { 0 } else { 2 };
            *untold += &terminal::new_finding(self.words, work, main, finding, indent);
        }
        if let Event::Sound(found) = &progress.event {
            *untold += &terminal::new_work(self.words, work, found);
        }
        if !untold.is_empty() && progress.statistics.elapsed > QUIET {
            self.meter.found(&std::mem::take(untold));
        }
    }

    /// Puts an outcome into words, and saves its files.
    pub fn finish(&self, source: &Source, outcome: Outcome) -> Done {
        if matches!(&outcome, Outcome::Selected(_, selected) if !selected.is_listed()) {
            return self.pass_over(source, outcome);
        }
        let words = self.words;
        let needs_sheet = !self.is_json || !self.destinations.is_empty();
        let sheet = needs_sheet.then(|| report::sheet(words, &outcome)).flatten();
        let text = match (&outcome, &sheet) {
            _ if self.is_json => {
                let response =
                    Response::new(Words::PLAIN, &source.shown, self.request.task.command(), &outcome);
                response.json_lines(source.id.as_ref())
            }
            (Outcome::Scanned(game), _) if game.lists_puzzles() => {
                report::puzzles(words, &source.shown, game)
            }
            (Outcome::ProblemSet(_), Some(sheet)) => text::booklet(sheet),
            (_, Some(sheet)) => {
                text::sheet(if source.is_argument && self.is_alone { "" } else { &source.shown }, sheet)
            }
            (_, None) => String::new(),
        };
        let was_interrupted =
            self.context.cancel.is_cancelled() && outcome.statistics().is_none_or(|it| it.was_limited);
        let mut saved = Vec::new();
        let mut row = None;
        for destination in self.destinations {
            let files = destination.write(source, &outcome, sheet.as_ref(), was_interrupted);
            let page = if let [Saved::Wrote(path)] = &files[..] {
                path.strip_prefix(&destination.path).ok()
            } else {
                None
            };
            if destination.index().is_some() && !matches!(files[..], [Saved::KeptOld(_)]) {
                row = Some(match (&sheet, outcome.error()) {
                    (Some(sheet), _) => index::row(page, source, &sheet.credits, &sheet.headline, sheet.tone),
                    (None, error) => index::row(
                        None,
                        source,
                        &[],
                        &error.map(|it| words.error(it)).unwrap_or_default(),
                        Tone::Bad,
                    ),
                });
            }
            saved.extend(files);
        }
        Done { source: source.to_string(), outcome, text, saved, row }
    }

    /// The result for a work that `find` does not list. If an earlier run saved a page for it, the index must no
    /// longer say that it matches.
    fn pass_over(&self, source: &Source, outcome: Outcome) -> Done {
        let mut saved = Vec::new();
        let mut row = None;
        for destination in self.destinations {
            let old = destination.pass_over(source, self.context.cancel.is_cancelled());
            if destination.index().is_some()
                && let [Saved::LeftOver(path)] = &old[..]
                && let Some(sheet) = report::sheet(self.words, &outcome)
            {
                let page = path.strip_prefix(&destination.path).ok();
                row = Some(index::row(page, source, &sheet.credits, &sheet.headline, sheet.tone));
            }
            saved.extend(old);
        }
        Done { source: source.to_string(), outcome, text: String::new(), saved, row }
    }
}
