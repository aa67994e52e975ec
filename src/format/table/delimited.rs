//! Tables in TSV and CSV, as spreadsheets save them.

use std::io::{Read, Take};

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};

use super::columns::{Header, SFEN};
use super::entry::has_board;
use super::list::{LONGEST_LINE, too_long};
use super::row::{self, Cells};
use super::tabs;
use crate::format::error::{Excerpt, ParseError, ReadError};
use crate::format::record::{DefenderHand, Record};
use crate::format::text::{Decoder, is_fence};

/// None of them can be the second byte of a character in Shift_JIS.
pub(in crate::format) const SEPARATORS: [u8; 3] = *b"\t,;";

/// The separator of a line that is the header of a table.
pub(in crate::format) fn separator(line: &str) -> Option<u8> {
    let is_header = |&separator: &u8| {
        Header::new(line.split(char::from(separator)).map(str::to_owned).collect()).is_of_problems()
    };
    // `#` alone heads a column of numbers.
    let is_comment = match line.trim_start_matches(' ').as_bytes() {
        [b'#', next, ..] => !SEPARATORS.contains(next),
        [b';', b' ', ..] | [b'/' | b'*' | b'\'', ..] => true,
        _ => false,
    };
    SEPARATORS.into_iter().find(is_header).filter(|_| !has_board(line) && !is_comment)
}

/// The rows of a table, from its header on.
pub(in crate::format) struct Table<'a> {
    reader: Reader<Take<Box<dyn Read + 'a>>>,
    /// The lines above the header.
    skipped: usize,
    header: Header,
    /// The unread columns that no record has told of yet.
    untold: Vec<Excerpt>,
    decoder: Decoder,
    /// For tab-separated cells, whose quotes are not the CSV reader's to take: whether the header is in quotes.
    quotes_all: Option<bool>,
    /// A row that was read in looking for the end of a cell.
    ahead: Option<(usize, Vec<String>)>,
    is_broken: bool,
    hand: DefenderHand,
}

impl<'a> Table<'a> {
    pub(in crate::format) fn new(
        input: impl Read + 'a,
        separator: u8,
        skipped: usize,
        decoder: Decoder,
        hand: DefenderHand,
    ) -> Self {
        let mut builder = ReaderBuilder::new();
        builder
            .delimiter(separator)
            .terminator(Terminator::Any(b'\n'))
            .has_headers(false)
            .flexible(true)
            .quoting(separator != b'\t');
        // With a line end after the last row too, every row's line is found alike.
        let input: Box<dyn Read> = Box::new(input.chain(&b"\n"[..]));
        let reader = builder.from_reader(input.take(0));
        Self {
            reader,
            skipped,
            header: Header::default(),
            untold: Vec::new(),
            decoder,
            quotes_all: (separator == b'\t').then_some(false),
            ahead: None,
            is_broken: false,
            hand,
        }
    }

    /// The first line and the cells of the next row that is not empty.
    fn cells(&mut self) -> Result<Option<(usize, Vec<String>)>, ReadError> {
        let Some((line, mut cells)) = self.raw_cells()? else { return Ok(None) };
        let Some(mut quotes_all) = self.quotes_all else { return Ok(Some((line, cells))) };
        while let Some(open) = cells.last_mut().filter(|cell| tabs::is_open(cell)) {
            if open.len() > LONGEST_LINE {
                return Err(too_long(line));
            }
            self.ahead = self.raw_cells()?;
            let Some((_, mut next)) = self.ahead.take_if(|(_, next)| tabs::goes_on(next)) else { break };
            *open += &format!("\n{}", next.remove(0));
            cells.extend(next);
        }
        if self.header.names.is_empty() {
            let mut known = Header::new(cells.clone()).places.into_iter().flatten();
            quotes_all = known.any(|place| cells[place].starts_with('"'));
            self.quotes_all = Some(quotes_all);
        } else {
            tabs::rejoin(&mut cells, self.header.names.len());
        }
        Ok(Some((line, cells.iter().map(|cell| tabs::unquoted(cell, quotes_all)).collect())))
    }

    fn raw_cells(&mut self) -> Result<Option<(usize, Vec<String>)>, ReadError> {
        if let Some(row) = self.ahead.take() {
            return Ok(Some(row));
        }
        let mut record = ByteRecord::new();
        let mut next = 0;
        while record.as_slice().trim_ascii().is_empty() {
            next = self.next_line();
            // A quote that is never closed would otherwise take in all the rest of the file.
            self.reader.get_mut().set_limit(LONGEST_LINE as u64 + 1);
            let is_read = self.reader.read_byte_record(&mut record);
            if self.reader.get_ref().limit() == 0 {
                return Err(too_long(next));
            }
            if !is_read.map_err(|error| ReadError::new(next, std::io::Error::from(error)))? {
                return Ok(None);
            }
        }
        // The reader may have passed over empty lines first, so the row's start is found from its end.
        let breaks = record.as_slice().iter().filter(|&&byte| byte == b'\n').count();
        let line = (self.next_line() - 1 - breaks).max(next);
        self.decoder.see(record.as_slice());
        Ok(Some((line, record.iter().map(|cell| self.decoder.text(cell).into_owned()).collect())))
    }

    fn next_line(&self) -> usize {
        self.skipped + self.reader.position().line() as usize
    }

    fn row(&self, line: usize, cells: Vec<String>) -> Option<Result<Record, ReadError>> {
        let known: Cells =
            self.header.places.map(|place| place.and_then(|at| cells.get(at)).cloned().unwrap_or_default());
        let is_blank = |cell: &String| cell.trim().is_empty();
        let is_comment =
            is_fence(&cells[0]) || cells[0].trim_start().starts_with('#') && !has_board(&known[SFEN]);
        let error = if cells.iter().any(|cell| cell.split_once('\n').is_some_and(|(_, rest)| has_board(rest)))
        {
            ParseError::UnclosedQuote
        } else if is_comment || cells.iter().all(is_blank) || cells == self.header.names {
            return None;
        } else if !cells.iter().skip(self.header.names.len()).all(is_blank) {
            ParseError::ExtraCells { cells: cells.len(), columns: self.header.names.len() }
        } else {
            return Some(row::read(&known, row::id(&known), line, self.hand));
        };
        Some(Err(ReadError {
            id: row::id(&known).filter(|_| error != ParseError::UnclosedQuote),
            ..ReadError::new(line, error)
        }))
    }

    fn next_row(&mut self) -> Result<Option<Result<Record, ReadError>>, ReadError> {
        while let Some((line, cells)) = self.cells()? {
            if self.header.names.is_empty() {
                self.header = Header::new(cells);
                if let Some(name) = self.header.doubled() {
                    return Err(ReadError::new(line, ParseError::ColumnTwice { name: name.into() }));
                }
                self.untold = self.header.unread();
            } else if let Some(item) = self.row(line, cells) {
                return Ok(Some(
                    item.map(|record| Record { unread_columns: std::mem::take(&mut self.untold), ..record }),
                ));
            }
        }
        Ok(None)
    }
}

impl Iterator for Table<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_broken {
            return None;
        }
        self.next_row().unwrap_or_else(|error| {
            self.is_broken = true;
            Some(Err(error))
        })
    }
}
