//! What came of a job.

use std::sync::Arc;

use kanju::Work;
use kanju::check::Report;
use kanju::format::{Expectation, Record};
use kanju::grade::Grade;
use kanju::scan::Chance;
use kanju::solve::{Fit, Solution};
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
}

impl Command {
    /// Whether it judges by a solution, so that moves after a position are taken as one.
    pub fn needs_solution(self) -> bool {
        matches!(self, Self::Check | Self::Grade)
    }
}

/// How variations are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Only where lines can be stepped through.
    Aside,
    /// They were asked for, and go under the main line as in a magazine.
    Lettered,
}

/// A game, and what its scan found.
#[derive(Clone)]
pub struct Game {
    pub record: Arc<Record>,
    /// How many moves are passed over.
    pub first_ply: usize,
    pub puzzles: Puzzles,
    pub chances: Vec<Chance>,
}

impl Game {
    pub fn wanted(&self) -> impl Iterator<Item = &Chance> {
        self.chances.iter().filter(|chance| self.puzzles.include(chance))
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
}

impl Outcome {
    pub fn work(&self) -> Option<&Work> {
        match self {
            Self::Invalid(_) | Self::Scanned(_) => None,
            Self::Failed(work, _) => work.as_deref(),
            Self::Solved(work, ..) | Self::Checked(work, ..) | Self::Graded(work, _) => Some(work),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(_, solution, _) => Some(solution),
            Self::Checked(_, report, _) => Some(&report.solution),
            Self::Invalid(_) | Self::Failed(..) | Self::Graded(..) | Self::Scanned(_) => None,
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn statistics(&self) -> Option<kanju::solve::Statistics> {
        if let Self::Graded(_, grade) = self {
            Some(grade.statistics)
        } else {
            self.solution().map(|it| it.statistics)
        }
    }

    /// What a table expects, and how the result fits it.
    pub fn fit(&self) -> Option<(Expectation, Fit)> {
        let expected = self.work()?.record.expectation?;
        Some((expected, self.solution().map_or(Fit::Open, |solution| solution.fit(expected))))
    }

    pub fn error(&self) -> Option<&Error> {
        if let Self::Invalid(error) | Self::Failed(_, error) = self { Some(error) } else { None }
    }

    /// Whether the independent checker has rejected a proof that it rests on.
    pub(super) fn is_rejected(&self) -> bool {
        match self {
            Self::Graded(_, grade) => grade.verified == Some(false),
            Self::Scanned(game) => game.chances.iter().any(|chance| chance.solution.verified == Some(false)),
            _ => self.solution().is_some_and(|solution| solution.verified == Some(false)),
        }
    }
}
