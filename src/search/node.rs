//! A node being searched, and how its children's results add up to its own.

use super::hands;
use super::path::Reliance;
use super::select::Edge;
use super::value::{Bound, Disproof, NEVER, Proof, Value, longer};
use crate::shogi::{Bitboard, Gap, Hand, Move, Position, Square};

/// The dropped blocks of a defender's node. They are searched one at a time, nearest square and
/// cheapest piece first, because the proof for one usually serves the rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chain {
    /// The squares after the current one.
    pub(super) gap: Gap,
    pub(super) square: Option<Square>,
    /// The next index into `Kind::IN_HAND` on the current square.
    pub(super) next_kind: usize,
}

pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) bound: Bound,
    /// Under a lenient bound, the block that was just played, which may be handed back.
    pub(super) block: Option<Move>,
    pub(super) depth: usize,
    /// Where its open children start on the thread's stack of children.
    pub(super) first: usize,
    /// The move that last succeeded in like surroundings.
    pub(super) killer: Option<Move>,
    pub(super) chain: Option<Chain>,
    /// The gap squares that were settled piece by piece, so only for the kinds the defender holds.
    pub(super) searched_gap: Bitboard,
    /// The best success so far for the side to move.
    pub(super) success: Option<(Move, Edge, Value)>,
    /// What the failed moves add up to: mates at a defender's node, escapes at an attacker's.
    mates: Proof,
    escapes: Disproof,
}

impl<'a> Node<'a> {
    pub(super) fn new(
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
            chain: None,
            searched_gap: Bitboard::EMPTY,
            success: None,
            mates: Proof { hand: Hand::EMPTY, strict: 0, lenient: 0 },
            escapes: Disproof { hand: Hand::FULL, at_least: NEVER, reliance: Reliance::NONE },
        }
    }

    /// Takes in the result of a solved child.
    #[inline(always)]
    pub(super) fn absorb<const ATTACK: bool>(&mut self, mv: Move, edge: Edge, value: Value) {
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
                let (strict, lenient) = (longer(child.strict, strict), longer(child.lenient, lenient));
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
            Value::Safe(child) => {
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
                let strength = |escape: Disproof| (escape.reliance.shallowest(), escape.at_least);
                if !matches!(self.success, Some((.., Value::Safe(best))) if strength(best) >= strength(escape))
                {
                    self.success = Some((mv, edge, Value::Safe(escape)));
                }
            }
            Value::Open(_) => debug_assert!(false, "only solved children are absorbed"),
        }
    }

    /// The node's result, once a move has succeeded or all have failed.
    #[inline(always)]
    pub(super) fn conclusion<const ATTACK: bool>(&self) -> Value {
        let value = match self.success {
            Some((.., value)) => value,
            None if ATTACK => Value::Safe(Disproof {
                hand: hands::deny_new_checks(self.position, self.escapes.hand),
                ..self.escapes
            }),
            None => {
                let hand = hands::deny_new_blocks(self.position, self.searched_gap, self.mates.hand);
                Value::Mate(Proof { hand, ..self.mates })
            }
        };
        match value {
            Value::Safe(escape) => {
                Value::Safe(Disproof { reliance: escape.reliance.discharged(self.depth), ..escape })
            }
            _ => value,
        }
    }
}
