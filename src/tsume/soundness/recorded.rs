//! Replaying a recorded solution.

use super::report::{Claims, Detail, Finding, FindingKind};
use crate::search::{Answer, Bound, MAX_DEPTH};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::prover::Budgeted;

/// The nodes for proving each position of a recorded solution, from its end backward.
pub(super) const STEP_BUDGET: u64 = 1 << 21;

pub(crate) enum Replay {
    /// No solution is recorded.
    Nothing,
    /// It is all checks and legal replies, and ends in mate.
    Mate(MainLine),
    Faulty(Finding),
    /// A limit came before its last position was judged.
    Undecided,
}

pub(crate) fn replay(finder: &mut Finder, root: &Position, claims: &Claims) -> Replay {
    let fault = |ply, mv: Option<&Move>, detail| {
        Replay::Faulty(
            Finding::new(FindingKind::BadSolution, ply, mv.into_iter().copied().collect()).noting(detail),
        )
    };
    let (moves, mut position) = (&claims.solution, root.clone());
    for (ply, mv) in (1..).zip(moves) {
        if position.play(*mv).is_err() {
            return fault(ply, Some(mv), Detail::Illegal);
        }
        if position.turn() == Color::White && !position.in_check() {
            return fault(ply, Some(mv), Detail::NoCheck);
        }
    }
    match &claims.broken_move {
        Some(why) => return fault(moves.len() + 1, None, Detail::BrokenRecord(why.clone())),
        None if moves.is_empty() => return Replay::Nothing,
        None if moves.len() >= MAX_DEPTH => return fault(MAX_DEPTH, None, Detail::TooLong),
        None => {}
    }
    match is_mate(finder, &position) {
        Truth::Open => return Replay::Undecided,
        Truth::No(_) => return fault(moves.len(), moves.last(), Detail::NotMate),
        Truth::Yes(_) => {}
    }
    let main = MainLine::new(root, moves.clone());
    prove_backward(finder, &main);
    Replay::Mate(main)
}

/// Proves the positions of a line from its end, as far as they are mates. Each proof makes the one
/// before it easy, so even a very hard work is proved quickly.
pub(crate) fn prove_backward(finder: &mut Finder, main: &MainLine) {
    let mates = |position: &&Position| {
        matches!(finder.prover().ask(position, Bound::NONE, STEP_BUDGET), Ok(Answer::Mate(..)))
    };
    main.positions.iter().rev().take_while(mates).for_each(drop);
}

/// Whether the defender is to move and has no reply but futile blocks.
fn is_mate(finder: &mut Finder, position: &Position) -> Truth {
    let mut mate = if position.turn() == Color::Black { Truth::NO } else { Truth::Open };
    finder.in_rounds(u64::MAX, |finder| {
        if mate.is_open() {
            mate = finder.oracle.within(position, 0)?;
        }
        Ok(!mate.is_open())
    });
    mate
}
