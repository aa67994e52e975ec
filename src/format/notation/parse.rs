//! Reading one move, in any notation.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{anychar, char, one_of, satisfy, space0};
use nom::combinator::{consumed, map_opt, opt, peek, value, verify};
use nom::multi::many_m_n;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::japanese;
use super::written::MoveText;
use crate::format::sfen::{self, digit};
use crate::shogi::{Color, Kind, Square};

pub(in crate::format) fn side_mark(input: &str) -> IResult<&str, Color> {
    alt((value(Color::Black, one_of("▲☗▼")), value(Color::White, one_of("△☖▽")))).parse(input)
}

pub(in crate::format) fn numeric_square(input: &str) -> IResult<&str, Square> {
    map_opt((digit, japanese::unit), |(file, rank)| Square::new(file, rank)).parse(input)
}

fn bracketed_origin(input: &str) -> IResult<&str, Option<Square>> {
    // Some programs give a drop the origin 00.
    opt(delimited(char('('), alt((numeric_square.map(Some), value(None, tag("00")))), char(')')))
        .map(Option::flatten)
        .parse(input)
}

/// The letter of a note on a variation or a try.
pub(in crate::format) fn note_letter(input: &str) -> IResult<&str, char> {
    satisfy(|c| c.is_ascii_alphabetic() || matches!(c, 'ァ'..='ヶ' | '①'..='⓿' | '㋐'..='㋾')).parse(input)
}

/// What the last word of a Japanese move says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Promotes,
    Declines,
    Drops,
    Blocks,
    /// A block by any drop.
    DropsBlock,
}

/// The words as they are printed, and as they are spoken.
fn action(input: &str) -> IResult<&str, Action> {
    alt((
        value(Action::Declines, alt((tag("不成り"), tag("不成"), tag("成らず"), tag("ならず"), tag("生")))),
        value(Action::Promotes, alt((tag("成り"), tag("成る"), tag("成"), tag("なり")))),
        value(Action::DropsBlock, alt((tag("打合い"), tag("打合")))),
        value(Action::Drops, alt((tag("打ち"), tag("打つ"), tag("打"), tag("うち")))),
        value(
            Action::Blocks,
            alt((tag("合い駒"), tag("合い"), tag("合駒"), tag("合"), tag("中合い"), tag("中合"))),
        ),
    ))
    .parse(input)
}

/// A word that tells like pieces apart, without the kana that it is spoken with, as in `上がる`.
fn hint(input: &str) -> IResult<&str, char> {
    let kana = (opt(char('が')), one_of("るりくきぐ"));
    terminated(one_of("右左直上引寄行入下"), opt(kana)).parse(input)
}

fn japanese_move(input: &str) -> IResult<&str, MoveText> {
    // In `同 62銀` the space ends the move, but in `同 銀` it does not.
    let same = || (one_of("同仝"), opt(tag("じく")), opt((space0, peek(japanese::kind))));
    let target = alt(((numeric_square, opt(same())).map(|(to, _)| Some(to)), value(None, same())));
    let ending = opt(alt((action, delimited(char('('), action, char(')')))));
    // 駒 stands for a piece that is not known, in a move that is kept though it cannot be played.
    let unknown = (char('駒'), peek((opt(char('成')), verify(bracketed_origin, Option::is_some))));
    let piece = alt((consumed(japanese::kind.map(Some)), consumed(value(None, unknown))));
    let whole = (target, opt(piece), many_m_n(0, 2, hint), ending, bracketed_origin);
    // Only 同 and 合 may go without a piece.
    verify(whole, |(to, kind, _, ending, _)| {
        kind.is_some() || to.is_none() || matches!(ending, Some(Action::Blocks | Action::DropsBlock))
    })
    .map(|(to, named, hints, ending, from)| MoveText {
        to,
        kind: named.and_then(|(_, kind)| kind),
        from,
        blocks: matches!(ending, Some(Action::Blocks | Action::DropsBlock)),
        drops: match ending {
            Some(Action::Drops | Action::DropsBlock) => Some(true),
            Some(Action::Blocks) | None if hints.is_empty() => None,
            _ => Some(false),
        },
        promotes: ending == Some(Action::Promotes),
        hints,
        prefers_forward: named.is_some_and(|(name, _)| name == "角行"),
        ..MoveText::default()
    })
    .parse(input)
}

/// A kind by its letter, as `S` or `+B`.
pub(in crate::format) fn western_kind(input: &str) -> IResult<&str, Kind> {
    let letter = || map_opt(anychar, Kind::from_letter);
    alt((preceded(char('+'), map_opt(letter(), Kind::promoted)), letter())).parse(input)
}

fn western_move(input: &str) -> IResult<&str, MoveText> {
    let square = || alt((sfen::square, numeric_square));
    let origin = (bracketed_origin, opt(square())).map(|(bracketed, bare)| bracketed.or(bare));
    let target =
        alt(((one_of("-x*'"), square()).map(|(how, to)| (how, Some(to))), char('x').map(|how| (how, None))));
    let bare = square().map(|to| (None, (' ', Some(to))));
    (western_kind, alt(((origin, target), bare)), bracketed_origin, opt(one_of("+=")), bracketed_origin)
        .map(|(kind, (before, (how, to)), between, ending, after)| MoveText {
            to,
            kind: Some(kind),
            from: before.or(between).or(after),
            drops: (how != ' ').then_some(matches!(how, '*' | '\'')),
            promotes: ending == Some('+'),
            ..MoveText::default()
        })
        .parse(input)
}

/// `any block on 6e`, which is an English manuscript's `65合`.
fn any_block(input: &str) -> IResult<&str, MoveText> {
    let drops = alt((value(None, tag("block")), value(Some(true), tag("drop"))));
    (tag_no_case("any "), drops, tag(" on "), alt((sfen::square, numeric_square)))
        .map(|(_, drops, _, to)| MoveText { to: Some(to), drops, blocks: true, ..MoveText::default() })
        .parse(input)
}

/// A move in any notation, in narrowed text.
pub(in crate::format) fn any_move(input: &str) -> IResult<&str, MoveText> {
    // A magazine letters its notes, so `B23銀` is a silver's move and not a bishop's.
    let lettered = preceded((note_letter, space0, opt(side_mark)), japanese_move);
    let usi = sfen::usi_move.map(MoveText::from);
    (opt(side_mark), space0, alt((usi, japanese_move, lettered, any_block, western_move)))
        .map(|(color, _, text)| MoveText { color, ..text })
        .parse(input)
}
