//! Reading CSA records.

use nom::branch::alt;
use nom::bytes::complete::{tag, take};
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{eof, map_opt, value};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::cause::{Cause, ReadError};
use super::handicap;
use super::move_text::{MoveText, numeric_square};
use super::record::Draft;
use super::sfen::{digit, whole};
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
    preceded(char('P'), alt((even, (digit, space0, one_of("*+-")).map(drop), (sign, place).map(drop))))
        .parse(input)
}

pub(super) fn is_csa(text: &str) -> bool {
    text.lines()
        .any(|line| line.is_ascii() && line.split(',').any(|statement| placing(statement.trim()).is_ok()))
}

/// Reads the records of a file, where lines of `/` separate several. Each comes with its first line.
pub(super) fn read(text: &str) -> Vec<(usize, Result<Draft, ReadError>)> {
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim)).collect();
    let records = lines.split(|&(_, line)| line == "/");
    records
        .filter_map(|lines| Some((lines.iter().find(|(_, line)| !line.is_empty())?.0, read_one(lines))))
        .collect()
}

fn read_one(lines: &[(usize, &str)]) -> Result<Draft, ReadError> {
    let mut reader = Reader { draft: Draft::new(), rows: [false; 9], placed: false, over: false };
    for &(at, line) in lines {
        // Commas separate statements, but are plain text in comments and headers.
        let whole_line = line.starts_with(['\'', '$', 'N']);
        for statement in line.split(|c| c == ',' && !whole_line) {
            reader.statement(at, statement.trim()).map_err(|cause| ReadError::new(at, cause))?;
        }
    }
    match reader.rows.iter().position(|&seen| !seen) {
        Some(rank) if reader.rows.contains(&true) => {
            Err(ReadError::new(reader.draft.setup_line, Cause::RankMissing { rank: rank as u8 + 1 }))
        }
        _ => Ok(reader.draft),
    }
}

struct Reader {
    draft: Draft,
    rows: [bool; 9],
    /// Whether any statement has placed pieces.
    placed: bool,
    over: bool,
}

impl Reader {
    fn statement(&mut self, at: usize, text: &str) -> Result<(), Cause> {
        let draft = &mut self.draft;
        if text.is_empty() || text.starts_with(['\'', 'V', 'T', '\u{1a}']) {
        } else if let Some((name, value)) = text.strip_prefix('$').and_then(|header| header.split_once(':')) {
            let name = HEADERS.iter().find(|(csa, _)| *csa == name).map_or(name, |(_, kif)| kif);
            draft.headers.push((name.to_owned(), value.to_owned()));
        } else if let Ok((player, color)) = preceded(char('N'), sign).parse(text) {
            draft
                .headers
                .push((if color == Color::Black { "先手" } else { "後手" }.to_owned(), player.to_owned()));
        } else if let Some(pieces) = text.strip_prefix('P') {
            if !draft.moves.is_empty() {
                return Err(Cause::LatePlacement);
            }
            self.place(pieces)?;
            if !std::mem::replace(&mut self.placed, true) {
                self.draft.setup_line = at;
            }
        } else if let Some(color) = whole(sign, text).filter(|_| draft.turn.is_none()) {
            draft.turn = Some(color);
        } else if text.starts_with('%') {
            self.over = true;
        } else if !text.starts_with(['+', '-']) {
            return Err(Cause::UnknownLine { text: text.into() });
        } else if !self.over {
            draft.push_move(at, text, whole(csa_move, text));
        }
        Ok(())
    }

    fn put(&mut self, square: Square, piece: (Color, Kind)) -> Result<(), Cause> {
        match self.draft.setup.board[square.index()].replace(piece) {
            Some(_) => Err(Cause::SquareTwice { square }),
            None => Ok(()),
        }
    }

    /// A statement that starts with `P`, without that letter.
    fn place(&mut self, text: &str) -> Result<(), Cause> {
        let cells = many0(preceded(space0, alt((value(None, char('*')), (sign, kind).map(Some)))));
        let listed = many0(preceded(space0, alt((value(None, tag("00AL")), (place, kind).map(Some)))));
        if let Some(removed) =
            whole(preceded(char('I'), many0((numeric_square, kind))), text).filter(|_| !self.placed)
        {
            self.draft.setup = handicap::even();
            self.draft.is_game = Some(true);
            for (square, kind) in removed {
                if self.draft.setup.board[square.index()].take().map(|(_, kind)| kind) != Some(kind) {
                    return Err(Cause::NothingToRemove { kind, square });
                }
            }
        } else if let Some((rank, cells)) = whole((digit, cells), text) {
            if std::mem::replace(&mut self.rows[usize::from(rank - 1)], true) {
                return Err(Cause::RankTwice { rank });
            }
            if cells.len() != 9 {
                return Err(Cause::RankWidth { rank, width: cells.len() });
            }
            Square::row(rank)
                .zip(cells)
                .try_for_each(|(square, cell)| cell.map_or(Ok(()), |piece| self.put(square, piece)))?;
        } else if let Some((color, pieces)) = whole((sign, listed), text) {
            for piece in pieces {
                match piece {
                    Some((Some(square), kind)) => self.put(square, (color, kind))?,
                    Some((None, kind)) if kind.is_promoted() => {
                        return Err(Cause::PromotedInHand { kind });
                    }
                    Some((None, kind)) => self.draft.setup.give(color, kind, 1),
                    None if self.draft.holds_rest.replace(color) != Some(!color) => {}
                    None => return Err(Cause::BothHoldRest),
                }
            }
        } else {
            return Err(Cause::UnreadablePieces { text: text.into() });
        }
        Ok(())
    }
}
