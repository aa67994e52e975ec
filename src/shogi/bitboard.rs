//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub};

use super::{Color, Square};

/// A set of squares: bit `n` stands for the square of index `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard(pub(super) u128);

const fn table<const N: usize>(pattern: u128, step: usize) -> [Bitboard; N] {
    let mut table = [Bitboard::EMPTY; N];
    let mut index = 0;
    while index < N {
        table[index] = Bitboard(pattern << (index * step));
        index += 1;
    }
    table
}

static SQUARES: [Bitboard; Square::COUNT] = table(1, 1);
static FILES: [Bitboard; 9] = table(0x1ff, 9);
const FIRST_RANK: u128 = Bitboard::ALL.0 / 0x1ff;

impl Bitboard {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Square::COUNT) - 1);

    pub(crate) const fn of(square: Square) -> Self {
        SQUARES[square.index()]
    }

    pub(crate) fn file_of(square: Square) -> Self {
        FILES[square.index() / 9]
    }

    /// The `count` ranks farthest from `color`.
    pub(crate) const fn far_ranks(color: Color, count: u8) -> Self {
        let file = (1 << count) - 1;
        match color {
            Color::Black => Self(FIRST_RANK * file),
            Color::White => Self(FIRST_RANK * (file << (9 - count))),
        }
    }

    pub(crate) const fn promotion_zone(color: Color) -> Self {
        Self::far_ranks(color, 3)
    }

    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) const fn contains(self, square: Square) -> bool {
        self.0 & Self::of(square).0 != 0
    }

    pub(crate) const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square::from_index(self.0.trailing_zeros() as usize)) }
    }

    /// The members around `centre`, as three bits for each of three files.
    pub(crate) const fn around(self, centre: Square) -> [usize; 3] {
        let window = (self.0 << 10 >> centre.index()) as usize;
        [window & 7, window >> 9 & 7, window >> 18 & 7]
    }

    pub(crate) const fn highest(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square::from_index(self.0.ilog2() as usize)) }
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

macro_rules! bitwise {
    ($($op:ident $method:ident $assign:ident $assign_method:ident;)*) => {$(
        impl $op for Bitboard {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign for Bitboard {
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    )*};
}

bitwise! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

/// Set difference.
impl Sub for Bitboard {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
