//! From the first line of a mate to the convention's.

use super::bounded;
use super::finder::Finder;
use super::play::{Continuation, MainLine};
use super::recorded::UpperBound;
use crate::search::{Bound, Plies, SearchResult};
use crate::shogi::Position;
use crate::tsume::length::{Grounds, LOOSE_BOUND, Oracle};
use crate::tsume::options::Length;
use crate::tsume::prover::{Budgeted, Flow, Prover};
use crate::tsume::result::{Bounds, Extent, Line, Mate};

/// The nodes for the line of even the easiest mate. A hard one gets half of what it took on top.
const LEAST_EFFORT_FOR_LINE: u64 = 1_500_000;
/// What each ply of the first line adds to the effort, since every round walks the whole line.
const EFFORT_PER_PLY: u64 = 4_000;
/// Nearly all that shortens a line is found by the round with this budget. Later rounds only prove.
const SHORTENING_BUDGET: u64 = 4096;
/// The nodes for all the lengths tried in `look_for_short_mate`.
const SHORT_MATE_BUDGET: u64 = 5_000;
/// The nodes from which on a proof counts as hard.
const HARD_PROOF: u64 = 20_000;
/// The nodes for `has_shorter_mate`.
const LAST_LOOK: u64 = 80_000;
/// The rounds that [`Length::Auto`] goes on for when only ties are left to break.
pub(crate) const ROUNDS_FOR_TIES: u32 = 2;

/// Makes `line` the mate's, and brings the lower bound up to date.
pub(crate) fn show(oracle: &mut Oracle, root: &Position, mate: &mut Mate, line: Line) {
    mate.line = line;
    let floor = oracle.floor(root) as usize;
    mate.bounds.at_least = mate.bounds.at_least.max(floor).min(mate.bounds.at_most);
    if mate.line.reaches_mate() {
        oracle.prover().announce(mate);
    }
}

/// Works one round on the line of a mate. Gives the line, if there is one, and what it rests on.
pub(crate) fn improve(
    finder: &mut Finder,
    root: &Position,
    mate: &mut Mate,
) -> Flow<Option<(Continuation, Grounds)>> {
    let Some((line, grounds)) = finder.best_line(root)?.map(|found| found.with_grounds()) else {
        return Ok(None);
    };
    log::debug!("a line of {} plies after {} nodes, on {grounds:?}", line.plies, finder.prover().nodes());
    let is_worse = mate.line.is_bounded() && mate.bounds.at_most < line.bound as usize;
    if grounds.is_proved() || !(mate.line.is_best() || is_worse) {
        mate.bounds.at_most = line.bound as usize;
        if grounds.is_proved() {
            mate.bounds.at_least = line.bound as usize;
        }
        show(finder.oracle, root, mate, line.to_line(root, grounds));
    }
    Ok(Some((line, grounds)))
}

/// Replaces the line of a mate by the convention's, or the nearest to it that is found. A `recorded`
/// line gives the first upper bound.
pub(crate) fn find_best_line(
    finder: &mut Finder,
    root: &Position,
    mate: &mut Mate,
    recorded: Option<&MainLine>,
    length: Length,
) -> Option<Continuation> {
    if length == Length::Any {
        return None;
    }
    let mut bound = recorded.map(UpperBound::new);
    if let Some(bound) = &mut bound {
        let effort = finder.prover().bounded_effort();
        finder.in_rounds(effort, |finder| take_bound(finder.oracle, root, mate, bound));
    }
    let mut best = prepare(finder.oracle, root, mate);
    let mut proved_rounds = 0;
    let effort = match length {
        Length::Exact => u64::MAX,
        _ => LEAST_EFFORT_FOR_LINE + finder.prover().nodes() / 2 + EFFORT_PER_PLY * mate.line.len() as u64,
    };
    let end = finder.prover().nodes().saturating_add(effort);
    // The rounds that shorten the line may take twice the effort, since the answer depends on them.
    finder.in_rounds_after_scouting(effort.saturating_mul(2), |finder| {
        let is_bound_taken =
            bound.as_mut().map_or(Ok(true), |bound| take_bound(finder.oracle, root, mate, bound))?;
        let at_most = mate.bounds.at_most;
        let Some((line, grounds)) = improve(finder, root, mate)? else { return Ok(false) };
        best = Some(line).filter(|line| line.moves() == *mate.line).or(best.take());
        proved_rounds += u32::from(mate.line.is_best() && length != Length::Exact);
        if grounds.is_final() || proved_rounds > ROUNDS_FOR_TIES {
            return Ok(true);
        }
        let prover = finder.prover();
        if prover.budget() < SHORTENING_BUDGET {
            return Ok(false);
        }
        prover.end_effort_by(end);
        let is_out_of_reach = prover.nodes().saturating_add(prover.forecast()) > end;
        // A line that has just got shorter may well get shorter again.
        let is_steady = is_bound_taken && mate.bounds.at_most == at_most;
        Ok(is_out_of_reach && is_steady && !has_shorter_mate(prover, root, mate)?)
    });
    let best = conclude(finder.oracle, root, mate).or(best);
    // A composer's line that is only not yet proved says more than a longer one that is.
    let given = bound.and_then(|bound| bound.unrefuted(finder.prover()));
    match given.filter(|moves| {
        !mate.line.is_best() && (mate.bounds.at_least..mate.bounds.at_most).contains(&moves.len())
    }) {
        Some(moves) => {
            show(finder.oracle, root, mate, Line::mating(root, moves.to_vec(), Extent::Given));
            None
        }
        None => best,
    }
}

/// A last look before the rounds are given up. They share their nodes evenly among the open checks, and so can
/// miss a cook that one search finds by going after the likeliest.
fn has_shorter_mate(prover: &mut Prover, root: &Position, mate: &Mate) -> Flow<bool> {
    let Bounds { at_least, at_most } = mate.bounds;
    if at_least == at_most || at_most > LOOSE_BOUND as usize {
        return Ok(false);
    }
    Ok(matches!(prover.ask(root, Bound::strict(at_most as Plies - 2), LAST_LOOK)?, SearchResult::Mate(..)))
}

/// Works one round on `bound`, and shows its line once that is proved not to be too short.
fn take_bound(oracle: &mut Oracle, root: &Position, mate: &mut Mate, bound: &mut UpperBound) -> Flow<bool> {
    let is_done = bound.round(oracle)?;
    if let Some(moves) =
        bound.proved().filter(|moves| !mate.line.is_bounded() || moves.len() < mate.bounds.at_most)
    {
        mate.bounds.at_most = moves.len();
        show(oracle, root, mate, Line::mating(root, moves.to_vec(), Extent::Bounded));
    }
    Ok(is_done)
}

/// The cheap steps before the rounds. After a hard proof the first round may be long, and a limit
/// must not find only a bare line.
pub(crate) fn prepare(oracle: &mut Oracle, root: &Position, mate: &mut Mate) -> Option<Continuation> {
    let was_hard = oracle.prover().nodes() > HARD_PROOF;
    look_for_short_mate(oracle, root, SHORT_MATE_BUDGET);
    if was_hard && !mate.line.is_bounded() { show_known_line(oracle, root, mate) } else { None }
}

/// After the rounds: shows the line of a shorter mate that the last of them found before it was cut off.
pub(crate) fn conclude(oracle: &mut Oracle, root: &Position, mate: &mut Mate) -> Option<Continuation> {
    let ceiling = oracle.ceiling(root).plies as usize;
    let is_outdated = !mate.line.is_bounded() || ceiling < mate.bounds.at_most;
    let line =
        if is_outdated { oracle.finishing(|oracle| show_known_line(oracle, root, mate)) } else { None };
    if !mate.line.is_bounded() {
        mate.bounds.at_most = mate.bounds.at_most.min(ceiling);
    }
    mate.bounds.at_least = mate.bounds.at_least.max(oracle.floor(root) as usize);
    line
}

fn show_known_line(oracle: &mut Oracle, root: &Position, mate: &mut Mate) -> Option<Continuation> {
    let known = bounded::line(oracle, root).ok();
    let line = known.filter(|line| !mate.line.is_bounded() || (line.bound as usize) < mate.bounds.at_most)?;
    log::debug!("a known line of {} plies after {} nodes", line.plies, oracle.prover().nodes());
    mate.bounds.at_most = line.bound as usize;
    show(oracle, root, mate, line.to_line(root, Grounds::OPEN));
    Some(line)
}

/// A first proof often wanders. Trying the shortest lengths in turn is cheap, and if one succeeds
/// it saves counting down two plies at a time.
pub(crate) fn look_for_short_mate(oracle: &mut Oracle, root: &Position, budget: u64) {
    let Some(proof) = oracle.prover().known_proof(root) else { return };
    let mut lengths = (proof.strict % 2 + 2..proof.strict - 2).step_by(2);
    let ends = oracle.prover().nodes() + budget;
    lengths.all(|plies: Plies| {
        let bound = oracle.bound(plies).refuting(true);
        let left = ends.saturating_sub(oracle.prover().nodes());
        left > 0 && matches!(oracle.prover().ask(root, bound, left), Ok(SearchResult::Disproved(..)))
    });
}
