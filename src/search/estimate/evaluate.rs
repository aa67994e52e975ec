//! The network's evaluation of children that are not yet visited.

use super::features::View;
use super::network::{Evaluation, Layer, Network};
use crate::shogi::{KingZone, Move, MoveList, Position, Threat};

/// What the checks of one position have in common. Each part is worked out on first use, since
/// often every check is known already.
pub(crate) struct Checks<'a> {
    position: &'a Position,
    zone: Option<KingZone<'a>>,
    material: Option<Layer>,
}

#[inline(always)]
fn material(network: &Network, view: View, position: &Position) -> Layer {
    let mut layer = Layer::ZERO;
    view.material(
        position,
        #[inline(always)]
        |feature| network.change(&mut layer, feature, true),
    );
    layer
}

impl<'a> Checks<'a> {
    pub(crate) fn new(position: &'a Position) -> Self {
        Self { position, zone: None, material: None }
    }

    #[inline(always)]
    pub(crate) fn zone(&mut self) -> &KingZone<'a> {
        match &mut self.zone {
            Some(zone) => zone,
            slot => slot.insert(KingZone::new(self.position)),
        }
    }

    #[inline(always)]
    pub(crate) fn evaluation(&mut self, network: &Network, check: Move, threat: Threat) -> Evaluation {
        let view = View::new(self.position.defending_king());
        let mut layer = match self.material {
            Some(layer) => layer,
            None => *self.material.insert(material(network, view, self.position)),
        };
        view.check(
            self.position,
            check,
            threat,
            #[inline(always)]
            |feature, add| network.change(&mut layer, feature, add),
        );
        network.evaluation(&layer, view.head(false))
    }
}

/// What one look at the attacker's checks shows.
pub(crate) enum Leaf {
    NoCheck,
    MatesBy(Move),
    Unclear(Evaluation),
}

/// The attacker must be to move. `checks` is only room to work in.
#[inline(always)]
pub(crate) fn evaluate_leaf(network: &Network, position: &Position, checks: &mut MoveList) -> Leaf {
    checks.clear();
    position.checks(checks);
    if checks.is_empty() {
        return Leaf::NoCheck;
    }
    let view = View::new(position.defending_king());
    let mut layer = material(network, view, position);
    let mate = view.threats(
        position,
        checks,
        #[inline(always)]
        |feature| network.change(&mut layer, feature, true),
    );
    match mate {
        Some(check) => Leaf::MatesBy(check),
        None => Leaf::Unclear(network.evaluation(&layer, view.head(true))),
    }
}
