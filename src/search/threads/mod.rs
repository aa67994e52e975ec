//! Searching one question on several threads.

pub(super) mod job;
pub(super) mod team;
