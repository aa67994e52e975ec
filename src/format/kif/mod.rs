//! KIF, KI2 and BOD.

mod diagram;
mod line;
mod reader;
mod writer;

pub(super) use reader::read;
pub use writer::{Branch, write_kif};
