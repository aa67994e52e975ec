//! The defender's other replies along a line, each with its mate.

use super::bare;
use super::finder::Finder;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{ANY_LENGTH, Lengths, Truth};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::{Extent, Variation};

/// Where no depth is asked for: the levels, and the lines from which on no more get a second.
const USUAL: (usize, usize) = (2, 300);
/// Where one is, this still bounds the memory.
const MOST_LINES: usize = 20_000;

/// The variations of `line`, as deep as the options ask and `effort` reaches.
pub(super) fn tree(finder: &mut Finder, root: &Position, line: &[Move], effort: u64) -> Vec<Variation> {
    let asked = finder.prover().options().variation_depth;
    let (depth, most) = asked.map_or(USUAL, |depth| (depth.max(1), MOST_LINES));
    let mut tree = open_branches(root, line, 1);
    finder.in_rounds(effort, |finder| {
        let mut growth = Growth { depth, room: 0, is_final: true, is_deepest: false };
        // Level by level, so that a limit cuts off the deepest lines and not the last.
        for level in 0..depth {
            (growth.room, growth.is_deepest) = (most.saturating_sub(count(&tree)), true);
            growth.grow(finder, root, (line, 1), &mut tree, (0, level))?;
            if growth.is_deepest {
                break;
            }
        }
        Ok(growth.is_final)
    });
    tree
}

fn count(tree: &[Variation]) -> usize {
    tree.iter().map(|branch| 1 + count(&branch.variations)).sum()
}

/// Every reply that `line` passes over, with nothing known about it. The line begins at `first_ply`.
fn open_branches(start: &Position, line: &[Move], first_ply: usize) -> Vec<Variation> {
    let (mut position, mut branches) = (start.clone(), Vec::new());
    for (ply, &played) in (first_ply..).zip(line) {
        let others =
            if position.turn() == Color::White { position.all_evasions() } else { Default::default() };
        branches.extend(others.into_iter().filter(|&mv| mv != played).map(|mv| Variation {
            ply,
            line: vec![mv],
            extent: Extent::Unfinished,
            leftover: position.hand(Color::Black),
            variations: Vec::new(),
            is_cut_short: false,
        }));
        position = position.after(played);
    }
    branches
}

/// One round of work on the tree.
struct Growth {
    depth: usize,
    /// How many more lines it may have.
    room: usize,
    /// Whether another round would have nothing to add.
    is_final: bool,
    /// Whether the level in hand has no line with variations of its own.
    is_deepest: bool,
}

impl Growth {
    /// Works on the `wanted` level of `branches`, which are at `level` and leave `line`.
    fn grow(
        &mut self,
        finder: &mut Finder,
        start: &Position,
        (line, first_ply): (&[Move], usize),
        branches: &mut Vec<Variation>,
        (level, wanted): (usize, usize),
    ) -> Flow<()> {
        let mut position = start.clone();
        for (ply, &played) in (first_ply..).zip(line) {
            if level == wanted {
                self.develop(finder, &position, ply, branches, level + 1 < self.depth)?;
            }
            for branch in
                branches.iter_mut().filter(|branch| branch.ply == ply && branch.extent != Extent::Unfinished)
            {
                let (start, rest) = (position.after(branch.line[0]), (&branch.line[1..], ply + 1));
                if level < wanted {
                    self.grow(finder, &start, rest, &mut branch.variations, (level + 1, wanted))?;
                } else if branch.is_cut_short && self.room > 0 {
                    (branch.variations, branch.is_cut_short) = (open_branches(&start, rest.0, rest.1), false);
                    self.room = self.room.saturating_sub(branch.variations.len());
                }
                self.is_deepest &= level < wanted || branch.variations.is_empty();
            }
            position = position.after(played);
        }
        Ok(())
    }

    /// Drops the futile blocks among the branches at `ply`, and finds the mates of the rest.
    fn develop(
        &mut self,
        finder: &mut Finder,
        position: &Position,
        ply: usize,
        branches: &mut Vec<Variation>,
        goes_on: bool,
    ) -> Flow<()> {
        if branches.iter().all(|branch| branch.ply != ply || branch.extent == Extent::Best) {
            return Ok(());
        }
        let mut replies = finder.oracle.replies(position);
        for index in 0..replies.list.len() {
            let mv = replies.list[index].mv;
            let at = branches.iter().position(|branch| branch.ply == ply && branch.line[0] == mv);
            let is_futile =
                finder.attempt(|finder| replies.is_futile(&mut finder.oracle, index, ANY_LENGTH))?;
            let (is_futile, after) = (is_futile.unwrap_or(Truth::Open), &replies.list[index].after);
            // This also gives the blocks farther out their standard.
            let is_variation = (!is_futile).and_then(|| finder.oracle.mates(after))?;
            let Some(at) = at.filter(|&at| branches[at].extent != Extent::Best) else { continue };
            if is_variation.is_no() {
                branches.remove(at);
                continue;
            }
            let branch = &mut branches[at];
            if is_variation.is_yes() {
                let (rest, extent) = bare::line_so_far(finder, after)?;
                if extent >= branch.extent && extent != Extent::Unfinished {
                    if rest != branch.line[1..] {
                        (branch.variations, branch.is_cut_short) = (Vec::new(), goes_on);
                    }
                    (branch.leftover, branch.extent) = (after.after_line(&rest).hand(Color::Black), extent);
                    branch.line.splice(1.., rest);
                }
            }
            self.is_final &= branch.extent == Extent::Best;
        }
        Ok(())
    }
}
