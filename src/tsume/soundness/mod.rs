//! Checking whether a problem is sound, and finding what a magazine asks for besides.

mod alternative;
mod candidates;
pub(super) mod check;
mod defences;
mod detour;
pub(super) mod dual;
mod equals;
pub(super) mod floor;
mod hayazume;
pub(super) mod intention;
pub(super) mod kinds;
mod main_line;
pub(super) mod needless;
pub(super) mod recorded;
mod relations;
pub(super) mod survey;
pub(super) mod tries;
