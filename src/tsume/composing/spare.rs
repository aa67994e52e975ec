//! From a position that has a mate to a work whose line leaves nothing over.

use super::changes::{changed, unjudged};
use crate::shogi::{Color, Hand, Move, Position, Setup};
use crate::tsume::result::{Change, Variant};

/// How often the spare pieces are taken away, each time for a new line.
const MOST_STRIPPINGS: usize = 4;

/// The position of `setup` in which the defender holds all that is neither on the board nor in the attacker's hand.
pub(super) fn with_rest_for_defender(mut setup: Setup) -> Option<Position> {
    setup.hold_rest(Color::White);
    setup.validate().ok()
}

/// `position` with the line that `solve` gives, and without the pieces that this leaves in hand. The line may
/// still leave some, if it changes each time that they are taken away.
pub(super) fn without_spare_pieces(
    position: &Position,
    mut solve: impl FnMut(&Position) -> Option<Vec<Move>>,
) -> Option<Variant> {
    let mut solved = |position: Position| solve(&position).map(|line| unjudged(position, line));
    let mut work = solved(position.clone())?;
    for _ in 0..MOST_STRIPPINGS {
        let left = work.position.after_line(&work.line).hand(Color::Black);
        let stripped = without_in_hand(&work.position, left).or_else(|| without_idle_capture(&work, left));
        let Some(next) = stripped.and_then(&mut solved) else { break };
        work = next;
    }
    Some(work)
}

/// The position in which the attacker does not begin with the pieces that are `left`, if it does begin with any.
fn without_in_hand(position: &Position, left: Hand) -> Option<Position> {
    let spare = left.intersection(position.hand(Color::Black));
    if spare.is_empty() {
        return None;
    }
    let mut setup = position.setup();
    for (kind, count) in spare.iter() {
        (0..count).for_each(|_| _ = setup.take(Color::Black, kind));
    }
    with_rest_for_defender(setup)
}

/// The position without a defender's piece that the attacker takes on its first square and never drops.
fn without_idle_capture(work: &Variant, left: Hand) -> Option<Position> {
    let removal = work.line.iter().step_by(2).find_map(|check| {
        let piece = work.position.piece_at(check.to())?;
        (piece.0 == Color::White && left.has(piece.1)).then_some(Change::Remove(piece, check.to()))
    })?;
    Some(changed(work, removal, true)?.position)
}
