//! Saving results as files.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use kanju::Verdict;

use super::error::FileError;
use super::inputs::Source;
use super::listing::InputFiles;
use super::{html, leftovers, replace, shift_jis};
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
    /// An earlier run wrote it for the same input, and this run's files take its place.
    Removed(PathBuf),
    /// It has a name like those of this run's files, but is none of them.
    LeftOver(PathBuf),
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

    /// Fails before the search if the input's own `text`, such as its title, cannot be encoded for this file.
    pub fn admit(&self, text: impl FnOnce() -> String) -> Result<(), Error> {
        match self.format {
            Format::Kif if !self.is_folder => self.encoded(self.path.clone(), &text()).map(drop),
            _ => Ok(()),
        }
    }

    /// Fails before the search if an earlier run has saved the problems of this `source` here.
    pub fn admit_set(&self, source: &Source) -> Result<(), Error> {
        let old = leftovers::numbered(&self.path_for(source).with_extension("")).into_iter().min();
        old.filter(|_| self.is_folder && !self.force)
            .map_or(Ok(()), |path| Err(FileError::Exists(path).into()))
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
        match shift_jis::encode(text) {
            Ok(bytes) => Ok((path, bytes)),
            Err(_) if self.is_folder => self.encoded(path.with_extension("kifu"), text),
            Err(lacking) => Err(FileError::NotShiftJis(path, lacking).into()),
        }
    }

    /// Saves an outcome, and deals with what earlier runs left for its input. `sheet` is `None` if it has no result.
    pub fn write(
        &self,
        source: &Source,
        outcome: &Outcome,
        sheet: Option<&Sheet>,
        was_interrupted: bool,
    ) -> Vec<Saved> {
        let mut saved = self.write_own(source, outcome, sheet, was_interrupted);
        if self.format == Format::Kif && self.is_folder && sheet.is_some() {
            let path = self.path_for(source);
            let old = if is_making(outcome) {
                leftovers::numbered(&path.with_extension(""))
            } else {
                leftovers::twins(&path)
            };
            self.clear(old, &mut saved, was_interrupted);
        }
        saved
    }

    /// Deals with what earlier runs left in a folder for an input that this run does not list.
    pub fn pass_over(&self, source: &Source, was_interrupted: bool) -> Vec<Saved> {
        let path = self.path_for(source);
        let old = match self.format {
            _ if !self.is_folder => Vec::new(),
            Format::Kif => leftovers::twins(&path),
            Format::Html => Vec::from_iter(path.is_file().then_some(path)),
        };
        let mut saved = Vec::new();
        self.clear(old, &mut saved, was_interrupted);
        saved
    }

    /// Removes or names each of the `old` files that this run has not `saved`. They go only with `--force`,
    /// and only when a whole run has saved all its own.
    fn clear(&self, mut old: Vec<PathBuf>, saved: &mut Vec<Saved>, was_interrupted: bool) {
        let is_replacing =
            self.force && !was_interrupted && saved.iter().all(|it| matches!(it, Saved::Wrote(_)));
        old.retain(|path| {
            !saved.iter().any(|it| matches!(it, Saved::Wrote(own) | Saved::KeptOld(own) if own == path))
        });
        for path in old {
            let may_go = is_replacing && !self.inputs.contains(&path) && leftovers::is_own(&path);
            let is_removed = may_go && fs::remove_file(&path).is_ok();
            saved.push(if is_removed { Saved::Removed(path) } else { Saved::LeftOver(path) });
        }
    }

    fn write_own(
        &self,
        source: &Source,
        outcome: &Outcome,
        sheet: Option<&Sheet>,
        was_interrupted: bool,
    ) -> Vec<Saved> {
        let path = self.path_for(source);
        let is_undecided = outcome.solution().is_some_and(|solution| solution.verdict == Verdict::Unknown);
        let is_booklet = matches!(outcome, Outcome::ProblemSet(_));
        let files = match (self.format, sheet) {
            (Format::Html, Some(sheet)) => {
                vec![Ok((path.clone(), html::page(source, sheet, is_booklet).into_bytes()))]
            }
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
        let file = |(kif, number)| {
            let (path, bytes) = self.encoded(place(number), &kif::text(&kif))?;
            let bytes = if self.is_folder { leftovers::stamped(&path, bytes) } else { bytes };
            Ok((path, bytes))
        };
        kifs.zip(1..).map(file).collect()
    }

    pub fn save(&self, path: PathBuf, bytes: &[u8]) -> Result<PathBuf, Error> {
        if self.inputs.contains(&path) {
            return Err(FileError::IsInput(path).into());
        }
        match replace::write(&path, &mut Cursor::new(bytes), self.force) {
            Ok(()) => Ok(path),
            Err(error) => Err(FileError::of_writing(path, error).into()),
        }
    }
}

/// A file that two of the flags would both write.
pub fn named_twice(destinations: &[Destination], report: Option<&Path>) -> Option<PathBuf> {
    let files =
        destinations.iter().filter_map(|it| if it.is_folder { it.index() } else { Some(it.path.clone()) });
    let mut targets = HashSet::new();
    files.chain(report.map(Path::to_owned)).find(|path| !targets.insert(replace::target(path)))
}

/// Whether the results of an outcome are new works, however few it has.
fn is_making(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Made(..) | Outcome::ProblemSet(_))
        || matches!(outcome, Outcome::Scanned(game) if game.scanning.compose)
}
