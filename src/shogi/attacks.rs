//! The squares that each piece attacks. All tables are built at compile time.

use super::{Bitboard, Color, Kind, Square};

type BySquare = [Bitboard; Square::COUNT];
/// A step in files and ranks, for Black.
type Step = (i8, i8);

/// The four lines through a square, each by its step towards higher indices.
const LINES: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const FILE: usize = 0;
const RANK: usize = 1;
const DIAGONAL: usize = 2;
const ANTIDIAGONAL: usize = 3;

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
        let (from, (files, ranks)) = (Square::from_index(index / 4), LINES[index % 4]);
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
        let (low, line) = (index / 4, index % 4);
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
pub(super) fn steps(color: Color, kind: Kind, from: Square) -> Bitboard {
    STEPS[color.index()][kind.index()][from.index()]
}

/// The squares around `square`.
pub(super) fn ring(square: Square) -> Bitboard {
    steps(Color::Black, Kind::King, square)
}

pub(super) fn rook_lines(from: Square) -> Bitboard {
    ROOK_LINES[from.index()]
}

pub(super) fn bishop_lines(from: Square) -> Bitboard {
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
    match kind {
        Kind::Lance => slide(from, FILE, occupied) & lance_line(color, from),
        Kind::Bishop | Kind::Horse => {
            steps | slide(from, DIAGONAL, occupied) | slide(from, ANTIDIAGONAL, occupied)
        }
        Kind::Rook | Kind::Dragon => steps | slide(from, FILE, occupied) | slide(from, RANK, occupied),
        _ => steps,
    }
}

/// The squares where a piece still has a move, and so may stand.
pub(super) fn living_squares(color: Color, kind: Kind) -> Bitboard {
    const fn for_color(color: Color) -> [Bitboard; 3] {
        let all = Bitboard::ALL.0;
        let (one, two) = (Bitboard::far_ranks(color, 1), Bitboard::far_ranks(color, 2));
        [Bitboard(all), Bitboard(all ^ one.0), Bitboard(all ^ two.0)]
    }
    static LIVING: [[Bitboard; 3]; 2] = [for_color(Color::Black), for_color(Color::White)];
    LIVING[color.index()][usize::from(kind.dead_ranks())]
}

/// The squares in a block of files and ranks around `centre`, without it.
const fn block(centre: Square, files: i8, (above, below): (i8, i8)) -> u128 {
    let (mut bits, mut cell, height) = (0, 0, above + below + 1);
    while cell < (2 * files + 1) * height {
        if let Some(square) = centre.offset(cell / height - files, cell % height - above) {
            bits |= 1 << square.index();
        }
        cell += 1;
    }
    bits ^ 1 << centre.index()
}

/// The squares from which a black piece that does not slide could check `king` in one move.
pub(super) fn striking_range(king: Square) -> Bitboard {
    static RANGE: BySquare = by_square!(|king| block(king, 2, (2, 4)));
    RANGE[king.index()]
}

pub(super) fn surroundings(king: Square) -> Bitboard {
    static NEAR: BySquare = by_square!(|king| block(king, 3, (3, 3)));
    NEAR[king.index()]
}

/// The squares from which a dragon, and a horse, could attack a square around `king`.
pub(super) fn lines_through_ring(king: Square) -> [Bitboard; 2] {
    const fn sources(king: Square, lines: &BySquare) -> u128 {
        let steps = &STEPS[0][Kind::King.index()];
        let (mut bits, mut ring) = (0, steps[king.index()].0);
        while ring != 0 {
            let square = ring.trailing_zeros() as usize;
            bits |= lines[square].0 | steps[square].0;
            ring &= ring - 1;
        }
        bits
    }
    static SOURCES: [BySquare; 2] =
        [by_square!(|king| sources(king, &ROOK_LINES)), by_square!(|king| sources(king, &BISHOP_LINES))];
    [SOURCES[0][king.index()], SOURCES[1][king.index()]]
}
