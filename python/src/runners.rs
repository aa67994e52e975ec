//! The runners that are kept between calls, so that a call pays nothing for a table or for threads.

use std::process;

use kanju::request::{Runner, Size, defaults};
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::{errors, settings};

/// It is locked only while the GIL is held. A `fork` holds the GIL too, so a child never finds it locked.
static IDLE: Mutex<IdleRunners> = Mutex::new(IdleRunners { process: 0, runners: Vec::new() });

struct IdleRunners {
    /// The process that made them.
    process: u32,
    /// The one that was used last comes last.
    runners: Vec<(Size, Runner)>,
}

/// A runner for jobs of this size, which no other call is using.
pub fn take(_gil: Python, size: Size) -> Runner {
    let mut idle = IDLE.lock();
    let process = process::id();
    if std::mem::replace(&mut idle.process, process) != process {
        // After a `fork` their helper threads are gone, and dropping them would wait for those.
        std::mem::forget(std::mem::take(&mut idle.runners));
    }
    match idle.runners.iter().rposition(|(own, _)| *own == size) {
        Some(at) => idle.runners.remove(at).1,
        None => Runner::new(|warning| {
            let message = settings::words(None, None).error(&warning);
            Python::attach(|py| {
                errors::warn(py, &message).unwrap_or_else(|it| it.write_unraisable(py, None))
            });
        }),
    }
}

/// Keeps a runner for later calls. There is room for one a core, and for another size.
pub fn keep(py: Python, size: Size, runner: Runner) {
    let oldest = {
        let runners = &mut IDLE.lock().runners;
        runners.push((size, runner));
        (runners.len() > defaults::threads() + 1).then(|| runners.remove(0))
    };
    if oldest.is_some() {
        py.detach(|| drop(oldest));
    }
}
