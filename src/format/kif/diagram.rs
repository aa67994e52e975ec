//! Board diagrams: the rows and hands of BOD, which KIF and KI2 share, and a Western one.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{opt, rest, value, verify};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use crate::format::error::ParseError;
use crate::format::notation::Notation;
use crate::format::notation::japanese::{self, numeral, symbol};
use crate::format::sfen::whole;
use crate::shogi::{Color, Kind, Position, Setup, Square};

const FRAME: &str = "+---------------------------+\n";

/// Reads a narrowed row such as `|v香 ・ ... 玉|一`, which must be the row of `rank`.
pub(super) fn read_row(line: &str, rank: u8) -> Result<Vec<Option<(Color, Kind)>>, ParseError> {
    let piece = (opt(one_of("vV^+")), japanese::diagram_kind).map(|(mark, kind)| {
        Some((if matches!(mark, Some('v' | 'V')) { Color::White } else { Color::Black }, kind))
    });
    let cells = many0(preceded(space0, alt((value(None, one_of("・･·.")), piece))));
    let row = (char('|'), cells, space0, opt(char('|')), space0, opt(japanese::unit), rest);
    // What stands to the right of the frame is a remark.
    let (_, cells, _, _, _, label, _) = whole(row, line)
        .filter(|(_, _, _, frame, _, _, remark)| frame.is_some() || remark.is_empty())
        .ok_or_else(|| ParseError::UnreadableRank { rank, text: line.into() })?;
    match label {
        Some(label) if label != rank => Err(ParseError::RankMissing { rank }),
        _ if cells.len() != 9 => Err(ParseError::RankWidth { rank, width: cells.len() }),
        _ => Ok(cells),
    }
}

/// The kinds in a hand with their counts. `None` stands for all the remaining pieces.
pub(super) type Held = Option<Vec<(Kind, u32)>>;

/// Reads a narrowed hand such as `角 歩十六`.
pub(super) fn read_hand(text: &str) -> Result<Held, ParseError> {
    let text = text.trim();
    let all = (
        opt(alt((tag("残り"), tag("残")))),
        opt(char('の')),
        opt(char('駒')),
        space0,
        opt(alt((tag("全部"), tag("全て"), tag("すべて")))),
    );
    if whole(all, text).is_some_and(|(left, .., all)| left.or(all).is_some()) {
        return Ok(None);
    }
    let gap = take_while(|c: char| c.is_whitespace() || ",、・".contains(c));
    let kind = verify(japanese::kind, |kind| Kind::IN_HAND.contains(kind));
    let count = opt(terminated(preceded((space0, opt(one_of("x×"))), japanese::count), opt(char('枚'))));
    let pieces = many0(terminated((kind, count.map(|count| count.unwrap_or(1))), gap));
    let nothing = value(Vec::new(), alt((tag("なし"), tag("ナシ"), tag("無し"), tag("無"), tag("-"))));
    whole(alt((nothing, pieces)), text)
        .map(Some)
        .ok_or_else(|| ParseError::UnreadableHand { text: text.into() })
}

pub(super) fn write_hand(hand: impl Iterator<Item = (Kind, u32)>) -> String {
    let count = |count| match count {
        1 => String::new(),
        ..20 => numeral(count),
        _ => count.to_string(),
    };
    let held: Vec<_> = hand.map(|(kind, n)| format!("{}{}", symbol(kind), count(n))).collect();
    if held.is_empty() { "なし".to_owned() } else { held.join("\u{3000}") }
}

impl Position {
    /// The board and the hands as text: a BOD diagram for [`Notation::Japanese`], and SFEN
    /// letters for the others.
    pub fn diagram(&self, notation: Notation) -> String {
        if notation == Notation::Japanese {
            self.setup().japanese_diagram()
        } else {
            self.western_diagram(notation)
        }
    }

    /// As [`Position::diagram`], but with the hands as a problem has them where White's lone king holds the rest.
    pub fn problem_diagram(&self, notation: Notation) -> String {
        let diagram = self.diagram(notation);
        let holds_rest = self.lone_king() == Some(Color::White) && self.missing_pieces().is_empty();
        if !holds_rest || notation != Notation::Japanese {
            return diagram;
        }
        let count = |count| if count > 1 { format!("{count}") } else { String::new() };
        let held: Vec<_> =
            self.hand(Color::Black).iter().map(|(kind, n)| format!("{}{}", symbol(kind), count(n))).collect();
        let held = if held.is_empty() { write_hand(std::iter::empty()) } else { held.join(" ") };
        let line = |line: &str| match line.split_once('：') {
            Some(("後手の持駒", _)) => "玉方持駒：残り全部\n".to_owned(),
            Some(_) => format!("持駒：{held}\n"),
            None => format!("{line}\n"),
        };
        diagram.lines().map(line).collect()
    }

    fn western_diagram(&self, notation: Notation) -> String {
        let cell = |piece: Option<(Color, Kind)>| {
            let Some((color, kind)) = piece else { return " . ".to_owned() };
            let text = format!("{}{} ", if kind.is_promoted() { '+' } else { ' ' }, kind.letter());
            if color == Color::White { text.to_lowercase() } else { text }
        };
        let first_label = if notation == Notation::Numeric { b'1' } else { b'a' };
        format!(
            "White holds {}\n  9  8  7  6  5  4  3  2  1\n{}Black holds {}\n{} to move\n",
            self.hand(Color::White).to_string().to_lowercase(),
            self.setup().rows(cell, |rank| char::from(first_label + rank - 1).into()),
            self.hand(Color::Black),
            self.turn(),
        )
    }
}

impl Setup {
    fn rows(&self, cell: impl Fn(Option<(Color, Kind)>) -> String, label: impl Fn(u8) -> String) -> String {
        let row = |rank| {
            format!(
                "|{}|{}\n",
                Square::row(rank).map(|at| cell(self.piece_at(at))).collect::<String>(),
                label(rank)
            )
        };
        format!("{FRAME}{}{FRAME}", (1..=9).map(row).collect::<String>())
    }

    pub(super) fn japanese_diagram(&self) -> String {
        let hand = |color| write_hand(self.hand(color));
        // With no word on it, a reader would let the side without a king move.
        let turn = match (self.turn, self.lone_king()) {
            (Color::White, _) => "後手番\n",
            (Color::Black, Some(Color::Black)) => "先手番\n",
            (Color::Black, _) => "",
        };
        let cell = |piece| match piece {
            Some((color, kind)) => {
                format!("{}{}", if color == Color::White { 'v' } else { ' ' }, symbol(kind))
            }
            None => " ・".to_owned(),
        };
        format!(
            "後手の持駒：{}\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n{}先手の持駒：{}\n{}",
            hand(Color::White),
            self.rows(cell, |rank| numeral(rank.into())),
            hand(Color::Black),
            turn,
        )
    }
}
