//! Ranking the first moves.

use crate::search::Plies;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::Truth;
use crate::tsume::line::{Finder, bare};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Bounds, Decision, Extent, FirstMove, Line, Mate, Solution, Verdict};

/// Every check or evasion of `root`, best for the side to move first. The line of a mate leads.
pub(crate) fn ranked(finder: &mut Finder, root: &Position, decision: &Decision) -> Vec<FirstMove> {
    let attacking = root.turn() == Color::Black;
    let main = match decision {
        Decision::Mate(Mate { line, bounds }) if !line.is_empty() => {
            Some(FirstMove { verdict: Verdict::Mate, line: line.clone(), at_most: Some(bounds.at_most) })
        }
        _ => None,
    };
    let effort = finder.prover().effort_for_length();
    let moves = if attacking { root.all_checks() } else { root.all_evasions() };
    let others = moves.into_iter().filter(|&mv| main.as_ref().is_none_or(|main| main.line[0] != mv));
    let mut all: Vec<_> = others.map(open).collect();
    finder.in_rounds(effort, |finder| round(finder, root, &mut all));
    sort(root, &mut all);
    main.into_iter().chain(all).collect()
}

/// The solution if the side to move may play only one of `allowed`.
pub(crate) fn solve_among(
    finder: &mut Finder,
    root: &Position,
    allowed: &[Move],
    is_ranking: bool,
) -> Solution {
    let attacking = root.turn() == Color::Black;
    let moves = if attacking { root.all_checks() } else { root.all_evasions() };
    let mut all: Vec<_> = moves.into_iter().filter(|mv| allowed.contains(mv)).map(open).collect();
    let (success, failure) =
        if attacking { (Verdict::Mate, Verdict::NoMate) } else { (Verdict::NoMate, Verdict::Mate) };
    let verdict = |all: &[FirstMove]| match all.iter().any(|it| it.verdict == success) {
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
    let decision = match (verdict(&all), all.first()) {
        (Verdict::Mate, Some(FirstMove { line, at_most: Some(at_most), .. })) => {
            let line = line.clone().at_most(if is_settled { Extent::Best } else { Extent::Bounded });
            let at_least = if is_settled { line.len() } else { 0 };
            Decision::Mate(Mate { line, bounds: Bounds { at_least, at_most: *at_most } })
        }
        (Verdict::NoMate, best) => Decision::NoMate(best.filter(|_| !attacking).map(|best| best.line[0])),
        _ => finder.prover().undecided(),
    };
    Solution { first_moves: if is_ranking { all } else { Vec::new() }, ..finder.prover().solution(decision) }
}

fn open(mv: Move) -> FirstMove {
    FirstMove { verdict: Verdict::Unknown, line: Line::plain([mv]), at_most: None }
}

/// Works one round on each first move, and tells whether all are settled.
fn round(finder: &mut Finder, root: &Position, all: &mut [FirstMove]) -> Flow<bool> {
    let is_settled = |it: &FirstMove| it.verdict == Verdict::NoMate || it.line.is_best();
    for first_move in all.iter_mut().filter(|first_move| !is_settled(first_move)) {
        develop(finder, &root.after(first_move.line[0]), first_move)?;
    }
    Ok(all.iter().all(is_settled))
}

fn sort(root: &Position, all: &mut [FirstMove]) {
    all.sort_by_key(|first_move| {
        let no_mate = i64::MAX - i64::from(first_move.verdict == Verdict::Unknown);
        let cost = first_move.at_most.map_or(no_mate, |it| it as i64);
        if root.turn() == Color::Black { cost } else { -cost }
    });
}

/// Works one more round on a first move.
fn develop(finder: &mut Finder, after: &Position, first_move: &mut FirstMove) -> Flow<()> {
    let first = first_move.line[0];
    match finder.oracle.mates(after)? {
        Truth::Open => {}
        Truth::No(_) => {
            first_move.line = Line::plain(finder.oracle.escape(after)?).preceded_by(first);
            first_move.verdict = Verdict::NoMate;
        }
        Truth::Yes(_) => {
            let line = bare::line_so_far(finder, after)?;
            let bound = finder.oracle.ceiling(after).plies;
            if line.extent() >= first_move.line.extent() && bound < Plies::MAX {
                let at_most = Some(1 + if line.is_bounded() { line.len() } else { bound as usize });
                *first_move = FirstMove { verdict: Verdict::Mate, line: line.preceded_by(first), at_most };
            }
        }
    }
    Ok(())
}
