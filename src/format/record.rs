//! A problem or a game as a file gives it.

use std::fmt;

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::error::{Excerpt, ReadError};
use super::id::Id;
use super::notation::readings::Readings;
use super::tree::Tree;
use crate::shogi::{Color, Kind, Move, Position, Setup};

/// The headers that may hold a title, the usual one first.
pub(super) const TITLES: [&str; 3] = ["作品名", "表題", "題名"];
pub(super) const COMPOSER: &str = "作者";
pub(super) const LENGTH: &str = "手数";
/// The header for the pieces that are out of play. Where a record has it, a defender that holds nothing is meant to.
pub(super) const PIECE_BOX: &str = "駒箱";
/// A header and its value, which say that the side to move defends even though there are two kings.
pub(crate) const DEFENDER_FIRST: [&str; 2] = ["初手", "玉方"];

/// What the defender holds in a position with one king.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
    serde::Deserialize,
    serde::Serialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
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

    /// Completes the defender's hand where there are two kings. The moves `before` lead from `start` to
    /// the problem, whose side to move is the attacker. If that side is in check it may be the defender
    /// instead, so then nothing is added.
    pub(super) fn complete_problem(self, start: &Position, before: &[Move]) -> Position {
        let problem = start.after_line(before);
        let is_clear = self == Self::Rest && start.lone_king().is_none() && !problem.in_check();
        if is_clear { start.with_rest_in_hand(!problem.turn()) } else { start.clone() }
    }
}

/// The answer that a table expects. It displays as it is written there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The main line, as far as it is legal.
    pub moves: Vec<Move>,
    /// The other ways to read a solution that is typed loosely, as with `22合`. Each is as long as `moves`.
    pub other_readings: Vec<Vec<Move>>,
    /// The variations, comments, clocks and ending.
    pub tree: Tree,
    /// Why the main line stops early, if it does.
    pub broken_move: Option<ReadError>,
    /// How many moves come before the solution. `None` if the file does not call them one, as in a game.
    pub solution_from: Option<usize>,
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
    /// The columns of its table that look as if they were meant to be read, and are not. Each is named by
    /// one record only. Show them to the user.
    pub unread_columns: Vec<Excerpt>,
    /// While it is being read, a diagram that breaks a rule. `position` is then the [`stand_in`].
    pub(crate) invalid_diagram: Option<Box<InvalidDiagram>>,
}

/// Pieces that form no position, and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InvalidDiagram {
    pub(super) setup: Setup,
    pub(super) error: ReadError,
}

/// A position with no legal move. It takes the place of an invalid diagram, so that all the moves stay text.
pub(super) fn stand_in() -> Position {
    let mut setup = Setup::EMPTY;
    setup.board[0] = Some((Color::White, Kind::King));
    setup.validate().expect("a king by itself is a position")
}

/// The value of the first of these headers that has one.
pub(super) fn header<'a>(headers: &'a [(String, String)], names: &[&str]) -> Option<&'a str> {
    let value = |name: &&str| headers.iter().find(|(key, value)| key == name && !value.is_empty());
    names.iter().find_map(value).map(|(_, value)| value.as_str())
}

impl Record {
    /// A game with nothing but its moves, which must be legal.
    pub(crate) fn game(position: Position, moves: Vec<Move>) -> Self {
        Self {
            line: None,
            headers: Vec::new(),
            position,
            tree: Tree::of_line(&moves, Vec::new()),
            moves,
            other_readings: Vec::new(),
            broken_move: None,
            solution_from: None,
            stated_length: None,
            hand_completed: false,
            ends_in_foul: false,
            id: None,
            expectation: None,
            unread_columns: Vec::new(),
            invalid_diagram: None,
        }
    }

    /// Takes the ways to read the moves, of which there is at least one.
    pub(super) fn set_readings(&mut self, mut readings: Vec<Vec<Move>>) {
        self.moves = readings.remove(0);
        self.other_readings = readings;
    }

    /// Takes a typed solution, which follows any moves that the record has. It stands on `line` of the input.
    pub(super) fn add_solution(
        &mut self,
        text: &str,
        line: usize,
        hand: DefenderHand,
    ) -> Result<(), ReadError> {
        self.broken_move.take().map_or(Ok(()), Err)?;
        if let Some(invalid) = self.invalid_diagram.as_ref().filter(|_| self.tree.node_count() > 1) {
            return Err(invalid.error.clone());
        }
        let before = std::mem::take(&mut self.moves);
        self.position = hand.complete_problem(&self.position, &before);
        let Readings { lines, failure, unplayed, stated } =
            Readings::of_solution(&self.position.after_line(&before), text);
        self.set_readings(lines.iter().map(|line| [&before[..], line].concat()).collect());
        self.tree = Tree::of_line(&self.moves, unplayed);
        self.broken_move = failure.map(|(_, error)| ReadError::new(line, error));
        self.solution_from = Some(before.len());
        self.stated_length = self.stated_length.or(stated);
        Ok(())
    }

    pub(crate) fn header(&self, names: &[&str]) -> Option<&str> {
        header(&self.headers, names)
    }

    /// The title of the work.
    pub fn title(&self) -> Option<&str> {
        self.header(&TITLES)
    }

    pub(crate) fn defender_moves_first(&self) -> bool {
        let [name, value] = DEFENDER_FIRST;
        self.header(&[name]) == Some(value)
    }

    /// Its composer.
    pub fn composer(&self) -> Option<&str> {
        self.header(&[COMPOSER])
    }
}
