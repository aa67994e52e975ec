//! Taking all the needless pieces off a work at once. Two pieces may each be needless only while the other is there,
//! so every set of them is judged as a work of its own.

use super::changes::changed;
use super::queue::{Family, TrialQueue};
use super::trial::Given;
use super::trim::removals;
use crate::shogi::Square;
use crate::tsume::result::{Change, Variant};

/// Whether `work` only lacks some pieces, and is none the worse for it.
fn is_reduction(work: &Variant) -> bool {
    work.findings.is_empty() && work.changes.iter().all(Change::is_removal)
}

#[derive(Default)]
pub(super) struct Reductions {
    /// How many sound ones there were when the last were added to the queue.
    known: usize,
}

impl Reductions {
    /// Goes on from the barest work so far: without all the pieces that can go singly, and without each one more.
    /// The squares in `keep` stay.
    pub(super) fn add_more(&mut self, queue: &mut TrialQueue, given: &Given, keep: &[Square]) {
        let sound: Vec<_> = queue.sound.iter().filter(|work| is_reduction(work)).collect();
        let is_news = std::mem::replace(&mut self.known, sound.len()) < sound.len();
        let barest = sound.iter().min_by_key(|work| (work.position.occupied().len(), work.rank));
        let Some(&barest) = barest.filter(|_| is_news) else { return };

        let mut left = removals(&barest.position);
        left.retain(|removal| removal.squares().all(|square| !keep.contains(&square)));
        let without = |work: &Variant, removal: Change| changed(work, removal, given.holds_rest());
        let mut needless = left.iter().filter(|&&removal| sound.iter().any(|work| work.changes == [removal]));
        let all = needless.try_fold(barest.clone(), |work, &removal| without(&work, removal));
        let one_more = left.iter().filter_map(|&removal| without(barest, removal));
        let works = all.filter(|work| work.position != barest.position).into_iter().chain(one_more).collect();
        queue.add(given, Family { works, ..Family::default() });
    }
}

/// Passes over the works without several pieces that were only steps on the way, or that gain a blemish.
pub(super) fn keep_barest(queue: &mut TrialQueue, given: &Given) {
    let reductions: Vec<_> =
        queue.sound.iter().filter(|it| is_reduction(it)).map(|it| it.changes.clone()).collect();
    let is_step = |work: &Variant| {
        let goes_further = |other: &Vec<Change>| {
            other.len() > work.changes.len() && work.changes.iter().all(|change| other.contains(change))
        };
        let is_worse = given.needs_gain && !work.findings.is_empty();
        work.changes.len() > 1 && (is_worse || reductions.iter().any(goes_further))
    };
    let steps = queue.sound.extract_if(.., |work| is_step(work)).count();
    queue.counts.sound -= steps;
    queue.counts.passed_over += steps;
}
