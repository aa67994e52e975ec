//! WebAssembly without shared memory, where there is only one thread.

use std::io;

pub(crate) const MOST_THREADS: usize = 1;

pub(crate) fn cores() -> usize {
    1
}

pub(crate) enum Thread {}

impl Thread {
    pub(crate) fn start(_name: String, _work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn join(self) {}
}

/// Runs `own`. The `others` are left out, as any are for which no thread can be started.
pub(crate) fn side_by_side(_others: impl Iterator<Item = impl FnOnce() + Send>, own: impl FnOnce()) {
    own();
}
