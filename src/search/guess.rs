//! The first numbers of a child that the table does not have.

use super::dfpn::{FINISH_WITHIN, Search};
use super::entry::Entry;
use super::estimate::{self, Checks, Glance};
use super::hands;
use super::node::Node;
use super::path::Reliance;
use super::select::{Child, Edge, Guess};
use super::value::{Bound, Disproof, NEVER, Numbers, Proof, Value};
use crate::shogi::{Color, Hand, Move, Position};

impl Search<'_> {
    /// Gives a child that is not in the table its first numbers, unless its result is plain to see.
    #[inline(always)]
    pub(super) fn introduce<const ATTACK: bool>(
        &mut self,
        node: &Node,
        child: &mut Child,
        checks: &mut Checks,
    ) -> Option<Value> {
        let mates = match std::mem::replace(&mut child.guess, Guess::Done) {
            Guess::Done => return None,
            due => due == Guess::DueAndMates,
        };
        let guess = match self.guess::<ATTACK>(node, child, checks) {
            Value::Open(guess) => guess,
            result => return Some(result),
        };
        let guess = if ATTACK && node.killer == Some(child.mv) { guess.favoured() } else { guess };
        let (win, loss) = if mates { guess.promising() } else { guess }.sides::<ATTACK>();
        // The table has left its floors there.
        (child.win, child.loss) = (child.win.max(win), child.loss.max(loss));
        None
    }

    /// First numbers for a child, unless one move decides it. Near the bound the node is solved
    /// outright, so a rough order will do and the network is spared.
    #[inline(always)]
    fn guess<const ATTACK: bool>(&mut self, node: &Node, child: &Child, checks: &mut Checks) -> Value {
        let (position, mv, is_near) = (node.position, child.mv, node.bound.plies <= FINISH_WITHIN);
        let opinion = match if is_near { None } else { self.worker.estimates.get(child) } {
            Some(opinion) => opinion,
            None if ATTACK => {
                let threat = checks.zone().threat(mv);
                if child.edge != Edge::HandBack && checks.zone().is_mate(mv, threat) {
                    let hand = hands::mated(&position.after(mv));
                    return Value::Mate(Proof { hand, strict: 0, lenient: 0 });
                }
                if is_near {
                    let replies =
                        threat.flights.len() as u32 + u32::from(threat.takers + u8::from(threat.king_takes));
                    return Value::Open(Numbers { proof: 32 + 32 * replies, disproof: 8 });
                }
                self.worker.estimates.put(child, checks.opinion(mv, threat))
            }
            None if is_near => {
                let takes = position.kind_at(mv.to()).is_some();
                let disproof = if takes { 1 } else { 2 + u32::from(position.is_block(mv)) };
                return Value::Open(Numbers { proof: 1, disproof });
            }
            None => {
                let next = position.after(mv);
                match estimate::glance(&next, &mut self.worker.moves) {
                    Glance::Unclear(opinion) => self.worker.estimates.put(child, opinion),
                    Glance::NoCheck => {
                        let hand = hands::deny_new_checks(&next, Hand::FULL);
                        return Value::Safe(Disproof { hand, at_least: NEVER, reliance: Reliance::NONE });
                    }
                    Glance::MatesBy(check) => return self.mate_in_1(&next, check, node.bound),
                }
            }
        };
        Value::Open(self.style::<ATTACK>(node.bound).numbers(opinion))
    }

    /// Stores the mate as a visit would have. One that ends on a fence is left to a visit.
    fn mate_in_1(&mut self, position: &Position, check: Move, bound: Bound) -> Value {
        let mated = position.after(check);
        if self.worker.path.repeats(mated.key(), mated.hand(Color::Black)).is_some() {
            return Value::Open(Numbers { proof: 1, disproof: 1 });
        }
        let hand = hands::before_check(position, check, hands::mated(&mated));
        let proof = Proof { hand, strict: 1, lenient: 1 };
        self.worker.filled += usize::from(self.table.store(position.key(), Entry::mate(proof, bound), 1));
        Value::Mate(proof)
    }
}
