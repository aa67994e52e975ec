//! The files, ranks and diagonals through each square.

use super::{Bitboard, Color, Square};

/// A step in files and ranks, for Black.
pub(super) type Offset = (i8, i8);

/// The four lines through a square, each by its step towards higher indices.
const LINES: [Offset; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
pub(super) const FILE: usize = 0;
pub(super) const RANK: usize = 1;
pub(super) const DIAGONAL: usize = 2;
pub(super) const ANTIDIAGONAL: usize = 3;

const fn ray(from: Square, (files, ranks): Offset) -> u128 {
    match from.offset(files, ranks) {
        Some(to) => 1 << to.index() | ray(to, (files, ranks)),
        None => 0,
    }
}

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

static BETWEEN: [[Bitboard; Square::COUNT]; Square::COUNT] = {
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

pub(super) const fn lance_line(color: Color, from: Square) -> Bitboard {
    let (down, up) = RAYS[from.index()][FILE];
    Bitboard::new(if matches!(color, Color::Black) { down } else { up })
}
