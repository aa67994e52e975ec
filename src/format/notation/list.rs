//! Reading a line of moves as magazines and blogs print it. The text is narrowed.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{char, digit1, one_of, satisfy, space0, space1};
use nom::combinator::{consumed, opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::japanese::plies;
use super::parse::any_move;
use super::written::MoveText;

/// The marks that stand between moves or point to a note, and that begin the note itself.
pub(in crate::format) const REFERENCE_MARKS: [char; 9] = ['※', '・', '･', '·', '•', '†', '☆', '★', '◎'];

/// What stands between moves and says nothing about them: punctuation, a mark of praise, and
/// anything in brackets, such as a note's letter or another defence.
fn gap(input: &str) -> IResult<&str, usize> {
    let punctuation =
        satisfy(|c| c.is_whitespace() || ",.、､;。｡!?‼⁉→⇒…/".contains(c) || REFERENCE_MARKS.contains(&c));
    // One digit by itself is the number of a note, and no square.
    let numbered_mark = recognize((char('※'), one_of("123456789"), one_of(" ,、")));
    let bracketed = |open, close: &'static str| delimited(char(open), opt(is_not(close)), tag(close));
    let brackets =
        alt((bracketed('(', ")"), bracketed('[', "]"), bracketed('〔', "〕"), bracketed('【', "】")));
    let remark = verify(recognize(brackets), |text: &str| !text.contains('\n'));
    many0_count(alt((numbered_mark, recognize(punctuation), remark, tag("以下")))).parse(input)
}

/// The moves with their own text, and the rest from the first thing that is none.
pub(in crate::format) fn move_list(mut input: &str) -> (Vec<(&str, MoveText)>, &str) {
    let mut moves = Vec::new();
    let number = || opt((digit1, char('.'), gap));
    // A capital that stands by itself is the letter of a note.
    let marked = || preceded((satisfy(|c| c.is_ascii_uppercase()), space1), consumed(any_move));
    while let Ok((rest, mv)) = preceded((gap, number()), alt((consumed(any_move), marked()))).parse(input) {
        moves.push(mv);
        input = rest;
    }
    (moves, gap(input).map_or(input, |(rest, _)| rest))
}

/// If the text begins by summing the moves up, as `まで21手詰` does: the ply of the mate, if it names one.
pub(in crate::format) fn summary(text: &str) -> Option<Option<usize>> {
    let opening = alt((tag::<_, _, ()>("まで"), tag("迄"), tag("以上"))).parse(text);
    let length = preceded((opt(one_of("、,の")), space0), plies);
    let mate = (space0, char('手'), opt(one_of("での")), space0, opt(char('即')), char('詰'));
    let ply =
        (length, mate).parse(opening.as_ref().map_or(text, |(rest, _)| rest)).ok().map(|(_, (ply, _))| ply);
    (opening.is_ok() || ply.is_some()).then_some(ply)
}
