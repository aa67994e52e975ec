//! How large a table the system can really give.
//!
//! Mapping memory succeeds more often than using it does: the system may promise pages that it
//! does not have, and kill the process when they are touched.

use std::sync::LazyLock;

use memmap2::MmapMut;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// What the process needs besides the table, in megabytes.
struct Reserve {
    base: usize,
    per_thread: usize,
}

const RESIDENT: Reserve = Reserve { base: 64, per_thread: 16 };
const ADDRESS_SPACE: Reserve = Reserve { base: 128, per_thread: 48 };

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

/// At most `wanted` megabytes, leaving room for the rest of the process. It may be 0.
pub(crate) fn affordable_mb(wanted: usize, threads: usize) -> usize {
    let reserve = |Reserve { base, per_thread }| threads.saturating_mul(per_thread).saturating_add(base);
    let cap = MEMORY_CAP_MB.map_or(usize::MAX, |cap| cap.saturating_sub(reserve(RESIDENT)));
    let mut granted = wanted.min(cap);
    let can_map = |mb: usize| {
        MmapMut::map_anon(mb.saturating_add(reserve(ADDRESS_SPACE)).saturating_mul(1 << 20)).is_ok()
    };
    while granted > 1 && !can_map(granted) {
        granted /= 2;
    }
    granted
}
