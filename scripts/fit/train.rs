//! Training the network: it steers searches, learns from them by gradient descent, and steers the next.

use std::io;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::labels::{Label, sigmoid};
use crate::sample::{Sample, gather};
use crate::search::SearchEngine;
use crate::search::estimate::evaluate::Evaluator;
use crate::search::estimate::features::FEATURES;
use crate::search::estimate::network::{HIDDEN, Network, ROWS, SCALE};
use crate::search::estimate::style::STYLES;
use crate::sources::Sources;
use crate::spot::Features;

/// The new samples of a round, how many old ones are kept, and how often each is learnt from.
const ROUND: usize = 300_000;
const KEPT: usize = 12_000_000;
const PASSES: usize = 4;
/// The rate for a row that every sample uses. Rarer rows learn faster, up to a point.
const RATE: f32 = 6e-4;
const MOST_SPEED_UP: f32 = 40.0;
/// The largest weight that a byte holds.
const LIMIT: f32 = 127.0 / SCALE as f32;

type Weights = [f32; HIDDEN];

struct Model {
    rows: Vec<Weights>,
    speed_ups: Vec<f32>,
}

/// In lanes, so that the compiler may use vector instructions.
fn dot(left: &Weights, right: &Weights) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
    }
    lanes.iter().sum()
}

fn rows_of(input: &Features) -> impl Iterator<Item = usize> {
    input
        .features
        .iter()
        .map(|&feature| feature.into())
        .chain([0, 1].map(|it| FEATURES + 2 * input.head + it))
}

/// How far the two outputs are from `label`.
fn errors([mate, resistance]: [f32; 2], label: Label) -> [f32; 2] {
    [sigmoid(mate) - label.mate, resistance - (label.resistance - 8.0) / 4.0]
}

impl Model {
    fn new(network: &Network) -> Self {
        let row = |bytes: &[u8; HIDDEN]| bytes.map(|byte| f32::from(byte as i8) / SCALE as f32);
        Self { rows: network.0.as_chunks().0.iter().map(row).collect(), speed_ups: Vec::new() }
    }

    /// The engine takes only a network that lasts for ever, and a run makes few enough.
    fn network(&mut self) -> &'static Network {
        self.rows.iter_mut().flatten().for_each(|weight| *weight = weight.clamp(-LIMIT, LIMIT));
        let byte = |at: usize| (self.rows[at / HIDDEN][at % HIDDEN] * SCALE as f32).round() as i8 as u8;
        Box::leak(Box::new(Network(std::array::from_fn(byte))))
    }

    fn weigh_rows(&mut self, samples: &[Sample]) {
        let mut uses = vec![1.0; ROWS];
        samples.iter().flat_map(|sample| rows_of(&sample.input)).for_each(|row| uses[row] += 1.0);
        self.speed_ups =
            uses.iter().map(|uses| (samples.len() as f32 / uses).sqrt().min(MOST_SPEED_UP)).collect();
    }

    /// The hidden layer, and the two outputs.
    fn predict(&self, input: &Features) -> (Weights, [f32; 2]) {
        let mut hidden = [0.0; HIDDEN];
        for &feature in &input.features {
            hidden.iter_mut().zip(&self.rows[usize::from(feature)]).for_each(|(sum, weight)| *sum += weight);
        }
        hidden.iter_mut().for_each(|sum: &mut f32| *sum = sum.max(0.0));
        (hidden, [0, 1].map(|it| dot(&hidden, &self.rows[FEATURES + 2 * input.head + it])))
    }

    fn step(&mut self, row: usize, gradient: &Weights, rate: f32) {
        let rate = rate * self.speed_ups[row];
        self.rows[row].iter_mut().zip(gradient).for_each(|(weight, gradient)| *weight -= rate * gradient);
    }

    fn learn(&mut self, Sample { input, label }: &Sample, rate: f32) {
        let (hidden, outputs) = self.predict(input);
        let [mate, resistance] = errors(outputs, *label);
        let errors = [2.0 * mate, resistance.clamp(-1.0, 1.0)];
        let head = FEATURES + 2 * input.head;
        let mut back = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let slope = errors[0] * self.rows[head][unit] + errors[1] * self.rows[head + 1][unit];
            back[unit] = if hidden[unit] > 0.0 { slope } else { 0.0 };
        }
        (0..2).for_each(|it| self.step(head + it, &hidden, rate * errors[it] / 2.0));
        input.features.iter().for_each(|&feature| self.step(feature.into(), &back, rate));
    }

    /// The root mean square errors, of the chance of a mate and of the resistance in bits.
    fn errors(&self, samples: &[Sample]) -> [f32; 2] {
        let errors: Vec<_> =
            samples.iter().map(|sample| errors(self.predict(&sample.input).1, sample.label)).collect();
        let spread = |it: usize| {
            (errors.iter().map(|error| error[it].powi(2)).sum::<f32>() / errors.len() as f32).sqrt()
        };
        [spread(0), 4.0 * spread(1)]
    }
}

/// Trains the network in the file `output` further for `duration`, and writes it back after every round.
pub fn train(output: &str, duration: Duration, sources: &Sources) -> io::Result<()> {
    let mut rng = Rng::new();
    let mut model = Model::new(crate::judge::load(output)?);
    let started = Instant::now();
    let mut kept: Vec<Sample> = Vec::new();
    loop {
        let network = model.network();
        let left = 1.0 - started.elapsed().div_duration_f32(duration);
        std::fs::write(output, network.0)?;
        if left <= 0.0 {
            return Ok(());
        }
        let engine = &mut SearchEngine::with_fit(16, 1, STYLES, network)?.0;
        let samples = gather(&mut rng, engine, &mut Evaluator::new(network), sources, ROUND);
        eprintln!("{:.0?}: errors {:.3?}", started.elapsed(), model.errors(&samples));
        model.weigh_rows(&samples);
        // Labels improve with the network, so the old ones are thinned out from the start.
        let room = (kept.len() + ROUND / 2).clamp(2 * ROUND, KEPT);
        for sample in samples {
            match kept.len() < room {
                true => kept.push(sample),
                false => kept[rng.usize(..room)] = sample,
            }
        }
        (0..PASSES * ROUND).for_each(|_| model.learn(&kept[rng.usize(..kept.len())], RATE * left));
    }
}
