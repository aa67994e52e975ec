//! One row of a table: a problem with its name, and what is claimed and expected of it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::space0;
use nom::combinator::{eof, opt, value, verify};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};

use super::columns::{COLUMNS, FIRST_HEADER, ID};
use super::entry;
use crate::format::error::{ParseError, ReadError};
use crate::format::id::Id;
use crate::format::notation::japanese::{narrowed, plies};
use crate::format::record::{DefenderHand, Expectation, Record};
use crate::format::sfen::whole;

/// The cells of a row, in the order of [`COLUMNS`].
pub(super) type Cells = [String; COLUMNS.len()];

/// A spreadsheet may save a whole number as `7.0` or `7.00E+00`.
fn length(input: &str) -> nom::IResult<&str, usize> {
    let saved = verify(terminated(double, eof), |number| number.fract() == 0.0 && *number >= 0.0);
    let typed = terminated(plies, opt(alt((tag("手詰め"), tag("手詰"), tag("手")))));
    verify(alt((saved.map(|number| number as usize), typed)), |&plies| plies <= u16::MAX.into()).parse(input)
}

fn expectation(input: &str) -> nom::IResult<&str, Expectation> {
    let mate = || tag_no_case("mate");
    alt((
        value(Expectation::NoMate, alt((preceded((tag_no_case("no"), space0), mate()), tag("不詰")))),
        preceded((tag_no_case("not"), space0), length).map(Expectation::NotIn),
        preceded(opt((mate(), space0, opt((tag_no_case("in"), space0)))), length).map(Expectation::MateIn),
        value(Expectation::Mate, alt((mate(), tag("詰み"), tag("詰")))),
    ))
    .parse(input)
}

impl std::str::FromStr for Expectation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        whole(expectation, text).ok_or_else(|| ParseError::UnreadableExpectation { text: text.into() })
    }
}

/// `None` for an empty cell, which tables also write as a dash, and R as `NA`.
fn filled(cell: &str) -> Option<String> {
    Some(narrowed(cell).trim().to_owned()).filter(|cell| !matches!(cell.as_str(), "" | "-" | "NA"))
}

fn record(cells: &Cells, line: usize, hand: DefenderHand) -> Result<Record, ReadError> {
    let [sfen, _, stated, solution, expect, title, composer, ..] = cells;
    let fail = |error| ReadError::new(line, error);
    // A leading apostrophe is how a spreadsheet is told that `+R...` is no formula.
    let sfen = filled(sfen.trim_start_matches('\'')).ok_or_else(|| fail(ParseError::NoSfen))?;
    let mut record = entry::read(&sfen, line, hand)?;
    if let Some(text) = filled(stated) {
        let plies = whole(length, &text)
            .ok_or_else(|| fail(ParseError::UnreadableLength { text: text[..].into() }))?;
        record.stated_length = Some(plies).filter(|&plies| plies > 0);
    }
    if let Some(text) = filled(expect) {
        record.expectation = Some(text.parse().map_err(fail)?);
    }
    if let Some(text) = filled(solution) {
        record.add_solution(&text, line, hand)?;
    }
    let others = COLUMNS.iter().map(|column| column.names[0]).zip(cells).skip(FIRST_HEADER);
    let credits = [("作品名", title), ("作者", composer)]
        .into_iter()
        .chain(others)
        .filter(|(_, cell)| filled(cell).is_some());
    record.headers.extend(credits.map(|(name, cell)| (name.to_owned(), cell.trim().to_owned())));
    Ok(record)
}

/// The id that `cells` give.
pub(super) fn id(cells: &Cells) -> Option<Id> {
    Some(cells[ID].trim()).filter(|id| !id.is_empty()).map(|id| Id::Text(id.to_owned()))
}

pub(super) fn read(
    cells: &Cells,
    id: Option<Id>,
    line: usize,
    hand: DefenderHand,
) -> Result<Record, ReadError> {
    match record(cells, line, hand) {
        Ok(mut record) => {
            record.headers.extend(id.iter().map(|id| ("作品番号".to_owned(), id.to_string())));
            Ok(Record { id, ..record })
        }
        Err(error) => Err(ReadError { id, ..error }),
    }
}
