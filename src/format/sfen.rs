//! SFEN positions and USI moves.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, satisfy, u32 as number};
use nom::combinator::{all_consuming, map_opt, opt, value};
use nom::multi::{fold_many1, many1};
use nom::{IResult, Parser};

use super::ending::ending_named;
use super::error::ParseError;
use crate::shogi::{Color, Kind, Move, Position, Setup, Square};

pub(super) const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -";

/// Runs `parser` on the whole of `text`.
pub(super) fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    text: &'a str,
) -> Option<T> {
    all_consuming(parser).parse(text).ok().map(|(_, output)| output)
}

fn letter(input: &str) -> IResult<&str, (Color, Kind)> {
    map_opt(anychar, |letter| {
        let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
        Some((color, Kind::from_letter(letter.to_ascii_uppercase())?))
    })
    .parse(input)
}

pub(super) fn digit(input: &str) -> IResult<&str, u8> {
    satisfy(|c| matches!(c, '1'..='9')).map(|c| c as u8 - b'0').parse(input)
}

/// A piece, or a run of empty squares, with the number of squares it fills.
type SquareRun = (Option<(Color, Kind)>, u8);

fn cells(input: &str) -> IResult<&str, SquareRun> {
    let promoted = map_opt((char('+'), letter), |(_, (color, kind))| Some((color, kind.promoted()?)));
    alt((digit.map(|run| (None, run)), alt((promoted, letter)).map(|piece| (Some(piece), 1)))).parse(input)
}

pub(super) fn square(input: &str) -> IResult<&str, Square> {
    let rank = satisfy(|c| matches!(c, 'a'..='i')).map(|c| c as u8 - b'a' + 1);
    map_opt((digit, rank), |(file, rank)| Square::new(file, rank)).parse(input)
}

pub(super) fn usi_move(input: &str) -> IResult<&str, Move> {
    let held = map_opt(anychar, |letter| Kind::from_letter(letter).filter(|&kind| kind != Kind::King));
    alt((
        (held, char('*'), square).map(|(kind, _, to)| Move::drop(kind, to)),
        (square, square, opt(char('+'))).map(|(from, to, plus)| Move::board(from, to, plus.is_some())),
    ))
    .parse(input)
}

fn read_board(text: &str, setup: &mut Setup) -> Result<(), ParseError> {
    let ranks = text.split('/').count();
    if ranks != 9 {
        return Err(ParseError::RankCount { ranks });
    }
    for (rank, row) in (1..).zip(text.split('/')) {
        let place = |width: usize, (piece, run): SquareRun| {
            if let Some(at) =
                u8::try_from(width).ok().and_then(|left| Square::new(9u8.saturating_sub(left), rank))
            {
                setup.board[at.index()] = piece;
            }
            width + usize::from(run)
        };
        let width = whole(fold_many1(cells, || 0, place), row)
            .ok_or_else(|| ParseError::UnreadableRank { rank, text: row.into() })?;
        if width != 9 {
            return Err(ParseError::RankWidth { rank, width });
        }
    }
    Ok(())
}

/// Reads the board, the turn and the hands, and skips a move number.
pub(super) fn read_setup<'a>(mut fields: impl Iterator<Item = &'a str>) -> Result<Setup, ParseError> {
    let mut setup = Setup::EMPTY;
    read_board(fields.next().ok_or(ParseError::NoBoardField)?, &mut setup)?;
    setup.turn = match fields.next().ok_or(ParseError::NoTurnField)? {
        "b" => Color::Black,
        "w" => Color::White,
        other => return Err(ParseError::UnreadableTurn { text: other.into() }),
    };
    let hands = fields.next().ok_or(ParseError::NoHandsField)?;
    let held = whole(alt((value(Vec::new(), tag("-")), many1((opt(number), letter)))), hands)
        .ok_or_else(|| ParseError::UnreadableHand { text: hands.into() })?;
    for (count, (color, kind)) in held {
        setup.give(color, kind, count.unwrap_or(1));
    }
    let mut rest = fields.enumerate();
    match rest.find(|(at, field)| *at > 0 || !field.bytes().all(|byte| byte.is_ascii_digit())) {
        Some((_, extra)) => Err(ParseError::Unexpected { text: extra.into() }),
        None => Ok(setup),
    }
}

fn read_move(text: &str) -> Result<Move, ParseError> {
    whole(usi_move, text).ok_or_else(|| ParseError::NotUsiMove { text: text.into() })
}

/// The pieces, which may form no position; the moves; and the word that ends them, such as `resign`.
pub(super) fn read_game(text: &str) -> Result<(Setup, Vec<Move>, Option<&str>), ParseError> {
    let mut words = text.split_whitespace();
    let ending = words.clone().next_back().filter(|word| ending_named(word).is_some());
    if ending.is_some() {
        words.next_back();
    }
    let mut words = words.peekable();
    words.next_if_eq(&"position");
    words.next_if_eq(&"sfen");
    let start = words.next_if_eq(&"startpos").map_or("", |_| START);
    let fields = start.split_whitespace().chain(words.by_ref().take_while(|&word| word != "moves"));
    let setup = read_setup(fields).map_err(|error| ParseError::MalformedSfen(Box::new(error)))?;
    Ok((setup, words.map(read_move).collect::<Result<_, _>>()?, ending))
}

impl Position {
    /// Reads what follows `position` in USI: `startpos` or an SFEN, then perhaps `moves ...`.
    /// The words `position` and `sfen` may be present or not. The moves are not yet played, and a
    /// last word such as `resign` is passed over.
    ///
    /// # Errors
    /// If the text is malformed or the starting position is invalid.
    pub fn parse_with_moves(text: &str) -> Result<(Self, Vec<Move>), ParseError> {
        let (setup, moves, _) = read_game(text)?;
        Ok((setup.try_into()?, moves))
    }
}

/// Reads as [`Position::parse_with_moves`] does, and plays the moves.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut position, moves) = Self::parse_with_moves(text)?;
        moves.into_iter().try_for_each(|mv| position.play(mv))?;
        Ok(position)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_move(text)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup().fmt(f)
    }
}

/// Its SFEN.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut board = String::with_capacity(100);
        for rank in 1..=9 {
            let mut empty = 0;
            let run = |empty: u8| (empty > 0).then_some(char::from(b'0' + empty));
            for square in Square::row(rank) {
                match self.piece_at(square) {
                    Some((color, kind)) => {
                        board.extend(run(std::mem::take(&mut empty)));
                        board.extend(kind.is_promoted().then_some('+'));
                        let letter = kind.letter();
                        board.push(if color == Color::Black { letter } else { letter.to_ascii_lowercase() });
                    }
                    None => empty += 1,
                }
            }
            board.extend(run(empty));
            board.push(if rank < 9 { '/' } else { ' ' });
        }
        let mut hands = String::new();
        for color in Color::BOTH {
            for (kind, count) in self.hand(color) {
                hands.extend((count > 1).then(|| count.to_string()));
                hands.push(if color == Color::Black {
                    kind.letter()
                } else {
                    kind.letter().to_ascii_lowercase()
                });
            }
        }
        let turn = if self.turn == Color::Black { 'b' } else { 'w' };
        write!(f, "{board}{turn} {} 1", if hands.is_empty() { "-" } else { &hands })
    }
}
