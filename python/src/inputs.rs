//! From Python's objects to records.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread;

use crossbeam_channel::{Receiver, bounded};
use kanju::format::Id;
use kanju::request::{Error, SourcedRecord};
use kanju::{DefenderHand, Records};
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyIterator, PyString, PyType};

use serde_json::Value;

use crate::errors::{self, InputError};
use crate::settings;
use crate::waiting::receive;

/// What a text is called, where it is the only input.
pub const ARGUMENT: &str = "argument";
/// How many records of a file may be read ahead.
const READ_AHEAD: usize = 256;

/// Something that was given as a problem. It needs no GIL.
pub enum Given {
    Text(Vec<u8>),
    Path(PathBuf),
    Read(ReadWork),
    /// An object of the type with this name.
    Other(String),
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
            return Ok(Self::Text(json_row(row).to_string().into_bytes()));
        } else if object.hasattr(intern!(py, "__fspath__"))? {
            return Ok(Self::Path(object.extract()?));
        } else if object.is_instance(RECORD.import(py, "kanju.results", "Record")?)? {
            return ReadWork::new(object).map(Self::Read);
        }
        // A board of cshogi or python-shogi has a method of this name, and a result has a field.
        let sfen = match object.getattr_opt(intern!(py, "sfen"))? {
            Some(method) if method.is_callable() => Some(method.call0()?),
            field => field,
        };
        match sfen.filter(|sfen| sfen.is_instance_of::<PyString>()) {
            Some(sfen) => Self::new(&sfen),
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
            Self::Path(path) => match File::open(&path) {
                Ok(file) => SourcedRecord::only_of(&path.to_string_lossy(), Records::new(file, hand)),
                Err(error) => unopened(&path, InputError::Open(error)),
            },
            Self::Read(work) => work.record(hand),
            Self::Other(kind) => SourcedRecord::refused(name, InputError::WrongType(kind).into()),
        }
    }

    /// Raises `OSError` for a path that leads nowhere.
    pub fn existing(self) -> PyResult<Self> {
        if let Self::Path(path) = &self {
            path.metadata().map_err(|error| errors::unopened(path, &error))?;
        }
        Ok(self)
    }
}

/// A row as a table of JSON Lines has it. A cell that JSON has no type for is its text, but pandas' gap is no value.
fn json_row(row: &Bound<PyDict>) -> Value {
    let cell = |value: Bound<PyAny>| match settings::json(&value) {
        Ok(value) => value,
        Err(_) => Some(value.to_string()).filter(|text| !["<NA>", "NaT"].contains(&text.as_str())).into(),
    };
    row.iter().map(|(name, value)| (name.to_string(), cell(value))).collect()
}

/// The text, if it can only be the name of a file. It is never opened, since it may come from a site's visitor.
fn file_name(text: &[u8]) -> Option<&str> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() < 256 && !text.contains('\n'))?;
    let extension = text.rsplit_once('.')?.1.to_ascii_lowercase();
    let known =
        ["kif", "kifu", "ki2", "ki2u", "bod", "csa", "jkf", "json", "jsonl", "sfen", "tsv", "csv", "txt"];
    (known.contains(&extension.as_str()) && !kanju::format::is_position_text(text)).then_some(text)
}

fn unopened(path: &Path, error: InputError) -> SourcedRecord {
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

/// One problem of a collection. A text is read only by the thread that is to search it.
pub enum Item {
    Unread { index: usize, given: Given },
    Read(Box<SourcedRecord>),
}

impl Item {
    pub fn record(self, hand: DefenderHand) -> SourcedRecord {
        match self {
            Self::Unread { index, given } => given.record(&format!("[{index}]"), hand),
            Self::Read(record) => *record,
        }
    }
}

/// The problems of a collection, in order. A path gives all that its file or its folder holds, and so does a text
/// that is the whole collection. Any other item gives exactly one.
pub struct Collection {
    items: Option<Py<PyIterator>>,
    taken: usize,
    /// A collection that is one object and no iterable, until it is read.
    whole: Option<Given>,
    reading: Option<Receiver<Box<SourcedRecord>>>,
    hand: DefenderHand,
}

impl Collection {
    pub fn new(problems: &Bound<PyAny>, hand: DefenderHand) -> PyResult<Self> {
        let mut own = Self { items: None, taken: 0, whole: None, reading: None, hand };
        match Given::new(problems)?.existing()? {
            // A data frame iterates over the names of its columns.
            Given::Other(_) if problems.hasattr("itertuples")? => {
                own.items = Some(problems.call_method1("to_dict", ("records",))?.try_iter()?.unbind());
            }
            Given::Other(_) => own.items = Some(problems.try_iter()?.unbind()),
            Given::Text(ref text) if let Some(name) = file_name(text) => {
                let error = InputError::FileName(name.to_owned()).into();
                return Err(errors::exception(settings::words(None, None), "", &error));
            }
            given => own.whole = Some(given),
        }
        Ok(own)
    }

    pub fn next(&mut self, py: Python) -> PyResult<Option<Item>> {
        loop {
            if let Some(reading) = &self.reading {
                match receive(py, reading)? {
                    Some(read) => return Ok(Some(Item::Read(read))),
                    None => self.reading = None,
                }
            }
            if let Some(whole) = self.whole.take() {
                self.start(whole)?;
                continue;
            }
            let Some(item) = self.items.as_ref().and_then(|items| items.bind(py).clone().next()) else {
                self.items = None;
                return Ok(None);
            };
            let index = self.taken;
            self.taken += 1;
            match Given::new(&item?)? {
                path @ Given::Path(_) => self.start(path)?,
                given => return Ok(Some(Item::Unread { index, given })),
            }
        }
    }

    /// Gives each record to `take`. Python's other threads and its signals get their turn in between.
    pub fn each(mut self, py: Python, mut take: impl FnMut(SourcedRecord) -> PyResult<()>) -> PyResult<()> {
        while let Some(item) = self.next(py)? {
            take(py.detach(|| item.record(self.hand)))?;
            py.check_signals()?;
        }
        Ok(())
    }

    /// A reader cannot pass from one thread to another, as an iterator of Python's may, so it gets its own. That
    /// ends when nobody listens.
    fn start(&mut self, given: Given) -> PyResult<()> {
        let (sender, receiver) = bounded(READ_AHEAD);
        let hand = self.hand;
        let read = move || read_all(given, hand, &mut |record| sender.send(record.into()).is_ok());
        let started = thread::Builder::new().name("reader".into()).spawn(read);
        started.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        self.reading = Some(receiver);
        Ok(())
    }
}

/// Sends each record for as long as `send` wants more, and tells whether it still does.
fn read_all(given: Given, hand: DefenderHand, send: &mut dyn FnMut(SourcedRecord) -> bool) -> bool {
    match given {
        Given::Text(text) => SourcedRecord::all(ARGUMENT, &text[..], hand).all(send),
        Given::Path(folder) if folder.is_dir() => match SourcedRecord::files_in(&folder, |_| false) {
            files if files.is_empty() => send(unopened(&folder, InputError::EmptyFolder)),
            files => files.into_iter().all(|file| match file {
                Ok(path) => read_all(Given::Path(path), hand, send),
                Err((path, error)) => send(unopened(&path, InputError::Open(error))),
            }),
        },
        Given::Path(path) => match File::open(&path) {
            Ok(file) => SourcedRecord::all(&path.to_string_lossy(), file, hand).all(send),
            Err(error) => send(unopened(&path, InputError::Open(error))),
        },
        other => send(other.record(ARGUMENT, hand)),
    }
}
