//! Turning a tree's moves into text, which stays true on any diagram, and back.

use crate::format::error::ParseError;
use crate::format::kif::numbered_move;
use crate::format::notation::Notation;
use crate::format::notation::japanese::{self, narrowed};
use crate::format::notation::written::MoveText;
use crate::format::tree::{Step, Tree};
use crate::shogi::{Color, Kind, Move, Position, Setup};

/// Which piece a move is made with, if it names its origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kinds {
    /// The one that it names. With any other there, it cannot be played.
    AsWritten,
    /// Likewise, for a file whose diagram is invalid. CSA names a piece as it is after its move, so a promoted
    /// name for an unpromoted piece means that it promotes.
    AsRead,
    /// The one that stands there, as after a gold in the diagram has been made a tokin.
    OnTheBoard,
}

/// Makes text of every move of a tree that is played from `start`.
pub(super) fn spell(tree: &mut Tree, start: &Position) {
    let mut waiting = vec![(Tree::ROOT, Some(start.clone()))];
    while let Some((node, position)) = waiting.pop() {
        for child in tree[node].children.clone() {
            if let Step::Move(mv) = tree[child].step {
                let before = position.as_ref().filter(|position| position.is_legal(mv));
                tree.node_mut(child).step = before.map_or(Step::Text(mv.to_string()), |it| spelled(it, mv));
                waiting.push((child, before.map(|position| position.after(mv))));
            }
        }
    }
}

/// A legal move as a KIF writes it, with its piece and both its squares.
pub(super) fn spelled(position: &Position, mv: Move) -> Step {
    Step::Text(MoveText { kind: Some(position.moving_kind(mv)), ..MoveText::from(mv) }.in_kif(""))
}

/// The move that a step's text means.
pub(super) fn resolve(text: &str, position: &Position, previous: Option<Move>) -> Result<Move, ParseError> {
    let written = numbered_move(&narrowed(text))?;
    match written.blocks {
        true => written.readings(position, previous, text).map(|moves| moves[0]),
        false => written.resolve(position, previous, text),
    }
}

/// The move from the origin that `written` names, whatever stands there.
fn with_piece_there(written: &MoveText, position: &Position, previous: Option<Move>) -> Option<Move> {
    written.from?;
    MoveText { kind: None, ..written.clone() }.resolve(position, previous, "").ok()
}

/// Makes a move of each step that can be played from `start`. The others stay text. One that names no piece, as
/// in USI, gets the name of the piece that would stand on its origin if all the steps before it were made.
pub(super) fn play(tree: &mut Tree, start: &Setup, kinds: Kinds) {
    let mut waiting = vec![(Tree::ROOT, start.clone(), start.validate().ok(), None)];
    while let Some((node, setup, position, previous)) = waiting.pop() {
        for child in tree[node].children.clone() {
            let Step::Text(text) = &tree[child].step else { continue };
            let written = numbered_move(&narrowed(text)).ok();
            let played = position.as_ref().and_then(|position| {
                let renamed = || {
                    with_piece_there(
                        written.as_ref().filter(|_| kinds == Kinds::OnTheBoard)?,
                        position,
                        previous,
                    )
                };
                let mv = resolve(text, position, previous).ok().or_else(renamed)?;
                Some((mv, position.after(mv)))
            });
            if let Some((mv, after)) = played {
                tree.node_mut(child).step = Step::Move(mv);
                waiting.push((child, after.setup(), Some(after), Some(mv)));
            } else {
                let mut after = setup.clone();
                if let Some(text) = written.and_then(|written| force(&mut after, written, kinds)) {
                    tree.node_mut(child).step = Step::Text(text);
                }
                after.turn = !after.turn;
                waiting.push((child, after, None, None));
            }
        }
    }
}

/// Makes a move whether it is legal or not. If its text does not name the piece that moves, gives one that does.
fn force(setup: &mut Setup, mut written: MoveText, kinds: Kinds) -> Option<String> {
    let to = written.to?;
    let there = written.from.and_then(|from| setup.put(from, None)).map(|(_, kind)| kind);
    if kinds == Kinds::AsRead && written.kind.is_some() && written.kind == there.and_then(Kind::promoted) {
        written = MoveText { kind: None, promotes: true, ..written };
    }
    let kind = written.kind.or(there);
    let landing = kind.map(|kind| kind.promoted().filter(|_| written.promotes).unwrap_or(kind));
    setup.put(to, landing.map(|kind| (setup.turn, kind)));
    let from = written.from.filter(|_| written.kind.is_none())?;
    let promotion = if written.promotes { "成" } else { "" };
    let unknown = format!("{}駒{promotion}({}{})", japanese::square(to), from.file(), from.rank());
    Some(MoveText { kind, ..written }.in_kif(&unknown))
}

impl Notation {
    /// Writes the text of a step that `color` cannot play, in a form that reads back. An ending, or
    /// anything else that is no move, stays as it is.
    pub fn write_unplayed(self, color: Color, text: &str) -> String {
        let Ok(written) = numbered_move(&narrowed(text)) else { return text.to_owned() };
        let mark = if color == Color::Black { '▲' } else { '△' };
        let promotion = if written.promotes { "+" } else { "" };
        let piece = written
            .kind
            .map(|kind| format!("{}{}", if kind.is_promoted() { "+" } else { "" }, kind.letter()));
        let is_western = self != Self::Japanese && written.hints.is_empty();
        match (written.from, written.to.filter(|_| is_western), piece) {
            (Some(from), Some(to), Some(piece)) => format!("{mark}{piece}{from}-{to}{promotion}"),
            (Some(from), Some(to), None) => format!("{mark}{from}{to}{promotion}"),
            (None, Some(to), Some(piece)) if written.drops == Some(true) => format!("{mark}{piece}*{to}"),
            (None, Some(to), Some(piece)) => format!("{mark}{piece}{to}{promotion}"),
            _ => format!("{mark}{text}"),
        }
    }
}
