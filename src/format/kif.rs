//! Reading KIF, KI2 and BOD. They share their headers and diagram, so one reader takes all three.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{char, one_of, space0, usize as number};
use nom::combinator::{opt, value};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::cause::{Cause, ReadError};
use super::japanese::narrowed;
use super::move_text::{any_move, move_list, side_mark};
use super::record::{DEEPEST_VARIATION, Draft};
use super::sfen::whole;
use super::{diagram, handicap};
use crate::shogi::{Color, Kind, Square};

const ENDINGS: [&str; 16] = [
    "詰み",
    "詰",
    "投了",
    "中断",
    "千日手",
    "持将棋",
    "切れ負け",
    "時間切れ",
    "反則勝ち",
    "反則負け",
    "入玉勝ち",
    "宣言勝ち",
    "不詰",
    "不戦勝",
    "不戦敗",
    "Time-up",
];

/// Whom a line of the file names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Side(Color),
    Attacker,
    Defender,
}

fn owner(input: &str) -> IResult<&str, Owner> {
    alt((
        value(Owner::Side(Color::Black), alt((tag("先手"), tag("下手")))),
        value(Owner::Side(Color::White), alt((tag("後手"), tag("上手")))),
        value(Owner::Attacker, alt((tag("攻方"), tag("攻め方"), tag("詰方"), tag("詰め方")))),
        value(Owner::Defender, alt((tag("玉方"), tag("受方"), tag("受け方")))),
    ))
    .parse(input)
}

/// The start of a hand line, up to its pieces.
fn hand_label(input: &str) -> IResult<&str, Owner> {
    let word = (char('持'), opt(char('ち')), char('駒'), space0, opt(char(':')));
    (opt(side_mark), opt(owner), space0, opt(char('の')), word)
        .map(|(mark, owner, ..)| owner.or(mark.map(Owner::Side)).unwrap_or(Owner::Attacker))
        .parse(input)
}

fn turn_line(line: &str) -> Option<Owner> {
    let labelled =
        (tag("手番"), space0, char(':'), space0, owner, opt(char('番'))).map(|(.., owner, _)| owner);
    whole(alt((labelled, (owner, opt(tag("の手")), char('番')).map(|(owner, ..)| owner))), line)
}

/// What may follow a move in KIF: its time, and the mark of a variation.
fn trailer(input: &str) -> IResult<&str, ()> {
    value((), (space0, opt(delimited(char('('), is_not(")"), char(')'))), space0, opt(char('+'))))
        .parse(input)
}

type HandLine = (usize, Owner, Option<Vec<(Kind, u32)>>);

struct Reader {
    draft: Draft,
    /// Whether a diagram is still to come. Until it has, free text is a title and not a move.
    awaits_board: bool,
    ranks: u8,
    hands: Vec<HandLine>,
    turn: Option<Owner>,
    handicap: Option<(usize, String)>,
    next_number: Option<usize>,
    main_line_over: bool,
    /// The first plies of the variations that the reader is inside.
    variations: Vec<usize>,
}

pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let mut reader = Reader {
        draft: Draft::new(),
        awaits_board: text.lines().any(|line| line.trim_start().starts_with(['|', '｜'])),
        ranks: 0,
        hands: Vec::new(),
        turn: None,
        handicap: None,
        next_number: None,
        main_line_over: false,
        variations: Vec::new(),
    };
    for (number, line) in (1..).zip(text.lines()) {
        reader.line(number, line.trim()).map_err(|cause| ReadError::new(number, cause))?;
        if reader.variations.len() > DEEPEST_VARIATION {
            return Err(ReadError::new(number, Cause::TooDeep { most: DEEPEST_VARIATION }));
        }
    }
    reader.finish()
}

impl Reader {
    fn line(&mut self, at: usize, original: &str) -> Result<(), Cause> {
        let narrow = narrowed(original);
        let line = narrow.as_str();
        let digits: String = line.split_whitespace().collect();
        let is_decoration = ["#", "*", "&", "\u{1a}", "+-", "手数-", "手数=", "盤面反転"]
            .iter()
            .any(|start| line.starts_with(start));
        if is_decoration || line.is_empty() || digits == "987654321" {
        } else if digits == "123456789" {
            return Err(Cause::FilesReversed);
        } else if line.starts_with('|') {
            self.row(at, line)?;
        } else if let Ok((pieces, owner)) = hand_label(line) {
            self.hands.push((at, owner, diagram::read_hand(pieces)?));
        } else if let Some(owner) = turn_line(line) {
            if self.turn.replace(owner).is_some_and(|earlier| earlier != owner) {
                return Err(Cause::BothToMove);
            }
        } else if let Ok((_, (.., ply))) =
            (tag::<_, _, ()>("変化"), space0, char(':'), space0, number).parse(line)
        {
            self.main_line_over = true;
            self.variations.truncate(self.variations.partition_point(|&outer| outer < ply));
            self.variations.push(ply);
        } else if line.starts_with("まで") {
            self.ending(line);
        } else if self.awaits_board || !self.moves(at, line) {
            self.header(at, original)?;
        }
        Ok(())
    }

    fn row(&mut self, at: usize, line: &str) -> Result<(), Cause> {
        if self.ranks == 9 {
            return Err(Cause::SecondBoard);
        }
        if std::mem::take(&mut self.awaits_board) {
            self.draft.setup_line = at;
        }
        self.ranks += 1;
        for (square, piece) in Square::row(self.ranks).zip(diagram::read_row(line, self.ranks)?) {
            self.draft.setup.board[square.index()] = piece;
        }
        Ok(())
    }

    fn ending(&mut self, line: &str) {
        let plies =
            (tag::<_, _, ()>("まで"), space0, number, char('手'), opt(char('で')), one_of("詰")).parse(line);
        if !std::mem::replace(&mut self.main_line_over, true) {
            self.draft.stated_length = plies.ok().map(|(_, (_, _, plies, ..))| plies);
        }
    }

    /// Takes the moves of a line, and tells whether it was a line of moves.
    fn moves(&mut self, at: usize, line: &str) -> bool {
        let (listed, rest) = move_list(line);
        let numbered = (number::<_, ()>, one_of(" \t")).parse(line).ok();
        if listed.is_empty() && numbered.is_none() && side_mark(line).is_err() {
            return false;
        }
        if self.main_line_over {
            return true;
        }
        if let Some((text, (ply, _))) = numbered {
            let text = text.trim_start();
            if self.next_number.replace(ply.saturating_add(1)).is_some_and(|expected| expected != ply) {
                let gap = ReadError::new(at, Cause::OutOfSequence { ply });
                self.draft.unreadable.get_or_insert(gap);
            }
            self.main_line_over = ENDINGS.iter().any(|ending| text.starts_with(ending));
            if !self.main_line_over {
                let shown = text.split("  ").next().unwrap_or(text);
                self.draft.push_move(at, shown, whole((any_move, trailer), text).map(|(mv, ())| mv));
            }
            return true;
        }
        listed.into_iter().for_each(|(shown, mv)| self.draft.push_move(at, shown, Some(mv)));
        if rest.starts_with("まで") {
            self.ending(rest);
        } else if !rest.is_empty() {
            self.draft.push_move(at, rest, None);
        }
        true
    }

    fn header(&mut self, at: usize, line: &str) -> Result<(), Cause> {
        let (name, value) = line
            .split_once(['：', ':'])
            .map_or((line, None), |(name, value)| (name.trim(), Some(value.trim())));
        if name.contains("持駒") || name.contains("持ち駒") {
            return Err(Cause::UnknownOwner { text: name.into() });
        }
        match value {
            Some(value) if name == "手合割" => self.handicap = Some((at, value.to_owned())),
            Some(value) => self.draft.headers.push((name.to_owned(), value.to_owned())),
            None if self.ranks == 0 && self.draft.moves.is_empty() => {
                self.draft.headers.push(("表題".to_owned(), line.to_owned()))
            }
            None if self.main_line_over => {}
            // It might be the rest of a hand, or whose turn it is.
            None if self.draft.moves.is_empty() => {
                return Err(Cause::UnknownLine { text: line.into() });
            }
            None => self.draft.push_move(at, line, None),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Draft, ReadError> {
        let draft = &mut self.draft;
        match (self.ranks, &self.handicap) {
            (9, handicap) if handicap.as_ref().is_some_and(|(_, name)| name.contains('詰')) => {
                draft.is_game = Some(false)
            }
            (9, _) => {}
            (0, None) if draft.moves.is_empty() => {
                return Err(ReadError::new(1, Cause::NoPosition));
            }
            (0, handicap) => {
                let (at, name) = handicap.as_ref().map_or((1, "平手"), |(at, name)| (*at, name.as_str()));
                if let Some((at, ..)) =
                    self.hands.iter().find(|(.., hand)| hand.as_ref().is_none_or(|hand| !hand.is_empty()))
                {
                    return Err(ReadError::new(*at, Cause::HandWithoutBoard));
                }
                draft.setup = handicap::named(if name.is_empty() { "平手" } else { name })
                    .ok_or_else(|| ReadError::new(at, Cause::UnknownHandicap { text: name.into() }))?;
                (draft.turn, draft.is_game) = (Some(draft.setup.turn), Some(true));
            }
            (ranks, _) => {
                return Err(ReadError::new(draft.setup_line, Cause::RankCount { ranks: ranks.into() }));
            }
        }
        let defender = draft.setup.lone_king().unwrap_or(if self.turn == Some(Owner::Side(Color::White)) {
            Color::Black
        } else {
            Color::White
        });
        let side = |owner| match owner {
            Owner::Side(color) => color,
            Owner::Attacker => !defender,
            Owner::Defender => defender,
        };
        draft.turn = self.turn.map(side).or(draft.turn);
        let mut seen = [false; 2];
        for (at, owner, hand) in self.hands {
            let color = side(owner);
            if std::mem::replace(&mut seen[color.index()], true) {
                return Err(ReadError::new(at, Cause::HandTwice { color }));
            }
            match hand {
                Some(pieces) => {
                    pieces.into_iter().for_each(|(kind, count)| draft.setup.give(color, kind, count))
                }
                None if draft.holds_rest.replace(color).is_none() => {}
                None => return Err(ReadError::new(at, Cause::BothHoldRest)),
            }
        }
        Ok(self.draft)
    }
}
