//! What can go wrong with a job. `report::words` says it in either language.

use std::io;
#[cfg(not(target_family = "wasm"))]
use std::path::PathBuf;

use kanju::ParseError;
use kanju::work::WorkError;

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Error {
    Parse(#[from] ParseError),
    Work(#[from] WorkError),
    NoProblem,
    SeveralProblems,
    AlreadyMate,
    /// What was named is no other check on the main line.
    NoSuchCheck(String),
    NoSuchSquare(String),
    /// A repair keeps the solution, and the work has none that can be played to its end.
    NoSolution,
    /// A fault in a request itself, which only a programmer reads.
    Request(String),
    SetUp(io::Error),
    /// The search goes on, with less memory than was asked for.
    SmallTable {
        wanted: usize,
        granted: usize,
    },
    SearchFailed,
    ProofRejected,
    #[cfg(not(target_family = "wasm"))]
    File(FileError),
}

#[cfg(not(target_family = "wasm"))]
#[derive(Debug)]
pub enum FileError {
    Open(io::Error),
    EmptyFolder,
    Exists(PathBuf),
    Folder(PathBuf, io::Error),
    Write(PathBuf, io::Error),
    IsInput(PathBuf),
    OutputIsInput,
    SamePath(PathBuf),
    /// The text has this character, which Shift_JIS lacks.
    NotShiftJis(PathBuf, char),
}

#[cfg(not(target_family = "wasm"))]
impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}
