//! Reading CSA records.

use nom::branch::alt;
use nom::bytes::complete::{tag, take};
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{eof, map_opt, value};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::format::draft::{Draft, LARGEST_RECORD};
use crate::format::ending::{BREAK, Ending, ending_named};
use crate::format::error::{ParseError, ReadError};
use crate::format::handicap;
use crate::format::notation::parse::numeric_square;
use crate::format::notation::written::MoveText;
use crate::format::sfen::{digit, whole};
use crate::format::text::is_fence;
use crate::shogi::{Color, Kind, Square};

const CODES: [&str; Kind::COUNT] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];
/// CSA's names for headers, and KIF's.
const HEADERS: [(&str, &str); 8] = [
    ("EVENT", "棋戦"),
    ("SITE", "場所"),
    ("START_TIME", "開始日時"),
    ("END_TIME", "終了日時"),
    ("OPENING", "戦型"),
    ("NOTE", "備考"),
    ("TITLE", "作品名"),
    ("AUTHOR", "作者"),
];

/// The kind for a two-letter code. JKF uses the same codes.
pub(super) fn kind_named(code: &str) -> Option<Kind> {
    CODES.iter().position(|&known| known == code).map(|index| Kind::ALL[index])
}

fn kind(input: &str) -> IResult<&str, Kind> {
    map_opt(take(2usize), kind_named).parse(input)
}

fn sign(input: &str) -> IResult<&str, Color> {
    alt((value(Color::Black, char('+')), value(Color::White, char('-')))).parse(input)
}

/// A square, or `00` for the hand.
fn place(input: &str) -> IResult<&str, Option<Square>> {
    alt((value(None, tag("00")), numeric_square.map(Some))).parse(input)
}

fn csa_move(input: &str) -> IResult<&str, MoveText> {
    (sign, place, numeric_square, kind)
        .map(|(color, from, to, kind)| MoveText {
            color: Some(color),
            to: Some(to),
            becomes: Some(kind),
            from,
            drops: Some(from.is_none()),
            ..MoveText::default()
        })
        .parse(input)
}

/// The start of a statement that places pieces.
fn placing(input: &str) -> IResult<&str, ()> {
    let even = (char('I'), alt((eof, digit1))).map(drop);
    preceded(char('P'), alt((even, (digit, space0, one_of("*.+-")).map(drop), (sign, place).map(drop))))
        .parse(input)
}

pub(super) fn is_csa(text: &str) -> bool {
    text.lines().any(|line| {
        line.contains('P')
            && line.is_ascii()
            && line.split(',').any(|statement| placing(statement.trim()).is_ok())
    })
}

/// The records of a file, where lines of `/` separate several. They are read one at a time.
pub(super) struct Drafts {
    text: String,
    /// The bytes and the lines that have been read.
    read: (usize, usize),
}

impl Drafts {
    pub(super) fn new(text: String) -> Self {
        Self { text, read: (0, 0) }
    }

    /// Skips separators and comments, and tells whether a record follows.
    pub(super) fn has_more(&mut self) -> bool {
        for line in self.text[self.read.0..].split_inclusive('\n') {
            if !matches!(line.trim().as_bytes(), [] | [b'/' | 0x1a] | [b'\'', ..]) {
                return true;
            }
            self.read = (self.read.0 + line.len(), self.read.1 + 1);
        }
        false
    }

    /// The next record, with its first line.
    pub(super) fn next(&mut self) -> Option<(usize, Result<Draft, ReadError>)> {
        let (start, first) = self.has_more().then_some((self.read.0, self.read.1 + 1))?;
        for line in self.text[start..].split_inclusive('\n').take_while(|line| line.trim() != "/") {
            self.read = (self.read.0 + line.len(), self.read.1 + 1);
        }
        Some((first, read_one(&self.text[start..self.read.0], first)))
    }
}

fn read_one(text: &str, first: usize) -> Result<Draft, ReadError> {
    let mut reader = CsaReader { draft: Draft::new(), rows: [false; 9], placed: false };
    let mut count = 0;
    for (at, line) in (first..).zip(text.lines().map(str::trim)).filter(|(_, line)| !is_fence(line)) {
        // Commas separate statements, but are plain text in comments and headers.
        let is_header = line.starts_with(['$', 'N']);
        let (line, comment) = line.split_once('\'').filter(|_| !is_header).unwrap_or((line, ""));
        for statement in line.split(|c| c == ',' && !is_header).map(str::trim).filter(|it| !it.is_empty()) {
            count += 1;
            if count > LARGEST_RECORD {
                return Err(ReadError::new(at, ParseError::RecordTooLarge { most: LARGEST_RECORD }));
            }
            reader.statement(at, statement).map_err(|error| ReadError::new(at, error))?;
        }
        if !comment.is_empty() && !comment.starts_with("CSA encoding") {
            reader.draft.notes.comment(comment.strip_prefix('*').unwrap_or(comment));
        }
    }
    match reader.rows.iter().position(|&seen| !seen) {
        Some(rank) if reader.rows.contains(&true) => {
            Err(ReadError::new(reader.draft.setup_line, ParseError::RankMissing { rank: rank as u8 + 1 }))
        }
        _ => Ok(reader.draft),
    }
}

struct CsaReader {
    draft: Draft,
    rows: [bool; 9],
    /// Whether any statement has placed pieces.
    placed: bool,
}

impl CsaReader {
    fn statement(&mut self, at: usize, text: &str) -> Result<(), ParseError> {
        let draft = &mut self.draft;
        if text.starts_with(['V', 'P']) && (draft.ending.is_some() || text.starts_with('V') && self.placed) {
            return Err(ParseError::SecondRecord);
        } else if let Some(time) = text.strip_prefix('T') {
            time.parse().into_iter().for_each(|seconds: f64| draft.notes.set_seconds(seconds as u64, None));
        } else if text.starts_with(['V', '\u{1a}']) {
        } else if let Some((name, value)) = text.strip_prefix('$').and_then(|header| header.split_once(':')) {
            let name = HEADERS.iter().find(|(csa, _)| *csa == name).map_or(name, |(_, kif)| kif);
            draft.headers.push((name.to_owned(), value.to_owned()));
        } else if let Ok((player, color)) = preceded(char('N'), sign).parse(text) {
            draft
                .headers
                .push((if color == Color::Black { "先手" } else { "後手" }.to_owned(), player.to_owned()));
        } else if let Some(pieces) = text.strip_prefix('P') {
            if !draft.moves.is_empty() {
                return Err(ParseError::LatePlacement);
            }
            self.place(pieces)?;
            if !std::mem::replace(&mut self.placed, true) {
                self.draft.setup_line = at;
            }
        } else if let Some(color) = whole(sign, text).filter(|_| draft.turn.is_none()) {
            draft.turn = Some(color);
        } else if let Some(word) = text.strip_prefix('%') {
            draft.push_ending(text, ending_named(word).unwrap_or(Ending::Word(BREAK)));
        } else if !text.starts_with(['+', '-']) {
            return Err(ParseError::UnknownLine { text: text.into() });
        } else {
            draft.push_parsed(at, text, whole(csa_move, text));
        }
        Ok(())
    }

    /// A statement that starts with `P`, without that letter.
    fn place(&mut self, text: &str) -> Result<(), ParseError> {
        let cells = many0(preceded(space0, alt((value(None, one_of("*.")), (sign, kind).map(Some)))));
        let listed = many0(preceded(space0, alt((value(None, tag("00AL")), (place, kind).map(Some)))));
        if let Some(removed) =
            whole(preceded(char('I'), many0((numeric_square, kind))), text).filter(|_| !self.placed)
        {
            self.draft.setup = handicap::even();
            self.draft.is_game = Some(true);
            for (square, kind) in removed {
                if self.draft.setup.board[square.index()].take().map(|(_, kind)| kind) != Some(kind) {
                    return Err(ParseError::NothingToRemove { kind, square });
                }
            }
        } else if let Some((rank, cells)) = whole((digit, cells), text) {
            if std::mem::replace(&mut self.rows[usize::from(rank - 1)], true) {
                return Err(ParseError::RankTwice { rank });
            }
            if cells.len() != 9 {
                return Err(ParseError::RankWidth { rank, width: cells.len() });
            }
            Square::row(rank)
                .zip(cells)
                .try_for_each(|(square, cell)| cell.map_or(Ok(()), |piece| self.draft.put(square, piece)))?;
        } else if let Some((color, pieces)) = whole((sign, listed), text) {
            for piece in pieces {
                match piece {
                    Some((Some(square), kind)) => self.draft.put(square, (color, kind))?,
                    Some((None, kind)) if kind.is_promoted() => {
                        return Err(ParseError::PromotedInHand { kind });
                    }
                    Some((None, kind)) => self.draft.setup.give(color, kind, 1),
                    None if self.draft.holds_rest.replace(color) != Some(!color) => {}
                    None => return Err(ParseError::BothHoldRest),
                }
            }
        } else {
            return Err(ParseError::UnreadablePieces { text: text.into() });
        }
        Ok(())
    }
}
