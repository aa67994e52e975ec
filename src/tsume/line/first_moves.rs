//! Ranking the first moves.

use super::bare;
use super::finder::Finder;
use crate::search::Plies;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::{Candidate, Extent, Solution, Verdict};

/// Every check or evasion of `root`, best for the side to move first. The line of `solution` leads.
pub(super) fn ranked(
    finder: &mut Finder,
    root: &Position,
    solution: &Solution,
    effort: u64,
) -> Vec<Candidate> {
    let attacking = root.turn() == Color::Black;
    let main = (solution.verdict == Verdict::Mate && !solution.line.is_empty()).then(|| Candidate {
        verdict: Verdict::Mate,
        line: solution.line.clone(),
        extent: solution.extent,
        at_most: solution.at_most,
    });
    let moves = if attacking { root.all_checks() } else { root.all_evasions() };
    let others = moves.into_iter().filter(|&mv| main.as_ref().is_none_or(|main| main.line[0] != mv));
    let mut all: Vec<_> = others.map(open).collect();
    finder.in_rounds(effort, |finder| round(finder, root, &mut all));
    sort(root, &mut all);
    main.into_iter().chain(all).collect()
}

/// The solution if the side to move may play only one of `allowed`.
pub(crate) fn solve_among(finder: &mut Finder, root: &Position, allowed: &[Move]) -> Solution {
    let attacking = root.turn() == Color::Black;
    let moves = if attacking { root.all_checks() } else { root.all_evasions() };
    let mut all: Vec<_> = moves.into_iter().filter(|mv| allowed.contains(mv)).map(open).collect();
    let (success, failure) =
        if attacking { (Verdict::Mate, Verdict::NoMate) } else { (Verdict::NoMate, Verdict::Mate) };
    let verdict = |all: &[Candidate]| match all.iter().any(|it| it.verdict == success) {
        true => success,
        false if all.iter().all(|it| it.verdict == failure) && (attacking || !all.is_empty()) => failure,
        false => Verdict::Unknown,
    };
    finder.in_rounds(u64::MAX, |finder| {
        Ok(round(finder, root, &mut all)? || verdict(&all) != Verdict::Unknown)
    });
    let effort = finder.prover().bounded_effort();
    let is_settled = finder.in_rounds(effort, |finder| round(finder, root, &mut all));
    sort(root, &mut all);
    let mut solution = Solution::new(verdict(&all));
    match (solution.verdict, all.first()) {
        (Verdict::Mate, Some(best)) => {
            solution.extent = if is_settled { best.extent } else { best.extent.min(Extent::Bounded) };
            (solution.line, solution.at_most, solution.proved) =
                (best.line.clone(), best.at_most, is_settled);
            solution.at_least = if is_settled { best.line.len() } else { 0 };
            solution.leftover = root.after_line(&best.line).hand(Color::Black);
        }
        (Verdict::NoMate, Some(best)) if !attacking => solution.line = vec![best.line[0]],
        (Verdict::Unknown, _) => solution.limit = finder.prover().limit(),
        _ => {}
    }
    Solution { candidates: if finder.prover().options().candidates { all } else { Vec::new() }, ..solution }
}

fn open(mv: Move) -> Candidate {
    Candidate { verdict: Verdict::Unknown, line: vec![mv], extent: Extent::Unfinished, at_most: None }
}

/// Works one round on each candidate, and tells whether all are settled.
fn round(finder: &mut Finder, root: &Position, all: &mut [Candidate]) -> Flow<bool> {
    let is_settled = |it: &Candidate| it.verdict == Verdict::NoMate || it.extent == Extent::Best;
    for candidate in all.iter_mut().filter(|candidate| !is_settled(candidate)) {
        develop(finder, &root.after(candidate.line[0]), candidate)?;
    }
    Ok(all.iter().all(is_settled))
}

fn sort(root: &Position, all: &mut [Candidate]) {
    all.sort_by_key(|candidate| {
        let no_mate = i64::MAX - i64::from(candidate.verdict == Verdict::Unknown);
        let cost = candidate.at_most.map_or(no_mate, |it| it as i64);
        if root.turn() == Color::Black { cost } else { -cost }
    });
}

/// Works one more round on a candidate.
fn develop(finder: &mut Finder, after: &Position, candidate: &mut Candidate) -> Flow<()> {
    match finder.oracle.mates(after)? {
        Truth::Open => {}
        Truth::No(_) => {
            candidate.line.extend(finder.oracle.escape(after)?);
            candidate.verdict = Verdict::NoMate;
        }
        Truth::Yes(_) => {
            let (line, extent) = bare::line_so_far(finder, after)?;
            let bound = finder.oracle.ceiling(after).plies;
            if extent >= candidate.extent && bound < Plies::MAX {
                let at_most = 1 + if extent.is_bounded() { line.len() } else { bound as usize };
                (candidate.verdict, candidate.extent, candidate.at_most) =
                    (Verdict::Mate, extent, Some(at_most));
                candidate.line.splice(1.., line);
            }
        }
    }
    Ok(())
}
