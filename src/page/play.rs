//! Playing moves on the page's board.

use serde::{Deserialize, Serialize};

use super::languages::{self, Both, both};
use crate::report::view::{self, KINDS, ShownBoard, cell};
use crate::request::Error;
use crate::shogi::{Color, Origin};
use crate::{Move, ParseError, Position};

/// A piece on a cell or a kind in hand, and the cell that it was brought to.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gesture {
    from: Option<usize>,
    held: Option<usize>,
    to: usize,
}

/// The position after some moves.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct AfterMoves {
    board: ShownBoard,
    white_moves: bool,
    /// The cell that the last move went to.
    last: Option<usize>,
    /// The moves, for people.
    played: Both<Vec<String>>,
    legal: Vec<LegalMove>,
}

/// A move that can be made, from a cell or with a kind in hand.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct LegalMove {
    #[serde(rename = "move")]
    mv: Move,
    from: Option<usize>,
    held: Option<usize>,
    to: usize,
    text: Both<String>,
}

fn after(start: &Position, moves: &[Move]) -> Result<Position, ParseError> {
    let mut position = start.clone();
    moves.iter().try_for_each(|&mv| position.play(mv))?;
    Ok(position)
}

pub fn play(sfen: &str, moves: &[Move]) -> Result<AfterMoves, Error> {
    let start: Position = sfen.parse()?;
    let now = after(&start, moves)?;
    let legal = |mv: Move| {
        let (from, held) = match mv.origin() {
            Origin::Board(from) => (Some(cell(from)), None),
            Origin::Hand(kind) => (None, view::kind_index(kind)),
        };
        let text = both(|words| words.moves(&now, &[], &[mv]).concat());
        LegalMove { mv, from, held, to: cell(mv.to()), text }
    };
    Ok(AfterMoves {
        board: if moves.is_empty() {
            ShownBoard::of_problem(&now)
        } else {
            ShownBoard::new(&now.setup(), None)
        },
        white_moves: now.turn() == Color::White,
        last: moves.last().map(|mv| cell(mv.to())),
        played: both(|words| words.moves(&start, &[], moves)),
        legal: now.legal_moves().into_iter().map(legal).collect(),
    })
}

/// Why the gesture is no legal move after `moves`.
pub fn foul(sfen: &str, moves: &[Move], gesture: &Gesture) -> Result<Option<Both<String>>, Error> {
    let square = |cell| view::squares().nth(cell).map(|square| square.to_string());
    let dropped = gesture.held.and_then(|kind| KINDS.get(kind)).map(|&(.., letter)| format!("{letter}*"));
    let parts = [dropped.or(gesture.from.and_then(square)), square(gesture.to)];
    let mv: Move = parts.into_iter().flatten().collect::<String>().parse()?;
    let foul = after(&sfen.parse()?, moves)?.play(mv).err();
    Ok(foul.map(|foul| languages::error(&Error::Parse(foul.into()))))
}
