//! What the search asks about a position, and what it can learn.

use super::reliance::Reliance;
use crate::shogi::Hand;

/// A length. It is signed because a block that is handed back costs no ply.
pub(crate) type Plies = i16;

/// The length of a mate that does not exist.
pub(super) const NEVER: Plies = Plies::MAX;
/// Where the lengths of real mates saturate, far beyond any bound.
const LONGEST: Plies = NEVER - 2;

/// Adds to a finite length without reaching [`NEVER`], and leaves `NEVER` as it is.
pub(super) fn longer(length: Plies, plies: Plies) -> Plies {
    if length == NEVER { NEVER } else { length.saturating_add(plies).min(LONGEST) }
}

/// How long a mate may be.
///
/// A *strict* bound counts every ply. A *lenient* bound lets the attacker take a blocker and hand
/// it back at no cost. Lenient length never exceeds the length without futile blocks, and that
/// never exceeds strict length. Unlike the length between them, neither can grow when the attacker
/// holds more, so both can be shared between hands in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    pub(crate) plies: Plies,
    pub(super) lenient: bool,
    pub(super) aim: Aim,
}

/// What a search expects. It changes the order of the search, and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Aim {
    Mate,
    NoMate,
    /// A mate, where searches that expected none have been at work. Their proof numbers are on another
    /// scale, and highest on the line that would not be refuted, so they would keep this search away from the
    /// mate. It therefore has open entries of its own. What is proved or disproved is shared as ever.
    MateAfterAll,
}

impl Bound {
    /// Any mate will do.
    pub(crate) const NONE: Self = Self::strict(NEVER - 1);

    pub(crate) const fn strict(plies: Plies) -> Self {
        Self { plies, lenient: false, aim: Aim::Mate }
    }

    pub(crate) fn lenient(plies: Plies) -> Self {
        Self { lenient: true, ..Self::strict(plies) }
    }

    #[must_use]
    pub(crate) const fn refuting(self, refuting: bool) -> Self {
        Self { aim: if refuting { Aim::NoMate } else { Aim::Mate }, ..self }
    }

    /// For a search for the mate after a refutation has failed.
    #[must_use]
    pub(crate) const fn after_refuting(self) -> Self {
        Self { aim: Aim::MateAfterAll, ..self }
    }

    #[inline(always)]
    pub(super) fn is_refuting(self) -> bool {
        self.aim == Aim::NoMate
    }

    /// The key for the open entry of a position with this `key`, if the search does not share those.
    #[inline(always)]
    pub(super) fn own_key(self, key: u64) -> Option<u64> {
        (self.aim == Aim::MateAfterAll).then_some(key ^ 0x5bd1_e995_9e37_79b9)
    }

    pub(super) fn is_none(self) -> bool {
        self.plies == Self::NONE.plies
    }

    pub(crate) fn after(self, plies: Plies) -> Self {
        if self.is_none() { self } else { Self { plies: self.plies - plies, ..self } }
    }

    pub(super) fn length(self, proof: Proof) -> Plies {
        if self.lenient { proof.lenient } else { proof.strict }
    }
}

/// A forced mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// The proof holds for any attacker's hand that covers this one.
    pub(crate) hand: Hand,
    /// Upper bounds on the two lengths of [`Bound`].
    pub(crate) strict: Plies,
    pub(crate) lenient: Plies,
}

/// There is no mate within the bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Disproof {
    /// The disproof holds for any attacker's hand that this one covers.
    pub(crate) hand: Hand,
    /// Any mate takes at least this long, measured as the bound is; [`NEVER`] if there is none.
    pub(crate) at_least: Plies,
    /// The ancestors that were taken to be no mate because the attacker came back to them.
    pub(crate) reliance: Reliance,
}

impl Disproof {
    /// Whether it shows that there is no mate of any length.
    pub(crate) fn is_absolute(self) -> bool {
        self.at_least == NEVER
    }
}

/// Proof and disproof numbers: how hard each result looks. They guide the search and never decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
}

impl Numbers {
    /// Numbers saturate here, below an infinite threshold, so that the search always goes on.
    pub(super) const MAX: u32 = (1 << 15) - 1;
    pub(super) const INFINITE: Self = Self { proof: 1 << 20, disproof: 1 << 20 };

    /// For a position that led only to repetition on some path.
    pub(super) fn discouraged(self) -> Self {
        Self { proof: (self.proof + 90).min(Self::MAX), disproof: self.disproof.min(16) }
    }

    /// For a check that is still open after a visit of so many `nodes`. Each doubling beyond 64 adds an eighth.
    pub(super) fn distrusted(self, nodes: u64) -> Self {
        let doublings = (nodes | 1).ilog2().saturating_sub(6);
        Self { proof: (self.proof + self.proof * doublings / 8).min(Self::MAX), ..self }
    }

    /// For a check that mated in like surroundings.
    pub(super) fn favoured(self) -> Self {
        Self { proof: self.proof.div_ceil(4), ..self }
    }

    /// For a position with a mate beyond the bound, where a shorter one is likelier than elsewhere.
    pub(super) fn promising(self) -> Self {
        Self { proof: self.proof.min(16), disproof: self.disproof.max(88) }
    }

    /// Converts between (proof, disproof) and (win, loss) for the side to move. It is its own inverse.
    pub(super) fn oriented<const ATTACK: bool>(first: u32, second: u32) -> (u32, u32) {
        if ATTACK { (first, second) } else { (second, first) }
    }

    pub(super) fn from_sides<const ATTACK: bool>(win: u32, loss: u32) -> Self {
        let (proof, disproof) = Self::oriented::<ATTACK>(win, loss);
        Self { proof, disproof }
    }

    pub(super) fn sides<const ATTACK: bool>(self) -> (u32, u32) {
        Self::oriented::<ATTACK>(self.proof, self.disproof)
    }
}

/// What a visit to a node found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Mate(Proof),
    /// No mate within the bound.
    Disproved(Disproof),
    Open(Numbers),
}
