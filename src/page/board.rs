//! The pieces on the page's board: whether they form a problem, and which are to blame if not.

use crate::format::{DEFENDER_FIRST, UncheckedRecord};
use crate::report::view::{self, KINDS, cell};
use crate::report::{Words, say};
use crate::request::Error;
use crate::shogi::{Color, Kind, PositionError, Setup, Square};
use crate::work::{ProblemError, WorkError};
use crate::{ParseError, Position, Problem};

pub fn side(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// Puts the pieces of `cells`, which is written as the viewer has a board.
pub fn put_cells(setup: &mut Setup, cells: &str) {
    let piece = |cell: u8| {
        let &(kind, ..) = KINDS.get(usize::from(cell.to_ascii_uppercase().checked_sub(b'A')?))?;
        Some((side(cell.is_ascii_lowercase()), kind))
    };
    for (square, cell) in view::squares().zip(cells.bytes()) {
        setup.put(square, piece(cell));
    }
}

/// The side that is to be mated, even if the pieces form no position.
pub fn defender(setup: &Setup) -> Color {
    setup.lone_king().unwrap_or(!setup.turn)
}

pub fn is_defender_first((name, value): &(String, String)) -> bool {
    [name, value] == DEFENDER_FIRST
}

pub fn problem(work: &UncheckedRecord) -> Result<Problem, Error> {
    let problem = Problem::new(Position::try_from(work.diagram())?).map_err(WorkError::from)?;
    Ok(if work.headers.iter().any(is_defender_first) { problem.checked_side_defends() } else { problem })
}

/// An error in the words of the editor, which speaks of attacker and defender, and not of Black and White.
pub fn fault(words: Words, attacker: Color, error: &Error) -> String {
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

/// The cells of the pieces that cause `error`.
pub fn blamed(setup: &Setup, error: &Error) -> Vec<usize> {
    setup.pieces().filter(|&piece| is_to_blame(error, piece)).map(|(square, ..)| cell(square)).collect()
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
