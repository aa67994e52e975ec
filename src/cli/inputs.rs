//! From files, folders and arguments to problems.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kanju::{Claims, Framing, Note, Problem, Record, Records};
use walkdir::WalkDir;

/// A problem, and what its file says about it.
#[derive(Clone)]
pub struct Work {
    pub problem: Problem,
    pub claims: Claims,
    pub record: Record,
    pub notes: Vec<String>,
}

/// One record of the input.
pub struct Job {
    /// Where it came from, for people: a file, and the line if that holds several.
    pub source: String,
    /// A relative path for its output, without an extension. No two jobs share one.
    pub name: PathBuf,
    pub work: Result<Work, String>,
}

/// Whether the receiver wants more jobs.
type Wanted = bool;

struct Reader<'a> {
    framing: Framing,
    /// In lower case, since file systems may not tell the difference.
    names: HashSet<String>,
    send: &'a mut dyn FnMut(Job) -> Wanted,
}

/// Sends every record of `inputs` in order. The folder `skip` is where output goes.
pub fn read(inputs: &[OsString], framing: Framing, skip: Option<&Path>, send: &mut dyn FnMut(Job) -> Wanted) {
    let mut reader = Reader { framing, names: HashSet::new(), send };
    let _ = (1..).zip(inputs).all(|(number, input)| reader.input(number, input, skip));
}

fn is_sfen(input: &OsStr) -> Option<&str> {
    let text = input.to_str()?.trim();
    let first = text.split_whitespace().next()?;
    let is_board = first.matches('/').count() >= 4
        && !first.starts_with('/')
        && first.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c));
    (is_board || ["sfen", "position", "startpos"].contains(&first)).then_some(text)
}

impl Reader<'_> {
    fn input(&mut self, number: usize, input: &OsStr, skip: Option<&Path>) -> Wanted {
        let path = Path::new(input);
        if input == "-" {
            self.stream("stdin", Path::new("stdin"), io::stdin().lock(), true)
        } else if path.is_dir() {
            self.folder(path, skip)
        } else if let Some(sfen) = is_sfen(input).filter(|_| !path.exists()) {
            let line = sfen.replace(['\n', '\r'], " ");
            self.stream(
                &format!("argument {number}"),
                Path::new(&format!("argument-{number}")),
                line.as_bytes(),
                false,
            )
        } else {
            self.file(path, Path::new(path.file_name().unwrap_or(input)))
        }
    }

    fn folder(&mut self, folder: &Path, skip: Option<&Path>) -> Wanted {
        let natural = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| {
            natord::compare(&a.file_name().to_string_lossy(), &b.file_name().to_string_lossy())
        };
        let is_output = |path: &Path| {
            skip.and_then(|skip| skip.canonicalize().ok())
                .is_some_and(|skip| path.canonicalize().is_ok_and(|path| path == skip))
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
                Err(error) => self.refuse(&error.path().unwrap_or(folder).display().to_string(), &error),
            };
            if !wanted {
                return false;
            }
            is_empty = false;
        }
        !is_empty || self.refuse(&folder.display().to_string(), &"the folder holds no files")
    }

    fn file(&mut self, path: &Path, relative: &Path) -> Wanted {
        let source = path.display().to_string();
        match File::open(path) {
            Ok(file) => self.stream(&source, &relative.with_extension(""), file, true),
            Err(error) => self.refuse(&source, &format!("cannot open it: {error}")),
        }
    }

    fn refuse(&mut self, source: &str, cause: &dyn ToString) -> Wanted {
        (self.send)(Job { source: source.to_owned(), name: PathBuf::new(), work: Err(cause.to_string()) })
    }

    fn stream(&mut self, source: &str, name: &Path, input: impl Read, has_lines: bool) -> Wanted {
        let name = name.to_string_lossy();
        let numbered = (2..).map(|copy| format!("{name}~{copy}"));
        let name = [name.to_string()]
            .into_iter()
            .chain(numbered)
            .find(|name| self.names.insert(name.to_lowercase()))
            .unwrap_or_default();
        let mut is_empty = true;
        for record in Records::new(input, self.framing.defender_hand) {
            let line = record
                .as_ref()
                .map_or_else(|error| Some(error.line), |record| record.line)
                .filter(|_| has_lines);
            let job = Job {
                source: line.map_or(source.to_owned(), |line| format!("{source}:{line}")),
                name: line.map_or(name.clone(), |line| format!("{name}#{line}")).into(),
                work: record.map_err(|error| error.cause).and_then(|record| work(record, self.framing)),
            };
            if !(self.send)(job) {
                return false;
            }
            is_empty = false;
        }
        !is_empty || self.refuse(source, &"it holds no problem")
    }
}

fn work(record: Record, framing: Framing) -> Result<Work, String> {
    let kanju::Work { problem, claims, notes, .. } =
        kanju::Work::from_record(&record, framing).map_err(|cause| cause.to_string())?;
    let advice = |note: &Note| match note {
        Note::HandCompleted => format!("{note} (see --defender-hand)"),
        Note::PiecesMissing(_) => format!("{note}; --defender-hand rest gives them to the defender"),
        _ => note.to_string(),
    };
    Ok(Work { problem, claims, record, notes: notes.iter().map(advice).collect() })
}
