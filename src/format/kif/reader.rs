//! Reading KIF, KI2 and BOD. They share their headers and diagram, so one reader takes all three.

use super::diagram::{self, Held};
use super::line::{self, Owner, hand_label, turn_line};
use super::pieces::{self, PieceList};
use crate::format::draft::{DEEPEST_VARIATION, Draft, LARGEST_RECORD};
use crate::format::ending::{Ending, is_ending};
use crate::format::error::{ParseError, ReadError};
use crate::format::handicap;
use crate::format::notation::japanese::narrowed;
use crate::format::notation::list::{REFERENCE_MARKS, move_list, summary};
use crate::format::notation::parse::{note_letter, side_mark};
use crate::format::notation::written::MoveText;
use crate::format::text::is_fence;
use crate::shogi::{Color, Square};

/// A record has each of these headers once.
const SINGLE: [&str; 7] = ["開始日時", "先手", "後手", "下手", "上手", "作品名", "作品番号"];

type HandLine = (usize, Owner, Held);

struct KifReader {
    draft: Draft,
    /// Whether a diagram is still to come. Until it has, free text is a title and not a move.
    awaits_board: bool,
    ranks: u8,
    hands: Vec<HandLine>,
    turn: Option<Owner>,
    handicap: Option<(usize, String)>,
    next_number: Option<usize>,
    /// The plies before the diagram, from which the moves are numbered on.
    played_before: usize,
    /// The number of the move that is said to mate.
    mating_ply: Option<usize>,
    /// The first plies of the variations that the reader is inside.
    variations: Vec<usize>,
}

pub(in crate::format) fn read(text: &str) -> Result<Draft, ReadError> {
    let has_diagram =
        text.contains(['|', '｜']) && text.lines().any(|line| line.trim_start().starts_with(['|', '｜']));
    let list = if has_diagram { None } else { pieces::find(text)? };
    let mut reader = KifReader {
        draft: Draft::new(),
        awaits_board: has_diagram || list.is_some(),
        ranks: 0,
        hands: Vec::new(),
        turn: None,
        handicap: None,
        next_number: None,
        played_before: 0,
        mating_ply: None,
        variations: Vec::new(),
    };
    let lines = (1..).zip(text.lines().map(str::trim));
    for (count, (number, line)) in
        lines.filter(|(_, line)| !matches!(line.as_bytes(), [] | [b'#', ..])).enumerate()
    {
        if count == LARGEST_RECORD {
            return Err(ReadError::new(number, ParseError::RecordTooLarge { most: LARGEST_RECORD }));
        }
        let read = match &list {
            Some(list) if list.lines.start == number => reader.place(list),
            Some(list) if list.lines.contains(&number) => Ok(()),
            _ => reader.line(number, line),
        };
        read.map_err(|error| ReadError::new(number, error))?;
        if reader.variations.len() > DEEPEST_VARIATION {
            return Err(ReadError::new(number, ParseError::TooDeep { most: DEEPEST_VARIATION }));
        }
    }
    reader.finish()
}

impl KifReader {
    fn line(&mut self, at: usize, original: &str) -> Result<(), ParseError> {
        if let Some(comment) = original.strip_prefix(['*', '＊']) {
            // 81Dojo tells of a foul only in this comment.
            self.draft.has_foul |= self.variations.is_empty() && comment.starts_with("反則手にて終局");
            self.draft.notes.comment(comment);
            return Ok(());
        }
        let narrow = narrowed(original);
        let line = narrow.as_str();
        let digits: String = line.split_whitespace().collect();
        let is_decoration = ["#", "\u{1a}", "+-", "手数-", "盤面反転", "盤面回転"]
            .iter()
            .any(|start| line.starts_with(start));
        if is_decoration || is_fence(line) || line.is_empty() || digits == "987654321" {
        } else if let Some(name) = original.strip_prefix(['&', '＆']) {
            self.draft.notes.bookmark(name);
        } else if self.is_note(line) {
            self.draft.notes.comment(original);
        } else if digits == "123456789" {
            return Err(ParseError::FilesReversed);
        } else if line.starts_with('|') {
            self.row(at, line)?;
        } else if let Some(before) = line::played_before(line) {
            (self.played_before, self.draft.previous) = before;
        } else if let Ok((pieces, owner)) = hand_label(line) {
            self.hands.push((at, owner, diagram::read_hand(pieces)?));
        } else if let Some(owner) = turn_line(line) {
            if self.turn.replace(owner).is_some_and(|earlier| earlier != owner) {
                return Err(ParseError::BothToMove);
            }
        } else if let Some(ply) = line::variation(line) {
            self.variations.truncate(self.variations.partition_point(|&outer| outer < ply));
            self.variations.push(ply);
            self.draft.notes.begin_variation(ply.saturating_sub(self.played_before));
        } else if !self.summary(line) && !self.moves(at, original, line::unlabelled(line))? {
            self.header(at, original)?;
        }
        Ok(())
    }

    /// Whether a line under a finished solution is one of a magazine's notes on it, as `(イ) 11玉は…` or `※11玉は…`.
    fn is_note(&self, line: &str) -> bool {
        let is_lettered = note_letter(line.trim_start_matches('(')).is_ok() || line.contains("手目");
        let is_note = is_lettered && self.draft.notes.has_summary()
            || line.starts_with(REFERENCE_MARKS) && self.draft.ending.is_some() && !self.awaits_board;
        is_note && self.variations.is_empty() && !line.contains(':')
    }

    fn place(&mut self, list: &PieceList) -> Result<(), ParseError> {
        let at = list.lines.start;
        self.begin_board(at);
        self.ranks = 9;
        self.mating_ply = list.stated_length.or(self.mating_ply);
        self.draft.headers.extend((!list.title.is_empty()).then(|| ("表題".to_owned(), list.title.clone())));
        self.hands.extend(list.hands.iter().map(|(owner, held)| (at, *owner, held.clone())));
        list.board.iter().try_for_each(|&(square, color, kind)| self.draft.put(square, (color, kind)))
    }

    /// Notes where the board begins, and forgets any move number or ending above it, since that was a title.
    fn begin_board(&mut self, at: usize) {
        if std::mem::take(&mut self.awaits_board) {
            self.draft.setup_line = at;
            self.next_number = None;
            self.draft.ending = None;
        }
    }

    fn row(&mut self, at: usize, line: &str) -> Result<(), ParseError> {
        if self.ranks == 9 {
            return Err(ParseError::SecondBoard);
        }
        self.begin_board(at);
        self.ranks += 1;
        for (square, piece) in Square::row(self.ranks).zip(diagram::read_row(line, self.ranks)?) {
            self.draft.setup.board[square.index()] = piece;
        }
        Ok(())
    }

    /// Takes in a line such as `まで21手詰`, and tells whether it was one.
    fn summary(&mut self, line: &str) -> bool {
        // Without まで, a length is a title unless it follows the moves.
        let is_bare = !line.starts_with(['ま', '迄', '以']);
        let Some(mating_ply) = summary(line).filter(|_| !is_bare || self.draft.notes.plies() > 0) else {
            return false;
        };
        if self.variations.is_empty() {
            self.mating_ply = self.mating_ply.or(mating_ply);
            self.draft.end(line);
            if !self.awaits_board {
                self.draft.notes.set_summary(line);
            }
        }
        true
    }

    /// Takes the moves of a line, and tells whether it was a line of moves.
    fn moves(&mut self, at: usize, original: &str, line: &str) -> Result<bool, ParseError> {
        let numbered = line::numbered(original).or(line::numbered(line));
        let (listed, rest) = move_list(line);
        if self.awaits_board {
            // Above a diagram, a title may look like one move. Two are the play of another record.
            let is_move = numbered.is_some_and(|(_, text)| line::numbered_move(&narrowed(text)).is_ok());
            let is_second = is_move && self.next_number.replace(0).is_some();
            let is_play = is_second || listed.len() > 1 && rest.is_empty() && side_mark(line).is_ok();
            return if is_play { Err(ParseError::SecondRecord) } else { Ok(false) };
        }
        if listed.is_empty() && numbered.is_none() && side_mark(line).is_err() {
            return Ok(false);
        }
        match numbered {
            Some((1, _)) if !self.variations.is_empty() && self.variations != [1] => {
                return Err(ParseError::SecondRecord);
            }
            // KI2 may be numbered too, with several moves on a line.
            Some((ply, text)) if listed.len() < 2 || line::numbered_move(&narrowed(text)).is_ok() => {
                self.numbered(at, ply, &narrowed(text))?;
                let (clock, comment) = line::clock_and_comment(text);
                clock.inspect(|clock| self.draft.notes.set_clock(clock));
                comment.inspect(|comment| self.draft.notes.comment(comment));
            }
            _ => {
                listed.into_iter().for_each(|(shown, mv)| self.push_move(at, shown, Ok(mv)));
                let word = rest.trim_start_matches(['▲', '△']);
                if is_ending(word) {
                    self.push_ending(word);
                } else if !self.summary(rest) && !rest.is_empty() {
                    self.push_move(at, rest, Err(ParseError::UnreadableMove { text: rest.into() }));
                }
            }
        }
        Ok(true)
    }

    /// A variation is only kept, so nothing that is wrong in it spoils the record.
    fn push_move(&mut self, at: usize, shown: &str, mv: Result<MoveText, ParseError>) {
        match (mv, self.variations.is_empty()) {
            (Ok(mv), true) => self.draft.push_move(at, shown, mv),
            (Err(error), true) => self.draft.push_unreadable(at, shown, error),
            (Ok(mv), false) => self.draft.notes.push_move(shown, mv),
            (Err(_), false) => self.draft.notes.push_text(shown),
        }
    }

    fn push_ending(&mut self, text: &str) {
        let word = text.split(['(', '+']).next().unwrap_or(text).trim_end();
        if self.variations.is_empty() {
            self.draft.push_ending(word, Ending::Word(word))
        } else {
            self.draft.notes.push_text(word)
        }
    }

    fn numbered(&mut self, at: usize, ply: usize, text: &str) -> Result<(), ParseError> {
        let shown = text.split("  ").next().unwrap_or(text);
        let mv = line::numbered_move(text);
        if self.variations.is_empty() {
            if self.draft.ending.is_some() && mv.is_err() {
                return Ok(());
            }
            self.count(at, ply)?;
        }
        if is_ending(text) {
            self.push_ending(shown)
        } else {
            self.push_move(at, shown, mv)
        }
        Ok(())
    }

    /// Takes in the number of a move of the main line.
    fn count(&mut self, at: usize, ply: usize) -> Result<(), ParseError> {
        match self.next_number.replace(ply.saturating_add(1)) {
            None => self.played_before = ply.saturating_sub(1),
            Some(_) if ply == 1 => return Err(ParseError::SecondRecord),
            Some(expected) if expected != ply && self.draft.ending.is_none() => {
                self.draft.refuse_move(at, ParseError::OutOfSequence { ply });
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn header(&mut self, at: usize, line: &str) -> Result<(), ParseError> {
        let (name, value) = line
            .split_once(['：', ':'])
            .map_or((line, None), |(name, value)| (name.trim(), Some(value.trim())));
        if name.contains("持駒") || name.contains("持ち駒") {
            return Err(ParseError::UnknownOwner { text: name.into() });
        }
        let is_repeated =
            || SINGLE.contains(&name) && self.draft.headers.iter().any(|(known, _)| known == name);
        if !self.draft.moves.is_empty() && (name == "手合割" && self.handicap.is_some() || is_repeated()) {
            return Err(ParseError::SecondRecord);
        }
        match value {
            Some(value) if name == "手合割" => self.handicap = Some((at, value.to_owned())),
            Some(value) => self.draft.headers.push((name.to_owned(), value.to_owned())),
            None if self.ranks == 0 && self.draft.moves.is_empty() => {
                self.draft.headers.push(("表題".to_owned(), line.to_owned()))
            }
            None if self.draft.ending.is_some() || !self.variations.is_empty() => {
                self.draft.notes.comment(line)
            }
            None if is_ending(line) => self.push_ending(line),
            None if self.draft.moves.is_empty() && matches!(summary(&narrowed(line)), Some(Some(_))) => {
                self.mating_ply = summary(&narrowed(line)).flatten();
            }
            // It might be the rest of a hand, or say whose turn it is, so passing over it could give a wrong position.
            None if self.draft.moves.is_empty() => {
                return Err(ParseError::UnknownLine { text: line.into() });
            }
            None => self.draft.push_parsed(at, line, None),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Draft, ReadError> {
        let draft = &mut self.draft;
        let before = self.played_before;
        draft.stated_length = self.mating_ply.map(|ply| if ply > before { ply - before } else { ply });
        match (self.ranks, &self.handicap) {
            (9, handicap) if handicap.as_ref().is_some_and(|(_, name)| name.contains('詰')) => {
                draft.is_game = Some(false)
            }
            (9, _) => {}
            (0, None) if draft.moves.is_empty() => {
                return Err(ReadError::new(1, ParseError::NoPosition));
            }
            (0, handicap) => {
                let (at, name) = handicap.as_ref().map_or((1, "平手"), |(at, name)| (*at, name.as_str()));
                if let Some((at, ..)) =
                    self.hands.iter().find(|(.., hand)| hand.as_ref().is_none_or(|hand| !hand.is_empty()))
                {
                    return Err(ReadError::new(*at, ParseError::HandWithoutBoard));
                }
                draft.setup = handicap::named(if name.is_empty() { "平手" } else { name })
                    .ok_or_else(|| ReadError::new(at, ParseError::UnknownHandicap { text: name.into() }))?;
                draft.turn = Some(draft.setup.turn);
                draft.is_game = Some(true);
            }
            (ranks, _) => {
                return Err(ReadError::new(draft.setup_line, ParseError::RankCount { ranks: ranks.into() }));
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
                return Err(ReadError::new(at, ParseError::HandTwice { color }));
            }
            match hand {
                Some(pieces) => {
                    pieces.into_iter().for_each(|(kind, count)| draft.setup.give(color, kind, count))
                }
                None if draft.holds_rest.replace(color).is_none() => {}
                None => return Err(ReadError::new(at, ParseError::BothHoldRest)),
            }
        }
        Ok(self.draft)
    }
}
