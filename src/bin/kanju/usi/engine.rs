//! The engine: it holds the options, the position and the solver, and obeys one command at a time.

use std::time::Duration;

use kanju::shogi::Color;
use kanju::solve::{Cancel, Event, Line, Progress};
use kanju::{Move, Note, Position, Verdict, Work};

use super::command::{Command, Go};
use super::options::UsiOptions;
use super::output::{self, remark};
use crate::job::defaults::LONGEST_LINE;
use crate::job::error::Error;
use crate::job::outcome::Outcome;
use crate::job::run::{Job, Task};
use crate::job::settings::Branches;
use crate::job::slot::Slot;
use crate::report::words::Words;

/// How the front end steers a `go` while it runs.
pub struct Control<'a> {
    pub cancel: Cancel,
    /// How much of its time has gone by.
    pub spent: &'a dyn Fn() -> Duration,
    /// Hears of each better mating line, and the proved bound on the length.
    pub on_mate: &'a mut dyn FnMut(&Line, usize),
}

pub struct Engine {
    /// Prints whole lines to the client.
    say: fn(&str),
    options: UsiOptions,
    /// The last position sent, or why there is none.
    position: Result<(Position, Vec<Move>), String>,
    slot: Slot,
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

impl Engine {
    pub fn new(say: fn(&str)) -> Self {
        let slot = Slot::new(move |warning| say(&remark(&cause(&warning))));
        Self { say, options: UsiOptions::default(), position: Err("no position was given".to_owned()), slot }
    }

    fn remark(&self, text: &str) {
        (self.say)(&remark(text));
    }

    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Usi => {
                let id = [
                    format!("id name Kanju {}", env!("CARGO_PKG_VERSION")),
                    "id author The Kanju developers".into(),
                ];
                (self.say)(&[&id[..], &UsiOptions::declarations(), &["usiok".into()]].concat().join("\n"));
            }
            Command::IsReady => {
                if let Err(error) = self.slot.with(self.options.settings().size(), |_| {}) {
                    self.remark(&cause(&error));
                }
                (self.say)("readyok");
            }
            Command::SetOption { name, value } => {
                if let Err(cause) = self.options.set(&name, &value) {
                    self.remark(&cause);
                }
            }
            Command::Position(text) => {
                self.position = Position::parse_with_moves(&text).map_err(|error| error.to_string())
            }
            Command::Overlong(start) => {
                let cause = format!("a line longer than {LONGEST_LINE} bytes was ignored");
                self.remark(&cause);
                if matches!(Command::parse(&start), Command::Position(_)) {
                    self.forget_position(&cause);
                }
            }
            Command::Unknown(word) => self.remark(&format!("unknown command {word}")),
            Command::Go(_) | Command::Stop | Command::PonderHit(_) | Command::Quit | Command::Nothing => {}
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
    pub fn time_for(&self, go: &Go) -> Option<Duration> {
        go.time_for(self.turn()?)
    }

    /// The lines that sum up a search, and its answer. There is one, whatever goes wrong.
    pub fn go(&mut self, go: &Go, mut control: Control) -> (Vec<String>, String) {
        let outcome = match self.search(go, &mut control) {
            Ok(outcome) => outcome,
            Err(cause) => Outcome::Invalid(Error::Request(cause)),
        };
        let (Some(work), Some(solution)) = (outcome.work(), outcome.solution()) else {
            let lines = outcome.error().map(|error| remark(&cause(error)));
            return (lines.into_iter().collect(), output::answer(go.mate, Verdict::Unknown, &[]));
        };
        let mut lines = output::summary(solution, is_defending(work), self.options.multi_pv as usize);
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

    fn search(&mut self, go: &Go, control: &mut Control) -> Result<Outcome, String> {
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
        let solve = Task::Solve(Branches::default(), only);
        let check = Task::Check(Branches::default(), self.options.soundness());
        let own = self.run(work.clone(), if checks_soundness { &check } else { &solve }, go, 0, control);

        // With no mate of its own, a side in check may be the one that is being mated.
        let mut turned = work.clone();
        turned.problem = turned.problem.checked_side_defends();
        let Some(spent) =
            own.solution().filter(|it| it.verdict == Verdict::NoMate).map(|it| it.statistics.nodes)
        else {
            return Ok(own);
        };
        if go.mate || turned.problem == work.problem {
            return Ok(own);
        }
        let other = self.run(turned, &solve, go, spent, control);
        Ok(if other.solution().is_some_and(|it| it.verdict == Verdict::Mate) { other } else { own })
    }

    /// Runs a job within what is left of the limits of `go`, of which `spent` nodes are gone.
    fn run(&mut self, work: Work, task: &Task, go: &Go, spent: u64, control: &mut Control) -> Outcome {
        let defending = is_defending(&work);
        let settings = self.options.settings();
        let mut job = match Job::of_work(work, task, &settings, &self.options.context(control.cancel.clone()))
        {
            Ok(job) => job,
            Err(error) => return Outcome::Invalid(error),
        };
        // Making the solver takes some of the time.
        if let Err(error) = self.slot.with(settings.size(), |_| {}) {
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
        let is_ranking = self.options.multi_pv > 1;
        job.run(&mut self.slot, settings.size(), |progress: &Progress| {
            // This comes first, so that a client that stops on seeing a mate gets it.
            if let Event::Mate { line, at_most } = &progress.event {
                (control.on_mate)(line, *at_most);
            }
            say(&output::progress(progress, defending, is_ranking));
        })
    }
}

fn is_defending(work: &Work) -> bool {
    work.problem.position().turn() != work.problem.attacker()
}
