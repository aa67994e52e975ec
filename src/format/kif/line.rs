//! The kinds of line in KIF, KI2 and BOD. The text is narrowed, unless a parser says otherwise.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case};
use nom::character::complete::{char, one_of, space0, space1, usize as number};
use nom::combinator::{consumed, opt, peek, rest, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::format::error::ParseError;
use crate::format::notation::japanese::plies;
use crate::format::notation::parse::{any_move, side_mark};
use crate::format::notation::written::MoveText;
use crate::format::sfen::whole;
use crate::shogi::{Color, Square};

/// Whom a line of the file names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Side(Color),
    Attacker,
    Defender,
}

pub(super) fn owner(input: &str) -> IResult<&str, Owner> {
    alt((
        value(Owner::Side(Color::Black), alt((tag("先手"), tag("下手")))),
        value(Owner::Side(Color::White), alt((tag("後手"), tag("上手")))),
        value(Owner::Attacker, alt((tag("攻方"), tag("攻め方"), tag("詰方"), tag("詰め方")))),
        value(Owner::Defender, alt((tag("玉方"), tag("受方"), tag("受け方")))),
    ))
    .parse(input)
}

/// The start of a hand line, up to its pieces.
pub(super) fn hand_label(input: &str) -> IResult<&str, Owner> {
    let word = (char('持'), opt(char('ち')), char('駒'), space0, opt(char(':')));
    (opt(side_mark), opt(owner), space0, opt(char('の')), word)
        .map(|(mark, owner, ..)| owner.or(mark.map(Owner::Side)).unwrap_or(Owner::Attacker))
        .parse(input)
}

pub(super) fn turn_line(line: &str) -> Option<Owner> {
    let labelled =
        (tag("手番"), space0, char(':'), space0, owner, opt(char('番'))).map(|(.., owner, _)| owner);
    whole(
        alt((labelled, (owner, opt(tag("の手")), char('番'), opt((space1, rest))).map(|(owner, ..)| owner))),
        line,
    )
}

/// The number of a move, and its text, in a line that is not narrowed: only the width of the digits
/// tells `1７六歩` from a square.
pub(super) fn numbered(line: &str) -> Option<(usize, &str)> {
    let gap = peek(one_of::<_, _, ()>(" \t\u{3000}１２３４５６７８９同仝▲△▼▽☗☖"));
    (number, opt(char('.')), gap).parse(line).ok().map(|(text, (ply, ..))| (ply, text.trim_start()))
}

/// The move of a numbered line. Its time, the mark of a variation and a comment may follow.
pub(in crate::format) fn numbered_move(text: &str) -> Result<MoveText, ParseError> {
    // The line holds one move, so no space within it means anything.
    let packed: String = text.split_whitespace().collect();
    let time = delimited(char('('), opt(is_not(")")), char(')'));
    let trailer = (many0_count(time), opt(char('+')), opt((one_of("#*"), rest)));
    let parsed = (consumed(any_move), trailer).parse(&packed);
    match parsed {
        Ok(("", ((_, mv), _))) => Ok(mv),
        Ok((rest, ((mv, _), _))) => Err(ParseError::UnreadableAfterMove { text: rest.into(), mv: mv.into() }),
        Err(_) => Err(ParseError::UnreadableMove { text: text.split("  ").next().unwrap_or(text).into() }),
    }
}

/// The clock columns of a numbered line, and the comment after them.
pub(super) fn clock_and_comment(text: &str) -> (Option<&str>, Option<&str>) {
    let comment = text.split_once('#').or_else(|| text.rsplit_once(") *")).map(|(_, comment)| comment.trim());
    let text = text.split('#').next().unwrap_or(text);
    let start = text.find(':').and_then(|colon| text[..colon].rfind('('));
    (start.zip(text.rfind(')')).and_then(|(start, end)| text.get(start..=end)), comment)
}

/// A line of moves without a label such as `作意：` before them.
pub(super) fn unlabelled(line: &str) -> &str {
    let label = alt((
        tag("作意手順"),
        tag("作意"),
        tag("解答"),
        tag("正解"),
        tag("手順"),
        tag("答え"),
        tag_no_case("solution"),
    ));
    (label, space0, opt(one_of(":/")), space0, peek(any_move)).parse(line).map_or(line, |(moves, _)| moves)
}

/// `手数＝40 ▲５二角成 まで`: the plies before the diagram, and where the last of them went.
pub(super) fn played_before(line: &str) -> Option<(usize, Option<Square>)> {
    let (_, (_, _, _, _, plies, _, last)) =
        (tag("手数"), space0, char('='), space0, plies, space0, opt(any_move)).parse(line).ok()?;
    Some((plies, last.and_then(|mv| mv.to)))
}

/// The first ply of the variation that `変化：3手` begins.
pub(super) fn variation(line: &str) -> Option<usize> {
    preceded((tag("変化"), space0, char(':'), space0), plies).parse(line).ok().map(|(_, ply)| ply)
}
