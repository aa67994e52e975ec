//! A deep stack for a thread that has none. The thread keeps it for its next search: mapping a new one and
//! touching its pages takes longer than a short mate does.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use corosensei::stack::{DefaultStack, Stack};

thread_local! {
    static IDLE: RefCell<Option<DefaultStack>> = const { RefCell::new(None) };
    /// The lowest address of the stack that this thread has switched to, if it has.
    static LIMIT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The bytes that are left of the stack in use, if that is known.
pub(super) fn remaining() -> Option<usize> {
    let here = 0_u8;
    LIMIT.get().map_or_else(stacker::remaining_stack, |limit| (&raw const here).addr().checked_sub(limit))
}

/// Whether [`on_other`] needs to map nothing.
pub(super) fn is_kept() -> bool {
    IDLE.try_with(|idle| idle.borrow().is_some()).unwrap_or(false)
}

/// Runs `work` on another stack. `bytes` is its size, and must be the same in every call.
pub(super) fn on_other<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    // A search may be started by the destructor of another of the thread's values, when this one is gone.
    let idle = IDLE.try_with(RefCell::take).ok().flatten();
    let mut stack = idle.unwrap_or_else(|| DefaultStack::new(bytes).expect("there is room for a stack"));
    let outer = LIMIT.replace(Some(stack.limit().get()));
    let result = corosensei::on_stack(&mut stack, || catch_unwind(AssertUnwindSafe(work)));
    LIMIT.set(outer);
    let _ = IDLE.try_with(|idle| idle.replace(Some(stack)));
    result.unwrap_or_else(|panic| resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_is_kept_through_nested_calls_and_a_panic() {
        const BYTES: usize = 1 << 20;
        let is_fresh = || remaining().is_some_and(|left| left.abs_diff(BYTES) < BYTES / 8);
        let own = remaining();
        assert!(!is_kept() && on_other(BYTES, || is_fresh() && on_other(BYTES, is_fresh) && is_fresh()));
        let limit = on_other(BYTES, || LIMIT.get());
        assert!(catch_unwind(|| on_other(BYTES, || resume_unwind(Box::new(())))).is_err());
        assert_eq!(on_other(BYTES, || LIMIT.get()), limit);
        assert!(is_kept() && own.zip(remaining()).is_some_and(|(before, now)| before.abs_diff(now) < 4096));
    }
}
