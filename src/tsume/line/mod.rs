//! Choosing the line to show. Nothing here changes the verdict.

pub(super) mod bare;
mod bounded;
pub(super) mod departure;
pub(super) mod doubt;
mod finder;
pub(super) mod intentions;
mod plan;
mod play;
pub(super) mod recorded;
pub(super) mod shorten;
pub(super) mod ties;

pub(super) use finder::{Finder, LineMemory};
pub(super) use play::{Continuation, MainLine};
