//! Generating a node's children and looking them up.

use arrayvec::ArrayVec;

use super::node::{Chain, SearchNode, block_salt};
use super::search::Search;
use super::select::{Child, Edge, FirstNumbers};
use crate::search::reliance::Reliance;
use crate::search::table::{EntryKind, Probe};
use crate::search::value::{Bound, Disproof, NEVER, Numbers, Plies, Value};
use crate::shogi::{Bitboard, Check, Color, Hand, Kind, Move, Position, Square};

/// Ten pieces can attack one square, and each may have the choice to promote.
const MOST_CAPTURES: usize = 20;

/// A line that exceeds the bound whatever the attacker holds.
fn too_slow(at_least: Plies) -> Value {
    Value::Disproved(Disproof { hand: Hand::FULL, at_least, reliance: Reliance::NONE })
}

/// What the table and the path say about a child.
enum Lookup {
    Solved(Value),
    Open(Numbers),
    /// `mates` is whether a mate beyond the bound is known.
    Unseen {
        floor: Numbers,
        mates: bool,
    },
}

impl Search<'_> {
    /// Finds the node's moves. Those that are settled are absorbed, and the rest are pushed.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn expand<const ATTACK: bool>(&mut self, node: &mut SearchNode) {
        let position = node.position;
        // All the buckets are requested before any is read, so that the loads overlap.
        if ATTACK {
            let is_last = node.bound.plies < 3;
            let mut hand_backs = ArrayVec::<_, MOST_CAPTURES>::new();
            position.each_check(
                #[inline(always)]
                |check @ Check { mv, threat, .. }| {
                    if node.block.is_some_and(|block| block.to() == mv.to()) {
                        hand_backs.push(check);
                    }
                    if is_last && (threat.is_answered || node.bound.plies < 1) {
                        node.absorb::<true>(
                            mv,
                            Edge::Plain,
                            too_slow(if threat.is_answered { 2 } else { 0 }),
                        );
                    } else {
                        let child = self.child::<true>(position, mv, Edge::Plain);
                        self.worker.children.push(Child { threat, ..child });
                    }
                },
            );
            for (block, Check { mv, threat, .. }) in node.block.into_iter().cycle().zip(hand_backs) {
                let key = position.after_hand_back(block, mv).key();
                let child = Child::new(key, position.hand(Color::Black), mv, Edge::HandBack);
                self.worker.children.push(Child { threat, ..child });
            }
        } else {
            self.worker.moves.clear();
            let gap = position.board_evasions(&mut self.worker.moves);
            node.chain = gap.map(|gap| Chain { gap, square: None, next_kind: 0 });
            for &mv in &self.worker.moves {
                let child = self.child::<false>(position, mv, Edge::Plain);
                self.worker.children.push(child);
            }
        }
        self.update_children::<ATTACK>(node, true);
    }

    #[inline(always)]
    fn child<const ATTACK: bool>(&self, position: &Position, mv: Move, edge: Edge) -> Child {
        let (key, hand) = position.key_after(if ATTACK { Color::Black } else { Color::White }, mv);
        self.table.prefetch(key);
        Child::new(key, if ATTACK { hand } else { position.hand(Color::Black) }, mv, edge)
    }

    /// Brings the open children up to date, and absorbs those that are solved. A new node looks
    /// them all up before it estimates any, since one look-up may decide it.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn update_children<const ATTACK: bool>(&mut self, node: &mut SearchNode, is_new: bool) {
        let link_settled = self.filter_children::<ATTACK, false>(node);
        if is_new {
            self.filter_children::<ATTACK, true>(node);
        }
        if !ATTACK && (link_settled || is_new) && node.success.is_none() {
            self.push_next_link(node);
        }
    }

    /// Looks up, or else estimates, each open child, and keeps those that stay open. Returns whether
    /// the link of the chain was among the others.
    #[inline(always)]
    fn filter_children<const ATTACK: bool, const ESTIMATE: bool>(&mut self, node: &mut SearchNode) -> bool {
        // The children are set aside, so that one can be changed in place while the search is asked about it.
        let mut children = std::mem::take(&mut self.worker.children);
        let mut kept = node.first;
        let mut link_settled = false;
        let mut is_too_hard = false;
        for index in node.first..children.len() {
            // One escape settles a defender. An attacker with a mate looks on, for a mate in 1.
            if ESTIMATE && !ATTACK && node.success.is_some() {
                break;
            }
            let child = &mut children[index];
            let result = match ESTIMATE {
                true if is_too_hard => {
                    child.put_off();
                    None
                }
                true => self.estimate::<ATTACK>(node, child),
                false => self.recall::<ATTACK>(node, child),
            };
            if let Some(value) = result {
                node.absorb::<ATTACK>(child.mv, child.edge, value);
                link_settled |= child.edge == Edge::Link;
            } else {
                is_too_hard |= ESTIMATE && !ATTACK && child.loss >= node.too_hard;
                if kept < index {
                    children[kept] = *child;
                }
                kept += 1;
            }
        }
        children.truncate(kept);
        self.worker.children = children;
        link_settled
    }

    /// The child's result, if the table or the path has it. Otherwise takes over the table's numbers.
    #[inline(always)]
    fn recall<const ATTACK: bool>(&self, node: &SearchNode, child: &mut Child) -> Option<Value> {
        let numbers = match self.look_up::<ATTACK>(node, child) {
            Lookup::Solved(value) => return Some(value),
            Lookup::Open(numbers) => {
                child.first_numbers = FirstNumbers::Done;
                numbers
            }
            Lookup::Unseen { .. } if child.win > 0 => return None,
            Lookup::Unseen { floor, mates } => {
                child.first_numbers = if mates { FirstNumbers::DueAndMates } else { FirstNumbers::Due };
                floor
            }
        };
        (child.win, child.loss) = self.style::<ATTACK>(node.bound).capped(numbers.sides::<ATTACK>());
        None
    }

    #[inline(always)]
    fn look_up<const ATTACK: bool>(&self, node: &SearchNode, child: &mut Child) -> Lookup {
        let (bound, block) = node.terms::<ATTACK>(child.mv, child.edge);
        let mut key = child.key;
        let hand = child.hand;
        let path = &self.worker.path;
        if !ATTACK && bound.plies < 1 && block.is_none() {
            return Lookup::Solved(too_slow(1));
        }
        let mut probe = self.table.probe(key, hand, bound);
        if let Some(block) = block {
            // A mate that keeps the blocker will do, and if there is none at all, there is none
            // without the blocker. Anything else depends on the hand-back.
            let mates = probe.proof.is_some_and(|proof| proof.lenient <= bound.plies);
            if !mates && probe.disproof.is_none_or(|(_, at_least)| at_least != NEVER) {
                key = key.wrapping_add(block_salt(block));
                let plain = std::mem::replace(&mut probe, self.table.probe(key, hand, bound));
                probe.proof = probe.proof.or(plain.proof);
            }
        }
        if let Some((hand, at_least)) = probe.disproof {
            return Lookup::Solved(Value::Disproved(Disproof { hand, at_least, reliance: Reliance::NONE }));
        }
        if let Some(reliance) = path.repeats(child.key, hand).filter(|_| block.is_none()) {
            return Lookup::Solved(Value::Disproved(Disproof { hand, at_least: NEVER, reliance }));
        }
        if let Some(proof) = probe.proof.filter(|&proof| bound.length(proof) <= bound.plies) {
            return Lookup::Solved(Value::Mate(proof));
        }
        if let Some(own_key) = bound.own_key(key) {
            probe = Probe { proof: probe.proof, ..self.probe_apart(own_key, hand, bound) };
        }
        let Some(entry) = probe.open else {
            return Lookup::Unseen { floor: probe.floor, mates: probe.proof.is_some() };
        };
        if entry.kind() == EntryKind::Looped
            && let Some(disproof) = self.worker.loops.recall(path, key, hand, bound)
        {
            return Lookup::Solved(Value::Disproved(disproof));
        }
        child.depth = entry.depth() as u16;
        Lookup::Open(entry.numbers())
    }

    /// Out of line, so that the usual search does not carry a second copy of a probe.
    #[cold]
    fn probe_apart(&self, key: u64, hand: Hand, bound: Bound) -> Probe {
        self.table.probe(key, hand, bound)
    }

    /// Moves along the chain of dropped blocks to the next one that is still open, and pushes it.
    #[inline(always)]
    pub(crate) fn push_next_link(&mut self, node: &mut SearchNode) {
        if node.chain.is_some() {
            self.cpu.call(
                #[inline(always)]
                || self.follow_chain(node),
            );
        }
    }

    #[inline(always)]
    fn follow_chain(&mut self, node: &mut SearchNode) {
        let position = node.position;
        while let Some(drop) = self.next_drop(node) {
            let mut child = self.child::<false>(position, drop, Edge::Link);
            let known = self.recall::<false>(node, &mut child);
            match if known.is_some() { known } else { self.estimate::<false>(node, &mut child) } {
                None => return self.worker.children.push(child),
                Some(value) => node.absorb::<false>(drop, Edge::Link, value),
            }
            if node.success.is_some() {
                return;
            }
        }
    }

    /// The next drop, given that all before it are mated.
    fn next_drop(&self, node: &mut SearchNode) -> Option<Move> {
        let mut chain = node.chain?;
        loop {
            if let Some(to) = chain.square {
                let settled = chain.next_kind > 0 && self.settle_by_hand_back(node, chain.gap.checker, to);
                let mut untried = Kind::IN_HAND.into_iter().enumerate().skip(chain.next_kind);
                if settled {
                } else if let Some((index, kind)) =
                    untried.find(|&(_, kind)| node.position.may_drop_block(kind, to))
                {
                    node.chain = Some(Chain { next_kind: index + 1, ..chain });
                    return Some(Move::drop(kind, to));
                } else {
                    node.searched_gap |= Bitboard::of(to);
                }
            }
            node.chain = None;
            chain.square = Some(chain.gap.next()?);
            chain.next_kind = 0;
        }
    }

    /// Settles every drop on `to` at once, if the table shows that the checker can take the blocker,
    /// hand it back and still mate. Keeping the blocker could only help.
    ///
    /// King 1a, gold 3b, lance 1e: after any drop on 1c, `Lx1c` gives one and the same board, and
    /// if that is mate with an empty hand it is mate with any piece gained. A square with no such
    /// proof is never skipped: its drops are searched one by one.
    ///
    /// The capture needs no test of legality: only legal checks are ever stored.
    fn settle_by_hand_back(&self, node: &mut SearchNode, checker: Square, to: Square) -> bool {
        let position = node.position;
        let bound = node.bound.after(if node.bound.lenient { 0 } else { 2 });
        let plain = Move::board(checker, to, false);
        let may_promote =
            checker.rank().min(to.rank()) <= 3 && position.moving_kind(plain).promoted().is_some();
        let captures = may_promote.then_some(Move::board(checker, to, true)).into_iter().chain([plain]);
        let mut proofs = captures.filter_map(|capture| {
            let key = position.key_after_hand_back(capture);
            self.table.probe(key, position.hand(Color::Black), bound).proof
        });
        let proof = proofs.find(|&proof| bound.length(proof) <= bound.plies);
        proof.inspect(|&proof| node.absorb::<false>(plain, Edge::HandBack, Value::Mate(proof))).is_some()
    }
}
