//! A move from a position, and how the network sees it.

use arrayvec::ArrayVec;

use crate::search::estimate::features::{self, View};
use crate::search::{Bound, FINISH_WITHIN};
use crate::shogi::{Color, Move, Position, Threat};

#[derive(Clone, Copy)]
pub struct Branch {
    pub mv: Move,
    /// Only a check has one.
    pub threat: Option<Threat>,
}

/// The rows of weights that make an evaluation.
#[derive(Clone)]
pub struct Features {
    pub features: ArrayVec<u16, 88>,
    pub head: usize,
}

/// A position, and how long a mate from it may be.
#[derive(Clone)]
pub struct Spot {
    pub position: Position,
    pub bound: Bound,
}

impl Branch {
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
    pub fn branches(&self) -> Vec<Branch> {
        if !self.attacks() {
            return self.position.all_evasions().into_iter().map(|mv| Branch { mv, threat: None }).collect();
        }
        let mut branches = Vec::new();
        self.position.each_check(|check| branches.push(Branch { mv: check.mv, threat: Some(check.threat) }));
        branches
    }

    /// The moves that the search looks at first. Of the dropped blocks that is only one.
    pub fn first_branches(&self) -> Vec<Branch> {
        let mut branches = self.branches();
        let first_block = branches.iter().position(|branch| branch.is_dropped_block());
        branches.truncate(first_block.map_or(branches.len(), |first| first + 1));
        branches
    }

    /// What the network sees of `branch`; `None` where the search needs no estimate.
    pub fn input(&self, Branch { mv, threat }: Branch) -> Option<Features> {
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
        Some(Features {
            features: rows[..].try_into().ok()?,
            head: view.head(threat.is_none(), self.bound.after(1)),
        })
    }
}
