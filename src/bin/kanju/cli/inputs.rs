//! From files, folders and arguments to problems.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kanju::format::{Id, Record};
use kanju::{DefenderHand, Records};
use walkdir::WalkDir;

use crate::job::error::{Error, FileError};
use crate::report::words::{Words, say};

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

/// How inputs are read.
#[derive(Clone)]
pub struct Inputs {
    pub inputs: Vec<OsString>,
    pub hand: DefenderHand,
    /// The folders where output goes.
    pub skip: Vec<PathBuf>,
    /// The words for `source`.
    pub words: Words,
}

struct Reader<'a> {
    inputs: &'a Inputs,
    names: Names,
    send: &'a mut dyn FnMut(Input) -> Wanted,
}

impl Inputs {
    /// Sends every record in order.
    pub fn read(&self, send: &mut dyn FnMut(Input) -> Wanted) {
        let mut reader = Reader { inputs: self, names: Names::default(), send };
        let _ = (1..).zip(&self.inputs).all(|(number, input)| reader.input(number, input));
    }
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

fn is_sfen(input: &OsStr) -> Option<&str> {
    let text = input.to_str()?.trim();
    let first = text.split_whitespace().next()?;
    let is_board = first.matches('/').count() >= 4
        && !first.starts_with('/')
        && first.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c));
    (is_board || ["sfen", "position", "startpos"].contains(&first)).then_some(text)
}

fn unopened(error: io::Error) -> Error {
    FileError::Open(error).into()
}

impl Reader<'_> {
    fn input(&mut self, number: usize, input: &OsStr) -> Wanted {
        let path = Path::new(input);
        if input == "-" {
            self.stream("stdin", Path::new("stdin"), io::stdin().lock(), true)
        } else if path.is_dir() {
            self.folder(path)
        } else if let Some(sfen) = is_sfen(input).filter(|_| !path.exists()) {
            let line = sfen.replace(['\n', '\r'], " ");
            self.stream(
                &say!(self.inputs.words, "argument", number = number),
                Path::new(&format!("argument-{number}")),
                line.as_bytes(),
                false,
            )
        } else {
            self.file(path, Path::new(path.file_name().unwrap_or(input)))
        }
    }

    fn folder(&mut self, folder: &Path) -> Wanted {
        let natural = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| {
            natord::compare(&a.file_name().to_string_lossy(), &b.file_name().to_string_lossy())
        };
        let skip = &self.inputs.skip;
        let is_output = |path: &Path| {
            skip.iter()
                .flat_map(|skip| skip.canonicalize())
                .any(|skip| path.canonicalize().is_ok_and(|path| path == skip))
        };
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_output(entry.path()))
        };
        let mut is_empty = true;
        for entry in
            WalkDir::new(folder).follow_links(true).sort_by(natural).into_iter().filter_entry(is_wanted)
        {
            let wanted = match entry {
                Ok(entry) if !entry.file_type().is_file() => continue,
                Ok(entry) => {
                    self.file(entry.path(), entry.path().strip_prefix(folder).unwrap_or(entry.path()))
                }
                Err(error) => {
                    self.refuse(&error.path().unwrap_or(folder).display().to_string(), unopened(error.into()))
                }
            };
            if !wanted {
                return false;
            }
            is_empty = false;
        }
        !is_empty || self.refuse(&folder.display().to_string(), FileError::EmptyFolder.into())
    }

    fn file(&mut self, path: &Path, relative: &Path) -> Wanted {
        let source = path.display().to_string();
        match File::open(path) {
            Ok(file) => self.stream(&source, &relative.with_extension(""), file, true),
            Err(error) => self.refuse(&source, unopened(error)),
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
        for record in Records::new(input, self.inputs.hand) {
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
