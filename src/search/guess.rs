//! The first numbers of a child that the table does not have.

use super::dfpn::{FINISH_WITHIN, Search};
use super::entry::Entry;
use super::estimate::{self, Checks, Glance};
use super::hands;
use super::node::Node;
use super::path::Reliance;
use super::select::{Child, Edge, Guess};
use super::value::{Bound, Disproof, NEVER, Numbers, Plies, Proof, Value};
use crate::shogi::{Color, Hand, KingZone, Move, Position};

/// The failure of an attacker whose checks fail whatever the hands are.
#[inline(always)]
fn no_mate_before(at_least: Plies, position: &Position) -> Value {
    let hand = hands::deny_new_checks(position, Hand::FULL);
    Value::Safe(Disproof { hand, at_least, reliance: Reliance::NONE })
}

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
        let value = match ATTACK {
            true => self.guess_check(node, child, checks),
            false if node.bound.plies <= FINISH_WITHIN => self.guess_last_evasion(node, child.mv),
            false => self.guess_evasion(node, child),
        };
        let Value::Open(guess) = value else { return Some(value) };
        let guess = if ATTACK && node.killer == Some(child.mv) { guess.favoured() } else { guess };
        let (win, loss) = if mates { guess.promising() } else { guess }.sides::<ATTACK>();
        // The table has left its floors there.
        (child.win, child.loss) = (child.win.max(win), child.loss.max(loss));
        None
    }

    /// First numbers for a check, unless it mates. Near the bound the node is solved outright, so a
    /// rough order will do and the network is spared.
    #[inline(always)]
    fn guess_check(&mut self, node: &Node, child: &Child, checks: &mut Checks) -> Value {
        let (style, is_near) = (self.style::<true>(node.bound), node.bound.plies <= FINISH_WITHIN);
        if !is_near && let Some(opinion) = self.worker.estimates.get(child) {
            return Value::Open(style.numbers(opinion));
        }
        let threat = checks.zone().threat(child.mv);
        if child.edge != Edge::HandBack && checks.zone().is_mate(child.mv, threat) {
            let hand = hands::mated(&node.position.after(child.mv));
            return Value::Mate(Proof { hand, strict: 0, lenient: 0 });
        }
        if is_near {
            let replies =
                threat.flights.len() as u32 + u32::from(threat.takers + u8::from(threat.king_takes));
            return Value::Open(Numbers { proof: 32 + 32 * replies, disproof: 8 });
        }
        Value::Open(style.numbers(self.worker.estimates.put(child, checks.opinion(child.mv, threat))))
    }

    /// First numbers for an evasion, unless it leaves no check or a mate in 1.
    #[inline(always)]
    fn guess_evasion(&mut self, node: &Node, child: &Child) -> Value {
        let style = self.style::<false>(node.bound);
        if let Some(opinion) = self.worker.estimates.get(child) {
            return Value::Open(style.numbers(opinion));
        }
        let next = node.position.after(child.mv);
        match estimate::glance(&next, &mut self.worker.moves) {
            Glance::Unclear(opinion) => Value::Open(style.numbers(self.worker.estimates.put(child, opinion))),
            Glance::NoCheck => no_mate_before(NEVER, &next),
            Glance::MatesBy(check) => self.mate_in_1(&next, check, node.bound),
        }
    }

    /// An evasion after which the attacker has one move left. Only blocks, which may be futile, need
    /// a visit.
    #[inline(always)]
    fn guess_last_evasion(&mut self, node: &Node, evasion: Move) -> Value {
        if node.terms::<false>(evasion, Edge::Plain).1.is_some() {
            return Value::Open(Numbers { proof: 1, disproof: 3 });
        }
        let next = node.position.after(evasion);
        self.worker.moves.clear();
        next.checks(&mut self.worker.moves);
        if self.worker.moves.is_empty() {
            return no_mate_before(NEVER, &next);
        }
        let (zone, mut all_answered) = (KingZone::new(&next), true);
        for index in 0..self.worker.moves.len() {
            let check = self.worker.moves[index];
            if zone.is_answered(check) {
                continue;
            }
            if zone.is_mate(check, zone.threat(check)) {
                return self.mate_in_1(&next, check, node.bound);
            }
            all_answered = false;
        }
        if all_answered { no_mate_before(3, &next) } else { Value::Open(Numbers { proof: 1, disproof: 2 }) }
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
