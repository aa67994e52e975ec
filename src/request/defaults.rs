//! The defaults and the limits of a request.

use std::sync::LazyLock;

use crate::platform;

/// The megabytes of table. A browser gives memory at once, and not only as it is used, so it gets fewer.
pub const HASH_MB: usize = if cfg!(target_family = "wasm") { 128 } else { 1024 };
/// The time for one problem.
pub const SECONDS: u64 = 60;
/// The nodes for each position of a game.
pub const SCAN_NODES: u64 = 30_000;
/// Making a problem of a mate in a game may take so many times the limits of one position.
pub(super) const COMPOSING: u32 = 40;
/// The most nodes for the note on whether a side to move that is in check is mated.
pub(super) const CHECKED_SIDE_NODES: u64 = 100_000;
/// The levels of variations in a full report.
pub(super) const DEPTH: usize = 2;
/// The largest table that may be asked for.
pub const MOST_HASH_MB: u64 = if cfg!(target_family = "wasm") { 1024 } else { 1 << 20 };
/// The most threads that may be asked for.
pub const MOST_THREADS: u64 = if cfg!(target_family = "wasm") { platform::MOST_THREADS as u64 } else { 256 };

/// The cores available to this process.
pub fn threads() -> usize {
    // Asking the system reads several files, which takes longer than a short mate does.
    static CORES: LazyLock<usize> = LazyLock::new(platform::cores);
    (*CORES).min(MOST_THREADS as usize)
}
