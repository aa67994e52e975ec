//! Playing moves on the page's board.

use crate::shogi::Origin;
use crate::{Move, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::languages::both;
use crate::report::view::{self, KINDS, cell};
use crate::request::Error;

/// A piece on a cell or a kind in hand, and the cell that it was brought to.
#[derive(Deserialize)]
pub struct Gesture {
    from: Option<usize>,
    held: Option<usize>,
    to: usize,
}

fn after(sfen: &str, moves: &[String]) -> Result<Position, Error> {
    Ok(format!("{sfen} moves {}", moves.join(" ")).parse()?)
}

/// The board after `moves`, those moves in words, and every legal move there.
pub fn play(sfen: &str, moves: &[String]) -> Result<Value, Error> {
    let start: Position = sfen.parse()?;
    let now = after(sfen, moves)?;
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
    "white": now.turn() == crate::shogi::Color::White,
        "last": moves.last().map(|mv| cell(mv.to())),
        "played": both(|words| words.moves(&start, &[], &moves)),
        "choices": now.legal_moves().into_iter().map(choice).collect::<Vec<_>>(),
    }))
}

/// The error that the gesture makes after `moves`.
pub fn foul(sfen: &str, moves: &[String], gesture: &Gesture) -> Result<Value, Error> {
    let square = |cell| view::squares().nth(cell).map(|square| square.to_string());
    let dropped = gesture.held.and_then(|kind| KINDS.get(kind)).map(|&(.., letter)| format!("{letter}*"));
    let parts = [dropped.or(gesture.from.and_then(square)), square(gesture.to)];
    let mv: Move = parts.into_iter().flatten().collect::<String>().parse()?;
    after(sfen, moves)?.play(mv).map_err(|error| Error::Parse(error.into()))?;
    Ok(json!({}))
}
