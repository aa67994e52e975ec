//! What can go wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

use kanju::report::{Words, say};
use kanju::request::{Error, Language, Translated};

#[derive(Debug)]
pub enum FileError {
    Open(io::Error),
    EmptyFolder,
    Exists(PathBuf),
    Folder(PathBuf, io::Error),
    Write(PathBuf, io::Error),
    IsInput(PathBuf),
    IsFolder(PathBuf),
    OutputIsInput,
    SamePath(PathBuf),
    /// The text has this character, which Shift_JIS lacks.
    NotShiftJis(PathBuf, char),
}

impl FileError {
    /// The error for a file that could not be saved.
    pub fn of_writing(path: PathBuf, error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::AlreadyExists {
            Self::Exists(path)
        } else {
            Self::Write(path, error)
        }
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::FrontEnd(Box::new(error))
    }
}

impl Translated for FileError {
    fn text(&self, language: Language) -> String {
        let words = Words::new(language, None);
        let shown = |path: &Path| path.display().to_string();
        match self {
            Self::Open(error) => say!(words, "error-open", error = cause(words, error)),
            Self::EmptyFolder => say!(words, "error-empty-folder"),
            Self::IsInput(path) => say!(words, "error-is-input", path = shown(path)),
            Self::IsFolder(path) => say!(words, "error-is-folder", path = shown(path)),
            Self::OutputIsInput => say!(words, "error-output-is-input"),
            Self::SamePath(path) => say!(words, "error-same-path", path = shown(path)),
            Self::NotShiftJis(path, c) => {
                say!(words, "error-not-shift-jis", path = shown(path), text = c.to_string())
            }
            Self::Exists(path) => say!(words, "error-exists", path = shown(path)),
            Self::Folder(path, error) => {
                say!(words, "error-folder", path = shown(path), error = cause(words, error))
            }
            Self::Write(path, error) => {
                say!(words, "error-write", path = shown(path), error = cause(words, error))
            }
        }
    }
}

fn cause(words: Words, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => say!(words, "io-not-found"),
        io::ErrorKind::PermissionDenied => say!(words, "io-denied"),
        io::ErrorKind::StorageFull => say!(words, "io-full"),
        _ => say!(words, "io-other", error = error.to_string()),
    }
}
