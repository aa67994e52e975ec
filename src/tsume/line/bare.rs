//! A bare line: one path through the proof, whose length tells nothing.

use super::finder::Finder;
use crate::search::{Bound, Plies, SearchResult};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::Oracle;
use crate::tsume::options::Convention;
use crate::tsume::prover::{Budgeted, Flow, Halt, Prover};
use crate::tsume::result::{Extent, Line};

/// Follows a proof of at most `plies` to its mate, and appends the moves to `line`. Entries that were
/// evicted are proved again. The bound falls with every move, so the line cannot circle.
fn follow_proof(
    oracle: &mut Oracle,
    position: &mut Position,
    mut plies: Plies,
    line: &mut Vec<Move>,
) -> Flow<()> {
    loop {
        let mv = if position.turn() == Color::Black {
            let SearchResult::Mate(proof, Some(check)) =
                oracle.prover().ask(position, Bound::strict(plies), u64::MAX)?
            else {
                return Err(Halt::Limit);
            };
            plies = proof.strict - 1;
            check
        } else {
            let evasions = position.all_evasions();
            if evasions.is_empty() || leaves_only_futile_blocks(oracle, position, &evasions) {
                return Ok(());
            }
            plies -= 1;
            // Blocks that the table lacks were settled by a shortcut, so are no harder than the rest.
            let length =
                |&mv: &Move| oracle.prover().known_proof(&position.after(mv)).map(|proof| proof.strict);
            evasions.into_iter().rev().max_by_key(length).ok_or(Halt::Limit)?
        };
        line.push(mv);
        *position = position.after(mv);
    }
}

pub(super) fn leaves_only_futile_blocks(oracle: &mut Oracle, position: &Position, evasions: &[Move]) -> bool {
    oracle.prover().options().convention != Convention::Game
        && evasions.iter().all(|&mv| position.is_block(mv))
        && matches!(oracle.attempt(|oracle| oracle.within(position, 0)), Ok(Some(mate)) if mate.is_yes())
}

/// With no time left to search: the shortest way to a mate through what the table still has.
/// Returns whether it got there.
fn follow_table(prover: &mut Prover, mut position: Position, line: &mut Vec<Move>) -> bool {
    let is_mate = |position: &Position| position.turn() == Color::White && !position.has_evasion();
    let mut plies = Plies::MAX;
    while !is_mate(&position) {
        let moves =
            if position.turn() == Color::Black { position.all_checks() } else { position.all_evasions() };
        let lengths = moves.into_iter().filter_map(|mv| {
            let after = position.after(mv);
            let length = if is_mate(&after) { 0 } else { prover.known_proof(&after)?.strict };
            Some((length, mv))
        });
        let Some(best) = lengths.min_by_key(|&(length, _)| length).filter(|&(length, _)| length < plies)
        else {
            return false;
        };
        plies = best.0;
        position = position.after(best.1);
        line.push(best.1);
    }
    true
}

/// A line of the proof that `start` is mate within `plies`. A limit may leave it unfinished.
pub(crate) fn line(oracle: &mut Oracle, start: &Position, plies: Plies) -> Line {
    let mut position = start.clone();
    let mut line = Vec::new();
    let is_whole = follow_proof(oracle, &mut position, plies, &mut line).is_ok()
        || follow_table(oracle.prover(), position, &mut line);
    Line::mating(start, line, if is_whole { Extent::Bare } else { Extent::Unfinished })
}

/// The best line of a proved mate if this round's allowance finds one, and otherwise a bare one.
pub(crate) fn line_so_far(finder: &mut Finder, start: &Position) -> Flow<Line> {
    if let Some(found) = finder.attempt(|finder| finder.best_line(start))?.flatten() {
        let (line, grounds) = found.with_grounds();
        return Ok(line.to_line(start, grounds));
    }
    let plies = finder.prover().known_proof(start).map_or(Plies::MAX - 1, |proof| proof.strict);
    let mut line = Vec::new();
    Ok(match finder.attempt(|finder| follow_proof(finder.oracle, &mut start.clone(), plies, &mut line))? {
        Some(()) => Line::mating(start, line, Extent::Bare),
        None => Line::unfinished(),
    })
}
