//! One position of a game: was there a mate, and did the move played keep it?

use super::length::{Oracle, Truth};
use super::line::{Finder, MainLine, shorten};
use super::options::{Length, Variations};
use super::prover::Budgeted;
use super::result::{Decision, Mate, ScannedPosition, Solution};
use super::solving::{solve, variations};
use crate::search::{Bound, SearchResult};
use crate::shogi::{Move, Position};

/// The part of a position's node limit, as one in so many, that goes to shortening its mate.
const PARTS_FOR_LINE: u64 = 12;
/// Whether the move played kept the mate is left open after this per cent of the limits.
const PER_CENT_FOR_MOVE: u32 = 75;
/// The search that expects a mate gets one node for every so many of the one that expects none.
const PARTS_FOR_SEEKING: u64 = 4;

/// What there is to say of `root`, unless it is proved to have no mate. Its ply is left to the caller.
pub(super) fn position(
    finder: &mut Finder,
    root: &Position,
    played: Option<Move>,
    asks_unique: bool,
    wanted: Variations,
) -> Option<ScannedPosition> {
    // Most positions of a game have no mate, so the search for a disproof gets most of the nodes.
    let mut answer = SearchResult::Unfinished;
    finder.in_rounds(u64::MAX, |finder| {
        let prover = finder.prover();
        answer = prover.ask(root, Bound::NONE.refuting(true), prover.budget())?;
        if !matches!(answer, SearchResult::Mate(..) | SearchResult::Disproved(..)) {
            answer = prover.ask(root, Bound::NONE, prover.budget() / PARTS_FOR_SEEKING)?;
        }
        Ok(!matches!(answer, SearchResult::Unfinished))
    });
    let mut decision = solve::read_out(finder.oracle, root, answer);
    let mut missed = None;
    let mut is_unique = None;
    let mut variations = Vec::new();
    match &mut decision {
        Decision::NoMate(_) => return None,
        Decision::Unknown(..) => {}
        Decision::Mate(mate) => {
            missed = decided(match played.map(|mv| root.after(mv)) {
                Some(after) if after.in_check() => {
                    !finder.until_per_cent(PER_CENT_FOR_MOVE, |finder| any_mates(finder.oracle, &[after]))
                }
                other => Truth::of(other.is_some()),
            });
            improve_line(finder, root, mate, missed != Some(false) || asks_unique);
            if asks_unique && mate.line.is_bounded() {
                is_unique = decided(!any_mates(finder.oracle, &after_other_checks(root, &mate.line)));
            }
            if missed == Some(true) {
                variations = variations::tree(finder, root, &mate.line, wanted);
            }
        }
    }
    let solution = Solution { variations, ..finder.prover().solution(decision) };
    Some(ScannedPosition { ply: 0, position: root.clone(), solution, played, missed, is_unique })
}

/// The position after each check that `line` passes over.
fn after_other_checks(root: &Position, line: &[Move]) -> Vec<Position> {
    let line = MainLine::new(root, line.to_vec());
    let mut positions = Vec::new();
    for (position, &own) in line.positions.iter().zip(&line.moves).step_by(2) {
        let others = position.all_checks().into_iter().filter(|&check| check != own);
        positions.extend(others.map(|check| position.after(check)));
    }
    positions
}

fn decided(truth: Truth) -> Option<bool> {
    (!truth.is_open()).then_some(truth.is_yes())
}

fn any_mates(oracle: &mut Oracle, positions: &[Position]) -> Truth {
    let mut mates = Truth::Open;
    oracle.in_rounds(u64::MAX, |oracle| {
        mates = Truth::any(positions.iter().rev(), |position| oracle.mates(position))?;
        Ok(!mates.is_open())
    });
    mates
}

/// Proving the length of every mate would take most of a scan, so unless the length is to be exact it
/// gets a small effort, and a larger one where the line `matters`.
fn improve_line(finder: &mut Finder, root: &Position, mate: &mut Mate, matters: bool) {
    let options = finder.prover().options();
    let (Some(nodes), Length::Auto) = (options.nodes, options.length) else {
        shorten::find_best_line(finder, root, mate, None, options.length);
        return;
    };
    let effort = nodes / PARTS_FOR_LINE * if matters { 2 } else { 1 };
    shorten::look_for_short_mate(finder.oracle, root, effort / 2);
    finder.in_rounds(effort, |finder| shorten::improve(finder, root, mate).map(|_| mate.line.is_best()));
    shorten::conclude(finder.oracle, root, mate);
}
