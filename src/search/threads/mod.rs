//! Searching one question on several threads.

pub(super) mod occupancy;
pub(super) mod team;
