//! One table entry, packed into a word.

use crate::search::repetition::path::MAX_DEPTH;
use crate::search::value::{Bound, NEVER, Numbers, Plies, Proof};
use crate::shogi::Hand;

/// What is known about one board with one attacker's hand. From the lowest bit: the hand (21 bits),
/// the [`EntryKind`] (2), two numbers or lengths (15 each) and half the depth (11).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableEntry(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Open,
    /// Open, but on some path it led only to repetition.
    Looped,
    Mate,
    Disproved,
}

const KIND: u32 = Hand::BITS;
const FIRST: u32 = KIND + 2;
const SECOND: u32 = FIRST + 15;
const DEPTH: u32 = SECOND + 15;
const _: () = assert!(MAX_DEPTH / 2 < 1 << (64 - DEPTH));

impl TableEntry {
    fn pack(hand: Hand, kind: EntryKind, first: u32, second: u32, depth: usize) -> Self {
        debug_assert!(first <= Numbers::MAX && second <= Numbers::MAX);
        let fields = u64::from(first) << FIRST | u64::from(second) << SECOND | (depth as u64 / 2) << DEPTH;
        Self(u64::from(hand.bits()) | (kind as u64) << KIND | fields)
    }

    /// `depth` is the least depth at which the position was seen.
    pub(crate) fn open(hand: Hand, numbers: Numbers, depth: usize, looped: bool) -> Self {
        let kind = if looped { EntryKind::Looped } else { EntryKind::Open };
        Self::pack(hand, kind, numbers.proof, numbers.disproof, depth)
    }

    pub(crate) fn mate(proof: Proof) -> Self {
        // A hand-back can make a lenient length -1.
        Self::pack(proof.hand, EntryKind::Mate, proof.strict as u32, (proof.lenient + 1) as u32, 0)
    }

    /// No mate shorter than `at_least`, found under `bound`.
    pub(crate) fn disproved(hand: Hand, at_least: Plies, bound: Bound) -> Self {
        // Lenient length is the smaller, so a floor for it is a floor for both.
        let lenient = if bound.lenient || at_least == NEVER { at_least } else { 0 };
        Self::pack(hand, EntryKind::Disproved, at_least as u32, lenient as u32, 0)
    }

    pub(crate) fn hand(self) -> Hand {
        Hand::from_bits(self.0)
    }

    pub(crate) fn kind(self) -> EntryKind {
        [EntryKind::Open, EntryKind::Looped, EntryKind::Mate, EntryKind::Disproved]
            [(self.0 >> KIND) as usize & 3]
    }

    pub(crate) fn is_open(self) -> bool {
        matches!(self.kind(), EntryKind::Open | EntryKind::Looped)
    }

    fn first(self) -> u32 {
        (self.0 >> FIRST) as u32 & Numbers::MAX
    }

    fn second(self) -> u32 {
        (self.0 >> SECOND) as u32 & Numbers::MAX
    }

    pub(crate) fn numbers(self) -> Numbers {
        Numbers { proof: self.first(), disproof: self.second() }
    }

    /// The least depth, rounded down to even.
    pub(crate) fn depth(self) -> usize {
        (self.0 >> DEPTH) as usize * 2
    }

    pub(crate) fn proof(self) -> Proof {
        Proof { hand: self.hand(), strict: self.first() as Plies, lenient: self.second() as Plies - 1 }
    }

    /// The floor that a `Disproved` entry puts on the length that `bound` measures.
    pub(crate) fn at_least(self, bound: Bound) -> Option<Plies> {
        let floor = if bound.lenient { self.second() } else { self.first() };
        (floor > 0).then_some(floor as Plies)
    }

    /// Whether `old`, of the same board, has nothing to add to this entry.
    pub(crate) fn supersedes(self, old: Self) -> bool {
        let ours = self.hand();
        let theirs = old.hand();
        match self.kind() {
            EntryKind::Open | EntryKind::Looped => old.is_open() && ours == theirs,
            EntryKind::Mate => {
                let no_shorter = self.first() <= old.first() && self.second() <= old.second();
                theirs.covers(ours) && (old.is_open() || old.kind() == EntryKind::Mate && no_shorter)
            }
            EntryKind::Disproved => {
                let no_higher = self.first() >= old.first() && self.second() >= old.second();
                ours.covers(theirs) && (old.is_open() || old.kind() == EntryKind::Disproved && no_higher)
            }
        }
    }
}
