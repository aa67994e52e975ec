//! A node's numbers from those of its children, and which child to search next.
//!
//! Everything here is seen from the side to move: `win` is how hard it looks to succeed by a move,
//! and `loss` how hard to refute it.
//!
//! The numbers are *weak*: a node's `loss` is the largest of its children's plus a little for each
//! other child. A plain sum would count a shared subtree once for every route to it, and explode
//! on long works.

use crate::search::estimate::style::Style;
use crate::search::value::{Bound, Numbers};
use crate::shogi::{Hand, Move, Threat};

const PUT_OFF: Numbers = Numbers { proof: 21, disproof: 30 };

/// How a child is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Plain,
    /// The current link in the chain of dropped blocks.
    Link,
    /// A capture of the blocker that does not gain it.
    HandBack,
}

/// Whether a child still needs its first numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstNumbers {
    Done,
    Due,
    /// Due, and a mate beyond the bound is known.
    DueAndMates,
}

/// An open child of a node on the path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child {
    /// The table key, and the attacker's hand.
    pub(crate) key: u64,
    pub(crate) hand: Hand,
    pub(crate) win: u32,
    pub(crate) loss: u32,
    /// The least depth at which it was searched; [`Child::UNSEEN`] if never.
    pub(crate) depth: u16,
    pub(crate) mv: Move,
    /// What a check leaves the defender.
    pub(crate) threat: Threat,
    pub(crate) edge: Edge,
    pub(crate) first_numbers: FirstNumbers,
}

impl Child {
    pub(crate) const UNSEEN: u16 = u16::MAX;

    /// Tells its evaluation under `bound` from others in the cache.
    #[inline(always)]
    pub(crate) fn id(&self, bound: Bound) -> u64 {
        self.key
            ^ u64::from(self.hand.bits()) << 16
            ^ u64::from(self.mv.bits())
            ^ u64::from(bound.plies as u16) << 48
    }

    /// Gives an evasion middling numbers, if it has none. It is estimated when it is chosen.
    #[inline(always)]
    pub(crate) fn put_off(&mut self) {
        if self.first_numbers != FirstNumbers::Done {
            self.win = self.win.max(PUT_OFF.disproof);
            self.loss = self.loss.max(PUT_OFF.proof);
        }
    }

    /// A child whose numbers are not set yet.
    pub(crate) fn new(key: u64, hand: Hand, mv: Move, edge: Edge) -> Self {
        Self {
            key,
            hand,
            win: 0,
            loss: 0,
            depth: Self::UNSEEN,
            mv,
            threat: Threat::default(),
            edge,
            first_numbers: FirstNumbers::Done,
        }
    }
}

/// The two best children so far, each as its cost, how it breaks a tie, and its index.
#[derive(Clone, Copy)]
struct Best([u64; 2]);

impl Best {
    const NONE: Self = Self([(Numbers::INFINITE.proof as u64) << 32; 2]);

    /// Among equals it prefers one that may be searched, and then the hardest to refute.
    #[inline(always)]
    fn consider(&mut self, index: usize, child: &Child, cost: u32, is_eligible: bool) {
        let tie = u32::from(!is_eligible) << 15 | (Numbers::MAX - child.loss);
        let rank = u64::from(cost) << 32 | u64::from(tie) << 16 | index as u64;
        let [first, second] = self.0;
        self.0 = [first.min(rank), second.min(first.max(rank))];
    }

    fn index(self) -> usize {
        (self.0[0] as u16).into()
    }

    fn costs(self) -> [u32; 2] {
        self.0.map(|rank| (rank >> 32) as u32)
    }
}

/// A node's numbers.
pub(crate) struct NodeNumbers {
    pub(crate) win: u32,
    pub(crate) loss: u32,
    weights: u32,
    best: Best,
}

impl NodeNumbers {
    /// `hidden` is what the children that are not yet listed add to `loss`.
    #[inline(always)]
    pub(crate) fn new(style: &Style, children: &[Child], hidden: u32) -> Self {
        let mut best = Best::NONE;
        let mut largest = 0;
        let mut weights = hidden;
        for (index, child) in children.iter().enumerate() {
            best.consider(index, child, child.win, true);
            largest = largest.max(child.loss);
            weights += style.weight_of(child.loss);
        }
        let loss = largest + weights - style.weight_of(largest);
        let (win, loss) = style.capped((best.costs()[0] + style.toll, loss));
        Self { win, loss, weights, best }
    }

    /// The child to search, and its limits for `win` and `loss`. The node must be below its own.
    /// In company, `is_busy` tells whether another thread is searching a child.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn choose(
        &self,
        style: &Style,
        children: &[Child],
        limits: (u32, u32),
        is_busy: Option<impl Fn(&Child) -> bool>,
    ) -> (usize, (u32, u32)) {
        // A limit above the ceiling is never reached, so nothing is taken off it.
        let less =
            |limit: u32, ceiling, part| if limit > ceiling { limit } else { limit.saturating_sub(part) };
        let win_limit = less(limits.0, style.ceilings.0, style.toll);
        let mut best = self.best;
        if let Some(is_busy) = is_busy {
            best = Best::NONE;
            for (index, child) in children.iter().enumerate() {
                let is_eligible = child.win < win_limit;
                let cost = match is_eligible && is_busy(child) {
                    true => (child.win + style.virtual_cost.at(child.win)).min(win_limit),
                    false => child.win,
                };
                best.consider(index, child, cost, is_eligible);
            }
        }
        let chosen = best.index();
        let [first, second] = best.costs();
        let child = &children[chosen];
        let win = (child.win + second - first + style.margin.at(second)).min(win_limit);
        let others = self.weights - style.weight_of(child.loss);
        let loss = less(limits.1, style.ceilings.1, others);
        (chosen, (win.max(child.win + 1), loss.max(child.loss + 1)))
    }
}
