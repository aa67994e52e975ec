//! Where Black's pieces must stand to trouble a king. All tables are built at compile time.

use super::attacks::{ByMovement, BySquare, by_square, ring, unhindered};
use super::{Bitboard, Color, Kind, Square};

/// The squares in a block of files and ranks around `centre`, without it.
const fn block(centre: Square, files: i8, (above, below): (i8, i8)) -> u128 {
    let mut bits = 0;
    let mut cell = 0;
    let height = above + below + 1;
    while cell < (2 * files + 1) * height {
        if let Some(square) = centre.offset(cell / height - files, cell % height - above) {
            bits |= 1 << square.index();
        }
        cell += 1;
    }
    bits ^ 1 << centre.index()
}

/// The squares from which a black piece that does not slide could attack a square around `king`.
pub(super) fn striking_range(king: Square) -> Bitboard {
    static RANGE: BySquare = by_square!(|king| block(king, 2, (2, 3)));
    RANGE[king.index()]
}

/// The squares from which a black piece of `kind` attacks one of `targets` on an empty board.
const fn sources(kind: Kind, mut targets: u128) -> u128 {
    let mut bits = 0;
    while targets != 0 {
        // With the board turned round, White's moves retrace Black's.
        let turned = Square::from_index(targets.trailing_zeros() as usize).rotated();
        bits |= unhindered(kind, turned).rotated().bits();
        targets &= targets - 1;
    }
    bits
}

/// The squares from which a black piece would check `king` on an empty board.
pub(super) fn checking_squares(kind: Kind, king: Square) -> Bitboard {
    static SQUARES: [[Bitboard; Kind::COUNT]; Square::COUNT] = {
        let mut table = [[Bitboard::EMPTY; Kind::COUNT]; Square::COUNT];
        let mut index = 0;
        while index < Square::COUNT * Kind::COUNT {
            let king = index / Kind::COUNT;
            let kind = index % Kind::COUNT;
            table[king][kind] = Bitboard::new(sources(Kind::ALL[kind], 1 << king));
            index += 1;
        }
        table
    };
    SQUARES[king.index()][kind.index()]
}

/// By unpromoted kind, the squares from which a black piece that moves like it might give check to
/// `king` in one move. Horses count among the bishops.
pub(super) fn checking_origins(king: Square) -> &'static ByMovement {
    const fn origins(kind: Kind, king: Square) -> u128 {
        let zone = Bitboard::promotion_zone(Color::Black).bits();
        let plain = sources(kind, sources(kind, 1 << king.index()));
        let Some(promoted) = kind.promoted() else { return plain };
        let targets = sources(promoted, 1 << king.index());
        match kind {
            Kind::Bishop | Kind::Rook => sources(promoted, targets),
            _ => plain | sources(kind, targets & zone) | sources(kind, targets) & zone,
        }
    }
    static ORIGINS: [ByMovement; Square::COUNT] = {
        let mut table = [ByMovement([Bitboard::EMPTY; 8]); Square::COUNT];
        let mut index = 0;
        while index < Square::COUNT * 7 {
            table[index / 7].0[index % 7] =
                Bitboard::new(origins(Kind::ALL[index % 7], Square::from_index(index / 7)));
            index += 1;
        }
        table
    };
    &ORIGINS[king.index()]
}

pub(crate) fn within_two_steps(king: Square) -> Bitboard {
    static NEAR: BySquare = by_square!(|king| block(king, 2, (2, 2)));
    NEAR[king.index()]
}

pub(super) fn within_three_steps(king: Square) -> Bitboard {
    static NEAR: BySquare = by_square!(|king| block(king, 3, (3, 3)));
    NEAR[king.index()]
}

/// The squares from which a dragon, and a horse, could attack a square around `king`.
pub(super) fn lines_through_ring(king: Square) -> [Bitboard; 2] {
    static SOURCES: [BySquare; 2] = [
        by_square!(|king| sources(Kind::Dragon, ring(king).bits())),
        by_square!(|king| sources(Kind::Horse, ring(king).bits())),
    ];
    [SOURCES[0][king.index()], SOURCES[1][king.index()]]
}
