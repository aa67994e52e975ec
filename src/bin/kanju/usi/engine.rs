//! The engine: it holds the options, the position and the solver, and obeys one command at a time.

use std::time::Duration;

use kanju::report::Words;
use kanju::request::{Context, Error, Job, Outcome, Request, Runner, Task};
use kanju::shogi::Color;
use kanju::solve::{Cancel, Event, Progress};
use kanju::{Move, Note, Position, Verdict, Work};

use super::command::{Go, LONGEST_LINE, UsiCommand};
use super::options::UsiOptions;
use super::output::{self, remark};

/// How often a search lets the front end look at the client's lines. A browser must leave its stack for that.
const TICK: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 50 } else { 20 });

/// How the front end steers a `go` while it runs.
pub struct Control<'a> {
    pub cancel: Cancel,
    /// How much of its time has gone by.
    pub spent: &'a dyn Fn() -> Duration,
    /// Is called at each tick.
    pub tick: &'a dyn Fn(),
}

pub struct UsiEngine {
    /// Prints whole lines to the client.
    say: fn(&str),
    options: UsiOptions,
    /// The last position sent, or why there is none.
    position: Result<(Position, Vec<Move>), String>,
    runner: Runner,
}

/// An error by the names of the options.
fn cause(error: &Error) -> String {
    match error {
        Error::SetUp(error) => format!("cannot set up the search with these Threads and USI_Hash: {error}"),
        Error::SmallTable { wanted, granted } => {
            format!("cannot allocate USI_Hash={wanted} MB; using {granted} MB")
        }
        _ => Words::PLAIN.error(error),
    }
}

impl UsiEngine {
    pub fn new(say: fn(&str)) -> Self {
        let runner = Runner::new(move |warning| say(&remark(&cause(&warning))));
        Self {
            say,
            options: UsiOptions::default(),
            position: Err("no position was given".to_owned()),
            runner,
        }
    }

    fn remark(&self, text: &str) {
        (self.say)(&remark(text));
    }

    pub fn obey(&mut self, command: UsiCommand) {
        match command {
            UsiCommand::Usi => {
                let id = [
                    format!("id name Kanju {}", env!("CARGO_PKG_VERSION")),
                    "id author The Kanju developers".into(),
                ];
                (self.say)(&[&id[..], &UsiOptions::declarations(), &["usiok".into()]].concat().join("\n"));
            }
            UsiCommand::IsReady => {
                if let Err(error) = self.runner.prepare(self.options.settings().size()) {
                    self.remark(&cause(&error));
                }
                (self.say)("readyok");
            }
            UsiCommand::SetOption { name, value } => {
                if let Err(cause) = self.options.set(&name, &value) {
                    self.remark(&cause);
                }
            }
            UsiCommand::Position(text) => {
                self.position = Position::parse_with_moves(&text).map_err(|error| error.to_string())
            }
            UsiCommand::Overlong(start) => {
                let cause = format!("a line longer than {LONGEST_LINE} bytes was ignored");
                self.remark(&cause);
                if matches!(UsiCommand::parse(&start), UsiCommand::Position(_)) {
                    self.forget_position(&cause);
                }
            }
            UsiCommand::Unknown(word) => self.remark(&format!("unknown command {word}")),
            UsiCommand::Go(_)
            | UsiCommand::Stop
            | UsiCommand::PonderHit(_)
            | UsiCommand::Quit
            | UsiCommand::Nothing => {}
        }
    }

    pub fn forget_position(&mut self, cause: &str) {
        self.position = Err(cause.to_owned());
    }

    fn work(&self) -> Result<Work, String> {
        let (position, moves) = self.position.clone()?;
        let work = Work::new(position, &moves, self.options.settings().framing(false))
            .map_err(|error| error.to_string())?;
        for note in &work.notes {
            if let Note::PiecesMissing(hand) = note {
                self.remark(&format!(
                    "pieces are missing ({hand}); set DefenderHand to rest to give them to the defender"
                ));
            }
        }
        Ok(work)
    }

    /// The side to move, if there is a position.
    pub fn turn(&self) -> Option<Color> {
        let (start, moves) = self.position.as_ref().ok()?;
        Some(if moves.len() % 2 == 0 { start.turn() } else { !start.turn() })
    }

    /// The time that `go` allows the side to move.
    fn time_for(&self, go: &Go) -> Option<Duration> {
        go.time_for(self.turn()?)
    }

    /// The lines that sum up a search, and its answer. There is one, whatever goes wrong.
    pub fn go(&mut self, go: &Go, control: &Control) -> (Vec<String>, String) {
        let outcome = match self.search(go, control) {
            Ok(outcome) => outcome,
            Err(cause) => return (vec![remark(&cause)], output::answer(go.mate, Verdict::Unknown, &[])),
        };
        let (Some(work), Some(solution)) = (outcome.work(), outcome.solution()) else {
            let lines = outcome.error().map(|error| remark(&cause(error)));
            return (lines.into_iter().collect(), output::answer(go.mate, Verdict::Unknown, &[]));
        };
        let mut lines = output::summary(solution, is_defending(work), self.options.multi_pv as usize);
        lines.extend(work.notes.iter().filter_map(checked_side_remark));
        if let Outcome::Checked(_, report, _) = &outcome {
            lines.extend(output::soundness(report));
        }
        let is_cut_off = solution.verdict == Verdict::Mate && !solution.line.reaches_mate();
        (
            lines,
            output::answer(
                go.mate,
                if is_cut_off { Verdict::Unknown } else { solution.verdict },
                &solution.line,
            ),
        )
    }

    fn search(&mut self, go: &Go, control: &Control) -> Result<Outcome, String> {
        if let Some(limit) = &go.bad_limit {
            return Err(format!("go mate takes milliseconds or infinite, not '{limit}'"));
        }
        let work = self.work()?;
        let only = go.only.clone().filter(|only| !only.is_empty());
        if only
            .as_ref()
            .is_some_and(|only| !work.problem.position().legal_moves().iter().any(|mv| only.contains(mv)))
        {
            return Err("none of the searchmoves is legal".to_owned());
        }
        let checks_soundness =
            self.options.check_soundness && (go.mate || go.is_analysis()) && only.is_none();
        let solve = Task::Solve(self.options.solving());
        if checks_soundness && self.options.max_length > 0 {
            self.remark("MaxLength does not apply while CheckSoundness is on");
        }
        let task = if checks_soundness { Task::Check(self.options.checking()) } else { solve.clone() };
        let own = self.run(work.clone(), task, go, 0, control);

        // With no mate of its own, a side in check may be the one that is being mated.
        let mut turned = work.clone();
        turned.problem = turned.problem.checked_side_defends();
        let Some(spent) = own
            .solution()
            .filter(|it| matches!(it.verdict, Verdict::NoMate | Verdict::NotWithin))
            .map(|it| it.statistics.nodes)
        else {
            return Ok(own);
        };
        if go.mate || turned.problem == work.problem {
            return Ok(own);
        }
        let other = self.run(turned, solve, go, spent, control);
        Ok(if other.solution().is_some_and(|it| it.verdict == Verdict::Mate) { other } else { own })
    }

    /// Runs a job within what is left of the limits of `go`, of which `spent` nodes are gone.
    fn run(&mut self, work: Work, task: Task, go: &Go, spent: u64, control: &Control) -> Outcome {
        let defending = is_defending(&work);
        let is_ranking = self.options.multi_pv > 1;
        let info_interval = self.options.info_interval();
        let mut request = Request::new(task, "");
        request.settings = self.options.settings();
        let mut context = Context::default();
        context.cancel = control.cancel.clone();
        context.progress_interval = info_interval.min(TICK);
        context.ranks_first_moves = is_ranking;
        // Any other `go` gives that question all the limits that are left.
        context.notes_checked_side = go.mate;
        context.first_moves = go.only.clone().filter(|only| !only.is_empty());
        let mut job = match Job::of_work(work, &request, &context) {
            Ok(job) => job,
            Err(error) => return Outcome::Invalid(error),
        };
        // Making the solver takes some of the time.
        if let Err(error) = self.runner.prepare(job.size) {
            return Outcome::Failed(None, error);
        }
        let options = job.options_mut();
        options.time = self
            .time_for(go)
            .filter(|_| !go.is_pondering())
            .map(|time| time.saturating_sub((control.spent)()));
        options.nodes =
            go.nodes.into_iter().chain(options.nodes).min().map(|nodes| nodes.saturating_sub(spent));
        let say = self.say;
        let mut last_info = Duration::ZERO;
        let mut last_tick = Duration::ZERO;
        self.runner.run_with_progress(&job, |progress: &Progress| {
            let now = progress.statistics.elapsed;
            if matches!(progress.event, Event::Finding { .. }) || is_due(&mut last_info, info_interval, now) {
                say(&output::progress(progress, defending, is_ranking));
            }
            if is_due(&mut last_tick, TICK, now) {
                (control.tick)();
            }
        })
    }
}

/// Whether `interval` has passed since `last`, which then becomes `now`.
fn is_due(last: &mut Duration, interval: Duration, now: Duration) -> bool {
    let is_due = now.saturating_sub(*last) >= interval;
    if is_due {
        *last = now;
    }
    is_due
}

fn checked_side_remark(note: &Note) -> Option<String> {
    let fate = match note {
        Note::CheckedSideMated => "is mated against any defence",
        Note::CheckedSideMayBeMated => "may be mated",
        _ => return None,
    };
    Some(remark(&format!(
        "the side to move is in check, and {fate}; set CheckedSideDefends to true to solve that"
    )))
}

fn is_defending(work: &Work) -> bool {
    work.problem.position().turn() != work.problem.attacker()
}
