//! The threads that search.

use std::thread::Builder;

/// Deep enough that the solver need not switch stacks for every problem.
const SEARCH_STACK: usize = 32 << 20;

pub fn for_searching(name: &str) -> Builder {
    Builder::new().name(name.into()).stack_size(SEARCH_STACK)
}
