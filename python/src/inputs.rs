//! From Python's objects to records.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use kanju::format::Id;
use kanju::request::{Error, SourcedRecord};
use kanju::{DefenderHand, ParseError, Records};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyString, PyType};
use serde_json::{Map, Value};

use crate::errors::InputError;
use crate::settings;

/// What a text is called, where it is the only input.
pub const ARGUMENT: &str = "argument";

/// Something that was given as a problem. It is read with the GIL released.
pub enum Given {
    Text(Vec<u8>),
    /// A dict, as JSON.
    Row(String),
    Path(PathBuf),
    Open(OpenFile),
    Read(ReadWork),
    /// An object of the type with this name.
    Other(String),
}

/// A file object of Python's.
pub struct OpenFile {
    file: Py<PyAny>,
    /// What it has given last. A text file counts characters, so that may be more than was asked for.
    chunk: Cursor<Vec<u8>>,
}

/// What a `kanju.Record` needs in order to become a record again.
pub struct ReadWork {
    source: String,
    id: Option<Id>,
    /// Its text, or else why it has none.
    text: Result<String, String>,
    expect: Option<String>,
}

impl Given {
    pub fn new(object: &Bound<PyAny>) -> PyResult<Self> {
        static RECORD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = object.py();
        if let Ok(text) = object.cast::<PyString>() {
            return Ok(Self::Text(text.to_string_lossy().into_owned().into_bytes()));
        } else if object.is_instance_of::<PyBytes>() || object.is_instance_of::<PyByteArray>() {
            return Ok(Self::Text(object.extract()?));
        } else if let Ok(row) = object.cast::<PyDict>() {
            return Ok(Self::Row(json_row(row).to_string()));
        } else if object.hasattr(intern!(py, "__fspath__"))? {
            return Ok(Self::Path(object.extract()?));
        } else if object.is_instance(RECORD.import(py, "kanju.results", "Record")?)? {
            return ReadWork::new(object).map(Self::Read);
        }
        match sfen(object)? {
            Some(sfen) => Ok(Self::Text(sfen.into_bytes())),
            None if object.hasattr(intern!(py, "readline"))? => {
                Ok(Self::Open(OpenFile { file: object.clone().unbind(), chunk: Cursor::default() }))
            }
            None => Ok(Self::Other(object.get_type().name()?.to_string())),
        }
    }

    /// Its one record. A text is called `name`.
    pub fn record(self, name: &str, hand: DefenderHand) -> SourcedRecord {
        match self {
            Self::Text(text) => match file_name(&text) {
                Some(file) => SourcedRecord::refused(name, InputError::FileName(file.to_owned()).into()),
                None => SourcedRecord::only(name, &text, hand),
            },
            Self::Row(json) => {
                let mut read = SourcedRecord::only(name, json.as_bytes(), hand);
                if let Err(Error::Parse(cause @ ParseError::NotJkf)) = &mut read.record {
                    *cause = ParseError::NoSfenColumn;
                }
                read
            }
            Self::Open(file) => SourcedRecord::only_of(name, Records::new(file, hand)),
            Self::Path(path) if path.is_dir() => {
                SourcedRecord::refused(&path.to_string_lossy(), Error::SeveralProblems)
            }
            Self::Path(path) => match File::open(&path) {
                Ok(file) => SourcedRecord::only_of(&path.to_string_lossy(), Records::new(file, hand)),
                Err(error) => unopened(&path, InputError::Open(error)),
            },
            Self::Read(work) => work.record(hand),
            Self::Other(kind) => SourcedRecord::refused(name, InputError::WrongType(kind).into()),
        }
    }

    /// Raises `OSError` for a path that leads nowhere.
    pub fn existing(self, py: Python) -> PyResult<Self> {
        if let Self::Path(path) = &self {
            py.import("os")?.call_method1("stat", (path,))?;
        }
        Ok(self)
    }
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let read = |py: Python| -> PyResult<Vec<u8>> {
                let chunk = self.file.bind(py).call_method1("read", (buffer.len(),))?;
                chunk
                    .cast::<PyString>()
                    .map_or_else(|_| chunk.extract(), |text| Ok(text.to_string_lossy().as_bytes().into()))
            };
            // There is no Python to ask while it shuts down.
            let chunk =
                Python::try_attach(|py| read(py).map_err(|error| io::Error::other(error.to_string())));
            self.chunk = Cursor::new(chunk.unwrap_or(Err(io::ErrorKind::BrokenPipe.into()))?);
        }
        self.chunk.read(buffer)
    }
}

/// The SFEN of a board of cshogi or python-shogi, which have a method of that name, or of a result, which has a field.
fn sfen(object: &Bound<PyAny>) -> PyResult<Option<String>> {
    let sfen = match object.getattr_opt(intern!(object.py(), "sfen"))? {
        Some(method) if method.is_callable() => Some(method.call0()?),
        field => field,
    };
    Ok(sfen.and_then(|sfen| sfen.extract().ok()))
}

/// A row as a table of JSON Lines has it. A cell that JSON has no type for is its text, but pandas' gap is no value.
fn json_row(row: &Bound<PyDict>) -> Value {
    let cell = |value: Bound<PyAny>| {
        settings::json(&value).unwrap_or_else(|_| {
            let text = sfen(&value).ok().flatten().unwrap_or_else(|| value.to_string());
            Some(text).filter(|text| !["<NA>", "NaT"].contains(&text.as_str())).into()
        })
    };
    let mut cells: Map<_, _> = row.iter().map(|(name, value)| (name.to_string(), cell(value))).collect();
    // A file's lone 局面 may be a title, so that name makes a table only beside another column.
    if cells.len() == 1 {
        cells.entry("id").or_insert(Value::Null);
    }
    cells.into()
}

/// The text, if it can only be the name of a file. It is never opened, since it may come from a site's visitor.
fn file_name(text: &[u8]) -> Option<&str> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() < 256 && !text.contains('\n'))?;
    let extension = text.rsplit_once('.')?.1.to_ascii_lowercase();
    let known =
        ["kif", "kifu", "ki2", "ki2u", "bod", "csa", "jkf", "json", "jsonl", "sfen", "tsv", "csv", "txt"];
    (known.contains(&extension.as_str()) && !kanju::format::is_position_text(text)).then_some(text)
}

pub fn unopened(path: &Path, error: InputError) -> SourcedRecord {
    SourcedRecord::refused(&path.to_string_lossy(), error.into())
}

impl ReadWork {
    fn new(record: &Bound<PyAny>) -> PyResult<Self> {
        let field = |name| record.getattr(name)?.extract::<Option<String>>();
        Ok(Self {
            source: field("source")?.unwrap_or_default(),
            id: pythonize::depythonize(&record.getattr("id")?)?,
            text: field("text")?.ok_or(field("error")?.unwrap_or_default()),
            expect: field("expect")?,
        })
    }

    fn record(self, hand: DefenderHand) -> SourcedRecord {
        let Self { source, id, text, expect } = self;
        let read = |text: String| {
            let mut record = SourcedRecord::only(&source, text.as_bytes(), hand).record?;
            record.id.clone_from(&id);
            record.expectation = expect.map(|text| text.parse()).transpose()?;
            Ok(record)
        };
        let record = text.map_err(|cause| Error::from(InputError::Unread(cause))).and_then(read);
        SourcedRecord { source, id, record }
    }
}
