//! The same services in WebAssembly: one thread, the module's own memory, and the host's clock.
#![allow(unsafe_code)]

use std::io;
use std::time::Duration;

pub(crate) const MOST_THREADS: usize = 1;
/// A module can address 4 GB, and no one allocation may exceed half of that.
const MOST_MB: usize = 1024;
const ALIGNMENT: usize = 128;

#[link(wasm_import_module = "kanju")]
// SAFETY: the host's function takes nothing and touches no memory.
unsafe extern "C" {
    /// Milliseconds since some fixed time, as from `performance.now()`.
    safe fn now() -> f64;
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

/// It is never started, since [`MOST_THREADS`] is 1.
pub(crate) fn search_thread(name: String) -> std::thread::Builder {
    std::thread::Builder::new().name(name)
}

/// The size of the stack is set when the module is linked.
pub(crate) fn on_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub(crate) fn affordable_mb(wanted: usize, _threads: usize) -> usize {
    wanted.min(MOST_MB)
}

/// Zeroed memory.
pub(crate) struct Pages(Vec<u8>);

impl Pages {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        let (mut memory, bytes) = (Vec::new(), bytes.saturating_add(ALIGNMENT));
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
