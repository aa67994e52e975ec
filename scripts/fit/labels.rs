//! What the network is to say of each position that a search has visited.
//!
//! A label is backed up from the position's moves: from their own labels where the search went on,
//! and from the network where it did not (Veness and others, "Bootstrapping from game tree search").
//! So every node of a search is a sample, and what deep searches find works its way up to the root.

use rustc_hash::FxHashMap;

use crate::search::Answer;
use crate::search::estimate::evaluate::{Checks, Leaf, evaluate_leaf};
use crate::search::estimate::network::{Evaluation, MOST_RESISTANCE, Network};
use crate::shogi::{Color, Move, MoveList, Position};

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
    fn of_proof(bits: f32) -> Self {
        Self { mate: (1.0 - bits * WORTH_PER_BIT).max(0.5), resistance: MOST }
    }

    fn of_disproof(bits: f32) -> Self {
        Self { mate: 0.0, resistance: bits.min(MOST) }
    }

    fn guessed(Evaluation { mate, resistance }: Evaluation) -> Self {
        Self {
            mate: sigmoid(f32::from(mate) / 16.0),
            resistance: (f32::from(resistance) / 16.0).clamp(0.0, MOST),
        }
    }

    /// The network's opinion of the position after `mv`.
    pub fn after(network: &Network, position: &Position, checks: &mut Checks, mv: Move) -> Self {
        if position.turn() == Color::Black {
            let threat = checks.zone().threat(mv);
            return match checks.zone().is_mate(mv, threat) {
                true => Self::of_proof(0.0),
                false => Self::guessed(checks.evaluation(network, mv, threat)),
            };
        }
        match evaluate_leaf(network, &position.after(mv), &mut MoveList::new()) {
            Leaf::NoCheck => Self::of_disproof(0.0),
            Leaf::MatesBy(_) => Self::of_proof(0.0),
            Leaf::Unclear(evaluation) => Self::guessed(evaluation),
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

pub struct Node {
    pub label: Label,
    /// For a solved node, the logarithm of its proof or disproof.
    bits: Option<f32>,
    /// The first parent that counted it as solved.
    owner: Option<u64>,
}

/// The labels of one search, by position.
pub struct Labels<'a> {
    network: &'a Network,
    pub nodes: FxHashMap<u64, Node>,
}

/// The moves that the search looks at first. Of the dropped blocks that is only one.
pub fn first_moves(position: &Position) -> MoveList {
    if position.turn() == Color::Black {
        return position.all_checks();
    }
    let mut moves = position.all_evasions();
    moves.truncate(moves.iter().position(|mv| mv.is_drop()).map_or(moves.len(), |first| first + 1));
    moves
}

impl<'a> Labels<'a> {
    pub fn new(network: &'a Network, journal: &[(Position, Answer)]) -> Self {
        let mut labels = Self { network, nodes: FxHashMap::default() };
        labels.nodes.reserve(journal.len());
        for (position, answer) in journal {
            let (label, bits) = match labels.solved(position, *answer) {
                Some(bits) if matches!(answer, Answer::Mate(..)) => (Label::of_proof(bits), Some(bits)),
                Some(bits) => (Label::of_disproof(bits), Some(bits)),
                None => (labels.open(position), None),
            };
            labels.nodes.insert(position.id(), Node { label, bits, owner: None });
        }
        labels
    }

    /// The logarithm of the proof or disproof, if the visit found one.
    fn solved(&mut self, position: &Position, answer: Answer) -> Option<f32> {
        let (mates, is_repetition, decider) = match answer {
            Answer::Mate(_, check) => (true, false, check),
            Answer::Disproved(disproof, reply) => (false, !disproof.reliance.is_none(), reply),
            Answer::Unfinished | Answer::Inconclusive => return None,
        };
        let moves = decider.map_or_else(|| first_moves(position), |mv| [mv].into_iter().collect());
        let id = position.id();
        let mut checks = Checks::new(position);
        Some(total(moves.into_iter().map(|mv| {
            match self.nodes.get_mut(&position.after(mv).id()) {
                Some(Node { bits: Some(bits), owner, .. }) => {
                    *bits * if *owner.get_or_insert(id) == id { 1.0 } else { SHARED }
                }
                _ if is_repetition && decider.is_some() => 0.0,
                // It was plain to see, or solved with another hand.
                _ => {
                    let guess = Label::after(self.network, position, &mut checks, mv);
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

    /// The label of a position that is not solved, or was never visited.
    pub fn open(&self, position: &Position) -> Label {
        let mut checks = Checks::new(position);
        let mut below = |mv| match self.nodes.get(&position.after(mv).id()) {
            Some(node) => node.label,
            None => Label::after(self.network, position, &mut checks, mv),
        };
        if position.turn() == Color::Black {
            let labels: Vec<_> = position.all_checks().into_iter().map(below).collect();
            let resistance = total(labels.iter().map(|label| label.resistance)).min(MOST);
            return Label { mate: FADING * any(labels.iter().map(|label| label.mate)), resistance };
        }
        let first = first_moves(position);
        let is_tried = |mv: &Move| first.contains(mv) || self.nodes.contains_key(&position.after(*mv).id());
        let labels: Vec<_> = position.all_evasions().into_iter().filter(is_tried).map(&mut below).collect();
        let easiest = labels.iter().map(|label| label.resistance).fold(MOST, f32::min);
        Label {
            mate: FADING * (1.0 - any(labels.iter().map(|label| 1.0 - label.mate))),
            resistance: total([easiest].into_iter()).min(MOST),
        }
    }
}
