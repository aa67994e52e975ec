//! The way of a request to solve: the verdict, the line, and what is said beside it.

use super::{first_moves, variations};
use crate::search::{Plies, SearchResult};
use crate::shogi::{Color, Move, Position};
use crate::tsume::claims::Claims;
use crate::tsume::length::Oracle;
use crate::tsume::line::shorten::{self, ROUNDS_FOR_TIES};
use crate::tsume::line::{Continuation, Finder, MainLine, bare, departure, intentions, recorded};
use crate::tsume::options::{Convention, SolveOptions};
use crate::tsume::prover::Budgeted;
use crate::tsume::result::{Bounds, Decision, Departure, Extent, Limit, Line, Mate, Solution};
use crate::tsume::verify;

/// The nodes for `shorter_intention`, which only adds a remark.
const EFFORT_FOR_INTENTION: u64 = 50_000;

pub(crate) fn solve(finder: &mut Finder, root: &Position, options: &SolveOptions) -> Solution {
    let claims = &options.claims;
    if let Some(only) = &options.only {
        return first_moves::solve_among(finder, root, only, options.first_moves);
    }
    let recorded = recorded::playable(root, &claims.solution);
    let mut decision = prove(finder.oracle, root, &recorded);
    let mut departure = None;
    let mut shorter = None;
    if let Decision::Mate(mate) = &mut decision
        && let Some(best) =
            shorten::find_best_line(finder, root, mate, Some(&recorded), options.common.length)
    {
        departure = prefer_recorded(finder, root, &best, claims, mate);
        shorter = shorter_intention(finder, root, &best);
    }
    let first_moves =
        if options.first_moves { first_moves::ranked(finder, root, &decision) } else { Vec::new() };
    let mut variations = Vec::new();
    if let Decision::Mate(Mate { line, .. }) = &decision {
        variations = variations::tree(finder, root, line, options.variations);
        if options.common.remember && line.is_bounded() {
            finder.lines.plan.adopt(root, line, line.is_best());
        }
    }
    Solution { shorter, departure, first_moves, variations, ..finder.prover().solution(decision) }
}

/// The verdict, and a bare line. The `recorded` line, which may be empty, only orders the search.
pub(crate) fn prove(oracle: &mut Oracle, root: &Position, recorded: &MainLine) -> Decision {
    let mut guide = recorded::guide(recorded);
    let answer = oracle.prover().decide(root, &mut guide);
    match read_out(oracle, root, answer) {
        Decision::Unknown(limit, _) => {
            Decision::Unknown(limit, recorded::confirmed(oracle.prover(), recorded, &guide))
        }
        decision => decision,
    }
}

/// The verdict of the search's `answer`, and a bare line.
pub(crate) fn read_out(oracle: &mut Oracle, root: &Position, answer: SearchResult) -> Decision {
    let decision = match answer {
        SearchResult::Mate(proof, _) => {
            log::debug!("a mate within {} plies after {} nodes", proof.strict, oracle.prover().nodes());
            let bounds = Bounds { at_least: 0, at_most: proof.strict as usize };
            let mut mate = Mate { line: Line::unfinished(), bounds };
            let line = oracle.finishing(|oracle| bare::line(oracle, root, proof.strict));
            shorten::show(oracle, root, &mut mate, line);
            Decision::Mate(mate)
        }
        SearchResult::Disproved(_, escape) => Decision::NoMate(escape),
        SearchResult::Unfinished | SearchResult::Inconclusive => return oracle.prover().undecided(),
    };
    if verify::passes(oracle.prover(), root, answer) {
        decision
    } else {
        Decision::Unknown(Limit::Unverified, None)
    }
}

/// Shows the recorded solution in place of `best` if it is as good, or else says where it is not.
fn prefer_recorded(
    finder: &mut Finder,
    root: &Position,
    best: &Continuation,
    claims: &Claims,
    mate: &mut Mate,
) -> Option<Departure> {
    if claims.solution.is_empty() || claims.readings().any(|moves| *moves == *mate.line) {
        return None;
    }
    if !mate.line.is_best() {
        let moves = claims.readings().find(|moves| is_equal_mate(finder.oracle, root, best, moves))?;
        shorten::show(finder.oracle, root, mate, Line::mating(root, moves.to_vec(), Extent::Bounded));
        return None;
    }
    let mut chosen = None;
    let effort = finder.prover().effort_for_length();
    finder.in_rounds(effort, |finder| {
        chosen = departure::best_reading(finder, root, best, claims.readings())?;
        Ok(chosen.is_some())
    });
    let (index, departure) = chosen?;
    if departure.is_none() {
        let moves = claims.readings().nth(index)?.to_vec();
        shorten::show(finder.oracle, root, mate, Line::mating(root, moves, Extent::Best));
    }
    departure
}

/// Whether `moves` are a mate that looks as good as `best`, with every check proved to keep the pace.
fn is_equal_mate(oracle: &mut Oracle, root: &Position, best: &Continuation, moves: &[Move]) -> bool {
    let mut position = root.clone();
    let keeps_pace = |(left, &mv): (Plies, &Move)| {
        position = position.after(mv);
        position.turn() == Color::Black
            || matches!(oracle.attempt(|oracle| oracle.within(&position, left)), Ok(Some(it)) if it.is_yes())
    };
    moves.len() == best.bound as usize
        && root.first_breach(Color::Black, moves).is_none()
        && (0..best.bound).rev().zip(moves).all(keeps_pace)
        && position.hand(Color::Black).total() == best.leftover.total()
}

/// If `best` leaves pieces over, a line that is two plies shorter and does not.
fn shorter_intention(finder: &mut Finder, root: &Position, best: &Continuation) -> Option<Line> {
    if best.kept() == 0 || finder.prover().options().convention == Convention::Classical {
        return None;
    }
    let mut shorter = None;
    let mut rounds = 0;
    finder.in_rounds(EFFORT_FOR_INTENTION, |finder| {
        let (mut lines, grounds) = intentions::intentions(finder, root, best, &(), 1)?.with_grounds();
        shorter = lines.pop();
        rounds += 1;
        Ok(shorter.is_some() || grounds.is_proved() || rounds > ROUNDS_FOR_TIES)
    });
    shorter.map(|moves| Line::mating(root, moves, Extent::Given))
}
