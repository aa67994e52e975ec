//! From the first line of a mate to the convention's.

use super::bounded;
use super::finder::Finder;
use super::play::{Continuation, MainLine};
use super::recorded::UpperBound;
use crate::shogi::{Color, Position};
use crate::tsume::length::{Grounds, Oracle};
use crate::tsume::options::Length;
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::{Extent, Line, Mate};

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
    let effort = if length == Length::Exact { u64::MAX } else { finder.prover().bounded_effort() };
    // What a round spends on a line that is far too long is lost, and after a hard proof that can be millions of
    // nodes. So the easy shortenings get a round of their own first, with a smaller budget.
    if finder.prover().nodes() > schedule().small_effort {
        let allowance = schedule().side_part(finder.prover().bounded_effort());
        finder.prover().begin_round(schedule().first_budget / schedule().growth);
        if let Ok(Some(Some((line, _)))) =
            finder.attempt_within(allowance, |finder| improve(finder, root, mate))
        {
            best = Some(line).filter(|line| line.moves() == *mate.line).or(best);
        }
    }
    finder.in_rounds(effort, |finder| {
        let is_bound_taken =
            bound.as_mut().map_or(Ok(true), |bound| take_bound(finder.oracle, root, mate, bound))?;
        let at_most = mate.bounds.at_most;
        let Some((line, grounds)) = improve(finder, root, mate)? else { return Ok(false) };
        best = Some(line).filter(|line| line.moves() == *mate.line).or(best.take());
        // The pass ends early if the line has stopped getting shorter, and its proof would not fit the effort.
        let prover = finder.prover();
        let is_steady = is_bound_taken
            && mate.bounds.at_most == at_most
            && prover.budget() >= schedule().shortening_budget;
        Ok(grounds.is_final() || is_steady && prover.forecast() > prover.effort_left())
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

/// The cheap steps before the rounds.
pub(crate) fn prepare(oracle: &mut Oracle, root: &Position, mate: &mut Mate) -> Option<Continuation> {
    let was_hard = oracle.prover().nodes() > schedule().small_effort;
    // A first proof often wanders. If there is a short mate, trying the shortest lengths first saves counting
    // down to it two plies at a time. In a game there usually is one, and in a composed work hardly ever.
    let is_game = root.king(Color::Black).is_some();
    let allowance = if is_game { schedule().small_effort } else { schedule().first_budget };
    let allowance = allowance.min(oracle.prover().effort_left() / 2);
    let _ = oracle.rule_out_below(root, oracle.ceiling(root).plies - 2, allowance);
    // After a hard proof the first round may be long, and a limit must not find only a bare line.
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
