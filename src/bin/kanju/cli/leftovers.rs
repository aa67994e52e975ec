//! The KIFs that an earlier run left in a folder, where they would pass for results of this one.
//!
//! Each KIF that is saved in a folder ends with a stamp: a comment with a checksum of its name and its
//! bytes. A file with the right stamp is Kanju's own and unchanged, and no other is ever removed.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// A larger file is not read to find its stamp.
const LARGEST_KIF: u64 = 16 << 20;

/// The checksum is FNV-1a, which unlike the standard library's hashes is the same in every release.
fn stamp(path: &Path, bytes: &[u8]) -> String {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let mix = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("# Kanju {:016x}\r\n", name.iter().chain(bytes).fold(0xcbf2_9ce4_8422_2325, mix))
}

/// The bytes of a KIF that is to be saved as `path`, with its stamp.
pub fn stamped(path: &Path, mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend_from_slice(stamp(path, &bytes).as_bytes());
    bytes
}

/// Whether a file is just as Kanju saved it. A link to one is not.
pub fn is_own(path: &Path) -> bool {
    let mut bytes = Vec::new();
    let is_read = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
        && File::open(path).and_then(|file| file.take(LARGEST_KIF).read_to_end(&mut bytes)).is_ok();
    let (body, last) = bytes.split_at(bytes.len().saturating_sub(stamp(path, &[]).len()));
    is_read && last == stamp(path, body).as_bytes()
}

/// The files that there are of `path` as `.kif` and as `.kifu`.
pub fn twins(path: &Path) -> Vec<PathBuf> {
    ["kif", "kifu"].into_iter().map(|it| path.with_extension(it)).filter(|twin| twin.is_file()).collect()
}

/// The files of a `folder` with names like those of new works, such as `01.kif`.
pub fn numbered(folder: &Path) -> Vec<PathBuf> {
    let is_number = |stem: &str| stem.len() >= 2 && stem.bytes().all(|byte| byte.is_ascii_digit());
    let is_numbered = |path: &PathBuf| {
        path.file_stem().and_then(|stem| stem.to_str()).is_some_and(is_number)
            && path.extension().is_some_and(|it| it == "kif" || it == "kifu")
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_numbered).collect();
    paths.sort();
    paths
}
