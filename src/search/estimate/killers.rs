//! The checks that last mated in like surroundings.
//!
//! A search meets the same fight around the king again and again, with some far piece moved or a
//! different hand. What won it last time is tried early, and is proved like any other move.

use crate::shogi::{Move, Position};

const SIZE: usize = 1 << 12;

pub(crate) struct Killers {
    /// A tag for the surroundings, and the move.
    entries: Box<[(u32, Option<Move>)]>,
    salt: u32,
}

impl Killers {
    pub(crate) fn new() -> Self {
        Self { entries: vec![(0, None); SIZE].into(), salt: 0 }
    }

    /// Forgets everything.
    pub(crate) fn renew(&mut self) {
        self.salt = self.salt.wrapping_add(1);
    }

    #[inline(always)]
    fn place(&self, position: &Position) -> (usize, u32) {
        let hash = position.neighbourhood_key();
        ((hash >> 50) as usize % SIZE, (hash >> 18) as u32 ^ self.salt)
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: &Position) -> Option<Move> {
        let (index, tag) = self.place(position);
        let (stored, mv) = self.entries[index];
        std::hint::select_unpredictable(stored == tag, mv, None)
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, position: &Position, mv: Move) {
        let (index, tag) = self.place(position);
        self.entries[index] = (tag, Some(mv));
    }
}
