//! A change in a diagram.

use super::rotate::Rotate;
use crate::shogi::{Color, Hand, Kind, Move, Origin, Square};

/// A piece's owner and kind.
pub type Piece = (Color, Kind);

/// A change of one piece, of the hand, or of where the diagram stands. A piece that comes or goes is the defender's in hand, if that holds all the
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
    /// The attacker holds the second hand in place of the first.
    Hand(Hand, Hand),
    /// Every piece goes the way that takes the defender's king from the first square to the second.
    Shift(Square, Square),
}

impl Change {
    /// The piece that leaves the board, and its square.
    pub fn before(self) -> Option<(Piece, Square)> {
        match self {
            Self::Remove(piece, square)
            | Self::Move(piece, square, _)
            | Self::Promote(piece, square)
            | Self::Replace(piece, _, square) => Some((piece, square)),
            Self::Add(..) | Self::Hand(..) | Self::Shift(..) => None,
        }
    }

    /// The piece that is put on the board, and its square.
    pub fn after(self) -> Option<(Piece, Square)> {
        match self {
            Self::Remove(..) | Self::Hand(..) | Self::Shift(..) => None,
            Self::Promote((color, kind), square) => {
                Some(((color, kind.promoted().unwrap_or(kind.unpromoted())), square))
            }
            Self::Move(piece, _, square) | Self::Replace(_, piece, square) | Self::Add(piece, square) => {
                Some((piece, square))
            }
        }
    }

    pub(crate) fn is_shift(&self) -> bool {
        matches!(self, Self::Shift(..))
    }

    pub(crate) fn is_removal(&self) -> bool {
        matches!(self, Self::Remove(..))
    }

    /// Whether the solution may be written differently after it.
    pub fn changes_line(self) -> bool {
        matches!(self, Self::Hand(..) | Self::Shift(..))
    }

    /// Where `square` is after it, if that is on the board. Only a shift changes that.
    pub(in crate::tsume) fn new_square(self, square: Square) -> Option<Square> {
        let Self::Shift(from, to) = self else { return Some(square) };
        square.offset(to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
    }

    /// Likewise for a move.
    pub(crate) fn new_move(self, mv: Move) -> Option<Move> {
        let to = self.new_square(mv.to())?;
        Some(match mv.origin() {
            Origin::Board(from) => Move::board(self.new_square(from)?, to, mv.promotes()),
            Origin::Hand(kind) => Move::drop(kind, to),
        })
    }

    /// The squares of the piece that it changes.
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
            Self::Hand(..) => *self,
            Self::Shift(from, to) => Self::Shift(from.rotated(), to.rotated()),
        }
    }
}
