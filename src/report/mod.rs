//! Outcomes in words, for people. Nothing here searches or judges.
//!
//! An [`Outcome`](crate::request::Outcome) becomes a [`Sheet`] in one language, which is then laid out as
//! [`text`], as [`kif`] or for the [viewer](view).
//!
//! ```
//! use kanju::report::{self, Words};
//! use kanju::request::{Context, Job, Language, Request, Runner, Solving, Task};
//!
//! let request = Request::new(Task::Solve(Solving::default()), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
//! let outcome = Runner::default().run(&Job::new(&request, &Context::default())?);
//! let sheet = report::sheet(Words::new(Language::Ja, None), &outcome).expect("a solution has a sheet");
//! assert!(report::text::sheet("", &sheet).contains("▲５二金"));
//! # Ok::<(), kanju::request::Error>(())
//! ```

mod catalogue;
mod change;
mod checked;
mod closing;
mod errors;
mod faults;
pub(crate) mod finding;
pub(crate) mod graded;
pub mod kif;
mod lettered;
pub(crate) mod made;
pub(crate) mod manuscript;
pub(crate) mod manuscript_form;
mod merged;
mod names;
pub(crate) mod notes;
mod open;
mod outcome;
mod piece_list;
mod problem_set;
mod same;
mod scanned;
pub(crate) mod sheet;
mod solved;
mod svg;
pub mod terminal;
pub mod text;
mod themes;
pub mod view;
mod words;

pub use finding::note;
pub use outcome::sheet;
pub use problem_set::problem_list;
pub use same::{compared, group};
pub use scanned::puzzles;
pub use sheet::{Sheet, Tone};
#[doc(hidden)]
pub use words::say;
pub use words::{Words, name};
