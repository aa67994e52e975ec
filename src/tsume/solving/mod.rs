//! A request to solve: the verdict and the line, and the other first moves and defences beside it.

pub(super) mod first_moves;
mod max_length;
pub(super) mod solve;
pub(super) mod variations;
