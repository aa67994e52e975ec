//! From files and texts to records, each with where it came from.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kanju::format::{Id, Record};
use kanju::{DefenderHand, Records};

use super::error::FileError;
use super::exit::complain;
use super::listing::InputOrigin;
use kanju::report::{Words, say};
use kanju::request::Error;

/// One record of the input.
pub struct Input {
    pub source: Source,
    pub record: Result<Record, Error>,
}

/// Where a record came from. It displays with its id.
#[derive(Default)]
pub struct Source {
    /// For people: a file, and the line if that holds several.
    pub shown: String,
    /// A relative path for its output, without an extension. No two inputs share one.
    pub name: PathBuf,
    /// What its table calls it.
    pub id: Option<Id>,
    pub is_argument: bool,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => write!(f, "{} ({id})", self.shown),
            None => f.write_str(&self.shown),
        }
    }
}

/// Whether the receiver wants more inputs.
type Wanted = bool;

struct InputReader<'a> {
    hand: DefenderHand,
    words: Words,
    is_json: bool,
    names: Names,
    send: &'a mut dyn FnMut(Input) -> Wanted,
}

/// Sends every record in order. JSON does not change with the language, so there the sources get English names.
pub fn read(
    origins: Vec<InputOrigin>,
    hand: DefenderHand,
    words: Words,
    is_json: bool,
    send: &mut dyn FnMut(Input) -> Wanted,
) {
    let mut reader = InputReader { hand, words, is_json, names: Names::default(), send };
    let _ = origins.into_iter().all(|origin| reader.origin(origin));
}

/// The names of the inputs so far, in lower case, since file systems may not tell the difference.
#[derive(Default)]
struct Names {
    whole: HashSet<String>,
    /// The `a` of each name like `a#1`, which is also what line 1 of a list `a` would be called.
    stems: HashSet<String>,
}

impl Names {
    /// Takes `name` and the names of its lines, unless any of them may be taken.
    fn take(&mut self, name: &str) -> bool {
        let name = name.to_lowercase();
        let stem =
            name.rsplit_once('#').filter(|(_, line)| line.parse::<usize>().is_ok()).map(|(stem, _)| stem);
        let is_free = !self.whole.contains(&name)
            && !self.stems.contains(&name)
            && stem.is_none_or(|it| !self.whole.contains(it));
        if is_free {
            self.stems.extend(stem.map(str::to_owned));
            self.whole.insert(name);
        }
        is_free
    }
}

impl InputReader<'_> {
    fn origin(&mut self, origin: InputOrigin) -> Wanted {
        match origin {
            InputOrigin::Stdin => self.stream("stdin", Path::new("stdin"), io::stdin().lock(), true),
            InputOrigin::Text(number, text) => {
                // An SFEN that was broken over lines is still one.
                let text = if text.is_ascii() && !text.contains(':') {
                    text.replace(['\n', '\r'], " ")
                } else {
                    text
                };
                let name = format!("argument-{number}");
                let words = if self.is_json { Words::PLAIN } else { self.words };
                self.stream(
                    &say!(words, "argument", number = number),
                    Path::new(&name),
                    text.as_bytes(),
                    false,
                )
            }
            InputOrigin::File { path, relative } => {
                let source = path.display().to_string();
                match File::open(path) {
                    Ok(file) => self.stream(&source, &relative.with_extension(""), file, true),
                    Err(error) => self.refuse(&source, FileError::Open(error).into()),
                }
            }
            InputOrigin::Unreadable(path, error) => self.refuse(&path.display().to_string(), error.into()),
        }
    }

    fn refuse(&mut self, source: &str, error: Error) -> Wanted {
        (self.send)(Input {
            source: Source { shown: source.to_owned(), ..Source::default() },
            record: Err(error),
        })
    }

    fn stream(&mut self, source: &str, name: &Path, input: impl Read, has_lines: bool) -> Wanted {
        let name = name.to_string_lossy();
        let numbered = (2..).map(|copy| format!("{name}~{copy}"));
        let name = [name.to_string()]
            .into_iter()
            .chain(numbered)
            .find(|name| self.names.take(name))
            .unwrap_or_default();
        let mut is_empty = true;
        for record in Records::new(input, self.hand) {
            for name in record.iter().flat_map(|record| &record.unread_columns) {
                complain(&format!("{source}: {}", self.words.unread_column(name)));
            }
            let line = record
                .as_ref()
                .map_or_else(|error| Some(error.line), |record| record.line)
                .filter(|_| has_lines);
            let source = Source {
                shown: line.map_or(source.to_owned(), |line| format!("{source}:{line}")),
                name: line.map_or(name.clone(), |line| format!("{name}#{line}")).into(),
                id: record.as_ref().map_or_else(|error| &error.id, |record| &record.id).clone(),
                is_argument: !has_lines,
            };
            if !(self.send)(Input { source, record: record.map_err(|error| error.reason.into()) }) {
                return false;
            }
            is_empty = false;
        }
        !is_empty || self.refuse(source, Error::NoProblem)
    }
}
