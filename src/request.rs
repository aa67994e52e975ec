//! A request to solve, check or grade, as `serve` and the page send it in JSON.

use kanju::{Framing, Notation, Options, Progress, Records, Solver};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::defaults::{self, CONVENTIONS, COOKS, HANDS, LENGTHS, NOTATIONS};
use crate::report::graded::{Answer, Graded};
use crate::report::outcome::{Outcome, Work};
use crate::report::words::Trouble;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Solve,
    Check,
    Grade,
}

/// Moves in any notation, as one text or a list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected moves as a text or a list of texts")]
enum Moves {
    Text(String),
    List(Vec<String>),
}

impl Moves {
    fn text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::List(moves) => moves.join(" "),
        }
    }
}

/// The fields have the names of the flags. One that is left out keeps its usual value.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Request {
    #[serde(rename = "id")]
    _id: Option<IgnoredAny>,
    pub command: Command,
    sfen: String,
    answer: Option<Moves>,
    solution: Option<Moves>,
    stated: Option<std::num::NonZeroU16>,
    time: Option<f64>,
    nodes: Option<u64>,
    pub threads: Option<std::num::NonZeroUsize>,
    pub hash: Option<std::num::NonZeroUsize>,
    convention: Option<String>,
    length: Option<String>,
    #[serde(alias = "defender_hand")]
    defender_hand: Option<String>,
    #[serde(alias = "checked_side_defends")]
    checked_side_defends: Option<bool>,
    ply: Option<usize>,
    verify: Option<bool>,
    notation: Option<String>,
    cooks: Option<String>,
    #[serde(default, alias = "first_cook")]
    first_cook: bool,
    #[serde(default)]
    full: bool,
    depth: Option<std::num::NonZeroU8>,
    #[serde(default)]
    whole: bool,
}

/// A request that has been read.
pub struct Task {
    pub command: Command,
    pub work: Work,
    answer: Option<Answer>,
    pub options: Options,
    pub notation: Option<Notation>,
}

pub enum Reply {
    Outcome(Box<Outcome>),
    Graded(Graded),
}

/// A fault in the request itself, which only a programmer reads.
fn fault(text: String) -> Trouble {
    Trouble::new(move |_| text.clone())
}

fn choose<T: Copy>(field: &str, choices: &[(&str, T)], name: Option<String>) -> Result<Option<T>, Trouble> {
    let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    let find = |name: String| choices.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
    name.map(|name| find(name).ok_or_else(|| fault(format!("{field} is one of {}", names())))).transpose()
}

/// Makes `options` ask for a full report.
pub fn ask_for_all(options: &mut Options) {
    (options.full, options.variations) = (true, true);
    options.variation_depth.get_or_insert(defaults::DEPTH);
}

impl Request {
    /// `options` and `framing` are the usual values.
    pub fn read(self, mut options: Options, mut framing: Framing) -> Result<Task, Trouble> {
        if let Some(seconds) = self.time {
            options.time = defaults::time_limit(seconds).map_err(|why| fault(format!("time: {why}")))?;
        }
        options.nodes = self.nodes.or(options.nodes).filter(|&nodes| nodes > 0);
        options.convention =
            choose("convention", &CONVENTIONS, self.convention)?.unwrap_or(options.convention);
        options.length = choose("length", &LENGTHS, self.length)?.unwrap_or(options.length);
        options.verify = self.verify.unwrap_or(options.verify);
        options.first_cook = self.first_cook;
        options.variation_depth = self.depth.map(|depth| depth.get().into());
        if self.full && self.command == Command::Check {
            ask_for_all(&mut options);
        }
        framing.defender_hand =
            choose("defender-hand", &HANDS, self.defender_hand)?.unwrap_or(framing.defender_hand);
        framing.checked_side_defends = self.checked_side_defends.unwrap_or(framing.checked_side_defends);
        framing.ply = self.ply.or(framing.ply);
        framing.mating_moves_solve = self.command != Command::Solve && self.solution.is_none();

        let mut records = Records::new(self.sfen.as_bytes(), framing.defender_hand);
        let record =
            records.next().ok_or(Trouble::plain("error-no-problem"))?.map_err(|error| error.reason)?;
        if records.next().is_some() {
            return Err(Trouble::plain("error-several"));
        }
        let mut work = Work::new(record, framing)?;
        if let Some(solution) = self.solution {
            let (mut readings, cause) = work.problem.position().read_answer(&solution.text());
            if let Some(cause) = cause.as_ref().filter(|cause| !cause.is_illegal_move()) {
                return Err(fault(format!("solution: {cause}")));
            }
            (work.claims.solution, work.claims.broken_move) =
                (readings.swap_remove(0), cause.map(|it| it.to_string()));
        }
        work.claims.length = self.stated.map(|stated| stated.get().into()).or(work.claims.length);
        work.claims.cooks_within_length = choose("cooks", &COOKS, self.cooks)?.unwrap_or(false);
        let answer = match (self.command, self.answer) {
            (Command::Grade, Some(answer)) => Some(Answer::read(&work, &answer.text(), self.whole)?),
            (Command::Grade, None) => return Err(fault("grade needs an answer".to_owned())),
            _ => None,
        };
        Ok(Task {
            command: self.command,
            work,
            answer,
            options,
            notation: choose("notation", &NOTATIONS, self.notation)?,
        })
    }
}

/// Solves a problem, or with `is_check` checks it.
pub fn decide(
    solver: &mut Solver,
    work: Work,
    is_check: bool,
    options: &Options,
    report: impl FnMut(&Progress),
) -> Outcome {
    let work = Work { convention: options.convention, ..work };
    if is_check {
        let found = solver.check_with_progress(&work.problem, &work.claims, options, report);
        Outcome::Checked(work, found, options.full)
    } else {
        let solution = solver.solve_recorded(&work.problem, &work.claims, options, report);
        Outcome::Solved(work, solution)
    }
}

impl Task {
    pub fn run(&self, solver: &mut Solver, options: &Options, report: impl FnMut(&Progress)) -> Reply {
        match &self.answer {
            Some(answer) => Reply::Graded(answer.grade(solver, &self.work, options)),
            None => Reply::Outcome(Box::new(decide(
                solver,
                self.work.clone(),
                self.command == Command::Check,
                options,
                report,
            ))),
        }
    }
}
