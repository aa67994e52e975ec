//! A problem or a game as a file gives it.

use std::fmt;

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::error::ReadError;
use super::id::Id;
use crate::shogi::{Move, Position};

/// What the defender holds in a position with one king.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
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
    /// The other ways to read a solution that is typed loosely, as with `22合`. Each is as long as `moves`.
    pub other_readings: Vec<Vec<Move>>,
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
}

impl Record {
    /// A game with nothing but its moves, which must be legal.
    pub(crate) fn game(position: Position, moves: Vec<Move>) -> Self {
        Self {
            line: None,
            headers: Vec::new(),
            position,
            moves,
            other_readings: Vec::new(),
            broken_move: None,
            solution_from: None,
            stated_length: None,
            hand_completed: false,
            ends_in_foul: false,
            id: None,
            expectation: None,
        }
    }

    /// Takes the ways to read the moves, of which there is at least one.
    pub(super) fn set_readings(&mut self, mut readings: Vec<Vec<Move>>) {
        self.moves = readings.remove(0);
        self.other_readings = readings;
    }

    /// The value of the first of these headers that has one.
    pub(super) fn header(&self, names: &[&str]) -> Option<&str> {
        let value = |name: &&str| self.headers.iter().find(|(key, value)| key == name && !value.is_empty());
        names.iter().find_map(value).map(|(_, value)| value.as_str())
    }

    /// The title of the work.
    pub fn title(&self) -> Option<&str> {
        self.header(&["作品名", "表題", "題名"])
    }

    /// Its composer.
    pub fn composer(&self) -> Option<&str> {
        self.header(&["作者"])
    }
}
