//! Choosing the sheet for an outcome.

use super::sheet::{Sheet, SheetEntry, Tone};
use super::words::{Words, name, say};
use super::{checked, made, problem_set, scanned, solved, themes};
use crate::request::Outcome;
use crate::solve::Fit;

/// The sheet of an outcome that has lines to show.
pub fn sheet(words: Words, outcome: &Outcome) -> Option<Sheet> {
    let mut sheet = match outcome {
        Outcome::Invalid(_) | Outcome::Failed(..) | Outcome::Graded(..) => return None,
        Outcome::Solved(work, solution, layout) => solved::sheet(words, work, solution, *layout),
        Outcome::Checked(work, report, layout) => checked::sheet(words, work, report, *layout),
        Outcome::Made(work, found) => made::sheet(words, work, found),
        Outcome::Selected(work, selected) => themes::sheet(words, work, selected),
        Outcome::ProblemSet(set) => problem_set::sheet(words, set)?,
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
            sheet.add(String::new(), vec![SheetEntry::remark(remark)]);
        }
    }
    Some(sheet)
}
