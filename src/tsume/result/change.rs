//! A change of one piece in a diagram.

use super::rotate::Rotate;
use crate::shogi::{Color, Kind, Square};

/// A piece's owner and kind.
pub type Piece = (Color, Kind);

/// A change of one piece. A piece that comes or goes is the defender's in hand, if that holds all the
/// remaining pieces, and otherwise one that is out of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Change {
    /// The piece leaves this square.
    Remove(Piece, Square),
    /// The piece goes from the first square to the second.
    Move(Piece, Square, Square),
    /// The piece on this square is turned over, either way.
    Promote(Piece, Square),
    /// On this square the first piece gives way to the second.
    Replace(Piece, Piece, Square),
    /// The piece is put on this empty square.
    Add(Piece, Square),
}

impl Change {
    /// The piece that leaves the board, and its square.
    pub fn before(self) -> Option<(Piece, Square)> {
        match self {
            Self::Remove(piece, square)
            | Self::Move(piece, square, _)
            | Self::Promote(piece, square)
            | Self::Replace(piece, _, square) => Some((piece, square)),
            Self::Add(..) => None,
        }
    }

    /// The piece that is put on the board, and its square.
    pub fn after(self) -> Option<(Piece, Square)> {
        match self {
            Self::Remove(..) => None,
            Self::Promote((color, kind), square) => {
                Some(((color, kind.promoted().unwrap_or(kind.unpromoted())), square))
            }
            Self::Move(piece, _, square) | Self::Replace(_, piece, square) | Self::Add(piece, square) => {
                Some((piece, square))
            }
        }
    }

    /// The squares that it touches.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.before().into_iter().chain(self.after()).map(|(_, square)| square)
    }
}

impl Rotate for Change {
    fn rotate(&mut self) {
        let swapped = |(color, kind): Piece| (!color, kind);
        *self = match *self {
            Self::Remove(piece, at) => Self::Remove(swapped(piece), at.rotated()),
            Self::Move(piece, from, to) => Self::Move(swapped(piece), from.rotated(), to.rotated()),
            Self::Promote(piece, at) => Self::Promote(swapped(piece), at.rotated()),
            Self::Replace(old, new, at) => Self::Replace(swapped(old), swapped(new), at.rotated()),
            Self::Add(piece, at) => Self::Add(swapped(piece), at.rotated()),
        }
    }
}
