//! The ancestors that a result relies on.

/// A set of ancestors, by depth. It may overstate the set, which only limits reuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reliance {
    /// Bit `n` stands for depth `deepest - n`. Depths beyond the last bit count as members,
    /// down to `shallowest`.
    near: u32,
    deepest: u16,
    shallowest: u16,
}

impl Reliance {
    pub(crate) const NONE: Self = Self { near: 0, deepest: 0, shallowest: u16::MAX };
    /// The search gave up on a line, as at the depth cap, so the failure proves nothing. No node
    /// has depth 0, so this is never discharged.
    pub(crate) const INCONCLUSIVE: Self = Self::on(0);

    pub(super) const fn on(depth: u16) -> Self {
        Self { near: 1, deepest: depth, shallowest: depth }
    }

    pub(crate) fn is_none(self) -> bool {
        self.near == 0
    }

    pub(crate) fn is_inconclusive(self) -> bool {
        self.shallowest == 0
    }

    pub(crate) fn shallowest(self) -> u16 {
        self.shallowest
    }

    pub(super) fn deepest(self) -> usize {
        self.deepest.into()
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let deepest = self.deepest.max(other.deepest);
        let aligned = |set: Self| set.near.unbounded_shl(u32::from(deepest - set.deepest));
        Self {
            near: aligned(self) | aligned(other),
            deepest,
            shallowest: self.shallowest.min(other.shallowest),
        }
    }

    /// The set once the node at `depth` has itself been found to be no mate.
    pub(crate) fn discharged(self, depth: usize) -> Self {
        if usize::from(self.shallowest) >= depth {
            return Self::NONE;
        }
        if usize::from(self.deepest) < depth {
            return self;
        }
        let span = u32::from(self.deepest - self.shallowest);
        let beyond = if span >= u32::BITS { u64::MAX << u32::BITS } else { 0 };
        let rest = (u64::from(self.near) | beyond) & !1;
        let step = rest.trailing_zeros();
        let inside = u64::MAX >> (u64::BITS - 1).saturating_sub(span);
        Self { near: ((rest & inside) >> step) as u32, deepest: self.deepest - step as u16, ..self }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_reliance_never_understates_its_ancestors() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..2_000 {
            let mut exact = BTreeSet::new();
            let mut packed = Reliance::NONE;
            for depth in (1..rng.u16(2..200)).rev() {
                if rng.u8(..8) == 0 {
                    let ancestor = rng.u16(depth.saturating_sub(70).max(1)..=depth);
                    exact.insert(ancestor);
                    packed = packed.union(Reliance::on(ancestor));
                }
                exact.remove(&depth);
                packed = packed.discharged(depth.into());
                assert_eq!(packed.is_none(), exact.is_empty());
                if let Some(&deepest) = exact.last() {
                    assert!((deepest..depth).contains(&packed.deepest));
                }
            }
        }
    }
}
