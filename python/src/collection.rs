//! The problems of a file, a folder, a text or an iterable, one by one.

use std::fs::File;
use std::thread;

use crossbeam_channel::{Receiver, bounded};
use kanju::format::is_position_text;
use kanju::request::{Error, SourcedRecord};
use kanju::{DefenderHand, ParseError};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};

use crate::errors::{InputError, exception};
use crate::inputs::{ARGUMENT, Given, unopened};
use crate::settings;
use crate::waiting::receive;

/// How many records of a file may be read ahead.
const READ_AHEAD: usize = 256;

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

/// The problems of a collection, in order. A file or a folder gives all that it holds, and so does a text that
/// is the whole collection. Any other item gives exactly one.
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
        match Given::new(problems)?.existing(problems.py())? {
            // A data frame iterates over the names of its columns.
            Given::Other(_) if problems.hasattr("itertuples")? => own.items = Some(rows(problems)?.unbind()),
            Given::Other(_) => own.items = Some(problems.try_iter()?.unbind()),
            // As a collection with one bad row, the name of a folder would give an answer that looks real.
            Given::Text(ref text)
                if let Ok(name) = str::from_utf8(text)
                    && !is_position_text(name)
                    && !name.starts_with('{') =>
            {
                let error = InputError::FileName(name.chars().take(200).collect()).into();
                return Err(exception(settings::words(None, None), "", &error));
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
                file @ (Given::Path(_) | Given::Open(_)) => self.start(file)?,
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

/// The rows of a data frame, as dicts.
fn rows<'py>(frame: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if frame.hasattr("map_partitions")? {
        return Err(PyTypeError::new_err("give each partition of a Dask frame, with `map_partitions`"));
    }
    let blank_row = frame.py().get_type::<PyDict>().call_method1("fromkeys", (frame.getattr("columns")?,))?;
    match Given::new(&blank_row)?.record(ARGUMENT, DefenderHand::Auto).record {
        Err(error @ Error::Parse(ParseError::NoSfenColumn)) => {
            Err(exception(settings::words(None, None), "", &error))
        }
        _ => frame.call_method1("to_dict", ("records",))?.try_iter(),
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
        Given::Open(file) => SourcedRecord::all(ARGUMENT, file, hand).all(send),
        other => send(other.record(ARGUMENT, hand)),
    }
}
