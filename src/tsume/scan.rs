//! One position of a game: was there a mate, and did the move played keep it?

use super::length::{Lengths, Truth};
use super::line::{Finder, MainLine, solve};
use super::options::Length;
use super::prover::Budgeted;
use super::solution::{Solution, Verdict};
use crate::search::{Answer, Bound};
use crate::shogi::{Move, Position};

/// The part of a position's node limit, as one in so many, that goes to shortening its mate.
const PARTS_FOR_LINE: u64 = 12;
/// The search that expects a mate gets one node for every so many of the one that expects none.
const PARTS_FOR_SEEKING: u64 = 4;

/// A position of a game in which the side to move had a mate, or may have had.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chance {
    /// The ply to be played, from 1.
    pub ply: usize,
    /// The position.
    pub position: Position,
    /// The mate, or [`Verdict::Unknown`].
    pub solution: Solution,
    /// The move that was played, unless the record ends here.
    pub played: Option<Move>,
    /// Whether there was a mate and that move let it go; `None` if a limit came first.
    pub missed: Option<bool>,
    /// Whether no other check mates anywhere along the line; `None` if that was not asked, or a
    /// limit came first.
    pub is_unique: Option<bool>,
}

/// The chance at `root`, unless it is proved to have no mate. Its ply is left to the caller.
pub(super) fn chance(
    finder: &mut Finder,
    root: &Position,
    played: Option<Move>,
    asks_unique: bool,
) -> Option<Chance> {
    // Most positions of a game have no mate, so the search for a disproof gets most of the nodes.
    let mut answer = Answer::Unfinished;
    finder.in_rounds(u64::MAX, |finder| {
        let prover = finder.prover();
        answer = prover.ask(root, Bound::NONE.refuting(true), prover.budget())?;
        if !matches!(answer, Answer::Mate(..) | Answer::Disproved(..)) {
            answer = prover.ask(root, Bound::NONE, prover.budget() / PARTS_FOR_SEEKING)?;
        }
        Ok(!matches!(answer, Answer::Unfinished))
    });
    let mut solution = solve::read_out(finder, root, answer);
    let (mut missed, mut is_unique) = (None, None);
    match solution.verdict {
        Verdict::NoMate => return None,
        Verdict::Unknown => {}
        Verdict::Mate => {
            finder.prover().share(75);
            missed = decided(match played.map(|mv| root.after(mv)) {
                Some(after) if after.in_check() => !any_mates(finder, &[after]),
                other => Truth::of(other.is_some()),
            });
            finder.prover().share(100);
            shorten(finder, root, &mut solution, missed != Some(false) || asks_unique);
            if asks_unique && solution.extent.is_bounded() {
                let line = MainLine::new(root, solution.line.clone());
                let others =
                    line.positions.iter().zip(&line.moves).step_by(2).flat_map(|(position, &own)| {
                        position
                            .all_checks()
                            .into_iter()
                            .filter(move |&check| check != own)
                            .map(|check| position.after(check))
                    });
                is_unique = decided(!any_mates(finder, &others.collect::<Vec<_>>()));
            }
        }
    }
    solution.statistics = finder.prover().statistics();
    Some(Chance { ply: 0, position: root.clone(), solution, played, missed, is_unique })
}

fn decided(truth: Truth) -> Option<bool> {
    (!truth.is_open()).then_some(truth.is_yes())
}

fn any_mates(finder: &mut Finder, positions: &[Position]) -> Truth {
    let mut mates = Truth::Open;
    finder.in_rounds(u64::MAX, |finder| {
        mates = Truth::any(positions.iter().rev(), |position| finder.oracle.mates(position))?;
        Ok(!mates.is_open())
    });
    mates
}

/// Proving the length of every mate would take most of a scan, so unless the length is to be exact it
/// gets a small effort, and a larger one where the line `matters`.
fn shorten(finder: &mut Finder, root: &Position, solution: &mut Solution, matters: bool) {
    let options = finder.prover().options();
    let (Some(nodes), Length::Auto) = (options.nodes, options.length) else {
        solve::polish(finder, root, solution, options.length);
        return;
    };
    let effort = nodes / PARTS_FOR_LINE * if matters { 2 } else { 1 };
    solve::look_for_short_mate(finder, root, effort / 2);
    finder.in_rounds(effort, |finder| solve::improve(finder, root, solution).map(|_| solution.proved));
    solve::conclude(finder, root, solution);
}
