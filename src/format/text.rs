//! Between bytes and text that is safe to show.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The lines that vote on a file's encoding.
const VOTERS: usize = 64;

/// A user's text on one line, without the codes that could steer a terminal, reorder the text
/// around it, or begin another line of a file.
///
/// ```
/// assert_eq!(kanju::harmless("詰\u{1b}[2J\n"), "詰?[2J?");
/// ```
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(is_harmful) {
        text.replace('\t', " ").replace(is_harmful, "?").into()
    } else {
        text.into()
    }
}

/// Converts UTF-16 to UTF-8 on the fly, so that lines end in a byte of their own.
pub(super) fn without_utf16<'a>(input: Box<dyn Read + 'a>) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut input = BufReader::new(input);
    let head = input.fill_buf()?;
    // The detector leaves UTF-16 to its byte order mark, which scripts often omit. Every format
    // has spaces or punctuation, and only UTF-16 puts a zero byte beside them.
    let marks = |at: usize| {
        head.chunks_exact(2).filter(|it| it[1 - at] == 0 && b"\n /:\"|-".contains(&it[at])).count()
    };
    let unmarked = [(marks(1), UTF_16BE), (marks(0), UTF_16LE)].into_iter().max_by_key(|&(count, _)| count);
    let encoding = unmarked.filter(|&(count, _)| count >= 3).map(|(_, encoding)| encoding);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(BufReader::new(decoder.build(input))))
}

/// The text of a file. Its lines are judged one by one, so a damaged character spoils only its own.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let guess = |line: &[u8]| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&line[..line.len().min(1024)], false);
        detector.guess(Some(b"jp"), Utf8Detection::Allow)
    };
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let votes: Vec<_> = lines.take(VOTERS).map(guess).collect();
    let count = |encoding: &_| votes.iter().filter(|&vote| vote == encoding).count();
    [EUC_JP, SHIFT_JIS, UTF_8].into_iter().max_by_key(count).unwrap_or(UTF_8).decode(bytes).0
}
