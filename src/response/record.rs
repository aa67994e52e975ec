//! The object of `read`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::{Id, Kif, Link, Record, UncheckedRecord};
use crate::report::{Words, notes};
use crate::request::{Error, Language, Reading, Settings, SourcedRecord};
use crate::{DefenderHand, Move, Work};

/// A problem or a game as its file gives it. Nothing in it is checked by a search.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RecordObject {
    /// Where it came from.
    pub source: String,
    /// What its table calls it.
    pub id: Option<Id>,
    /// The diagram, or the last position of a game.
    pub sfen: Option<String>,
    /// The moves of a game that lead to `sfen`.
    pub moves: Vec<Move>,
    /// The recorded solution, as far as it is legal.
    pub solution: Vec<Move>,
    /// The stated length.
    pub stated: Option<usize>,
    /// The title that the file gives.
    pub title: Option<String>,
    /// The composer that the file gives.
    pub composer: Option<String>,
    /// The answer that its table expects.
    pub expect: Option<String>,
    /// All its headers, under the names that KIF uses.
    pub headers: BTreeMap<String, String>,
    /// Remarks for people.
    pub notes: Vec<String>,
    /// The whole of it as a text that every command reads as this work. It is a KIF, or a link where a KIF
    /// cannot say as much.
    pub text: Option<String>,
    /// Why it cannot be used.
    pub error: Option<String>,
}

impl RecordObject {
    /// The object of a record that was read with these settings.
    pub fn new(reading: Reading, SourcedRecord { source, id, record }: SourcedRecord) -> Self {
        let words = Words::new(reading.lang.unwrap_or(Language::En), None);
        let work = match record.and_then(|record| work_of(record, reading.defender_hand)) {
            Ok(work) => work,
            Err(error) => return Self { source, id, error: Some(words.error(&error)), ..Self::default() },
        };
        let record = &work.record;
        let mut notes = notes::all(words, &work);
        notes.extend(record.unread_columns.iter().map(|name| words.unread_column(name)));
        Self {
            source,
            id,
            sfen: Some(work.problem.position().to_string()),
            moves: record.moves[..work.ply].to_vec(),
            solution: work.claims.solution.clone(),
            stated: work.claims.length,
            title: record.title().map(str::to_owned),
            composer: record.composer().map(str::to_owned),
            expect: record.expectation.map(|expected| expected.to_string()),
            headers: record.headers.iter().rev().cloned().collect(),
            notes,
            text: Some(text(&work)),
            error: None,
        }
    }
}

fn work_of(record: Record, defender_hand: Option<DefenderHand>) -> Result<Work, Error> {
    Ok(Work::from_record(record, Settings { defender_hand, ..Settings::default() }.framing(true))?)
}

fn text(work: &Work) -> String {
    let is_game = work.record.solution_from.is_none() && work.ply > 0;
    let kif = if is_game { Kif::from(&work.record) } else { work.kif() }.to_string();
    // A KIF has one reading of a loose move such as `22合`, and a game of nothing but checks reads back as a problem.
    let read_back = SourcedRecord::only("", kif.as_bytes(), DefenderHand::Auto).record;
    match read_back.and_then(|record| work_of(record, None)) {
        Ok(other) if other.problem == work.problem && other.claims == work.claims => kif,
        _ if !is_game && work.claims.other_readings.is_empty() => kif,
        _ => format!("#{}", Link::fragment(&UncheckedRecord::new(work.record.clone()))),
    }
}
