//! Which of two equally good moves a composer would print. The order was fitted to published
//! problems. What it leaves tied goes to the generators' order, so a proved line does not depend on
//! the threads or the table.

use crate::shogi::{Kind, Move, Position};

/// Less is better: promotion, and then the nearest square.
pub(crate) fn check_order(position: &Position, check: Move) -> impl Ord + use<> {
    (!check.promotes(), position.defending_king().distance(check.to()))
}

/// Whether a move takes a piece. A defence can take only the one that was just offered, or one beside the king.
pub(crate) fn takes(position: &Position, reply: Move) -> bool {
    position.kind_at(reply.to()).is_some()
}

/// Less is better: a capture, then a move of the king, and blocks last.
pub(crate) fn defence_order(position: &Position, reply: Move) -> impl Ord + use<> {
    let is_king = position.moving_kind(reply) == Kind::King;
    (!takes(position, reply), position.is_block(reply), !is_king, !reply.promotes())
}
