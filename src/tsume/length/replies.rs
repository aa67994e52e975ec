//! The defender's replies to a check.

use super::truth::Truth;
use crate::shogi::{Move, Position};

pub(crate) struct Reply {
    pub(crate) mv: Move,
    pub(crate) after: Position,
    /// How many of the replies before this one set the standard for it.
    pub(super) nearer: usize,
    /// `None` until it is worked out.
    pub(super) futile: Option<Truth>,
    /// Whether it is futile only because it sends the attacker back.
    pub(crate) sends_back: bool,
}

/// The replies that are not blocks, and then the blocks from the king outward.
pub(crate) struct Replies<'a> {
    pub(super) position: &'a Position,
    pub(crate) list: Vec<Reply>,
}

impl<'a> Replies<'a> {
    pub(super) fn new(position: &'a Position, every_block_counts: bool) -> Self {
        let king = position.defending_king();
        let distance = |mv: Move| if position.is_block(mv) { king.distance(mv.to()) } else { 0 };
        let mut moves = position.all_evasions();
        moves.sort_by_key(|&mv| distance(mv));
        let reply = |&mv: &Move| Reply {
            mv,
            after: position.after(mv),
            nearer: moves.partition_point(|&other| distance(other) < distance(mv)),
            futile: (every_block_counts || distance(mv) == 0).then_some(Truth::NO),
            sends_back: false,
        };
        Self { position, list: moves.iter().map(reply).collect() }
    }

    pub(crate) fn index_of(&self, mv: Move) -> Option<usize> {
        self.list.iter().position(|reply| reply.mv == mv)
    }
}
