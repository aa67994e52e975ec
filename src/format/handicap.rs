//! The starting positions that a record may name instead of showing.

use super::sfen;
use crate::shogi::{Color, Setup, Square};

/// The KIF name, the JKF name, and the squares that White leaves empty.
const HANDICAPS: [(&str, &str, &[u8]); 16] = [
    ("平手", "HIRATE", &[]),
    ("香落", "KY", &[11]),
    ("右香落", "KY_R", &[91]),
    ("角落", "KA", &[22]),
    ("飛車落", "HI", &[82]),
    ("飛香落", "HIKY", &[82, 11]),
    ("二枚落", "2", &[82, 22]),
    ("三枚落", "3", &[82, 22, 11]),
    ("四枚落", "4", &[82, 22, 11, 91]),
    ("五枚落", "5", &[82, 22, 11, 91, 81]),
    ("左五枚落", "5_L", &[82, 22, 11, 91, 21]),
    ("六枚落", "6", &[82, 22, 11, 91, 81, 21]),
    ("左七枚落", "7_L", &[82, 22, 11, 91, 81, 21, 31]),
    ("右七枚落", "7_R", &[82, 22, 11, 91, 81, 21, 71]),
    ("八枚落", "8", &[82, 22, 11, 91, 81, 21, 31, 71]),
    ("十枚落", "10", &[82, 22, 11, 91, 81, 21, 31, 71, 41, 61]),
];

pub(super) fn even() -> Setup {
    sfen::read_setup(sfen::START.split(' ')).unwrap_or(Setup::EMPTY)
}

pub(super) fn named(name: &str) -> Option<Setup> {
    let name = name.trim().trim_end_matches('ち');
    let (.., removed) = HANDICAPS.iter().find(|(kif, jkf, _)| [kif, jkf].contains(&&name))?;
    let mut setup = even();
    for square in removed.iter().filter_map(|at| Square::new(at / 10, at % 10)) {
        setup.board[square.index()] = None;
        setup.turn = Color::White;
    }
    Some(setup)
}
