//! Repairing a work (余詰消し): the changes of one piece, or else of two, after which it is sound.

use std::cmp::Reverse;

use super::changes::{changed, of_one_piece, unjudged};
use super::queue::{Family, NearMiss};
use super::trial::Given;
use super::workshop::Workshop;
use crate::shogi::{Move, Position};
use crate::tsume::options::RepairOptions;
use crate::tsume::result::{Change, FindingKind, Report, Status, Variant, Variants};

/// The weighted cost up to which trials get their rounds at first. It doubles from there.
pub(super) const FIRST_CEILING: u64 = 4096;
/// If no change of one piece is sound by this ceiling, those of two are tried beside the rest.
const CEILING_FOR_TWO: u64 = 1 << 18;
/// The most first changes that get a second, and how much later such pairs have their turn.
const MOST_FIRST_CHANGES: usize = 48;
const DELAY_FOR_TWO: u64 = 7;

impl Given {
    pub(super) fn of(root: &Position, report: &Report, needs_gain: bool) -> Self {
        let findings = report.findings.iter().filter(|it| !report.is_routine(it)).cloned().collect();
        Self { root: root.clone(), plies: report.main_line.len(), findings, needs_gain }
    }

    /// Whether the defender holds every piece that is not in play.
    pub(super) fn holds_rest(&self) -> bool {
        self.root.missing_pieces().is_empty()
    }
}

/// The index and the check of each cook or suspected cook, the shortest first.
fn cooks(report: &Report) -> Vec<(usize, Move)> {
    let all = report.findings.iter().chain(&report.suspicions);
    let mut cooks: Vec<_> = all.filter(|it| it.kind == FindingKind::Yozume).collect();
    cooks.sort_by_key(|it| (!it.is_proved(), it.under.is_some(), !it.line.is_bounded(), it.line.len()));
    cooks.into_iter().map(|it| (it.ply - 1, it.line[0])).collect()
}

/// `report` is the check of `root` with the solution `line`.
pub(in crate::tsume) fn repair(
    mut workshop: Workshop,
    root: &Position,
    line: &[Move],
    report: Report,
    options: &RepairOptions,
) -> Variants {
    let given = Given { plies: line.len(), ..Given::of(root, &report, report.status == Status::Sound) };
    let with_one_more = |work: &Variant| -> Vec<_> {
        let touched: Vec<_> = work.changes.iter().flat_map(|change| change.squares()).collect();
        let is_free = |change: &Change| {
            change.squares().all(|it| !options.keep.contains(&it) && !touched.contains(&it))
        };
        let may_gain = |change: &Change| {
            !given.needs_gain || !given.findings.is_empty() || matches!(change, Change::Remove(..))
        };
        let changes = of_one_piece(&work.position).into_iter().filter(is_free).filter(may_gain);
        changes.filter_map(|change| changed(work, change, given.holds_rest())).collect()
    };
    let works = with_one_more(&unjudged(root.clone(), line.to_vec()));
    workshop.queue.add(&given, Family { works, suspects: cooks(&report), ..Family::default() });

    let mut first_changes = Vec::new();
    let mut ceiling = FIRST_CEILING;
    while workshop.judge(&given, ceiling, 100) {
        let queue = &mut workshop.queue;
        let is_time_for_two = queue.is_empty() || ceiling >= CEILING_FOR_TWO;
        if report.status == Status::Unsound && queue.sound.is_empty() && is_time_for_two {
            for _ in 0..(first_changes.len() + 2).min(MOST_FIRST_CHANGES - first_changes.len()) {
                let Some(NearMiss { work, suspects, .. }) = take_best(&mut queue.near_misses, &first_changes)
                else {
                    break;
                };

                let family = Family {
                    works: with_one_more(&work),
                    suspects,
                    delay: DELAY_FOR_TWO,
                    ..Family::default()
                };
                queue.add(&given, family);
                first_changes.push(work.changes[0]);
            }
        }
        if queue.is_empty() {
            break;
        }
        ceiling = ceiling.saturating_mul(2);
    }
    workshop.finish(report)
}

/// The near miss that stops the most cooks, and then the best. One on a square that is `tried` comes last,
/// since it is likely to have the same faults.
fn take_best(near_misses: &mut Vec<NearMiss>, tried: &[Change]) -> Option<NearMiss> {
    let order = |(_, it): &(usize, &NearMiss)| {
        let repeats = tried.iter().filter(|other| other.squares().eq(it.work.changes[0].squares())).count();
        (repeats, Reverse(it.stopped), it.work.rank)
    };
    let (at, _) = near_misses.iter().enumerate().min_by_key(order)?;
    Some(near_misses.remove(at))
}
