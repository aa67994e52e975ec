//! The rules for the page's board: whether what is set up is a problem, and what can be played.

use kanju::{Cause, Color, Fault, Kind, Move, Origin, ParseError, Position, Problem, ProblemError, Square};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::both;
use crate::report::view::{self, HELD, KINDS, cell};
use crate::report::words::Trouble;

/// Pieces as the editor has them, in the viewer's terms. They need not form a position.
#[derive(Deserialize, Serialize)]
pub struct Setup {
    cells: String,
    hands: [u32; 2 * HELD],
    white: bool,
    /// Whether the defender holds all the remaining pieces, whatever `hands` says.
    rest: bool,
}

fn piece(cell: u8) -> Option<(Color, Kind, &'static str)> {
    let &(kind, _, letters) = KINDS.get(usize::from(cell.to_ascii_uppercase().checked_sub(b'A')?))?;
    Some((if cell.is_ascii_uppercase() { Color::Black } else { Color::White }, kind, letters))
}

fn owned(color: Color, letters: &str) -> String {
    if color == Color::Black { letters.to_owned() } else { letters.to_lowercase() }
}

pub fn position(sfen: &str) -> Result<Position, Cause> {
    sfen.parse().map_err(|error| match error {
        ParseError::Invalid(invalid) => invalid.into(),
        ParseError::Illegal(illegal) => illegal.into(),
        _ => Cause::NoPosition,
    })
}

impl Setup {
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

    fn pieces(&self) -> impl Iterator<Item = (usize, Color, Kind)> {
        self.cells
            .bytes()
            .enumerate()
            .filter_map(|(at, cell)| piece(cell).map(|(color, kind, _)| (at, color, kind)))
    }

    /// The hands, with the remaining pieces in White's if it is to hold them.
    fn hands(&self) -> [u32; 2 * HELD] {
        let set = position("4k4/9/9/9/9/9/9/9/9 b -").map(|bare| bare.missing_pieces()).unwrap_or_default();
        std::array::from_fn(|at| match at.checked_sub(HELD).filter(|_| self.rest) {
            Some(index) => {
                let on_board =
                    self.pieces().filter(|&(.., kind)| kind.unpromoted() == KINDS[index].0).count();
                set.count(KINDS[index].0).saturating_sub(self.hands[index]).saturating_sub(on_board as u32)
            }
            None => self.hands[at],
        })
    }

    fn sfen(&self) -> String {
        let letters =
            |&cell: &u8| piece(cell).map_or("1".to_owned(), |(color, _, letters)| owned(color, letters));
        let ranks: Vec<String> =
            self.cells.as_bytes().chunks(9).map(|rank| rank.iter().map(letters).collect()).collect();
        let held = |(at, count): (usize, u32)| {
            format!(
                "{count}{}",
                owned(if at < HELD { Color::Black } else { Color::White }, KINDS[at % HELD].2)
            )
        };
        let hands: String = self.hands().into_iter().enumerate().map(held).collect();
        format!("{} {} {hands}", ranks.join("/"), if self.white { 'w' } else { 'b' })
    }

    /// The SFEN, or else what is wrong and the cells to blame.
    pub fn examine(&self) -> Value {
        let problem = position(&self.sfen()).and_then(|position| {
            Problem::new(position).map_err(|error| match error {
                ProblemError::NotInCheck(color) => Cause::NotInCheck { color },
                _ => Cause::NoPosition,
            })
        });
        let frame = json!({ "cells": self.cells, "hands": self.hands() });
        match problem {
            Ok(problem) => json!({ "frame": frame, "sfen": problem.position().to_string(), "marked": [] }),
            Err(cause) => {
                let marked: Vec<_> =
                    self.pieces().filter(|&piece| is_to_blame(&cause, piece)).map(|(at, ..)| at).collect();
                json!({ "frame": frame, "error": both(|words| words.cause(&cause)), "marked": marked })
            }
        }
    }
}

fn is_to_blame(cause: &Cause, (at, owner, own): (usize, Color, Kind)) -> bool {
    match *cause {
        Cause::InvalidPosition { fault: Fault::TwoPawns { color, file } } => {
            (owner, own) == (color, Kind::Pawn) && Square::new(file, 1).map(cell) == Some(at % 9)
        }
        Cause::InvalidPosition { fault: Fault::DeadPiece { square, .. } } => cell(square) == at,
        Cause::InvalidPosition { fault: Fault::TooMany { kind, .. } } => own.unpromoted() == kind,
        Cause::InvalidPosition { fault: Fault::TwoKings { color } | Fault::LeftInCheck { color } }
        | Cause::NotInCheck { color } => (owner, own) == (color, Kind::King),
        _ => false,
    }
}

/// The board after `moves`, those moves in words, and every legal move there.
pub fn play(sfen: &str, moves: &[String]) -> Result<Value, Trouble> {
    let (start, now) = (position(sfen)?, position(&format!("{sfen} moves {}", moves.join(" ")))?);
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
