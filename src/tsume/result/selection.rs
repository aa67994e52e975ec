//! What a search of a collection says of one work.

use super::line::Line;
use super::rotate::rotates;
use super::solution::Statistics;
use super::themes::Themes;

/// Whether a work has the length and the themes that are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// Whether it has; `None` if a limit came first.
    pub is_match: Option<bool>,
    /// The line that the themes were read from. It is empty if that was not needed, or is not proved.
    pub line: Line,
    /// Whether that is the recorded solution, which is not checked.
    pub is_recorded: bool,
    /// Its themes. Those that need a search are open unless they were asked for.
    pub themes: Themes,
    /// `Some(false)` if the independent checker rejected a proof, which is a fault in Kanju.
    pub verified: Option<bool>,
    /// The effort spent.
    pub statistics: Statistics,
}

rotates!(Selection: line);
