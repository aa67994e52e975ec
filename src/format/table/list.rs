//! Lists with one problem a line: SFEN, or JSON Lines.

use std::io::{BufRead, Read};

use serde_json::{Map, Value};

use super::row::{self, Cells};
use crate::format::error::{ParseError, ReadError};
use crate::format::id::Id;
use crate::format::record::{DefenderHand, Record};
use crate::format::text::{decode, skip_empty_lines};

/// The longest line of any format but JKF, in bytes.
pub(in crate::format) const LONGEST_LINE: usize = 64 << 10;

pub(in crate::format) fn too_long(line: usize) -> ReadError {
    ReadError::new(line, ParseError::LineTooLong { kilobytes: LONGEST_LINE >> 10 })
}

/// A line of a list without its comment.
pub(in crate::format) fn uncommented(line: &str) -> &str {
    let line = line.split(['#', ';']).next().unwrap_or(line).trim_start_matches('\u{feff}').trim();
    if line.starts_with("//") { "" } else { line.split(" //").next().unwrap_or(line) }
}

fn is_in_board(c: char) -> bool {
    c.is_ascii_alphanumeric() || "/+".contains(c)
}

/// Whether an SFEN board stands anywhere in `text`.
pub(in crate::format) fn has_board(text: &str) -> bool {
    text.split(|c| !is_in_board(c)).any(|word| word.matches('/').count() == 8)
}

pub(in crate::format) fn looks_like_sfen(entry: &str) -> bool {
    let word = entry.split_whitespace().next().unwrap_or_default();
    let is_board = word.matches('/').count() >= 4 && word.chars().all(is_in_board);
    is_board || matches!(word, "sfen" | "position" | "startpos")
}

/// Whether a line is a JSON object with a field `sfen`, which JKF has not.
pub(in crate::format) fn is_json_row(line: &str) -> bool {
    serde_json::from_str(line).is_ok_and(|row: Map<_, _>| row.keys().any(|key| row::column(key) == Some(0)))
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
    let mut cells = Cells::default();
    let mut number = None;
    for (column, value) in row.iter().filter_map(|(key, value)| Some((row::column(key)?, value))) {
        cells[column] = cell(value);
        number = number.or(value.as_i64().filter(|_| row::COLUMNS[column] == "id"));
    }
    row::read(&cells, number.map(Id::Number).or(row::id(&cells)), line, hand)
}

/// The records of a list. It goes on after a bad line.
pub(in crate::format) struct List<'a> {
    input: Option<Box<dyn BufRead + 'a>>,
    lines: usize,
    hand: DefenderHand,
}

impl<'a> List<'a> {
    pub(in crate::format) fn new(input: impl BufRead + 'a, hand: DefenderHand) -> Self {
        Self { input: Some(Box::new(input)), lines: 0, hand }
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
                Ok(_) if bytes.trim_ascii_start().starts_with(b"{") => {
                    Some(json_row(decode(&bytes).trim_end(), self.lines, self.hand))
                }
                Ok(_) => Some(uncommented(&String::from_utf8_lossy(&bytes)))
                    .filter(|text| !text.is_empty())
                    .map(|text| row::of_sfen(text, self.lines, self.hand)),
                Err(error) => return Some(Err(ReadError::new(self.lines, error))),
            };
            self.input = Some(input);
            if item.is_some() {
                return item;
            }
        }
    }
}
