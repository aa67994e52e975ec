//! The network's opinion of children that are not yet visited.

use super::features::View;
use super::network::{Layer, Opinion};
use super::select::Child;
use crate::shogi::{KingZone, Move, Position, Threat};

/// Estimates the checks of one position, sharing the work that is common to them.
pub(super) struct Checks<'a> {
    pub(super) zone: KingZone<'a>,
    material: Layer,
}

#[inline(always)]
fn material(view: View, position: &Position) -> Layer {
    let mut layer = Layer::ZERO;
    view.material(
        position,
        #[inline(always)]
        |feature| layer.change(feature, true),
    );
    layer
}

impl<'a> Checks<'a> {
    #[inline(always)]
    pub(super) fn new(position: &'a Position) -> Self {
        let zone = KingZone::new(position);
        Self { material: material(View::new(zone.king()), position), zone }
    }

    /// Fills `slot` on first use. Often every check is known already, and it is never needed.
    #[inline(always)]
    pub(super) fn of<'s>(position: &'a Position, slot: &'s mut Option<Self>) -> &'s Self {
        match slot {
            Some(checks) => checks,
            None => slot.insert(Self::new(position)),
        }
    }

    #[inline(always)]
    pub(super) fn estimate(&self, position: &Position, check: Move, threat: Threat) -> Opinion {
        let mut layer = self.material;
        View::new(self.zone.king()).check(
            position,
            check,
            threat,
            #[inline(always)]
            |feature, add| layer.change(feature, add),
        );
        layer.opinion(false)
    }
}

#[inline(always)]
pub(super) fn after_evasion(position: &Position, evasion: Move) -> Opinion {
    let next = position.after(evasion);
    let Checks { zone, material: mut layer } = Checks::new(&next);
    View::new(zone.king()).siege(
        &next,
        &zone,
        #[inline(always)]
        |feature| layer.change(feature, true),
    );
    layer.opinion(true)
}

const REMEMBERED: usize = 1 << 14;

/// A thread's recent estimates. Nodes are expanded again and again, and most of their children
/// are never visited, so never get into the table.
pub(super) struct Recent {
    entries: Box<[(u32, Opinion); REMEMBERED]>,
    salt: u32,
}

impl Recent {
    pub(super) fn new() -> Self {
        Self { entries: Box::new([(0, Opinion { mate: 0, resistance: 0 }); REMEMBERED]), salt: 0 }
    }

    /// Forgets everything: a check that was no mate in 1 may be one with other material.
    pub(super) fn renew(&mut self) {
        self.salt = self.salt.wrapping_add(1);
    }

    #[inline(always)]
    fn place(&self, child: &Child) -> (usize, u32) {
        let hash = (child.key ^ u64::from(child.hand.bits()) << 16 ^ u64::from(child.mv.bits()))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 50) as usize % REMEMBERED, (hash >> 18) as u32 ^ self.salt)
    }

    #[inline(always)]
    pub(super) fn get(&self, child: &Child) -> Option<Opinion> {
        let (index, tag) = self.place(child);
        let (stored, opinion) = self.entries[index];
        (stored == tag).then_some(opinion)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, child: &Child, opinion: Opinion) -> Opinion {
        let (index, tag) = self.place(child);
        self.entries[index] = (tag, opinion);
        opinion
    }
}
