//! What the network is to say of each sample.
//!
//! A short trial leaves the hard moves open, but its proof and disproof numbers say much about how a
//! long one would end. The few long trials in a file calibrate that, so all samples get a label on
//! the scale of the long trial for the price of the short one.

use crate::shogi::{Move, Position};

/// The resistance of a mate, and the most of anything else: a binary logarithm of nodes.
const MOST_RESISTANCE: f32 = 16.0;
/// What a mate that the short trial misses is worth to a search, against one that it finds.
const HARD_MATE: f32 = 0.7;

/// One line of a file of samples.
pub struct Trial<'a> {
    sfen: &'a str,
    mv: &'a str,
    pub result: &'a str,
    pub nodes: f32,
    /// If the short trial left it open: the logarithms of its numbers, roughly centred, and 1.
    signs: Option<[f32; 5]>,
}

impl<'a> Trial<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let [sfen, mv, result, nodes, numbers] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let logs =
            numbers.split(' ').filter_map(|number| Some((number.parse::<f32>().ok()? + 1.0).log2() - 9.0));
        let signs = logs.chain([1.0]).collect::<Vec<_>>().try_into().ok();
        Some(Self { sfen, mv, result, nodes: nodes.parse().ok()?, signs })
    }

    pub fn position_and_move(&self) -> Option<(Position, Move)> {
        Some((self.sfen.parse().ok()?, self.mv.parse().ok()?))
    }
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

fn dot(weights: [f32; 5], signs: [f32; 5]) -> f32 {
    weights.iter().zip(signs).map(|(weight, sign)| weight * sign).sum()
}

/// Linear or logistic regression, as `link` has it, by gradient descent.
fn regress(points: &[([f32; 5], f32)], link: fn(f32) -> f32) -> [f32; 5] {
    (0..5_000).fold([0.0; 5], |weights, _| {
        points.iter().fold(weights, |next, &(signs, target)| {
            let step = 0.1 * (link(dot(weights, signs)) - target) / points.len() as f32;
            std::array::from_fn(|index| next[index] - step * signs[index])
        })
    })
}

/// It holds only for the engine that made the trials.
pub struct Calibration {
    mate: [f32; 5],
    resistance: [f32; 5],
}

impl Calibration {
    pub fn new(trials: &[Trial]) -> Self {
        let (mut mates, mut resistances) = (Vec::new(), Vec::new());
        for trial in trials.iter().filter(|trial| trial.result != "-") {
            let Some(signs) = trial.signs else { continue };
            mates.push((signs, f32::from(trial.result == "M")));
            // Those still open would have taken a few times longer.
            let beyond = if trial.result == "?" { 1.5 } else { 0.0 };
            resistances.extend((trial.result != "M").then_some((signs, trial.nodes.log2() + beyond)));
        }
        Self { mate: regress(&mates, sigmoid), resistance: regress(&resistances, |x| x) }
    }

    /// The worth of the mate, from 0 to 1, and the resistance.
    pub fn label(&self, trial: &Trial) -> [f32; 2] {
        match trial.signs {
            None if trial.result == "M" => [1.0, MOST_RESISTANCE],
            None => [0.0, trial.nodes.log2()],
            Some(signs) => {
                let chance = sigmoid(dot(self.mate, signs));
                let resistance =
                    dot(self.resistance, signs).clamp(trial.nodes.log2().min(9.0), MOST_RESISTANCE);
                [chance * HARD_MATE, chance * MOST_RESISTANCE + (1.0 - chance) * resistance]
            }
        }
    }
}
