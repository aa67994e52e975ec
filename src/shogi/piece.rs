//! Colours and kinds of piece.

use std::fmt;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Color {
    /// Sente, at the bottom of a diagram.
    Black,
    /// Gote, at the top of a diagram.
    White,
}

impl Color {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A kind of piece. It displays as its English name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Kind {
    // A promoted kind stands eight places after its unpromoted one.
    Pawn,
    Lance,
    Knight,
    Silver,
    Bishop,
    Rook,
    Gold,
    King,
    Tokin,
    PromotedLance,
    PromotedKnight,
    PromotedSilver,
    Horse,
    Dragon,
}

use Kind::*;

impl Kind {
    pub(crate) const COUNT: usize = 14;
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Pawn, Lance, Knight, Silver, Bishop, Rook, Gold, King,
        Tokin, PromotedLance, PromotedKnight, PromotedSilver, Horse, Dragon,
    ];
    /// The kinds that a hand can hold, cheapest first.
    pub(crate) const IN_HAND: [Self; 7] = [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// A `match`, because the compiler sees through one and not through [`Kind::ALL`].
    #[inline(always)]
    pub(super) const fn from_index(index: usize) -> Self {
        match index {
            0 => Pawn,
            1 => Lance,
            2 => Knight,
            3 => Silver,
            4 => Bishop,
            5 => Rook,
            6 => Gold,
            7 => King,
            8 => Tokin,
            9 => PromotedLance,
            10 => PromotedKnight,
            11 => PromotedSilver,
            12 => Horse,
            _ => Dragon,
        }
    }

    /// What it promotes to, if it can.
    pub const fn promoted(self) -> Option<Self> {
        if self.index() < Gold.index() { Some(Self::from_index(self.index() + 8)) } else { None }
    }

    /// What lands after a move, which may promote only a kind that can.
    #[inline(always)]
    pub(crate) fn promoted_if(self, promotes: bool) -> Self {
        Self::from_index(self.index() | usize::from(promotes) << 3)
    }

    pub(super) const fn slides(self) -> bool {
        matches!(self, Lance | Bishop | Rook | Horse | Dragon)
    }

    /// What it is when it is taken.
    pub const fn unpromoted(self) -> Self {
        Self::from_index(self.index() & 7)
    }

    /// Whether it is a promoted piece.
    pub const fn is_promoted(self) -> bool {
        self.index() > King.index()
    }

    /// How many far ranks leave this kind without a move.
    pub(crate) const fn dead_ranks(self) -> u8 {
        match self {
            Pawn | Lance => 1,
            Knight => 2,
            _ => 0,
        }
    }

    /// How many of this kind, promoted or not, a set holds.
    pub(crate) const fn in_set(self) -> u32 {
        [18, 4, 4, 4, 2, 2, 4, 2][self.index() & 7]
    }

    /// The upper-case SFEN letter of the unpromoted kind.
    pub(crate) const fn letter(self) -> char {
        b"PLNSBRGK"[self.index() & 7] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL[..8].iter().copied().find(|kind| kind.letter() == letter)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[rustfmt::skip]
        const NAMES: [&str; Kind::COUNT] = [
            "pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king",
            "tokin", "promoted lance", "promoted knight", "promoted silver", "horse", "dragon",
        ];
        f.write_str(NAMES[self.index()])
    }
}
