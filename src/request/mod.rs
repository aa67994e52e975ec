//! One typed request for every command, as the command line, `serve`, USI and the browser all send it.
//!
//! A [`Request`] is validated and becomes a [`Job`]. A [`Runner`] runs that and gives an [`Outcome`], which
//! [`report`](crate::report) puts into words and [`response`](crate::response) into serde types.
//! [`Runner::respond`] goes the whole way. A [`Comparison`] is about many works at once, and runs itself.
//!
//! ```
//! use kanju::request::{Request, Runner, Solving, Task};
//! use kanju::response::{Response, VerdictName};
//!
//! let sfen = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
//! let request = Request::new(Task::Solve(Solving::default()), sfen);
//! let Response::Solve(answer) = Runner::default().respond(&request) else { unreachable!() };
//! assert_eq!((answer.verdict, answer.length), (VerdictName::Mate, Some(3)));
//!
//! // A request also reads from JSON, and a field of another command is an error.
//! let json = serde_json::json!({ "command": "solve", "sfen": sfen, "whole": true });
//! let error = serde_json::from_value::<Request>(json).unwrap_err();
//! assert_eq!(error.to_string(), "`whole` does not apply to solve");
//! ```

mod checked_side;
mod comparison;
mod context;
pub mod defaults;
mod error;
mod fields;
mod job;
mod json;
mod making;
mod named;
mod outcome;
mod reading;
mod runner;
mod scan;
mod settings;
mod task;
mod themes;
pub mod values;
mod wrong_hand;

pub use comparison::{Compared, Comparing, Comparison, LeftOut, WorkLabel};
pub use context::Context;
pub use error::{Error, Translated};
pub use fields::Request;
pub use job::Job;
pub use making::{Making, OddPlies};
pub use outcome::{Layout, Made, Outcome, ScannedGame};
pub use reading::{Reading, SourcedRecord};
pub use runner::Runner;
pub use settings::{Settings, Size};
pub use task::{Checking, Command, Extending, Grading, Repairing, Scanning, Solving, Task};
pub use themes::{Selected, Selecting, ThemeNames};
pub use values::{EvenPlies, Language, Moves, Seconds};
