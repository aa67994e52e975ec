//! Length as the convention counts it: "is this a mate within n plies?"
//!
//! Without futile blocks, length can grow when the attacker holds more, so it cannot live in the
//! search's table. It lies between the search's lenient and strict lengths, though, and those settle
//! nearly every question. The oracle walks the positions where they do not, or where the search
//! runs out of budget, and remembers what it finds by exact position.

mod futility;
mod memory;
mod oracle;
mod replies;
mod saw;
mod truth;
mod within;

pub(crate) use futility::ANY_LENGTH;
pub(crate) use memory::Memory;
pub(crate) use oracle::Oracle;
pub(crate) use replies::Replies;
pub(crate) use truth::{Found, Grounds, Truth};
