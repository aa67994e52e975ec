//! Simulating a core for each thread, on a machine that has fewer.
//!
//! In a build with the feature `fit`, and with `KANJU_SIMULATE` set, the threads of a search take strict
//! turns of a few nodes. The nodes of the first thread are then the time that the search would take with
//! a core for each. That leaves out memory traffic and the work between nodes, so the speed-up that it
//! shows is an upper bound. In any other build all of this compiles to nothing.

use std::cell::RefCell;
use std::sync::LazyLock;

use crossbeam_channel::{Receiver, TryRecvError};
use parking_lot::{Mutex, MutexGuard};

const NODES_IN_TURN: u64 = 16;

/// Held by the thread whose turn it is. It is always handed to the one that has waited longest.
static TURN: Mutex<()> = Mutex::new(());

thread_local! {
    static HELD: RefCell<Option<MutexGuard<'static, ()>>> = const { RefCell::new(None) };
}

#[inline(always)]
pub(super) fn is_on() -> bool {
    static IS_ON: LazyLock<bool> = LazyLock::new(|| std::env::var_os("KANJU_SIMULATE").is_some());
    cfg!(feature = "fit") && *IS_ON
}

/// Makes this thread take turns from now on.
pub(super) fn join() {
    HELD.with_borrow_mut(|held| _ = held.get_or_insert_with(|| TURN.lock()));
}

pub(super) fn leave() {
    if let Some(turn) = HELD.take() {
        MutexGuard::unlock_fair(turn);
    }
}

#[cold]
fn pass_turn() {
    HELD.with_borrow_mut(|held| held.as_mut().map(MutexGuard::bump));
}

/// Ends this thread's turn if that is due, now that it has searched so many `nodes`.
#[inline(always)]
pub(super) fn count(nodes: u64) {
    if nodes.is_multiple_of(NODES_IN_TURN) && is_on() {
        pass_turn();
    }
}

/// Waits for a message while still taking turns, so that the system's delay in waking a thread plays no part.
pub(super) fn receive<T>(messages: &Receiver<T>) -> Option<T> {
    join();
    loop {
        match messages.try_recv() {
            Ok(message) => return Some(message),
            Err(TryRecvError::Empty) => pass_turn(),
            Err(TryRecvError::Disconnected) => {
                leave();
                return None;
            }
        }
    }
}
