//! Moves, packed into 16 bits.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Kind, Square};

/// A move or a drop. It displays and parses as in USI: `7g7f`, `8h2b+`, `G*5b`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

/// Room for the checks or the evasions of any position. Each of the 40 pieces adds at most a few
/// checks, but for the eight that may uncover one, and those have at most 32 moves each.
pub(crate) type MoveList = ArrayVec<Move, 384>;

const PROMOTES: u16 = 1 << 14;
const DROPS: u16 = 1 << 15;

impl Move {
    pub(crate) const fn board(from: Square, to: Square, promotes: bool) -> Self {
        Self((to.index() | from.index() << 7) as u16 | if promotes { PROMOTES } else { 0 })
    }

    pub(crate) const fn drop(kind: Kind, to: Square) -> Self {
        Self((to.index() | kind.index() << 7) as u16 | DROPS)
    }

    /// The square that the piece arrives on.
    pub const fn to(self) -> Square {
        Square::from_index(self.0 as usize & 127)
    }

    /// The square that the piece leaves, or the kind that is dropped.
    pub const fn origin(self) -> Origin {
        let field = self.0 as usize >> 7;
        if self.is_drop() {
            Origin::Hand(Kind::from_index(field & 7))
        } else {
            Origin::Board(Square::from_index(field & 127))
        }
    }

    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the piece comes from the hand.
    pub const fn is_drop(self) -> bool {
        self.0 & DROPS != 0
    }

    /// Whether the piece promotes.
    pub const fn promotes(self) -> bool {
        self.0 & PROMOTES != 0
    }

    /// The same move seen from the other side of the board.
    pub(crate) const fn rotated(self) -> Self {
        match self.origin() {
            Origin::Hand(kind) => Self::drop(kind, self.to().rotated()),
            Origin::Board(from) => Self::board(from.rotated(), self.to().rotated(), self.promotes()),
        }
    }

    /// The same move reflected from left to right.
    pub(crate) const fn mirrored(self) -> Self {
        match self.origin() {
            Origin::Hand(kind) => Self::drop(kind, self.to().mirrored()),
            Origin::Board(from) => Self::board(from.mirrored(), self.to().mirrored(), self.promotes()),
        }
    }
}

/// Where a moving piece comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It moves from this square.
    Board(Square),
    /// A piece of this kind is dropped.
    Hand(Kind),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin() {
            Origin::Hand(kind) => write!(f, "{}*{}", kind.letter(), self.to()),
            Origin::Board(from) if self.promotes() => write!(f, "{from}{}+", self.to()),
            Origin::Board(from) => write!(f, "{from}{}", self.to()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
