//! The defender's other replies along a line, each with its mate.

use super::bare;
use super::finder::Finder;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{ANY_LENGTH, Found, Grounds, Lengths, Truth};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::{Extent, Variation};

/// Variations get variations of their own only while the whole tree has fewer lines than this.
const MOST_LINES: usize = 300;

/// The variations of `line`, two levels deep, as far as `effort` reaches.
pub(super) fn tree(finder: &mut Finder, root: &Position, line: &[Move], effort: u64) -> Vec<Variation> {
    let mut tree = Vec::new();
    finder.in_rounds(effort, |finder| {
        let (mut first_level, mut grounds) = branches(finder, root, line, 1)?.with_grounds();
        if tree.is_empty() {
            tree.clone_from(&first_level);
        }
        let mut lines = first_level.len();
        for branch in &mut first_level {
            if lines >= MOST_LINES {
                break;
            }
            let start = root.after_line(&line[..branch.ply - 1]).after(branch.line[0]);
            let found = branches(finder, &start, &branch.line[1..], branch.ply + 1)?.and(grounds);
            (branch.variations, grounds) = found.with_grounds();
            lines += branch.variations.len();
        }
        tree = first_level;
        Ok(grounds.is_proved())
    });
    tree
}

/// The real defences that `line` passes over. Its first move is ply `first_ply` of the problem.
fn branches(
    finder: &mut Finder,
    start: &Position,
    line: &[Move],
    first_ply: usize,
) -> Flow<Found<Vec<Variation>>> {
    let (mut position, mut branches, mut grounds) = (start.clone(), Vec::new(), Grounds::FIRM);
    for (ply, &played) in (first_ply..).zip(line) {
        if position.turn() == Color::White {
            let mut replies = finder.oracle.replies(&position);
            for index in 0..replies.list.len() {
                let mv = replies.list[index].mv;
                let is_futile =
                    |finder: &mut Finder| replies.is_futile(&mut finder.oracle, index, ANY_LENGTH);
                let is_futile = finder.attempt(is_futile)?.unwrap_or(Truth::Open);
                if is_futile.is_yes() {
                    continue;
                }
                // This also gives the blocks farther out their standard.
                let mates = finder.oracle.mates(&replies.list[index].after)?;
                grounds = grounds.and(is_futile).and(mates);
                if mv == played || !mates.is_yes() {
                    continue;
                }
                let (rest, extent) = bare::line_so_far(finder, &replies.list[index].after)?;
                let extent = if is_futile.is_open() { extent.min(Extent::Bounded) } else { extent };
                if extent != Extent::Best {
                    grounds = Grounds::OPEN;
                }
                let line = [vec![mv], rest].concat();
                let leftover = position.after_line(&line).hand(Color::Black);
                branches.push(Variation { ply, line, extent, leftover, variations: Vec::new() });
            }
        }
        position = position.after(played);
    }
    Ok(Found::new(branches, grounds))
}
