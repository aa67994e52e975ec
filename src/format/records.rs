//! Telling an input's format from its content, and reading its records one by one.

use std::io::{BufRead, Cursor, Read};
use std::iter::once;

use super::draft::Draft;
use super::error::{ParseError, ReadError};
use super::record::{DefenderHand, Record};
use super::table::delimited::{self, Table};
use super::table::entry;
use super::table::list::{self, LONGEST_LINE, List};
use super::text::{self, Decoder, OpenedInput, decode, skip_empty_lines};
use super::unchecked::UncheckedRecord;
use super::{csa, jkf, kif};

/// The largest KIF, KI2, BOD, CSA or JKF file, in bytes. Lists and tables have no limit.
const LARGEST_FILE: usize = 16 << 20;
/// A table's header, or the first row of JSON Lines, is looked for in this many lines that are not blank.
const LINES_ABOVE_TABLE: usize = 30;

/// The records of an SFEN list, of a TSV, CSV or JSON Lines table with a column `sfen`, or of a KIF, KI2,
/// BOD, CSA or JKF file, in Shift_JIS, EUC-JP, UTF-8 or UTF-16. Lists and tables are streamed, and go on
/// after a bad line.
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
    unread: Option<Box<dyn Read + 'a>>,
    items: Items<'a>,
    hand: DefenderHand,
}

type Items<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + 'a>;

impl<'a> Records<'a> {
    /// Nothing is read until the first record is asked for.
    pub fn new(input: impl Read + 'a, hand: DefenderHand) -> Self {
        Self { unread: Some(Box::new(input)), items: Box::new(std::iter::empty()), hand }
    }

    /// The same records as [`Records::new`] gives, for an input that is all at hand. It is far quicker for a
    /// bare SFEN, whose format would take longer to tell than a short mate takes to find.
    pub fn of_bytes(input: &'a [u8], hand: DefenderHand) -> Self {
        match bare_sfen(input) {
            Some(draft) => {
                let record = Record { line: Some(1), ..draft.finish(hand) };
                Self { unread: None, items: Box::new(once(Ok(record))), hand }
            }
            None => Self::new(input, hand),
        }
    }
}

/// The draft of an input that is one line, with nothing but a well-formed SFEN and perhaps its moves.
fn bare_sfen(input: &[u8]) -> Option<Draft> {
    let line = input.trim_ascii_end();
    let is_plain =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'+' | b'-' | b'*' | b' ');
    let is_bare = input.len() <= LONGEST_LINE && line.iter().all(is_plain);
    Draft::from_sfen(str::from_utf8(line).ok().filter(|_| is_bare)?, 1).ok()
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_of_any_diagram()?.and_then(|mut record| match record.invalid_diagram.take() {
            Some(invalid) => Err(ReadError { id: record.id, ..invalid.error }),
            None => Ok(record),
        }))
    }
}

impl Records<'_> {
    /// The next record as an editor holds it, even if its diagram breaks a rule. If that is valid, the
    /// [`Record`] comes too.
    pub fn next_unchecked(&mut self) -> Option<Result<(UncheckedRecord, Option<Record>), ReadError>> {
        Some(self.next_of_any_diagram()?.map(|record| {
            (UncheckedRecord::new(record.clone()), Some(record).filter(|it| it.invalid_diagram.is_none()))
        }))
    }

    fn next_of_any_diagram(&mut self) -> Option<Result<Record, ReadError>> {
        if let Some(input) = self.unread.take() {
            self.items =
                open(input, self.hand).unwrap_or_else(|error| Box::new(once(Err(ReadError::new(1, error)))));
        }
        self.items.next()
    }
}

/// Reads up to a table's header or a list's first entry. Anything else is read whole.
fn open<'a>(input: Box<dyn Read + 'a>, hand: DefenderHand) -> Result<Items<'a>, ParseError> {
    let OpenedInput { mut input, sample } = text::open(input)?;
    let mut bytes = Vec::new();
    let mut is_blank = true;
    let mut lines = 0;
    let mut filled = 0;
    loop {
        let empty = skip_empty_lines(&mut input)?;
        let start = bytes.len() + empty;
        bytes.resize(start, b'\n');
        lines += empty;
        let read = input
            .by_ref()
            .take((LARGEST_FILE + 1).saturating_sub(start) as u64)
            .read_until(b'\n', &mut bytes)?;
        // Millions of short lines must pass quickly, and none of them can be an SFEN.
        let head = bytes[start..bytes.len().min(start + 200)].trim_ascii();
        let mut is_list = false;
        if head.len() >= 4 && filled < LINES_ABOVE_TABLE && read <= LONGEST_LINE {
            // Decoding is slow, and a line of a KIF seldom has a separator.
            let line = &bytes[start..];
            let has_cells = line.iter().any(|byte| delimited::SEPARATORS.contains(byte));
            let line = if has_cells { decode(line) } else { String::from_utf8_lossy(line) };
            let is_kif_header = || line.contains('：') && is_record_file(&decode(&sample));
            if let Some(separator) = delimited::separator(&line).filter(|_| !is_kif_header()) {
                let from_header = Cursor::new(bytes.split_off(start)).chain(input);
                return Ok(Box::new(Table::new(from_header, separator, lines, Decoder::new(&sample), hand)));
            }
            is_list = list::is_json_row(&line)
                || entry::has_wrapped_sfen(&line) && !is_record_file(&decode(&sample));
            filled += 1;
        }
        if !matches!(head, [] | [b'#' | b';', ..]) && (is_blank || head.len() >= 4) {
            let line = String::from_utf8_lossy(head);
            is_blank &= entry::uncommented(&line).is_empty();
            is_list |= entry::looks_like_sfen(entry::uncommented(&line));
        }
        if is_list || read == 0 && is_blank && start > 0 {
            return Ok(Box::new(List::new(Cursor::new(bytes).chain(input), &sample, hand)));
        }
        if bytes.len() > LARGEST_FILE {
            return Err(ParseError::FileTooLarge { megabytes: LARGEST_FILE >> 20 });
        }
        if read == 0 {
            return Ok(document(decode(&bytes).into_owned(), hand));
        }
        lines += 1;
    }
}

/// Whether a text is one of the formats that may quote an SFEN in a header or a comment.
fn is_record_file(text: &str) -> bool {
    let is_kif =
        |line: &str| ["|", "｜", "手合割", "手数-"].iter().any(|start| line.trim_start().starts_with(start));
    text.trim_start().starts_with(['{', '[']) && text.contains('"')
        || text.lines().any(is_kif)
        || csa::is_csa(text)
        || kif::has_piece_list(text)
}

/// Whether a text is itself a position, as an SFEN, a link or a list of pieces, and so no name of a file.
pub fn is_position_text(text: &str) -> bool {
    let is_path = text.starts_with(['/', '.']) && !text.contains(char::is_whitespace);
    let is_sfen = |line: &str| {
        entry::looks_like_sfen(line.trim()) || entry::has_wrapped_sfen(line) && line.contains([' ', '_', '%'])
    };
    !is_path && text.lines().any(is_sfen) || kif::has_piece_list(text) || text.contains('\n')
}

fn document(text: String, hand: DefenderHand) -> Items<'static> {
    let draft = if text.trim_start().starts_with('{') {
        jkf::read(&text)
    } else if let Some(index) =
        text.as_bytes().split(|&byte| byte == b'\n').position(|line| line.len() > LONGEST_LINE)
    {
        Err(list::too_long(index + 1))
    } else if text.contains('P') && csa::is_csa(&text) {
        let mut drafts = csa::Drafts::new(text);
        let mut is_several = false;
        return Box::new(std::iter::from_fn(move || {
            let (line, draft) = drafts.next()?;
            is_several |= drafts.has_more();
            let record = draft.map(|draft| draft.finish(hand));
            Some(record.map(|record| Record { line: is_several.then_some(line), ..record }))
        }));
    } else {
        kif::read(&text).map_err(|error| match error.reason {
            ParseError::NoPosition | ParseError::UnknownLine { .. } if is_unnamed_table(&text) => {
                ReadError::new(
                    1,
                    if text.trim_start().starts_with('[') {
                        ParseError::JsonArray
                    } else {
                        ParseError::NoSfenColumn
                    },
                )
            }
            _ => error,
        })
    };
    Box::new(once(draft.map(|draft| draft.finish(hand))))
}

fn is_unnamed_table(text: &str) -> bool {
    text.lines().take(LINES_ABOVE_TABLE).any(|line| !line.starts_with(['*', '#']) && entry::has_board(line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::random;

    #[test]
    fn the_quick_way_to_read_an_sfen_gives_what_the_usual_way_does() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut quick = 0;
        for _ in 0..1000 {
            let position = random::position(&mut rng, 8, 3);
            let moves = rng.choice(position.legal_moves().to_vec()).map(|mv| format!(" moves {mv}"));
            let before = ["", "", " ", "sfen ", "position sfen ", "\n", "no 1 "];
            let after = ["", "\n", "\r\n\n", " resign", " moves 1a1b", " # a", &moves.unwrap_or_default()];
            let mut text =
                format!("{}{position}{}", before[rng.usize(..7)], after[rng.usize(..7)]).into_bytes();
            if rng.bool() {
                let at = rng.usize(..text.len());
                text[at] = b"Pp1/+ -"[rng.usize(..7)];
            }
            quick += usize::from(bare_sfen(&text).is_some());
            for hand in [DefenderHand::Auto, DefenderHand::Given, DefenderHand::Rest] {
                let usual: Vec<_> = Records::new(&text[..], hand).collect();
                assert_eq!(
                    Records::of_bytes(&text, hand).collect::<Vec<_>>(),
                    usual,
                    "{}",
                    text.escape_ascii()
                );
            }
        }
        assert!(quick > 200, "{quick}");
    }
}
