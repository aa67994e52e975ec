//! Repairing a work (余詰消し): the changes after which it is sound. One change is another hand, a shift, one piece,
//! or all the needless pieces; if none will do, a second piece is changed.

use std::cmp::Reverse;

use super::changes::{changed, of_one_piece, unjudged};
use super::needless::{Reductions, keep_barest};
use super::queue::{Family, NearMiss};
use super::trial::Given;
use super::whole;
use super::workshop::Workshop;
use crate::shogi::{Color, Move, Origin, Position};
use crate::tsume::claims::Claims;
use crate::tsume::options::RepairOptions;
use crate::tsume::prover::schedule;
use crate::tsume::result::{Change, FindingKind, LineSource, Obstacle, Report, Status, Variant, Variants};
use crate::tsume::theme::ThemeFilter;

impl Given {
    pub(super) fn of(root: &Position, report: &Report, needs_gain: bool) -> Self {
        let findings = report.findings.iter().filter(|it| !report.is_routine(it)).cloned().collect();
        Self { findings, needs_gain, ..Self::new(root.clone(), report.main_line.len()) }
    }

    /// Whether the defender holds every piece that is not in play.
    pub(super) fn holds_rest(&self) -> bool {
        self.root.missing_pieces().is_empty()
    }
}

/// The index and the check of each cook or suspected cook that leaves `line`, the shortest first.
fn cooks(report: &Report, line: &[Move]) -> Vec<(usize, Move)> {
    let all = report.findings.iter().chain(&report.suspicions).filter(|it| it.kind == FindingKind::Yozume);
    let mut cooks: Vec<_> = all.filter(|it| line.starts_with(&report.main_line[..it.ply])).collect();
    cooks.sort_by_key(|it| (!it.is_proved(), it.under.is_some(), !it.line.is_bounded(), it.line.len()));
    cooks.into_iter().map(|it| (it.ply - 1, it.line[0])).collect()
}

/// What would be wrong with every work that has the solution `line` and the attacker's hand of `root`.
pub(super) fn obstacle(root: &Position, line: &[Move], claims: &Claims) -> Option<Obstacle> {
    // Of a record that breaks off, the rest is not known.
    if line.is_empty() || claims.illegal_move.is_some() {
        return None;
    }
    if let Some(stated) = claims.length.filter(|&stated| stated != line.len()) {
        return Some(Obstacle::StatedLength { stated, length: line.len() });
    }
    if (line.len() % 2 == 1) != (root.turn() == Color::Black) {
        return Some(Obstacle::EndsWithDefence);
    }
    let drops = |kind| line.iter().rev().step_by(2).filter(|mv| mv.origin() == Origin::Hand(kind)).count();
    let spare = root.hand(Color::Black).iter().find(|&(kind, held)| held as usize > drops(kind));
    spare.map(|(kind, _)| Obstacle::SpareInHand(kind))
}

/// Every hand of at `most` so many pieces with which `root` is sound, with the `stated` length if there is one.
pub(in crate::tsume) fn hands(
    mut workshop: Workshop,
    root: &Position,
    stated: Option<usize>,
    report: Report,
    most: usize,
    themes: &ThemeFilter,
) -> Variants {
    let given = Given { themes: themes.clone(), stated, ..Given::new(root.clone(), 0) };
    workshop.queue.add(&given, Family { works: whole::all_hands(root, most), ..Family::default() });
    workshop.in_rounds(&given, 100, |_, _| {});
    workshop.finish(report)
}

/// `report` is the check of `root` with these `claims`.
pub(in crate::tsume) fn repair(
    mut workshop: Workshop,
    root: &Position,
    claims: &Claims,
    report: Report,
    options: &RepairOptions,
) -> Variants {
    // If the recorded solution is no mate, the report is about another line, but it is the record that is kept.
    let lacks_pieces = !options.meant.is_empty();
    let recorded = if lacks_pieces { &options.meant } else { &claims.solution };
    let is_main = !lacks_pieces && report.source == LineSource::Recorded || recorded.is_empty();
    let line = if is_main { &report.main_line[..] } else { recorded };
    let mut with_right_hand = match obstacle(root, line, claims) {
        Some(Obstacle::SpareInHand(_)) => whole::with_needed_hand(root, line.to_vec()),
        Some(obstacle) => return Variants { obstacle: Some(obstacle), ..workshop.finish(report) },
        None if lacks_pieces => whole::with_needed_hand(root, line.to_vec()),
        None => None,
    };
    let mut given = Given { plies: line.len(), ..Given::of(root, &report, report.status == Status::Sound) };
    given.findings.retain(|_| is_main);
    given.themes = options.themes.clone();
    let with_one_more = |work: &Variant| -> Vec<_> {
        let touched: Vec<_> = work.changes.iter().flat_map(|change| change.squares()).collect();
        let is_free = |change: &Change| {
            change.squares().all(|it| !options.keep.contains(&it) && !touched.contains(&it))
        };
        let may_gain =
            |change: &Change| !given.needs_gain || !given.findings.is_empty() || change.is_removal();
        let changes = of_one_piece(&work.position).into_iter().filter(is_free).filter(may_gain);
        changes.filter_map(|change| changed(work, change, given.holds_rest())).collect()
    };
    let mut works = Vec::new();
    if !given.needs_gain || !given.findings.is_empty() {
        works = [whole::other_hands(root, line), whole::shifts(root, line)].concat();
        works.retain(|work| options.keep.iter().all(|&it| work.position.piece_at(it) == root.piece_at(it)));
    }
    // No change of a piece on the board mends a wrong hand.
    if with_right_hand.is_none() {
        works.extend(with_one_more(&unjudged(root.clone(), line.to_vec())));
    }
    let suspects = cooks(&report, line);
    workshop.queue.add(&given, Family { works, suspects: suspects.clone(), ..Family::default() });

    let mut reductions = Reductions::default();
    let mut first_changes = Vec::new();
    let most = schedule().most_near_misses as usize;
    workshop.in_rounds(&given, 100, |queue, allowance| {
        let is_time_for_two = allowance >= schedule().allowance_for_one_change;
        reductions.add_more(queue, &given, &options.keep);
        if report.status == Status::Unsound && queue.sound.is_empty() && is_time_for_two {
            if let Some(work) = with_right_hand.take() {
                let works = with_one_more(&work);
                return queue.add(&given, Family { works, suspects: suspects.clone(), ..Family::default() });
            }
            // Each round takes up about twice as many first changes as the last.
            for _ in 0..(first_changes.len() + 2).min(most - first_changes.len()) {
                let Some(NearMiss { work, suspects, .. }) = take_best(&mut queue.near_misses, &first_changes)
                else {
                    break;
                };
                let family = Family {
                    works: with_one_more(&work),
                    suspects,
                    is_of_near_miss: true,
                    ..Family::default()
                };
                queue.add(&given, family);
                first_changes.push(work.changes[0]);
            }
        }
    });
    keep_barest(&mut workshop.queue, &given);
    workshop.finish(report)
}

/// Takes out the first change that stops the most cooks, and of those the best ranked. One on the same squares as
/// a change that is `tried` already comes last, since it is likely to have the same faults.
fn take_best(near_misses: &mut Vec<NearMiss>, tried: &[Change]) -> Option<NearMiss> {
    let order = |(_, it): &(usize, &NearMiss)| {
        let repeats = tried.iter().filter(|other| other.squares().eq(it.work.changes[0].squares())).count();
        (repeats, Reverse(it.stopped), it.work.rank)
    };
    let (at, _) = near_misses.iter().enumerate().min_by_key(order)?;
    Some(near_misses.remove(at))
}
