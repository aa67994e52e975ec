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

mod format;
mod platform;
mod search;
mod shogi;
mod tsume;
mod work;

pub use format::{
    Branch, Cause, DefenderHand, Excerpt, Expectation, Id, Notation, ParseError, ReadError, Record, Records,
    harmless, write_kif,
};
pub use shogi::{
    Color, Fault, Hand, IllegalMove, InvalidPosition, Kind, Move, Objection, Origin, Position, Square,
};
pub use tsume::{
    Block, Cancel, Candidate, Chance, Claims, Convention, Departure, Detail, Effect, Extent, Finding,
    FindingKind, Flaw, Grade, Length, Limit, Mark, Mistake, Options, Problem, ProblemError, Progress,
    Removal, Report, Solution, Solver, Statistics, Status, Try, Variation, Verdict,
};
pub use work::{Framing, Note, Work};
