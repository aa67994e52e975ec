//! The transposition table that all threads share.
//!
//! It is keyed by board and turn, with the attacker's hand beside the key: a proof serves every
//! richer hand and a disproof every poorer one. That is sound because the material is fixed, so
//! what the attacker lacks the defender holds. With a pawn on 5c and the king on 5a, `G*5b` mates
//! whatever else the attacker holds, and the entry says only "with a gold".
//!
//! There are no locks. A slot's check word is the key mixed with its data word, so a slot that is
//! read half written matches no key. A lost write costs only work. A slot is read only
//! through its tag, which is written after it, so what an earlier problem left there is never seen.
//!
//! Only a prefix of the memory is in use, and it widens as it fills. Small problems thus stay in
//! the processor's cache, and starting a new problem clears only the first few kilobytes.

mod buckets;
mod entry;
mod tags;
#[cfg(test)]
mod tests;

use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use parking_lot::Mutex;

use self::buckets::{BUCKET_BYTES, Buckets, TableSlot, prefetch};
pub(crate) use self::entry::{EntryKind, TableEntry};
use self::tags::{Tags, tag};
use super::value::{Bound, Numbers, Plies, Proof};
use crate::shogi::Hand;

/// The key's low bits choose the bucket within a group, which frees them in the check word to
/// hold the work done. So all 64 bits of a key are compared.
const GROUP: usize = 64;
const WORK: u64 = GROUP as u64 - 1;
const SLOTS_IN_GROUP: usize = GROUP * 8;
const GROUP_BYTES: usize = GROUP * BUCKET_BYTES;
const BUCKETS_IN_PAGE: usize = 32;
const FIRST_GROUPS: usize = 8;
const GROWTH: usize = 2;
/// How many groups are cleared or moved between two looks at the clock.
const STRIDE: usize = 64;

/// What the table knows about a position, under a bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    /// The shortest proof, whether or not it is within the bound.
    pub(crate) proof: Option<Proof>,
    /// The hand and the floor of a disproof beyond the bound.
    pub(crate) disproof: Option<(Hand, Plies)>,
    /// The open entry of this very hand.
    pub(crate) open: Option<TableEntry>,
    /// A mate is no easier than with a richer hand, and an escape no easier than against a poorer.
    pub(crate) floor: Numbers,
}

pub(crate) struct HashTable {
    memory: Buckets,
    /// The groups in use.
    groups: AtomicUsize,
    /// The most that were in use before a reset. They are still resident.
    widest: AtomicUsize,
    /// Whether entries are being moved.
    growing: AtomicBool,
    /// Held while widening, and never on the way of a probe.
    widening: Mutex<()>,
    filled: Counter,
}

/// On a cache line of its own, because it is written while its neighbours are read.
#[repr(align(128))]
struct Counter(AtomicUsize);

fn scramble(data: u64) -> u64 {
    data.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The bucket for `key`, given the bucket's place within its group.
fn index(key: u64, place: usize, groups: usize) -> usize {
    ((u128::from(key & !WORK) * groups as u128) >> 64) as usize * GROUP + place % GROUP
}

fn write(slot: &TableSlot, check: u64, data: u64) {
    slot.data.store(data, Relaxed);
    slot.check.store(check, Relaxed);
}

/// Empties `groups`. It also writes to each page of their buckets, so that the system hands those over
/// now, and not while a search waits.
fn prepare(memory: &Buckets, groups: Range<usize>) {
    let buckets = groups.start * GROUP..groups.end * GROUP;
    memory.tags()[buckets.clone()].iter().for_each(|tags| tags.store(0, Relaxed));
    memory.buckets()[buckets].iter().step_by(BUCKETS_IN_PAGE).for_each(|bucket| write(&bucket.0[0], 0, 0));
}

/// The entry in `slot` and the work that it took, if it is one for `key`.
#[inline(always)]
fn read(slot: &TableSlot, key: u64) -> Option<(TableEntry, u64)> {
    let check = slot.check.load(Relaxed);
    let data = slot.data.load(Relaxed);
    (check ^ scramble(data) ^ key <= WORK).then_some((TableEntry(data), check & WORK))
}

/// The slot whose entry took the least work.
fn least_worth(slots: &[TableSlot; 8]) -> usize {
    let rank = |slot: usize| (slots[slot].check.load(Relaxed) & WORK) as usize * slots.len() + slot;
    (0..slots.len()).map(rank).fold(usize::MAX, usize::min) % slots.len()
}

impl HashTable {
    pub(crate) fn new(bytes: usize) -> io::Result<Self> {
        let groups = (bytes / GROUP_BYTES).max(FIRST_GROUPS);
        let memory = Buckets::new(groups * GROUP)?;
        prepare(&memory, 0..FIRST_GROUPS);
        Ok(Self {
            memory,
            groups: AtomicUsize::new(FIRST_GROUPS),
            widest: AtomicUsize::new(FIRST_GROUPS),
            growing: AtomicBool::new(false),
            widening: Mutex::new(()),
            filled: Counter(AtomicUsize::new(0)),
        })
    }

    fn all_groups(&self) -> usize {
        self.memory.buckets().len() / GROUP
    }

    /// The bytes that it has not begun to use.
    pub(crate) fn spare_bytes(&self) -> usize {
        (self.all_groups() - self.widest.load(Relaxed).max(self.groups.load(Relaxed))) * GROUP_BYTES
    }

    /// Forgets everything. No search may be running.
    pub(crate) fn reset(&self) {
        self.widest.fetch_max(self.groups.swap(FIRST_GROUPS, Relaxed), Relaxed);
        self.filled.0.store(0, Relaxed);
        prepare(&self.memory, 0..FIRST_GROUPS);
    }

    /// How full the whole table is, per mille.
    pub(crate) fn hashfull(&self) -> u32 {
        let slots = (self.all_groups() * SLOTS_IN_GROUP) as u64;
        (self.filled.0.load(Relaxed) as u64 * 1000 / slots).min(1000) as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> (&AtomicU64, &[TableSlot; 8]) {
        let index = index(key, key as usize, self.groups.load(Acquire));
        (&self.memory.tags()[index], &self.memory.buckets()[index].0)
    }

    /// Prepares for a probe.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        let (tags, slots) = self.bucket(key);
        prefetch(tags);
        prefetch(slots);
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, hand: Hand, bound: Bound) -> Probe {
        let mut probe =
            Probe { proof: None, disproof: None, open: None, floor: Numbers { proof: 0, disproof: 0 } };
        let (tags, slots) = self.bucket(key);
        for slot in Tags(tags.load(Acquire)).slots(tag(key)) {
            let Some((entry, _)) = read(&slots[slot], key) else { continue };
            match entry.kind() {
                EntryKind::Mate if hand.covers(entry.hand()) => {
                    let proof = entry.proof();
                    if probe.proof.is_none_or(|best| bound.length(proof) < bound.length(best)) {
                        probe.proof = Some(proof);
                    }
                }
                EntryKind::Disproved if entry.hand().covers(hand) => {
                    let to_beat = probe.disproof.map_or(bound.plies, |(_, at_least)| at_least);
                    if let Some(at_least) = entry.at_least(bound).filter(|&floor| floor > to_beat) {
                        probe.disproof = Some((entry.hand(), at_least));
                    }
                }
                EntryKind::Mate | EntryKind::Disproved => {}
                _ if entry.hand() == hand => probe.open = Some(entry),
                _ if entry.hand().covers(hand) => {
                    probe.floor.proof = probe.floor.proof.max(entry.numbers().proof);
                }
                _ if hand.covers(entry.hand()) => {
                    probe.floor.disproof = probe.floor.disproof.max(entry.numbers().disproof);
                }
                _ => {}
            }
        }
        probe
    }

    /// Stores an entry that took `nodes` to find. It replaces those that it supersedes, or else
    /// takes a free slot or the one with the least work. Returns whether it took an unused slot.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn store(&self, key: u64, entry: TableEntry, nodes: u64) -> bool {
        let (word, slots) = self.bucket(key);
        let mut tags = Tags(word.load(Acquire));
        // Work is a binary logarithm. A result counts for more, as it never goes stale, and a proof
        // for most: the line is read from proofs, however many disproofs the same board has.
        let bonus = match entry.kind() {
            EntryKind::Open | EntryKind::Looped => 1,
            EntryKind::Disproved => 3,
            EntryKind::Mate => 6,
        };
        let mut work = u64::from((nodes | 1).ilog2()) + bonus;
        let mut supersedes = false;
        for slot in tags.slots(tag(key)) {
            if let Some((_, old_work)) = read(&slots[slot], key).filter(|&(old, _)| entry.supersedes(old)) {
                work = work.max(old_work);
                tags.set(slot, 0);
                supersedes = true;
            }
        }
        let free = tags.slots(0).next();
        let slot = free.unwrap_or_else(|| least_worth(slots));
        write(&slots[slot], (key ^ scramble(entry.0)) & !WORK | work.min(WORK), entry.0);
        tags.set(slot, tag(key));
        word.store(tags.0, Release);
        free.is_some() && !supersedes
    }

    /// Counts newly filled slots, and widens the table when half of it is full. A thread that
    /// finds another one widening waits for it. `carry_on` is asked often, and may cut it short.
    pub(crate) fn tend(&self, filled: usize, carry_on: &mut dyn FnMut() -> bool) {
        let filled = self.filled.0.fetch_add(filled, Relaxed) + filled;
        let groups = self.groups.load(Relaxed);
        let is_filling = filled * 2 > groups * SLOTS_IN_GROUP && groups < self.all_groups();
        if !is_filling && !self.growing.load(Relaxed) {
            return;
        }
        // While the new part is only being cleared, there is nothing to wait for.
        if self.widening.is_locked() && !self.growing.load(Relaxed) {
            return;
        }
        let _widening = loop {
            match crate::platform::lock_briefly(&self.widening) {
                Some(guard) => break guard,
                None if carry_on() => {}
                None => return,
            }
        };
        if is_filling && groups == self.groups.load(Relaxed) {
            self.widen(groups, carry_on);
        }
    }

    fn widen(&self, old: usize, carry_on: &mut dyn FnMut() -> bool) {
        let new = (old * GROWTH).min(self.all_groups());
        let buckets = self.memory.buckets();
        // Earlier problems may have left entries here. Other threads search on meanwhile.
        let tags = self.memory.tags();
        for first in (old..new).step_by(STRIDE) {
            prepare(&self.memory, first..new.min(first + STRIDE));
            if !carry_on() {
                return;
            }
        }
        self.growing.store(true, Relaxed);
        self.groups.store(new, Release);
        // An entry only ever moves up, so going downward never meets it twice.
        for from in (0..old * GROUP).rev() {
            // The entries not yet moved are merely lost: they match no key that leads to them.
            if from % (STRIDE * GROUP) == 0 && !carry_on() {
                break;
            }
            let used = Tags(tags[from].load(Acquire)).used();
            tags[from].store(0, Relaxed);
            for slot in used.map(|slot| &buckets[from].0[slot]) {
                let [check, data] = [&slot.check, &slot.data].map(|word| word.load(Relaxed));
                let key = check ^ scramble(data);
                let home = index(key, from, new);
                // If it stays in this bucket, the first free slot is never one that is still to be moved.
                let mut there = Tags(tags[home].load(Acquire));
                if let Some(free) = there.slots(0).next() {
                    write(&buckets[home].0[free], check, data);
                    there.set(free, tag(key));
                    tags[home].store(there.0, Release);
                }
            }
        }
        self.growing.store(false, Relaxed);
    }
}
