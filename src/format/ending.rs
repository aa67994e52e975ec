//! How a game ends.

/// The words for an ending in USI, in CSA and JKF, and in KIF.
const ENDINGS: [(&[&str], &str); 11] = [
    (&["resign", "lose", "TORYO"], "投了"),
    (&["break", "abort", "CHUDAN", "MATTA", "ERROR"], "中断"),
    (&["rep_draw", "sennichite", "SENNICHITE"], "千日手"),
    (&["draw", "JISHOGI", "HIKIWAKE"], "持将棋"),
    (&["timeout", "time_up", "timeup", "TIME_UP"], "切れ負け"),
    (&["win", "KACHI"], "入玉勝ち"),
    (&["max_moves", "MAX_MOVES"], "最大手数"),
    (
        &["illegal", "illegal_move", "rep_lose", "ILLEGAL_MOVE", "+ILLEGAL_ACTION", "-ILLEGAL_ACTION"],
        "反則負け",
    ),
    (&["rep_win"], "反則勝ち"),
    (&["mate", "checkmate", "TSUMI"], "詰み"),
    (&["nomate", "FUZUMI"], "不詰"),
];

/// KIF's word for an ending of another format.
pub(super) fn ending_named(word: &str) -> Option<&'static str> {
    ENDINGS.iter().find(|(names, _)| names.contains(&word)).map(|&(_, kif)| kif)
}
