//! Waiting for other threads with the GIL released, so that Ctrl-C still gets through.

use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use pyo3::prelude::*;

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
