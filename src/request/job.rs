//! From a request to the options that a solver takes.

use std::num::NonZeroU8;
use std::sync::Arc;

use super::context::Context;
use super::error::Error;
use super::fields::Request;
use super::making::Making;
use super::outcome::{Layout, ScannedGame};
use super::reading::SourcedRecord;
use super::settings::Size;
use super::task::{Checking, Command, Scanning, Task};
use super::{checked_side, defaults, named, wrong_hand};
use crate::check::CheckOptions;
use crate::compose::{ExtendOptions, MakeOptions, RepairOptions};
use crate::format::{Kif, Record};
use crate::grade::Answer;
use crate::scan::ScanOptions;
use crate::solve::{SolveOptions, Variations};
use crate::themes::FindOptions;
use crate::work::WorkError;
use crate::{Claims, Options, Problem, Work};

/// A request that is found to be valid, with its problem read.
#[derive(Clone, Debug)]
pub struct Job {
    /// The table and the threads that it is to run on.
    pub size: Size,
    pub(super) search: SolverCall,
    /// If the attacker begins in check, the problem in which it defends instead.
    pub(super) turned: Option<Problem>,
}

/// The arguments of one of the solver's commands.
#[derive(Clone, Debug)]
pub(super) enum SolverCall {
    Solve(Arc<Work>, SolveOptions, Layout),
    Check(Arc<Work>, CheckOptions, Layout),
    Grade(Arc<Work>, Answer, Options),
    Scan(ScannedGame, ScanOptions),
    Make(MakeOptions),
    Repair { work: Arc<Work>, options: RepairOptions, lists_undecided: bool },
    Extend { work: Arc<Work>, options: ExtendOptions, lists_undecided: bool },
    Find { work: Arc<Work>, options: FindOptions, lists_undecided: bool },
}

impl Job {
    /// The job of a request.
    ///
    /// # Errors
    /// If the request is not valid, or its problem, solution or answer cannot be used.
    pub fn new(request: &Request, context: &Context) -> Result<Self, Error> {
        request.validate()?;
        match &request.task {
            Task::Make(making) => Self::of_making(making, request, context),
            _ => Self::of_record(request.record()?, request, context),
        }
    }

    fn of_making(making: &Making, request: &Request, context: &Context) -> Result<Self, Error> {
        let settings = &request.settings;
        let mut common = settings.options(context);
        // The usual time is for one problem. With none, the search ends when it stops finding any.
        common.time.take_if(|_| settings.time.is_none());
        let search = SolverCall::Make(making.options(&common, request.themes()?));
        let mut job = Self { size: settings.size(), search, turned: None };
        for (text, number) in making.against.iter().zip(1..) {
            for work in SourcedRecord::all(&format!("text {number}"), text.as_bytes(), settings.hand()) {
                work.record.and_then(|record| job.avoid(record, request)).map_err(|error| {
                    Error::BadValue {
                        field: "against".to_owned(),
                        cause: format!("{}: {error}", work.source),
                    }
                })?;
            }
        }
        Ok(job)
    }

    /// Adds a work that the problems of `make` must not be like. To any other job it does nothing.
    ///
    /// # Errors
    /// If the record gives no problem.
    pub fn avoid(&mut self, record: Record, request: &Request) -> Result<(), Error> {
        if let SolverCall::Make(options) = &mut self.search {
            let work = Work::from_record(record, request.settings.framing(true))?;
            options.against.push((work.problem, work.claims.solution));
        }
        Ok(())
    }

    /// As [`Job::new`], for a record that takes the place of the request's `sfen`, such as a row of a file.
    ///
    /// # Errors
    /// As for [`Job::new`].
    pub fn of_record(record: Record, request: &Request, context: &Context) -> Result<Self, Error> {
        request.validate()?;
        if let Task::Scan(scanning) = request.task {
            return Ok(Self {
                size: request.settings.size(),
                search: scan(record, scanning, request, context)?,
                turned: None,
            });
        }
        let takes_moves = request.task.command().needs_solution() && request.solution.is_none();
        Self::of_work(Work::from_record(record, request.settings.framing(takes_moves))?, request, context)
    }

    /// As [`Job::new`], for a work that takes the place of the request's `sfen`.
    ///
    /// # Errors
    /// As for [`Job::new`].
    pub fn of_work(mut work: Work, request: &Request, context: &Context) -> Result<Self, Error> {
        request.validate()?;
        if let Some(solution) = &request.solution {
            work = work.with_solution(&solution.text())?;
        }
        let stated = request.stated.map(|stated| stated.get().into());
        work.claims.length = stated.or(work.claims.length);
        let common = request.settings.options(context);
        let turned = checked_side::problem(&work, &request.settings).filter(|_| context.notes_checked_side);
        let search = match &request.task {
            Task::Solve(solving) => {
                let mut options = SolveOptions::from(&common);
                options.claims = work.claims.clone();
                options.max_length = solving.max_length;
                options.only.clone_from(&context.first_moves);
                options.first_moves = context.ranks_first_moves;
                options.variations = variations(solving.depth, context.shows_branches);
                let layout = layout(options.variations);
                SolverCall::Solve(work.into(), options, layout)
            }
            Task::Check(checking) => {
                let options = check_options(&work, checking, common, context)?;
                let layout =
                    if checking.wants_manuscript() { Layout::Manuscript } else { layout(options.variations) };
                work.posting = checking.posting();
                SolverCall::Check(work.into(), options, layout)
            }
            Task::Grade(grading) => {
                let answer = Answer { is_whole: grading.whole, ..work.answer(&grading.answer.text())? };
                SolverCall::Grade(work.into(), answer, common)
            }
            Task::Repair(repairing) => {
                let mut options = RepairOptions::from(&common);
                if repairing.hands.is_some() {
                    // What the input claims is about its own hand.
                    work.claims = Claims { length: stated, ..Claims::default() };
                } else if work.claims.illegal_move.is_some() {
                    options.meant = wrong_hand::solution(&work).ok_or(Error::NoSolution)?;
                } else if work.claims.solution.is_empty() {
                    return Err(Error::NoSolution);
                }
                options.keep = named::squares(&repairing.keep)?;
                options.hands = repairing.hands.map(usize::from);
                options.themes = request.themes()?;
                SolverCall::Repair { work: work.into(), options, lists_undecided: repairing.undecided }
            }
            Task::Extend(extending) => {
                let mut options = ExtendOptions::from(&common);
                options.plies = extending.plies.map_or(2, |plies| plies.0);
                options.themes = request.themes()?;
                SolverCall::Extend { work: work.into(), options, lists_undecided: extending.undecided }
            }
            Task::Find(selecting) => {
                let options = selecting.options(common, request.themes()?);
                SolverCall::Find { work: work.into(), options, lists_undecided: selecting.undecided }
            }
            Task::Scan(scanning) => scan(work.record, *scanning, request, context)?,
            Task::Make(_) => {
                return Err(Error::DoesNotApply { field: "sfen".to_owned(), command: Command::Make.into() });
            }
        };
        Ok(Self { size: request.settings.size(), search, turned })
    }

    /// The problem, unless it is a game or there is none.
    pub fn work(&self) -> Option<&Arc<Work>> {
        match &self.search {
            SolverCall::Solve(work, ..)
            | SolverCall::Check(work, ..)
            | SolverCall::Grade(work, ..)
            | SolverCall::Repair { work, .. }
            | SolverCall::Extend { work, .. }
            | SolverCall::Find { work, .. } => Some(work),
            SolverCall::Scan(..) | SolverCall::Make(_) => None,
        }
    }

    /// The problem or the game as a KIF, before anything is added to it.
    pub fn kif(&self) -> Option<Kif> {
        match &self.search {
            SolverCall::Scan(game, _) => Some(Kif::from(&*game.record)),
            _ => self.work().map(|work| work.kif()),
        }
    }

    /// The limits, and the other options that every job has.
    pub fn options_mut(&mut self) -> &mut Options {
        match &mut self.search {
            SolverCall::Solve(_, options, _) => &mut options.common,
            SolverCall::Check(_, options, _) => &mut options.common,
            SolverCall::Repair { options, .. } => &mut options.common,
            SolverCall::Extend { options, .. } => &mut options.common,
            SolverCall::Find { options, .. } => &mut options.common,
            SolverCall::Grade(.., options) => options,
            SolverCall::Scan(_, options) => &mut options.common,
            SolverCall::Make(options) => &mut options.common,
        }
    }
}

fn check_options(
    work: &Work,
    checking: &Checking,
    common: Options,
    context: &Context,
) -> Result<CheckOptions, Error> {
    let full = checking.full || checking.wants_manuscript();
    Ok(CheckOptions {
        common,
        cooks: checking.cooks.unwrap_or_default(),
        only: checking.only.iter().map(|text| named::check(work, text)).collect::<Result<_, _>>()?,
        first_cook: checking.first_cook,
        full,
        first_moves: context.ranks_first_moves,
        variations: match checking.depth {
            None if full => Variations::Levels(defaults::DEPTH),
            depth => variations(depth, context.shows_branches),
        },
    })
}

fn scan(
    record: Record,
    scanning: Scanning,
    request: &Request,
    context: &Context,
) -> Result<SolverCall, Error> {
    let settings = &request.settings;
    let first_ply = settings.ply.unwrap_or(0);
    if let Some(error) = record.broken_move {
        return Err(WorkError::from(error).into());
    }
    if first_ply > record.moves.len() {
        return Err(WorkError::NoSuchPly { ply: first_ply, recorded: record.moves.len() }.into());
    }
    let mut options = ScanOptions::from(&settings.options(context));
    if settings.time.is_none() && settings.nodes.is_none() {
        options.common.nodes = Some(defaults::SCAN_NODES);
    }
    options.checked_side_defends = settings.checked_side_defends.unwrap_or(false);
    // A game has many mates, so their variations are found only when they are asked for.
    options.variations = variations(scanning.depth, false);
    let themes = request.themes()?;
    options.themes = themes.clone();
    let game = ScannedGame {
        record: Arc::new(record),
        first_ply,
        scanning,
        themes,
        positions: Vec::new(),
        composed: Vec::new(),
    };
    Ok(SolverCall::Scan(game, options))
}

fn variations(depth: Option<NonZeroU8>, shows_branches: bool) -> Variations {
    match depth {
        Some(depth) => Variations::Levels(depth.get().into()),
        None if shows_branches => Variations::Usual,
        None => Variations::Off,
    }
}

fn layout(variations: Variations) -> Layout {
    if matches!(variations, Variations::Levels(_)) { Layout::Lettered } else { Layout::Aside }
}
