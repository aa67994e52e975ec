//! Running jobs, on a solver that is made when it is first needed and replaced if it breaks down.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::error::Error;
use super::job::{Job, SolverCall};
use super::outcome::{Made, Outcome};
use super::settings::Size;
use super::task::Command;
use super::themes::Selected;
use super::{checked_side, named, scan};
use crate::solve::Progress;
use crate::{Solver, Status, Work};

/// Runs one job at a time. It keeps its solver while the jobs ask for the same [`Size`], so keep one for many.
pub struct Runner {
    solver: Option<(Solver, Size)>,
    warn: Box<dyn Fn(Error) + Send>,
}

impl Default for Runner {
    /// A runner whose warnings go to the log.
    fn default() -> Self {
        Self::new(|warning| log::warn!("{warning}"))
    }
}

impl Runner {
    /// `warn` hears of a table that is smaller than was asked.
    pub fn new(warn: impl Fn(Error) + Send + 'static) -> Self {
        Self { solver: None, warn: Box::new(warn) }
    }

    /// Makes the solver now, so that the next job's time does not go to that.
    ///
    /// # Errors
    /// If the system gives no memory or no threads.
    pub fn prepare(&mut self, size: Size) -> Result<(), Error> {
        self.with_solver(size, |_| {})
    }

    /// Runs a job. Whatever goes wrong, there is an outcome.
    pub fn run(&mut self, job: &Job) -> Outcome {
        self.run_with_progress(job, |_| {})
    }

    /// As [`Runner::run`], with reports of progress.
    pub fn run_with_progress(&mut self, job: &Job, mut report: impl FnMut(&Progress)) -> Outcome {
        match self.with_solver(job.size, |solver| call_with_note(solver, job, &mut report)) {
            // Nothing that rests on a rejected proof may reach a user, on any front end.
            Ok(outcome) if outcome.is_rejected() => {
                Outcome::Failed(job.work().cloned(), Error::ProofRejected)
            }
            Ok(outcome) => outcome,
            Err(error) => Outcome::Failed(job.work().cloned(), error),
        }
    }

    fn with_solver<T>(&mut self, size: Size, work: impl FnOnce(&mut Solver) -> T) -> Result<T, Error> {
        let mut solver = match self.solver.take().filter(|(_, asked)| *asked == size) {
            Some((solver, _)) => solver,
            None => self.new_solver(size)?,
        };
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut solver))).map_err(|_| Error::SearchFailed)?;
        self.solver = Some((solver, size));
        Ok(result)
    }

    fn new_solver(&self, size: Size) -> Result<Solver, Error> {
        log::debug!("a solver with {size:?}");
        let solver = Solver::new(size.hash_mb, size.threads).map_err(Error::SetUp)?;
        if solver.hash_mb() < size.hash_mb {
            (self.warn)(Error::SmallTable { wanted: size.hash_mb, granted: solver.hash_mb() });
        }
        Ok(solver)
    }
}

fn call_with_note(solver: &mut Solver, job: &Job, report: &mut dyn FnMut(&Progress)) -> Outcome {
    let mut outcome = call(solver, &job.search, report);
    let options = match &job.search {
        SolverCall::Solve(_, options, _) => &options.common,
        SolverCall::Check(_, options, _) => &options.common,
        _ => return outcome,
    };
    if let Some(turned) = &job.turned {
        checked_side::add_note(solver, &mut outcome, turned, options, report);
    }
    outcome
}

fn call(solver: &mut Solver, search: &SolverCall, report: &mut dyn FnMut(&Progress)) -> Outcome {
    match search {
        SolverCall::Solve(work, options, layout) => {
            let solution = solver.solve_with_progress(&work.problem, options, report);
            Outcome::Solved(work.clone(), Box::new(solution), *layout)
        }
        SolverCall::Check(work, options, layout) => {
            let found = solver.check_with_progress(&work.problem, &work.claims, options, report);
            if found.status == Status::AlreadyMate {
                return Outcome::Invalid(Error::AlreadyMate);
            }
            match options.only.iter().find(|&&check| named::is_stray(work, &found, check)) {
                Some((ply, mv)) => Outcome::Invalid(Error::NoSuchCheck(format!("{ply}:{mv}"))),
                None => Outcome::Checked(work.clone(), Box::new(found), *layout),
            }
        }
        SolverCall::Grade(work, answer, options) => {
            let grade =
                solver.grade_with_progress(&work.problem, &work.claims, answer.clone(), options, report);
            Outcome::Graded(work.clone(), Box::new(grade))
        }
        &SolverCall::Find { ref work, ref options, lists_undecided } => {
            let selection = solver.find_with_progress(&work.problem, &work.claims, options, report);
            let selected = Selected {
                selection,
                filter: options.themes.clone(),
                is_full: options.full,
                lists_undecided,
            };
            Outcome::Selected(work.clone(), Box::new(selected))
        }
        SolverCall::Make(options) => Outcome::ProblemSet(solver.make_with_progress(options, report).into()),
        SolverCall::Scan(game, options) => scan::run(solver, game, options, report),
        SolverCall::Repair { work, options, lists_undecided } => {
            let variants = solver.repair_with_progress(&work.problem, &work.claims, options, report);
            made(
                work,
                Made {
                    command: Command::Repair,
                    variants,
                    new_plies: 0,
                    lists_hands: options.hands.is_some(),
                    lists_undecided: *lists_undecided,
                },
            )
        }
        SolverCall::Extend { work, options, lists_undecided } => {
            let variants = solver.extend_with_progress(&work.problem, &work.claims, options, report);
            let (new_plies, lists_undecided) = (options.plies, *lists_undecided);
            made(
                work,
                Made { command: Command::Extend, variants, new_plies, lists_hands: false, lists_undecided },
            )
        }
    }
}

fn made(work: &Arc<Work>, made: Made) -> Outcome {
    match made.variants.given.status {
        Status::AlreadyMate => Outcome::Invalid(Error::AlreadyMate),
        _ => Outcome::Made(work.clone(), Box::new(made)),
    }
}
