//! What a search tells while it runs.

use super::solution::Statistics;
use super::soundness::report::Finding;
use crate::shogi::Move;

/// A report from a running search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Whether a mate is proved. If so `line` is the best so far; if not, the one being searched.
    pub mate: bool,
    /// See `mate`. With a finding or a suspicion, it is the main line that they concern.
    pub line: Vec<Move>,
    /// If a mate is proved, a proved upper bound on its length.
    pub at_most: Option<usize>,
    /// What a check of soundness has just proved. Such a report does not wait for the interval. The
    /// final [`Report`](super::Report) has the finding again, perhaps with a better line.
    pub finding: Option<Finding>,
    /// Likewise, what it has just come to suspect.
    pub suspicion: Option<Finding>,
    /// How many of the alternatives to the main line are settled, and how many there are.
    pub settled: Option<(usize, usize)>,
    /// The effort so far.
    pub statistics: Statistics,
}
