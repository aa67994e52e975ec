//! What came of a job.

use std::sync::Arc;

use kanju::check::Report;
use kanju::compose::{Counts, Variant, Variants};
use kanju::format::{Expectation, Record};
use kanju::grade::Grade;
use kanju::scan::ScannedPosition;
use kanju::solve::{Fit, Solution};
use kanju::{Status, Work};
use serde::Deserialize;

use super::error::Error;
use super::settings::Puzzles;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Solve,
    Check,
    Grade,
    Scan,
    Repair,
    Extend,
}

impl Command {
    /// Whether it judges by a solution, so that moves after a position are taken as one.
    pub fn needs_solution(self) -> bool {
        !matches!(self, Self::Solve | Self::Scan)
    }
}

/// How variations are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Only where lines can be stepped through.
    Aside,
    /// They were asked for, and go under the main line as in a magazine.
    Lettered,
    /// Likewise, and the whole report is the manuscript that goes to a magazine.
    Manuscript,
}

/// A game, and what its scan found.
#[derive(Clone)]
pub struct Game {
    pub record: Arc<Record>,
    /// How many moves are passed over.
    pub first_ply: usize,
    pub puzzles: Puzzles,
    pub positions: Vec<ScannedPosition>,
    /// If problems were asked for: the ply of each mating attack, and what was made of it.
    pub composed: Vec<(usize, Option<Variant>)>,
}

/// The works that were made from a given one.
pub struct Made {
    pub command: Command,
    pub variants: Variants,
    pub lists_undecided: bool,
}

/// How a search among changed works came out.
#[derive(Clone, Copy, Deserialize)]
pub struct Summary {
    pub command: Command,
    /// The status of the given work.
    pub given: Status,
    pub counts: Counts,
    pub ideas: usize,
}

impl Made {
    pub fn summary(&self) -> Summary {
        let Variants { given, counts, sound, .. } = &self.variants;
        Summary { command: self.command, given: given.status, counts: *counts, ideas: sound.len() }
    }
}

impl Summary {
    /// Whether a limit left any work unjudged, or came before there was a line to start from.
    pub fn is_open(self) -> bool {
        self.counts.undecided > 0 || self.counts.made == 0 && self.given == Status::Undecided
    }
}

impl Game {
    pub fn wanted(&self) -> impl Iterator<Item = &ScannedPosition> {
        self.positions.iter().filter(|scanned| self.puzzles.include(scanned))
    }

    /// The problems that were made, each with the ply of its attack.
    pub fn problems(&self) -> impl Iterator<Item = (usize, &Variant)> {
        self.composed.iter().filter_map(|(ply, problem)| Some((*ply, problem.as_ref()?)))
    }
}

pub enum Outcome {
    /// The input is not a problem, and this is why.
    Invalid(Error),
    /// The search broke down, and this is why.
    Failed(Option<Arc<Work>>, Error),
    Solved(Arc<Work>, Box<Solution>, Listing),
    Checked(Arc<Work>, Box<Report>, Listing),
    Graded(Arc<Work>, Box<Grade>),
    Scanned(Game),
    Made(Arc<Work>, Box<Made>),
}

impl Outcome {
    pub fn work(&self) -> Option<&Work> {
        match self {
            Self::Invalid(_) | Self::Scanned(_) => None,
            Self::Failed(work, _) => work.as_deref(),
            Self::Solved(work, ..)
            | Self::Checked(work, ..)
            | Self::Graded(work, _)
            | Self::Made(work, _) => Some(work),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(_, solution, _) => Some(solution),
            Self::Checked(_, report, _) => Some(&report.solution),
            Self::Invalid(_) | Self::Failed(..) | Self::Graded(..) | Self::Scanned(_) | Self::Made(..) => {
                None
            }
        }
    }

    pub fn statistics(&self) -> Option<kanju::solve::Statistics> {
        match self {
            Self::Graded(_, grade) => Some(grade.statistics),
            Self::Made(_, made) => Some(made.variants.statistics),
            _ => self.solution().map(|it| it.statistics),
        }
    }

    /// What a table expects, and how the result fits it.
    pub fn fit(&self) -> Option<(Expectation, Fit)> {
        let expected = self.work()?.record.expectation.filter(|_| !matches!(self, Self::Made(..)))?;
        Some((expected, self.solution().map_or(Fit::Open, |solution| solution.fit(expected))))
    }

    pub fn error(&self) -> Option<&Error> {
        if let Self::Invalid(error) | Self::Failed(_, error) = self { Some(error) } else { None }
    }

    /// Whether the independent checker has rejected a proof that it rests on.
    pub(super) fn is_rejected(&self) -> bool {
        match self {
            Self::Graded(_, grade) => grade.verified == Some(false),
            Self::Made(_, made) => made.variants.verified == Some(false),
            Self::Scanned(game) => {
                game.positions.iter().any(|scanned| scanned.solution.verified == Some(false))
            }
            _ => self.solution().is_some_and(|solution| solution.verified == Some(false)),
        }
    }
}
