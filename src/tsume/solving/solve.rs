//! The way of a request to solve: the verdict, the line, and what is said beside it.

use super::{first_moves, max_length, variations};
use crate::search::{Bound, FINISH_WITHIN, SearchResult};
use crate::shogi::{Color, Move, Position};
use crate::tsume::claims::Claims;
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{
    Continuation, Finder, MainLine, bare, departure, doubt, intentions, recorded, shorten,
};
use crate::tsume::options::{Convention, Length, SolveOptions, Variations};
use crate::tsume::prover::{Budgeted, Flow, Prover, schedule};
use crate::tsume::result::{
    Bounds, Decision, Departure, DepartureReason, Extent, Limit, Line, Mate, Solution,
};
use crate::tsume::verify;

pub(crate) fn solve(finder: &mut Finder, root: &Position, options: &SolveOptions) -> Solution {
    let claims = &options.claims;
    let recorded = recorded::playable(root, &claims.solution);
    if let Some(most) = options.max_length
        && let Some(decision) =
            max_length::rule_out(finder.oracle, root, &recorded, options.only.as_deref(), most)
    {
        return finder.prover().solution(decision);
    }
    if let Some(only) = &options.only {
        return first_moves::solve_among(finder, root, only, options.first_moves);
    }
    let mut decision = prove(finder.oracle, root, &recorded);
    let mut departure = None;
    let mut shorter = None;
    if let Decision::Mate(mate) = &mut decision {
        let length = match options.common.length {
            // A line of the first proof may be longer than was asked for.
            Length::Any if options.max_length.is_some_and(|most| mate.bounds.at_most > most) => Length::Auto,
            length => length,
        };
        // A doubt is taken up once for each length, so this ends.
        let mut doubted = usize::MAX;
        loop {
            let best = shorten::find_best_line(finder, root, mate, Some(&recorded), length);
            departure = best.as_ref().and_then(|best| prefer_recorded(finder, root, best, claims, mate));
            shorter = best.and_then(|best| shorter_intention(finder, root, &best));
            let is_shorter = mate.bounds.at_most < std::mem::replace(&mut doubted, mate.bounds.at_most);
            if !(is_shorter && resolve_doubt(finder, root, mate, options)) {
                break;
            }
        }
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

/// Goes on with a default line that does not look like a composer's, and tells whether that changed it.
fn resolve_doubt(finder: &mut Finder, root: &Position, mate: &mut Mate, options: &SolveOptions) -> bool {
    let SolveOptions { common, claims, first_moves, variations, .. } = options;
    let is_as_claimed = [claims.length, Some(claims.solution.len())].contains(&Some(mate.line.len()));
    let later_passes = u64::from(*first_moves) + u64::from(*variations != Variations::Off);
    common.length == Length::Auto
        && !is_as_claimed
        && finder
            .until_per_cent(schedule().deadline(0, later_passes), |finder| doubt::resolve(finder, root, mate))
}

/// The verdict, and a bare line. The `recorded` line, which may be empty, only orders the search.
pub(crate) fn prove(oracle: &mut Oracle, root: &Position, recorded: &MainLine) -> Decision {
    let mut guide = recorded::guide(recorded);
    let answer =
        plain_mate(oracle.prover(), root).unwrap_or_else(|| oracle.prover().decide(root, &mut guide));
    match read_out(oracle, root, answer) {
        Decision::Unknown(limit, _) => {
            Decision::Unknown(limit, recorded::confirmed(oracle.prover(), recorded, &guide))
        }
        decision => decision,
    }
}

/// Many positions from games have a mate in 3, and a search that is bounded so tightly needs no estimates,
/// which are most of what a node costs.
fn plain_mate(prover: &mut Prover, root: &Position) -> Option<SearchResult> {
    if root.king(Color::Black).is_none() || root.turn() == Color::White {
        return None;
    }
    let answer = prover.ask(root, Bound::strict(FINISH_WITHIN), schedule().quick_look).ok()?;
    matches!(answer, SearchResult::Mate(..)).then_some(answer)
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
        let mut equal = None;
        finder.in_rounds(schedule().small_effort, |finder| {
            let found = Truth::any(claims.readings(), |moves| {
                let is_equal = is_equal_mate(finder, root, best, moves)?;
                equal = is_equal.is_yes().then_some(moves);
                Ok(is_equal)
            })?;
            Ok(!found.is_open())
        });
        let moves = equal?;
        shorten::show(finder.oracle, root, mate, Line::mating(root, moves.to_vec(), Extent::Bounded));
        return None;
    }
    let mut chosen = None;
    let effort = finder.prover().effort_for_length();
    finder.in_rounds(effort, |finder| {
        chosen = departure::best_reading(finder, root, best, claims.readings())?;
        Ok(chosen.is_some())
    });
    let (index, mut departure) = chosen?;
    // A solution that breaks off at an illegal move does not merely stop there.
    if let Some(it) = departure.as_mut().filter(|it| it.reason == DepartureReason::StopsShort)
        && claims.illegal_move.is_some()
    {
        it.reason = DepartureReason::NoCheck;
    }
    if departure.is_none() {
        let moves = claims.readings().nth(index)?.to_vec();
        shorten::show(finder.oracle, root, mate, Line::mating(root, moves, Extent::Best));
    }
    departure
}

/// Whether `moves` are a mate that looks as good as `best`, with every check proved to keep the pace.
fn is_equal_mate(finder: &mut Finder, root: &Position, best: &Continuation, moves: &[Move]) -> Flow<Truth> {
    if moves.len() != best.bound as usize || root.first_breach(Color::Black, moves).is_some() {
        return Ok(Truth::NO);
    }
    let line = MainLine::new(root, moves.to_vec());
    let keeps_as_many = !finder.minds_leftovers() || line.leftover().total() == best.leftover.total();
    let after_checks = line.positions.iter().enumerate().filter(|(_, it)| it.turn() == Color::White);
    let is_slow = |(index, position)| Ok(!finder.oracle.within(position, line.left(index))?);
    Truth::of(keeps_as_many).and_then(|| Ok(!Truth::any(after_checks, is_slow)?))
}

/// If `best` leaves pieces over, a line that is two plies shorter and does not.
fn shorter_intention(finder: &mut Finder, root: &Position, best: &Continuation) -> Option<Line> {
    if best.kept() == 0 || finder.prover().options().convention != Convention::Modern {
        return None;
    }
    let mut shorter = None;
    finder.in_rounds(schedule().small_effort, |finder| {
        let (mut lines, grounds) = intentions::intentions(finder, root, best, &(), 1)?.with_grounds();
        shorter = lines.pop();
        Ok(shorter.is_some() || grounds.is_proved() || finder.prover().is_last_for_extras())
    });
    shorter.map(|moves| Line::mating(root, moves, Extent::Given))
}
