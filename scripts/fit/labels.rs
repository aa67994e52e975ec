//! What the network is to say of each position that a search has visited.
//!
//! A label is backed up from the position's moves: from their own labels where the search went on,
//! and from the network where it did not (Veness and others, "Bootstrapping from game tree search").
//! So every node of a search is a sample, and what deep searches find works its way up to the root.

use std::ops::ControlFlow::{Break, Continue};

use rustc_hash::FxHashMap;

use crate::search::estimate::evaluate::Evaluator;
use crate::search::estimate::features::Plain;
use crate::search::estimate::network::{Evaluation, MOST_RESISTANCE};
use crate::search::{FINISH_WITHIN, SearchResult};
use crate::shogi::Move;
use crate::spot::{Branch, Spot};

const MOST: f32 = MOST_RESISTANCE as f32 / 16.0;
/// A subtree that was solved by another route counts with this part of its logarithm. At nothing
/// the labels would be mostly luck, and in full they would explode where lines join up.
const SHARED: f32 = 0.6;
/// Each doubling of a proof takes this off the worth of the mate, down to a half.
const WORTH_PER_BIT: f32 = 1.0 / 36.0;
/// Moves of one position stand or fall largely together, so all but the best count this much.
const INDEPENDENCE: f32 = 0.25;
/// What is left of a hope after each ply, so that a cycle cannot keep one alive.
const FADING: f32 = 0.99;
/// Below a check that is known to fail, the defence that looks best is taken to escape with this chance.
const FAVOURITE_ESCAPES: f32 = 0.9;

#[derive(Clone, Copy)]
pub struct Label {
    /// The chance of a mate, times its worth.
    pub mate: f32,
    /// The binary logarithm of the nodes in a disproof.
    pub resistance: f32,
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

impl Label {
    pub fn of_proof(bits: f32) -> Self {
        Self { mate: (1.0 - bits * WORTH_PER_BIT).max(0.5), resistance: MOST }
    }

    pub fn of_disproof(bits: f32) -> Self {
        Self { mate: 0.0, resistance: bits.min(MOST) }
    }

    pub fn guessed(Evaluation { mate, resistance }: Evaluation) -> Self {
        Self {
            mate: sigmoid(f32::from(mate) / 16.0),
            resistance: (f32::from(resistance) / 16.0).clamp(0.0, MOST),
        }
    }
}

impl Spot {
    /// The network's opinion of the position after `branch`.
    pub fn guess(&self, evaluator: &mut Evaluator, Branch { mv, threat }: Branch) -> Label {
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
}

/// The logarithm of one node and of the subtrees below it.
fn total(bits: impl Iterator<Item = f32>) -> f32 {
    (1.0 + bits.map(f32::exp2).sum::<f32>()).log2()
}

/// The chance that one of several moves succeeds.
fn any(chances: impl Iterator<Item = f32>) -> f32 {
    let (least, all) =
        chances.fold((1.0f32, 1.0), |(least, all), it| (least.min(1.0 - it), all * (1.0 - it)));
    1.0 - least.powf(1.0 - INDEPENDENCE) * all.powf(INDEPENDENCE)
}

pub struct Labelled {
    pub label: Label,
    /// For a solved node, the logarithm of its proof or disproof.
    bits: Option<f32>,
    /// The first parent that counted it as solved.
    owner: Option<u64>,
    /// Whether its label has been lowered because it lies below a wrong check.
    is_doubted: bool,
}

/// The labels of one search, by position.
pub struct Labels<'a> {
    pub evaluator: &'a mut Evaluator,
    pub nodes: FxHashMap<u64, Labelled>,
}

impl<'a> Labels<'a> {
    pub fn new(evaluator: &'a mut Evaluator, journal: &[(Spot, SearchResult)]) -> Self {
        let mut labels = Self { evaluator, nodes: FxHashMap::default() };
        labels.nodes.reserve(journal.len());
        for (spot, answer) in journal {
            let (label, bits) = match labels.solved(spot, *answer) {
                Some(bits) if matches!(answer, SearchResult::Mate(..)) => (Label::of_proof(bits), Some(bits)),
                Some(bits) => (Label::of_disproof(bits), Some(bits)),
                None => (labels.open(spot), None),
            };
            labels.nodes.insert(spot.id(), Labelled { label, bits, owner: None, is_doubted: false });
        }
        labels
    }

    /// The logarithm of the proof or disproof, if the visit found one.
    fn solved(&mut self, spot: &Spot, answer: SearchResult) -> Option<f32> {
        let (mates, is_repetition, decider) = match answer {
            SearchResult::Mate(_, check) => (true, false, check),
            SearchResult::Disproved(disproof, reply) => (false, !disproof.reliance.is_none(), reply),
            SearchResult::Unfinished | SearchResult::Inconclusive => return None,
        };
        let needed = match decider {
            Some(mv) => spot.branches().into_iter().filter(|branch| branch.mv == mv).collect(),
            None => spot.first_branches(),
        };
        let id = spot.id();
        Some(total(needed.into_iter().map(|branch| {
            match self.nodes.get_mut(&spot.after(branch.mv).id()) {
                Some(Labelled { bits: Some(bits), owner, .. }) => {
                    *bits * if *owner.get_or_insert(id) == id { 1.0 } else { SHARED }
                }
                _ if is_repetition && decider.is_some() => 0.0,
                // It was plain to see, or solved with another hand.
                _ => {
                    let guess = spot.guess(self.evaluator, branch);
                    SHARED
                        * if mates {
                            ((1.0 - guess.mate) / WORTH_PER_BIT).min(10.0)
                        } else {
                            guess.resistance
                        }
                }
            }
        })))
    }

    fn below(&mut self, spot: &Spot, branch: Branch) -> Label {
        match self.nodes.get(&spot.after(branch.mv).id()) {
            Some(node) => node.label,
            None => spot.guess(self.evaluator, branch),
        }
    }

    /// The evasions that the search has looked at.
    fn tried(&self, spot: &Spot) -> Vec<Branch> {
        let mut tried = spot.branches();
        let mut blocks = 0;
        tried.retain(|branch| {
            blocks += usize::from(branch.is_dropped_block());
            blocks <= 1 || self.nodes.contains_key(&spot.after(branch.mv).id())
        });
        tried
    }

    /// The label of a position that is not solved, or was never visited.
    pub fn open(&mut self, spot: &Spot) -> Label {
        if spot.attacks() {
            let labels: Vec<_> = spot.branches().into_iter().map(|branch| self.below(spot, branch)).collect();
            let resistance = total(labels.iter().map(|label| label.resistance)).min(MOST);
            return Label { mate: FADING * any(labels.iter().map(|label| label.mate)), resistance };
        }
        let labels: Vec<_> = self.tried(spot).into_iter().map(|branch| self.below(spot, branch)).collect();
        let easiest = labels.iter().map(|label| label.resistance).fold(MOST, f32::min);
        Label {
            mate: FADING * (1.0 - any(labels.iter().map(|label| 1.0 - label.mate))),
            resistance: total([easiest].into_iter()).min(MOST),
        }
    }

    /// Takes in that `spot` has no mate, with this `chance`, unless the search has solved it. Then
    /// every check from it fails too, and some defence escapes.
    pub fn doubt(&mut self, spot: &Spot, chance: f32) {
        let node = self.nodes.get_mut(&spot.id());
        let Some(node) = node.filter(|node| node.bits.is_none() && !node.is_doubted) else { return };
        node.is_doubted = true;
        node.label.mate *= 1.0 - chance;
        if spot.attacks() {
            return spot.branches().into_iter().for_each(|branch| self.doubt(&spot.after(branch.mv), chance));
        }
        let hopes = self.tried(spot).into_iter().map(|branch| (self.below(spot, branch).mate, branch.mv));
        if let Some((_, favourite)) = hopes.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.doubt(&spot.after(favourite), chance * FAVOURITE_ESCAPES);
        }
    }
}
