//! Where the other threads are, so that each can search somewhere else.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use crate::shogi::Hand;

const SEATS: usize = 1 << 15;

/// Counts the threads inside each node, by hash. Threads announce only nodes that they have been
/// in for a while, so the counters are read often but seldom written. They only steer the search.
pub(super) struct Crowd {
    seats: Box<[AtomicU8]>,
    /// Goes up when a node is solved while another thread is inside it.
    news: AtomicU32,
}

/// A node's counter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat(u16);

impl Seat {
    pub(super) fn of(key: u64, hand: Hand) -> Self {
        Self(((key >> 8) as u32 ^ hand.bits().wrapping_mul(0x9e37_79b9) >> 16) as u16 % SEATS as u16)
    }
}

impl Crowd {
    pub(super) fn new() -> Self {
        Self { seats: (0..SEATS).map(|_| AtomicU8::new(0)).collect(), news: AtomicU32::new(0) }
    }

    pub(super) fn is_taken(&self, seat: Seat) -> bool {
        self.seats[usize::from(seat.0)].load(Relaxed) > 0
    }

    pub(super) fn enter(&self, seat: Seat) {
        self.seats[usize::from(seat.0)].fetch_add(1, Relaxed);
    }

    pub(super) fn leave(&self, seat: Seat, solved: bool) {
        if self.seats[usize::from(seat.0)].fetch_sub(1, Relaxed) > 1 && solved {
            self.news.fetch_add(1, Relaxed);
        }
    }

    pub(super) fn news(&self) -> u32 {
        self.news.load(Relaxed)
    }
}
