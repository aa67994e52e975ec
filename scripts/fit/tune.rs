//! Tuning a style for the least logarithm of nodes, by simultaneous perturbation (SPSA).

use std::io;

use fastrand::Rng;

use crate::search::estimate::network::NETWORK;
use crate::search::estimate::style::{Linear, STYLES, Style, Styles};
use crate::search::{Bound, SearchEngine, SearchResult};
use crate::sources::{Sources, Start};
use crate::spot::Spot;

/// The nodes after which a search is cut off, and below which it is too easy to tell styles apart.
const CAP: u64 = 30_000;
const EASY: u64 = 1500;
const KNOBS: usize = 14;
const FREE: f64 = f64::NEG_INFINITY;
/// For each knob, the least that it is moved by, and its least value.
#[rustfmt::skip]
const RANGES: [(f64, f64); KNOBS] = [
    (1.0, 1.0), (2.0, 0.0), (1.0, 1.0), (2.0, 0.0), (0.8, 0.0), (12.0, FREE),
    (3.0, FREE), (4.0, 0.0), (4.0, 0.0), (4.0, FREE), (3.0, FREE), (4.0, 0.0), (4.0, 0.0), (4.0, FREE),
];

/// Which of the styles is tuned, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Seek,
    Refute,
}

/// The numbers of the defender's nodes and of the attacker's.
type Knobs = [[f64; KNOBS]; 2];

fn knobs(style: Style) -> [f64; KNOBS] {
    let counts = [style.weight.0, style.weight.1, style.margin.0, style.margin.1, style.toll].map(f64::from);
    let curves = [&[style.certainty][..], &style.proof, &style.disproof].concat();
    std::array::from_fn(|index| counts.get(index).copied().unwrap_or_else(|| curves[index - 5].into()))
}

fn styles(aim: Aim, knobs: Knobs) -> Styles {
    let mut styles = STYLES;
    for (style, knobs) in styles[aim as usize].iter_mut().zip(knobs) {
        let knob = |index: usize| knobs[index].max(RANGES[index].1).round();
        let linear = |index| Linear(knob(index) as u32, knob(index + 1) as u32);
        let curve = |first| std::array::from_fn(|index| knob(first + index) as i32);
        style.weight = linear(0);
        style.margin = linear(2);
        style.toll = knob(4) as u32;
        style.certainty = knob(5) as i32;
        style.proof = curve(6);
        style.disproof = curve(10);
    }
    styles
}

/// The answer, and the nodes that it took.
fn search(aim: Aim, styles: Styles, spot: &Spot) -> io::Result<(SearchResult, u64)> {
    let (mut engine, _) = SearchEngine::with_fit(16, 1, styles, &NETWORK)?;
    Ok(engine.session(|mut session| {
        let answer = match aim {
            Aim::Seek => {
                session.decide(&spot.position, &mut Default::default(), &mut |state| state.nodes() < CAP)
            }
            Aim::Refute => session.ask(None, &spot.position, spot.bound.refuting(true), CAP, &mut |_| true),
        };
        (answer, session.state().nodes())
    }))
}

fn cost(aim: Aim, knobs: Knobs, spot: &Spot) -> io::Result<f64> {
    let (answer, nodes) = search(aim, styles(aim, knobs), spot)?;
    Ok((nodes as f64 * if matches!(answer, SearchResult::Unfinished) { 1.5 } else { 1.0 } + 500.0).ln())
}

/// A position of the style's own kind that takes some work.
fn draw(rng: &mut Rng, aim: Aim, sources: &Sources) -> io::Result<Spot> {
    loop {
        let spot = match (aim, sources.start(rng)) {
            (Aim::Seek, _) => sources.on_line(rng, 0).map(|position| Spot { position, bound: Bound::NONE }),
            (Aim::Refute, Some(Start::Refuting(spot))) => Some(spot),
            _ => None,
        };
        let Some(spot) = spot else { continue };
        let (answer, nodes) = search(aim, STYLES, &spot)?;
        let is_other_kind = match answer {
            SearchResult::Mate(..) => aim == Aim::Refute,
            SearchResult::Disproved(..) => aim == Aim::Seek,
            SearchResult::Unfinished | SearchResult::Inconclusive => false,
        };
        if nodes > EASY && !is_other_kind {
            return Ok(spot);
        }
    }
}

/// Starts from the present numbers, and prints the new ones.
pub fn tune(aim: Aim, steps: u32, sources: &Sources) -> io::Result<()> {
    let mut rng = Rng::with_seed(0);
    let mut best = STYLES[aim as usize].map(knobs);
    for step in 0..steps {
        let spot = draw(&mut rng, aim, sources)?;
        let nudges = best.map(|knobs| -> [f64; KNOBS] {
            let size = |index: usize| (knobs[index].abs() / 5.0).max(RANGES[index].0);
            std::array::from_fn(|index| if rng.bool() { size(index) } else { -size(index) })
        });
        let moved = |by: f64| -> Knobs {
            let knob = |side: usize, at: usize| (best[side][at] + by * nudges[side][at]).max(RANGES[at].1);
            std::array::from_fn(|side| std::array::from_fn(|at| knob(side, at)))
        };
        let slope = cost(aim, moved(1.0), &spot)? - cost(aim, moved(-1.0), &spot)?;
        best = moved(-slope.clamp(-1.0, 1.0) * (0.1 - 0.085 * f64::from(step) / f64::from(steps)));
    }
    styles(aim, best)[aim as usize].iter().for_each(|style| println!("{style:?}"));
    Ok(())
}
