//! Listing the tries (紛れ), with what refutes each.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::dual::are_twins;
use crate::shogi::{Color, Move, Origin, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{MainLine, ties};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::Try;

/// The most escapes that are counted for one try.
const MOST_ESCAPES: usize = 500;
/// The most plies of a line that shows why a try fails.
const LONGEST_CHASE: usize = 12;
/// The most further checks that are shown after a try, before the move that escapes.
const MOST_PRESSING: usize = 3;
/// Such a check counts as leaving one escape if every other reply is mated within so many plies.
const PLAIN_MATE: i16 = 7;

/// Every other check on `main` that is not proved to mate.
pub(crate) fn list(oracle: &mut Oracle, main: &MainLine) -> Vec<Try> {
    let mut tries = Vec::new();
    for (index, (position, &played)) in main.positions.iter().zip(&main.moves).enumerate() {
        let checks = if position.turn() == Color::Black { position.all_checks() } else { Default::default() };
        tries.extend(checks.into_iter().filter(|&check| check != played).map(|check| Try {
            ply: index + 1,
            line: vec![check],
            to_escape: vec![check],
            twin_of: None,
            refutations: Vec::new(),
            is_settled: false,
            difficulty: 0,
        }));
    }
    let after = |it: &Try| main.positions[it.ply - 1].after(it.line[0]);
    let effort = oracle.prover().effort_within_limits();
    oracle.in_rounds(effort, |oracle| {
        // One refutation for each comes before all the refutations of any.
        for is_first_pass in [true, false] {
            for at in 0..tries.len() {
                let (earlier, [it, ..]) = tries.split_at_mut(at) else { break };
                let position = &main.positions[it.ply - 1];
                match (it.is_settled, it.refutations.is_empty()) {
                    (false, true) if is_first_pass => refute(oracle, position, it, earlier)?,
                    (false, false) if !is_first_pass => find_refutations(oracle, &after(it), it)?,
                    _ => {}
                }
            }
        }
        Ok(tries.iter().all(|it| it.is_settled))
    });
    tries.retain(|it| {
        !it.refutations.is_empty() || !it.is_settled && oracle.prover().known_proof(&after(it)).is_none()
    });
    tries.sort_by_key(|it| {
        (!it.refutations.is_empty(), Reverse(it.difficulty), !it.has_one_refutation(), it.ply)
    });

    for at in 0..tries.len() {
        let own = &tries[at];
        let position = &main.positions[own.ply - 1];
        let is_twin =
            |other: &Try| copied_line(position, other, own).is_some_and(|line| line == own.to_escape);
        tries[at].twin_of = tries[..at].iter().position(|other| other.twin_of.is_none() && is_twin(other));
    }
    tries
}

/// The line of `model` as it would go after the check of `twin`: a move that takes or moves the checking piece
/// follows it to its other square. `None` if the two are no twins in `position`, or the line cannot be played.
fn copied_line(position: &Position, model: &Try, twin: &Try) -> Option<Vec<Move>> {
    let check = twin.line[0];
    if model.ply != twin.ply || !are_twins(position, model.line[0], check, true) {
        return None;
    }
    let mut squares = Some((model.line[0].to(), check.to()));
    let follow = |&mv: &Move| match (mv.origin(), squares) {
        (Origin::Board(from), Some((there, here))) if from == there || mv.to() == there => {
            squares = None;
            let moved = |square| if square == there { here } else { square };
            Move::board(moved(from), moved(mv.to()), mv.promotes())
        }
        _ => mv,
    };
    let line: Vec<_> = [check].into_iter().chain(model.to_escape[1..].iter().map(follow)).collect();
    position.first_breach(Color::Black, &line).is_none().then_some(line)
}

/// Whether there is no mate after any of the defences in `line`, which begins with a check in `position`.
fn always_escapes(oracle: &mut Oracle, position: &Position, line: &[Move]) -> Flow<bool> {
    let ends = (2..=line.len()).step_by(2);
    Ok(Truth::any(ends, |end| oracle.mates(&position.after_line(&line[..end])))?.is_no())
}

/// Finds a first refutation of a check in `position`. It is shown by the line of a twin among the `earlier` tries
/// where that is proved to hold for it too, so that a report can tell both at once.
fn refute(oracle: &mut Oracle, position: &Position, it: &mut Try, earlier: &[Try]) -> Flow<()> {
    let after = position.after(it.line[0]);
    let mates = oracle.mates(&after)?;
    it.is_settled = mates.is_yes();
    let Some(escape) = (if mates.is_no() { oracle.escape(&after)? } else { None }) else { return Ok(()) };
    let escaped = after.after(escape);
    it.refutations.push(escape);
    it.line.push(escape);
    it.to_escape.push(escape);
    let (line, difficulty) = chase(oracle, escaped.clone())?;
    it.line.extend(line);
    it.difficulty = difficulty;

    let takes_checker = |defence: Move| defence.to() == it.line[0].to();
    let begins_alike = |line: &Vec<Move>| {
        line.get(1)
            .is_some_and(|&mv| (mv.origin(), takes_checker(mv)) == (escape.origin(), takes_checker(escape)))
    };
    match earlier.iter().rev().filter_map(|model| copied_line(position, model, it)).find(begins_alike) {
        Some(line) if always_escapes(oracle, position, &line)? => it.to_escape = line,
        _ => it.to_escape.extend(pressure(oracle, &escaped, MOST_PRESSING, false)?),
    }
    Ok(())
}

fn find_refutations(oracle: &mut Oracle, after: &Position, it: &mut Try) -> Flow<()> {
    let mut evasions = after.all_evasions();
    let mut is_settled = true;
    evasions.retain(|evasion| !it.refutations.contains(evasion));
    evasions.sort_by_key(|&evasion| ties::defence_order(after, evasion));
    for evasion in evasions {
        let mates = oracle.mates(&after.after(evasion))?;
        it.refutations.extend(mates.is_no().then_some(evasion));
        is_settled &= !mates.is_open();
    }
    it.is_settled = is_settled;
    Ok(())
}

/// The further checks that a composer would print after a try, at most so many `checks`: the longest play from
/// `position` in which each check takes a piece, or the last leaves only one escape. It ends where the defender
/// gets away without taking the checking piece, since all after that is an idle chase. `must_go_on` says that the
/// last defence was such a capture, so that any check from which the king gets away will do to end the line.
fn pressure(oracle: &mut Oracle, position: &Position, checks: usize, must_go_on: bool) -> Flow<Vec<Move>> {
    let mut best = (false, Vec::new());
    let mut all = if checks == 0 { Default::default() } else { position.all_checks() };
    all.sort_by_key(|&check| (check.is_drop(), ties::check_order(position, check)));
    for check in all {
        let checked = position.after(check);
        let Some(escape) = oracle.escape(&checked)? else { continue };
        let takes = ties::takes(position, check);
        let gets_away = escape.to() != check.to();
        let presses = takes || gets_away && is_only_escape(oracle, &checked, escape)?;
        let rest = if takes && !gets_away {
            pressure(oracle, &checked.after(escape), checks - 1, true)?
        } else {
            Vec::new()
        };
        let ends_with_escape = !rest.is_empty() || gets_away && (presses || must_go_on);
        if ends_with_escape && (presses, 2 + rest.len()) > (best.0, best.1.len()) {
            best = (presses, [vec![check, escape], rest].concat());
        }
    }
    Ok(best.1)
}

/// Whether the defender has a choice, and every other reply is plainly mated. The blocks on one square count as one.
fn is_only_escape(oracle: &mut Oracle, checked: &Position, escape: Move) -> Flow<bool> {
    let mut others = checked.all_evasions();
    others
        .retain(|&mut mv| mv.to() != escape.to() || mv.origin() != escape.origin() && !checked.is_block(mv));
    let escapes = |&mv: &Move| Ok(!oracle.plainly_within(&checked.after(mv), PLAIN_MATE)?);
    Ok(!others.is_empty() && Truth::any(&others, escapes)?.is_no())
}

/// Visits the positions after each check from `start` and its escape, breadth first. Gives the line on which the
/// attacker keeps checking longest without repeating a position, and the number of positions visited.
pub(crate) fn chase(oracle: &mut Oracle, start: Position) -> Flow<(Vec<Move>, usize)> {
    let mut seen = FxHashSet::from_iter([start.id()]);
    let mut reached = vec![(start, Vec::new())];
    let mut at = 0;
    while let Some((position, line)) = reached.get(at).cloned() {
        for check in position.all_checks() {
            oracle.prover().tick()?;
            let checked = position.after(check);
            if reached.len() < MOST_ESCAPES
                && let Some(escape) = oracle.escape(&checked)?
                && seen.insert(checked.after(escape).id())
            {
                reached.push((checked.after(escape), [&line[..], &[check, escape]].concat()));
            }
        }
        at = if reached.len() < MOST_ESCAPES { at + 1 } else { usize::MAX };
    }
    // Throwing pieces away prolongs a chase, but shows nothing.
    let merit = |(position, line): &&(Position, Vec<Move>)| {
        let force = position.pieces(Color::Black).len() + position.hand(Color::Black).total() as usize;
        line.len() + 2 * force
    };
    let longest = reached.iter().rev().filter(|(_, line)| line.len() + 2 <= LONGEST_CHASE).max_by_key(merit);
    Ok((longest.map(|(_, line)| line.clone()).unwrap_or_default(), reached.len()))
}
