//! The rules for the page's board: whether what is set up is a problem, and what can be played.

use kanju::shogi::{Color, Kind, Origin, PositionError, Setup, Square};
use kanju::work::{ProblemError, WorkError};
use kanju::{Move, ParseError, Position, Problem};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::languages::{self, both};
use crate::job::error::Error;
use crate::report::view::{self, HELD, KINDS, cell};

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
    pub fn of(problem: &Problem) -> Self {
        let position = problem.position();
        let rest = position.missing_pieces().is_empty() && problem.attacker() == Color::Black;
        Self {
            cells: view::cells(position),
            hands: view::hands(position),
            white: position.turn() == Color::White,
            rest,
        }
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
            let defender = setup.lone_king().unwrap_or(!setup.turn);
            setup.clear_hand(defender);
            setup.give_rest(defender);
        }
        setup
    }

    /// The SFEN, or else what is wrong and the cells to blame.
    pub fn examine(&self) -> Value {
        let setup = self.setup();
        let hands: [u32; 2 * HELD] =
            std::array::from_fn(|index| setup.held(holder(index), KINDS[index % HELD].0));
        let frame = json!({ "cells": self.cells, "hands": hands });
        let position = setup.validate().map_err(|error| Error::Parse(error.into()));
        match position.and_then(|position| Problem::new(position).map_err(|error| Error::Work(error.into())))
        {
            Ok(problem) => json!({ "frame": frame, "sfen": problem.position().to_string(), "marked": [] }),
            Err(error) => {
                let blamed = setup.pieces().filter(|&piece| is_to_blame(&error, piece));
                let mut marked: Vec<_> = blamed.map(|(square, ..)| cell(square)).collect();
                marked.sort_unstable();
                json!({ "frame": frame, "error": languages::error(&error), "marked": marked })
            }
        }
    }
}

fn is_to_blame(error: &Error, (at, owner, own): (Square, Color, Kind)) -> bool {
    let is_king_of = |color| (owner, own) == (color, Kind::King);
    match *error {
        Error::Work(WorkError::Problem(ProblemError::NotInCheck(color))) => is_king_of(color),
        Error::Parse(ParseError::InvalidPosition(error)) => match error {
            PositionError::TwoPawns { color, file } => (owner, own, at.file()) == (color, Kind::Pawn, file),
            PositionError::DeadPiece { square, .. } => square == at,
            PositionError::TooMany { kind, .. } => own.unpromoted() == kind,
            PositionError::TwoKings { color } | PositionError::LeftInCheck { color } => is_king_of(color),
            PositionError::NoKing | PositionError::KingInHand => false,
        },
        _ => false,
    }
}

/// The board after `moves`, those moves in words, and every legal move there.
pub fn play(sfen: &str, moves: &[String]) -> Result<Value, Error> {
    let start: Position = sfen.parse()?;
    let now: Position = format!("{sfen} moves {}", moves.join(" ")).parse()?;
    let moves: Vec<Move> = moves.iter().flat_map(|mv| mv.parse()).collect();
    let choice = |mv: Move| {
        let (from, held) = match mv.origin() {
            Origin::Board(from) => (Some(cell(from)), None),
            Origin::Hand(kind) => (None, view::kind_index(kind)),
        };
        json!({ "move": mv, "from": from, "held": held, "to": cell(mv.to()), "text": both(|words| words.moves(&now, &[], &[mv]).concat()) })
    };
    Ok(json!({
        "frame": view::frame(&now),
        "last": moves.last().map(|mv| cell(mv.to())),
        "played": both(|words| words.moves(&start, &[], &moves)),
        "choices": now.legal_moves().into_iter().map(choice).collect::<Vec<_>>(),
    }))
}
