//! The conventions of tsume shogi, on top of the search, and the library's entry points.
//!
//! The verdict comes from the search alone. From the bottom up: `result` has what is reported,
//! `prover` gives each question a budget, `length` measures as the convention does, `line` chooses
//! the line to show, `solving` puts a solution together, `soundness` and `grading` judge a problem and
//! an answer, `scan` looks through a game, and `composing` makes new works.

mod claims;
mod composing;
pub(crate) mod form;
mod frame;
mod grading;
mod length;
mod line;
mod options;
mod problem;
mod prover;
mod result;
mod scan;
mod selecting;
mod solver;
mod solving;
mod soundness;
#[cfg(test)]
mod tests;
mod theme;
mod themes;
mod verify;

pub use claims::{Answer, Claims};
pub use composing::rank::rows;
pub use frame::Frame;
pub use options::{
    Cancel, CheckOptions, Convention, Cooks, ExtendOptions, FindOptions, Length, MakeOptions, Options,
    RepairOptions, ScanOptions, SolveOptions, Variations,
};
pub use problem::{Problem, ProblemError};
pub use result::*;
pub use solver::Solver;
pub use theme::{Theme, ThemeFilter, UnknownTheme};
