//! The squares that each piece attacks. All tables are built at compile time.

use super::lines::{ANTIDIAGONAL, DIAGONAL, FILE, Offset, RANK, lance_line, whole_line};
use super::{Bitboard, Color, Kind, Square, slides};

pub(super) type BySquare = [Bitboard; Square::COUNT];

const fn steps_of(kind: Kind) -> &'static [Offset] {
    match kind {
        Kind::Pawn => &[(0, -1)],
        Kind::Knight => &[(1, -2), (-1, -2)],
        Kind::Silver => &[(0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1)],
        Kind::Lance | Kind::Bishop | Kind::Rook => &[],
        Kind::King | Kind::Horse | Kind::Dragon => {
            &[(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1)]
        }
        _ => &[(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1)],
    }
}

/// Evaluates `$bits` for each square, which a constant cannot do with a closure.
macro_rules! by_square {
    (|$square:ident| $bits:expr) => {{
        let mut table = [Bitboard::EMPTY; Square::COUNT];
        let mut index = 0;
        while index < Square::COUNT {
            let $square = Square::from_index(index);
            table[index] = Bitboard::new($bits);
            index += 1;
        }
        table
    }};
}
pub(super) use by_square;

const fn step_bits(from: Square, steps: &[Offset], facing: i8) -> u128 {
    let [(files, ranks), rest @ ..] = steps else { return 0 };
    match from.offset(*files, *ranks * facing) {
        Some(to) => 1 << to.index() | step_bits(from, rest, facing),
        None => step_bits(from, rest, facing),
    }
}

static STEPS: [[BySquare; Kind::COUNT]; 2] = {
    let mut table = [[[Bitboard::EMPTY; Square::COUNT]; Kind::COUNT]; 2];
    let mut kind = 0;
    while kind < Kind::COUNT {
        let steps = steps_of(Kind::ALL[kind]);
        table[0][kind] = by_square!(|from| step_bits(from, steps, 1));
        table[1][kind] = by_square!(|from| step_bits(from, steps, -1));
        kind += 1;
    }
    table
};

static ROOK_LINES: BySquare = by_square!(|at| whole_line(at, FILE) | whole_line(at, RANK));
static BISHOP_LINES: BySquare = by_square!(|at| whole_line(at, DIAGONAL) | whole_line(at, ANTIDIAGONAL));

/// The attacks of a piece, leaving out those that slide.
pub(super) const fn steps(color: Color, kind: Kind, from: Square) -> Bitboard {
    STEPS[color.index()][kind.index()][from.index()]
}

/// The squares around `square`.
pub(super) const fn ring(square: Square) -> Bitboard {
    steps(Color::Black, Kind::King, square)
}

pub(super) const fn rook_lines(from: Square) -> Bitboard {
    ROOK_LINES[from.index()]
}

pub(super) const fn bishop_lines(from: Square) -> Bitboard {
    BISHOP_LINES[from.index()]
}

/// The squares that a piece on `from` attacks.
#[inline(always)]
pub(crate) fn attacks(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    let steps = steps(color, kind, from);
    if kind.slides() { steps | slides::reach(color, kind, from, occupied) } else { steps }
}

/// As [`attacks`], for a kind that slides.
#[inline(always)]
pub(super) fn slider_attacks(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    steps(color, kind, from) | slides::reach(color, kind, from, occupied)
}

/// The squares where a piece still has a move, and so may stand.
pub(super) fn living_squares(color: Color, kind: Kind) -> Bitboard {
    const fn for_color(color: Color) -> [Bitboard; 3] {
        let all = Bitboard::ALL.bits();
        let one = Bitboard::far_ranks(color, 1);
        let two = Bitboard::far_ranks(color, 2);
        [Bitboard::new(all), Bitboard::new(all ^ one.bits()), Bitboard::new(all ^ two.bits())]
    }
    static LIVING: [[Bitboard; 3]; 2] = [for_color(Color::Black), for_color(Color::White)];
    LIVING[color.index()][usize::from(kind.dead_ranks())]
}

/// The attacks of a black piece on an empty board.
pub(super) const fn unhindered(kind: Kind, from: Square) -> Bitboard {
    UNHINDERED[kind.index()][from.index()]
}

static UNHINDERED: [BySquare; Kind::COUNT] = {
    let mut table = STEPS[0];
    table[Kind::Lance.index()] = by_square!(|at| lance_line(Color::Black, at).bits());
    table[Kind::Bishop.index()] = BISHOP_LINES;
    table[Kind::Rook.index()] = ROOK_LINES;
    table[Kind::Horse.index()] = by_square!(|at| BISHOP_LINES[at.index()].bits() | ring(at).bits());
    table[Kind::Dragon.index()] = by_square!(|at| ROOK_LINES[at.index()].bits() | ring(at).bits());
    table
};

/// A set of squares for each way of moving, as [`Position`](super::Position) sorts its pieces.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ByMovement(pub(super) [Bitboard; 8]);

/// The squares from which the pieces of `by` attack `target` on an empty board.
#[inline(always)]
pub(super) fn sources(by: Color, target: Square) -> &'static ByMovement {
    static SOURCES: [[ByMovement; Square::COUNT]; 2] = {
        let mut table = [[ByMovement([Bitboard::EMPTY; 8]); Square::COUNT]; 2];
        let mut index = 0;
        while index < Square::COUNT * 8 {
            let (target, kind) = (index / 8, index % 8);
            // Each side's moves retrace the other's, which are the same with the board turned round.
            table[1][target].0[kind] = UNHINDERED[kind][target];
            table[0][target].0[kind] = UNHINDERED[kind][Square::COUNT - 1 - target].rotated();
            index += 1;
        }
        table
    };
    &SOURCES[by.index()][target.index()]
}
