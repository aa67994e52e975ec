//! Running `same`: taking in every work, solving those that come without a solution, and finding the groups.
//!
//! ```
//! use kanju::DefenderHand;
//! use kanju::request::{Comparing, Comparison, Context, SourcedRecord};
//!
//! let list = "8k/9/8P/9/9/9/9/9/9 b G 1\nk8/9/P8/9/9/9/9/9/9 b G 1\nk8/9 b G 1";
//! let mut comparison = Comparison::new(Comparing::default())?;
//! SourcedRecord::all("list", list.as_bytes(), DefenderHand::Auto).for_each(|work| comparison.add(work));
//! let compared = comparison.run(&Context::default(), || {});
//! assert_eq!((compared.groups.len(), compared.left_out[0].source.as_str()), (1, "list:3"));
//! # Ok::<(), kanju::request::Error>(())
//! ```

use std::num::NonZeroUsize;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::context::Context;
use super::error::Error;
use super::fields::Request;
use super::job::Job;
use super::json;
use super::outcome::Outcome;
use super::reading::SourcedRecord;
use super::runner::Runner;
use super::settings::{Settings, Size};
use super::task::{Solving, Task};
use super::values::{Language, Seconds};
use crate::format::Id;
use crate::same::{Catalogue, Group, LineEnd};
use crate::solve::Solution;
use crate::work::WorkError;
use crate::{Move, Problem, Verdict, Work, platform};

/// A short search needs no more.
const HASH_MB_EACH: usize = 64;
/// The nodes for a work that comes without a solution.
const NODES: u64 = 100_000;

/// The settings of `same`, which finds the works that are alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Comparing {
    /// Seconds for solving each work that comes without a solution; 60 by default, and 0 for no limit.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub time: Option<Seconds>,
    /// Nodes for that; 100,000 by default, and 0 for no limit.
    #[cfg_attr(feature = "cli", arg(id = "same_nodes", long = "nodes", value_name = "N"))]
    #[cfg_attr(feature = "cli", arg(default_value = NODES.to_string()))]
    pub nodes: Option<u64>,
    /// The threads that search; by default one for each core.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub threads: Option<NonZeroUsize>,
    /// The language of the message and the errors.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub lang: Option<Language>,
}

impl Comparing {
    /// Reads the settings as [`Request::from_json`] does.
    ///
    /// # Errors
    /// If a field is unknown or has a bad value.
    pub fn from_json(fields: Map<String, Value>) -> Result<Self, Error> {
        json::settings(fields)
    }
}

/// What is kept of a work in order to name it.
#[derive(Clone, Debug)]
pub struct WorkLabel {
    pub(crate) source: String,
    pub(crate) id: Option<Id>,
    pub(crate) title: Option<String>,
    pub(crate) composer: Option<String>,
    pub(crate) sfen: String,
}

impl WorkLabel {
    fn new(source: String, work: &Work) -> Self {
        Self {
            source,
            id: work.record.id.clone(),
            title: work.record.title().map(str::to_owned),
            composer: work.record.composer().map(str::to_owned),
            sfen: work.problem.position().to_string(),
        }
    }
}

/// What a comparison found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Compared {
    /// The works that are alike. Their indexes are into `labels`.
    pub groups: Vec<Group>,
    /// The works that were compared.
    pub labels: Vec<WorkLabel>,
    /// How many of those have no proved solution, and were compared by their diagram alone.
    pub unsolved: usize,
    /// The inputs that could not be compared.
    pub left_out: Vec<LeftOut>,
}

/// An input that could not be compared.
#[derive(Debug)]
#[non_exhaustive]
pub struct LeftOut {
    /// Where it came from.
    pub source: String,
    /// What its table calls it.
    pub id: Option<Id>,
    /// Why.
    pub error: Error,
    /// Whether the search broke down. Otherwise the input is at fault.
    pub is_failure: bool,
}

/// The works that are to be compared.
pub struct Comparison {
    /// What is asked about a work whose line is not known.
    request: Request,
    works: Vec<WorkToCompare>,
    left_out: Vec<LeftOut>,
}

struct WorkToCompare {
    label: WorkLabel,
    problem: Problem,
    line: Vec<Move>,
    state: LineState,
}

/// What is known about the line of a work.
enum LineState {
    /// It is a whole solution, or empty because there is no mate.
    Settled,
    /// There is no line yet.
    Missing,
    /// The recorded line ends in this position, where blocks are left. It is whole only if they are futile.
    EndsAtBlocks(Box<Problem>),
    /// The recorded line is no solution, or the search failed.
    Refused { error: Error, is_failure: bool },
}

impl Comparison {
    /// One that has no works yet.
    ///
    /// # Errors
    /// If a setting is beyond its limit.
    pub fn new(Comparing { time, nodes, threads, .. }: Comparing) -> Result<Self, Error> {
        let mut request = Request::new(Task::Solve(Solving::default()), "");
        request.settings = Settings { time, nodes: nodes.or(Some(NODES)), threads, ..Settings::default() };
        request.validate()?;
        Ok(Self { request, works: Vec::new(), left_out: Vec::new() })
    }

    /// Adds a work. One that cannot be used comes back in [`Compared::left_out`].
    pub fn add(&mut self, SourcedRecord { source, id, record }: SourcedRecord) {
        let work =
            record.and_then(|record| Ok(Work::from_record(record, self.request.settings.framing(true))?));
        match work.and_then(|work| WorkToCompare::new(source.clone(), work)) {
            Ok(work) => self.works.push(work),
            Err(error) => self.left_out.push(LeftOut { source, id, error, is_failure: false }),
        }
    }

    /// Finds the groups. If `context` cancels it, the works that are not yet solved go by their diagram.
    /// `listen` is called on the caller's thread after each of its searches, and now and then during one.
    pub fn run(mut self, context: &Context, mut listen: impl FnMut()) -> Compared {
        self.search(context, &mut listen);
        let mut catalogue = Catalogue::default();
        let mut compared = Compared { left_out: self.left_out, ..Compared::default() };
        for WorkToCompare { label, problem, line, state } in self.works {
            if let LineState::Refused { error, is_failure } = state {
                compared.left_out.push(LeftOut { source: label.source, id: label.id, error, is_failure });
                continue;
            }
            let is_settled = matches!(state, LineState::Settled);
            compared.unsolved += usize::from(!is_settled);
            catalogue.add(&problem, if is_settled { &line } else { &[] });
            compared.labels.push(label);
        }
        Compared { groups: catalogue.groups(), ..compared }
    }

    /// Searches for each work that has a question. Each thread takes whole works.
    fn search(&mut self, context: &Context, listen: &mut dyn FnMut()) {
        let request = &self.request;
        let questions = self.works.iter().filter_map(WorkToCompare::question);
        let threads = questions.take(request.settings.size().threads).count();
        if threads == 0 {
            return;
        }
        let hash_mb = (platform::affordable_mb(HASH_MB_EACH * threads, threads) / threads).max(1);
        let waiting = Mutex::new(self.works.iter_mut());
        let next = || waiting.lock().next().filter(|_| !context.cancel.is_cancelled());
        let search = |listen: &mut dyn FnMut()| {
            let mut runner = Runner::default();
            while let Some(work) = next() {
                let job =
                    |problem: &Problem| Job::of_work(Work::from(problem.clone()), request, context).ok();
                let Some(mut job) = work.question().and_then(job) else { continue };
                job.size = Size { hash_mb, threads: 1 };
                match runner.run_with_progress(&job, |_| listen()) {
                    Outcome::Failed(_, error) => work.state = LineState::Refused { error, is_failure: true },
                    outcome => outcome.solution().into_iter().for_each(|solution| work.learn(solution)),
                }
                listen();
            }
        };
        platform::side_by_side((1..threads).map(|_| || search(&mut || {})), || search(listen));
    }
}

impl WorkToCompare {
    /// Fails if the recorded solution is plainly none. What is left of a mistyped one would match those of
    /// unrelated works.
    fn new(source: String, work: Work) -> Result<Self, Error> {
        let label = WorkLabel::new(source, &work);
        let Work { problem, claims, .. } = work;
        let line = claims.solution;
        if let Some(reason) = claims.illegal_move {
            return Err(WorkError::Solution { ply: line.len() + 1, reason }.into());
        }
        let state = match LineEnd::of(&problem, &line) {
            _ if line.is_empty() => LineState::Missing,
            LineEnd::Mate => LineState::Settled,
            LineEnd::Blocks(end) => LineState::EndsAtBlocks(end),
            LineEnd::NoCheck { ply } => return Err(Error::SolutionNoCheck(ply)),
            LineEnd::NoMate => return Err(Error::SolutionNoMate(line.len())),
        };
        Ok(Self { label, problem, line, state })
    }

    /// The position that must be solved before the line is known.
    fn question(&self) -> Option<&Problem> {
        match &self.state {
            LineState::Missing => Some(&self.problem),
            LineState::EndsAtBlocks(end) => Some(end),
            LineState::Settled | LineState::Refused { .. } => None,
        }
    }

    /// Takes in the solution of its [`question`](Self::question). One that is not proved changes nothing.
    fn learn(&mut self, solution: &Solution) {
        if !solution.proved && solution.verdict != Verdict::NoMate {
            return;
        }
        self.state = match self.state {
            LineState::Missing if solution.verdict == Verdict::Mate => {
                self.line = solution.line.to_vec();
                LineState::Settled
            }
            LineState::EndsAtBlocks(_)
                if solution.verdict == Verdict::NoMate || !solution.line.is_empty() =>
            {
                LineState::Refused { error: Error::SolutionNoMate(self.line.len()), is_failure: false }
            }
            _ => LineState::Settled,
        };
    }
}
