//! Tuning a style for the least logarithm of nodes, by simultaneous perturbation (SPSA).

use std::io;

use fastrand::Rng;

use crate::labels::Trial;
use crate::search::estimate::style::{Linear, STYLES, Style, Styles};
use crate::search::{Answer, Bound, Engine};
use crate::shogi::Position;
use crate::sources::{self, EDO};

const CAP: u64 = 60_000;
const KNOBS: usize = 14;
const FREE: f64 = f64::NEG_INFINITY;
/// For each knob, the least that it is moved by, and its least value.
#[rustfmt::skip]
const RANGES: [(f64, f64); KNOBS] = [
    (1.0, 1.0), (2.0, 0.0), (1.0, 1.0), (2.0, 0.0), (0.8, 0.0), (12.0, FREE),
    (3.0, FREE), (4.0, 0.0), (4.0, 0.0), (4.0, FREE), (3.0, FREE), (4.0, 0.0), (4.0, 0.0), (4.0, FREE),
];

/// The numbers of the defender's nodes and of the attacker's.
type Knobs = [[f64; KNOBS]; 2];

fn knobs(style: Style) -> [f64; KNOBS] {
    let counts = [style.share.0, style.share.1, style.margin.0, style.margin.1, style.toll].map(f64::from);
    let curves = [&[style.certainty][..], &style.proof, &style.disproof].concat();
    std::array::from_fn(|index| counts.get(index).copied().unwrap_or_else(|| curves[index - 5].into()))
}

fn styles(refuting: bool, knobs: Knobs) -> Styles {
    let mut styles = STYLES;
    for (style, knobs) in styles[usize::from(refuting)].iter_mut().zip(knobs) {
        let knob = |index: usize| knobs[index].max(RANGES[index].1).round();
        let linear = |index| Linear(knob(index) as u32, knob(index + 1) as u32);
        let curve = |first| std::array::from_fn(|index| knob(first + index) as i32);
        (style.share, style.margin, style.toll) = (linear(0), linear(2), knob(4) as u32);
        (style.certainty, style.proof, style.disproof) = (knob(5) as i32, curve(6), curve(10));
    }
    styles
}

fn cost(refuting: bool, knobs: Knobs, position: &Position) -> io::Result<f64> {
    let (mut engine, _) = Engine::with_styles(16, 1, styles(refuting, knobs))?;
    Ok(engine.session(|mut session| {
        let answer = match refuting {
            true => session.ask(None, position, Bound::NONE.refuting(true), CAP, &mut |_| true),
            false => session.decide(position, &mut |pulse| pulse.nodes() < CAP),
        };
        let nodes = session.pulse().nodes() as f64;
        (nodes * if matches!(answer, Answer::Unfinished) { 1.5 } else { 1.0 } + 500.0).ln()
    }))
}

/// Starts from the present numbers, and prints the new ones.
fn tune(refuting: bool, steps: u32, positions: &[Position]) -> io::Result<()> {
    let (mut rng, mut best) = (Rng::with_seed(0), STYLES[usize::from(refuting)].map(knobs));
    for step in 0..steps {
        let position = rng.choice(positions).ok_or(io::Error::other("no position to tune on"))?;
        let nudges = best.map(|knobs| -> [f64; KNOBS] {
            let size = |index: usize| (knobs[index].abs() / 5.0).max(RANGES[index].0);
            std::array::from_fn(|index| if rng.bool() { size(index) } else { -size(index) })
        });
        let moved = |by: f64| -> Knobs {
            let knob = |side: usize, at: usize| (best[side][at] + by * nudges[side][at]).max(RANGES[at].1);
            std::array::from_fn(|side| std::array::from_fn(|at| knob(side, at)))
        };
        let slope = cost(refuting, moved(1.0), position)? - cost(refuting, moved(-1.0), position)?;
        best = moved(-slope.clamp(-1.0, 1.0) * (0.1 - 0.085 * f64::from(step) / f64::from(steps)));
    }
    styles(refuting, best)[usize::from(refuting)].iter().for_each(|style| println!("{style:?}"));
    Ok(())
}

/// Tunes on positions from the first half of the published solutions.
pub fn seeking(steps: u32) -> io::Result<()> {
    let along = |(start, line): sources::Work| {
        (0..line.len().min(40) / 2).step_by(2).map(move |plies| start.after_line(&line[..plies]))
    };
    tune(false, steps, &sources::works(EDO).into_iter().flat_map(along).collect::<Vec<_>>())
}

/// Tunes on the samples that took a long trial to refute.
pub fn refuting(steps: u32, samples: &str) -> io::Result<()> {
    let text = std::fs::read_to_string(samples)?;
    let hard =
        text.lines().filter_map(Trial::parse).filter(|trial| trial.result == "N" && trial.nodes > 1500.0);
    let positions =
        hard.filter_map(|trial| trial.position_and_move()).map(|(position, mv)| position.after(mv));
    tune(true, steps, &positions.collect::<Vec<_>>())
}
