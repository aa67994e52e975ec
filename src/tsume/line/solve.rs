//! From the verdict to the line that is printed.

use super::finder::Finder;
use super::play::Line;
use super::{bare, bounded, departure, first_moves, intentions, variations};
use crate::search::{Answer, Plies};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Grounds, Lengths};
use crate::tsume::options::{Convention, Length};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::{Extent, Limit, Solution, Verdict};
use crate::tsume::verify;

/// What each ply of the first line adds to the effort, since every round walks the whole line.
const EFFORT_PER_PLY: u64 = 4_000;
/// The nodes for all the lengths tried in `look_for_short_mate`.
const SHORT_MATE_BUDGET: u64 = 20_000;
/// The rounds that [`Length::Auto`] goes on for when only ties are left to break.
const ROUNDS_FOR_TIES: u32 = 2;

/// The verdict, and a bare line.
pub(crate) fn prove(finder: &mut Finder, root: &Position) -> Solution {
    let answer = finder.prover().decide(root);
    read_out(finder, root, answer)
}

/// The verdict of the search's `answer`, and a bare line.
pub(crate) fn read_out(finder: &mut Finder, root: &Position, answer: Answer) -> Solution {
    let unknown = |limit| Solution { limit: Some(limit), ..Solution::new(Verdict::Unknown) };
    let mut solution = match answer {
        Answer::Mate(proof, _) => {
            log::debug!("a mate within {} plies after {} nodes", proof.strict, finder.prover().nodes());
            let mut solution =
                Solution { at_most: Some(proof.strict as usize), ..Solution::new(Verdict::Mate) };
            let (line, extent) = finder.finishing(|finder| bare::line(finder, root, proof.strict));
            show(finder, root, &mut solution, line, extent);
            solution
        }
        Answer::Disproved(_, escape) => {
            Solution { line: escape.into_iter().collect(), ..Solution::new(Verdict::NoMate) }
        }
        Answer::Unfinished | Answer::Inconclusive => {
            return unknown(finder.prover().limit().unwrap_or(Limit::Depth));
        }
    };
    if finder.prover().options().verify {
        solution.verified = verify::verdict(finder.prover(), root, answer);
        match solution.verified {
            Some(true) => {}
            verified => return Solution { verified, ..unknown(Limit::Unverified) },
        }
    }
    solution
}

/// Makes `line` the solution's, and brings the bounds up to date.
pub(crate) fn show(
    finder: &mut Finder,
    root: &Position,
    solution: &mut Solution,
    line: Vec<Move>,
    extent: Extent,
) {
    solution.leftover = root.after_line(&line).hand(Color::Black);
    (solution.line, solution.extent, solution.proved) = (line, extent, extent == Extent::Best);
    let at_most = solution.at_most.unwrap_or(usize::MAX);
    if extent != Extent::Unfinished {
        finder.prover().announce(&solution.line, at_most);
    }
    solution.at_least = solution.at_least.max(finder.oracle.floor(root) as usize).min(at_most);
}

/// Works one round on the line of a mate. Gives the line, if there is one, and what it rests on.
pub(crate) fn improve(
    finder: &mut Finder,
    root: &Position,
    solution: &mut Solution,
) -> Flow<Option<(Line, Grounds)>> {
    let Some((line, grounds)) = finder.best_line(root)?.map(|found| found.with_grounds()) else {
        return Ok(None);
    };
    log::debug!("a line of {} plies", line.plies);
    let is_worse = solution.extent.is_bounded() && solution.at_most < Some(line.bound as usize);
    if grounds.is_proved() || !(solution.proved || is_worse) {
        solution.at_most = Some(line.bound as usize);
        if grounds.is_proved() {
            solution.at_least = line.bound as usize;
        }
        show(
            finder,
            root,
            solution,
            line.moves(),
            if grounds.is_proved() { Extent::Best } else { Extent::Bounded },
        );
    }
    Ok(Some((line, grounds)))
}

/// Replaces the line of a mate by the convention's, or the nearest to it that is found.
pub(crate) fn polish(
    finder: &mut Finder,
    root: &Position,
    solution: &mut Solution,
    length: Length,
) -> Option<Line> {
    if solution.verdict != Verdict::Mate || length == Length::Any {
        return None;
    }
    let mut best = prepare(finder, root, solution);
    let effort = finder.prover().bounded_effort() + EFFORT_PER_PLY * solution.line.len() as u64;
    let mut proved_rounds = 0;
    finder.in_rounds(if length == Length::Exact { u64::MAX } else { effort }, |finder| {
        let Some((line, grounds)) = improve(finder, root, solution)? else { return Ok(false) };
        best = Some(line).filter(|line| line.moves() == solution.line).or(best.take());
        proved_rounds += u32::from(solution.proved && length != Length::Exact);
        Ok(grounds.is_final() || proved_rounds > ROUNDS_FOR_TIES)
    });
    conclude(finder, root, solution).or(best)
}

/// The cheap steps before the rounds. After a hard proof the first round may be long, and a limit
/// must not find only a bare line.
pub(crate) fn prepare(finder: &mut Finder, root: &Position, solution: &mut Solution) -> Option<Line> {
    let was_hard = finder.prover().nodes() > SHORT_MATE_BUDGET;
    look_for_short_mate(finder, root, SHORT_MATE_BUDGET);
    if was_hard && !solution.extent.is_bounded() { show_known_line(finder, root, solution) } else { None }
}

/// After the rounds: shows the line of a shorter mate that the last of them found before it was cut off.
pub(crate) fn conclude(finder: &mut Finder, root: &Position, solution: &mut Solution) -> Option<Line> {
    let ceiling = Some(finder.oracle.ceiling(root).plies as usize);
    let is_outdated = !solution.extent.is_bounded() || ceiling < solution.at_most;
    let line =
        if is_outdated { finder.finishing(|finder| show_known_line(finder, root, solution)) } else { None };
    if !solution.extent.is_bounded() {
        solution.at_most = solution.at_most.min(ceiling);
    }
    solution.at_least = solution.at_least.max(finder.oracle.floor(root) as usize);
    line
}

fn show_known_line(finder: &mut Finder, root: &Position, solution: &mut Solution) -> Option<Line> {
    let known = bounded::line(finder, root).ok();
    let line =
        known.filter(|line| !solution.extent.is_bounded() || Some(line.bound as usize) < solution.at_most)?;
    log::debug!("a known line of {} plies after {} nodes", line.plies, finder.prover().nodes());
    solution.at_most = Some(line.bound as usize);
    show(finder, root, solution, line.moves(), Extent::Bounded);
    Some(line)
}

/// A first proof often wanders. Trying the shortest lengths in turn is cheap, and if one succeeds
/// it saves counting down two plies at a time.
pub(crate) fn look_for_short_mate(finder: &mut Finder, root: &Position, budget: u64) {
    let Some(proof) = finder.prover().known_proof(root) else { return };
    let mut lengths = (proof.strict % 2 + 2..proof.strict - 2).step_by(2);
    let ends = finder.prover().nodes() + budget;
    lengths.all(|plies: Plies| {
        let (bound, left) =
            (finder.oracle.bound(plies).refuting(true), ends.saturating_sub(finder.prover().nodes()));
        left > 0 && matches!(finder.prover().ask(root, bound, left), Ok(Answer::Disproved(..)))
    });
}

/// The nodes for a pass that adds to a solution.
fn effort(finder: &mut Finder) -> u64 {
    if finder.prover().options().length == Length::Exact {
        u64::MAX
    } else {
        finder.prover().bounded_effort()
    }
}

/// Prints the recorded solution in place of `best` if it is as good, or else says where it is not.
pub(crate) fn compare(
    finder: &mut Finder,
    root: &Position,
    best: &Line,
    recorded: &[Move],
    solution: &mut Solution,
) {
    if recorded.is_empty() || recorded == solution.line {
        return;
    }
    let (mut is_best, nodes) = (false, effort(finder));
    if solution.proved {
        finder.in_rounds(nodes, |finder| {
            let truth;
            (truth, solution.departure) = departure::is_best(finder, root, best, recorded, 0)?;
            is_best = truth.is_yes();
            Ok(!truth.is_open())
        });
    }
    if is_best {
        show(finder, root, solution, recorded.to_vec(), Extent::Best);
    } else if !solution.proved && is_equal_mate(finder, root, best, recorded) {
        show(finder, root, solution, recorded.to_vec(), Extent::Bounded);
    }
}

/// Whether `moves` are a mate that looks as good as `best`, with every check proved to keep the pace.
fn is_equal_mate(finder: &mut Finder, root: &Position, best: &Line, moves: &[Move]) -> bool {
    let mut position = root.clone();
    let keeps_pace = |(left, &mv): (Plies, &Move)| {
        position.play(mv).is_ok()
            && (position.turn() == Color::Black
                || position.in_check()
                    && matches!(finder.attempt(|finder| finder.oracle.within(&position, left)), Ok(Some(it)) if it.is_yes()))
    };
    moves.len() == best.bound as usize
        && (0..best.bound).rev().zip(moves).all(keeps_pace)
        && position.hand(Color::Black).total() == best.leftover.total()
}

/// If `best` leaves pieces over, looks for a line that is two plies shorter and does not.
pub(crate) fn add_shorter(finder: &mut Finder, root: &Position, best: &Line, solution: &mut Solution) {
    if best.kept() == 0 || finder.prover().options().convention == Convention::Classical {
        return;
    }
    let (nodes, mut rounds) = (finder.prover().bounded_effort() / 8, 0);
    finder.in_rounds(nodes, |finder| {
        let (lines, grounds) = intentions::intentions(finder, root, best, &(), 1)?.with_grounds();
        solution.shorter = lines.into_iter().next().unwrap_or_default();
        rounds += 1;
        Ok(!solution.shorter.is_empty() || grounds.is_proved() || rounds > ROUNDS_FOR_TIES)
    });
}

/// Adds the first moves, and the variations of `main_line`, if they were asked for.
pub(crate) fn elaborate(finder: &mut Finder, root: &Position, main_line: &[Move], solution: &mut Solution) {
    let options = finder.prover().options();
    if options.candidates {
        let nodes = effort(finder);
        solution.candidates = first_moves::ranked(finder, root, solution, nodes);
    }
    if options.variations && solution.verdict == Verdict::Mate {
        let prover = finder.prover();
        let nodes = if options.variation_depth.is_some() {
            prover.effort_within_limits()
        } else {
            prover.bounded_effort()
        };
        solution.variations = variations::tree(finder, root, main_line, nodes);
    }
}

/// The whole of a request to solve.
pub(crate) fn solve(finder: &mut Finder, root: &Position, recorded: &[Move]) -> Solution {
    let (mut solution, length) = (prove(finder, root), finder.prover().options().length);
    if let Some(best) = polish(finder, root, &mut solution, length) {
        compare(finder, root, &best, recorded, &mut solution);
        add_shorter(finder, root, &best, &mut solution);
    }
    elaborate(finder, root, &solution.line.clone(), &mut solution);
    if finder.prover().options().remember && solution.extent.is_bounded() {
        finder.lines.plan.adopt(root, &solution.line, solution.proved);
    }
    solution
}
