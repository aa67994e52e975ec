//! The depth-first proof-number search, as one thread runs it.

use super::cpu::Cpu;
use super::crowd::{Crowd, Seat};
use super::entry::Entry;
use super::expand::block_salt;
use super::node::Node;
use super::path::{MAX_DEPTH, Reliance};
use super::select::{Child, Edge, Tally};
use super::style::{Style, Styles};
use super::table::Table;
use super::team::Shared;
use super::value::{Bound, Disproof, NEVER, Numbers, Plies, Value};
use super::worker::{Frame, Worker};
use crate::shogi::{Color, Move, Position};

/// Nodes between two looks at the clock, the table's load and the other threads.
const HEARTBEAT: u64 = 128;
/// After this many nodes below one child, other threads will have changed its siblings.
const LONG_ABSENCE: u64 = 64;
/// So near the bound, solving a node outright is cheaper than coming back to it.
pub(super) const FINISH_WITHIN: Plies = 3;
const _: () = assert!(FINISH_WITHIN <= 3, "`guess_last_evasion` looks only one move ahead");
/// What each gap square that is not yet searched adds to a proof number.
const HIDDEN_SQUARE: u32 = 7;

/// What a search hears at each heartbeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    CarryOnAlone,
    CarryOnTogether,
    /// Give up this question. The table is still wanted.
    Yield,
    /// Give up at once.
    Stop,
}

/// The terms of one visit to a node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    bound: Bound,
    block: Option<Move>,
    /// Return as soon as a number reaches its threshold.
    thresholds: Numbers,
    least_depth: u16,
    /// Search one child whatever the thresholds say; see [`Search::explore`].
    insist: bool,
}

pub(super) struct Search<'a> {
    pub(super) table: &'a Table,
    pub(super) crowd: &'a Crowd,
    styles: &'a Styles,
    pub(super) worker: &'a mut Worker,
    /// Whether other threads share this question.
    pub(super) crowded: bool,
    pub(super) cpu: Cpu,
    orders: &'a mut dyn FnMut(&Worker) -> Order,
    /// How many frames are announced to the crowd.
    seated: usize,
    news: u32,
    /// Unwind until only this many frames are left.
    keep_frames: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        Shared { table, crowd, styles, .. }: &'a Shared,
        worker: &'a mut Worker,
        orders: &'a mut dyn FnMut(&Worker) -> Order,
    ) -> Self {
        Self {
            table,
            crowd,
            styles,
            worker,
            crowded: false,
            cpu: Cpu::detect(),
            orders,
            seated: 0,
            news: crowd.news(),
            keep_frames: usize::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn style<const ATTACK: bool>(&self, bound: Bound) -> &'a Style {
        &self.styles[usize::from(bound.doubting)][usize::from(ATTACK)]
    }

    /// Searches until `position` is solved or the orders say otherwise. The position is expanded
    /// even if the table has its result, so that the move which decides it can be returned.
    pub(super) fn run(mut self, position: &Position, bound: Bound) -> (Value, Option<Move>) {
        let visit = Visit {
            bound,
            block: None,
            thresholds: Numbers::INFINITE,
            least_depth: Child::UNSEEN,
            insist: false,
        };
        let mut decider = None;
        let value = match position.turn() {
            Color::Black => self.visit::<true>(position, visit, &mut decider),
            Color::White => self.visit::<false>(position, visit, &mut decider),
        };
        (value, decider)
    }

    #[inline(always)]
    pub(super) fn visit_inline<const ATTACK: bool>(
        &mut self,
        position: &Position,
        visit: Visit,
        decider: &mut Option<Move>,
    ) -> Value {
        let started = self.worker.nodes;
        self.worker.nodes += 1;
        if self.worker.nodes.is_multiple_of(HEARTBEAT) {
            self.heartbeat();
        }
        let (depth, hand) = (self.worker.path.depth() + 1, position.hand(Color::Black));
        if depth > MAX_DEPTH {
            return Value::Safe(Disproof { hand, at_least: NEVER, reliance: Reliance::CAP });
        }
        let mut node = Node::new(position, visit.bound, visit.block, depth, self.worker.children.len());
        let key = position.key().wrapping_add(visit.block.map_or(0, block_salt));
        if ATTACK {
            node.killer = self.worker.killers.get(position);
        }
        self.expand::<ATTACK>(&mut node);
        let mut numbers = Numbers { proof: 1, disproof: 1 };
        let value = self.explore::<ATTACK>(&mut node, key, visit, &mut numbers);
        self.worker.children.truncate(node.first);
        *decider = node.success.map(|(mv, ..)| mv);
        if ATTACK && let Some(mv) = *decider {
            self.worker.killers.put(position, mv);
        }

        let least_depth = depth.min(visit.least_depth.into());
        let entry = match value {
            Value::Open(numbers) => Entry::open(hand, numbers, least_depth, false),
            Value::Mate(proof) => Entry::mate(proof, visit.bound),
            Value::Safe(escape) if escape.reliance.is_none() => {
                Entry::safe(escape.hand, escape.at_least, visit.bound)
            }
            Value::Safe(escape) => {
                self.worker.loops.remember(&self.worker.path, key, hand, visit.bound, escape);
                // Other paths learn only that it looks unpromising.
                let numbers = numbers.discouraged();
                Entry::open(hand, numbers, least_depth, true)
            }
        };
        // A result that does not depend on the hand-back belongs to the plain position.
        let plain = match value {
            Value::Mate(_) => !matches!(node.success, Some((_, Edge::HandBack, _))),
            Value::Safe(escape) => escape.is_absolute() && escape.reliance.is_none(),
            Value::Open(_) => false,
        };
        let key = if plain { position.key() } else { key };
        self.worker.filled += usize::from(self.table.store(key, entry, self.worker.nodes - started));
        value
    }

    /// Searches the children of an expanded node until it is solved or a threshold is reached.
    ///
    /// Around a cycle, stale numbers can feed each other so that the search turns back before it
    /// expands anything. So a node with a child that was first seen nearer the root insists on one
    /// descent, down to a new node (Kishimoto's threshold controlling algorithm).
    #[inline(always)]
    fn explore<const ATTACK: bool>(
        &mut self,
        node: &mut Node,
        key: u64,
        visit: Visit,
        last: &mut Numbers,
    ) -> Value {
        let (position, frame) = (node.position, self.worker.frames.len());
        let hand = position.hand(Color::Black);
        let thresholds = if node.bound.plies <= FINISH_WITHIN { Numbers::INFINITE } else { visit.thresholds };
        let mut limits = thresholds.sides::<ATTACK>();
        let is_old = |child: &Child| usize::from(child.depth) + 1 < node.depth;
        let mut insist = visit.least_depth != Child::UNSEEN
            && (visit.insist || self.worker.children[node.first..].iter().any(is_old));
        let mut descended = false;
        let style = self.style::<ATTACK>(node.bound);
        let value = loop {
            let children = &self.worker.children[node.first..];
            if node.success.is_some() || children.is_empty() {
                break node.conclusion::<ATTACK>();
            }
            let hidden = node.chain.map_or(0, |chain| chain.gap.squares.len() as u32 * HIDDEN_SQUARE);
            let tally = Tally::new(style, children, hidden);
            *last = Numbers::from_sides::<ATTACK>(tally.win, tally.loss);
            if insist {
                limits = (limits.0.max(tally.win + 1), limits.1.max(tally.loss + 1));
            }
            if tally.win >= limits.0 || tally.loss >= limits.1 || frame >= self.keep_frames {
                break Value::Open(*last);
            }
            if self.crowded {
                let children = self.worker.children[node.first..].iter_mut();
                children.for_each(|child| child.busy = self.crowd.is_taken(Seat::of(child.key, child.hand)));
            }
            let children = &self.worker.children[node.first..];
            let (index, (win, loss)) = tally.choose(style, children, limits);
            let thresholds = Numbers::from_sides::<ATTACK>(win, loss);
            let Child { mv, edge, depth: least_depth, .. } = children[index];
            let (bound, block) = node.terms::<ATTACK>(mv, edge);
            if !std::mem::replace(&mut descended, true) {
                self.worker.path.push(position.key(), hand);
                self.worker.frames.push(Frame {
                    key,
                    hand,
                    bound: node.bound,
                    mv,
                    seat: Seat::of(position.key(), hand),
                });
                if self.crowded {
                    self.take_seats();
                }
            }
            self.worker.frames[frame].mv = mv;

            let started = self.worker.nodes;
            let below = Visit { bound, block, thresholds, least_depth, insist: std::mem::take(&mut insist) };
            let value = match node.block.filter(|_| edge == Edge::HandBack) {
                Some(block) => self.visit::<false>(&position.after_hand_back(block, mv), below, &mut None),
                None if ATTACK => self.visit::<false>(&position.after(mv), below, &mut None),
                None => self.visit::<true>(&position.after(mv), below, &mut None),
            };
            if self.keep_frames == frame + 1 {
                self.keep_frames = usize::MAX;
            }
            self.record::<ATTACK>(node, node.first + index, value);
            if self.crowded && self.worker.nodes - started > LONG_ABSENCE && node.success.is_none() {
                self.update_children::<ATTACK>(node, false);
            }
        };
        if descended {
            self.worker.path.pop();
            self.worker.frames.pop();
            if frame < self.seated {
                self.seated = frame;
                self.crowd.leave(Seat::of(position.key(), hand), !matches!(value, Value::Open(_)));
            }
        }
        value
    }

    /// Takes in what a visit to the child at `index` found.
    #[inline(always)]
    fn record<const ATTACK: bool>(&mut self, node: &mut Node, index: usize, value: Value) {
        let children = &mut self.worker.children;
        let child = children[index];
        if let Value::Open(numbers) = value {
            let (win, loss) = numbers.sides::<ATTACK>();
            children[index] = Child { win, loss, depth: child.depth.min(node.depth as u16 + 1), ..child };
            return;
        }
        children.remove(index);
        node.absorb::<ATTACK>(child.mv, child.edge, value);
        if !ATTACK && child.edge == Edge::Link && node.success.is_none() {
            self.push_next_link(node);
        }
    }

    #[inline(always)]
    fn take_seats(&mut self) {
        self.worker.frames[self.seated..].iter().for_each(|frame| self.crowd.enter(frame.seat));
        self.seated = self.worker.frames.len();
    }

    #[cold]
    fn heartbeat(&mut self) {
        let filled = std::mem::take(&mut self.worker.filled);
        self.table.tend(filled, &mut || (self.orders)(self.worker) != Order::Stop);
        match (self.orders)(self.worker) {
            Order::CarryOnAlone => return,
            Order::CarryOnTogether => self.crowded = true,
            Order::Yield | Order::Stop => return self.keep_frames = 0,
        }
        let frames = &self.worker.frames;
        if std::mem::replace(&mut self.news, self.crowd.news()) != self.news {
            let is_solved = |frame: &Frame| {
                let probe = self.table.probe(frame.key, frame.hand, frame.bound);
                let short_enough = |proof| frame.bound.length(proof) <= frame.bound.plies;
                probe.disproof.is_some() || probe.proof.is_some_and(short_enough)
            };
            // The root is left to the orders: whoever solves it says so.
            if let Some(index) = frames.iter().skip(1).position(is_solved) {
                self.keep_frames = self.keep_frames.min(index + 1);
            }
        }
    }
}
