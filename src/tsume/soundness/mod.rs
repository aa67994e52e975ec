//! Checking whether a problem is sound.

mod alternative;
mod candidates;
pub(super) mod check;
mod defences;
mod detour;
pub(super) mod dual;
pub(super) mod kinds;
pub(super) mod recorded;
pub(super) mod report;
pub(super) mod survey;
