//! The squares that each piece attacks. All tables are built at compile time.

use super::{Bitboard, Color, Kind, Square};

pub(super) type BySquare = [Bitboard; Square::COUNT];
/// A step in files and ranks, for Black.
type Step = (i8, i8);

/// The four lines through a square, each by its step towards higher indices.
const LINES: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const FILE: usize = 0;
const RANK: usize = 1;
const DIAGONAL: usize = 2;
const ANTIDIAGONAL: usize = 3;
const _: () = assert!(RANK == FILE + 1 && ANTIDIAGONAL == DIAGONAL + 1);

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
            table[index] = Bitboard($bits);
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

const fn whole_line(square: Square, line: usize) -> u128 {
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
            table[low][high] = Bitboard(upward & RAYS[high][line].0);
            table[high][low] = table[low][high];
            rest &= rest - 1;
        }
        index += 1;
    }
    table
};

/// The squares strictly between two squares on one line; empty if they share none.
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The whole line from `origin` through `through`, without `origin`.
pub(super) fn ray_through(origin: Square, through: Square) -> Bitboard {
    let rays = RAYS[origin.index()].iter().flat_map(|&(down, up)| [Bitboard(down), Bitboard(up)]);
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

pub(super) fn lance_line(color: Color, from: Square) -> Bitboard {
    let (down, up) = RAYS[from.index()][FILE];
    Bitboard(if color == Color::Black { down } else { up })
}

/// Subtracting the nearest blocker below from the blockers above flips every bit between them.
#[inline(always)]
fn slide(from: Square, line: usize, occupied: Bitboard) -> Bitboard {
    let (down, up) = RAYS[from.index()][line];
    let below = Bitboard::of(Square::from_index((down & occupied.0 | 1).ilog2() as usize));
    let above = up & occupied.0;
    Bitboard((above ^ above.wrapping_sub(below.0)) & (down | up))
}

/// The squares that a piece on `from` attacks.
#[inline(always)]
pub(super) fn attacks(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    let steps = steps(color, kind, from);
    // One path for both kinds spares a jump that the processor could not predict.
    if matches!(kind.unpromoted(), Kind::Bishop | Kind::Rook) {
        let line = if kind.unpromoted() == Kind::Bishop { DIAGONAL } else { FILE };
        steps | slide(from, line, occupied) | slide(from, line + 1, occupied)
    } else if kind == Kind::Lance {
        slide(from, FILE, occupied) & lance_line(color, from)
    } else {
        steps
    }
}

/// The squares where a piece still has a move, and so may stand.
pub(super) fn living_squares(color: Color, kind: Kind) -> Bitboard {
    const fn for_color(color: Color) -> [Bitboard; 3] {
        let all = Bitboard::ALL.0;
        let one = Bitboard::far_ranks(color, 1);
        let two = Bitboard::far_ranks(color, 2);
        [Bitboard(all), Bitboard(all ^ one.0), Bitboard(all ^ two.0)]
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
    table[Kind::Horse.index()] = by_square!(|at| BISHOP_LINES[at.index()].0 | ring(at).0);
    table[Kind::Dragon.index()] = by_square!(|at| ROOK_LINES[at.index()].0 | ring(at).0);
    table
};
