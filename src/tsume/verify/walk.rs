//! What the two checkers have in common.

use rustc_hash::FxHashMap;

use crate::shogi::{Hand, Kind, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The adviser gave up, for want of time or of memory.
    Unfinished,
    /// The adviser's claim is wrong, or it withdrew one.
    Refuted,
}

/// What the allocator takes for the few hands of one board.
const BYTES_FOR_HANDS: usize = 48;

type BoardBytes = [u8; Square::COUNT];

fn board(position: &Position) -> BoardBytes {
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

/// Some hands for each board.
#[derive(Default)]
pub(super) struct Boards(FxHashMap<BoardBytes, Vec<Hand>>);

impl Boards {
    pub(super) fn hands(&self, position: &Position) -> &[Hand] {
        self.0.get(&board(position)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn add(&mut self, position: &Position, hand: Hand) {
        self.0.entry(board(position)).or_default().push(hand);
    }

    /// The most memory that it takes by the next addition. A full map doubles, and holds on to its old
    /// slots meanwhile.
    pub(super) fn bytes(&self) -> usize {
        let slots = self.0.capacity() * 8 / 7 * if self.0.len() == self.0.capacity() { 3 } else { 1 };
        slots * (size_of::<(BoardBytes, Vec<Hand>)>() + 1) + self.0.len() * BYTES_FOR_HANDS
    }
}
