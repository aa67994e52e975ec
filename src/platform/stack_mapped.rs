//! A deep stack for a thread that has none, on the systems where one cannot be kept. Each search maps its own.

pub(super) use stacker::{grow as on_other, remaining_stack as remaining};

pub(super) fn is_kept() -> bool {
    false
}
