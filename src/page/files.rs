//! Works on their way into the page and out of it: files, typed text and links.

use serde::Serialize;

use super::languages::{Both, both};
use crate::format::{Link, Record, UncheckedRecord};
use crate::report::{Words, kif, say};
use crate::request::Error;
use crate::work::{WorkError, moves_solve};
use crate::{DefenderHand, Framing, ParseError, Records, Work};

/// The most works that are taken from one file.
const MOST_WORKS: usize = 5_000;
/// The most unreadable entries of a file that are named one by one.
const MOST_NAMED: usize = 20;

/// What a file or a link held.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OpenedWorks {
    works: Vec<UncheckedRecord>,
    /// What was assumed.
    notes: Both<Vec<String>>,
    /// What could not be used.
    warnings: Both<Vec<String>>,
}

/// A record whose moves are taken as its solution wherever they may be one, in the reading that mates.
fn with_solution(mut record: Record) -> UncheckedRecord {
    let framing = Framing { defender_hand: DefenderHand::Given, ..Framing::default() };
    if record.solution_from.is_none() && moves_solve(&record, framing) {
        record.solution_from = Some(0);
    }
    if record.solution_from == Some(0)
        && !record.other_readings.is_empty()
        && let Ok(Work { claims, .. }) = Work::from_record(record.clone(), framing)
    {
        record.tree.set_main_line(&claims.solution);
        record.other_readings = claims.other_readings;
    }
    UncheckedRecord::new(record)
}

/// The works of a file. One whose diagram or moves break a rule is among them, so that it can be mended.
pub fn read(file: &[u8]) -> Result<OpenedWorks, Error> {
    let mut records = Records::new(file, DefenderHand::Auto);
    let mut works = Vec::new();
    let mut errors = Vec::new();
    let mut unread_columns = Vec::new();
    let mut is_hand_completed = false;
    for read in std::iter::from_fn(|| records.next_unchecked()).take(MOST_WORKS) {
        match read {
            Ok((_, Some(mut record))) => {
                unread_columns.append(&mut record.unread_columns);
                is_hand_completed |= record.hand_completed;
                works.push(with_solution(record));
            }
            Ok((work, None)) => works.push(work),
            Err(error) => errors.push(error),
        }
    }
    if works.is_empty() {
        return Err(errors
            .into_iter()
            .next()
            .map_or(Error::NoProblem, |error| WorkError::from(error).into()));
    }
    let is_cut = records.next().is_some();
    let warnings = |words: Words| {
        let count = (!errors.is_empty()).then(|| say!(words, "board-refused", count = errors.len()));
        let named = errors.iter().take(MOST_NAMED).map(|error| words.read_error(error));
        let columns = unread_columns.iter().map(|name| words.unread_column(name));
        let cut = is_cut.then(|| say!(words, "board-too-many", most = MOST_WORKS));
        count.into_iter().chain(named).chain(columns).chain(cut).collect()
    };
    let note = |words: Words| say!(words, "note", text = say!(words, "note-hand-completed"));
    let notes = both(|words| Vec::from_iter(is_hand_completed.then(|| note(words))));
    Ok(OpenedWorks { works, notes, warnings: both(warnings) })
}

/// As much of a link's work as can be read.
pub fn read_link(text: &str) -> Result<OpenedWorks, Error> {
    let (work, is_whole) = Link::new(text).ok_or(ParseError::DamagedLink)?.salvage()?;
    let warnings = both(|words| Vec::from_iter((!is_whole).then(|| say!(words, "board-link-cut"))));
    Ok(OpenedWorks { works: vec![work], notes: both(|_| Vec::new()), warnings })
}

/// A work as a KIF in UTF-8. The KIF of a result, if there is one, takes the place of Kanju's earlier remarks.
pub fn write(mut work: UncheckedRecord, result: Option<&str>) -> String {
    if let Some(Ok(report)) =
        result.and_then(|text| Records::new(text.as_bytes(), DefenderHand::Given).next())
    {
        work.set_remarks(&report.tree);
    }
    kif::utf8(&work.kif().replace('\n', "\r\n"))
}
