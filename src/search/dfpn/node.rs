//! A node being searched, and how its children's results add up to its own.

use super::select::Edge;
use crate::search::hands;
use crate::search::reliance::Reliance;
use crate::search::value::{Bound, Disproof, NEVER, Proof, Value, longer};
use crate::shogi::{Bitboard, Gap, Hand, Kind, Move, Position, Square, mix};

/// What sets the position after `block` apart in the table while the block may be handed back.
pub(crate) fn block_salt(block: Move) -> u64 {
    mix(!(block.to().index() as u64 * 2 + u64::from(block.is_drop())))
}

/// The dropped blocks of a defender's node. They are searched one at a time, nearest square and
/// cheapest piece first, because the proof for one usually serves the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chain {
    /// The squares after the current one.
    pub(crate) gap: Gap,
    pub(crate) square: Option<Square>,
    /// The next index into `Kind::IN_HAND` on the current square.
    pub(crate) next_kind: usize,
}

pub(crate) struct SearchNode<'a> {
    pub(crate) position: &'a Position,
    pub(crate) bound: Bound,
    /// Under a lenient bound, the block that was just played, which may be handed back.
    pub(crate) block: Option<Move>,
    pub(crate) depth: usize,
    /// Where its open children start on the thread's stack of children.
    pub(crate) first: usize,
    /// The move that last succeeded in like surroundings.
    pub(crate) killer: Option<Move>,
    /// An evasion with this proof number ends the visit, so those after it need no estimate yet.
    pub(crate) too_hard: u32,
    pub(crate) chain: Option<Chain>,
    /// The gap squares that were settled piece by piece, so only for the kinds the defender holds.
    pub(crate) searched_gap: Bitboard,
    /// The best success so far for the side to move.
    pub(crate) success: Option<(Move, Edge, Value)>,
    /// What the failed moves add up to: mates at a defender's node, escapes at an attacker's.
    mates: Proof,
    escapes: Disproof,
    /// A refutation that may not count; see [`SearchNode::may_not_count`].
    doubtful: Option<Disproof>,
}

impl<'a> SearchNode<'a> {
    pub(crate) fn new(
        position: &'a Position,
        bound: Bound,
        block: Option<Move>,
        depth: usize,
        first: usize,
    ) -> Self {
        Self {
            position,
            bound,
            block,
            depth,
            first,
            killer: None,
            too_hard: u32::MAX,
            chain: None,
            searched_gap: Bitboard::EMPTY,
            success: None,
            mates: Proof { hand: Hand::EMPTY, strict: 0, lenient: 0 },
            escapes: Disproof { hand: Hand::FULL, at_least: NEVER, reliance: Reliance::NONE },
            doubtful: None,
        }
    }

    /// The bound for a child, and the block that it may hand back.
    #[inline(always)]
    pub(crate) fn terms<const ATTACK: bool>(&self, mv: Move, edge: Edge) -> (Bound, Option<Move>) {
        let blocks = !ATTACK && self.bound.lenient && self.position.is_block(mv);
        (self.bound.after(if edge == Edge::HandBack { -1 } else { 1 }), blocks.then_some(mv))
    }

    /// Takes in the result of a solved child.
    #[inline(always)]
    pub(crate) fn absorb<const ATTACK: bool>(&mut self, mv: Move, edge: Edge, value: Value) {
        let handed_back = edge == Edge::HandBack;
        let position = self.position;
        let before =
            |hand| if ATTACK && !handed_back { hands::before_check(position, mv, hand) } else { hand };
        match value {
            Value::Mate(child) => {
                // A hand-back stands for the capture at an attacker's node, and for the block and
                // the capture at a defender's.
                let (strict, lenient) = match (handed_back, ATTACK) {
                    (false, _) => (1, 1),
                    (true, true) => (1, -1),
                    (true, false) => (2, 0),
                };
                let strict = longer(child.strict, strict);
                let lenient = longer(child.lenient, lenient);
                let proof = Proof { hand: before(child.hand), strict, lenient };
                if !ATTACK {
                    self.mates = Proof {
                        hand: self.mates.hand.union(proof.hand),
                        strict: self.mates.strict.max(strict),
                        lenient: self.mates.lenient.max(lenient),
                    };
                } else if !matches!(self.success, Some((.., Value::Mate(best))) if best.strict <= strict) {
                    self.success = Some((mv, edge, Value::Mate(proof)));
                }
            }
            Value::Disproved(child) => {
                let at_least = longer(child.at_least, if handed_back { -1 } else { 1 });
                if ATTACK {
                    self.escapes = Disproof {
                        hand: self.escapes.hand.intersection(before(child.hand)),
                        at_least: self.escapes.at_least.min(at_least),
                        reliance: self.escapes.reliance.union(child.reliance),
                    };
                    return;
                }
                let escape =
                    Disproof { hand: hands::before_refutation(position, mv, child.hand), at_least, ..child };
                if self.bound.lenient && self.may_not_count(mv, escape) {
                    self.doubtful = Some(Disproof { reliance: Reliance::INCONCLUSIVE, ..escape });
                    // Other pieces on this square would fare the same.
                    if let Some(chain) = self.chain.as_mut().filter(|_| edge == Edge::Link) {
                        chain.next_kind = Kind::IN_HAND.len();
                    }
                    return;
                }
                let strength = |escape: Disproof| (escape.reliance.shallowest(), escape.at_least);
                if !matches!(self.success, Some((.., Value::Disproved(best))) if strength(best) >= strength(escape))
                {
                    self.success = Some((mv, edge, Value::Disproved(escape)));
                }
            }
            Value::Open(_) => debug_assert!(false, "only solved children are absorbed"),
        }
    }

    /// Whether `evasion` may outlast a lenient bound and yet be futile, because it only sends the
    /// attacker back. King 1a, horse 5e on its way out: after `P*3c +Bx3c` the mate is eight plies
    /// farther off. The search cannot judge that, so it looks for another refutation.
    #[inline(never)]
    fn may_not_count(&self, evasion: Move, escape: Disproof) -> bool {
        escape.reliance.is_inconclusive()
            || evasion.is_drop() && !escape.is_absolute() && self.position.has_saw_from(evasion.to())
    }

    /// The node's result, once a move has succeeded or all have failed.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn conclusion<const ATTACK: bool>(&self) -> Value {
        let value = match self.success {
            Some((.., value)) => value,
            None if ATTACK => Value::Disproved(Disproof {
                hand: hands::deny_new_checks(self.position, self.escapes.hand),
                ..self.escapes
            }),
            None => self.doubtful.map(Value::Disproved).unwrap_or_else(|| {
                let hand = hands::deny_new_blocks(self.position, self.searched_gap, self.mates.hand);
                Value::Mate(Proof { hand, ..self.mates })
            }),
        };
        match value {
            Value::Disproved(escape) => {
                Value::Disproved(Disproof { reliance: escape.reliance.discharged(self.depth), ..escape })
            }
            _ => value,
        }
    }
}
