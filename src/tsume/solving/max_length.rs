//! Asking only for a mate within a length.

use crate::search::{Bound, MAX_DEPTH, Plies};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::MainLine;
use crate::tsume::line::recorded::guide;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::Decision;

/// The decision, if it is that `root` has no mate within `most` plies or a limit comes first. `None` if there
/// is such a mate, or if there turns out to be none of any length: the table then has the verdict.
/// With `only`, the side to move may begin only with one of those moves.
pub(super) fn rule_out(
    oracle: &mut Oracle,
    root: &Position,
    recorded: &MainLine,
    only: Option<&[Move]>,
    most: usize,
) -> Option<Decision> {
    // The search cannot follow a longer line, so such a bound asks for any mate.
    if most >= MAX_DEPTH {
        return None;
    }
    // A mate takes an odd number of plies if the attacker is to move, and an even number if not.
    let parity = Plies::from(root.turn() == Color::Black);
    let plies = (most as Plies - parity).div_euclid(2) * 2 + parity;
    let mut guide = guide(recorded);
    let mut within = Truth::Open;
    oracle.in_rounds(u64::MAX, |oracle| {
        oracle.prover().follow(&mut guide)?;
        within =
            after_first_moves(root, only, |position, played| oracle.seek_within(position, plies - played))?;
        Ok(!within.is_open())
    });
    match within {
        Truth::Yes(_) => None,
        Truth::Open => Some(oracle.prover().undecided()),
        Truth::No(_) => {
            let prover = oracle.prover();
            let may_mate =
                |position: &Position, _| Ok(Truth::of(prover.known_floor(position, Bound::NONE).is_none()));
            if after_first_moves(root, only, may_mate).is_ok_and(Truth::is_no) {
                return None;
            }
            Some(Decision::NotWithin { at_least: (plies + 2) as usize })
        }
    }
}

/// Whether the attacker succeeds at `root`, or else with some check or against every reply among `only`.
/// `succeeds` is asked about a position, and is told the plies that were played to reach it.
fn after_first_moves(
    root: &Position,
    only: Option<&[Move]>,
    mut succeeds: impl FnMut(&Position, Plies) -> Flow<Truth>,
) -> Flow<Truth> {
    let Some(only) = only else { return succeeds(root, 0) };
    let allowed = |mv: &Move| only.contains(mv);
    let mut after = |mv| succeeds(&root.after(mv), 1);
    match root.turn() {
        Color::Black => Truth::any(root.all_checks().into_iter().filter(allowed), after),
        Color::White => {
            Ok(!Truth::any(root.all_evasions().into_iter().filter(allowed), |mv| Ok(!after(mv)?))?)
        }
    }
}
