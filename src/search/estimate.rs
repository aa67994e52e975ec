//! The network's opinion of children that are not yet visited.

use super::features::View;
use super::network::{Layer, Opinion};
use super::select::Child;
use crate::shogi::{KingZone, Move, MoveList, Position, Threat};

/// What the checks of one position have in common. Each part is worked out on first use, since
/// often every check is known already.
pub(super) struct Checks<'a> {
    position: &'a Position,
    zone: Option<KingZone<'a>>,
    material: Option<Layer>,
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
    pub(super) fn new(position: &'a Position) -> Self {
        Self { position, zone: None, material: None }
    }

    #[inline(always)]
    pub(super) fn zone(&mut self) -> &KingZone<'a> {
        match &mut self.zone {
            Some(zone) => zone,
            slot => slot.insert(KingZone::new(self.position)),
        }
    }

    #[inline(always)]
    pub(super) fn opinion(&mut self, check: Move, threat: Threat) -> Opinion {
        let view = View::new(self.position.defending_king());
        let mut layer = match self.material {
            Some(layer) => layer,
            None => *self.material.insert(material(view, self.position)),
        };
        view.check(
            self.position,
            check,
            threat,
            #[inline(always)]
            |feature, add| layer.change(feature, add),
        );
        layer.opinion(false)
    }
}

/// What one look at the attacker's checks shows.
pub(super) enum Glance {
    NoCheck,
    MatesBy(Move),
    Unclear(Opinion),
}

/// The attacker must be to move. `checks` is only room to work in.
#[inline(always)]
pub(super) fn glance(position: &Position, checks: &mut MoveList) -> Glance {
    checks.clear();
    position.checks(checks);
    if checks.is_empty() {
        return Glance::NoCheck;
    }
    let view = View::new(position.defending_king());
    let mut layer = material(view, position);
    let mate = view.siege(
        position,
        checks,
        #[inline(always)]
        |feature| layer.change(feature, true),
    );
    match mate {
        Some(check) => Glance::MatesBy(check),
        None => Glance::Unclear(layer.opinion(true)),
    }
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
