//! A move from a position, and how the network sees it.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use crate::labels::Label;
use crate::search::estimate::evaluate::Evaluator;
use crate::search::estimate::features::{self, Plain, View};
use crate::search::{Bound, FINISH_WITHIN};
use crate::shogi::{Color, Move, Position, Threat};

#[derive(Clone, Copy)]
pub struct Step {
    pub mv: Move,
    /// Only a check has one.
    threat: Option<Threat>,
}

/// The rows of weights that make an evaluation.
#[derive(Clone)]
pub struct Input {
    pub features: ArrayVec<u16, 88>,
    pub head: usize,
}

/// A position, and how long a mate from it may be.
#[derive(Clone)]
pub struct Spot {
    pub position: Position,
    pub bound: Bound,
}

impl Step {
    pub fn is_dropped_block(self) -> bool {
        self.threat.is_none() && self.mv.is_drop()
    }
}

impl Spot {
    pub fn id(&self) -> u64 {
        self.position.id() ^ self.bound.plies as u64
    }

    pub fn attacks(&self) -> bool {
        self.position.turn() == Color::Black
    }

    pub fn after(&self, mv: Move) -> Self {
        Self { position: self.position.after(mv), bound: self.bound.after(1) }
    }

    /// The checks, or else the evasions.
    pub fn steps(&self) -> Vec<Step> {
        if !self.attacks() {
            return self.position.all_evasions().into_iter().map(|mv| Step { mv, threat: None }).collect();
        }
        let mut steps = Vec::new();
        self.position.each_check(|check| steps.push(Step { mv: check.mv, threat: Some(check.threat) }));
        steps
    }

    /// The moves that the search looks at first. Of the dropped blocks that is only one.
    pub fn first_steps(&self) -> Vec<Step> {
        let mut steps = self.steps();
        let first_block = steps.iter().position(|step| step.is_dropped_block());
        steps.truncate(first_block.map_or(steps.len(), |first| first + 1));
        steps
    }

    /// The network's opinion of the position after `step`.
    pub fn guess(&self, evaluator: &mut Evaluator, Step { mv, threat }: Step) -> Label {
        let Self { position, bound } = self;
        match threat {
            Some(threat) if position.is_mate(mv, threat) => Label::of_proof(0.0),
            _ if bound.plies <= FINISH_WITHIN => Label::of_disproof(0.0),
            Some(threat) => Label::guessed(evaluator.check(position, mv, threat, bound.after(1))),
            None => match evaluator.leaf(&position.after(mv), bound.after(1)) {
                Break(Plain::NoCheck) => Label::of_disproof(0.0),
                Break(Plain::MatesBy(_)) => Label::of_proof(0.0),
                Continue(evaluation) => Label::guessed(evaluation),
            },
        }
    }

    /// What the network sees of `step`; `None` where the search needs no estimate.
    pub fn input(&self, Step { mv, threat }: Step) -> Option<Input> {
        let seen = if threat.is_some() { self.position.clone() } else { self.position.after(mv) };
        let view = View::new(seen.defending_king());
        let mut rows = Vec::new();
        features::hands(&seen, |feature| rows.push(feature as u16));
        match threat {
            _ if self.bound.plies <= FINISH_WITHIN => return None,
            Some(threat) if seen.is_mate(mv, threat) => return None,
            Some(threat) => {
                view.board(&seen, |feature| rows.push(feature as u16));
                view.check(&seen, mv, threat, |feature, add| {
                    match rows.iter().position(|&old| !add && old == feature as u16) {
                        Some(at) => drop(rows.swap_remove(at)),
                        None => rows.push(feature as u16),
                    }
                });
            }
            None => view.attack(&seen, |feature| rows.push(feature as u16)).continue_value()?,
        }
        Some(Input {
            features: rows[..].try_into().ok()?,
            head: view.head(threat.is_none(), self.bound.after(1)),
        })
    }
}
