//! Writing a file so that it is there whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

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

/// An old file is replaced only with `force`, and keeps its mode. A link, a pipe or a device stays
/// what it is, and is written through.
pub fn write(path: &Path, bytes: &[u8], force: bool) -> io::Result<()> {
    let old = path.metadata().ok().filter(|_| force);
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = if force { target(path) } else { path.to_owned() };
    fs::create_dir_all(folder(&path))?;
    let mut file = tempfile::Builder::new().make_in(folder(&path), |path| File::create_new(path))?;
    // Some file systems have no modes to keep.
    old.as_ref()
        .map_or(Ok(()), |old| unless_unsupported(file.as_file().set_permissions(old.permissions())))?;
    file.write_all(bytes)?;
    unless_unsupported(file.as_file().sync_all())?;
    if old.as_ref().is_some_and(has_other_names) {
        // Renaming would part it from its other names. The copy has shown that there is room.
        drop(file);
        return overwrite(&path, bytes);
    }
    if force { file.persist(path) } else { file.persist_noclobber(path) }?;
    Ok(())
}

/// Writes in place, and puts the old bytes back if that fails.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let mut put = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)
    };
    put(bytes).inspect_err(|_| drop(put(&old)))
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
