//! The conventions of tsume shogi, on top of the search, and the library's entry points.
//!
//! The verdict comes from the search alone. From the bottom up: `result` has what is reported,
//! `prover` gives each question a budget, `length` measures as the convention does, `line` chooses
//! the line to show, `soundness` and `grading` judge a problem and an answer, and `scan` looks
//! through a game.

mod claims;
mod grading;
mod length;
mod line;
mod options;
mod problem;
mod prover;
mod result;
mod scan;
mod solver;
mod soundness;
#[cfg(test)]
mod tests;
mod verify;

pub use claims::{Answer, Claims};
pub use options::{
    Cancel, CheckOptions, Convention, Cooks, Length, Options, ScanOptions, SolveOptions, Variations,
};
pub use problem::{Problem, ProblemError};
pub use result::*;
pub use solver::Solver;
