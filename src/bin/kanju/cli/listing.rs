//! From the arguments to the files and texts that they name.
//!
//! All are listed before any is read, so that a run neither reads its own output nor writes over an
//! input that it has not reached yet.

use std::collections::HashSet;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use kanju::format::is_position_text;
use kanju::request::SourcedRecord;
use same_file::Handle;

use super::error::FileError;

pub enum InputOrigin {
    Stdin,
    /// An argument that is itself a position, with its number.
    Text(usize, String),
    /// A file, with its path from the folder that was named.
    File {
        path: PathBuf,
        relative: PathBuf,
    },
    Unreadable(PathBuf, FileError),
}

/// The files that are read, whatever names and links lead to them.
#[derive(Default)]
pub struct InputFiles {
    /// Hashes, since each handle would keep its file open.
    known: HashSet<u64>,
    hasher: RandomState,
}

impl InputFiles {
    pub fn new(origins: &[InputOrigin]) -> Self {
        let mut files = Self::default();
        for origin in origins {
            let handle = match origin {
                InputOrigin::Stdin => Handle::stdin().ok().filter(is_plain_file),
                InputOrigin::File { path, .. } => handle(path),
                InputOrigin::Text(..) | InputOrigin::Unreadable(..) => None,
            };
            files.known.extend(handle.map(|handle| files.hasher.hash_one(handle)));
        }
        files
    }

    pub fn contains(&self, path: &Path) -> bool {
        handle(path).is_some_and(|handle| self.known.contains(&self.hasher.hash_one(handle)))
    }
}

fn is_plain_file(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// What the `arguments` name, in order. The folders in `outputs` are passed over.
pub fn list(arguments: &[OsString], outputs: &[PathBuf]) -> Result<Vec<InputOrigin>, FileError> {
    let stdout = Handle::stdout().ok().filter(is_plain_file);
    let is_stdout = |path: &Path| stdout.is_some() && handle(path) == stdout;
    let mut origins = Vec::new();
    for (number, argument) in (1..).zip(arguments) {
        let path = Path::new(argument);
        if argument == "-" {
            origins.push(InputOrigin::Stdin);
        } else if path.is_dir() {
            // The shell has just made the file that the output goes to.
            let is_new_output =
                |path: &Path| is_stdout(path) && path.metadata().is_ok_and(|it| it.len() == 0);
            origins.extend(folder(path, outputs, is_new_output));
        } else if let Some(text) =
            argument.to_str().filter(|text| is_position_text(text.trim()) && !path.exists())
        {
            origins.push(InputOrigin::Text(number, text.to_owned()));
        } else {
            origins.push(InputOrigin::File {
                path: path.into(),
                relative: path.file_name().unwrap_or(argument).into(),
            });
        }
    }
    let is_output = |origin: &InputOrigin| match origin {
        InputOrigin::Stdin => stdout.is_some() && Handle::stdin().ok() == stdout,
        InputOrigin::File { path, .. } => is_stdout(path),
        InputOrigin::Text(..) | InputOrigin::Unreadable(..) => false,
    };
    if origins.iter().any(is_output) { Err(FileError::OutputIsInput) } else { Ok(origins) }
}

fn folder(folder: &Path, outputs: &[PathBuf], is_new_output: impl Fn(&Path) -> bool) -> Vec<InputOrigin> {
    let is_output = |path: &Path| {
        outputs.iter().any(|output| output.is_dir() && same_file::is_same_file(path, output).unwrap_or(false))
    };
    let mut origins = Vec::new();
    for file in SourcedRecord::files_in(folder, is_output) {
        match file {
            Ok(path) if is_new_output(&path) => {}
            Ok(path) => {
                let relative = path.strip_prefix(folder).unwrap_or(&path).into();
                origins.push(InputOrigin::File { path, relative });
            }
            Err((path, error)) => origins.push(InputOrigin::Unreadable(path, FileError::Open(error))),
        }
    }
    if origins.is_empty() {
        origins.push(InputOrigin::Unreadable(folder.into(), FileError::EmptyFolder));
    }
    origins
}
