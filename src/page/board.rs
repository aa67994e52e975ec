//! The rules for the page's board: whether what is set up is a problem.

use crate::shogi::{Color, Kind, PositionError, Setup, Square};
use crate::work::{ProblemError, WorkError};
use crate::{DefenderHand, ParseError, Position, Problem};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::languages::both;
use crate::report::view::{self, HELD, KINDS, cell};
use crate::report::{Words, say};
use crate::request::Error;

/// Pieces as the editor has them, in the viewer's terms. They need not form a position.
#[derive(Deserialize, Serialize)]
pub struct Board {
    cells: String,
    hands: [u32; 2 * HELD],
    white: bool,
    /// Whether the defender holds all the remaining pieces, whatever `hands` says.
    rest: bool,
}

fn piece(cell: u8) -> Option<(Color, Kind)> {
    let &(kind, ..) = KINDS.get(usize::from(cell.to_ascii_uppercase().checked_sub(b'A')?))?;
    Some((if cell.is_ascii_uppercase() { Color::Black } else { Color::White }, kind))
}

fn holder(index: usize) -> Color {
    if index < HELD { Color::Black } else { Color::White }
}

impl Board {
    pub fn of(setup: &Setup) -> Self {
        let mut filled = setup.clone();
        filled.give_rest(Color::White);
        Self {
            cells: view::cells(setup),
            hands: view::hands(setup),
            white: setup.turn == Color::White,
            rest: filled == *setup,
        }
    }

    /// As [`Board::of`], for pieces that form no position, so that `hand` was not yet applied.
    pub fn of_diagram(setup: &Setup, hand: DefenderHand) -> Self {
        let holds_nothing = KINDS.iter().all(|&(kind, ..)| setup.held(defender(setup), kind) == 0);
        let board = Self::of(setup);
        Self { rest: board.rest || hand == DefenderHand::Auto && holds_nothing, ..board }
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup::EMPTY;
        setup.turn = if self.white { Color::White } else { Color::Black };
        for (square, cell) in view::squares().zip(self.cells.bytes()) {
            setup.put(square, piece(cell));
        }
        for (index, &count) in self.hands.iter().enumerate() {
            setup.give(holder(index), KINDS[index % HELD].0, count);
        }
        if self.rest {
            let defender = defender(&setup);
            setup.clear_hand(defender);
            setup.give_rest(defender);
        }
        setup
    }

    pub fn problem(&self) -> Result<Problem, Error> {
        Problem::new(Position::try_from(self.setup())?).map_err(|error| Error::Work(error.into()))
    }

    /// The SFEN, or else what is wrong and the cells to blame.
    pub fn examine(&self) -> Value {
        let setup = self.setup();
        let attacker = !defender(&setup);
        let frame = json!({ "cells": self.cells, "hands": view::hands(&setup) });
        let mut examined = json!({ "frame": frame, "whiteAttacks": attacker == Color::White, "marked": [] });
        match self.problem() {
            Ok(problem) => examined["sfen"] = json!(problem.position().to_string()),
            Err(error) => {
                let blamed = setup.pieces().filter(|&piece| is_to_blame(&error, piece));
                examined["marked"] = blamed.map(|(square, ..)| cell(square)).collect();
                examined["error"] = both(|words| fault(words, attacker, &error));
            }
        }
        examined
    }
}

fn defender(setup: &Setup) -> Color {
    setup.lone_king().unwrap_or(!setup.turn)
}

/// An error in the palette's words, which has no Black or White.
fn fault(words: Words, attacker: Color, error: &Error) -> String {
    let side = |color| say!(words, if color == attacker { "side-attacker" } else { "side-defender" });
    match *error {
        Error::Work(WorkError::Problem(ProblemError::NotInCheck(_))) => say!(words, "board-not-in-check"),
        Error::Parse(ParseError::InvalidPosition(PositionError::TwoPawns { color, file }, _)) => {
            say!(words, "board-two-pawns", side = side(color), file = file)
        }
        Error::Parse(ParseError::InvalidPosition(PositionError::TwoKings { color }, _)) => {
            say!(words, "board-two-kings", side = side(color))
        }
        Error::Parse(ParseError::InvalidPosition(PositionError::LeftInCheck { color }, _)) => {
            say!(words, "board-left-in-check", side = side(color))
        }
        _ => words.error(error),
    }
}

fn is_to_blame(error: &Error, (at, owner, own): (Square, Color, Kind)) -> bool {
    let is_king_of = |color| (owner, own) == (color, Kind::King);
    match *error {
        Error::Work(WorkError::Problem(ProblemError::NotInCheck(color))) => is_king_of(color),
        Error::Parse(ParseError::InvalidPosition(error, _)) => match error {
            PositionError::TwoPawns { color, file } => (owner, own, at.file()) == (color, Kind::Pawn, file),
            PositionError::DeadPiece { square, .. } => square == at,
            PositionError::TooMany { kind, .. } => own.unpromoted() == kind,
            PositionError::TwoKings { color } | PositionError::LeftInCheck { color } => is_king_of(color),
            PositionError::NoKing | PositionError::KingInHand => false,
        },
        _ => false,
    }
}
