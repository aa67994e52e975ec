//! The 81 squares.

use std::fmt;

use super::Color;

/// A square. It displays as in USI: `7g`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(
    /// Numbered down each file, from 1a to 9i.
    u8,
);

impl Square {
    pub(crate) const COUNT: usize = 81;

    /// The square on `file` and `rank`, both from 1 to 9.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (1..=9, 1..=9) => Some(Self((file - 1) * 9 + rank - 1)),
            _ => None,
        }
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Every square, down each file from 1a to 9i.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// The squares of one rank as a diagram shows them, from file 9 to file 1.
    pub(crate) fn row(rank: u8) -> impl Iterator<Item = Self> {
        (1..=9).rev().filter_map(move |file| Self::new(file, rank))
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The file, from 1 on Black's right to 9.
    pub const fn file(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The rank, from 1 on White's side to 9.
    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The rank as `color` counts it: 1 is the far edge.
    pub(crate) const fn rank_for(self, color: Color) -> u8 {
        match color {
            Color::Black => self.rank(),
            Color::White => 10 - self.rank(),
        }
    }

    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The same square seen from the other side of the board.
    pub(crate) const fn rotated(self) -> Self {
        Self(80 - self.0)
    }

    /// The same square reflected from left to right.
    pub(crate) const fn mirrored(self) -> Self {
        Self((9 - self.file()) * 9 + self.rank() - 1)
    }

    /// The number of king steps to `other`.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), char::from(b'a' + self.rank() - 1))
    }
}

impl serde::Serialize for Square {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
