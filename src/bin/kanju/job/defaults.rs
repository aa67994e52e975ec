//! The defaults and limits that the front ends share.

/// A browser gives memory at once, and not only as it is used.
pub const HASH_MB: usize = if cfg!(target_family = "wasm") { 128 } else { 1024 };
pub const SECONDS: u64 = 60;
/// The nodes for each position of a game.
pub const SCAN_NODES: u64 = 30_000;
/// Making a problem of a mate in a game may take so many times the limits of one position.
pub const COMPOSING: u32 = 40;
/// The levels of variations in a full report.
pub const DEPTH: usize = 2;
pub const MOST_HASH_MB: u64 = if cfg!(target_family = "wasm") { 1024 } else { 1 << 20 };
pub const MOST_THREADS: u64 = if cfg!(target_family = "wasm") { 1 } else { 256 };
/// The longest line of USI or of `serve`, in bytes: room for a game of 100,000 moves.
pub const LONGEST_LINE: usize = 1 << 20;
/// For a thread that searches: deep enough that the solver need not switch stacks for every problem.
#[cfg(not(target_family = "wasm"))]
pub const SEARCH_STACK: usize = 32 << 20;

/// The cores available to this process.
pub fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get()).min(MOST_THREADS as usize)
}
