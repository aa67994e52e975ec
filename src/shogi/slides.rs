//! How far the sliding pieces reach. One product turns the pieces on a line into the index of a table
//! (kindergarten bitboards). Every kind takes the same steps, so there is no jump to mispredict.

use super::lines::{ANTIDIAGONAL, DIAGONAL, FILE, RANK, lance_line, whole_line};
use super::{Bitboard, Color, Kind, Square};

/// The seven inner places of a line. A piece at its end hides nothing.
const PATTERNS: usize = 1 << 7;

/// By a slider's place on a line and the pattern of pieces on it: the whole files, or ranks, that it reaches.
static FILES: [[Bitboard; PATTERNS]; 9] = reaches(0x1ff, 9);
static RANKS: [[Bitboard; PATTERNS]; 9] = reaches(Bitboard::ALL.bits() / 0x1ff, 1);

/// `first` is the first file or rank, and each of the others lies `stride` bits on.
const fn reaches(first: u128, stride: usize) -> [[Bitboard; PATTERNS]; 9] {
    let mut table = [[Bitboard::EMPTY; PATTERNS]; 9];
    let mut index = 0;
    while index < 9 * PATTERNS {
        let place = index / PATTERNS;
        let others = (index % PATTERNS) << 1 & !(1 << place);
        let [mut low, mut high] = [place; 2];
        let mut bits = 0;
        while low > 0 && others >> low & 1 == 0 {
            low -= 1;
            bits |= first << (low * stride);
        }
        while high < 8 && others >> high & 1 == 0 {
            high += 1;
            bits |= first << (high * stride);
        }
        table[place][index % PATTERNS] = Bitboard::new(bits);
        index += 1;
    }
    table
}

/// A line that a piece slides along from one square.
#[derive(Clone, Copy)]
struct SlideLine {
    squares: Bitboard,
    /// Shifted down by so many bits, its inner squares fit a word, where they are `inner`.
    shift: u32,
    inner: u64,
    /// Their product with this has the pattern in its top bits.
    gather: u64,
    reaches: &'static [Bitboard; PATTERNS],
}

impl SlideLine {
    const NONE: Self = Self { squares: Bitboard::EMPTY, shift: 0, inner: 0, gather: 0, reaches: &FILES[0] };

    const fn new(from: Square, line: usize) -> Self {
        let (file, rank) = (from.index() / 9, from.index() % 9);
        let squares = Bitboard::new(whole_line(from, line));
        if line == FILE {
            let shift = if file < 7 { 0 } else { 18 };
            let lowest = file as u32 * 9 + 1 - shift;
            return Self {
                squares,
                shift,
                inner: 127 << lowest,
                gather: 1 << (57 - lowest),
                reaches: &RANKS[rank],
            };
        }
        let inner = (squares.bits() >> 9) as u64 & u64::MAX >> 1;
        // The squares lie at least eight bits apart, so no two terms of the product meet.
        let mut gather = 0;
        let mut rest = inner;
        while rest != 0 {
            let bit = rest.trailing_zeros();
            gather |= 1 << (57 + bit / 9 - bit);
            rest &= rest - 1;
        }
        Self { squares, shift: 9, inner, gather, reaches: &FILES[file] }
    }

    #[inline(always)]
    fn reach(&self, occupied: Bitboard) -> Bitboard {
        let pieces = (occupied.bits() >> (self.shift % u64::BITS)) as u64 & self.inner;
        self.reaches[(pieces.wrapping_mul(self.gather) >> 57) as usize] & self.squares
    }
}

/// By square, the two lines of a piece that does not slide, each side's lance, a bishop and a rook.
static LINES: [[[SlideLine; 2]; 5]; Square::COUNT] = {
    let mut table = [[[SlideLine::NONE; 2]; 5]; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT {
        let from = Square::from_index(index);
        let file = SlideLine::new(from, FILE);
        table[index][1][0] = SlideLine { squares: lance_line(Color::Black, from), ..file };
        table[index][2][0] = SlideLine { squares: lance_line(Color::White, from), ..file };
        table[index][3] = [SlideLine::new(from, DIAGONAL), SlideLine::new(from, ANTIDIAGONAL)];
        table[index][4] = [file, SlideLine::new(from, RANK)];
        index += 1;
    }
    table
};

/// The squares that a piece on `from` attacks by sliding.
#[inline(always)]
pub(super) fn reach(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    const SORTS: [[u8; Kind::COUNT]; 2] =
        [[0, 1, 0, 0, 3, 4, 0, 0, 0, 0, 0, 0, 3, 4], [0, 2, 0, 0, 3, 4, 0, 0, 0, 0, 0, 0, 3, 4]];
    let [first, second] = &LINES[from.index()][usize::from(SORTS[color.index()][kind.index()])];
    first.reach(occupied) | second.reach(occupied)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_reaches_up_to_the_first_piece_in_its_way() {
        let mut rng = fastrand::Rng::with_seed(4);
        let straight = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        let diagonal = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        for from in Square::all().flat_map(|square| [square; 40]) {
            let occupied = Bitboard::new(rng.u128(..) & rng.u128(..)) & Bitboard::ALL;
            for (color, kind, directions) in [
                (Color::Black, Kind::Lance, &straight[1..2]),
                (Color::White, Kind::Lance, &straight[..1]),
                (Color::Black, Kind::Rook, &straight),
                (Color::White, Kind::Horse, &diagonal),
                (Color::White, Kind::Gold, &[]),
            ] {
                let mut walked = Bitboard::EMPTY;
                for &(files, ranks) in directions {
                    let mut next = from.offset(files, ranks);
                    while let Some(square) = next {
                        walked |= Bitboard::of(square);
                        next = square.offset(files, ranks).filter(|_| !occupied.contains(square));
                    }
                }
                assert_eq!(reach(color, kind, from, occupied), walked, "{kind} on {from}");
            }
        }
    }
}
