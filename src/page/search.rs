//! Running the page's jobs.
//!
//! The page is sent a sheet of all that is known whenever that grows. At each tick the search pauses, so that
//! its worker can hear that it is to stop.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board;
use super::languages::{Both, both};
use super::proved::ProvedFacts;
use crate::check::Finding;
use crate::compose::{self, Variant};
use crate::format::{Tree, UncheckedRecord};
use crate::report::sheet::{Role, Sheet, SheetEntry, Tone};
use crate::report::view::ShownSheet;
use crate::report::{self, Words, finding, graded, kif, made, name, say, view};
use crate::request::{
    Checking, Command, Context, Error, Grading, Job, Moves, Outcome, Request, Runner, Seconds, Task,
};
use crate::solve::{Event, Line, Progress};
use crate::work::WorkError;
use crate::{DefenderHand, Framing, Move, Note, Work};

/// The rows of new works that are sent while the search goes on.
const MOST_ROWS: usize = 24;

/// The searches that the page has a button for. `full` is a check with the tries and the needless pieces.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum PageCommand {
    Solve,
    Check,
    Full,
    Manuscript,
    Repair,
    Extend,
}

/// A result, or what is known of one so far.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PageReport {
    words: Both<WrittenReport>,
    /// The main line, if it reaches the mate.
    line: Option<Vec<Move>>,
    proved: ProvedFacts,
}

/// A result in one language.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct WrittenReport {
    sheet: ShownSheet,
    /// The diagram and the solution, with nothing but Kanju's remarks and branches.
    kif: String,
}

/// What a search sends while it runs.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SearchNews {
    progress: Both<String>,
    /// All that is known, whenever that has grown.
    report: Option<PageReport>,
}

/// How a search ended.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SearchEnd {
    report: Option<PageReport>,
    /// Whether it ran out of time or was stopped.
    is_limited: bool,
}

/// Kanju's judgement of an attempt.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GradedAttempt {
    grade: &'static str,
    /// The defence, if the attempt goes on.
    reply: Option<Move>,
    message: Both<String>,
}

fn page_report(work: &Work, proved: ProvedFacts, sheet_in: impl Fn(Words) -> Sheet) -> PageReport {
    let line = std::cell::OnceCell::new();
    let words = both(|words| {
        let sheet = sheet_in(words);
        let main = sheet.entries().find(|entry| entry.role == Role::Main && entry.is_mate);
        line.get_or_init(|| main.map(|entry| entry.moves.clone()));
        WrittenReport { sheet: view::sheet(&sheet), kif: kif::text(&kif::of_work(work, &sheet)) }
    });
    PageReport { words, line: line.into_inner().flatten(), proved }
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
    fn hear(&mut self, progress: &Progress, work: &Work, command: Command) -> Option<SearchNews> {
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
        let is_due = std::mem::take(&mut self.is_unsent) && command != Command::Grade;
        let report = is_due.then(|| page_report(work, self.proved(command), |words| self.sheet(words, work)));
        Some(SearchNews { progress: both(state), report })
    }

    fn proved(&self, command: Command) -> ProvedFacts {
        let mut facts = ProvedFacts::default();
        match (command, &self.mate) {
            (Command::Solve, Some((_, at_most))) => {
                facts.add_verdict(true);
                facts.add_upper_bound(*at_most);
            }
            (Command::Check, _) => facts.add_findings(self.found.iter().map(|(_, finding)| finding)),
            _ => facts.add_works(&self.made),
        }
        facts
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

/// The problem and what is claimed of it. The rest of the record is left out, since it can change while a
/// result stays. Only a command that `judges_solution` fails on one that cannot be read.
pub fn bare_work(mut work: UncheckedRecord, judges_solution: bool) -> Result<Work, Error> {
    work.leave_game();
    work.headers.retain(board::is_defender_first);
    let mut record = work.record()?;
    if let Some(error) = record.broken_move.take_if(|error| !error.reason.is_illegal_move())
        && judges_solution
    {
        return Err(WorkError::Solution { ply: record.moves.len() + 1, reason: error.reason }.into());
    }
    record.tree = Tree::default();
    record.tree.set_main_line(&record.moves);
    let mut work =
        Work::from_record(record, Framing { defender_hand: DefenderHand::Given, ..Framing::default() })?;
    // The page says that under the board, by the ply and not by a line of a file.
    work.notes.retain(|note| !matches!(note, Note::BrokenSolution(_)));
    Ok(work)
}

fn run(
    runner: &mut Runner,
    work: Work,
    task: Task,
    seconds: u32,
    tell: &mut dyn FnMut(SearchNews) -> bool,
) -> Result<Outcome, Error> {
    let mut request = Request::new(task, work.problem.position().to_string());
    request.settings.time = Some(Seconds((seconds > 0).then(|| Duration::from_secs(seconds.into()))));
    request.settings.defender_hand = Some(DefenderHand::Given);
    let context = Context {
        remember: true,
        shows_branches: true,
        progress_interval: Duration::from_millis(100),
        ..Context::default()
    };
    let job = Job::of_work(work, &request, &context)?;
    let mut so_far = SoFar::default();
    let outcome = runner.run_with_progress(&job, |progress| {
        let news = job.work().and_then(|work| so_far.hear(progress, work, request.task.command()));
        if news.is_some_and(&mut *tell) {
            context.cancel.cancel();
        }
    });
    match outcome {
        Outcome::Invalid(error) | Outcome::Failed(_, error) => Err(error),
        outcome => Ok(outcome),
    }
}

pub fn search(
    runner: &mut Runner,
    work: UncheckedRecord,
    command: PageCommand,
    seconds: u32,
    tell: &mut dyn FnMut(SearchNews) -> bool,
) -> Result<SearchEnd, Error> {
    let task = match command {
        PageCommand::Solve => Task::Solve(Default::default()),
        PageCommand::Check => Task::Check(Checking::default()),
        PageCommand::Full => Task::Check(Checking { full: true, ..Checking::default() }),
        PageCommand::Manuscript => Task::Check(Checking { manuscript: true, ..Checking::default() }),
        PageCommand::Repair => Task::Repair(Default::default()),
        PageCommand::Extend => Task::Extend(Default::default()),
    };
    let work = bare_work(work, task.command().needs_solution())?;
    let outcome = run(runner, work, task, seconds, tell)?;
    let report = outcome.work().map(|work| {
        let sheet = |words| report::sheet(words, &outcome).unwrap_or_else(|| Sheet::of_work(words, work));
        page_report(work, ProvedFacts::of(&outcome), sheet)
    });
    Ok(SearchEnd { report, is_limited: outcome.statistics().is_some_and(|it| it.was_limited) })
}

pub fn grade(
    runner: &mut Runner,
    work: UncheckedRecord,
    moves: &[Move],
    seconds: u32,
    tell: &mut dyn FnMut(SearchNews) -> bool,
) -> Result<GradedAttempt, Error> {
    let task = Task::Grade(Grading::new(Moves::List(moves.iter().map(Move::to_string).collect())));
    let Outcome::Graded(work, grade) = run(runner, bare_work(work, false)?, task, seconds, tell)? else {
        return Err(Error::SearchFailed);
    };
    let message = |words| {
        [graded::remarks(words, &work, &grade), vec![graded::message(words, &work, &grade)]]
            .concat()
            .join(" ")
    };
    Ok(GradedAttempt { grade: name(grade.mark), reply: grade.reply, message: both(message) })
}
