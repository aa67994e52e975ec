//! The random numbers that add up to a position's key.

use super::{Color, Kind, Square};

/// Scrambles a word (the SplitMix64 finaliser).
pub(crate) const fn mix(seed: u64) -> u64 {
    let mut z = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

const PIECE_KEYS: usize = Square::COUNT * 2 * Kind::COUNT;

static PIECES: [u64; PIECE_KEYS] = {
    let mut keys = [0; PIECE_KEYS];
    let mut index = 0;
    while index < PIECE_KEYS {
        keys[index] = mix(index as u64);
        index += 1;
    }
    keys
};

pub(super) fn piece(color: Color, kind: Kind, square: Square) -> u64 {
    PIECES[(square.index() * 2 + color.index()) * Kind::COUNT + kind.index()]
}

/// What a move by `mover` adds for the change of turn.
pub(super) fn turn_passed(mover: Color) -> u64 {
    const WHITE_TO_MOVE: u64 = mix(PIECE_KEYS as u64);
    if mover == Color::Black { WHITE_TO_MOVE } else { WHITE_TO_MOVE.wrapping_neg() }
}

/// Marks a piece that left play. Without it, the key would imply that the defender holds it.
pub(super) fn out_of_play(kind: Kind) -> u64 {
    mix((PIECE_KEYS + 1 + kind.unpromoted().index()) as u64)
}
