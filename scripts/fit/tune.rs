//! Tuning a style for the least logarithm of nodes, by simultaneous perturbation (SPSA).

use std::io;

use fastrand::Rng;

use crate::search::estimate::network::NETWORK;
use crate::search::estimate::style::{Linear, STYLES, Style, Styles};
use crate::search::{Answer, Bound, Engine};
use crate::shogi::Position;
use crate::sources::Sources;

/// The nodes after which a search is cut off, and below which it is too easy to tell styles apart.
const CAP: u64 = 60_000;
const EASY: u64 = 1500;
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
        style.share = linear(0);
        style.margin = linear(2);
        style.toll = knob(4) as u32;
        style.certainty = knob(5) as i32;
        style.proof = curve(6);
        style.disproof = curve(10);
    }
    styles
}

/// The answer, and the nodes that it took.
fn search(refuting: bool, styles: Styles, position: &Position) -> io::Result<(Answer, u64)> {
    let (mut engine, _) = Engine::with_fit(16, 1, styles, &NETWORK)?;
    Ok(engine.session(|mut session| {
        let answer = match refuting {
            true => session.ask(None, position, Bound::NONE.refuting(true), CAP, &mut |_| true),
            false => session.decide(position, &mut Default::default(), &mut |state| state.nodes() < CAP),
        };
        (answer, session.state().nodes())
    }))
}

fn cost(refuting: bool, knobs: Knobs, position: &Position) -> io::Result<f64> {
    let (answer, nodes) = search(refuting, styles(refuting, knobs), position)?;
    Ok((nodes as f64 * if matches!(answer, Answer::Unfinished) { 1.5 } else { 1.0 } + 500.0).ln())
}

/// A position of the style's own kind that takes some work.
fn draw(rng: &mut Rng, refuting: bool, sources: &Sources) -> io::Result<Position> {
    loop {
        let position = if refuting {
            sources.start(rng).filter(|&(_, is_futile)| is_futile).map(|(position, _)| position)
        } else {
            sources.on_line(rng, 0)
        };
        let Some(position) = position else { continue };
        let (answer, nodes) = search(refuting, STYLES, &position)?;
        let is_other_kind = match answer {
            Answer::Mate(..) => refuting,
            Answer::Disproved(..) => !refuting,
            Answer::Unfinished | Answer::Inconclusive => false,
        };
        if nodes > EASY && !is_other_kind {
            return Ok(position);
        }
    }
}

/// Starts from the present numbers, and prints the new ones.
pub fn tune(refuting: bool, steps: u32, sources: &Sources) -> io::Result<()> {
    let mut rng = Rng::with_seed(0);
    let mut best = STYLES[usize::from(refuting)].map(knobs);
    for step in 0..steps {
        let position = draw(&mut rng, refuting, sources)?;
        let nudges = best.map(|knobs| -> [f64; KNOBS] {
            let size = |index: usize| (knobs[index].abs() / 5.0).max(RANGES[index].0);
            std::array::from_fn(|index| if rng.bool() { size(index) } else { -size(index) })
        });
        let moved = |by: f64| -> Knobs {
            let knob = |side: usize, at: usize| (best[side][at] + by * nudges[side][at]).max(RANGES[at].1);
            std::array::from_fn(|side| std::array::from_fn(|at| knob(side, at)))
        };
        let slope = cost(refuting, moved(1.0), &position)? - cost(refuting, moved(-1.0), &position)?;
        best = moved(-slope.clamp(-1.0, 1.0) * (0.1 - 0.085 * f64::from(step) / f64::from(steps)));
    }
    styles(refuting, best)[usize::from(refuting)].iter().for_each(|style| println!("{style:?}"));
    Ok(())
}
