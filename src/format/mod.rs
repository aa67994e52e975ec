//! Reading and writing positions, moves and records.
//!
//! The readers are our own because the files that people save bend every format, and a reader
//! that passes over what it does not understand gives a wrong position. These refuse instead.

mod csa;
mod draft;
mod error;
mod handicap;
mod id;
mod jkf;
mod kif;
mod notation;
mod record;
mod records;
mod sfen;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use error::{Excerpt, ParseError, ReadError};
pub use id::Id;
pub use kif::{Branch, write_kif};
pub use notation::Notation;
pub(crate) use notation::readings::Readings;
pub use record::{DefenderHand, Expectation, Record};
pub use records::Records;
pub use text::harmless;
