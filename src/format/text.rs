//! From bytes to text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::ParseError;

/// The most bytes from which an input's encoding is told.
const SAMPLE: usize = 256 << 10;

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

/// An input in which every line ends in the one byte LF, and UTF-16 has become UTF-8.
pub(super) struct OpenedInput<'a> {
    pub(super) input: Box<dyn BufRead + 'a>,
    /// As much of its start as was at hand. Reading on for more would hang a client that waits for an answer.
    pub(super) sample: Vec<u8>,
}

pub(super) fn open<'a>(input: Box<dyn Read + 'a>) -> Result<OpenedInput<'a>, ParseError> {
    let mut input = BufReader::with_capacity(SAMPLE, input);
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
    let mut sample = Vec::new();
    LineFeeds { input: decoder.build(head), is_after_cr: false }.read_to_end(&mut sample)?;
    if is_binary(head, &sample) {
        return Err(ParseError::NotText);
    }
    Ok(OpenedInput {
        input: Box::new(BufReader::new(LineFeeds { input: decoder.build(input), is_after_cr: false })),
        sample,
    })
}

/// Whether a file is a picture, a spreadsheet or the like, given its first bytes and the same as text.
fn is_binary(head: &[u8], sample: &[u8]) -> bool {
    // A text may have been padded with zeros.
    let text = &sample[..sample.iter().rposition(|&byte| byte != 0).map_or(sample.len(), |last| last + 1)];
    let controls = text.iter().filter(|&&byte| byte < b' ' && !b"\t\n\x0c\x1a\x1b".contains(&byte)).count();
    // Some signatures are only two letters, with which a text may begin too.
    let has_signature = infer::is_image(head) || infer::is_archive(head) || infer::is_document(head);
    infer::archive::is_pdf(head)
        || has_signature && head.iter().any(|&byte| byte < b'\t')
        || controls > 8 && controls * 20 > text.len()
}

/// Passes over the empty lines that are at hand, and counts them. A file may have millions.
pub(super) fn skip_empty_lines(input: &mut impl BufRead) -> io::Result<usize> {
    let count = input.fill_buf()?.iter().take_while(|&&byte| byte == b'\n').count();
    input.consume(count);
    Ok(count)
}

/// The encoding of one input, which is decided once, by the first text that is not ASCII.
#[derive(Clone, Copy)]
pub(super) struct Decoder(Option<&'static Encoding>);

impl Decoder {
    pub(super) fn new(sample: &[u8]) -> Self {
        let start = sample.iter().position(|byte| !byte.is_ascii());
        Self(start.map(|start| guess(&sample[start..sample.len().min(start + SAMPLE)])))
    }

    /// Lets `bytes` decide, if nothing has yet.
    pub(super) fn see(&mut self, bytes: &[u8]) {
        self.0 = self.0.or_else(|| Self::new(bytes).0);
    }

    pub(super) fn text(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.unwrap_or(UTF_8).decode_with_bom_removal(bytes).0
    }
}

/// The encoding in which the fewest lines are damaged, so that one bad character spoils only its own line.
fn guess(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    let legacy = if detector.guess(Some(b"jp"), Utf8Detection::Deny) == EUC_JP {
        [EUC_JP, SHIFT_JIS]
    } else {
        [SHIFT_JIS, EUC_JP]
    };
    let damaged = |encoding: &&'static Encoding| {
        let lines = bytes.split(|&byte| byte == b'\n');
        lines
            .filter(|line| encoding.decode_without_bom_handling_and_without_replacement(line).is_none())
            .count()
    };
    [UTF_8].into_iter().chain(legacy).min_by_key(damaged).unwrap_or(UTF_8)
}

/// Whether a line opens or closes a block of Markdown, as round a text that was copied from a chat.
pub(super) fn is_fence(line: &str) -> bool {
    line.trim()
        .strip_prefix("```")
        .is_some_and(|language| language.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// The text of a whole file.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Decoder::new(bytes).text(bytes)
}
