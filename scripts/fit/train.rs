//! Fitting the network to samples, by stochastic gradient descent with AdaGrad.

use std::io;

use fastrand::Rng;

use crate::labels::{Calibration, Trial, sigmoid};
use crate::search::estimate::features::{FEATURES, View};
use crate::search::estimate::network::{HIDDEN, ROWS, SCALE};
use crate::shogi::{Color, KingZone};

const EPOCHS: usize = 6;
const RATE: f32 = 0.04;
const DECAY: f32 = 3e-4;
/// The largest weight that a byte holds.
const LIMIT: f32 = 127.0 / SCALE as f32;

type Row = [f32; HIDDEN];

struct Sample {
    features: Vec<u16>,
    /// The first of its two output rows.
    head: usize,
    /// The chance of a mate, and the resistance as the network puts it out.
    targets: [f32; 2],
}

/// `None` also where one move decides, since the search needs no estimate there.
fn sample(trial: &Trial, [mate, resistance]: [f32; 2]) -> Option<Sample> {
    let (position, mv) = trial.position_and_move()?;
    let checking = position.turn() == Color::Black;
    let seen = if checking { position } else { position.after(mv) };
    let (zone, mut features) = (KingZone::new(&seen), Vec::new());
    let view = View::new(seen.defending_king());
    view.material(&seen, |feature| features.push(feature as u16));
    if checking {
        if zone.is_mate(mv, zone.threat(mv)) {
            return None;
        }
        view.check(&seen, mv, zone.threat(mv), |feature, add| match add {
            true => features.push(feature as u16),
            false => drop(
                features.iter().position(|&old| old == feature as u16).map(|at| features.swap_remove(at)),
            ),
        });
    } else {
        let checks = seen.all_checks();
        if checks.is_empty()
            || view.threats(&seen, &checks, |feature| features.push(feature as u16)).is_some()
        {
            return None;
        }
    }
    let head = FEATURES + if checking { 0 } else { 2 };
    Some(Sample { features, head, targets: [mate, (resistance - 8.0) / 4.0] })
}

struct Model {
    rows: Vec<Row>,
    /// The running sums of squared gradients.
    squares: Vec<Row>,
}

impl Model {
    /// The hidden layer and the errors of the two outputs, with their losses.
    fn predict(&self, sample: &Sample) -> (Row, [f32; 2], [f32; 2]) {
        let mut hidden = [0.0; HIDDEN];
        for &feature in &sample.features {
            hidden.iter_mut().zip(self.rows[usize::from(feature)]).for_each(|(sum, weight)| *sum += weight);
        }
        let hidden = hidden.map(|sum: f32| sum.max(0.0));
        let output =
            |row: usize| hidden.iter().zip(self.rows[row]).map(|(input, weight)| input * weight).sum::<f32>();
        let [mate, resistance] = sample.targets;
        let chance = sigmoid(output(sample.head)).clamp(1e-6, 1.0 - 1e-6);
        let miss = output(sample.head + 1) - resistance;
        let entropy = -mate * chance.ln() - (1.0 - mate) * (1.0 - chance).ln();
        (hidden, [chance - mate, miss * 0.5], [entropy, miss * miss])
    }

    fn step(&mut self, row: usize, gradient: &Row, rate: f32) {
        for ((weight, square), gradient) in
            self.rows[row].iter_mut().zip(&mut self.squares[row]).zip(gradient)
        {
            let gradient = gradient + DECAY * *weight;
            *square += gradient * gradient;
            *weight = (*weight - rate * gradient / square.sqrt()).clamp(-LIMIT, LIMIT);
        }
    }

    fn learn(&mut self, sample: &Sample, rate: f32) {
        let (hidden, errors, _) = self.predict(sample);
        let [mate, resistance] = [self.rows[sample.head], self.rows[sample.head + 1]];
        let back = |unit: usize| {
            if hidden[unit] > 0.0 { errors[0] * mate[unit] + errors[1] * resistance[unit] } else { 0.0 }
        };
        let back: Row = std::array::from_fn(back);
        for (head, error) in errors.into_iter().enumerate() {
            self.step(sample.head + head, &hidden.map(|input| input * error), rate);
        }
        sample.features.iter().for_each(|&feature| self.step(feature.into(), &back, rate));
    }

    fn losses(&self, samples: &[Sample]) -> [f64; 2] {
        let add = |sums: [f64; 2], sample| {
            let losses = self.predict(sample).2;
            [0, 1].map(|head| sums[head] + f64::from(losses[head]) / samples.len() as f64)
        };
        samples.iter().fold([0.0; 2], add)
    }
}

/// Trains on the samples in `files`, and returns the bytes of `network.bin`.
pub fn train(files: &[&str]) -> io::Result<Vec<u8>> {
    let mut samples = Vec::new();
    for path in files {
        let text = std::fs::read_to_string(path)?;
        let trials: Vec<_> = text.lines().filter_map(Trial::parse).collect();
        let calibration = Calibration::new(&trials);
        samples.extend(trials.iter().filter_map(|trial| sample(trial, calibration.label(trial))));
    }
    // Neighbouring samples are alike, so the test set is one block and is cut off before shuffling.
    let test = samples.split_off(samples.len() / 50 * 49);
    let mut rng = Rng::with_seed(0);
    let mut random_row =
        |index| std::array::from_fn(|_| (rng.f32() - 0.5) * if index < FEATURES { 0.1 } else { 0.6 });
    let mut model =
        Model { rows: (0..ROWS).map(&mut random_row).collect(), squares: vec![[0.01; HIDDEN]; ROWS] };
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut samples);
        let rate = RATE * if epoch + 1 == EPOCHS { 1.0 } else { 3.0 };
        samples.iter().for_each(|sample| model.learn(sample, rate));
        eprintln!(
            "epoch {epoch}: train {:.4?}, test {:.4?}",
            model.losses(&samples[..test.len()]),
            model.losses(&test)
        );
    }
    Ok(model.rows.iter().flatten().map(|weight| (weight * SCALE as f32).round() as i8 as u8).collect())
}
