//! Running the page's jobs.
//!
//! The page is sent a sheet of all that is known whenever that grows. At each tick the search pauses, so that
//! its worker can hear that it is to stop.

use std::time::Duration;

use serde_json::{Value, json};

use super::languages::{self, both};
use crate::check::Finding;
use crate::compose::{self, Variant};
use crate::report::sheet::{Role, Sheet, SheetEntry, Tone};
use crate::report::{self, Words, finding, graded, kif, made, manuscript, name, say, view};
use crate::request::{Command, Context, Error, Job, Outcome, Request, Runner, Seconds, Settings};
use crate::solve::{Event, Line, Progress};
use crate::{DefenderHand, Move, Work};

/// The rows of new works that are sent while the search goes on.
const MOST_ROWS: usize = 24;

fn shown(work: &Work, sheet: &Sheet) -> Value {
    let main = sheet.entries().find(|entry| entry.role == Role::Main && entry.is_mate);
    json!({
        "sheet": view::sheet(sheet),
        "kif": kif::utf8(&kif::text(&kif::of_work(work, sheet))),
        "line": main.map(|entry| &entry.moves),
        "manuscript": (!sheet.manuscript.is_empty()).then(|| manuscript::text(sheet)),
    })
}

/// What a running search has told so far.
#[derive(Default)]
struct SoFar {
    /// The best mating line, and the proved bound on its length.
    mate: Option<(Line, usize)>,
    /// Each finding, with the main line that it concerns.
    found: Vec<(Vec<Move>, Finding)>,
    made: Vec<Variant>,
    is_unsent: bool,
}

impl SoFar {
    /// Gives what the page is to be sent now, if anything.
    fn hear(&mut self, progress: &Progress, work: &Work, command: Command) -> Option<Value> {
        match &progress.event {
            Event::Searching(_) => {}
            Event::Sound(found) => {
                self.made.push((**found).clone());
                self.is_unsent = true;
                return None;
            }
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
                return None;
            }
        }
        let Progress { settled, statistics, .. } = *progress;
        let state = |words: Words| {
            let id = match command {
                Command::Check => Some("progress-settled"),
                Command::Repair | Command::Extend => Some("progress-judged"),
                _ => None,
            };
            let open = id.zip(settled.filter(|&(settled, all)| settled < all));
            let settled = open.map(|(id, (settled, all))| say!(words, id, settled = settled, all = all));
            words.list(settled.into_iter().chain([say!(words, "progress-nodes", nodes = statistics.nodes)]))
        };
        let report =
            std::mem::take(&mut self.is_unsent).then(|| both(|words| shown(work, &self.sheet(words, work))));
        Some(json!({ "progress": both(state), "report": report }))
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
            sheet
                .add(say!(words, "main-line"), vec![SheetEntry::at(Role::Main, String::new(), &[], 1, main)]);
        } else if let Some((line, _)) = &self.mate {
            let entry = sheet.line(Role::Main, String::new(), &[], 1, line);
            sheet.add(say!(words, "main-line-provisional"), vec![entry]);
        }
        sheet.add(say!(words, "suspicions"), suspected);
        sheet.add(say!(words, "blemishes"), blemishes);
        let rows = compose::rows(self.made.clone());
        let entries = rows.iter().take(MOST_ROWS).map(|row| made::entry(words, work.problem.attacker(), row));
        sheet.add(String::new(), entries.collect());
        sheet
    }
}

pub fn run(
    runner: &mut Runner,
    mut request: Request,
    headers: Vec<(String, String)>,
    tell: &mut dyn FnMut(Value) -> bool,
) -> Result<Value, Error> {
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
    request.settings = request.settings.over(usual);
    let mut record = request.record()?;
    record.headers.extend(headers);
    let job = Job::of_record(record, &request, &context)?;
    let mut so_far = SoFar::default();
    let outcome = runner.run_with_progress(&job, |progress| {
        let news = job.work().and_then(|work| so_far.hear(progress, work, request.task.command()));
        if news.is_some_and(&mut *tell) {
            context.cancel.cancel();
        }
    });
    let report = || both(|words| Some(shown(outcome.work()?, &report::sheet(words, &outcome)?)));
    let is_limited = outcome.statistics().is_some_and(|it| it.was_limited);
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
        _ => json!({ "report": report(), "isLimited": is_limited }),
    })
}
