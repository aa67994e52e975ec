//! A byte of each slot's key. The tags lie apart from the slots and take a sixteenth of their room, so
//! they stay in the processor's cache far longer, and they alone answer a probe for a new position.

const ONES: u64 = u64::MAX / 0xff;
const TOPS: u64 = ONES << 7;

/// The tags of one bucket. A slot is free if its tag is zero.
#[derive(Clone, Copy)]
pub(super) struct Tags(pub(super) u64);

/// Never zero. The bits below these choose the bucket.
#[inline(always)]
pub(super) fn tag(key: u64) -> u8 {
    ((key >> 6) as u8).max(1)
}

impl Tags {
    /// The slots that have `tag`.
    #[inline(always)]
    pub(super) fn slots(self, tag: u8) -> Slots {
        let differences = self.0 ^ (ONES * u64::from(tag));
        // The sum carries into the top bit of each byte that has another bit set.
        let unequal = ((differences & !TOPS) + !TOPS) | differences;
        Slots(!unequal & TOPS)
    }

    pub(super) fn used(self) -> Slots {
        Slots(self.slots(0).0 ^ TOPS)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, tag: u8) {
        self.0 = self.0 & !(0xff << (slot * 8)) | u64::from(tag) << (slot * 8);
    }
}

/// Some slots of a bucket, as the top bits of their bytes.
pub(super) struct Slots(u64);

impl Iterator for Slots {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let slot = std::num::NonZero::new(self.0)?.trailing_zeros() as usize / 8;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}
