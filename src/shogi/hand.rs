//! Pieces in hand, packed into one word.

use std::fmt;

use super::Kind;

/// The pieces that one player holds. It displays in SFEN letters, as `B2P`, or `-` if empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(u32);

/// Where each kind's count starts, by [`Kind::index`]. The king's field is empty.
const SHIFT: [u32; 8] = [0, 5, 8, 11, 14, 16, 18, 21];
const FIELD: [u32; 8] = [31, 7 << 5, 7 << 8, 7 << 11, 3 << 14, 3 << 16, 7 << 18, 0];
/// The bit just above each field, where a subtraction that goes below zero borrows.
const BORROWS: u32 = 1 << 5 | 1 << 8 | 1 << 11 | 1 << 14 | 1 << 16 | 1 << 18 | 1 << 21;

impl Hand {
    pub(crate) const BITS: u32 = 21;
    pub(crate) const EMPTY: Self = Self(0);
    /// Every piece of a set but the kings.
    pub(crate) const FULL: Self = Self(18 | 4 << 5 | 4 << 8 | 4 << 11 | 2 << 14 | 2 << 16 | 4 << 18);

    /// How many pieces of `kind` are held. A promoted kind counts as its unpromoted one.
    pub fn count(self, kind: Kind) -> u32 {
        let slot = kind.index() & 7;
        (self.0 & FIELD[slot]) >> SHIFT[slot]
    }

    /// How many pieces are held in all.
    pub fn total(self) -> u32 {
        Kind::IN_HAND.iter().map(|&kind| self.count(kind)).sum()
    }

    /// Whether nothing is held.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The kinds held and their counts, from rook down to pawn.
    pub fn iter(self) -> impl Iterator<Item = (Kind, u32)> {
        let kinds = Kind::IN_HAND.into_iter().rev();
        kinds.map(move |kind| (kind, self.count(kind))).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn has(self, kind: Kind) -> bool {
        self.0 & FIELD[kind.index() & 7] != 0
    }

    /// The highest bit of each count that is not zero.
    #[inline(always)]
    pub(crate) fn presence(self) -> u32 {
        const HIGHEST: u32 = BORROWS >> 1;
        const LOWER: u32 = (1 << Hand::BITS) - 1 - HIGHEST;
        (((self.0 & LOWER) + LOWER) | self.0) & HIGHEST
    }

    /// The kinds held, in the order of their indices.
    #[inline(always)]
    pub(super) fn kinds(self) -> impl Iterator<Item = Kind> {
        const KIND_AT: [Kind; 32] = {
            let mut table = [Kind::Pawn; 32];
            let mut slot = 0;
            while slot < 7 {
                table[SHIFT[slot + 1] as usize - 1] = Kind::ALL[slot];
                slot += 1;
            }
            table
        };
        let mut bits = self.presence();
        std::iter::from_fn(move || {
            let kind = KIND_AT[std::num::NonZero::new(bits)?.trailing_zeros() as usize];
            bits &= bits - 1;
            Some(kind)
        })
    }

    pub(crate) fn with(self, kind: Kind, count: u32) -> Self {
        debug_assert!(count <= kind.in_set());
        let slot = kind.index() & 7;
        Self(self.0 & !FIELD[slot] | count << SHIFT[slot])
    }

    pub(crate) fn plus(self, kind: Kind) -> Self {
        debug_assert!(self.count(kind) < kind.in_set());
        Self(self.0 + (1 << SHIFT[kind.index() & 7]))
    }

    pub(crate) fn minus(self, kind: Kind) -> Self {
        debug_assert!(self.has(kind));
        Self(self.0 - (1 << SHIFT[kind.index() & 7]))
    }

    /// Whether this hand holds at least as many of every kind as `other`.
    pub(crate) fn covers(self, other: Self) -> bool {
        (self.0.wrapping_sub(other.0) ^ self.0 ^ other.0) & BORROWS == 0
    }

    /// The larger count of each kind.
    pub(crate) fn union(self, other: Self) -> Self {
        Self(FIELD.iter().map(|field| (self.0 & field).max(other.0 & field)).sum())
    }

    /// The smaller count of each kind.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(FIELD.iter().map(|field| (self.0 & field).min(other.0 & field)).sum())
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// The hand in the low [`Hand::BITS`] of `bits`.
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits as u32 & ((1 << Self::BITS) - 1))
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("-");
        }
        self.iter().try_for_each(|(kind, count)| match count {
            1 => write!(f, "{}", kind.letter()),
            _ => write!(f, "{count}{}", kind.letter()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_comparisons_agree_with_counting() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random = || {
            let fill = |hand: Hand, &kind: &Kind| hand.with(kind, rng.u32(0..=kind.in_set()));
            Kind::IN_HAND.iter().fold(Hand::EMPTY, fill)
        };
        for _ in 0..20_000 {
            let a = random();
            let b = random();
            assert_eq!(a.covers(b), Kind::IN_HAND.iter().all(|&k| a.count(k) >= b.count(k)));
            assert!(Hand::FULL.covers(a));
            assert!(a.kinds().eq(Kind::ALL[..7].iter().copied().filter(|&kind| a.has(kind))));
            for kind in Kind::IN_HAND {
                assert_eq!(a.union(b).count(kind), a.count(kind).max(b.count(kind)));
                assert_eq!(a.intersection(b).count(kind), a.count(kind).min(b.count(kind)));
            }
        }
    }
}
