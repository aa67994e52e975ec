//! Ending a run early, with what it has finished.

use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use kanju::solve::Cancel;

/// How often a waiting thread looks for Ctrl-C.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A token that Ctrl-C cancels.
pub fn interruption() -> Cancel {
    let cancel = Cancel::default();
    let own = cancel.clone();
    if let Err(error) = ctrlc::set_handler(move || own.cancel()) {
        log::warn!("Ctrl-C will end the program at once: {error}");
    }
    cancel
}

/// The next message, unless the channel is closed or the run is cancelled first.
pub fn receive<T>(channel: &Receiver<T>, cancel: &Cancel) -> Option<T> {
    loop {
        match channel.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) if !cancel.is_cancelled() => {}
            result => return result.ok(),
        }
    }
}
