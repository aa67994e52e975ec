//! Kanju solves tsume shogi: mating problems in which every move of the attacker is a check.
//!
//! Parse a [`Position`], make it a [`Problem`], and give it to a [`Solver`] with [`Options`].
//!
//! ```
//! use std::time::Duration;
//! use kanju::{Options, Problem, Solver, Verdict};
//!
//! // Shōgi Zukō no. 5, by Itō Kanju.
//! let position = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1".parse()?;
//! let mut options = Options::default();
//! options.time = Some(Duration::from_secs(60));
//!
//! let solution = Solver::new(64, 2)?.solve(&Problem::new(position)?, &options);
//! assert_eq!(solution.verdict, Verdict::Mate);
//! assert_eq!(solution.line.len(), 21);
//! assert_eq!(solution.line[0].to_string(), "B*6c");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | module | for |
//! |---|---|
//! | [`shogi`] | positions, moves and the rules of play |
//! | [`format`](mod@format) | files and notations |
//! | [`work`] | from a file to a problem, and what its composer claims |
//! | [`solve`], [`check`], [`grade`], [`scan`], [`compose`] | the options and the results of each request to a [`Solver`] |
//! | [`themes`] | what happens in a work, and choosing works by it |
//! | [`same`] | finding the works that are the same |
//! | `request`, `response`, `report` | with the feature `request`: any command as one typed request, and its result as serde types or in words |
//!
//! The names that nearly every program needs are also here at the top.

pub mod format;
#[cfg(feature = "request")]
#[doc(hidden)]
pub mod page;
mod platform;
#[cfg(feature = "request")]
pub mod report;
#[cfg(feature = "request")]
pub mod request;
#[cfg(feature = "request")]
pub mod response;
pub mod same;
mod search;
pub mod shogi;
mod tsume;
pub mod work;

/// The verdict and the main line: [`Solver::solve`].
pub mod solve {
    pub use crate::tsume::{
        Bounds, Cancel, Confirmed, Convention, Decision, Departure, DepartureReason, Event, Extent,
        FirstMove, Fit, Length, Limit, Line, Mate, Options, Progress, Solution, SolveOptions, Statistics,
        Variation, Variations, Verdict,
    };
}

/// Whether a problem is sound: [`Solver::check`].
pub mod check {
    pub use crate::tsume::{
        Block, Certainty, CheckOptions, Cooks, Detail, Effect, Finding, FindingKind, LineSource, Open, Part,
        Relation, Removal, Report, Status, Submission, Term, Try, WrongMove,
    };
}

/// Whether an answer is right: [`Solver::grade`].
pub mod grade {
    pub use crate::tsume::{Answer, Grade, Mark, Mistake};
}

/// The mates in a game: [`Solver::scan`].
pub mod scan {
    pub use crate::tsume::{ScanOptions, ScannedPosition};
}

/// What happens in a work, and choosing works by it: [`Solver::find`].
pub mod themes {
    pub use crate::tsume::{FindOptions, Occurrence, Selection, Theme, ThemeFilter, Themes, UnknownTheme};
}

/// New works: [`Solver::repair`], [`Solver::extend`], [`Solver::compose`] and [`Solver::make`].
pub mod compose {
    pub use crate::tsume::{
        Change, Counts, ExtendOptions, Feature, Frame, MakeOptions, Merits, Obstacle, Piece, ProblemSet,
        RepairOptions, Variant, Variants, rows,
    };
}

pub use tsume::Solver;
#[doc(no_inline)]
pub use {
    check::{FindingKind, Status},
    format::{DefenderHand, Notation, ParseError, Records, harmless},
    grade::Mark,
    shogi::{Move, Position},
    solve::{Options, Verdict},
    work::{Claims, Framing, Note, Posting, Problem, Work},
};
