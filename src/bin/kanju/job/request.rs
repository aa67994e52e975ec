//! A job as `serve` and the page send it, in JSON.

use std::collections::BTreeMap;

use kanju::format::Record;
use kanju::{DefenderHand, Records, Work};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::Error;
use super::outcome::Command;
use super::run::{Job, Task};
use super::settings::{Branches, Context, Extending, Making, Puzzles, Repairing, Settings, Soundness};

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

#[derive(Deserialize)]
pub struct Request {
    #[serde(rename = "id")]
    _id: Option<IgnoredAny>,
    pub command: Command,
    sfen: String,
    answer: Option<Moves>,
    solution: Option<Moves>,
    #[serde(default)]
    whole: bool,
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(flatten)]
    branches: Branches,
    #[serde(flatten)]
    soundness: Soundness,
    #[serde(flatten)]
    puzzles: Puzzles,
    #[serde(flatten)]
    making: Making,
    #[serde(flatten)]
    repairing: Repairing,
    #[serde(flatten)]
    extending: Extending,
    /// What the fields above have not taken.
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

/// The record of a text that must hold exactly one.
fn only_record(text: &str, hand: DefenderHand) -> Result<Record, Error> {
    let mut records = Records::new(text.as_bytes(), hand);
    let record = records.next().ok_or(Error::NoProblem)?.map_err(|error| error.reason)?;
    if records.next().is_some() { Err(Error::SeveralProblems) } else { Ok(record) }
}

impl Request {
    /// `headers` are added to those of the problem's text.
    pub fn job(
        self,
        usual: Settings,
        context: &Context,
        headers: Vec<(String, String)>,
    ) -> Result<Job, Error> {
        if let Some(name) = self.unknown.keys().next() {
            return Err(Error::Request(format!("unknown field `{name}`")));
        }
        let settings = self.settings.over(usual);
        let task = match (self.command, self.answer) {
            (Command::Solve, _) => Task::Solve(self.branches, None),
            (Command::Check, _) => Task::Check(self.branches, self.soundness.clone()),
            (Command::Scan, _) => Task::Scan(self.branches, self.puzzles),
            (Command::Repair, _) => Task::Repair(self.making, self.repairing),
            (Command::Extend, _) => Task::Extend(self.making, self.extending),
            (Command::Grade, Some(answer)) => Task::Grade { answer: answer.text(), is_whole: self.whole },
            (Command::Grade, None) => return Err(Error::Request("grade needs an answer".to_owned())),
        };
        let mut record = only_record(&self.sfen, settings.hand())?;
        record.headers.extend(headers);
        if self.command == Command::Scan {
            return Job::new(record, &task, &settings, context);
        }
        let needs_solution = self.command.needs_solution() && self.solution.is_none();
        let mut work = Work::from_record(record, settings.framing(needs_solution))?;
        if let Some(solution) = self.solution {
            work = work.with_solution(&solution.text())?;
        }
        work.claims.length = self.soundness.stated.map(|stated| stated.get().into()).or(work.claims.length);
        Job::of_work(work, &task, &settings, context)
    }
}
