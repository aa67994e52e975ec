//! With two kings the side to move attacks, even if it is in check. A user who gives such a position has often
//! meant the other question: whether that side is being mated. So a result with no mate also answers that.

use std::sync::Arc;

use super::defaults::CHECKED_SIDE_NODES;
use super::outcome::Outcome;
use super::settings::Settings;
use crate::solve::{Event, Length, Progress, Statistics};
use crate::{DefenderHand, Note, Options, Problem, Solver, Verdict, Work};

/// The problem that `checked_side_defends` would make of `work`, if that is another.
pub(super) fn problem(work: &Work, settings: &Settings) -> Option<Problem> {
    // The work's own position may have the remaining pieces in the other side's hand.
    let position = work.record.position.after_line(&work.record.moves[..work.ply]);
    let turned = Problem::new(position).ok()?.checked_side_defends();
    let turned = if settings.hand() == DefenderHand::Rest { turned.with_rest_for_defender() } else { turned };
    (turned.attacker() != work.problem.attacker()).then_some(turned)
}

/// Adds a note to an outcome with no mate, unless the `turned` problem is proved to have none either. The search
/// for it gets a few nodes of what is left of the limits in `options`.
pub(super) fn add_note(
    solver: &mut Solver,
    outcome: &mut Outcome,
    turned: &Problem,
    options: &Options,
    report: &mut dyn FnMut(&Progress),
) {
    let Some(own) = outcome.solution() else { return };
    let verdict = match own.verdict {
        Verdict::Mate | Verdict::NotWithin => return,
        Verdict::Unknown => Verdict::Unknown,
        Verdict::NoMate => verdict(solver, turned, options, own.statistics, report),
    };
    let note = match verdict {
        Verdict::Mate => Note::CheckedSideMated,
        Verdict::Unknown | Verdict::NotWithin => Note::CheckedSideMayBeMated,
        Verdict::NoMate => return,
    };
    if let Outcome::Solved(work, ..) | Outcome::Checked(work, ..) = outcome {
        Arc::make_mut(work).notes.push(note);
    }
}

fn verdict(
    solver: &mut Solver,
    turned: &Problem,
    options: &Options,
    spent: Statistics,
    report: &mut dyn FnMut(&Progress),
) -> Verdict {
    let nodes = options.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(spent.nodes));
    let options = Options {
        nodes: Some(nodes.min(CHECKED_SIDE_NODES)),
        time: options.time.map(|time| time.saturating_sub(spent.elapsed)),
        length: Length::Any,
        remember: false,
        ..options.clone()
    };
    // A front end needs the ticks, but would take the lines of this search for those of the problem.
    let tick = |progress: &Progress| {
        let statistics = Statistics { elapsed: spent.elapsed + progress.statistics.elapsed, ..spent };
        report(&Progress { event: Event::Searching(Vec::new()), settled: None, statistics });
    };
    solver.solve_with_progress(turned, &options, tick).verdict
}
