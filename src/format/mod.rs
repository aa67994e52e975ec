//! Reading and writing positions, moves and records.
//!
//! The readers are our own because the files that people save bend every format, and a reader
//! that passes over what it does not understand gives a wrong position. These refuse instead.

mod csa;
mod draft;
mod ending;
mod error;
mod handicap;
mod harmless;
mod id;
mod in_json;
mod jkf;
mod kif;
mod link;
mod notation;
mod notes;
mod record;
mod records;
mod remarks;
mod sfen;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod unchecked;

pub use error::{Excerpt, ParseError, ReadError};
pub use harmless::harmless;
pub use id::Id;
pub use kif::Kif;
pub use link::Link;
pub use notation::Notation;
pub use notation::japanese::with_ascii_numbers;
pub(crate) use notation::readings::Readings;
pub(crate) use record::DEFENDER_FIRST;
pub use record::{DefenderHand, Expectation, Record};
pub use records::{Records, is_position_text};
pub use tree::{Node, Step, Tree};
pub use unchecked::UncheckedRecord;
