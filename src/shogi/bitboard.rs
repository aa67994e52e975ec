//! Sets of squares.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub};

use super::wide::{self, Wide};
use super::{Color, Square};

/// A set of squares: bit `n` stands for the square of index `n`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bitboard(Wide);

const fn table<const N: usize>(pattern: u128, step: usize) -> [Bitboard; N] {
    let mut table = [Bitboard::EMPTY; N];
    let mut index = 0;
    while index < N {
        table[index] = Bitboard::new(pattern << (index * step));
        index += 1;
    }
    table
}

static SQUARES: [Bitboard; Square::COUNT] = table(1, 1);
static FILES: [Bitboard; 9] = table(0x1ff, 9);
const FIRST_RANK: u128 = Bitboard::ALL.bits() / 0x1ff;

impl Bitboard {
    pub(crate) const EMPTY: Self = Self::new(0);
    pub(crate) const ALL: Self = Self::new((1 << Square::COUNT) - 1);

    pub(super) const fn new(bits: u128) -> Self {
        Self(wide::from_bits(bits))
    }

    pub(super) const fn bits(self) -> u128 {
        wide::to_bits(self.0)
    }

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
            Color::Black => Self::new(FIRST_RANK * file),
            Color::White => Self::new(FIRST_RANK * (file << (9 - count))),
        }
    }

    pub(crate) const fn promotion_zone(color: Color) -> Self {
        Self::far_ranks(color, 3)
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        wide::is_zero(self.0)
    }

    pub(crate) const fn len(self) -> usize {
        self.bits().count_ones() as usize
    }

    pub(crate) const fn has_several(self) -> bool {
        self.bits() & self.bits().wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) fn contains(self, square: Square) -> bool {
        (self & Self::of(square)).any()
    }

    pub(crate) fn first(self) -> Option<Square> {
        self.into_iter().next()
    }

    pub(crate) fn highest(self) -> Option<Square> {
        self.bits().checked_ilog2().map(|index| Square::from_index(index as usize))
    }

    /// This set or the empty one, without a jump.
    #[inline(always)]
    pub(super) fn only_if(self, condition: bool) -> Self {
        self & Self::new(u128::from(condition).wrapping_neg())
    }

    /// The same squares seen from the other side of the board.
    pub(super) const fn rotated(self) -> Self {
        Self::new(self.bits().reverse_bits() >> (u128::BITS as usize - Square::COUNT))
    }
}

impl Default for Bitboard {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl PartialEq for Bitboard {
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl Eq for Bitboard {}

impl Hash for Bitboard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

/// The members of a set, by index.
#[derive(Clone)]
pub(crate) struct Squares([u64; 2]);

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares([self.bits() as u64, (self.bits() >> 64) as u64])
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let take_lowest = |word: &mut u64| std::mem::replace(word, *word & (*word - 1)).trailing_zeros();
        let index = match &mut self.0 {
            [0, 0] => return None,
            [0, high] => u64::BITS + take_lowest(high),
            [low, _] => take_lowest(low),
        };
        Some(Square::from_index(index as usize))
    }
}

macro_rules! bitwise {
    ($($op:ident $method:ident $assign:ident $assign_method:ident $wide:ident;)*) => {$(
        impl $op for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(wide::$wide(self.0, other.0))
            }
        }

        impl $assign for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

bitwise! {
    BitAnd bitand BitAndAssign bitand_assign and;
    BitOr bitor BitOrAssign bitor_assign or;
    BitXor bitxor BitXorAssign bitxor_assign xor;
}

/// Set difference.
impl Sub for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(wide::without(self.0, other.0))
    }
}
