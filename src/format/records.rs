//! Telling an input's encoding and format from its content, and reading its records one by one.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::cause::{Cause, ReadError};
use super::record::{DefenderHand, Draft, Record};
use super::{csa, jkf, kif, sfen};

/// The largest KIF, KI2, BOD, CSA or JKF file, in bytes. SFEN lists have no limit.
const LARGEST_FILE: usize = 16 << 20;
/// The longest line of any format but JKF, in bytes.
const LONGEST_LINE: usize = 64 << 10;

/// The records of an SFEN list, or of a KIF, KI2, BOD, CSA or JKF file, in Shift_JIS, UTF-8 or
/// UTF-16. A list is streamed, and goes on after a bad line.
///
/// ```
/// use kanju::{DefenderHand, Records};
///
/// let text = "# two problems\n4k4/9/4P4/9/9/9/9/9/9 b G 1\n4k4/9 b G 1\n";
/// let records: Vec<_> = Records::new(text.as_bytes(), DefenderHand::Auto).collect();
/// assert!(records[0].as_ref().is_ok_and(|record| record.hand_completed));
/// assert!(records[1].as_ref().is_err_and(|error| error.line == 3));
/// ```
pub struct Records<'a> {
    state: State<'a>,
    hand: DefenderHand,
}

type Item = Result<Record, ReadError>;

enum State<'a> {
    Unread(Box<dyn Read + 'a>),
    /// With the number of lines read.
    List(Box<dyn BufRead + 'a>, usize),
    Read(std::vec::IntoIter<Item>),
}

impl<'a> Records<'a> {
    /// Nothing is read until the first record is asked for.
    pub fn new(input: impl Read + 'a, hand: DefenderHand) -> Self {
        Self { state: State::Unread(Box::new(input)), hand }
    }

    /// Reads up to the first line of SFEN, which makes it a list. Anything else is read whole.
    fn open(&self, input: Box<dyn Read + 'a>) -> Result<State<'a>, Cause> {
        let mut input = without_utf16(input)?;
        let mut bytes = Vec::new();
        let mut is_blank = true;
        loop {
            let start = bytes.len();
            let read =
                input.by_ref().take((LARGEST_FILE + 1 - start) as u64).read_until(b'\n', &mut bytes)?;
            let line = String::from_utf8_lossy(&bytes[start..bytes.len().min(start + 200)]);
            is_blank &= list_entry(&line).is_empty();
            if looks_like_sfen(list_entry(&line)) || read == 0 && is_blank && start > 0 {
                return Ok(State::List(Box::new(Cursor::new(bytes).chain(input)), 0));
            }
            if bytes.len() > LARGEST_FILE {
                return Err(Cause::FileTooLarge { megabytes: LARGEST_FILE >> 20 });
            }
            if read == 0 {
                return Ok(State::Read(self.document(&decode(&bytes)).into_iter()));
            }
        }
    }

    fn document(&self, text: &str) -> Vec<Item> {
        let finish = |draft: Result<Draft, ReadError>| draft?.finish(self.hand);
        if text.trim_start().starts_with('{') {
            return vec![finish(jkf::read(text))];
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(index) = text.lines().position(|line| line.len() > LONGEST_LINE) {
            return vec![Err(too_long(index + 1))];
        }
        if !csa::is_csa(&text) {
            return vec![finish(kif::read(&text))];
        }
        let drafts = csa::read(&text);
        let several = drafts.len() > 1;
        let numbered =
            |(line, draft)| finish(draft).map(|record| Record { line: several.then_some(line), ..record });
        drafts.into_iter().map(numbered).collect()
    }
}

impl Iterator for Records<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let ended = || State::Read(Vec::new().into_iter());
        loop {
            match std::mem::replace(&mut self.state, ended()) {
                State::Unread(input) => match self.open(input) {
                    Ok(state) => self.state = state,
                    Err(error) => return Some(Err(ReadError::new(1, error))),
                },
                State::Read(mut items) => {
                    let item = items.next();
                    self.state = State::Read(items);
                    return item;
                }
                State::List(mut input, lines) => {
                    let (number, mut bytes) = (lines + 1, Vec::new());
                    let item =
                        match input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
                            Ok(0) => return None,
                            Ok(read) if read > LONGEST_LINE && !bytes.ends_with(b"\n") => {
                                input.skip_until(b'\n').ok()?;
                                Some(Err(too_long(number)))
                            }
                            Ok(_) => read_entry(&String::from_utf8_lossy(&bytes), number, self.hand),
                            Err(error) => return Some(Err(ReadError::new(number, error))),
                        };
                    self.state = State::List(input, number);
                    if item.is_some() {
                        return item;
                    }
                }
            }
        }
    }
}

fn too_long(line: usize) -> ReadError {
    ReadError::new(line, Cause::LineTooLong { kilobytes: LONGEST_LINE >> 10 })
}

/// A line of a list without its comment.
fn list_entry(line: &str) -> &str {
    let line = line.split(['#', ';']).next().unwrap_or(line).trim_start_matches('\u{feff}').trim();
    if line.starts_with("//") { "" } else { line.split(" //").next().unwrap_or(line) }
}

fn looks_like_sfen(entry: &str) -> bool {
    let word = entry.split_whitespace().next().unwrap_or_default();
    let is_board =
        word.matches('/').count() >= 4 && word.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c));
    is_board || matches!(word, "sfen" | "position" | "startpos")
}

fn read_entry(line: &str, number: usize, hand: DefenderHand) -> Option<Item> {
    let entry = Some(list_entry(line)).filter(|entry| !entry.is_empty())?;
    let read = || {
        let (position, moves) =
            sfen::read_with_moves(entry).map_err(|error| ReadError::new(number, error))?;
        let draft = Draft {
            setup: position.setup(),
            setup_line: number,
            turn: Some(position.turn()),
            moves: moves.into_iter().map(|mv| (number, mv.to_string(), mv.into())).collect(),
            is_game: Some(true),
            ..Draft::new()
        };
        Ok(Record { line: Some(number), ..draft.finish(hand)? })
    };
    Some(read())
}

/// Converts UTF-16 to UTF-8 on the fly. The other encodings keep ASCII as it is, and pass through.
fn without_utf16<'a>(input: Box<dyn Read + 'a>) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut input = BufReader::new(input);
    let head = input.fill_buf()?;
    // Text in the other encodings has no zero bytes, and every format has spaces or punctuation.
    let ascii_units = |ascii: usize| {
        head.chunks_exact(2)
            .filter(|unit| unit[1 - ascii] == 0 && b"\n /:\"|-".contains(&unit[ascii]))
            .count()
    };
    let encoding = match (Encoding::for_bom(head), ascii_units(0), ascii_units(1)) {
        (Some((encoding, _)), ..) => encoding,
        (None, little, big) if little.max(big) < 3 => UTF_8,
        (None, little, big) => {
            if little >= big {
                UTF_16LE
            } else {
                UTF_16BE
            }
        }
    };
    if encoding == UTF_8 {
        return Ok(Box::new(input));
    }
    Ok(Box::new(BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input))))
}

/// UTF-8 or Shift_JIS, whichever fits better. A damaged character can then spoil only its own line.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf8 = UTF_8.decode_with_bom_removal(bytes);
    if !utf8.1 {
        return utf8.0;
    }
    let damage = |text: &Cow<str>| text.matches(char::REPLACEMENT_CHARACTER).count();
    let shift_jis = SHIFT_JIS.decode_without_bom_handling(bytes).0;
    if damage(&shift_jis) < damage(&utf8.0) { shift_jis } else { utf8.0 }
}
