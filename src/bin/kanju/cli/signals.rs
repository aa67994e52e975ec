//! Ending a run early, with what it has finished.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};
use kanju::solve::Cancel;

use super::exit::Exit;

/// How often a waiting thread looks for Ctrl-C.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// `timeout` and some shells send one signal twice, to the process and to its group. Signals this
/// close together count as one.
const ECHO: Duration = Duration::from_millis(100);

/// A token that Ctrl-C, SIGTERM, SIGHUP and the closing of a Windows console cancel. A second Ctrl-C ends the process at once.
pub fn interruption() -> Cancel {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    let cancel = Cancel::default();
    let own = cancel.clone();
    let handler = move || {
        if FIRST.get_or_init(Instant::now).elapsed() > ECHO {
            std::process::exit(Exit::Interrupted.code().into());
        }
        own.cancel();
    };
    if let Err(error) = ctrlc::set_handler(handler) {
        log::warn!("Ctrl-C will end the program at once: {error}");
    }
    #[cfg(unix)]
    if let Err(error) = cancel_on_termination(cancel.clone()) {
        log::warn!("SIGTERM and SIGHUP will end the program at once: {error}");
    }
    #[cfg(windows)]
    if let Err(error) = cancel_on_close(cancel.clone()) {
        log::warn!("closing the console will end the program at once: {error}");
    }
    cancel
}

/// When a console is closed, Windows ends the process as soon as a handler returns, and the one that
/// `ctrlc` sets returns at once. This one waits, so the run has the five seconds that Windows allows to save
/// what it has. Windows calls the latest handler first, so it must be set after the other.
#[cfg(windows)]
#[allow(unsafe_code)]
fn cancel_on_close(cancel: Cancel) -> std::io::Result<()> {
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
    use windows_sys::core::BOOL;

    static RUN: OnceLock<Cancel> = OnceLock::new();

    /// It runs on a thread of its own. Returning 0 passes the event on to the next handler.
    extern "system" fn handle(event: u32) -> BOOL {
        if event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT {
            return 0;
        }
        RUN.get().inspect(|run| run.cancel());
        // The main thread ends the process when it has saved.
        loop {
            std::thread::park();
        }
    }

    let _ = RUN.set(cancel);
    // SAFETY: `handle` has the type that Windows asks for, and lasts as long as the process.
    match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
        0 => Err(std::io::Error::last_os_error()),
        _ => Ok(()),
    }
}

#[cfg(unix)]
fn cancel_on_termination(cancel: Cancel) -> std::io::Result<()> {
    // `nohup` works by having SIGHUP ignored, and a handler would undo that.
    let wanted = [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    let listen = move || signals.forever().for_each(|_| cancel.cancel());
    std::thread::Builder::new().name("signals".into()).spawn(listen).map(drop)
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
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
