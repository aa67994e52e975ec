//! The conventions of tsume shogi, on top of the prover, and the library's entry points.
//!
//! The verdict comes from the prover alone. Everything here only chooses which line to show.

mod candidates;
mod checker;
mod cooks;
mod defences;
mod first_line;
mod grade;
mod length;
mod main_line;
mod measure;
#[cfg(test)]
mod naive;
mod options;
mod problem;
mod replies;
mod report;
mod solution;
mod solver;
mod soundness;
mod survey;
#[cfg(test)]
mod tests;
mod variations;
mod watch;

pub use grade::{Grade, Mark, Mistake};
pub use options::{Cancel, Convention, Length, Options};
pub use problem::{Problem, ProblemError};
pub use report::{Block, Claims, Finding, FindingKind, Report, Status};
pub use solution::{Candidate, Progress, Solution, Statistics, Variation, Verdict};
pub use solver::Solver;
