//! Running `same`: reading every work, solving those that come without a solution, and printing the groups.

use std::io;
use std::thread;

use kanju::report::{self, Words, WorkLabel, say};
use kanju::request::{Context, Error, Job, Outcome, Request, Settings, Size, Solving, Task};
use kanju::response::{GroupObject, json_line};
use kanju::same::{Catalogue, LineEnd};
use kanju::solve::Solution;
use kanju::work::WorkError;
use kanju::{Move, Problem, Verdict, Work};
use parking_lot::Mutex;

use super::arguments::SameArguments;
use super::error::SolutionError;
use super::exit::{self, Exit, complain};
use super::inputs::{self, Input};
use super::listing::{self, InputFiles};
use super::output::Output;
use super::{signals, threads};

/// A short search needs no more.
const HASH_MB_EACH: usize = 64;

/// A work that is to be compared.
struct Candidate {
    /// Where it came from, for a message.
    source: String,
    label: WorkLabel,
    problem: Problem,
    line: Vec<Move>,
    state: LineState,
}

/// What is known about the line of a candidate.
enum LineState {
    /// It is a whole solution, or empty because there is no mate.
    Settled,
    /// There is no line yet.
    Missing,
    /// The recorded line ends in this position, where blocks are left. It is whole only if they are futile.
    EndsAtBlocks(Box<Problem>),
    /// The recorded line is no solution, or the search failed.
    Refused(Error, Exit),
}

pub fn run(arguments: &SameArguments, settings: Settings, words: Words) -> io::Result<Exit> {
    let cancel = signals::interruption();
    let origins = match listing::list(&arguments.inputs, &[]) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let is_json = arguments.printing.json;
    let input_files = InputFiles::new(if arguments.printing.output.is_some() { &origins } else { &[] });
    let mut output = Output::new(&arguments.printing, is_json, &input_files, words)?;
    let mut exit = Exit::Success;
    let mut refuse = |source: &str, error: &Error, code: Exit| {
        complain(&format!("{source}: {}", words.error(error)));
        exit = exit.max(code);
    };
    let mut candidates = Vec::new();
    inputs::read(origins, settings.hand(), words, is_json, &mut |input| {
        let source = input.source.to_string();
        match Candidate::new(input, settings) {
            Ok(candidate) => candidates.push(candidate),
            Err(error) => refuse(&source, &error, Exit::BadInput),
        }
        !cancel.is_cancelled()
    });
    let mut context = Context::default();
    context.cancel = cancel.clone();
    search_all(&mut candidates, settings, &context, words)?;

    let mut catalogue = Catalogue::default();
    let mut labels = Vec::new();
    let mut unsolved = 0;
    for Candidate { source, label, problem, line, state } in candidates {
        if let LineState::Refused(error, code) = &state {
            refuse(&source, error, *code);
            continue;
        }
        let is_settled = matches!(state, LineState::Settled);
        unsolved += usize::from(!is_settled);
        catalogue.add(&problem, if is_settled { &line } else { &[] });
        labels.push(label);
    }
    let groups = catalogue.groups();
    for group in &groups {
        let text = if is_json {
            json_line(&GroupObject::new(group, &labels))
        } else {
            report::group(words, group, &labels)
        };
        output.print(&text)?;
    }
    output.sum_up(&say!(
        words,
        "same-summary",
        count = labels.len(),
        groups = groups.len(),
        unsolved = unsolved
    ))?;
    if cancel.is_cancelled() {
        output.sum_up(&say!(words, "interrupted"))?;
    }
    let exit = if unsolved > 0 { exit.max(Exit::Undecided) } else { exit };
    output.finish(if cancel.is_cancelled() { Exit::Interrupted } else { exit })
}

impl Candidate {
    /// Fails if the recorded solution is plainly none. What is left of a mistyped one would match those of unrelated works.
    fn new(Input { source, record }: Input, settings: Settings) -> Result<Self, Error> {
        let work = Work::from_record(record?, settings.framing(true))?;
        let label = WorkLabel::new(source.shown.clone(), &work);
        let Work { problem, claims, .. } = work;
        let line = claims.solution;
        if let Some(reason) = claims.illegal_move {
            return Err(WorkError::Solution { ply: line.len() + 1, reason }.into());
        }
        let state = match LineEnd::of(&problem, &line) {
            _ if line.is_empty() => LineState::Missing,
            LineEnd::Mate => LineState::Settled,
            LineEnd::Blocks(end) => LineState::EndsAtBlocks(end),
            LineEnd::NoCheck { ply } => return Err(SolutionError::NoCheck { ply }.into()),
            LineEnd::NoMate => return Err(SolutionError::NoMate { plies: line.len() }.into()),
        };
        Ok(Self { source: source.to_string(), label, problem, line, state })
    }

    /// The position that must be solved before the line is known.
    fn question(&self) -> Option<&Problem> {
        match &self.state {
            LineState::Missing => Some(&self.problem),
            LineState::EndsAtBlocks(end) => Some(end),
            LineState::Settled | LineState::Refused(..) => None,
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
                LineState::Refused(SolutionError::NoMate { plies: self.line.len() }.into(), Exit::BadInput)
            }
            _ => LineState::Settled,
        };
    }
}

/// Searches for each candidate that has a question, on several threads.
fn search_all(
    candidates: &mut [Candidate],
    settings: Settings,
    context: &Context,
    words: Words,
) -> io::Result<()> {
    let mut request = Request::new(Task::Solve(Solving::default()), "");
    request.settings = settings;
    let wanted = candidates.iter().filter_map(Candidate::question).take(settings.size().threads).count();
    if wanted == 0 {
        return Ok(());
    }
    let size = threads::affordable(Size { hash_mb: HASH_MB_EACH * wanted, threads: wanted }, words);
    let waiting = Mutex::new(candidates.iter_mut());
    let next = || waiting.lock().next().filter(|_| !context.cancel.is_cancelled());
    let search = || {
        let mut runner = exit::runner(words);
        while let Some(candidate) = next() {
            let job = |problem: &Problem| Job::of_work(Work::from(problem.clone()), &request, context).ok();
            let Some(mut job) = candidate.question().and_then(job) else { continue };
            job.size = Size { hash_mb: (size.hash_mb / size.threads).max(1), threads: 1 };
            match runner.run(&job) {
                Outcome::Failed(_, error) => candidate.state = LineState::Refused(error, Exit::Failure),
                outcome => outcome.solution().into_iter().for_each(|solution| candidate.learn(solution)),
            }
        }
    };
    thread::scope(|scope| threads::start(scope, std::iter::repeat_n(search, size.threads), words).map(drop))
}
