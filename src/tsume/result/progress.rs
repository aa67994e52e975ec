//! What a search tells while it runs.

use super::finding::Finding;
use super::line::Line;
use super::rotate::{Rotate, rotates};
use super::solution::Statistics;
use super::variant::Variant;
use crate::shogi::Move;

/// A report from a running search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What there is to tell.
    pub event: Event,
    /// How many of the alternatives to the main line are settled, and how many there are;
    /// or, in a search among changed works, how many of those.
    pub settled: Option<(usize, usize)>,
    /// The effort so far.
    pub statistics: Statistics,
}

/// What a running search has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// No mate is proved yet. These are the moves that are being searched.
    Searching(Vec<Move>),
    /// A mate is proved.
    Mate {
        /// The best line so far.
        line: Line,
        /// A proved upper bound on the length.
        at_most: usize,
    },
    /// A check of soundness has just proved something, or come to suspect it. This does not wait for
    /// the interval. The final report has the finding again, perhaps with a better line.
    Finding {
        /// The main line that it concerns.
        main: Vec<Move>,
        /// What it is.
        finding: Finding,
    },
    /// A changed work has just been proved sound. This does not wait for the interval.
    Sound(Box<Variant>),
}

rotates!(Progress: event);

impl Rotate for Event {
    fn rotate(&mut self) {
        match self {
            Self::Searching(moves) => moves.rotate(),
            Self::Mate { line, .. } => line.rotate(),
            Self::Sound(variant) => variant.rotate(),
            Self::Finding { main, finding } => {
                main.rotate();
                finding.rotate();
            }
        }
    }
}
