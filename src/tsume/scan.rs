//! One position of a game: was there a mate, and did the move played keep it?

use super::length::{Oracle, Truth};
use super::line::{Finder, MainLine, shorten};
use super::options::{Length, ScanOptions};
use super::prover::{Budgeted, schedule};
use super::result::{Decision, Mate, ScannedPosition, Solution, Themes};
use super::solving::{solve, variations};
use super::themes::Spotter;
use crate::search::SearchResult;
use crate::shogi::{Move, Position};

/// What there is to say of `root`, unless it is proved to have no mate. Its ply is left to the caller.
pub(super) fn position(
    finder: &mut Finder,
    root: &Position,
    played: Option<Move>,
    asks_unique: bool,
    options: &ScanOptions,
) -> Option<ScannedPosition> {
    // Most positions of a game have no mate, so the search for a disproof gets most of the nodes.
    let mut answer = SearchResult::Unfinished;
    finder.in_rounds(u64::MAX, |finder| {
        answer = finder.prover().settle(None, root)?;
        Ok(!matches!(answer, SearchResult::Unfinished))
    });
    let mut decision = solve::read_out(finder.oracle, root, answer);
    let mut missed = None;
    let mut is_unique = None;
    let mut variations = Vec::new();
    let mut themes = Themes::of_diagram(root);
    match &mut decision {
        Decision::NoMate(_) => return None,
        Decision::NotWithin { .. } | Decision::Unknown(..) => {}
        Decision::Mate(mate) => {
            // The line and the variations come after this, and each must have its part of the limits.
            missed = decided(match played.map(|mv| root.after(mv)) {
                Some(after) if after.in_check() => !finder
                    .until_per_cent(schedule().deadline(0, 2), |finder| any_mates(finder.oracle, &[after])),
                other => Truth::of(other.is_some()),
            });
            improve_line(finder, root, mate, themes.passes(&options.themes).is_none());
            if mate.line.is_best() {
                let main = MainLine::new(root, mate.line.to_vec());
                let mut spotter = Spotter::new(&main);
                spotter.decide(finder.oracle, &options.themes);
                themes = spotter.themes();
            }
            if asks_unique && mate.line.is_bounded() {
                is_unique = decided(!any_mates(finder.oracle, &after_other_checks(root, &mate.line)));
            }
            if missed == Some(true) {
                variations = variations::tree(finder, root, &mate.line, options.variations);
            }
        }
    }
    let solution = Solution { variations, ..finder.prover().solution(decision) };
    Some(ScannedPosition { ply: 0, position: root.clone(), solution, played, missed, is_unique, themes })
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

/// Proving the length of every mate would take most of a scan, so unless the length is to be exact, or themes
/// are to be read from the line, it gets only a part of the nodes.
fn improve_line(finder: &mut Finder, root: &Position, mate: &mut Mate, asks_themes: bool) {
    let options = finder.prover().options();
    let effort = match (options.nodes, options.length) {
        (Some(nodes), Length::Auto) if !asks_themes => nodes / schedule().parts_for_scanned_line,
        _ => u64::MAX,
    };
    finder.with_effort(effort, |finder| shorten::find_best_line(finder, root, mate, None, options.length));
}
