//! Solving, checking and grading for the page.
//!
//! The page stops a search by ending its worker, so it is sent a sheet of all that is known
//! whenever that grows.

use std::cell::RefCell;
use std::time::Duration;

use kanju::{Cause, DefenderHand, Extent, Framing, Move, Options, Progress, Solver};
use serde_json::{Value, json};

use super::{both, host};
use crate::defaults::HASH_MB;
use crate::report::outcome::Work;
use crate::report::sheet::{Entry, Role, Sheet};
use crate::report::words::{Trouble, Words, say};
use crate::report::{self, kif, view};
use crate::request::{Command, Reply, Request};

thread_local! {
    static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) };
}

fn shown(sheet: &Sheet) -> Value {
    json!({ "sheet": view::sheet(sheet), "kif": kif::utf8(&kif::text(sheet)) })
}

/// What a running search has told so far.
#[derive(Default)]
struct SoFar {
    /// The best mating line, and the proved bound on its length.
    mate: Option<(Vec<Move>, usize)>,
    found: Vec<Progress>,
    is_unsent: bool,
}

impl SoFar {
    fn hear(&mut self, progress: &Progress, work: &Work) {
        let is_finding = progress.finding.is_some() || progress.suspicion.is_some();
        if let Some(finding) = &progress.finding {
            let is_same =
                |it: &kanju::Finding| it.ply == finding.ply && it.line.first() == finding.line.first();
            self.found.retain(|earlier| !earlier.suspicion.as_ref().is_some_and(is_same));
        }
        if is_finding {
            // Findings come in bursts, so they wait for the next tick.
            self.found.push(progress.clone());
            self.is_unsent = true;
            return;
        }
        let mate = progress.at_most.map(|at_most| (progress.line.clone(), at_most));
        self.is_unsent |= std::mem::replace(&mut self.mate, mate) != self.mate;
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
            std::mem::take(&mut self.is_unsent).then(|| both(|words| shown(&self.sheet(words, work))));
        host::send(&json!({ "progress": both(state), "settled": progress.settled, "report": report }));
    }

    fn sheet(&self, words: Words, work: &Work) -> Sheet {
        let mut sheet = Sheet::of_work(words, "", work);
        let (proved, suspected): (Vec<_>, Vec<_>) = self.found.iter().partition(|it| it.finding.is_some());
        let [proved, suspected] = [proved, suspected].map(|found| {
            found.iter().filter_map(|it| report::live_entry(&sheet, work, it)).collect::<Vec<_>>()
        });
        let (faults, blemishes): (Vec<_>, Vec<_>) =
            proved.into_iter().partition(|entry| entry.role == Role::Fault);
        if !faults.is_empty() {
            (sheet.headline, sheet.tone) = (say!(words, "status-unsound"), report::sheet::Tone::Bad);
        }
        sheet.add(say!(words, "faults"), faults);
        if let Some((_, at_most)) = self.mate.as_ref().filter(|_| sheet.headline.is_empty()) {
            sheet.headline = say!(words, "progress-mate", plies = *at_most);
        }
        // A finding is proved only once its main line is.
        if let Some(told) = self.found.iter().rfind(|it| it.finding.is_some() && !it.line.is_empty()) {
            sheet.add(
                say!(words, "main-line"),
                vec![Entry::at(Role::Main, String::new(), &[], 1, &told.line)],
            );
        } else if let Some((line, at_most)) = &self.mate {
            let extent = if line.len() == *at_most { Extent::Bounded } else { Extent::Bare };
            let entry = sheet.mating(Entry::at(Role::Main, String::new(), &[], 1, line), extent);
            sheet.add(say!(words, "main-line-provisional"), vec![entry]);
        }
        sheet.add(say!(words, "suspicions"), suspected);
        sheet.add(say!(words, "blemishes"), blemishes);
        sheet
    }
}

pub fn run(request: Request, headers: Vec<(String, String)>) -> Result<Value, Trouble> {
    let (mut options, mut framing) = (Options::default(), Framing::default());
    (options.remember, options.variations) = (true, request.command != Command::Grade);
    options.progress_interval = Duration::from_millis(100);
    framing.defender_hand = DefenderHand::Given;
    let mut task = request.read(options, framing)?;
    task.work.record.headers = headers;
    let mut solver =
        SOLVER.take().map_or_else(|| Solver::new(HASH_MB as usize, 1), Ok).map_err(Cause::from)?;
    let mut so_far = SoFar::default();
    let reply = task.run(&mut solver, &task.options, |progress| so_far.hear(progress, &task.work));
    SOLVER.set(Some(solver));
    Ok(match reply {
        Reply::Outcome(outcome) => {
            json!({ "report": both(|words| report::sheet(words, "", &outcome).as_ref().map(shown)) })
        }
        Reply::Graded(graded) => {
            let message = |words| {
                [graded.remarks(words, &task.work), vec![graded.message(words, &task.work)]]
                    .concat()
                    .join(" ")
            };
            json!({ "grade": graded.names().0, "reply": graded.grade.reply, "message": both(message) })
        }
    })
}
