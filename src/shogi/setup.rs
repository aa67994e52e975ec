//! An unchecked arrangement of pieces, and its validation into a [`Position`].

use strum::{IntoStaticStr, VariantNames};

use super::attacks::living_squares;
use super::{Color, Hand, Kind, Position, Square};

/// Why an arrangement of pieces is not a position. It displays in English, which documents each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum PositionError {
    #[error("{color} has two unpromoted pawns on file {file}")]
    TwoPawns { color: Color, file: u8 },
    #[error("the {kind} on {square} can never move")]
    DeadPiece { kind: Kind, square: Square },
    #[error("{color} has two kings")]
    TwoKings { color: Color },
    #[error("there is no defending king")]
    NoKing,
    #[error("too many {kind}s: {count}, and a set holds {most}")]
    TooMany { kind: Kind, count: u32, most: u32 },
    #[error("a king cannot be held in hand")]
    KingInHand,
    #[error("{color} is in check but it is not {color}'s turn")]
    LeftInCheck { color: Color },
}

/// Pieces on a board and in hand, as a file or an editor has them. They need not form a position.
///
/// ```
/// use kanju::shogi::{Color, Kind, Setup, Square};
///
/// let mut setup = Setup::EMPTY;
/// setup.put(Square::new(5, 1).unwrap(), Some((Color::White, Kind::King)));
/// setup.give(Color::Black, Kind::Gold, 2);
/// assert_eq!(setup.validate()?.to_string(), "4k4/9/9/9/9/9/9/9/9 b 2G 1");
/// # Ok::<(), kanju::shogi::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(crate) board: [Option<(Color, Kind)>; Square::COUNT],
    /// Counts by colour and unpromoted kind.
    pub(crate) hands: [[u32; 8]; 2],
    /// The side to move.
    pub turn: Color,
}

impl Setup {
    /// No pieces, and Black to move.
    pub const EMPTY: Self = Self { board: [None; Square::COUNT], hands: [[0; 8]; 2], turn: Color::Black };

    /// The pieces on the board, down each file from 1a to 9i.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Color, Kind)> + '_ {
        Square::all().filter_map(|at| self.board[at.index()].map(|(color, kind)| (at, color, kind)))
    }

    /// The piece on `square`, and its owner.
    pub fn piece_at(&self, square: Square) -> Option<(Color, Kind)> {
        self.board[square.index()]
    }

    /// Puts a piece on `square` or clears it, and returns what stood there.
    pub fn put(&mut self, square: Square, piece: Option<(Color, Kind)>) -> Option<(Color, Kind)> {
        std::mem::replace(&mut self.board[square.index()], piece)
    }

    /// The owner of the king, if there is only one.
    pub fn lone_king(&self) -> Option<Color> {
        let mut kings = self.pieces().filter(|&(.., kind)| kind == Kind::King);
        kings.next().filter(|_| kings.next().is_none()).map(|(_, color, _)| color)
    }

    /// How many pieces of `kind` `color` holds.
    pub fn held(&self, color: Color, kind: Kind) -> u32 {
        self.hands[color.index()][kind.unpromoted().index()]
    }

    /// The kinds that `color` holds and their counts, from the rook down to the pawn.
    pub(crate) fn hand(&self, color: Color) -> impl Iterator<Item = (Kind, u32)> + '_ {
        let kinds = Kind::IN_HAND.into_iter().rev();
        kinds.map(move |kind| (kind, self.held(color, kind))).filter(|&(_, count)| count > 0)
    }

    /// Adds pieces to the hand of `color`. A promoted kind counts as its unpromoted one.
    pub fn give(&mut self, color: Color, kind: Kind, count: u32) {
        let held = &mut self.hands[color.index()][kind.unpromoted().index()];
        *held = held.saturating_add(count);
    }

    /// Takes one piece of `kind` from the hand of `color`, and tells whether there was one.
    pub fn take(&mut self, color: Color, kind: Kind) -> bool {
        let held = &mut self.hands[color.index()][kind.unpromoted().index()];
        std::mem::replace(held, held.saturating_sub(1)) > 0
    }

    /// Gives `color` every piece that is neither on the board nor in a hand.
    pub fn give_rest(&mut self, color: Color) {
        for (kind, count) in self.missing().iter() {
            self.give(color, kind, count);
        }
    }

    /// Has `color` hold just the pieces that are neither on the board nor in the other hand.
    pub(crate) fn hold_rest(&mut self, color: Color) {
        self.clear_hand(color);
        self.give_rest(color);
    }

    /// Takes every piece from the hand of `color`.
    pub fn clear_hand(&mut self, color: Color) {
        self.hands[color.index()] = [0; 8];
    }

    /// How many pieces of each unpromoted kind are on the board or in a hand.
    fn census(&self) -> [u32; 8] {
        let mut counts = std::array::from_fn(|at| self.hands[0][at].saturating_add(self.hands[1][at]));
        for (_, _, kind) in self.pieces() {
            let count: &mut u32 = &mut counts[kind.unpromoted().index()];
            *count = count.saturating_add(1);
        }
        counts
    }

    /// The pieces of a set that are neither on the board nor in a hand, kings aside.
    pub(crate) fn missing(&self) -> Hand {
        let census = self.census();
        Kind::IN_HAND.iter().fold(Hand::EMPTY, |hand, &kind| {
            hand.with(kind, kind.in_set().saturating_sub(census[kind.index()]))
        })
    }

    /// The position that these pieces form.
    ///
    /// # Errors
    /// If they break a rule of shogi, or there is no king.
    pub fn validate(&self) -> Result<Position, PositionError> {
        self.check_pieces()?;
        let position = self.assemble();
        if position.checkers(!self.turn).any() {
            return Err(PositionError::LeftInCheck { color: !self.turn });
        }
        Ok(position)
    }

    /// The hands must fit a set.
    fn assemble(&self) -> Position {
        let hand = |counts: [u32; 8]| {
            Kind::IN_HAND.iter().fold(Hand::EMPTY, |hand, &kind| hand.with(kind, counts[kind.index()]))
        };
        Position::from_parts(self.pieces(), self.hands.map(hand), self.turn)
    }

    fn check_pieces(&self) -> Result<(), PositionError> {
        let mut kings = [false; 2];
        let mut pawn_files = [[false; 10]; 2];
        for (square, color, kind) in self.pieces() {
            if !living_squares(color, kind).contains(square) {
                return Err(PositionError::DeadPiece { kind, square });
            }
            if kind == Kind::King && std::mem::replace(&mut kings[color.index()], true) {
                return Err(PositionError::TwoKings { color });
            }
            let file = &mut pawn_files[color.index()][usize::from(square.file())];
            if kind == Kind::Pawn && std::mem::replace(file, true) {
                return Err(PositionError::TwoPawns { color, file: square.file() });
            }
        }
        if self.hands.iter().any(|hand| hand[Kind::King.index()] > 0) {
            return Err(PositionError::KingInHand);
        }
        let census = self.census();
        match Kind::IN_HAND.into_iter().find(|kind| census[kind.index()] > kind.in_set()) {
            Some(kind) => {
                Err(PositionError::TooMany { kind, count: census[kind.index()], most: kind.in_set() })
            }
            None if kings == [false; 2] => Err(PositionError::NoKing),
            None => Ok(()),
        }
    }
}

impl Position {
    /// Its pieces, to be changed.
    pub fn setup(&self) -> Setup {
        let counts = |color| std::array::from_fn(|at| self.hand(color).count(Kind::ALL[at]));
        Setup {
            board: std::array::from_fn(|at| self.piece_at(Square::from_index(at))),
            hands: Color::BOTH.map(counts),
            turn: self.turn(),
        }
    }

    /// The owner of the king, if there is only one on the board.
    pub fn lone_king(&self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.king(!color).is_none())
    }

    /// The pieces of a set that are neither on the board nor in a hand, kings aside.
    pub fn missing_pieces(&self) -> Hand {
        self.setup().missing()
    }

    /// The same position with the missing pieces added to the hand of `color`.
    #[must_use]
    pub fn with_rest_in_hand(&self, color: Color) -> Self {
        let mut setup = self.setup();
        setup.give_rest(color);
        setup.assemble()
    }

    /// The position turned round, with the colours swapped.
    pub(crate) fn rotated(&self) -> Self {
        let mut setup = self.setup();
        setup.board.reverse();
        setup.board.iter_mut().flatten().for_each(|(color, _)| *color = !*color);
        setup.hands.reverse();
        setup.turn = !setup.turn;
        setup.assemble()
    }
}
