//! How large a table the system can really give.
//!
//! Mapping memory succeeds more often than using it does: the system may promise pages that it
//! does not have, and kill the process when they are touched.

use memmap2::MmapMut;

/// What the process needs besides the table, in megabytes: resident, and in address space.
const RESIDENT: (usize, usize) = (64, 16);
const MAPPED: (usize, usize) = (128, 48);

/// The number on the first line of a file that starts with `label`.
fn read_number(path: &str, label: &str) -> Option<usize> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The least of the machine's memory and the limits of the process's control groups, in
/// megabytes. Other systems than Linux have none of these files, and refuse the mapping instead.
fn memory_cap_mb() -> Option<usize> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let own = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let files = std::path::Path::new(own)
        .ancestors()
        .map(|group| format!("/sys/fs/cgroup{}/memory.max", group.display()));
    let files = files.chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".to_owned()]);
    let limits = files.filter_map(|file| read_number(&file, "")).map(|bytes| bytes >> 20);
    limits.chain(read_number("/proc/meminfo", "MemTotal:").map(|kb| kb >> 10)).min()
}

/// At most `wanted` megabytes, leaving room for the rest of the process. It may be 0.
pub(crate) fn affordable_mb(wanted: usize, threads: usize) -> usize {
    let reserve = |(base, each): (usize, usize)| threads.saturating_mul(each).saturating_add(base);
    let cap = memory_cap_mb().map_or(usize::MAX, |cap| cap.saturating_sub(reserve(RESIDENT)));
    let mut granted = wanted.min(cap);
    let can_map =
        |mb: usize| MmapMut::map_anon(mb.saturating_add(reserve(MAPPED)).saturating_mul(1 << 20)).is_ok();
    while granted > 1 && !can_map(granted) {
        granted /= 2;
    }
    granted
}
