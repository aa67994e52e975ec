//! The records of a file, each with where it came from.

use std::io::Read;
use std::iter::once;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::error::Error;
use super::json;
use super::values::Language;
use crate::format::{Id, Record};
use crate::{DefenderHand, Records};

/// The settings of `read`, which gives the works of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reading {
    /// What the defender holds.
    pub defender_hand: Option<DefenderHand>,
    /// The language of the notes and the errors.
    pub lang: Option<Language>,
}

impl Reading {
    /// Reads the settings as [`Request::from_json`](super::Request::from_json) does.
    ///
    /// # Errors
    /// If a field is unknown or has a bad value.
    pub fn from_json(fields: Map<String, Value>) -> Result<Self, Error> {
        json::settings(fields)
    }
}

/// One record of an input, or why it cannot be read.
#[derive(Debug)]
pub struct SourcedRecord {
    /// For people: the name of the input, with `:LINE` in a list or for an error.
    pub source: String,
    /// What its table calls it.
    pub id: Option<Id>,
    /// The record.
    pub record: Result<Record, Error>,
}

impl SourcedRecord {
    /// Each record of `input`, which is called `name`. An input that holds none gives one error.
    pub fn all<'a>(
        name: &'a str,
        input: impl Read + 'a,
        hand: DefenderHand,
    ) -> impl Iterator<Item = Self> + 'a {
        let mut records = Records::new(input, hand).map(move |read| {
            let (line, id) = match &read {
                Ok(record) => (record.line, record.id.clone()),
                Err(error) => (Some(error.line), error.id.clone()),
            };
            let source = line.map_or_else(|| name.to_owned(), |line| format!("{name}:{line}"));
            Self { source, id, record: read.map_err(|error| error.reason.into()) }
        });
        let first = records.next();
        once(first.unwrap_or_else(|| Self::refused(name, Error::NoProblem))).chain(records)
    }

    /// The record of an `input` that must hold exactly one.
    pub fn only(name: &str, input: &[u8], hand: DefenderHand) -> Self {
        let mut records = Records::new(input, hand);
        let (id, record) = match records.next() {
            None => (None, Err(Error::NoProblem)),
            Some(Err(error)) => (error.id, Err(error.reason.into())),
            Some(Ok(_)) if records.next().is_some() => (None, Err(Error::SeveralProblems)),
            Some(Ok(record)) => (record.id.clone(), Ok(record)),
        };
        Self { source: name.to_owned(), id, record }
    }

    /// An input that gives no record.
    pub fn refused(name: &str, error: Error) -> Self {
        Self { source: name.to_owned(), id: None, record: Err(error) }
    }
}
