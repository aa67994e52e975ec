//! Errors as Python has them, and those that only this binding meets.

use std::ffi::CString;
use std::io;

use kanju::format::Record;
use kanju::harmless;
use kanju::report::{Words, say};
use kanju::request::{Error, Language, Translated};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// Why something that was given as a problem is none.
#[derive(Debug)]
pub enum InputError {
    Open(io::Error),
    EmptyFolder,
    /// An object of the type with this name.
    WrongType(String),
    /// A text that looks like the name of a file.
    FileName(String),
    /// What `read` has said about a work.
    Unread(String),
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::FrontEnd(Box::new(error))
    }
}

impl Translated for InputError {
    fn text(&self, language: Language) -> String {
        let words = Words::new(language, None);
        match self {
            Self::Open(error) => say!(words, "error-open", error = error.to_string()),
            Self::EmptyFolder => say!(words, "error-empty-folder"),
            Self::WrongType(name) => say!(words, "python-wrong-type", name = name),
            Self::FileName(name) => say!(words, "python-file-name", name = name),
            Self::Unread(cause) => cause.clone(),
        }
    }
}

/// The exception for `error`. It begins with `source`, unless that is empty.
pub fn exception(words: Words, source: &str, error: &Error) -> PyErr {
    let cause = words.error(error);
    let message = if source.is_empty() { cause } else { format!("{source}: {cause}") };
    let message = harmless(&message).into_owned();
    match error {
        Error::SetUp(_) => PyMemoryError::new_err(message),
        Error::SearchFailed | Error::ProofRejected => PyRuntimeError::new_err(message),
        // As for any function of Python's that gets a keyword which it does not have.
        Error::UnknownField(_) | Error::DoesNotApply { .. } => PyTypeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Issues a warning. It fails if warnings are set to be errors.
pub fn warn(py: Python, message: &str) -> PyResult<()> {
    let message = CString::new(&*harmless(message))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)
}

/// Warns of each column of a record's table that looks as if it was meant to be read.
pub fn warn_of_columns(py: Python, words: Words, record: &Record) -> PyResult<()> {
    record.unread_columns.iter().try_for_each(|name| warn(py, &words.unread_column(name)))
}
