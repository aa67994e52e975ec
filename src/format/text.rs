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

/// Turns CR LF and a lone CR into LF. No encoding that gets here uses either byte within a character.
struct LineFeeds<R> {
    input: R,
    is_after_cr: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.input.read(buffer)?;
            let mut kept = 0;
            for at in 0..read {
                let byte = buffer[at];
                let is_spare = std::mem::replace(&mut self.is_after_cr, byte == b'\r') && byte == b'\n';
                buffer[kept] = if self.is_after_cr { b'\n' } else { byte };
                kept += usize::from(!is_spare);
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The input with every line ending in the one byte LF. UTF-16 becomes UTF-8 on the way.
pub(super) fn lines_of<'a>(input: Box<dyn Read + 'a>) -> io::Result<Box<dyn BufRead + 'a>> {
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
    Ok(Box::new(BufReader::new(LineFeeds { input: decoder.build(input), is_after_cr: false })))
}

/// Passes over the empty lines that are at hand, and counts them. A file may have millions.
pub(super) fn skip_empty_lines(input: &mut impl BufRead) -> io::Result<usize> {
    let count = input.fill_buf()?.iter().take_while(|&&byte| byte == b'\n').count();
    input.consume(count);
    Ok(count)
}

/// The text of a file. Its lines are judged one by one, so a damaged character spoils only its own.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.trim_start_matches('\u{feff}').into();
    }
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
