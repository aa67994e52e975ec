//! How a game ends.

use crate::shogi::{Color, Position};

/// The ending that claims nothing.
pub(super) const BREAK: &str = "中断";
/// KIF names no side: these say that the side to move wins, or loses, by a foul.
const WINS_BY_FOUL: &str = "反則勝ち";
const LOSES_BY_FOUL: &str = "反則負け";

/// The words for an ending in USI, in CSA and JKF, and in KIF.
const ENDINGS: [(&[&str], &str); 11] = [
    (&["resign", "lose", "TORYO"], "投了"),
    (&["break", "abort", "CHUDAN", "MATTA", "ERROR"], BREAK),
    (&["rep_draw", "sennichite", "SENNICHITE"], "千日手"),
    (&["draw", "JISHOGI", "HIKIWAKE"], "持将棋"),
    (&["timeout", "time_up", "timeup", "TIME_UP"], "切れ負け"),
    (&["win", "KACHI"], "入玉勝ち"),
    (&["max_moves", "MAX_MOVES"], "最大手数"),
    (&["rep_lose"], LOSES_BY_FOUL),
    (&["rep_win"], WINS_BY_FOUL),
    (&["mate", "checkmate", "TSUMI"], "詰み"),
    (&["nomate", "FUZUMI"], "不詰"),
];

/// How KIF's words begin that stand in place of a move, and end the line of play.
const KIF_ENDINGS: [&str; 22] = [
    "詰",
    "不詰",
    "投了",
    "中断",
    "封じ手",
    "千日手",
    "連続王手",
    "持将棋",
    "切れ負け",
    "時間切れ",
    "反則",
    "入玉",
    "宣言",
    "不戦",
    "引き分け",
    "引分",
    "最大手数",
    "待った",
    "トライ",
    "エラー",
    "接続切れ",
    "Time-up",
];

pub(super) fn is_ending(text: &str) -> bool {
    KIF_ENDINGS.iter().any(|ending| text.starts_with(ending))
}

/// An ending of any format.
#[derive(Clone, Copy)]
pub(super) enum Ending<'a> {
    /// This is KIF's word for it.
    Word(&'a str),
    /// KIF's word depends on who is to move, which is known only once the moves are played.
    Foul(Offence),
}

/// What a record says about the foul that ended its game.
#[derive(Clone, Copy)]
pub(super) enum Offence {
    By(Color),
    /// Some records have the illegal move as their last, and others leave it out.
    IllegalMove,
    PerpetualCheck,
}

/// The ending that a word of USI, CSA or JKF stands for.
pub(super) fn ending_named(word: &str) -> Option<Ending<'static>> {
    Some(match word {
        "+ILLEGAL_ACTION" => Ending::Foul(Offence::By(Color::Black)),
        "-ILLEGAL_ACTION" => Ending::Foul(Offence::By(Color::White)),
        "illegal" | "illegal_move" | "ILLEGAL_MOVE" => Ending::Foul(Offence::IllegalMove),
        "OUTE_SENNICHITE" => Ending::Foul(Offence::PerpetualCheck),
        _ => Ending::Word(ENDINGS.iter().find(|(names, _)| names.contains(&word))?.1),
    })
}

impl Offence {
    /// KIF's word, where it is the `turn` of a side. `end` is the last position or, if the last move
    /// cannot be played, the side that made that move.
    pub(super) fn in_kif(self, turn: Color, end: Result<&Position, Color>) -> &'static str {
        let offender = match (self, end) {
            (Self::By(color), _) | (_, Err(color)) => color,
            (Self::PerpetualCheck, Ok(position)) if position.in_check() => !turn,
            (Self::IllegalMove | Self::PerpetualCheck, Ok(_)) => turn,
        };
        if offender == turn { LOSES_BY_FOUL } else { WINS_BY_FOUL }
    }
}
