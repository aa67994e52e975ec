//! What a scan finds in a game.

use super::rotate::rotates;
use super::solution::Solution;
use super::themes::Themes;
use crate::shogi::{Move, Position};

/// A position of a game in which the side to move had a mate, or may have had.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScannedPosition {
    /// The ply to be played, from 1.
    pub ply: usize,
    /// The position.
    pub position: Position,
    /// The mate, or [`Verdict::Unknown`](super::Verdict::Unknown).
    pub solution: Solution,
    /// The move that was played, unless the record ends here.
    pub played: Option<Move>,
    /// Whether there was a mate and that move let it go; `None` if a limit came first.
    pub missed: Option<bool>,
    /// Whether no other check mates anywhere along the line; `None` if that was not asked, or a
    /// limit came first.
    pub is_unique: Option<bool>,
    /// What happens in the mate, if its line is proved. The themes that need a search are open unless they were
    /// asked for.
    pub themes: Themes,
}

rotates!(ScannedPosition: position, solution, played);
