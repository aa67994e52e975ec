//! Moves as people write them.

pub(super) mod japanese;
pub(super) mod list;
pub(super) mod parse;
pub(super) mod readings;
mod write;
pub(super) mod written;

pub use write::Notation;
