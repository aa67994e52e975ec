//! Telling an input's format from its content, and reading its records one by one.

use std::io::{BufRead, Cursor, Read};

use super::cause::{Cause, ReadError};
use super::record::{DefenderHand, Draft, Record};
use super::text::{decode, without_utf16};
use super::{csa, jkf, kif, sfen};

/// The largest KIF, KI2, BOD, CSA or JKF file, in bytes. SFEN lists have no limit.
const LARGEST_FILE: usize = 16 << 20;
/// The longest line of any format but JKF, in bytes.
const LONGEST_LINE: usize = 64 << 10;

/// The records of an SFEN list, or of a KIF, KI2, BOD, CSA or JKF file, in Shift_JIS, EUC-JP, UTF-8
/// or UTF-16. A list is streamed, and goes on after a bad line.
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
    /// With whether a record has been read.
    Csa(csa::Drafts, bool),
    Read(Option<Box<Item>>),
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
            // Millions of short lines must pass quickly, and none of them can be an SFEN.
            let head = bytes[start..bytes.len().min(start + 200)].trim_ascii();
            let mut is_sfen = false;
            if !matches!(head, [] | [b'#' | b';', ..]) && (is_blank || head.len() >= 4) {
                let line = String::from_utf8_lossy(head);
                (is_blank, is_sfen) =
                    (is_blank && list_entry(&line).is_empty(), looks_like_sfen(list_entry(&line)));
            }
            if is_sfen || read == 0 && is_blank && start > 0 {
                return Ok(State::List(Box::new(Cursor::new(bytes).chain(input)), 0));
            }
            if bytes.len() > LARGEST_FILE {
                return Err(Cause::FileTooLarge { megabytes: LARGEST_FILE >> 20 });
            }
            if read == 0 {
                end_lines_alike(&mut bytes);
                return Ok(self.document(decode(&bytes).into_owned()));
            }
        }
    }

    fn document(&self, text: String) -> State<'a> {
        let draft = if text.trim_start().starts_with('{') {
            jkf::read(&text)
        } else if let Some(index) =
            text.as_bytes().split(|&byte| byte == b'\n').position(|line| line.len() > LONGEST_LINE)
        {
            Err(too_long(index + 1))
        } else if text.contains('P') && csa::is_csa(&text) {
            return State::Csa(csa::Drafts::new(text), false);
        } else {
            kif::read(&text)
        };
        State::Read(Some(Box::new(draft.and_then(|draft| draft.finish(self.hand)))))
    }
}

impl Iterator for Records<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let ended = || State::Read(None);
        loop {
            match std::mem::replace(&mut self.state, ended()) {
                State::Unread(input) => match self.open(input) {
                    Ok(state) => self.state = state,
                    Err(error) => return Some(Err(ReadError::new(1, error))),
                },
                State::Read(item) => return item.map(|item| *item),
                State::Csa(mut drafts, has_read) => {
                    let (line, draft) = drafts.next()?;
                    let line = (has_read || drafts.has_more()).then_some(line);
                    self.state = State::Csa(drafts, true);
                    return Some(
                        draft
                            .and_then(|draft| draft.finish(self.hand))
                            .map(|record| Record { line, ..record }),
                    );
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

/// Turns CR LF and a lone CR into LF. No encoding that gets here uses either byte within a character.
fn end_lines_alike(bytes: &mut Vec<u8>) {
    let mut after_cr = false;
    bytes.retain_mut(|byte| {
        let is_spare = std::mem::replace(&mut after_cr, *byte == b'\r') && *byte == b'\n';
        *byte = if after_cr { b'\n' } else { *byte };
        !is_spare
    });
}
