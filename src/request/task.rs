//! The commands, each with the settings that apply to it alone.

use std::num::NonZeroU8;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::making::Making;
use super::themes::Selecting;
#[cfg(feature = "cli")]
use super::values::choice;
use super::values::{EvenPlies, Moves};
use crate::Posting;
use crate::check::Cooks;
use crate::scan::ScannedPosition;
use crate::themes::ThemeFilter;

/// What is asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, strum::EnumDiscriminants)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "command", rename_all = "lowercase")]
#[strum_discriminants(
    name(Command),
    doc = "The name of a [`Task`].",
    derive(Deserialize, strum::IntoStaticStr, strum::VariantArray),
    serde(rename_all = "lowercase"),
    strum(serialize_all = "lowercase")
)]
pub enum Task {
    /// Find the verdict and the main line.
    Solve(Solving),
    /// Check whether the problem is sound.
    Check(Checking),
    /// Judge an answer.
    Grade(Grading),
    /// Find the mates in a game.
    Scan(Scanning),
    /// Find the changes that make a work sound.
    Repair(Repairing),
    /// Find the sound works that lead into this one.
    Extend(Extending),
    /// Tell whether a work has the length and the themes that are wanted.
    Find(Selecting),
    /// Make problems from nothing.
    Make(Making),
}

/// The settings of `solve`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solving {
    /// List this many levels of variations.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub depth: Option<NonZeroU8>,
    /// Ask only for a mate of at most this many plies. If there is proved to be none, the verdict is `not-within`.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_length: Option<usize>,
}

/// The settings of `check`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Checking {
    /// List this many levels of variations.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub depth: Option<NonZeroU8>,
    /// Which other mates count as cooks.
    #[cfg_attr(feature = "cli", arg(long, default_value = "any", value_parser = choice::<Cooks>()))]
    pub cooks: Option<Cooks>,
    /// Stop at the first fault.
    #[cfg_attr(feature = "cli", arg(long))]
    pub first_cook: bool,
    /// Also list the variations, the tries and the needless pieces.
    #[cfg_attr(feature = "cli", arg(long))]
    pub full: bool,
    /// Write all that up as it is sent to a magazine.
    #[cfg_attr(feature = "cli", arg(long))]
    pub manuscript: bool,
    /// The address and the name that the manuscript is sent from. Like the next two, it asks for the manuscript.
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub sender: Option<String>,
    /// The section of the magazine that it is sent to.
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub section: Option<String>,
    /// The aim of the work; by default the comment on its diagram.
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub aim: Option<String>,
    /// Examine only these checks, each written as `PLY:MOVE`. It conflicts with `full` and `manuscript`.
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLY:MOVE"))]
    pub only: Vec<String>,
}

/// The settings of `grade`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Grading {
    /// Both sides' moves.
    pub answer: Moves,
    /// Whether the answer is meant to be whole, so that one which stops before mate is wrong.
    #[serde(default)]
    pub whole: bool,
}

/// The settings of `scan`. With any but `depth`, or with themes, the mates of the game are listed as puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Scanning {
    /// List this many levels of variations under each missed mate.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub depth: Option<NonZeroU8>,
    /// Only the mates that are proved to take at least this many plies.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_length: Option<usize>,
    /// Only the mates that take at most this many plies.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_length: Option<usize>,
    /// Only the mates with no second mate along the line.
    #[cfg_attr(feature = "cli", arg(long))]
    pub unique: bool,
    /// Make a sound problem of each mating attack. It conflicts with `unique` and `depth`.
    #[cfg_attr(feature = "cli", arg(long))]
    pub compose: bool,
}

/// The settings of `repair`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Repairing {
    /// Also list the positions that a limit left undecided.
    #[cfg_attr(feature = "cli", arg(long))]
    pub undecided: bool,
    /// The squares that must stay as they are.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SQUARES", value_delimiter = ','))]
    pub keep: Vec<String>,
    /// List every hand of up to so many pieces with which the diagram is sound. No solution is needed or kept.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub hands: Option<u8>,
}

/// The settings of `extend`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Extending {
    /// Also list the positions that a limit left undecided.
    #[cfg_attr(feature = "cli", arg(long))]
    pub undecided: bool,
    /// How many plies to add; 2 by default.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value = "2"))]
    pub plies: Option<EvenPlies>,
}

impl Task {
    /// Its name.
    pub fn command(&self) -> Command {
        self.into()
    }

    /// Checks that no two of its settings ask for opposite things.
    pub(super) fn validate(&self, themes: &ThemeFilter) -> Result<(), Error> {
        let conflict = match self {
            // A report on a few checks would be written up as if the others were no cooks.
            Self::Check(it) if !it.only.is_empty() && it.wants_manuscript() => ("only", "manuscript"),
            Self::Check(it) if !it.only.is_empty() && it.full => ("only", "full"),
            Self::Repair(it) if it.hands.is_some() && !it.keep.is_empty() => ("hands", "keep"),
            Self::Scan(it) if it.compose && it.unique => ("compose", "unique"),
            Self::Scan(it) if it.compose && it.depth.is_some() => ("compose", "depth"),
            Self::Scan(Scanning { min_length: Some(least), max_length: Some(most), .. }) if least > most => {
                return Err(Error::Exceeds("min_length", "max_length"));
            }
            Self::Find(it) => return it.validate(),
            Self::Make(it) => return it.validate(themes),
            _ => return Ok(()),
        };
        Err(Error::Conflict(conflict.0, conflict.1))
    }
}

impl Command {
    /// Whether it judges by a solution, so that moves after a position are taken as one.
    pub fn needs_solution(self) -> bool {
        !matches!(self, Self::Solve | Self::Scan)
    }

    /// Whether it makes or lists works, so that they can be chosen by their themes.
    pub fn takes_themes(self) -> bool {
        !matches!(self, Self::Solve | Self::Check | Self::Grade)
    }
}

impl Checking {
    pub(super) fn wants_manuscript(&self) -> bool {
        self.manuscript || self.posting() != Posting::default()
    }

    pub(super) fn posting(&self) -> Posting {
        Posting { sender: self.sender.clone(), section: self.section.clone(), aim: self.aim.clone() }
    }
}

impl Grading {
    /// The settings for an answer that may stop before mate.
    pub fn new(answer: impl Into<Moves>) -> Self {
        Self { answer: answer.into(), whole: false }
    }
}

impl Scanning {
    /// Whether these settings and `themes` ask for the mates as puzzles, in place of a report on those that were missed.
    pub(super) fn lists_puzzles(self, themes: &ThemeFilter) -> bool {
        !themes.is_empty() || self.unique || self.compose || self.min_length.or(self.max_length).is_some()
    }

    pub(super) fn lengths(self) -> RangeInclusive<usize> {
        self.min_length.unwrap_or(1)..=self.max_length.unwrap_or(usize::MAX)
    }

    /// Whether a position is proved to be a puzzle such as these settings ask for.
    pub(super) fn includes(self, scanned: &ScannedPosition) -> bool {
        let line = &scanned.solution.line;
        let at_least = scanned.solution.decision.bounds().map_or(0, |bounds| bounds.at_least);
        let fits = self.min_length.is_none_or(|least| at_least >= least)
            && self.max_length.is_none_or(|most| line.len() <= most);
        line.is_bounded() && fits && (!self.unique || scanned.is_unique == Some(true))
    }
}
