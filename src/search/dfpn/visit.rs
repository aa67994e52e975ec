//! One visit to a node: expand it, search its children up to the thresholds, and store the result.

use super::node::{SearchNode, block_salt};
use super::occupancy::NodeId;
use super::search::{FINISH_WITHIN, FIRST_HEARTBEAT, HEARTBEAT, Instruction, Search};
use super::select::{Child, Edge, FirstNumbers, NodeNumbers};
use super::worker::PathFrame;
use crate::platform;
use crate::search::reliance::Reliance;
use crate::search::repetition::path::MAX_DEPTH;
use crate::search::simulation;
use crate::search::table::TableEntry;
use crate::search::value::{Bound, Disproof, NEVER, Numbers, Value};
use crate::shogi::{Color, Move, Position};

/// After this many nodes below one child, other threads will have changed its siblings.
const LONG_ABSENCE: u64 = 64;
/// A visit takes far less stack than a level of the passes above the search.
const PLIES_IN_A_LEVEL: usize = 8;
/// What each gap square that is not yet searched adds to a proof number.
const HIDDEN_SQUARE: u32 = 7;

/// The terms of one visit to a node.
#[derive(Clone, Copy)]
struct Visit {
    bound: Bound,
    block: Option<Move>,
    /// Return as soon as a number reaches its threshold.
    thresholds: Numbers,
    least_depth: u16,
    /// Search one child whatever the thresholds say; see [`Search::explore`].
    raise_thresholds: bool,
}

impl Search<'_> {
    /// Searches until `position` is solved or the orders say otherwise. The position is expanded
    /// even if the table has its result, so that the move which decides it can be returned.
    pub(crate) fn run(mut self, position: &Position, bound: Bound) -> (Value, Option<Move>) {
        let visit = Visit {
            bound,
            block: None,
            thresholds: Numbers::INFINITE,
            least_depth: Child::UNSEEN,
            raise_thresholds: false,
        };
        let mut decider = None;
        let value = match position.turn() {
            Color::Black => self.visit::<true>(position, visit, &mut decider),
            Color::White => self.visit::<false>(position, visit, &mut decider),
        };
        (value, decider)
    }

    #[inline(always)]
    fn visit<const ATTACK: bool>(
        &mut self,
        position: &Position,
        visit: Visit,
        decider: &mut Option<Move>,
    ) -> Value {
        let cpu = self.cpu;
        let is_new_level =
            cfg!(target_family = "wasm") && self.worker.path.depth().is_multiple_of(PLIES_IN_A_LEVEL);
        let mut run = || {
            cpu.call(
                #[inline(always)]
                || self.visit_inline::<ATTACK>(position, visit, decider),
            )
        };
        if is_new_level { platform::deeper(run) } else { run() }
    }

    #[inline(always)]
    fn visit_inline<const ATTACK: bool>(
        &mut self,
        position: &Position,
        visit: Visit,
        decider: &mut Option<Move>,
    ) -> Value {
        let started = self.worker.nodes;
        self.worker.nodes += 1;
        simulation::count(self.worker.nodes);
        if self.worker.nodes >= self.worker.next_heartbeat {
            self.heartbeat();
        }
        let depth = self.worker.path.depth() + 1;
        let hand = position.hand(Color::Black);
        if depth > MAX_DEPTH {
            return Value::Disproved(Disproof { hand, at_least: NEVER, reliance: Reliance::INCONCLUSIVE });
        }
        let mut node = SearchNode::new(position, visit.bound, visit.block, depth, self.worker.children.len());
        let key = position.key().wrapping_add(visit.block.map_or(0, block_salt));

        if ATTACK {
            node.killer = self.worker.killers.get(position);
        } else if !visit.bound.is_refuting() && visit.bound.plies > FINISH_WITHIN {
            // A search for a disproof must choose its evasion well, and so needs every estimate.
            node.too_hard = visit.thresholds.proof * 3 / 2;
        }
        self.expand::<ATTACK>(&mut node);
        let mut numbers = Numbers { proof: 1, disproof: 1 };
        let value = self.explore::<ATTACK>(&mut node, key, visit, &mut numbers);
        self.worker.children.truncate(node.first);
        *decider = node.success.map(|(mv, ..)| mv);
        if ATTACK && let Some(mv) = *decider {
            self.worker.killers.put(position, mv);
        }

        #[cfg(feature = "fit")]
        if let Some(journal) = &mut self.worker.journal {
            journal.push((position.clone(), visit.bound, value, *decider));
        }

        let least_depth = depth.min(visit.least_depth.into());
        let entry = match value {
            Value::Open(numbers) => TableEntry::open(hand, numbers, least_depth, false),
            Value::Mate(proof) => TableEntry::mate(proof),
            Value::Disproved(escape) if escape.reliance.is_none() => {
                TableEntry::disproved(escape.hand, escape.at_least, visit.bound)
            }
            Value::Disproved(escape) => {
                self.worker.loops.remember(&self.worker.path, key, hand, visit.bound, escape);
                // The disproof holds on this path only. The table gets higher proof numbers instead.
                let numbers = numbers.discouraged();
                TableEntry::open(hand, numbers, least_depth, true)
            }
        };
        // Right after a block the attacker has an extra move, the hand-back, which costs no plies. A
        // result that used it, or a bound that it could change, is not true of the same position
        // reached in another way, so it is stored under a salted key. Any other result is shared.
        let is_shared = match value {
            Value::Mate(_) => !matches!(node.success, Some((_, Edge::HandBack, _))),
            Value::Disproved(escape) => escape.is_absolute() && escape.reliance.is_none(),
            Value::Open(_) => false,
        };
        let key = match visit.bound.own_key(key) {
            _ if is_shared => position.key(),
            Some(own_key) if entry.is_open() => own_key,
            _ => key,
        };
        self.worker.filled += usize::from(self.table.store(key, entry, self.worker.nodes - started));
        value
    }

    /// Searches the children of an expanded node until it is solved or a threshold is reached.
    ///
    /// Around a cycle, stale numbers can feed each other so that the search turns back before it
    /// expands anything. So a node with a child that was first seen nearer the root raises its
    /// thresholds for one descent, down to a new node (Kishimoto's threshold controlling algorithm).
    #[inline(always)]
    fn explore<const ATTACK: bool>(
        &mut self,
        node: &mut SearchNode,
        key: u64,
        visit: Visit,
        last: &mut Numbers,
    ) -> Value {
        let position = node.position;
        let frame = self.worker.frames.len();
        let hand = position.hand(Color::Black);
        let thresholds = if node.bound.plies <= FINISH_WITHIN { Numbers::INFINITE } else { visit.thresholds };
        let mut limits = thresholds.sides::<ATTACK>();
        let is_old = |child: &Child| usize::from(child.depth) + 1 < node.depth;
        let mut raise_thresholds = visit.least_depth != Child::UNSEEN
            && (visit.raise_thresholds || self.worker.children[node.first..].iter().any(is_old));
        let mut descended = false;
        let style = self.style::<ATTACK>(node.bound);
        let value = loop {
            let children = &self.worker.children[node.first..];
            if node.success.is_some() || children.is_empty() {
                break node.conclusion::<ATTACK>();
            }
            let hidden = node.chain.map_or(0, |chain| chain.gap.squares.len() as u32 * HIDDEN_SQUARE);
            let numbers = NodeNumbers::new(style, children, hidden);
            *last = Numbers::from_sides::<ATTACK>(numbers.win, numbers.loss);
            if raise_thresholds {
                limits = (limits.0.max(numbers.win + 1), limits.1.max(numbers.loss + 1));
            }
            if numbers.win >= limits.0 || numbers.loss >= limits.1 || frame >= self.keep_frames {
                break Value::Open(*last);
            }
            let is_busy = |child: &Child| self.occupancy.is_occupied(NodeId::of(child.key, child.hand));
            let (index, (win, loss)) =
                numbers.choose(style, children, limits, self.has_company.then_some(is_busy));
            if !ATTACK && children[index].first_numbers != FirstNumbers::Done {
                self.estimate_late(node, node.first + index);
                continue;
            }
            let thresholds = Numbers::from_sides::<ATTACK>(win, loss);
            let Child { mv, edge, depth: least_depth, .. } = children[index];
            let (bound, block) = node.terms::<ATTACK>(mv, edge);
            if !std::mem::replace(&mut descended, true) {
                self.worker.path.push(position.key(), hand);
                self.worker.frames.push(PathFrame {
                    key,
                    hand,
                    bound: node.bound,
                    mv,
                    id: NodeId::of(position.key(), hand),
                });
                if self.has_company {
                    self.announce_path();
                }
            }
            self.worker.frames[frame].mv = mv;

            let started = self.worker.nodes;
            let below = Visit {
                bound,
                block,
                thresholds,
                least_depth,
                raise_thresholds: std::mem::take(&mut raise_thresholds),
            };
            let mut next = position.clone();
            match node.block.filter(|_| ATTACK && edge == Edge::HandBack) {
                Some(block) => next = position.after_hand_back(block, mv),
                None => next.make(mv),
            }
            let value = match ATTACK {
                true => self.visit::<false>(&next, below, &mut None),
                false => self.visit::<true>(&next, below, &mut None),
            };
            if self.keep_frames == frame + 1 {
                self.keep_frames = usize::MAX;
            }
            let is_wary = ATTACK && self.has_company && self.worker.is_wary && !node.bound.is_refuting();
            let value = match value {
                Value::Open(numbers) if is_wary => {
                    Value::Open(numbers.distrusted(self.worker.nodes - started))
                }
                _ => value,
            };
            self.record::<ATTACK>(node, node.first + index, value);
            if self.has_company && self.worker.nodes - started > LONG_ABSENCE && node.success.is_none() {
                self.update_children::<ATTACK>(node, false);
            }
        };
        if descended {
            self.worker.path.pop();
            self.worker.frames.pop();
            if frame < self.announced {
                self.announced = frame;
                self.occupancy.leave(NodeId::of(position.key(), hand), !matches!(value, Value::Open(_)));
            }
        }
        value
    }

    /// Estimates the evasion at `index`, which was put off.
    #[cold]
    fn estimate_late(&mut self, node: &mut SearchNode, index: usize) {
        let mut child = Child { win: 0, loss: 0, ..self.worker.children[index] };
        match self.estimate::<false>(node, &mut child) {
            Some(value) => self.record::<false>(node, index, value),
            None => self.worker.children[index] = child,
        }
    }

    /// Takes in what a visit to the child at `index` found.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn record<const ATTACK: bool>(&mut self, node: &mut SearchNode, index: usize, value: Value) {
        let children = &mut self.worker.children;
        let child = children[index];
        if let Value::Open(numbers) = value {
            let (win, loss) = numbers.sides::<ATTACK>();
            children[index] = Child { win, loss, depth: child.depth.min(node.depth as u16 + 1), ..child };
            return;
        }
        children.remove(index);
        if node.bound.is_none() {
            self.worker.history.learn(node.position, child.mv, matches!(value, Value::Mate(_)));
        }
        node.absorb::<ATTACK>(child.mv, child.edge, value);
        if !ATTACK && child.edge == Edge::Link && node.success.is_none() {
            self.push_next_link(node);
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn announce_path(&mut self) {
        self.worker.frames[self.announced..].iter().for_each(|frame| self.occupancy.enter(frame.id));
        self.announced = self.worker.frames.len();
    }

    #[cold]
    fn heartbeat(&mut self) {
        let searched = self.worker.nodes - self.started;
        self.worker.next_heartbeat = self.worker.nodes + searched.clamp(FIRST_HEARTBEAT, HEARTBEAT);
        let filled = std::mem::take(&mut self.worker.filled);
        self.table.tend(filled, &mut || (self.orders)(self.worker) != Instruction::Stop);
        match (self.orders)(self.worker) {
            Instruction::CarryOnAlone => return,
            Instruction::CarryOnTogether => self.has_company = true,
            Instruction::Yield | Instruction::Stop => return self.keep_frames = 0,
        }
        let frames = &self.worker.frames;
        if std::mem::replace(&mut self.solved_count, self.occupancy.solved_count()) != self.solved_count {
            let is_solved = |frame: &PathFrame| {
                let probe = self.table.probe(frame.key, frame.hand, frame.bound);
                let short_enough = |proof| frame.bound.length(proof) <= frame.bound.plies;
                probe.disproof.is_some() || probe.proof.is_some_and(short_enough)
            };
            // Leave a node that another thread has solved. If that is the root, the job ends anyway.
            if let Some(index) = frames.iter().skip(1).position(is_solved) {
                self.keep_frames = self.keep_frames.min(index + 1);
            }
        }
    }
}
