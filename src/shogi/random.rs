//! Seeded random positions, for tests.

use fastrand::Rng;

use super::{Color, Kind, Position, Setup, Square};

/// A valid position with Black to move: up to `pieces` pieces within `reach` of White's king.
pub(crate) fn position(rng: &mut Rng, pieces: usize, reach: i8) -> Position {
    loop {
        let mut setup = Setup::EMPTY;
        let rank = if rng.u8(..4) == 0 { rng.u8(1..=9) } else { rng.u8(1..=2) };
        let king = Square::new(if rng.bool() { rng.u8(1..=9) } else { rng.u8(1..=2) }, rank).unwrap();
        for count in 0..rng.usize(pieces / 2..=pieces) {
            let kind = match Kind::ALL[rng.usize(..Kind::COUNT)] {
                _ if count == 0 && rng.bool() => Kind::King,
                Kind::King => Kind::Pawn,
                kind => kind,
            };
            let color = if kind == Kind::King || rng.u8(..5) < 3 { Color::Black } else { Color::White };
            if let Some(square) = king.offset(rng.i8(-reach..=reach), rng.i8(-reach..=reach)) {
                setup.board[square.index()] = Some((color, kind));
            }
        }
        setup.board[king.index()] = Some((Color::White, Kind::King));
        for color in Color::BOTH {
            (0..rng.u8(..3)).for_each(|_| setup.give(color, Kind::IN_HAND[rng.usize(..7)], 1));
        }
        if rng.u8(..3) == 0 {
            setup.give_rest(Color::White);
        }
        if let Ok(position) = setup.validate() {
            return position;
        }
    }
}

/// The position reflected from left to right.
pub(crate) fn mirrored(position: &Position) -> Position {
    let mut setup = position.setup();
    setup.board.reverse();
    setup.board.chunks_mut(9).for_each(<[_]>::reverse);
    setup.validate().unwrap()
}
