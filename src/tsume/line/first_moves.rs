//! Ranking the first moves.

use super::bare;
use super::finder::Finder;
use crate::search::Plies;
use crate::shogi::{Color, Position};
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
    let open = |mv| Candidate {
        verdict: Verdict::Unknown,
        line: vec![mv],
        extent: Extent::Unfinished,
        at_most: None,
    };
    let mut all: Vec<_> = others.map(open).collect();
    let is_settled =
        |candidate: &Candidate| candidate.verdict == Verdict::NoMate || candidate.extent == Extent::Best;
    finder.in_rounds(effort, |finder| {
        for candidate in all.iter_mut().filter(|candidate| !is_settled(candidate)) {
            develop(finder, &root.after(candidate.line[0]), candidate)?;
        }
        Ok(all.iter().all(is_settled))
    });
    all.sort_by_key(|candidate| {
        let cost = candidate
            .at_most
            .map_or(i64::MAX - i64::from(candidate.verdict == Verdict::Unknown), |it| it as i64);
        if attacking { cost } else { -cost }
    });
    main.into_iter().chain(all).collect()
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
