//! Replaying a recorded solution.

use crate::search::MAX_DEPTH;
use crate::shogi::{Breach, Color, Move, Position};
use crate::tsume::claims::Claims;
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, MainLine, departure, recorded};
use crate::tsume::prover::Budgeted;
use crate::tsume::result::{Detail, Finding, FindingKind, Line, WrongMove};

pub(crate) enum Replay {
    /// No solution is recorded.
    Nothing,
    /// The readings that are all checks and legal replies and end in mate, the best first. There is one at least.
    Mate(Vec<MainLine>),
    /// No reading is a mate. These are the moves of the one that gets furthest, and its fault as a finding on them.
    Faulty(Vec<Move>, Finding),
    /// A limit came before it was known whether the last position is mate, or the search cannot follow a line so long.
    Undecided,
}

pub(crate) fn replay(finder: &mut Finder, root: &Position, claims: &Claims) -> Replay {
    if claims.solution.is_empty() && claims.illegal_move.is_none() {
        return Replay::Nothing;
    }
    let mut mates = Vec::new();
    let mut furthest = None::<(&[Move], Finding)>;
    for moves in claims.readings() {
        let fault = match broken_rule(root, moves, claims) {
            Some(fault) => fault,
            None if moves.len() >= MAX_DEPTH => return Replay::Undecided,
            None => match is_mate(finder.oracle, &root.after_line(moves)) {
                Truth::Open => return Replay::Undecided,
                Truth::No(_) => bad_solution(moves, moves.len(), Detail::NotMate),
                Truth::Yes(_) => {
                    mates.push(MainLine::new(root, moves.to_vec()));
                    continue;
                }
            },
        };
        if furthest.as_ref().is_none_or(|(_, other)| other.ply < fault.ply) {
            furthest = Some((moves, fault));
        }
    }
    match furthest {
        Some((moves, fault)) if mates.is_empty() => Replay::Faulty(moves.to_vec(), fault),
        _ => {
            put_best_first(finder, root, &mut mates);
            Replay::Mate(mates)
        }
    }
}

fn bad_solution(moves: &[Move], ply: usize, detail: Detail) -> Finding {
    let mv = moves.get(ply - 1).copied();
    let finding = Finding::new(FindingKind::BadSolution, ply, Line::plain(mv)).noting(detail);
    Finding { wrong_move: Some(WrongMove { ply, mv, escape: None }), ..finding }
}

/// The first check of `moves` that is proved to let the mate go. The record often breaks down only some plies later.
pub(super) fn first_failing_check(oracle: &mut Oracle, root: &Position, moves: &[Move]) -> Option<WrongMove> {
    let line = recorded::playable(root, moves);
    let mut first = None;
    let effort = oracle.prover().bounded_effort();
    oracle.in_rounds(effort, |oracle| {
        let mut is_settled = true;
        for ply in (1..=line.moves.len()).filter(|&ply| line.positions[ply].turn() == Color::White) {
            let mates = oracle.mates(&line.positions[ply])?;
            if mates.is_no()
                && let Some(escape) = oracle.escape(&line.positions[ply])?
            {
                first = Some(WrongMove { ply, mv: Some(line.moves[ply - 1]), escape: Some(escape) });
                break;
            }
            is_settled &= mates.is_yes();
        }
        Ok(is_settled)
    });
    first
}

/// The `fault` of the recorded `moves` as a finding on `main`. A finding's line is played in place of a ply of the
/// main line, so a record that has left that line before its fault is shown whole, in place of the first ply.
pub(super) fn shown_on(main: &[Move], moves: &[Move], fault: &Finding) -> Finding {
    let before = &moves[..fault.ply - 1];
    if main.starts_with(before) {
        return fault.clone();
    }
    Finding { ply: 1, line: Line::plain([before, &fault.line].concat()), ..fault.clone() }
}

fn broken_rule(root: &Position, moves: &[Move], claims: &Claims) -> Option<Finding> {
    let (index, detail) = match root.first_breach(Color::Black, moves) {
        Some((index, Breach::Illegal)) => (index, Detail::Illegal),
        Some((index, Breach::NoCheck)) => (index, Detail::NoCheck),
        None => (moves.len(), Detail::BrokenRecord(claims.illegal_move.clone()?)),
    };
    Some(bad_solution(moves, index + 1, detail))
}

/// Moves the reading that is best play to the front. That changes no status, so it gets only a bounded effort.
fn put_best_first(finder: &mut Finder, root: &Position, readings: &mut [MainLine]) {
    if readings.len() == 1 {
        return;
    }
    let mut chosen = None;
    let mut guide = recorded::guide(&readings[0]);
    let effort = finder.prover().bounded_effort();
    finder.in_rounds(effort, |finder| {
        finder.prover().follow(&mut guide)?;
        let mut finder = finder.longest();
        if let Some(best) = finder.proved_line(root)? {
            chosen =
                departure::best_reading(&mut finder, root, &best, readings.iter().map(|it| &it.moves[..]))?;
        }
        Ok(chosen.is_some() || finder.oracle.mates(root)?.is_no())
    });
    readings[..=chosen.map_or(0, |(index, _)| index)].rotate_right(1);
}

/// Whether the defender is to move and has no reply but futile blocks.
pub(super) fn is_mate(oracle: &mut Oracle, position: &Position) -> Truth {
    let mut mate = if position.turn() == Color::Black { Truth::NO } else { Truth::Open };
    oracle.in_rounds(u64::MAX, |oracle| {
        if mate.is_open() {
            mate = oracle.within(position, 0)?;
        }
        Ok(!mate.is_open())
    });
    mate
}
