//! The conventions of tsume shogi, on top of the search, and the library's entry points.
//!
//! The verdict comes from the search alone. From the bottom up: `prover` gives each question a
//! budget, `length` measures as the convention does, `line` chooses the line to show, and
//! `soundness` and `grading` judge a problem and an answer. `submission` adds what a magazine asks
//! for, and `scan` looks through a game.

mod grading;
mod length;
mod line;
mod options;
mod problem;
mod progress;
mod prover;
mod scan;
mod solution;
mod solver;
mod soundness;
mod submission;
#[cfg(test)]
mod tests;
mod verify;
mod view;

pub use grading::grade::{Grade, Mark, Mistake};
pub use options::{Cancel, Convention, Length, Options};
pub use problem::{Problem, ProblemError};
pub use progress::Progress;
pub use scan::Chance;
pub use solution::{Candidate, Departure, Extent, Flaw, Limit, Solution, Statistics, Variation, Verdict};
pub use solver::Solver;
pub use soundness::report::{Block, Claims, Detail, Finding, FindingKind, Report, Status};
pub use submission::notes::{Effect, Removal, Try};
