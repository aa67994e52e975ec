//! Results as people and programs get them, from the command line and in the browser alike.
//!
//! For people a result becomes a [`sheet::Sheet`] in one language, which is then laid out as text, as
//! KIF or for the viewer. For programs it becomes JSON, which has no language.

mod checked;
pub mod graded;
pub mod json;
pub mod kif;
mod lettered;
pub mod outcome;
mod scanned;
pub mod sheet;
mod solved;
pub mod text;
pub mod view;
pub mod words;

use outcome::Outcome;
use sheet::Sheet;
use words::Words;

pub use checked::live_entry;
pub use scanned::puzzles;

/// The sheet of an outcome that has a result.
pub fn sheet(words: Words, source: &str, outcome: &Outcome) -> Option<Sheet> {
    match outcome {
        Outcome::Invalid(_) | Outcome::Failed(..) => None,
        Outcome::Solved(work, solution) => Some(solved::sheet(words, source, work, solution)),
        Outcome::Checked(work, report, is_full) => {
            Some(checked::sheet(words, source, work, report, *is_full))
        }
        Outcome::Scanned(game) => Some(scanned::sheet(words, source, game)),
    }
}
