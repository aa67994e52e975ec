//! Saving results as files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::html;
use super::inputs::Source;
use crate::job::error::{Error, FileError};
use crate::report::kif;
use crate::report::sheet::Sheet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Kif,
    Html,
}

pub struct Destination {
    pub format: Format,
    pub path: PathBuf,
    pub is_folder: bool,
    force: bool,
}

impl Destination {
    /// Fails now, not after a long search, if the output plainly cannot go there.
    pub fn new(format: Format, path: &Path, is_batch: bool, force: bool) -> Result<Self, Error> {
        let is_folder = is_batch
            || path.is_dir()
            || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        let destination = Self { format, path: path.to_owned(), is_folder, force };
        if is_folder {
            fs::create_dir_all(path).map_err(|error| FileError::Folder(path.into(), error))?;
        }
        let first = if is_folder { destination.index() } else { Some(path.to_owned()) };
        match first.filter(|first| first.exists() && !force) {
            Some(first) => Err(FileError::Exists(first).into()),
            None => Ok(destination),
        }
    }

    /// Where a batch's index goes, if it has one.
    pub fn index(&self) -> Option<PathBuf> {
        (self.is_folder && self.format == Format::Html).then(|| self.path.join("index.html"))
    }

    pub fn write(&self, source: &Source, sheet: &Sheet) -> Result<PathBuf, Error> {
        let name = &source.name;
        let path = match self.format {
            _ if !self.is_folder => self.path.clone(),
            Format::Kif => self.path.join(name).with_added_extension("kif"),
            // No list has a line 0, so this name is free.
            Format::Html if name.as_os_str().eq_ignore_ascii_case("index") => self.path.join("index#0.html"),
            Format::Html => self.path.join(name).with_added_extension("html"),
        };
        let bytes = match self.format {
            Format::Html => html::page(source, sheet).into_bytes(),
            Format::Kif if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("kifu")) => {
                kif::utf8(&kif::text(sheet)).into_bytes()
            }
            Format::Kif => encoding_rs::SHIFT_JIS.encode(&kif::text(sheet)).0.into_owned(),
        };
        self.save(path, &bytes)
    }

    pub fn save(&self, path: PathBuf, bytes: &[u8]) -> Result<PathBuf, Error> {
        match self.replace(&path, bytes) {
            Ok(()) => Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(FileError::Exists(path).into()),
            Err(error) => Err(FileError::Write(path, error).into()),
        }
    }

    /// A plain file appears whole or not at all, and keeps its mode. A link, a pipe or a device
    /// stays what it is, and is written through.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let old = path.symlink_metadata().ok().filter(|_| self.force);
        if old.as_ref().is_some_and(|old| !old.is_file() || has_other_names(old)) {
            return fs::write(path, bytes);
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        if self.force { file.persist(path) } else { file.persist_noclobber(path) }?;
        Ok(())
    }
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}
