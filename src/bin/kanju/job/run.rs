//! A job: a problem or a game, what is asked about it, and the options.

use std::sync::Arc;

use kanju::check::{CheckOptions, Report};
use kanju::format::{Record, with_ascii_numbers};
use kanju::grade::Answer;
use kanju::scan::ScanOptions;
use kanju::solve::{Progress, SolveOptions, Variations};
use kanju::work::WorkError;
use kanju::{Move, Notation, Options, Solver, Status, Work};

use super::error::Error;
use super::outcome::{Command, Game, Listing, Outcome};
use super::settings::{Branches, Context, Puzzles, Settings, Soundness};
use super::slot::{Size, Slot};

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
}

#[derive(Clone)]
pub enum Job {
    Solve(Arc<Work>, SolveOptions),
    Check(Arc<Work>, CheckOptions),
    Grade(Arc<Work>, Answer, Options),
    Scan(Game, ScanOptions),
}

impl Task {
    pub fn command(&self) -> Command {
        match self {
            Self::Solve(..) => Command::Solve,
            Self::Check(..) => Command::Check,
            Self::Grade { .. } => Command::Grade,
            Self::Scan(..) => Command::Scan,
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
        let game = Game { record: Arc::new(record), first_ply, puzzles, chances: Vec::new() };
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
                Self::Solve(work.into(), options)
            }
            Task::Check(branches, soundness) => {
                work.claims.length =
                    soundness.stated.map(|stated| stated.get().into()).or(work.claims.length);
                let mut options = settings.check_options(*branches, soundness, context);
                options.only =
                    soundness.only.iter().map(|text| named_check(&work, text)).collect::<Result<_, _>>()?;
                Self::Check(work.into(), options)
            }
            Task::Grade { answer, is_whole } => {
                let mut answer = work.answer(answer)?;
                answer.is_whole = *is_whole;
                Self::Grade(work.into(), answer, settings.options(context))
            }
            Task::Scan(..) => return Self::new(work.record, task, settings, context),
        })
    }

    pub fn work(&self) -> Option<&Arc<Work>> {
        match self {
            Self::Solve(work, _) | Self::Check(work, _) | Self::Grade(work, ..) => Some(work),
            Self::Scan(..) => None,
        }
    }

    /// The limits, and the other options that every job has.
    pub fn options_mut(&mut self) -> &mut Options {
        match self {
            Self::Solve(_, options) => &mut options.common,
            Self::Check(_, options) => &mut options.common,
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
        let listing = |variations| {
            if matches!(variations, Variations::Levels(_)) { Listing::Lettered } else { Listing::Aside }
        };
        match self {
            Self::Solve(work, options) => {
                let solution = solver.solve_recorded(&work.problem, &work.claims, options, report);
                Outcome::Solved(work.clone(), Box::new(solution), listing(options.variations))
            }
            Self::Check(work, options) => {
                match solver.check_with_progress(&work.problem, &work.claims, options, report) {
                    found if found.status == Status::AlreadyMate => Outcome::Invalid(Error::AlreadyMate),
                    found
                        if let Some(&(ply, mv)) =
                            options.only.iter().find(|&&named| is_stray(work, &found, named)) =>
                    {
                        Outcome::Invalid(Error::NoSuchCheck(format!("{ply}:{mv}")))
                    }
                    found => Outcome::Checked(work.clone(), Box::new(found), listing(options.variations)),
                }
            }
            Self::Grade(work, answer, options) => {
                let grade = solver.grade(&work.problem, &work.claims, answer.clone(), options);
                Outcome::Graded(work.clone(), Box::new(grade))
            }
            Self::Scan(game, options) => {
                let (before, moves) = game.record.moves.split_at(game.first_ply);
                match solver.scan(&game.record.position.played(before), moves, options, game.puzzles.unique) {
                    Ok(mut chances) => {
                        chances.iter_mut().for_each(|chance| chance.ply += game.first_ply);
                        Outcome::Scanned(Game { chances, ..game.clone() })
                    }
                    Err(error) => Outcome::Invalid(WorkError::from(error).into()),
                }
            }
        }
    }
}

/// Reads `PLY:MOVE`. A notation other than USI needs the recorded solution, which gives the position.
fn named_check(work: &Work, text: &str) -> Result<(usize, Move), Error> {
    let read = || {
        let (ply, written) = text.split_once([':', '：'])?;
        let ply: usize = with_ascii_numbers(ply).trim().parse().ok().filter(|&ply| ply > 0)?;
        let solution = &work.claims.solution;
        if solution.is_empty() {
            return Some((ply, written.trim().parse().ok()?));
        }
        let before = solution.get(..ply - 1)?;
        let (moves, error) = work.problem.position().read_moves(&format!(
            "{} {written}",
            Notation::Usi.write(work.problem.position(), before).join(" ")
        ));
        let mv = *moves.get(ply - 1).filter(|_| error.is_none() && moves.len() == ply)?;
        is_other_check(work, solution, ply, mv).then_some((ply, mv))
    };
    read().ok_or_else(|| Error::NoSuchCheck(text.to_owned()))
}

fn is_other_check(work: &Work, main: &[Move], ply: usize, mv: Move) -> bool {
    let Some((before, [own, ..])) = main.split_at_checked(ply - 1) else { return false };
    let mut position = work.problem.position().played(before);
    position.turn() == work.problem.attacker()
        && *own != mv
        && position.play(mv).is_ok()
        && position.in_check()
}

/// Whether a check that was named is none on the line that was checked.
fn is_stray(work: &Work, report: &Report, (ply, mv): (usize, Move)) -> bool {
    report.main_line.reaches_mate() && !is_other_check(work, &report.main_line, ply, mv)
}
