//! The services of an operating system.

#[cfg_attr(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")), path = "stack_kept.rs")]
#[cfg_attr(not(all(unix, any(target_arch = "x86_64", target_arch = "aarch64"))), path = "stack_mapped.rs")]
mod stack;

use std::io;
use std::time::Duration;
pub(crate) use std::time::Instant;

use memmap2::{MmapMut, MmapOptions};
use parking_lot::{Condvar, Mutex, MutexGuard};

pub(crate) const MOST_THREADS: usize = usize::MAX;
/// Enough stack for the deepest path, even in a build without optimisation. Only the part that is
/// used becomes resident.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 128 << 20 } else { 40 << 20 };
/// A search starts on a new stack unless so much is left of the caller's.
const LEAST_STACK: usize = STACK_BYTES * 3 / 4;
/// The room to leave for what one searching thread allocates.
const HEAP_PER_THREAD: usize = 16 << 20;
const HUGE_PAGE: usize = 2 << 20;

/// Whether the process may have so many more bytes of addresses. It is `ulimit -v` that limits those.
pub(super) fn has_room(bytes: usize) -> bool {
    // Windows has no such limit, and would charge the trial to its page file.
    cfg!(windows) || MmapOptions::new().len(bytes).no_reserve_swap().map_anon().is_ok()
}

/// The bytes that [`on_deep_stack`] maps when this thread calls it.
fn own_stack_bytes() -> usize {
    if is_stack_deep() || stack::is_kept() { 0 } else { STACK_BYTES }
}

fn is_stack_deep() -> bool {
    stack::remaining().is_some_and(|left| left >= LEAST_STACK)
}

/// The addresses that a search on so many `threads` takes besides its table. The caller is one of them.
pub(super) fn search_bytes(threads: usize) -> usize {
    let helpers = threads.saturating_sub(1).saturating_mul(STACK_BYTES + HEAP_PER_THREAD);
    helpers.saturating_add(own_stack_bytes() + HEAP_PER_THREAD)
}

/// Fails unless this thread has room to search. [`on_deep_stack`] would panic if it could not map a stack.
pub(crate) fn check_room_to_search() -> io::Result<()> {
    if has_room(search_bytes(1)) { Ok(()) } else { Err(io::ErrorKind::OutOfMemory.into()) }
}

/// Whether there is room for one more [`search_thread`], and still for the heaps of the `running` ones. A
/// thread whose stack takes the last of the room would leave nothing to allocate.
#[cfg(feature = "cli")]
pub(crate) fn has_room_for_thread(running: usize) -> bool {
    has_room(STACK_BYTES + (running + 1) * HEAP_PER_THREAD)
}

/// Whether a caller that is going to search, beside so many `helpers`, has room for one more.
pub(crate) fn has_room_for_helper(helpers: usize) -> bool {
    has_room(search_bytes(2) + helpers * HEAP_PER_THREAD)
}

/// A thread with room for the deepest path.
pub(crate) fn search_thread(name: String) -> std::thread::Builder {
    std::thread::Builder::new().name(name).stack_size(STACK_BYTES)
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A [`search_thread`] that runs.
pub(crate) struct Thread(std::thread::JoinHandle<()>);

impl Thread {
    pub(crate) fn start(name: String, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        search_thread(name).spawn(work).map(Self)
    }

    pub(crate) fn join(self) {
        drop(self.0.join());
    }
}

/// Runs `own` here and each of `others` on a thread of its own, and waits for all. One for which no thread can
/// be started is left out.
pub(crate) fn side_by_side(others: impl Iterator<Item = impl FnOnce() + Send>, own: impl FnOnce()) {
    std::thread::scope(|scope| {
        for (work, _) in others.zip((0..).take_while(|&running| has_room_for_helper(running))) {
            let _ = search_thread("trials".into()).spawn_scoped(scope, work);
        }
        own();
    });
}

/// The lock, if it can be had within a moment.
pub(crate) fn lock_briefly<T>(lock: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    lock.try_lock_for(Duration::from_millis(2))
}

/// Waits until there is a change, or a moment has passed.
pub(crate) fn wait_briefly<T>(changed: &Condvar, guard: &mut MutexGuard<T>) {
    changed.wait_for(guard, Duration::from_millis(20));
}

/// Runs `work` on the caller's thread, with room for the deepest path.
pub(crate) fn on_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    if is_stack_deep() { work() } else { stack::on_other(STACK_BYTES, work) }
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
