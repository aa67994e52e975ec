//! Working and waiting with the GIL released, so that Ctrl-C still gets through.

use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use kanju::request::{Error, Size};
use kanju::solve::Cancel;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::exception;
use crate::settings;

/// How often a caller that waits or searches lets Python handle its signals.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The next message, or `None` once there can be no more.
pub fn receive<T: Send>(py: Python, channel: &Receiver<T>) -> PyResult<Option<T>> {
    if let Ok(message) = channel.try_recv() {
        return Ok(Some(message));
    }
    loop {
        match py.detach(|| channel.recv_timeout(POLL_INTERVAL)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}

/// Runs `work` on the caller's thread, since handing it to another would take longer than a short mate does. It
/// must often call the function that it is given. That lets Python handle its signals, and cancels if one raises.
pub fn on_this_thread<T: Send>(
    py: Python,
    cancel: &Cancel,
    work: impl FnOnce(&mut dyn FnMut()) -> T + Send,
) -> PyResult<T> {
    // The search has a stack of its own, and the first releases of Python 3.14 abort if a handler runs on it.
    static MINDS_STACK: PyOnceLock<bool> = PyOnceLock::new();
    if *MINDS_STACK.get_or_init(py, || py.version_info() >= (3, 14) && py.version_info() < (3, 14, 2)) {
        return on_own_thread(py, cancel, || work(&mut || {}));
    }
    py.detach(|| {
        let mut polled = Instant::now();
        let mut interruption = None;
        let result = work(&mut || {
            if interruption.is_none() && polled.elapsed() >= POLL_INTERVAL / 2 {
                polled = Instant::now();
                interruption = Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel()).err();
            }
        });
        interruption.map_or(Ok(result), Err)
    })
}

/// Runs `work` on a new thread, and cancels it if the handler of a signal raises.
pub fn on_own_thread<T: Send>(py: Python, cancel: &Cancel, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let failure = |error| exception(settings::words(None, None), "", &error);
    let (sender, finished) = bounded(1);
    thread::scope(|scope| {
        let send = move || drop(sender.send(work()));
        let started = Size::next_thread(0).and_then(|thread| thread.spawn_scoped(scope, send));
        let thread = started.map_err(|error| failure(Error::SetUp(error)))?;
        let result = receive(py, &finished).inspect_err(|_| cancel.cancel());
        // A panic has dropped the sender, so it shows as no result.
        py.detach(|| drop(thread.join()));
        result?.ok_or_else(|| failure(Error::SearchFailed))
    })
}
