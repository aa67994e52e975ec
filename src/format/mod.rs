//! Reading and writing positions, moves and records.
//!
//! The readers are our own because the files that people save bend every format, and a reader
//! that passes over what it does not understand gives a wrong position. These refuse instead.

mod answer;
mod cause;
mod csa;
mod diagram;
mod handicap;
mod japanese;
mod jkf;
mod kif;
mod kif_line;
mod kif_writer;
mod list;
mod move_text;
mod notation;
mod record;
mod records;
mod row;
mod sfen;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use cause::{Cause, Excerpt, Id, ParseError, ReadError};
pub use kif_writer::{Branch, write_kif};
pub use notation::Notation;
pub use record::{DefenderHand, Expectation, Record};
pub use records::Records;
pub use text::harmless;
