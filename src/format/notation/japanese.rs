//! The Japanese words for pieces and numbers.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, one_of, u32 as number};
use nom::combinator::{consumed, map_opt, opt, value, verify};
use nom::multi::{fold_many1, many0};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::shogi::{Kind, Square};

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
/// One character for each kind, as in a diagram.
const SYMBOLS: [char; Kind::COUNT] =
    ['歩', '香', '桂', '銀', '角', '飛', '金', '玉', 'と', '杏', '圭', '全', '馬', '龍'];

const FULL_NAMES: [(&str, Kind); 14] = [
    ("歩兵", Kind::Pawn),
    ("香車", Kind::Lance),
    ("桂馬", Kind::Knight),
    ("銀将", Kind::Silver),
    ("金将", Kind::Gold),
    ("角行", Kind::Bishop),
    ("飛車", Kind::Rook),
    ("玉将", Kind::King),
    ("王将", Kind::King),
    ("と金", Kind::Tokin),
    ("龍馬", Kind::Horse),
    ("竜馬", Kind::Horse),
    ("龍王", Kind::Dragon),
    ("竜王", Kind::Dragon),
];

/// Turns full-width letters, digits and spaces into ASCII, so that parsers need know only one form.
pub(in crate::format) fn narrowed(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let narrow = |c: char| match c {
        '\u{3000}' | '\u{a0}' => ' ',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

pub(in crate::format) fn symbol(kind: Kind) -> char {
    SYMBOLS[kind.index()]
}

/// The name of a kind in a move.
pub(in crate::format) fn name(kind: Kind) -> String {
    match kind {
        Kind::PromotedLance | Kind::PromotedKnight | Kind::PromotedSilver => {
            format!("成{}", symbol(kind.unpromoted()))
        }
        _ => symbol(kind).into(),
    }
}

/// A number from 1 to 19 in kanji.
pub(in crate::format) fn numeral(number: u32) -> String {
    let units = (number % 10).checked_sub(1).map(|index| NUMERALS[index as usize]);
    (number >= 10).then_some('十').into_iter().chain(units).collect()
}

pub(in crate::format) fn square(square: Square) -> String {
    format!("{}{}", wide_digit(square.file()), numeral(square.rank().into()))
}

fn wide_digit(digit: u8) -> char {
    char::from_u32('０' as u32 + u32::from(digit)).unwrap_or('?')
}

fn one_character_kind(input: &str) -> IResult<&str, Kind> {
    map_opt(anychar, |c| match c {
        '王' => Some(Kind::King),
        '竜' => Some(Kind::Dragon),
        _ => Kind::ALL.into_iter().find(|&kind| symbol(kind) == c),
    })
    .parse(input)
}

/// A kind on a square of a diagram. No full name is read there, since `と金` is two squares.
pub(in crate::format) fn diagram_kind(input: &str) -> IResult<&str, Kind> {
    alt((preceded(char('成'), map_opt(one_character_kind, Kind::promoted)), one_character_kind)).parse(input)
}

/// A kind by its short or its full name, as `銀`, `銀将`, `成銀` or `成り銀`.
pub(in crate::format) fn kind(input: &str) -> IResult<&str, Kind> {
    fn named(input: &str) -> IResult<&str, Kind> {
        let full = FULL_NAMES.iter().find_map(|&(name, kind)| Some((input.strip_prefix(name)?, kind)));
        full.map_or_else(|| one_character_kind(input), Ok)
    }
    alt((preceded(alt((tag("成り"), tag("成"))), map_opt(named, Kind::promoted)), named)).parse(input)
}

/// A kanji or an ASCII digit from 1 to 9.
pub(in crate::format) fn unit(input: &str) -> IResult<&str, u8> {
    let kanji =
        map_opt(anychar, |c| NUMERALS.iter().position(|&numeral| numeral == c).map(|index| index as u8 + 1));
    // Katakana that look the same are often typed for 一 and 二.
    let lookalike = alt((value(1, one_of("ーｰ―")), value(2, one_of("ニﾆ"))));
    alt((kanji, lookalike, crate::format::sfen::digit)).parse(input)
}

/// A number in ASCII digits, or up to 99 in kanji.
pub(in crate::format) fn count(input: &str) -> IResult<&str, u32> {
    let tens = (opt(unit), char('十'), opt(unit))
        .map(|(tens, _, units)| tens.unwrap_or(1) * 10 + units.unwrap_or(0));
    alt((number, alt((tens, unit)).map(u32::from))).parse(input)
}

/// A length as people write it: `1525`, `1,525`, `千五百二十五` or `一五二五`.
pub(in crate::format) fn plies(input: &str) -> IResult<&str, usize> {
    let figure = || alt((unit, value(0, one_of("0〇○零")))).map(usize::from);
    let power = || alt((value(10, char('十')), value(100, char('百')), value(1000, char('千'))));
    let append = |number: usize, figure| number.saturating_mul(10).saturating_add(figure);
    let figures = || fold_many1(figure(), || 0, append);
    let group =
        preceded(char(','), verify(consumed(figures()), |(text, _): &(&str, _)| text.chars().count() == 3));
    let grouped = (figures(), many0(group)).map(|(first, groups)| {
        groups
            .iter()
            .fold(first, |number: usize, &(_, group)| number.saturating_mul(1000).saturating_add(group))
    });
    let term = (opt(figure()), power()).map(|(times, power)| times.unwrap_or(1) * power);
    let spelt = (fold_many1(term, || 0, |sum, term| sum + term), opt(figure()));
    alt((spelt.map(|(sum, units)| sum + units.unwrap_or(0)), grouped)).parse(input)
}

/// A name with its numbers in ASCII digits, by which 第２問 and 第二問 sort before 第１０問 and 第十問.
pub fn with_ascii_numbers(name: &str) -> String {
    let name = narrowed(name);
    let mut rest = name.as_str();
    let mut text = String::new();
    while let Some(first) = rest.chars().next() {
        let is_numeral = NUMERALS.contains(&first) || "十百千".contains(first);
        match plies(rest).ok().filter(|_| is_numeral) {
            Some((after, number)) => {
                text += &number.to_string();
                rest = after;
            }
            None => {
                text.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    text
}
