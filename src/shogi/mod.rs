//! The game: squares, pieces, positions and moves.

// `Position` plays either colour. The generators that the search uses (`checks`, `evasions`,
// `king_zone`, `threat`) assume that Black attacks; a problem for White is turned round first.

mod attacks;
mod bitboard;
mod checks;
mod evasions;
mod hand;
mod king_zone;
mod legal;
mod lines;
mod moves;
mod piece;
mod position;
#[cfg(test)]
pub(crate) mod random;
mod ranges;
mod retract;
mod ring;
mod saw;
mod setup;
mod slides;
mod square;
#[cfg(test)]
mod tests;
mod threat;
mod wide;
mod zobrist;

pub(crate) use attacks::attacks;
pub(crate) use bitboard::Bitboard;
pub(crate) use checks::Check;
pub(crate) use evasions::Gap;
pub use hand::Hand;
pub(crate) use king_zone::KingZone;
pub(crate) use legal::Breach;
pub use legal::{Foul, MoveError};
pub(crate) use lines::between;
pub(crate) use moves::MoveList;
pub use moves::{Move, Origin};
pub use piece::{Color, Kind};
pub use position::Position;
pub(crate) use ranges::within_two_steps;
pub(crate) use ring::Ring;
pub use setup::{PositionError, Setup};
pub use square::Square;
pub(crate) use threat::{Defence, Threat};
pub(crate) use zobrist::mix;
