//! Saving results as files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::SHIFT_JIS;
use kanju::Verdict;

use super::error::FileError;
use super::inputs::Source;
use super::listing::InputFiles;
use super::{html, replace};
use kanju::report::Sheet;
use kanju::report::kif;
use kanju::request::Error;
use kanju::request::Outcome;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Kif,
    Html,
}

pub struct Destination<'a> {
    pub format: Format,
    pub path: PathBuf,
    pub is_folder: bool,
    force: bool,
    inputs: &'a InputFiles,
}

/// What became of one result's file.
pub enum Saved {
    Wrote(PathBuf),
    /// The search was interrupted, and the old file may say more.
    KeptOld(PathBuf),
    /// There was no result to save.
    Nothing(PathBuf),
    Failed(Error),
}

/// The text in Shift_JIS, or else the first character that would not read back from it.
fn shift_jis(text: &str) -> Result<Vec<u8>, char> {
    // Shift_JIS has one wave dash, which a Mac calls U+301C and Windows U+FF5E.
    let text = text.replace('\u{301c}', "\u{ff5e}");
    let bytes = SHIFT_JIS.encode(&text).0;
    let back = SHIFT_JIS.decode_without_bom_handling(&bytes).0;
    match text.chars().zip(back.chars()).find(|(own, read)| own != read) {
        Some((lacking, _)) => Err(lacking),
        None => Ok(bytes.into_owned()),
    }
}

impl<'a> Destination<'a> {
    /// Fails now, not after a long search, if the output plainly cannot go there.
    pub fn new(
        format: Format,
        path: &Path,
        is_batch: bool,
        force: bool,
        inputs: &'a InputFiles,
    ) -> Result<Self, Error> {
        let is_folder = is_batch
            || path.is_dir()
            || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        let destination = Self { format, path: path.to_owned(), is_folder, force, inputs };
        if is_folder {
            fs::create_dir_all(path).map_err(|error| FileError::Folder(path.into(), error))?;
        }
        match if is_folder { destination.index() } else { Some(path.to_owned()) } {
            Some(first) if inputs.contains(&first) => Err(FileError::IsInput(first).into()),
            Some(first) if first.exists() && !force => Err(FileError::Exists(first).into()),
            _ => Ok(destination),
        }
    }

    /// Where a batch's index goes, if it has one.
    pub fn index(&self) -> Option<PathBuf> {
        (self.is_folder && self.format == Format::Html).then(|| self.path.join("index.html"))
    }

    /// Fails before the search if the input's own `text` cannot go into this file.
    pub fn admit(&self, text: impl FnOnce() -> String) -> Result<(), Error> {
        match self.format {
            Format::Kif if !self.is_folder => self.encoded(self.path.clone(), &text()).map(drop),
            _ => Ok(()),
        }
    }

    fn path_for(&self, source: &Source) -> PathBuf {
        let name = &source.name;
        match self.format {
            _ if !self.is_folder => self.path.clone(),
            Format::Kif => self.path.join(name).with_added_extension("kif"),
            // No list has a line 0, so this name is free.
            Format::Html if name.as_os_str().eq_ignore_ascii_case("index") => self.path.join("index#0.html"),
            Format::Html => self.path.join(name).with_added_extension("html"),
        }
    }

    /// The bytes of a KIF, and where they go. In a folder the name is ours to choose.
    fn encoded(&self, path: PathBuf, text: &str) -> Result<(PathBuf, Vec<u8>), Error> {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("kifu")) {
            return Ok((path, kif::utf8(text).into_bytes()));
        }
        match shift_jis(text) {
            Ok(bytes) => Ok((path, bytes)),
            Err(_) if self.is_folder => self.encoded(path.with_extension("kifu"), text),
            Err(lacking) => Err(FileError::NotShiftJis(path, lacking).into()),
        }
    }

    /// Saves an outcome. `sheet` is `None` if it has no result.
    pub fn write(
        &self,
        source: &Source,
        outcome: &Outcome,
        sheet: Option<&Sheet>,
        was_interrupted: bool,
    ) -> Vec<Saved> {
        let path = self.path_for(source);
        let is_undecided = outcome.solution().is_some_and(|solution| solution.verdict == Verdict::Unknown);
        let files = match (self.format, sheet) {
            (Format::Html, Some(sheet)) => vec![Ok((path.clone(), html::page(source, sheet).into_bytes()))],
            (Format::Kif, Some(sheet)) if !is_undecided => self.kifs(&path, outcome, sheet),
            _ => Vec::new(),
        };
        if files.is_empty() {
            return vec![Saved::Nothing(if source.name.as_os_str().is_empty() {
                self.path.clone()
            } else {
                path
            })];
        }
        let save = |file: Result<(PathBuf, Vec<u8>), Error>| match file {
            Ok((path, _)) if was_interrupted && path.is_file() => Saved::KeptOld(path),
            file => file
                .and_then(|(path, bytes)| self.save(path, &bytes))
                .map_or_else(Saved::Failed, Saved::Wrote),
        };
        files.into_iter().map(save).collect()
    }

    /// A KIF holds one position. So new works get a numbered file each in a folder, and otherwise the first gets `path`.
    fn kifs(&self, path: &Path, outcome: &Outcome, sheet: &Sheet) -> Vec<Result<(PathBuf, Vec<u8>), Error>> {
        let is_numbered = self.is_folder && sheet.has_new_works();
        let kifs = kif::of_outcome(outcome, sheet).into_iter().take(if is_numbered { usize::MAX } else { 1 });
        let place = |number| {
            if is_numbered {
                path.with_extension("").join(format!("{number:02}.kif"))
            } else {
                path.to_owned()
            }
        };
        kifs.zip(1..).map(|(kif, number)| self.encoded(place(number), &kif::text(&kif))).collect()
    }

    pub fn save(&self, path: PathBuf, bytes: &[u8]) -> Result<PathBuf, Error> {
        if self.inputs.contains(&path) {
            return Err(FileError::IsInput(path).into());
        }
        match replace::write(&path, bytes, self.force) {
            Ok(()) => Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(FileError::Exists(path).into()),
            Err(error) => Err(FileError::Write(path, error).into()),
        }
    }
}
