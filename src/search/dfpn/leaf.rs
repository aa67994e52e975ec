//! Leaf evaluation: the first numbers of a child that the table does not have, or its result if one
//! move decides it.

use std::ops::ControlFlow::{Break, Continue};

use super::node::SearchNode;
use super::search::{FINISH_WITHIN, Search};
use super::select::{Child, Edge, FirstNumbers};
use crate::search::estimate::features::Plain;
use crate::search::hands;
use crate::search::reliance::Reliance;
use crate::search::table::TableEntry;
use crate::search::value::{Disproof, NEVER, Numbers, Plies, Proof, Value, longer};
use crate::shogi::{Check, Hand, Move, Position};

/// The failure of an attacker whose checks fail whatever the hands are.
#[inline(always)]
fn no_mate_before(at_least: Plies, position: &Position) -> Disproof {
    Disproof { hand: hands::deny_new_checks(position, Hand::FULL), at_least, reliance: Reliance::NONE }
}

/// What becomes of an attacker with one move left.
enum LastMove {
    Fails(Disproof),
    Mates(Move),
    /// A check leaves only blocks, or replies that it takes a visit to be sure of.
    Unclear,
}

impl Search<'_> {
    /// Gives a child that is not in the table its first numbers, unless its result is plain to see.
    #[inline(always)]
    pub(crate) fn estimate<const ATTACK: bool>(
        &mut self,
        node: &SearchNode,
        child: &mut Child,
    ) -> Option<Value> {
        let mates = match std::mem::replace(&mut child.first_numbers, FirstNumbers::Done) {
            FirstNumbers::Done => return None,
            due => due == FirstNumbers::DueAndMates,
        };
        let value = match ATTACK {
            true => self.estimate_check(node, child),
            false if node.bound.plies <= FINISH_WITHIN => self.estimate_last_evasion(node, child.mv),
            false => self.estimate_evasion(node, child),
        };
        let Value::Open(guess) = value else { return Some(value) };
        let guess = if ATTACK && node.killer == Some(child.mv) { guess.favoured() } else { guess };
        let guess = if node.bound.is_none() {
            self.worker.history.corrected(node.position, child.mv, guess)
        } else {
            guess
        };
        let (win, loss) = if mates { guess.promising() } else { guess }.sides::<ATTACK>();
        // The child may hold lower bounds already, from open entries of the same board with other hands.
        child.win = child.win.max(win);
        child.loss = child.loss.max(loss);
        None
    }

    /// First numbers for a check, unless it mates. Near the bound the node is solved outright, so a
    /// rough order will do and the network is spared.
    #[inline(always)]
    fn estimate_check(&mut self, node: &SearchNode, child: &Child) -> Value {
        let style = self.style::<true>(node.bound);
        let bound = node.bound.after(1);
        let is_near = node.bound.plies <= FINISH_WITHIN;
        if !is_near && let Some(evaluation) = self.worker.estimates.get(child.id(bound)) {
            return Value::Open(style.numbers(evaluation));
        }
        let threat = child.threat;
        if child.edge != Edge::HandBack && node.position.is_mate(child.mv, threat) {
            let hand = hands::mated(&node.position.after(child.mv));
            return Value::Mate(Proof { hand, strict: 0, lenient: 0 });
        }
        if is_near {
            // Most checks fail to the first move of the king that is tried.
            let king = node.position.defending_king();
            let step =
                if threat.king_takes { Some(child.mv.to()) } else { threat.flights.squares(king).next() };
            if let Some(to) = step.filter(|_| child.edge != Edge::HandBack && node.success.is_none()) {
                let flight = Move::board(king, to, false);
                let mut next = node.position.clone();
                next.make(child.mv);
                next.make(flight);
                if let LastMove::Fails(escape) = self.last_move(&next) {
                    return Value::Disproved(Disproof { at_least: longer(escape.at_least, 1), ..escape });
                }
            }
            let replies =
                threat.flights.len() as u32 + u32::from(threat.takers + u8::from(threat.king_takes));
            return Value::Open(Numbers { proof: 32 + 32 * replies, disproof: 8 });
        }
        let evaluation = self.worker.evaluator.check(node.position, child.mv, threat, bound);
        Value::Open(style.numbers(self.worker.estimates.put(child.id(bound), evaluation)))
    }

    /// First numbers for an evasion, unless it leaves no check or a mate in 1.
    #[inline(always)]
    fn estimate_evasion(&mut self, node: &SearchNode, child: &Child) -> Value {
        let style = self.style::<false>(node.bound);
        let bound = node.bound.after(1);
        if let Some(evaluation) = self.worker.estimates.get(child.id(bound)) {
            return Value::Open(style.numbers(evaluation));
        }
        self.cpu.call(
            #[inline(always)]
            || {
                let mut next = node.position.clone();
                next.make(child.mv);
                match self.worker.evaluator.leaf(&next, bound) {
                    Continue(evaluation) => {
                        Value::Open(style.numbers(self.worker.estimates.put(child.id(bound), evaluation)))
                    }
                    Break(Plain::NoCheck) => Value::Disproved(no_mate_before(NEVER, &next)),
                    Break(Plain::MatesBy(check)) => self.mate_in_1(&next, check),
                }
            },
        )
    }

    /// An evasion after which the attacker has one move left. Only blocks, which may be futile, need
    /// a visit.
    #[inline(always)]
    fn estimate_last_evasion(&mut self, node: &SearchNode, evasion: Move) -> Value {
        if node.terms::<false>(evasion, Edge::Plain).1.is_some() {
            return Value::Open(Numbers { proof: 1, disproof: 3 });
        }
        let mut next = node.position.clone();
        next.make(evasion);
        match self.last_move(&next) {
            LastMove::Fails(escape) => Value::Disproved(escape),
            LastMove::Mates(check) => self.mate_in_1(&next, check),
            LastMove::Unclear => Value::Open(Numbers { proof: 1, disproof: 2 }),
        }
    }

    /// The attacker must be to move.
    #[inline(always)]
    fn last_move(&self, position: &Position) -> LastMove {
        self.cpu.call(
            #[inline(always)]
            || {
                let mut at_least = NEVER;
                let mut all_answered = true;
                let mate = position.checks(
                    #[inline(always)]
                    |Check { mv, threat, .. }| {
                        at_least = 3;
                        all_answered &= threat.is_answered;
                        if position.is_mate(mv, threat) { Break(mv) } else { Continue(()) }
                    },
                );
                match mate {
                    Break(check) => LastMove::Mates(check),
                    Continue(()) if all_answered => LastMove::Fails(no_mate_before(at_least, position)),
                    Continue(()) => LastMove::Unclear,
                }
            },
        )
    }

    /// Stores the mate as a visit would have.
    fn mate_in_1(&mut self, position: &Position, check: Move) -> Value {
        let mated = position.after(check);
        let hand = hands::before_check(position, check, hands::mated(&mated));
        let proof = Proof { hand, strict: 1, lenient: 1 };
        self.worker.filled += usize::from(self.table.store(position.key(), TableEntry::mate(proof), 1));
        Value::Mate(proof)
    }
}
