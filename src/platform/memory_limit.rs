//! How large a table and how many threads the system can really give.
//!
//! Mapping memory succeeds more often than using it does: the system may promise pages that it
//! does not have, and kill the process when they are touched.

use std::sync::LazyLock;

use memmap2::MmapMut;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::native::{has_room, search_bytes};

/// The megabytes of memory that the process touches besides the table: for itself, and for each thread.
const RESIDENT_MB: usize = 64;
const RESIDENT_MB_PER_THREAD: usize = 16;
/// The addresses to leave free, besides those of the threads, for what a long search remembers.
const SPARE_ADDRESSES: usize = 128 << 20;

/// The least of the machine's memory and the limits of the process's control groups, in megabytes.
static MEMORY_CAP_MB: LazyLock<Option<usize>> = LazyLock::new(|| {
    let mut system = System::new().ok()?;
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, ProcessRefreshKind::nothing());
    let groups = [system.process(own).and_then(Process::cgroup_limits), system.cgroup_limits()];
    let caps = groups.into_iter().flatten().map(|limits| limits.total_memory).chain([system.total_memory()]);
    caps.filter(|&bytes| bytes > 0).min().map(|bytes| (bytes >> 20) as usize)
});

/// At most `wanted` threads, and at least one. They take no more than half of the addresses that are free.
pub(crate) fn affordable_threads(wanted: usize) -> usize {
    let mut threads = wanted.max(1);
    while threads > 1 && !has_room(search_bytes(threads).saturating_mul(2)) {
        threads /= 2;
    }
    threads
}

/// At most `wanted` megabytes, leaving room for the rest of the process. It may be 0.
pub(crate) fn affordable_mb(wanted: usize, threads: usize) -> usize {
    let threads = affordable_threads(threads);
    let resident = RESIDENT_MB + threads * RESIDENT_MB_PER_THREAD;
    let mut granted = wanted.min(MEMORY_CAP_MB.map_or(usize::MAX, |cap| cap.saturating_sub(resident)));
    // The table stays mapped while the room beside it is tried.
    let fits = |mb: usize| {
        let table = MmapMut::map_anon(mb.saturating_mul(1 << 20));
        table.is_ok_and(|_table| has_room(search_bytes(threads).saturating_add(SPARE_ADDRESSES)))
    };
    while granted > 1 && !fits(granted) {
        granted /= 2;
    }
    granted
}
