//! Training samples: the moves that searches meet, as the network sees them, with their labels.

use fastrand::Rng;

use crate::labels::{Label, Labels};
use crate::search::estimate::evaluate::Evaluator;
use crate::search::estimate::features::horizon;
use crate::search::{Bound, Guide, SearchEngine, SearchResult};
use crate::sources::{Sources, Start};
use crate::spot::{Features, Spot};

/// The samples of one search are much alike, so many small searches teach more than a few large ones.
const MOST_SAMPLES: usize = 1200;
/// One in so many evasions that the search passed over is labelled by a look at the next checks.
const PASSED_OVER: u8 = 6;

#[derive(Clone)]
pub struct Sample {
    pub input: Features,
    pub label: Label,
}

/// The chance that a sample is kept. Most nodes are trivial, and a mistake there costs little.
/// What the network did not expect is what it has most to learn from.
fn interest(spot: &Spot, guess: Label, label: Label) -> f32 {
    // Under a bound the sizes are smaller, and most of the nodes are near it.
    let dear = if horizon(spot.bound).is_some() { 6.0 } else { 10.0 };
    ((guess.resistance - dear) / 3.0).exp2().max(2.0 * (label.mate - guess.mate).abs())
}

/// The samples of one search.
fn harvest(
    rng: &mut Rng,
    mut labels: Labels,
    start: &Start,
    journal: &[(Spot, SearchResult)],
) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut taken = rustc_hash::FxHashSet::default();
    let mut seen = rustc_hash::FxHashSet::default();
    let mut order: Vec<_> = journal.iter().map(|(spot, _)| spot).collect();
    if let Start::WrongCheck(before, check) = start {
        labels.doubt(&before.after(*check), 1.0);
        order.push(before);
    }
    rng.shuffle(&mut order);
    for spot in order.into_iter().filter(|spot| seen.insert(spot.id())) {
        if samples.len() >= MOST_SAMPLES.max(journal.len() / 8) {
            break;
        }
        let attacks = spot.attacks();
        for branch in spot.branches() {
            let after = spot.after(branch.mv);
            let label = match labels.nodes.get(&after.id()) {
                Some(_) if !taken.insert(after.id()) => continue,
                Some(node) => node.label,
                None if !attacks && !branch.mv.is_drop() && rng.u8(..PASSED_OVER) == 0 => labels.open(&after),
                None => continue,
            };
            if rng.f32() < interest(spot, spot.guess(labels.evaluator, branch), label) {
                samples.extend(spot.input(branch).map(|input| Sample { input, label }));
            }
        }
    }
    samples
}

/// Every visit of a search from `start`.
fn search(rng: &mut Rng, engine: &mut SearchEngine, start: &Start) -> Vec<(Spot, SearchResult)> {
    // Mostly small, but a hard mate takes a long search to find.
    let large = 1500 << rng.u8(..6).min(rng.u8(..6));
    let small = 1500 << rng.u8(..2);
    let visits = engine.session(|mut session| {
        session.journal(|session| {
            let (Spot { position, bound }, budget) = match start {
                Start::Seeking(spot) => (spot.clone(), large),
                Start::Refuting(spot) => (Spot { bound: spot.bound.refuting(true), ..spot.clone() }, small),
                Start::WrongCheck(before, check) => (before.after(*check), small),
                Start::Line(positions) => {
                    session.follow(&mut Guide::new(positions.clone()), large, &mut |_| true);
                    return;
                }
            };
            let _ = session.ask(None, &position, bound, budget, &mut |_| true);
        })
    });
    visits.into_iter().map(|(position, bound, answer)| (Spot { position, bound }, answer)).collect()
}

/// Searches from positions of `sources` until there are `count` samples.
pub fn gather(
    rng: &mut Rng,
    engine: &mut SearchEngine,
    evaluator: &mut Evaluator,
    sources: &Sources,
    count: usize,
) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut next = None;
    while samples.len() < count {
        let Some(start) = next.take().or_else(|| sources.start(rng)) else { continue };
        let journal = search(rng, engine, &start);
        samples.extend(harvest(rng, Labels::new(evaluator, &journal), &start, &journal));
        // Going on from a move that was left open leads to the positions deep in a hard search.
        let open: Vec<_> =
            journal.iter().filter(|(_, answer)| matches!(answer, SearchResult::Unfinished)).collect();
        let onward = rng.choice(open).filter(|_| rng.bool());
        let onward = onward.and_then(|(spot, _)| Some(spot.after(rng.choice(spot.first_branches())?.mv)));
        next = match start {
            Start::Seeking(_) => onward.map(Start::Seeking),
            Start::Refuting(_) => onward.map(Start::Refuting),
            Start::WrongCheck(..) | Start::Line(_) => None,
        };
    }
    samples
}
