//! Writing text in Shift_JIS, as most programs expect of a `.kif`.

use encoding_rs::SHIFT_JIS;

/// Characters of Shift_JIS that a Mac and Windows give different code points. A Mac's comes first, and
/// the encoder knows only the other.
const SAME_CHARACTERS: [(char, char); 10] = [
    ('\u{301c}', '\u{ff5e}'), // 〜
    ('\u{2212}', '\u{ff0d}'), // −
    ('\u{2014}', '\u{2015}'), // —
    ('\u{2016}', '\u{2225}'), // ‖
    ('\u{a2}', '\u{ffe0}'),   // ¢
    ('\u{a3}', '\u{ffe1}'),   // £
    ('\u{ac}', '\u{ffe2}'),   // ¬
    ('\u{203e}', '\u{ffe3}'), // ‾
    ('\u{a6}', '\u{ffe4}'),   // ¦
    ('\u{a5}', '\u{ffe5}'),   // ¥
];

/// The text in Shift_JIS, or else the first character that would not read back from it.
pub fn encode(text: &str) -> Result<Vec<u8>, char> {
    let as_on_windows =
        |c| SAME_CHARACTERS.iter().find(|&&(mac, _)| mac == c).map_or(c, |&(_, windows)| windows);
    let text: String = text.chars().map(as_on_windows).collect();
    let bytes = SHIFT_JIS.encode(&text).0;
    let back = SHIFT_JIS.decode_without_bom_handling(&bytes).0;
    match text.chars().zip(back.chars()).find(|(own, read)| own != read) {
        Some((lacking, _)) => Err(lacking),
        None => Ok(bytes.into_owned()),
    }
}
