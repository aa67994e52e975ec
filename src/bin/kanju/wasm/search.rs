//! Solving, checking and grading for the page.
//!
//! The page stops a search by ending its worker, so it is sent a sheet of all that is known
//! whenever that grows.

use std::cell::RefCell;
use std::time::Duration;

use kanju::check::Finding;
use kanju::solve::{Event, Line, Progress};
use kanju::{DefenderHand, Move, Work};
use serde_json::{Value, json};

use super::host;
use super::languages::{self, both};
use crate::job::error::Error;
use crate::job::outcome::Outcome;
use crate::job::request::Request;
use crate::job::run::Job;
use crate::job::settings::{Context, Seconds, Settings};
use crate::job::slot::Slot;
use crate::report::sheet::{Entry, Role, Sheet, Tone};
use crate::report::words::{Words, name, say};
use crate::report::{self, finding, graded, kif, view};

thread_local! {
    static SLOT: RefCell<Slot> = RefCell::new(Slot::new(drop));
}

fn shown(work: &Work, sheet: &Sheet) -> Value {
    json!({ "sheet": view::sheet(sheet), "kif": kif::utf8(&kif::text(&kif::of_work(work, sheet))) })
}

/// What a running search has told so far.
#[derive(Default)]
struct SoFar {
    /// The best mating line, and the proved bound on its length.
    mate: Option<(Line, usize)>,
    /// Each finding, with the main line that it concerns.
    found: Vec<(Vec<Move>, Finding)>,
    is_unsent: bool,
}

impl SoFar {
    fn hear(&mut self, progress: &Progress, work: &Work) {
        match &progress.event {
            Event::Searching(_) => {}
            Event::Mate { line, at_most } => {
                let earlier = self.mate.replace((line.clone(), *at_most));
                self.is_unsent |= earlier != self.mate;
            }
            Event::Finding { main, finding } => {
                let is_same = |it: &Finding| it.ply == finding.ply && it.line.first() == finding.line.first();
                self.found.retain(|(_, earlier)| earlier.is_proved() || !is_same(earlier));
                self.found.push((main.clone(), finding.clone()));
                // Findings come in bursts, so they wait for the next tick.
                self.is_unsent = true;
                return;
            }
        }
        let state = |words: Words| {
            let settled = progress
                .settled
                .map(|(settled, all)| say!(words, "progress-settled", settled = settled, all = all));
            words.list(settled.into_iter().chain([say!(
                words,
                "progress-nodes",
                nodes = progress.statistics.nodes
            )]))
        };
        let report =
            std::mem::take(&mut self.is_unsent).then(|| both(|words| shown(work, &self.sheet(words, work))));
        host::send(&json!({ "progress": both(state), "settled": progress.settled, "report": report }));
    }

    fn sheet(&self, words: Words, work: &Work) -> Sheet {
        let mut sheet = Sheet::of_work(words, work);
        let found = |wanted: fn(&Finding) -> bool| -> Vec<_> {
            self.found
                .iter()
                .filter(|(_, it)| wanted(it))
                .map(|(main, it)| finding::finding(&sheet, main, it))
                .collect()
        };
        let faults = found(Finding::is_fault);
        let suspected = found(|it| !it.is_proved());
        let blemishes = found(|it| it.is_proved() && it.is_tolerated);
        if !faults.is_empty() {
            sheet.headline = say!(words, "status-unsound");
            sheet.tone = Tone::Bad;
        } else if let Some((_, at_most)) = &self.mate {
            sheet.headline = say!(words, "progress-mate", plies = at_most);
        }
        sheet.add(say!(words, "faults"), faults);
        // A finding is proved only once its main line is.
        if let Some((main, _)) = self.found.iter().rfind(|(main, it)| it.is_proved() && !main.is_empty()) {
            sheet.add(say!(words, "main-line"), vec![Entry::at(Role::Main, String::new(), &[], 1, main)]);
        } else if let Some((line, _)) = &self.mate {
            let entry = sheet.line(Role::Main, String::new(), &[], 1, line);
            sheet.add(say!(words, "main-line-provisional"), vec![entry]);
        }
        sheet.add(say!(words, "suspicions"), suspected);
        sheet.add(say!(words, "blemishes"), blemishes);
        sheet
    }
}

pub fn job(request: Request, headers: Vec<(String, String)>) -> Result<Job, Error> {
    let usual = Settings {
        time: Some(Seconds(None)),
        defender_hand: Some(DefenderHand::Given),
        ..Settings::default()
    };
    let context = Context {
        remember: true,
        shows_branches: true,
        progress_interval: Duration::from_millis(100),
        ..Context::default()
    };
    request.job(usual, &context, headers)
}

pub fn run(request: Request, headers: Vec<(String, String)>) -> Result<Value, Error> {
    let job = job(request, headers)?;
    let mut so_far = SoFar::default();
    let hear = |progress: &Progress| job.work().into_iter().for_each(|work| so_far.hear(progress, work));
    let outcome = SLOT.with_borrow_mut(|slot| job.run(slot, Settings::default().size(), hear));
    Ok(match (&outcome, outcome.error()) {
        (_, Some(error)) => json!({ "error": languages::error(error) }),
        (Outcome::Graded(work, grade), _) => {
            let message = |words| {
                [graded::remarks(words, work, grade), vec![graded::message(words, work, grade)]]
                    .concat()
                    .join(" ")
            };
            json!({ "grade": name(grade.mark), "reply": grade.reply, "message": both(message) })
        }
        _ => {
            json!({ "report": both(|words| Some(shown(outcome.work()?, &report::sheet(words, &outcome)?))) })
        }
    })
}
