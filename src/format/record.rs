//! A problem or a game as a file gives it.

use std::fmt;

use super::cause::{Cause, Excerpt, Id, ReadError};
use super::japanese::{self, narrowed};
use super::move_text::MoveText;
use super::sfen;
use crate::shogi::{Color, Move, Position, Setup, Square};

/// Variations are passed over, but a file that nests them deeper than this is taken to be broken.
pub(super) const DEEPEST_VARIATION: usize = 1000;
/// The most moves, lines or values of one record. It bounds the memory and time that a file can take.
pub(super) const LARGEST_RECORD: usize = 200_000;

/// What the defender holds in a position with one king.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DefenderHand {
    /// All the remaining pieces if the input gives it none, and otherwise what it gives.
    #[default]
    Auto,
    /// What the input gives.
    Given,
    /// All the remaining pieces.
    Rest,
}

impl DefenderHand {
    pub(crate) fn complete(self, position: &Position) -> Position {
        match position.lone_king() {
            Some(defender)
                if self == Self::Rest || self == Self::Auto && position.hand(defender).is_empty() =>
            {
                position.with_rest_in_hand(defender)
            }
            _ => position.clone(),
        }
    }
}

/// The answer that a table expects. It displays as it is written there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expectation {
    /// `mate`: a mate of any length.
    Mate,
    /// `mate N`: a mate in this many plies.
    MateIn(usize),
    /// `nomate`.
    NoMate,
    /// `not N`: no mate, or one of another length.
    NotIn(usize),
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mate => f.write_str("mate"),
            Self::MateIn(plies) => write!(f, "mate {plies}"),
            Self::NoMate => f.write_str("nomate"),
            Self::NotIn(plies) => write!(f, "not {plies}"),
        }
    }
}

/// A starting position, with the moves and the headers that came with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line of the input that it starts on, if the input is a list of several.
    pub line: Option<usize>,
    /// Names and values, with the names that KIF uses.
    pub headers: Vec<(String, String)>,
    /// The starting position.
    pub position: Position,
    /// The main line, as far as it is legal. Variations are not kept.
    pub moves: Vec<Move>,
    /// Why the main line stops early, if it does.
    pub broken_move: Option<ReadError>,
    /// Whether the moves lead *to* the position of interest, as in a game, and are not its solution.
    pub is_game: bool,
    /// The length that the file states for the mate.
    pub stated_length: Option<usize>,
    /// Whether [`DefenderHand`] added pieces to the defender's hand.
    pub hand_completed: bool,
    /// Whether the game ended with an illegal move, which is left out of `moves`.
    pub ends_in_foul: bool,
    /// What a table calls it.
    pub id: Option<Id>,
    /// The answer that a table expects.
    pub expectation: Option<Expectation>,
}

fn header<'a>(headers: &'a [(String, String)], names: &[&str]) -> Option<&'a str> {
    let value = |name: &&str| headers.iter().find(|(key, value)| key == name && !value.is_empty());
    names.iter().find_map(value).map(|(_, value)| value.as_str())
}

impl Record {
    /// A game with nothing but its moves, which must be legal.
    pub(crate) fn game(position: Position, moves: Vec<Move>) -> Self {
        let (line, headers, broken_move, stated_length) = Default::default();
        Self {
            line,
            headers,
            position,
            moves,
            broken_move,
            is_game: true,
            stated_length,
            hand_completed: false,
            ends_in_foul: false,
            id: None,
            expectation: None,
        }
    }

    /// An SFEN, perhaps with moves.
    pub(super) fn from_sfen(text: &str, line: usize, hand: DefenderHand) -> Result<Record, ReadError> {
        let (position, moves) = sfen::read_with_moves(text).map_err(|error| ReadError::new(line, error))?;
        let draft = Draft {
            setup: position.setup(),
            setup_line: line,
            turn: Some(position.turn()),
            moves: moves.into_iter().map(|mv| (line, mv.to_string(), mv.into())).collect(),
            is_game: Some(true),
            ..Draft::new()
        };
        Ok(Record { line: Some(line), ..draft.finish(hand)? })
    }

    /// The title of the work.
    pub fn title(&self) -> Option<&str> {
        header(&self.headers, &["作品名", "表題", "題名"])
    }

    /// Its composer.
    pub fn composer(&self) -> Option<&str> {
        header(&self.headers, &["作者"])
    }
}

/// What a reader has gathered, before anything is validated.
pub(super) struct Draft {
    pub(super) headers: Vec<(String, String)>,
    pub(super) setup: Setup,
    /// The line to blame for an invalid position.
    pub(super) setup_line: usize,
    pub(super) turn: Option<Color>,
    /// Who was said to hold all the remaining pieces.
    pub(super) holds_rest: Option<Color>,
    /// Each move's line and text, and what the text says.
    pub(super) moves: Vec<(usize, String, MoveText)>,
    /// The first move that could not be read. Those after it are ignored.
    pub(super) unreadable: Option<ReadError>,
    /// `None` if the file does not say.
    pub(super) is_game: Option<bool>,
    pub(super) stated_length: Option<usize>,
    /// Where the move before the diagram went, for a first move that is written 同.
    pub(super) previous: Option<Square>,
    /// The word that ended the main line.
    pub(super) ending: Option<Excerpt>,
    /// Whether the file says that the game ended in a foul.
    pub(super) has_foul: bool,
}

impl Draft {
    pub(super) fn new() -> Self {
        Self {
            headers: Vec::new(),
            setup: Setup::EMPTY,
            setup_line: 1,
            turn: None,
            holds_rest: None,
            moves: Vec::new(),
            unreadable: None,
            is_game: None,
            stated_length: None,
            previous: None,
            ending: None,
            has_foul: false,
        }
    }

    pub(super) fn push_move(&mut self, line: usize, shown: &str, text: Option<MoveText>) {
        let cause = match (text, &self.ending) {
            _ if self.unreadable.is_some() => return,
            (_, Some(ending)) => Cause::MovesAfterEnding { ending: ending.clone() },
            _ if self.moves.len() == LARGEST_RECORD => Cause::RecordTooLarge { most: LARGEST_RECORD },
            (Some(text), _) => return self.moves.push((line, shown.to_owned(), text)),
            (None, _) => Cause::UnreadableMove { text: shown.into() },
        };
        self.unreadable = Some(ReadError::new(line, cause));
    }

    pub(super) fn end(&mut self, word: &str) {
        self.has_foul |= word.contains("反則") || word.contains("ILLEGAL");
        self.ending.get_or_insert_with(|| word.into());
    }

    pub(super) fn finish(mut self, hand: DefenderHand) -> Result<Record, ReadError> {
        self.holds_rest.into_iter().for_each(|color| self.setup.give_rest(color));
        let marked = self.moves.first().and_then(|(.., text)| text.color);
        // Where nothing says whose turn it is, the side without a king is to attack.
        self.setup.turn =
            self.turn.or(marked).unwrap_or(self.setup.lone_king().map_or(Color::Black, |king| !king));
        let given = self.setup.validate().map_err(|error| ReadError::new(self.setup_line, error))?;
        let start = hand.complete(&given);

        let (mut position, mut moves, mut all_checks) = (start.clone(), Vec::new(), true);
        if let Some((.., first)) = self.moves.first_mut() {
            first.to = first.to.or(self.previous);
        }
        let mut ends_in_foul = false;
        for (line, shown, text) in &self.moves {
            match text.resolve(&position, moves.last().copied(), shown) {
                Ok(mv) => {
                    position = position.after(mv);
                    all_checks &= moves.len() % 2 == 1 || position.in_check();
                    moves.push(mv);
                }
                Err(error)
                    if self.has_foul && error.is_illegal_move() && moves.len() + 1 == self.moves.len() =>
                {
                    ends_in_foul = true;
                }
                Err(error) => {
                    self.unreadable = Some(ReadError::new(*line, error));
                    break;
                }
            }
        }
        let stated = header(&self.headers, &["手数"]).map(narrowed);
        let stated = stated.and_then(|text| {
            japanese::plies(text.trim().trim_start_matches(['全', '計'])).ok().map(|(_, plies)| plies)
        });
        // With two kings it may be either. A work is credited as one, or is all checks.
        let is_work =
            start.lone_king().is_some() || all_checks || header(&self.headers, &["作者", "作品名"]).is_some();
        let is_game = self.is_game.unwrap_or(!is_work);
        Ok(Record {
            line: None,
            headers: self.headers,
            hand_completed: start != given,
            ends_in_foul,
            id: None,
            expectation: None,
            position: start,
            moves,
            broken_move: self.unreadable,
            is_game,
            stated_length: stated.or(self.stated_length).filter(|&plies| plies > 0 && !is_game),
        })
    }
}
