//! The network's evaluation of children that are not yet visited.

use std::ops::ControlFlow;

use super::features::{self, Plain, View};
use super::network::{Evaluation, Layer, Network};
use crate::search::value::Bound;
use crate::shogi::{Color, Move, Position, Threat};

/// How many pairs of hands have their part of the hidden layer kept.
const HANDS: usize = 256;

/// The network, with what one thread keeps of its sums.
pub(crate) struct Evaluator {
    network: &'static Network,
    /// A search meets few hands, and their features are a quarter of all.
    hands: Box<[u64; HANDS]>,
    hand_layers: Box<[Layer]>,
    /// The material of the last position whose checks were evaluated, and its key and hands.
    material: Layer,
    material_of: (u64, u64),
}

/// All that the features of the hands depend on.
#[inline(always)]
fn both_hands(position: &Position) -> u64 {
    u64::from(position.hand(Color::White).presence()) << 32 | u64::from(position.hand(Color::Black).bits())
}

impl Evaluator {
    pub(crate) fn new(network: &'static Network) -> Self {
        let hand_layers = vec![Layer::ZERO; HANDS].into();
        Self {
            network,
            hands: Box::new([u64::MAX; HANDS]),
            hand_layers,
            material: Layer::ZERO,
            material_of: (0, u64::MAX),
        }
    }

    /// The part of the hidden layer that the hands make.
    #[inline(always)]
    fn hand_layer(&mut self, position: &Position) -> Layer {
        let hands = both_hands(position);
        let index = (hands.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize % HANDS;
        if std::mem::replace(&mut self.hands[index], hands) != hands {
            self.add_up_hands(position, index);
        }
        self.hand_layers[index]
    }

    #[cold]
    fn add_up_hands(&mut self, position: &Position, index: usize) {
        let mut layer = Layer::ZERO;
        features::hands(position, |feature| self.network.change(&mut layer, feature, true));
        self.hand_layers[index] = layer;
    }

    /// `bound` is what is left after the check.
    #[inline(always)]
    pub(crate) fn check(
        &mut self,
        position: &Position,
        check: Move,
        threat: Threat,
        bound: Bound,
    ) -> Evaluation {
        let view = View::new(position.defending_king());
        let id = (position.key(), both_hands(position));
        if std::mem::replace(&mut self.material_of, id) != id {
            let mut layer = self.hand_layer(position);
            view.board(
                position,
                #[inline(always)]
                |feature| self.network.change(&mut layer, feature, true),
            );
            self.material = layer;
        }
        let network = self.network;
        let mut layer = self.material;
        view.check(
            position,
            check,
            threat,
            #[inline(always)]
            |feature, add| network.change(&mut layer, feature, add),
        );
        network.evaluation(&layer, view.head(false, bound))
    }

    /// The attacker must be to move.
    #[inline(always)]
    pub(crate) fn leaf(&mut self, position: &Position, bound: Bound) -> ControlFlow<Plain, Evaluation> {
        let view = View::new(position.defending_king());
        let mut layer = self.hand_layer(position);
        view.attack(
            position,
            #[inline(always)]
            |feature| self.network.change(&mut layer, feature, true),
        )?;
        ControlFlow::Continue(self.network.evaluation(&layer, view.head(true, bound)))
    }
}
