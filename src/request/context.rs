//! What a front end adds to a request.

use std::time::Duration;

use crate::Move;
use crate::solve::Cancel;

/// What a front end wants of a job, whatever its user asks. Start from `Context::default()`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Context {
    /// Makes the job end with what it has.
    pub cancel: Cancel,
    /// Whether the solver may go on from its last job.
    pub remember: bool,
    /// The time between two reports of progress.
    pub progress_interval: Duration,
    /// Whether the result goes where variations can be stepped through, so that they are worth finding.
    pub shows_branches: bool,
    /// Whether every first move is to be ranked, as for USI's `MultiPV`.
    pub ranks_first_moves: bool,
    /// The only moves that a solution may begin with, as for USI's `searchmoves`.
    pub first_moves: Option<Vec<Move>>,
    /// Whether a result with no mate gets a note if the side to move is in check, and is mated or may be.
    pub notes_checked_side: bool,
}

impl Default for Context {
    fn default() -> Self {
        Self {
            cancel: Cancel::default(),
            remember: false,
            progress_interval: Duration::from_millis(250),
            shows_branches: false,
            ranks_first_moves: false,
            first_moves: None,
            notes_checked_side: true,
        }
    }
}
