//! Piece lists, which is how a diagram goes in a mail: `攻方：53銀 16角　玉方：51玉　持駒：銀`, or
//! `Black: S5c, B1f In hand: S`. The text is narrowed.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while};
use nom::character::complete::{char, one_of, space0, u32 as number};
use nom::combinator::{opt, value, verify};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::diagram::{self, Held};
use super::line::{self, Owner};
use crate::format::error::{ParseError, ReadError};
use crate::format::notation::japanese::{self, narrowed};
use crate::format::notation::list::{REFERENCE_MARKS, summary};
use crate::format::notation::parse::{numeric_square, western_kind};
use crate::format::sfen::{self, whole};
use crate::shogi::{Color, Kind, Square};

/// A list must begin within so many lines.
const LINES_ABOVE: usize = 40;

#[derive(Default)]
pub(super) struct PieceList {
    /// The lines that it takes up, from 1.
    pub(super) lines: Range<usize>,
    /// What stands before it on its first line.
    pub(super) title: String,
    pub(super) board: Vec<(Square, Color, Kind)>,
    pub(super) hands: Vec<(Owner, Held)>,
    pub(super) stated_length: Option<usize>,
}

#[derive(Clone, Copy)]
enum SectionLabel {
    Side(Owner),
    Hand(Option<Owner>),
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ":/、,=()[]【】。.;▲△".contains(c) || REFERENCE_MARKS.contains(&c)
}

fn gap(input: &str) -> IResult<&str, &str> {
    take_while(is_separator).parse(input)
}

fn label(input: &str) -> IResult<&str, SectionLabel> {
    let word = tag_no_case;
    let owner = || {
        alt((
            line::owner,
            value(Owner::Side(Color::Black), alt((word("black"), word("sente")))),
            value(Owner::Side(Color::White), alt((word("white"), word("gote")))),
            value(Owner::Attacker, word("attacker")),
            value(Owner::Defender, alt((word("defender"), word("defence"), word("defense")))),
        ))
    };
    let hand = || alt((tag("持駒"), tag("持ち駒"), word("pieces in hand"), word("in hand"), word("hand")));
    let of = || (opt(alt((tag("の"), tag("'s")))), space0);
    alt((
        terminated(owner(), (of(), hand())).map(|owner| SectionLabel::Hand(Some(owner))),
        terminated(owner(), opt((of(), alt((tag("配置"), tag("駒")))))).map(SectionLabel::Side),
        value(SectionLabel::Hand(None), hand()),
    ))
    .parse(input)
}

/// What stands before the first label, and each label with the text after it.
fn sections(text: &str) -> (&str, Vec<(SectionLabel, &str)>) {
    let mut labels = Vec::new();
    let mut free = 0;
    for (start, _) in text.char_indices() {
        if let Some((rest, label)) = label(&text[start..]).ok().filter(|_| start >= free) {
            free = text.len() - rest.len();
            labels.push((start, free, label));
        }
    }
    let mut ends = labels.iter().map(|&(start, ..)| start).chain([text.len()]);
    let before = &text[..ends.next().unwrap_or(0)];
    let body = |(&(_, start, label), end): (&(usize, usize, SectionLabel), usize)| {
        (label, text[start..end].trim_matches(is_separator))
    };
    (before, labels.iter().zip(ends).map(body).collect())
}

/// Pieces such as `41・61銀 16角` or `S4a, 6a, B1f`.
fn pieces(text: &str) -> Option<Vec<(Square, Kind)>> {
    let in_japanese = (many1(preceded(gap, numeric_square)), space0, japanese::kind)
        .map(|(squares, _, kind)| (kind, squares));
    let square = preceded((gap, opt(char('-'))), alt((sfen::square, numeric_square)));
    let in_western = (preceded(gap, western_kind), many1(square));
    let groups = whole(terminated(many0(alt((in_japanese, in_western))), gap), text)?;
    Some(
        groups
            .into_iter()
            .flat_map(|(kind, squares)| squares.into_iter().map(move |square| (square, kind)))
            .collect(),
    )
}

fn hand(text: &str) -> Result<Held, ParseError> {
    let kind = || verify(western_kind, |kind| Kind::IN_HAND.contains(kind));
    let count_first = (opt(terminated(number, (space0, opt(char('x')), space0))), kind())
        .map(|(count, kind)| (kind, count.unwrap_or(1)));
    let count_last = (kind(), opt(preceded((space0, opt(one_of("x×")), space0), number)))
        .map(|(kind, count)| (kind, count.unwrap_or(1)));
    let words = text.to_lowercase();
    if ["none", "nothing"].contains(&words.as_str()) {
        return Ok(Some(Vec::new()));
    }
    if words.split_whitespace().any(|word| ["all", "rest", "remaining"].contains(&word)) {
        return Ok(None);
    }
    let western = whole(many1(terminated(count_first, gap)), text)
        .or_else(|| whole(many1(terminated(count_last, gap)), text));
    western.map_or_else(|| diagram::read_hand(text), |pieces| Ok(Some(pieces)))
}

fn has_pieces(text: &str) -> bool {
    pieces(text).is_some_and(|pieces| !pieces.is_empty())
}

/// Whether a line is made of a side's pieces. With ▲ or △ it is moves.
fn is_line_of_pieces(line: &str) -> bool {
    has_pieces(line) && !line.contains(['▲', '△'])
}

/// The index of the first line that gives a side's pieces. They may stand on the line below the label.
///
/// A game's headers `先手：` and `後手：` are labels too, and what follows them may read as pieces: a
/// player who is called `K17`, or the first moves. So under those labels it takes more to make a list.
fn first_line(lines: &[String]) -> Option<usize> {
    let mut first = None;
    let mut kinds = Vec::new();
    let mut has_hand = false;
    let mut is_surely_list = false;
    for (index, line) in
        lines.iter().enumerate().take(LINES_ABOVE).filter(|(_, it)| !it.starts_with(['*', '#']))
    {
        for (label, body) in sections(line).1 {
            let SectionLabel::Side(owner) = label else {
                has_hand |= hand(body).is_ok();
                continue;
            };
            let below = lines.get(index + 1).filter(|next| body.is_empty() && is_line_of_pieces(next));
            let placed = pieces(below.map_or(body, String::as_str)).unwrap_or_default();
            if !placed.is_empty() {
                first = first.or(Some(index));
                is_surely_list |= !matches!(owner, Owner::Side(_)) || below.is_none() && placed.len() > 1;
                kinds.extend(placed.into_iter().map(|(_, kind)| kind));
            }
        }
    }
    first.filter(|_| is_surely_list || kinds.contains(&Kind::King) && (has_hand || kinds.len() > 1))
}

/// The lines of a list, given its first line with pieces.
fn extent(lines: &[String], first: usize) -> Result<Range<usize>, ReadError> {
    let starts_with_label = |line: &String| {
        label(line.trim_start_matches(is_separator)).is_ok() && line::turn_line(line).is_none()
    };
    let is_hand = |line: &&String| matches!(label(line), Ok((_, SectionLabel::Hand(_))));
    let start = first - lines[..first].iter().rev().take_while(is_hand).count();
    let mut end = first + 1;
    for (index, line) in lines.iter().enumerate().skip(end).filter(|(_, line)| !line.is_empty()) {
        if starts_with_label(line) {
            end = index + 1;
        } else if !is_line_of_pieces(line) {
            break;
        } else if lines[end - 1].ends_with([':', ',', '、', '・'])
            || sections(&lines[end - 1]).1.last().is_some_and(|it| it.1.is_empty())
        {
            end = index + 1;
        }
    }
    // Bare moves right under a side's pieces look just like more of its pieces.
    let ends_with_side =
        matches!(sections(&lines[start..end].join(" ")).1.last(), Some((SectionLabel::Side(_), _)));
    match lines.get(end).filter(|line| ends_with_side && is_line_of_pieces(line)) {
        Some(line) => Err(ReadError::new(end + 1, ParseError::PiecesOrMoves { text: line.as_str().into() })),
        None => Ok(start..end),
    }
}

fn first_lines(text: &str) -> Vec<String> {
    text.lines().take(2 * LINES_ABOVE).map(|line| narrowed(line).trim().to_owned()).collect()
}

pub(in crate::format) fn has_piece_list(text: &str) -> bool {
    first_line(&first_lines(text)).is_some()
}

/// The piece list in a text, if it has one.
pub(super) fn find(text: &str) -> Result<Option<PieceList>, ReadError> {
    let lines = first_lines(text);
    let Some(first) = first_line(&lines) else { return Ok(None) };
    let extent = extent(&lines, first)?;
    let list =
        read(&lines[extent.clone()].join(" ")).map_err(|error| ReadError::new(extent.start + 1, error))?;
    Ok(Some(PieceList { lines: extent.start + 1..extent.end + 1, ..list }))
}

fn read(text: &str) -> Result<PieceList, ParseError> {
    let text = text.trim_end_matches(is_separator);
    let last_word = text.rsplit(is_separator).next().unwrap_or_default();
    let stated_length = summary(last_word).flatten();
    let (title, sections) = sections(&text[..text.len() - stated_length.map_or(0, |_| last_word.len())]);
    let mut list = PieceList {
        title: title.trim_matches(is_separator).to_owned(),
        stated_length,
        ..PieceList::default()
    };
    let unowned = sections.iter().filter(|(label, _)| matches!(label, SectionLabel::Hand(None))).count();
    let mut side = Owner::Attacker;
    for (label, body) in sections {
        match label {
            SectionLabel::Side(owner) => {
                side = owner;
                let color = if matches!(owner, Owner::Attacker | Owner::Side(Color::Black)) {
                    Color::Black
                } else {
                    Color::White
                };
                let none = matches!(hand(body), Ok(Some(held)) if held.is_empty()).then(Vec::new);
                let pieces = pieces(body)
                    .or(none)
                    .ok_or_else(|| ParseError::UnreadablePieces { text: body.into() })?;
                list.board.extend(pieces.into_iter().map(|(square, kind)| (square, color, kind)));
            }
            SectionLabel::Hand(owner) => {
                let held = hand(body)?;
                // By custom the only hand that is listed is the attacker's, wherever it stands.
                let usual = if held.is_some() { Owner::Attacker } else { Owner::Defender };
                list.hands.push((owner.unwrap_or(if unowned > 1 { side } else { usual }), held));
            }
        }
    }
    Ok(list)
}
