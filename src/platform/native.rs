//! The services of an operating system.

use std::io;
pub(crate) use std::time::Instant;

use memmap2::MmapMut;

pub(crate) const MOST_THREADS: usize = usize::MAX;
/// Enough stack for the deepest path, even in a build without optimisation. Only the part that is
/// used becomes resident.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 128 << 20 } else { 40 << 20 };
const HUGE_PAGE: usize = 2 << 20;

/// A thread with room for the deepest path.
pub(crate) fn search_thread(name: String) -> std::thread::Builder {
    std::thread::Builder::new().name(name).stack_size(STACK_BYTES)
}

/// Runs `work` on the caller's thread, with room for the deepest path.
pub(crate) fn on_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES * 3 / 4, STACK_BYTES, work)
}

/// Runs one level of a recursion that may go as deep as a line is long. The stack has room already.
#[inline(always)]
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Zeroed memory that costs nothing until it is touched.
pub(crate) struct Pages(MmapMut);

impl Pages {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(bytes.checked_add(HUGE_PAGE).ok_or(io::ErrorKind::OutOfMemory)?)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages for the table: {error}");
        }
        Ok(Self(map))
    }

    /// The first of the bytes that were asked for, aligned to at least 128.
    pub(crate) fn start(&mut self) -> *mut u8 {
        let base = self.0.as_mut_ptr();
        base.wrapping_add(base.addr().wrapping_neg() % HUGE_PAGE)
    }
}
