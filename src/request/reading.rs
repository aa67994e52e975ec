//! The records of a file, each with where it came from.

use std::io::Read;
use std::iter::once;

use serde::{Deserialize, Serialize};
#[cfg(feature = "cli")]
use {
    crate::format::with_ascii_numbers,
    std::io,
    std::path::{Path, PathBuf},
    walkdir::{DirEntry, WalkDir},
};

use super::error::Error;
use super::values::Language;
use crate::format::{Id, ReadError, Record};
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
        Self::only_of(name, Records::of_bytes(input, hand))
    }

    /// The one of these `records`. Its source names a line only for an error beyond the first.
    pub fn only_of(name: &str, mut records: Records) -> Self {
        match records.next() {
            None => Self::refused(name, Error::NoProblem),
            Some(Err(ReadError { line, id, reason, .. })) => {
                let source = if line > 1 { format!("{name}:{line}") } else { name.to_owned() };
                Self { source, id, record: Err(reason.into()) }
            }
            Some(Ok(_)) if records.next().is_some() => Self::refused(name, Error::SeveralProblems),
            Some(Ok(record)) => Self { source: name.to_owned(), id: record.id.clone(), record: Ok(record) },
        }
    }

    /// The files in a folder and below it, in the order of the numbers in their names, or why one cannot be
    /// reached. Hidden ones are left out, and so are the folders that are `passed_over`.
    #[cfg(feature = "cli")]
    pub fn files_in(
        folder: &Path,
        passed_over: impl Fn(&Path) -> bool,
    ) -> Vec<Result<PathBuf, (PathBuf, io::Error)>> {
        let key = |entry: &DirEntry| with_ascii_numbers(&entry.file_name().to_string_lossy());
        let natural = move |a: &DirEntry, b: &DirEntry| {
            natord::compare(&key(a), &key(b)).then_with(|| a.file_name().cmp(b.file_name()))
        };
        let is_wanted = |entry: &DirEntry| {
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && passed_over(entry.path()))
        };
        let file = |entry: Result<DirEntry, walkdir::Error>| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
            Err(error) => Some(Err((error.path().unwrap_or(folder).into(), error.into()))),
        };
        let entries = WalkDir::new(folder).follow_links(true).sort_by(natural).into_iter();
        entries.filter_entry(is_wanted).filter_map(file).collect()
    }

    /// An input that gives no record.
    pub fn refused(name: &str, error: Error) -> Self {
        Self { source: name.to_owned(), id: None, record: Err(error) }
    }
}
