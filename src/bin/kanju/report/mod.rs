//! Outcomes in words, for the command line and the browser alike. Nothing here searches or judges.
//!
//! For people an outcome becomes a [`sheet::Sheet`] in one language, which is then laid out as text,
//! as KIF or for the viewer. For programs it becomes JSON.

#[cfg(not(target_family = "wasm"))]
pub mod alike;
mod change;
mod checked;
mod errors;
mod faults;
pub mod finding;
pub mod graded;
#[cfg(not(target_family = "wasm"))]
pub mod json;
pub mod kif;
mod lettered;
pub mod made;
pub mod manuscript;
mod merged;
pub mod notes;
mod open;
pub mod plain;
pub mod scanned;
pub mod sheet;
mod solved;
#[cfg(not(target_family = "wasm"))]
pub mod text;
pub mod view;
#[cfg(not(target_family = "wasm"))]
pub mod worded;
pub mod words;

use kanju::solve::Fit;

use self::sheet::{Entry, Sheet, Tone};
use self::words::{Words, name, say};
use crate::job::outcome::Outcome;

/// The sheet of an outcome that has lines to show.
pub fn sheet(words: Words, outcome: &Outcome) -> Option<Sheet> {
    let mut sheet = match outcome {
        Outcome::Invalid(_) | Outcome::Failed(..) | Outcome::Graded(..) => return None,
        Outcome::Solved(work, solution, listing) => solved::sheet(words, work, solution, *listing),
        Outcome::Checked(work, report, listing) => checked::sheet(words, work, report, *listing),
        Outcome::Made(work, found) => made::sheet(words, work, found),
        Outcome::Scanned(game) => scanned::sheet(words, game),
    };
    if let Some((expected, fit)) = outcome.fit() {
        let remark = say!(words, format!("expectation-{}", name(fit)), expected = expected.to_string());
        if fit == Fit::Unmet {
            sheet.headline = format!(
                "{} {remark}",
                say!(words, "sentence", text = sheet.headline.trim_end_matches(['.', '。']))
            );
            sheet.tone = Tone::Bad;
        } else {
            sheet.add(String::new(), vec![Entry::remark(remark)]);
        }
    }
    Some(sheet)
}
