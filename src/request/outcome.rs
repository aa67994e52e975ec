//! What came of a job.

use std::sync::Arc;

use super::error::Error;
use super::task::{Command, Scanning};
use super::themes::Selected;
use crate::check::Report;
use crate::compose::{ProblemSet, Variant, Variants};
use crate::format::{Expectation, Record};
use crate::grade::Grade;
use crate::scan::ScannedPosition;
use crate::solve::{Fit, Solution, Statistics};
use crate::themes::ThemeFilter;
use crate::{Status, Verdict, Work};

/// How variations are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Only where lines can be stepped through.
    Aside,
    /// They were asked for, and go under the main line as in a magazine.
    Lettered,
    /// Likewise, and the whole report is the manuscript that goes to a magazine.
    Manuscript,
}

/// A game, and what its scan found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScannedGame {
    /// The game.
    pub record: Arc<Record>,
    /// How many moves are passed over.
    pub first_ply: usize,
    /// What was asked.
    pub scanning: Scanning,
    /// The themes that were asked for.
    pub themes: ThemeFilter,
    /// The positions that have a mate or are undecided.
    pub positions: Vec<ScannedPosition>,
    /// If problems were asked for: the ply of each mating attack, and what was made of it.
    pub composed: Vec<(usize, Option<Variant>)>,
}

impl ScannedGame {
    /// Whether the mates are listed as puzzles, in place of a report on those that were missed.
    pub fn lists_puzzles(&self) -> bool {
        self.scanning.lists_puzzles(&self.themes)
    }

    /// The positions that were asked for.
    pub fn wanted(&self) -> impl Iterator<Item = &ScannedPosition> {
        self.positions.iter().filter(|scanned| {
            !self.lists_puzzles()
                || self.scanning.includes(scanned) && scanned.themes.passes(&self.themes) == Some(true)
        })
    }

    /// The mates that are left out only because a limit came before it was known whether they have the themes.
    pub fn with_open_themes(&self) -> impl Iterator<Item = &ScannedPosition> {
        self.positions.iter().filter(|scanned| {
            let line = &scanned.solution.line;
            let may_fit = self.scanning.includes(scanned)
                || scanned.solution.verdict == Verdict::Mate && !line.is_best();
            !self.scanning.compose && may_fit && scanned.themes.passes(&self.themes).is_none()
        })
    }

    /// The problems that were made, each with the ply of its attack.
    pub fn problems(&self) -> impl Iterator<Item = (usize, &Variant)> {
        self.composed.iter().filter_map(|(ply, problem)| Some((*ply, problem.as_ref()?)))
    }
}

/// The works that were made from a given one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Made {
    /// `repair` or `extend`.
    pub command: Command,
    /// The works.
    pub variants: Variants,
    /// How many plies were to be added; 0 for `repair`.
    pub new_plies: usize,
    /// Whether they are the hands with which the diagram is sound, and no repairs of a solution.
    pub lists_hands: bool,
    /// Whether the undecided ones are to be listed.
    pub lists_undecided: bool,
}

impl Made {
    /// Whether a limit left any work unjudged, or came before there was a line to start from.
    pub fn is_open(&self) -> bool {
        let Variants { given, counts, obstacle, .. } = &self.variants;
        counts.undecided > 0 || counts.made == 0 && given.status == Status::Undecided && obstacle.is_none()
    }
}

/// The result of a job, with the problem that it is about.
#[derive(Debug)]
pub enum Outcome {
    /// The request or its problem cannot be used, and this is why.
    Invalid(Error),
    /// The search broke down, and this is why.
    Failed(Option<Arc<Work>>, Error),
    /// The result of `solve`.
    Solved(Arc<Work>, Box<Solution>, Layout),
    /// The result of `check`.
    Checked(Arc<Work>, Box<Report>, Layout),
    /// The result of `grade`.
    Graded(Arc<Work>, Box<Grade>),
    /// The result of `scan`.
    Scanned(ScannedGame),
    /// The result of `repair` or `extend`.
    Made(Arc<Work>, Box<Made>),
    /// The result of `find`.
    Selected(Arc<Work>, Box<Selected>),
    /// The result of `make`.
    ProblemSet(Box<ProblemSet>),
}

impl Outcome {
    /// The problem, unless there is none or it is a game.
    pub fn work(&self) -> Option<&Work> {
        match self {
            Self::Invalid(_) | Self::Scanned(_) | Self::ProblemSet(_) => None,
            Self::Failed(work, _) => work.as_deref(),
            Self::Solved(work, ..)
            | Self::Checked(work, ..)
            | Self::Graded(work, _)
            | Self::Selected(work, _)
            | Self::Made(work, _) => Some(work),
        }
    }

    /// Kanju's own solution, after `solve` or `check`.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(_, solution, _) => Some(solution),
            Self::Checked(_, report, _) => Some(&report.solution),
            Self::Invalid(_)
            | Self::Failed(..)
            | Self::Graded(..)
            | Self::Scanned(_)
            | Self::Selected(..)
            | Self::ProblemSet(_)
            | Self::Made(..) => None,
        }
    }

    /// The effort, if one problem was searched.
    pub fn statistics(&self) -> Option<Statistics> {
        match self {
            Self::Graded(_, grade) => Some(grade.statistics),
            Self::Made(_, made) => Some(made.variants.statistics),
            Self::Selected(_, selected) => Some(selected.selection.statistics),
            Self::ProblemSet(set) => Some(set.statistics),
            _ => self.solution().map(|it| it.statistics),
        }
    }

    /// What a table expects, and how the result fits it.
    pub fn fit(&self) -> Option<(Expectation, Fit)> {
        let expected = self
            .work()?
            .record
            .expectation
            .filter(|_| !matches!(self, Self::Made(..) | Self::Selected(..)))?;
        Some((expected, self.solution().map_or(Fit::Open, |solution| solution.fit(expected))))
    }

    /// Why there is no result, if there is none.
    pub fn error(&self) -> Option<&Error> {
        if let Self::Invalid(error) | Self::Failed(_, error) = self { Some(error) } else { None }
    }

    /// Whether the independent checker has rejected a proof that it rests on.
    pub(super) fn is_rejected(&self) -> bool {
        match self {
            Self::Graded(_, grade) => grade.verified == Some(false),
            Self::Made(_, made) => made.variants.verified == Some(false),
            Self::Selected(_, selected) => selected.selection.verified == Some(false),
            Self::ProblemSet(set) => set.verified == Some(false),
            Self::Scanned(game) => game.positions.iter().any(|it| it.solution.verified == Some(false)),
            _ => self.solution().is_some_and(|solution| solution.verified == Some(false)),
        }
    }
}
