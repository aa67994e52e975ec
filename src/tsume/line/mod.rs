//! Choosing the line to show. Nothing here changes the verdict.

pub(super) mod bare;
mod bounded;
pub(super) mod departure;
mod finder;
pub(super) mod first_moves;
pub(super) mod floor;
pub(super) mod intentions;
mod plan;
mod play;
pub(super) mod recorded;
pub(super) mod shorten;
pub(super) mod solve;
pub(super) mod ties;
pub(super) mod variations;

pub(super) use finder::{Finder, LineMemory};
pub(super) use play::{Continuation, MainLine};
