//! The same services in WebAssembly: the module's own memory and stack, and the host's clock.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::io;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

/// A module can address 4 GB, and no one allocation may exceed half of that.
const MOST_MB: usize = 1024;
const ALIGNMENT: usize = 128;
/// The levels of recursion on one of the host's stacks. A worker's has about 500 KB, and code that a browser
/// has not yet optimised takes large frames.
const LEVELS: usize = 12;

thread_local! {
    static LEVEL: Cell<usize> = const { Cell::new(0) };
}

#[link(wasm_import_module = "kanju")]
// SAFETY: `now` touches no memory, and `on_new_stack` only passes its argument to `kanju_resume`.
unsafe extern "C" {
    /// Milliseconds since some fixed time, as from `performance.now()`.
    safe fn now() -> f64;
    /// Calls [`kanju_resume`] before it returns, on an empty stack if the host can make one.
    fn on_new_stack(work: *mut c_void);
}

/// # Safety
/// `work` must be the argument of the `on_new_stack` that is running.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
unsafe extern "C" fn kanju_resume(work: *mut c_void) {
    // SAFETY: `deeper` made the pointer from this type, and waits.
    unsafe { (*work.cast::<&mut dyn FnMut()>())() }
}

#[derive(Clone, Copy)]
pub(crate) struct Instant(f64);

impl Instant {
    pub(crate) fn now() -> Self {
        Self(now())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((now() - self.0) / 1000.0).unwrap_or_default()
    }
}

/// The module's stack is there from the start.
pub(crate) fn check_room_to_search() -> std::io::Result<()> {
    Ok(())
}

/// A browser tells that only by starting the worker.
pub(crate) fn has_room_for_helper(_helpers: usize) -> bool {
    true
}

/// Waits with a time limit need the standard library's clock, which is missing here. So they sleep instead.
fn nap() {
    std::thread::sleep(Duration::from_micros(200));
}

/// The lock if it is free, and otherwise nothing, after a moment.
pub(crate) fn lock_briefly<T>(lock: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    let guard = lock.try_lock();
    if guard.is_none() {
        nap();
    }
    guard
}

/// Lets the lock go for a moment.
pub(crate) fn wait_briefly<T>(_changed: &Condvar, guard: &mut MutexGuard<T>) {
    MutexGuard::unlocked(guard, nap);
}

/// The size of the module's own stack is set when the module is linked.
pub(crate) fn on_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs one level of a recursion that may go as deep as a line is long. Besides the module's own stack,
/// every call takes room on the host's, which holds only a few hundred plies.
#[inline(always)]
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    let level = LEVEL.get() + 1;
    let mut work = Some(work);
    let mut result = None;
    let mut run: &mut dyn FnMut() = &mut || result = work.take().map(|work| work());
    LEVEL.set(level);
    if level.is_multiple_of(LEVELS) {
        // SAFETY: `run` outlives the call.
        unsafe { on_new_stack((&raw mut run).cast()) }
    } else {
        run();
    }
    LEVEL.set(level - 1);
    // A trap on the new stack does not pass through the host by itself.
    result.unwrap_or_else(|| std::process::abort())
}

pub(crate) fn affordable_mb(wanted: usize, _threads: usize) -> usize {
    wanted.min(MOST_MB)
}

/// Zeroed memory.
pub(crate) struct Pages(Vec<u8>);

impl Pages {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        let mut memory = Vec::new();
        let bytes = bytes.saturating_add(ALIGNMENT);
        memory.try_reserve_exact(bytes)?;
        memory.resize(bytes, 0);
        Ok(Self(memory))
    }

    /// The first of the bytes that were asked for, aligned to at least 128.
    pub(crate) fn start(&mut self) -> *mut u8 {
        let base = self.0.as_mut_ptr();
        base.wrapping_add(base.addr().wrapping_neg() % ALIGNMENT)
    }
}
