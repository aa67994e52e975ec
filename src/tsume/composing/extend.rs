//! Composing backward (逆算): the sound works that are longer and lead into a given one.

use std::cmp::Reverse;

use super::changes::{changed, of_one_piece, two_plies_earlier, unjudged};
use super::queue::{Family, NearMiss, TrialQueue};
use super::rank;
use super::repair::obstacle;
use super::trial::Given;
use super::workshop::Workshop;
use crate::search::MAX_DEPTH;
use crate::shogi::{Move, Position};
use crate::tsume::claims::Claims;
use crate::tsume::options::ExtendOptions;
use crate::tsume::prover::schedule;
use crate::tsume::result::{Change, Finding, FindingKind, Report, Status, Variant, Variants};

/// How many of the best ideas each further step goes on from.
const KEPT_IDEAS: usize = 4;

/// `report` is the check of `root` with these `claims`.
pub(in crate::tsume) fn extend(
    mut workshop: Workshop,
    root: &Position,
    claims: &Claims,
    report: Report,
    options: &ExtendOptions,
) -> Variants {
    if let Some(obstacle) = obstacle(root, &claims.solution, claims) {
        return Variants { obstacle: Some(obstacle), ..workshop.finish(report) };
    }
    // A fault stays in every longer work, but for another mate in 1: that becomes a tolerated last move.
    let stays =
        |it: &Finding| it.is_fault() && (it.kind != FindingKind::Yozume || report.main_line.len() > 1);
    let is_faulty = report.findings.iter().any(stays);
    if is_faulty || !report.main_line.reaches_mate() || report.main_line.is_empty() {
        return workshop.finish(report);
    }
    let given = Given::of(root, &report, false);
    let start = unjudged(root.clone(), report.main_line.to_vec());
    if report.status == Status::Undecided {
        workshop.queue.add_given(start.clone());
    }
    workshop.queue.themes = options.themes.clone();
    let plies = (options.plies.min(MAX_DEPTH.saturating_sub(given.plies + 1)) / 2).max(1) * 2;
    let mut ideas = Ideas { plies, waiting: vec![start], sound_seen: 0 };
    // The longest ideas go first. If they come to nothing, the next best have their turn, and after them the
    // trials that an earlier step had no time for.
    loop {
        let queue = &mut workshop.queue;
        let shorter = ideas.take_best(queue);
        let steps_left = shorter.first().map_or(1, |it| (plies - it.new_plies) / 2);
        if shorter.is_empty() {
            queue.unshelve();
        } else {
            queue.shelve();
            lengthen(queue, &given, &shorter, plies);
        }
        if queue.is_empty() && shorter.is_empty() {
            break;
        }
        // One share is kept for the ideas that wait, and one for those that old trials may yet give.
        let is_kept = !ideas.waiting.is_empty() || shorter.is_empty() && plies > 2;
        let spent = workshop.per_cent_spent();
        let share = (100 - spent).div_ceil(steps_left as u32 + u32::from(is_kept));
        judge(&mut workshop, &given, spent + share);
        if workshop.per_cent_spent() == 100 {
            break;
        }
        ideas.collect(&mut workshop.queue);
    }
    workshop.finish(report)
}

/// The sound works that have not been gone on from, one for each idea.
struct Ideas {
    /// How many plies are to be added in all.
    plies: usize,
    waiting: Vec<Variant>,
    /// How many of the queue's sound works have been looked at.
    sound_seen: usize,
}

impl Ideas {
    fn collect(&mut self, queue: &mut TrialQueue) {
        let wanted = queue.sound[self.sound_seen..].to_vec();
        self.sound_seen = queue.sound.len();
        for mut works in [wanted, std::mem::take(&mut queue.unwanted)] {
            works.retain(|work| work.new_plies < self.plies);
            self.waiting.extend(rank::rows(works).into_iter().map(|mut row| row.remove(0)));
        }
    }

    /// The best few of the longest.
    fn take_best(&mut self, queue: &TrialQueue) -> Vec<Variant> {
        self.waiting
            .sort_by_cached_key(|it| (Reverse(it.new_plies), rank::unmet(it, &queue.themes), it.rank));
        let longest = self.waiting.first().map(|it| it.new_plies);
        let count = self.waiting.iter().take(KEPT_IDEAS).filter(|it| Some(it.new_plies) == longest).count();
        self.waiting.drain(..count).collect()
    }
}

/// Adds the works that are two plies longer than `shorter`. No more than `plies` are to be added in all.
fn lengthen(queue: &mut TrialQueue, given: &Given, shorter: &[Variant], plies: usize) {
    let all = shorter.iter().flat_map(two_plies_earlier);
    let (works, hopeless): (Vec<_>, Vec<_>) =
        all.partition(|work| work.new_plies < plies || rank::unmet(work, &queue.themes) == 0);
    queue.pass_over(hopeless.len());
    queue.add(given, Family { works, ..Family::default() });
}

/// Judges the queue until `per_cent` of the limits are used up, and mends the best works that are cooked.
fn judge(workshop: &mut Workshop, given: &Given, per_cent: u32) {
    let mut cooked = Vec::new();
    let mut repaired = Vec::new();
    // Mending cooked works is only a side line here, so fewer are taken up than in a repair.
    let most = schedule().most_cooked_extensions as usize;
    workshop.in_rounds(given, per_cent, |queue, allowance| {
        // Until every work has had a round, the best near misses may not be known.
        let is_time = allowance >= schedule().small_effort;
        cooked.append(&mut queue.near_misses);
        cooked.sort_by_cached_key(|NearMiss { work, suspects, .. }| {
            (rank::unmet(work, &queue.themes), work.merits.captures, suspects.len(), work.rank)
        });
        for NearMiss { work, suspects, .. } in cooked.iter().filter(|_| is_time) {
            let idea = [work.line[0].to(), work.line[1].to()];
            if repaired.len() < most && !repaired.contains(&idea) {
                repaired.push(idea);
                queue.add(given, with_a_piece_added(given, work, suspects));
            }
        }
    });
    cooked.append(&mut workshop.queue.near_misses);
    let works = cooked.into_iter().map(|it| it.work);
    workshop.cooked.extend(works.filter(|work| rank::unmet(work, &workshop.queue.themes) == 0));
}

fn with_a_piece_added(given: &Given, work: &Variant, suspects: &[(usize, Move)]) -> Family {
    let additions = of_one_piece(&work.position).into_iter().filter(|it| matches!(it, Change::Add(..)));
    Family {
        works: additions.filter_map(|change| changed(work, change, given.holds_rest())).collect(),
        suspects: suspects.to_vec(),
        is_of_near_miss: true,
        wants_only_best: true,
    }
}
