//! Training samples: the moves that searches meet, as the network sees them, with their labels.

use arrayvec::ArrayVec;
use fastrand::Rng;

use crate::labels::{Label, Labels, first_moves};
use crate::search::estimate::evaluate::Checks;
use crate::search::estimate::features::View;
use crate::search::estimate::network::Network;
use crate::search::{Answer, Bound, Engine};
use crate::shogi::{Color, KingZone, Move, Position};
use crate::sources::Sources;

/// The samples of one search are much alike, so many small searches teach more than a few large ones.
const MOST_SAMPLES: usize = 1200;
/// One in so many evasions that the search passed over is labelled by a look at the next checks.
const PASSED_OVER: u8 = 6;

#[derive(Clone)]
pub struct Sample {
    pub features: ArrayVec<u16, 88>,
    pub head: usize,
    pub label: Label,
}

/// `None` where one move decides, since the search needs no estimate there.
fn sample(position: &Position, mv: Move, label: Label) -> Option<Sample> {
    let checking = position.turn() == Color::Black;
    let seen = if checking { position.clone() } else { position.after(mv) };
    let view = View::new(seen.defending_king());
    let mut features = ArrayVec::new();
    view.material(&seen, |feature| features.push(feature as u16));
    if checking {
        let zone = KingZone::new(&seen);
        if zone.is_mate(mv, zone.threat(mv)) {
            return None;
        }
        view.check(&seen, mv, zone.threat(mv), |feature, add| {
            match features.iter().position(|&old| !add && old == feature as u16) {
                Some(at) => drop(features.swap_remove(at)),
                None => features.push(feature as u16),
            }
        });
    } else {
        let checks = seen.all_checks();
        if checks.is_empty()
            || view.threats(&seen, &checks, |feature| features.push(feature as u16)).is_some()
        {
            return None;
        }
    }
    Some(Sample { features, head: view.head(!checking), label })
}

/// The chance that a sample is kept. Most nodes are trivial, and a mistake there costs little.
/// A mate that the network did not expect is what it has most to learn from.
fn interest(guess: Label, label: Label) -> f32 {
    ((guess.resistance - 10.0) / 3.0).exp2().max(2.0 * (label.mate - guess.mate))
}

/// The samples of one search.
fn harvest(rng: &mut Rng, network: &Network, journal: &[(Position, Answer)]) -> Vec<Sample> {
    let labels = Labels::new(network, journal);
    let mut samples = Vec::new();
    let mut taken = rustc_hash::FxHashSet::default();
    let mut order: Vec<_> = journal.iter().map(|(position, _)| position).collect();
    rng.shuffle(&mut order);
    for position in order {
        if samples.len() >= MOST_SAMPLES.max(journal.len() / 8) {
            break;
        }
        let mut checks = Checks::new(position);
        let attacks = position.turn() == Color::Black;
        for mv in if attacks { position.all_checks() } else { position.all_evasions() } {
            let after = position.after(mv);
            let label = match labels.nodes.get(&after.id()) {
                Some(_) if !taken.insert(after.id()) => continue,
                Some(node) => node.label,
                None if !attacks && !mv.is_drop() && rng.u8(..PASSED_OVER) == 0 => labels.open(&after),
                None => continue,
            };
            if rng.f32() < interest(Label::after(network, position, &mut checks, mv), label) {
                samples.extend(sample(position, mv, label));
            }
        }
    }
    samples
}

/// Searches from positions of `sources` until there are `count` samples.
pub fn gather(
    rng: &mut Rng,
    engine: &mut Engine,
    network: &Network,
    sources: &Sources,
    count: usize,
) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut next = None;
    while samples.len() < count {
        let Some((start, refuting)) = next.take().or_else(|| sources.start(rng)) else { continue };
        // Mostly small, but a hard mate takes a long search to find.
        let budget = 1500 << if refuting { rng.u8(..2) } else { rng.u8(..6).min(rng.u8(..6)) };
        let journal = engine.session(|mut session| {
            session.journal(|session| {
                let _ = session.ask(None, &start, Bound::NONE.refuting(refuting), budget, &mut |_| true);
            })
        });
        samples.extend(harvest(rng, network, &journal));
        // Going on from a move that was left open leads to the positions deep in a hard search.
        let open: Vec<_> =
            journal.iter().filter(|(_, answer)| matches!(answer, Answer::Unfinished)).collect();
        if let Some((position, _)) = rng.choice(open).filter(|_| rng.bool()) {
            next = rng.choice(first_moves(position)).map(|mv| (position.after(mv), refuting));
        }
    }
    samples
}
