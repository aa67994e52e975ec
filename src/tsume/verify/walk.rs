//! What the two checkers have in common.

use crate::shogi::{Hand, Kind, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The adviser gave up.
    Unfinished,
    /// The adviser's claim is wrong, or it withdrew one.
    Refuted,
}

pub(super) type Board = [u8; Square::COUNT];

pub(super) fn board(position: &Position) -> Board {
    std::array::from_fn(|index| match position.piece_at(Square::from_index(index)) {
        Some((color, kind)) => 1 + kind as u8 * 2 + color as u8,
        None => 0,
    })
}

pub(super) fn holds_at_least(hand: Hand, needed: Hand) -> bool {
    Kind::IN_HAND.iter().all(|&kind| hand.count(kind) >= needed.count(kind))
}

pub(super) fn require(condition: bool) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(Failure::Refuted) }
}
