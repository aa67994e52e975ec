//! A job: a problem or a game, what is asked about it, and the options.

use std::sync::Arc;

use kanju::check::CheckOptions;
use kanju::compose::{ExtendOptions, RepairOptions, Variants};
use kanju::format::Record;
use kanju::grade::Answer;
use kanju::scan::ScanOptions;
use kanju::solve::{Progress, SolveOptions, Variations};
use kanju::work::WorkError;
use kanju::{Move, Options, Solver, Status, Work};

use super::error::Error;
use super::outcome::{Command, Game, Listing, Made, Outcome};
use super::settings::{Branches, Context, Extending, Making, Puzzles, Repairing, Settings, Soundness};
use super::slot::{Size, Slot};
use super::{named, scan};

/// What is asked, with the settings of that command alone.
#[derive(Clone)]
pub enum Task {
    /// With the only first moves that may be played, if not all may.
    Solve(Branches, Option<Vec<Move>>),
    Check(Branches, Soundness),
    Grade {
        answer: String,
        is_whole: bool,
    },
    Scan(Branches, Puzzles),
    Repair(Making, Repairing),
    Extend(Making, Extending),
}

#[derive(Clone)]
pub enum Job {
    Solve(Arc<Work>, SolveOptions),
    Check(Arc<Work>, CheckOptions, Listing),
    Grade(Arc<Work>, Answer, Options),
    Scan(Game, ScanOptions),
    Repair(Arc<Work>, RepairOptions, Making),
    Extend(Arc<Work>, ExtendOptions, Making),
}

impl Task {
    pub fn command(&self) -> Command {
        match self {
            Self::Solve(..) => Command::Solve,
            Self::Check(..) => Command::Check,
            Self::Grade { .. } => Command::Grade,
            Self::Scan(..) => Command::Scan,
            Self::Repair(..) => Command::Repair,
            Self::Extend(..) => Command::Extend,
        }
    }
}

impl Job {
    /// The job that `task` makes of a record.
    pub fn new(record: Record, task: &Task, settings: &Settings, context: &Context) -> Result<Self, Error> {
        let Task::Scan(branches, puzzles) = *task else {
            let work = Work::from_record(record, settings.framing(task.command().needs_solution()))?;
            return Self::of_work(work, task, settings, context);
        };
        let first_ply = settings.ply.unwrap_or(0);
        if let Some(error) = record.broken_move {
            return Err(WorkError::from(error).into());
        }
        if first_ply > record.moves.len() {
            return Err(WorkError::NoSuchPly { ply: first_ply, recorded: record.moves.len() }.into());
        }
        let game = Game {
            record: Arc::new(record),
            first_ply,
            puzzles,
            positions: Vec::new(),
            composed: Vec::new(),
        };
        Ok(Self::Scan(game, settings.scan_options(branches, context)))
    }

    pub fn of_work(
        mut work: Work,
        task: &Task,
        settings: &Settings,
        context: &Context,
    ) -> Result<Self, Error> {
        Ok(match task {
            Task::Solve(branches, only) => {
                let mut options = settings.solve_options(*branches, context);
                options.only.clone_from(only);
                options.claims = work.claims.clone();
                Self::Solve(work.into(), options)
            }
            Task::Check(branches, soundness) => {
                work.claims.length =
                    soundness.stated.map(|stated| stated.get().into()).or(work.claims.length);
                let mut options = settings.check_options(*branches, soundness, context);
                options.only =
                    soundness.only.iter().map(|text| named::check(&work, text)).collect::<Result<_, _>>()?;
                let listing =
                    if soundness.manuscript { Listing::Manuscript } else { listing(options.variations) };
                Self::Check(work.into(), options, listing)
            }
            Task::Grade { answer, is_whole } => {
                let mut answer = work.answer(answer)?;
                answer.is_whole = *is_whole;
                Self::Grade(work.into(), answer, settings.options(context))
            }
            Task::Repair(making, repairing) => {
                if work.claims.solution.is_empty() || work.claims.illegal_move.is_some() {
                    return Err(Error::NoSolution);
                }
                let mut options = RepairOptions::from(&settings.options(context));
                let names = repairing.keep.iter().flat_map(|text| text.split([' ', ',', '、', '　']));
                options.keep =
                    names.filter(|name| !name.is_empty()).map(named::square).collect::<Result<_, _>>()?;
                options.share = context.share;
                Self::Repair(work.into(), options, *making)
            }
            Task::Extend(making, extending) => {
                let mut options = ExtendOptions::from(&settings.options(context));
                options.plies = extending.plies.map_or(0, |plies| plies.0);
                options.share = context.share;
                Self::Extend(work.into(), options, *making)
            }
            Task::Scan(..) => return Self::new(work.record, task, settings, context),
        })
    }

    pub fn work(&self) -> Option<&Arc<Work>> {
        match self {
            Self::Solve(work, _)
            | Self::Check(work, ..)
            | Self::Grade(work, ..)
            | Self::Repair(work, ..)
            | Self::Extend(work, ..) => Some(work),
            Self::Scan(..) => None,
        }
    }

    /// The limits, and the other options that every job has.
    pub fn options_mut(&mut self) -> &mut Options {
        match self {
            Self::Solve(_, options) => &mut options.common,
            Self::Check(_, options, _) => &mut options.common,
            Self::Repair(_, options, _) => &mut options.common,
            Self::Extend(_, options, _) => &mut options.common,
            Self::Grade(.., options) => options,
            Self::Scan(_, options) => &mut options.common,
        }
    }

    /// Runs the job on the solver in `slot`. Whatever goes wrong, there is an outcome.
    pub fn run(&self, slot: &mut Slot, size: Size, report: impl FnMut(&Progress)) -> Outcome {
        match slot.with(size, |solver| self.run_on(solver, report)) {
            Ok(outcome) if outcome.is_rejected() => {
                Outcome::Failed(self.work().cloned(), Error::ProofRejected)
            }
            Ok(outcome) => outcome,
            Err(error) => Outcome::Failed(self.work().cloned(), error),
        }
    }

    fn run_on(&self, solver: &mut Solver, report: impl FnMut(&Progress)) -> Outcome {
        let made =
            |work: &Arc<Work>, command, variants: Variants, making: &Making| match variants.given.status {
                Status::AlreadyMate => Outcome::Invalid(Error::AlreadyMate),
                _ => Outcome::Made(
                    work.clone(),
                    Box::new(Made { command, variants, lists_undecided: making.undecided }),
                ),
            };
        match self {
            Self::Solve(work, options) => {
                let solution = solver.solve_with_progress(&work.problem, options, report);
                Outcome::Solved(work.clone(), Box::new(solution), listing(options.variations))
            }
            Self::Check(work, options, listing) => {
                match solver.check_with_progress(&work.problem, &work.claims, options, report) {
                    found if found.status == Status::AlreadyMate => Outcome::Invalid(Error::AlreadyMate),
                    found
                        if let Some(&(ply, mv)) =
                            options.only.iter().find(|&&check| named::is_stray(work, &found, check)) =>
                    {
                        Outcome::Invalid(Error::NoSuchCheck(format!("{ply}:{mv}")))
                    }
                    found => Outcome::Checked(work.clone(), Box::new(found), *listing),
                }
            }
            Self::Grade(work, answer, options) => {
                let grade =
                    solver.grade_with_progress(&work.problem, &work.claims, answer.clone(), options, report);
                Outcome::Graded(work.clone(), Box::new(grade))
            }
            Self::Scan(game, options) => scan::run(solver, game, options, report),
            Self::Repair(work, options, making) => made(
                work,
                Command::Repair,
                solver.repair_with_progress(&work.problem, &work.claims, options, report),
                making,
            ),
            Self::Extend(work, options, making) => made(
                work,
                Command::Extend,
                solver.extend_with_progress(&work.problem, &work.claims, options, report),
                making,
            ),
        }
    }
}

fn listing(variations: Variations) -> Listing {
    if matches!(variations, Variations::Levels(_)) { Listing::Lettered } else { Listing::Aside }
}
