//! The starting positions that a record may name instead of showing.

use super::sfen;
use crate::shogi::{Color, Kind, Setup, Square};

/// The KIF name, the JKF name, and the squares that White leaves empty. `PAWNS` stands for a rank of them.
const HANDICAPS: [(&str, &str, &[u8]); 23] = [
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
    ("両香落", "", &[11, 91]),
    ("九枚落", "", &[82, 22, 11, 91, 81, 21, 31, 71, 61]),
    ("トンボ+桂香", "", &[31, 71, 41, 61]),
    ("トンボ+香", "", &[81, 21, 31, 71, 41, 61]),
    ("トンボ", "", &[11, 91, 81, 21, 31, 71, 41, 61]),
    ("裸玉", "", &[82, 22, 11, 91, 81, 21, 31, 71, 41, 61, PAWNS]),
    ("太閤将棋", "", &[83]),
];
const PAWNS: u8 = 0;

pub(super) fn even() -> Setup {
    sfen::read_setup(sfen::START.split(' ')).unwrap_or(Setup::EMPTY)
}

pub(super) fn named(name: &str) -> Option<Setup> {
    let name = name.trim().trim_end_matches('ち').replace('＋', "+");
    if name == "歩三兵" {
        let mut setup = named("裸玉")?;
        setup.give(Color::White, Kind::Pawn, 3);
        return Some(setup);
    }
    // In 角得 and the like, Black holds what White leaves off.
    let gained = name.strip_suffix('得').map(|pieces| format!("{pieces}落"));
    let wanted = gained.as_deref().unwrap_or(&name);
    let (.., removed) =
        HANDICAPS.iter().find(|(kif, jkf, _)| !wanted.is_empty() && [kif, jkf].contains(&&wanted))?;
    let pawns = Square::row(3).filter(|_| removed.contains(&PAWNS));
    let mut setup = even();
    for square in removed.iter().filter_map(|at| Square::new(at / 10, at % 10)).chain(pawns) {
        if let Some((_, kind)) = setup.put(square, None).filter(|_| gained.is_some()) {
            setup.give(Color::Black, kind, 1);
        }
        setup.turn = Color::White;
    }
    Some(setup)
}
