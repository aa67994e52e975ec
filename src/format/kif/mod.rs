//! KIF, KI2 and BOD.

mod diagram;
mod line;
mod pieces;
mod reader;
mod writer;

pub(super) use line::numbered_move;
pub(super) use pieces::has_piece_list;
pub(super) use reader::read;
pub use writer::Kif;
pub(super) use writer::NO_TIME;
