//! Composing backward (逆算): the sound works that are two plies longer and lead into a given one.

use super::changes::{changed, of_one_piece, two_plies_earlier, unjudged};
use super::queue::{Family, NearMiss};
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
    let mut best = vec![unjudged(root.clone(), report.main_line.to_vec())];
    if report.status == Status::Undecided {
        workshop.queue.add_given(best[0].clone());
    }
    let steps = (options.plies.min(MAX_DEPTH.saturating_sub(given.plies + 1)) / 2).max(1);
    for step in 1..=steps {
        let known = workshop.queue.sound.len();
        lengthen(&mut workshop, &given, &best, (100 * step / steps).max(1) as u32);
        let rows = rank::rows(workshop.queue.sound[known..].to_vec());
        best = rows.into_iter().take(KEPT_IDEAS).map(|mut row| row.remove(0)).collect();
        if best.is_empty() {
            break;
        }
    }
    workshop.finish(report)
}

/// Judges the works that are two plies longer than `shorter`, until `per_cent` of the limits are used up.
fn lengthen(workshop: &mut Workshop, given: &Given, shorter: &[Variant], per_cent: u32) {
    let works = shorter.iter().flat_map(two_plies_earlier).collect();
    workshop.queue.add(given, Family { works, ..Family::default() });
    let mut cooked = Vec::new();
    let mut repaired = Vec::new();
    // Mending cooked works is only a side line here, so fewer are taken up than in a repair.
    let most = schedule().most_cooked_extensions as usize;
    workshop.in_rounds(given, per_cent, |queue, is_time| {
        cooked.append(&mut queue.near_misses);
        cooked.sort_by_key(|it| (it.work.merits.captures, it.suspects.len(), it.work.rank));
        for NearMiss { work, suspects, .. } in cooked.iter().filter(|_| is_time) {
            let idea = [work.line[0].to(), work.line[1].to()];
            if repaired.len() < most && !repaired.contains(&idea) {
                repaired.push(idea);
                queue.add(given, with_a_piece_added(given, work, suspects));
            }
        }
    });
    workshop.close_queue();
    cooked.append(&mut workshop.queue.near_misses);
    workshop.cooked.extend(cooked.into_iter().map(|it| it.work));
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
