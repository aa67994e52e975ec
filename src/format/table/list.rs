//! Lists with one problem a line: SFEN, or JSON Lines.

use std::io::{BufRead, Read};

use serde_json::{Map, Value};

use super::columns::{Header, ID};
use super::entry;
use super::row::{self, Cells};
use crate::format::error::{Excerpt, ParseError, ReadError};
use crate::format::id::Id;
use crate::format::record::{DefenderHand, Record};
use crate::format::text::{Decoder, is_fence, skip_empty_lines};

/// The longest line of any format but JKF, in bytes.
pub(in crate::format) const LONGEST_LINE: usize = 64 << 10;

/// The most lines of prose above the first problem.
const TITLE_LINES: usize = 30;

/// The most fields of JSON Lines that are named as unread, since every row may have new ones.
const MOST_UNREAD: usize = 20;

pub(in crate::format) fn too_long(line: usize) -> ReadError {
    ReadError::new(line, ParseError::LineTooLong { kilobytes: LONGEST_LINE >> 10 })
}

/// Whether a line is a JSON object with a field `sfen`, which JKF has not. One with a slip in it counts
/// too, so that it alone is refused, and not the whole file.
pub(in crate::format) fn is_json_row(line: &str) -> bool {
    let looks_so =
        || line.trim_start().starts_with('{') && line.trim_end().ends_with('}') && line.contains("\"sfen\"");
    serde_json::from_str(line).map_or_else(|_| looks_so(), |row| header(&row).is_of_problems())
}

fn header(row: &Map<String, Value>) -> Header {
    Header::new(row.keys().cloned().collect())
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

fn json_row(text: &str, line: usize, hand: DefenderHand) -> Result<Record, ReadError> {
    let row: Map<String, Value> = serde_json::from_str(text)
        .map_err(|error| ReadError::new(line, ParseError::MalformedJson { column: error.column() }))?;
    let header = header(&row);
    let values: Vec<_> = row.values().collect();
    let cells: Cells = header.places.map(|place| place.map(|at| cell(values[at])).unwrap_or_default());
    // pandas writes 1 as 1.0 in a column that has gaps.
    let whole = |value: &Value| value.as_i64().or_else(|| value.as_f64()?.to_string().parse().ok());
    let number = header.places[ID].and_then(|at| whole(values[at]));
    let record = row::read(&cells, number.map(Id::Number).or(row::id(&cells)), line, hand)?;
    Ok(Record { unread_columns: header.unread(), ..record })
}

/// Whether a line is words for people, and cannot be a mistyped problem.
fn is_prose(line: &str) -> bool {
    let line = line.trim();
    let words: Vec<_> = line.split_whitespace().collect();
    // However few its ranks, a board that is followed by a turn is meant as an SFEN.
    let has_turn = words.windows(2).any(|pair| pair[0].contains('/') && matches!(pair[1], "b" | "w"));
    let is_record = has_turn
        || line.starts_with(['|', '{'])
        || line.matches('/').count() >= 4
        || entry::looks_like_sfen(line);
    !is_record && !entry::has_wrapped_sfen(line) && !line.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The records of a list. It goes on after a bad line.
pub(in crate::format) struct List<'a> {
    input: Option<Box<dyn BufRead + 'a>>,
    decoder: Decoder,
    lines: usize,
    entries: usize,
    /// Up to this line, prose is a title or a remark. Beyond it prose is an error, so that a program
    /// that expects one answer for each line gets one.
    prose_until: usize,
    /// The prose since the last entry.
    above: Vec<String>,
    /// The unread fields that a record has told of.
    told: Vec<Excerpt>,
    hand: DefenderHand,
}

impl<'a> List<'a> {
    pub(in crate::format) fn new(input: impl BufRead + 'a, sample: &[u8], hand: DefenderHand) -> Self {
        let decoder = Decoder::new(sample);
        let sample = decoder.text(sample);
        let mut entries = sample.lines().filter(|line| !entry::is_comment(line) && !is_prose(line));
        let prose_until = if entries.nth(1).is_none() { sample.lines().count() } else { 0 };
        Self {
            input: Some(Box::new(input)),
            decoder,
            lines: 0,
            entries: 0,
            prose_until,
            above: Vec::new(),
            told: Vec::new(),
            hand,
        }
    }

    fn read_line(&mut self, bytes: &[u8]) -> Option<Result<Record, ReadError>> {
        self.decoder.see(bytes);
        let text = self.decoder.text(bytes);
        let text = text.trim();
        if entry::is_comment(text) || is_fence(text) {
            return None;
        }
        if (self.entries == 0 && self.lines <= TITLE_LINES || self.lines <= self.prose_until)
            && is_prose(text)
        {
            // A list whose first problem has a title may have more.
            self.prose_until = if self.entries == 0 { usize::MAX } else { self.prose_until };
            self.above.truncate(if self.entries == 0 { TITLE_LINES } else { 0 });
            self.above.push(text.to_owned());
            return None;
        }
        self.entries += 1;
        let record = if text.starts_with('{') {
            json_row(text, self.lines, self.hand)
        } else {
            entry::read(text, self.lines, self.hand)
        };
        let header = |line: String| match line.split_once('：') {
            Some((name, value)) => (name.trim().to_owned(), value.trim().to_owned()),
            None => ("表題".to_owned(), line),
        };
        let above = std::mem::take(&mut self.above).into_iter().map(header);
        Some(record.map(|mut record| {
            record.headers.extend(above);
            record.unread_columns.retain(|name| self.told.len() < MOST_UNREAD && !self.told.contains(name));
            self.told.extend_from_slice(&record.unread_columns);
            record
        }))
    }
}

impl Iterator for List<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut input = self.input.take()?;
            let mut bytes = Vec::new();
            self.lines += 1;
            let read = skip_empty_lines(&mut input).and_then(|empty| {
                self.lines += empty;
                input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)
            });
            let item = match read {
                Ok(0) => return None,
                Ok(read) if read > LONGEST_LINE && !bytes.ends_with(b"\n") => {
                    input.skip_until(b'\n').ok()?;
                    Some(Err(too_long(self.lines)))
                }
                Ok(_) => self.read_line(&bytes),
                Err(error) => return Some(Err(ReadError::new(self.lines, error))),
            };
            self.input = Some(input);
            if item.is_some() {
                return item;
            }
        }
    }
}
