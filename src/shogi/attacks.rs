//! The squares that each piece attacks. All tables are built at compile time.

use super::{Bitboard, Color, Kind, Square, slides};

pub(super) type BySquare = [Bitboard; Square::COUNT];
/// A step in files and ranks, for Black.
type Step = (i8, i8);

/// The four lines through a square, each by its step towards higher indices.
const LINES: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
pub(super) const FILE: usize = 0;
pub(super) const RANK: usize = 1;
pub(super) const DIAGONAL: usize = 2;
pub(super) const ANTIDIAGONAL: usize = 3;

const fn steps_of(kind: Kind) -> &'static [Step] {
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

const fn ray(from: Square, (files, ranks): Step) -> u128 {
    match from.offset(files, ranks) {
        Some(to) => 1 << to.index() | ray(to, (files, ranks)),
        None => 0,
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

const fn step_bits(from: Square, steps: &[Step], facing: i8) -> u128 {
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

/// For each square and line, the rays towards lower and towards higher indices.
static RAYS: [[(u128, u128); 4]; Square::COUNT] = {
    let mut table = [[(0, 0); 4]; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT * 4 {
        let from = Square::from_index(index / 4);
        let (files, ranks) = LINES[index % 4];
        table[index / 4][index % 4] = (ray(from, (-files, -ranks)), ray(from, (files, ranks)));
        index += 1;
    }
    table
};

pub(super) const fn whole_line(square: Square, line: usize) -> u128 {
    RAYS[square.index()][line].0 | RAYS[square.index()][line].1
}

static ROOK_LINES: BySquare = by_square!(|at| whole_line(at, FILE) | whole_line(at, RANK));
static BISHOP_LINES: BySquare = by_square!(|at| whole_line(at, DIAGONAL) | whole_line(at, ANTIDIAGONAL));

static BETWEEN: [BySquare; Square::COUNT] = {
    let mut table = [[Bitboard::EMPTY; Square::COUNT]; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT * 4 {
        let low = index / 4;
        let line = index % 4;
        let upward = RAYS[low][line].1;
        let mut rest = upward;
        while rest != 0 {
            let high = rest.trailing_zeros() as usize;
            table[low][high] = Bitboard::new(upward & RAYS[high][line].0);
            table[high][low] = table[low][high];
            rest &= rest - 1;
        }
        index += 1;
    }
    table
};

/// The squares strictly between two squares on one line; empty if they share none.
pub(crate) const fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The whole line from `origin` through `through`, without `origin`.
pub(super) fn ray_through(origin: Square, through: Square) -> Bitboard {
    let rays = RAYS[origin.index()].iter().flat_map(|&(down, up)| [Bitboard::new(down), Bitboard::new(up)]);
    rays.into_iter().find(|ray| ray.contains(through)).unwrap_or_default()
}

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

pub(super) const fn lance_line(color: Color, from: Square) -> Bitboard {
    let (down, up) = RAYS[from.index()][FILE];
    Bitboard::new(if matches!(color, Color::Black) { down } else { up })
}

/// The squares that a piece on `from` attacks.
#[inline(always)]
pub(super) fn attacks(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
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
    table[Kind::Lance.index()] = by_square!(|at| RAYS[at.index()][FILE].0);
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
