//! Proving a work backward along a line that is said to solve it.
//!
//! From the last check to the first, each proof leaves the next only its side variations to do. So
//! the search never has to find the composer's moves. The line only says where to search: every
//! result is the search's own, so a wrong line can waste nodes but change nothing.

use super::value::Bound;
use crate::shogi::Position;

#[derive(Default)]
pub(crate) struct Guide {
    /// The positions after each ply of the line.
    positions: Vec<Position>,
    /// How many of them, from the first, are not yet settled.
    open: usize,
    /// How many, from the last, are all proved to be mates.
    proved: usize,
    /// The turns that the position in hand has had.
    turns: usize,
}

impl Guide {
    pub(crate) fn new(positions: Vec<Position>) -> Self {
        Self { open: positions.len(), positions, proved: 0, turns: 0 }
    }

    /// The last position that is still open, and how to search it. Every third turn expects no mate.
    pub(super) fn question(&self) -> Option<(&Position, Bound)> {
        let position = self.positions[..self.open].last()?;
        Some((position, Bound::NONE.refuting(self.turns % 3 == 2)))
    }

    /// Takes in whether that position is a mate, if the turn found out.
    pub(super) fn learn(&mut self, is_mate: Option<bool>) {
        let Some(is_mate) = is_mate else { return self.turns += 1 };
        self.proved += usize::from(is_mate && self.open + self.proved == self.positions.len());
        self.open -= 1;
        self.turns = 0;
    }

    /// How many positions at the end of the line are proved to be mates.
    pub(crate) fn proved(&self) -> usize {
        self.proved
    }

    /// The position before those, if it is still open.
    pub(crate) fn frontier(&self) -> Option<&Position> {
        self.positions[..self.open].last().filter(|_| self.open + self.proved == self.positions.len())
    }
}
