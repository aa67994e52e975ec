//! Results as people and programs get them, from the command line and in the browser alike.
//!
//! For people a result becomes a [`sheet::Sheet`] in one language, which is then laid out as text, as
//! KIF or for the viewer. For programs it becomes JSON, which has no language.

mod checked;
pub mod expected;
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
use sheet::{Entry, Sheet};
use words::{Words, say};

pub use checked::live_entry;
pub use scanned::puzzles;

/// The sheet of an outcome that has a result.
pub fn sheet(words: Words, source: &str, outcome: &Outcome) -> Option<Sheet> {
    let mut sheet = match outcome {
        Outcome::Invalid(_) | Outcome::Failed(..) => return None,
        Outcome::Solved(work, solution) => solved::sheet(words, source, work, solution),
        Outcome::Checked(work, report, is_full) => checked::sheet(words, source, work, report, *is_full),
        Outcome::Scanned(game) => scanned::sheet(words, source, game),
    };
    if let Some((expected, fit)) = outcome.fit() {
        sheet.add(
            String::new(),
            vec![Entry::remark(say!(words, fit.message(), expected = expected.to_string()))],
        );
    }
    Some(sheet)
}
