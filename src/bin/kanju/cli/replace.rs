//! Writing a file so that it is there whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Where a write to `path` would land, whether or not a file is there yet.
pub fn target(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(folder(path).join(fs::read_link(path).ok()?));
    let last =
        std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    folder(&last)
        .canonicalize()
        .ok()
        .zip(last.file_name())
        .map_or(last.clone(), |(folder, name)| folder.join(name))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty file with no name, on the disk that a write to `path` would go to.
pub fn scratch_for(path: &Path) -> io::Result<File> {
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return tempfile::tempfile();
    }
    let path = target(path);
    fs::create_dir_all(folder(&path))?;
    tempfile::tempfile_in(folder(&path))
}

/// Writes the rest of `content`. An old file is replaced only with `force`, and keeps its mode. A link, a pipe or a device stays
/// what it is, and is written through.
pub fn write(path: &Path, content: &mut (impl Read + Seek), force: bool) -> io::Result<()> {
    let old = path.metadata().ok().filter(|_| force);
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return io::copy(content, &mut File::create(path)?).map(drop);
    }
    let path = if force { target(path) } else { path.to_owned() };
    fs::create_dir_all(folder(&path))?;
    let mut file = tempfile::Builder::new().make_in(folder(&path), |path| File::create_new(path))?;
    // Some file systems have no modes to keep.
    old.as_ref()
        .map_or(Ok(()), |old| unless_unsupported(file.as_file().set_permissions(old.permissions())))?;
    let start = content.stream_position()?;
    io::copy(content, &mut file)?;
    unless_unsupported(file.as_file().sync_all())?;
    if old.as_ref().is_some_and(has_other_names) {
        // After a rename, its hard links would keep the old bytes. The copy has shown that the new ones fit.
        drop(file);
        content.seek(SeekFrom::Start(start))?;
        return overwrite(&path, content);
    }
    if force { Ok(file.persist(path).map(drop)?) } else { rename_unless_taken(file, &path) }
}

/// Some file systems, such as exFAT and many shares, have neither a rename that refuses to replace nor
/// hard links to do the same. There the name is first taken with an empty file, which is then replaced.
fn rename_unless_taken(file: NamedTempFile, path: &Path) -> io::Result<()> {
    let Err(failure) = file.persist_noclobber(path) else { return Ok(()) };
    if failure.error.kind() == io::ErrorKind::AlreadyExists {
        return Err(failure.error);
    }
    File::create_new(path)?;
    failure.file.persist(path).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(())
}

/// Writes in place, and puts the old bytes back if that fails.
fn overwrite(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let mut put = |content: &mut dyn Read| {
        file.rewind()?;
        let length = io::copy(content, &mut file)?;
        file.set_len(length)
    };
    put(content).inspect_err(|_| drop(put(&mut &old[..])))
}

/// A network share may not offer a full sync, and the file is good without one.
fn unless_unsupported(result: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::ENOTTY];
    #[cfg(not(unix))]
    let codes = [0; 0];
    let is_unsupported = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| codes.contains(&code))
    };
    result.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}
