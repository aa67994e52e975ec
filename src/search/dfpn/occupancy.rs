//! Virtual proof numbers (Kaneko, 2010): a child that another thread is searching looks harder than
//! it is, so that each thread searches somewhere else.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use crate::shogi::Hand;

const COUNTERS: usize = 1 << 15;

/// Counts the threads inside each node, by hash. Threads announce only nodes that they have been
/// in for a while, so the counters are read often but seldom written. They only steer the search.
pub(crate) struct Occupancy {
    counters: Box<[AtomicU8]>,
    /// Goes up when a node is solved while another thread is inside it.
    solved_count: AtomicU32,
}

/// Which counter is a node's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeId(u16);

impl NodeId {
    pub(crate) fn of(key: u64, hand: Hand) -> Self {
        Self(((key >> 8) as u32 ^ hand.bits().wrapping_mul(0x9e37_79b9) >> 16) as u16 % COUNTERS as u16)
    }
}

impl Occupancy {
    pub(crate) fn new() -> Self {
        Self { counters: (0..COUNTERS).map(|_| AtomicU8::new(0)).collect(), solved_count: AtomicU32::new(0) }
    }

    pub(crate) fn is_occupied(&self, id: NodeId) -> bool {
        self.counters[usize::from(id.0)].load(Relaxed) > 0
    }

    pub(crate) fn enter(&self, id: NodeId) {
        self.counters[usize::from(id.0)].fetch_add(1, Relaxed);
    }

    pub(crate) fn leave(&self, id: NodeId, solved: bool) {
        if self.counters[usize::from(id.0)].fetch_sub(1, Relaxed) > 1 && solved {
            self.solved_count.fetch_add(1, Relaxed);
        }
    }

    pub(crate) fn solved_count(&self) -> u32 {
        self.solved_count.load(Relaxed)
    }
}
