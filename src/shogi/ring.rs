//! The nine squares at and around White's king, as a set that fits a small word.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::attacks::unhindered;
use super::lines::between;
use super::{Bitboard, Kind, Square};

/// A set of those squares: three bits for each of three files, in the order of the squares' indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ring(u16);

/// Two squares are up to eight files and ranks apart either way.
const SPAN: usize = 17;
/// A power of two, so that a mask can stand in for the check of an index.
const OFFSETS: usize = (SPAN * SPAN).next_power_of_two();

/// Numbers the squares so that the difference of two tells the files and the ranks between them.
const fn spread(square: Square) -> usize {
    square.index() / 9 * SPAN + square.index() % 9
}

static SPREAD: [u8; 128] = {
    let mut table = [0; 128];
    let mut index = 0;
    while index < Square::COUNT {
        table[index] = spread(Square::from_index(index)) as u8;
        index += 1;
    }
    table
};

/// After the kinds come the square itself, and the member that lies between it and the king.
const ITSELF: usize = Kind::COUNT;
const BETWEEN: usize = ITSELF + 1;

/// Places on one axis for the king and a piece that lie `offset - 8` apart. The king stands off the
/// edge if it can, so that all the squares around it are on the board.
const fn place(offset: usize) -> (usize, usize) {
    let king = match offset {
        0 => 8,
        1..8 => 7,
        8..16 => 1,
        _ => 0,
    };
    (king, king + offset - 8)
}

/// By a square's offset from the king: what each kind of black piece attacks from there on an empty
/// board. It may name squares that are off the board.
static COVER: [[Ring; BETWEEN + 1]; OFFSETS] = {
    let mut table = [[Ring::EMPTY; BETWEEN + 1]; OFFSETS];
    let mut index = 0;
    while index < SPAN * SPAN {
        let (files, ranks) = (place(index / SPAN), place(index % SPAN));
        let around = Around::new(Square::from_index(files.0 * 9 + ranks.0));
        let from = Square::from_index(files.1 * 9 + ranks.1);
        let entry = &mut table[around.offset(from)];
        entry[ITSELF] = around.within(Bitboard::of(from));
        entry[BETWEEN] = around.within(between(around.king, from));
        let mut kind = 0;
        while kind < Kind::COUNT {
            entry[kind] = around.within(unhindered(Kind::ALL[kind], from));
            kind += 1;
        }
        index += 1;
    }
    table
};

impl Ring {
    pub(crate) const EMPTY: Self = Self(0);
    pub(super) const KING: Self = Self(1 << 4);

    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The eight squares but the king's, as a byte. `mirrored` swaps left and right.
    #[inline(always)]
    pub(crate) fn pattern(self, mirrored: bool) -> usize {
        let bits = usize::from(self.0);
        let (inner, outer) = if mirrored { (bits >> 6, bits & 7) } else { (bits & 7, bits >> 6) };
        inner | bits & 8 | bits >> 1 & 16 | outer << 5
    }

    /// The members, when the king stands on `king`.
    #[inline(always)]
    pub(crate) fn squares(self, king: Square) -> impl Iterator<Item = Square> {
        const STEPS: [i8; 16] = [-10, -9, -8, -1, 0, 1, 8, 9, 10, 0, 0, 0, 0, 0, 0, 0];
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let step = STEPS[std::num::NonZero::new(bits)?.trailing_zeros() as usize];
            bits &= bits - 1;
            Some(Square::from_index(king.index().wrapping_add_signed(step.into())))
        })
    }
}

impl BitAnd for Ring {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Ring {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Ring {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Set difference.
impl Sub for Ring {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Turns squares and pieces into rings around one king.
#[derive(Clone, Copy)]
pub(super) struct Around {
    pub(super) king: Square,
    /// What makes a square's [`SPREAD`] its offset from the king.
    bias: u8,
    /// The members that are on the board.
    pub(super) all: Ring,
}

impl Around {
    const fn new(king: Square) -> Self {
        let mut all = 0;
        let mut bit = 0;
        while bit < 9 {
            all |= (king.offset(bit / 3 - 1, bit % 3 - 1).is_some() as u16) << bit;
            bit += 1;
        }
        Self { king, bias: (SPAN * SPAN / 2 - spread(king)) as u8, all: Ring(all) }
    }

    #[inline(always)]
    pub(super) fn of(king: Square) -> Self {
        static ALL: [Around; Square::COUNT] = {
            let mut table = [Around::new(Square::from_index(0)); Square::COUNT];
            let mut index = 0;
            while index < Square::COUNT {
                table[index] = Around::new(Square::from_index(index));
                index += 1;
            }
            table
        };
        ALL[king.index()]
    }

    #[inline(always)]
    const fn offset(self, square: Square) -> usize {
        SPREAD[square.index() % SPREAD.len()] as usize + self.bias as usize
    }

    /// The members of `squares`.
    #[inline(always)]
    pub(super) const fn within(self, squares: Bitboard) -> Ring {
        // Three bits of each of three files, which the product brings together.
        let files = (squares.bits() << 10 >> self.king.index()) as u64 & (7 | 7 << 9 | 7 << 18);
        Ring(((files * (1 << 12 | 1 << 6 | 1)) >> 12) as u16 & self.all.0)
    }

    /// `square`, or nothing if it is not a member.
    #[inline(always)]
    pub(super) fn only(self, square: Square) -> Ring {
        COVER[self.offset(square)][ITSELF]
    }

    /// Whether `square` is in line with the king, and not next to it.
    #[inline(always)]
    pub(super) fn is_distant(self, square: Square) -> bool {
        COVER[self.offset(square)][BETWEEN].any()
    }

    /// What a black piece would attack from `from` on an empty board, and perhaps squares off the board.
    #[inline(always)]
    pub(super) fn cover(self, kind: Kind, from: Square) -> Ring {
        COVER[self.offset(from)][kind.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rings_agree_with_sets_of_squares_for_every_king() {
        for (king, from) in Square::all().flat_map(|king| Square::all().map(move |from| (king, from))) {
            let around = Around::of(king);
            assert!(around.only(from).squares(king).eq((king.distance(from) <= 1).then_some(from)));
            assert_eq!(around.is_distant(from), between(king, from).any());
            for kind in Kind::ALL {
                let near = unhindered(kind, from).into_iter().filter(|&square| king.distance(square) <= 1);
                assert!(
                    (around.cover(kind, from) & around.all).squares(king).eq(near),
                    "{kind} {from} {king}"
                );
                assert_eq!(around.within(unhindered(kind, from)), around.cover(kind, from) & around.all);
            }
        }
    }
}
