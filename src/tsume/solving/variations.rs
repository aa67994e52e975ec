//! The defender's other replies along a line, each with its mate.

use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{ANY_LENGTH, Truth};
use crate::tsume::line::{Finder, bare};
use crate::tsume::options::Variations;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Line, Variation};

/// The levels of [`Variations::Usual`], and the number of lines from which on no more get a second.
const USUAL_LEVELS: usize = 2;
const USUAL_LINES: usize = 300;
/// Where a depth is asked for, this still bounds the memory.
const MOST_LINES: usize = 20_000;

/// The variations of `line`, as deep as is `wanted`.
pub(crate) fn tree(
    finder: &mut Finder,
    root: &Position,
    line: &[Move],
    wanted: Variations,
) -> Vec<Variation> {
    let (depth, most, effort) = match wanted {
        Variations::Off => return Vec::new(),
        Variations::Usual => (USUAL_LEVELS, USUAL_LINES, finder.prover().bounded_effort()),
        Variations::Levels(depth) => (depth.max(1), MOST_LINES, finder.prover().effort_within_limits()),
    };
    let mut tree = open_branches(root, line, 1);
    finder.in_rounds(effort, |finder| {
        let mut growth = Growth { depth, room: 0, is_final: true, is_deepest: false };
        // Level by level, so that a limit cuts off the deepest lines and not the last.
        for level in 0..depth {
            growth.room = most.saturating_sub(count(&tree));
            growth.is_deepest = true;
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
    let mut position = start.clone();
    let mut branches = Vec::new();
    for (ply, &played) in (first_ply..).zip(line) {
        let others =
            if position.turn() == Color::White { position.all_evasions() } else { Default::default() };
        branches.extend(others.into_iter().filter(|&mv| mv != played).map(|mv| Variation {
            ply,
            line: Line::unfinished().preceded_by(mv),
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
            for branch in branches.iter_mut().filter(|branch| branch.ply == ply && branch.line.reaches_mate())
            {
                let start = position.after(branch.line[0]);
                let rest = (&branch.line[1..], ply + 1);
                if level < wanted {
                    self.grow(finder, &start, rest, &mut branch.variations, (level + 1, wanted))?;
                } else if branch.is_cut_short && self.room > 0 {
                    branch.variations = open_branches(&start, rest.0, rest.1);
                    branch.is_cut_short = false;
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
        if branches.iter().all(|branch| branch.ply != ply || branch.line.is_best()) {
            return Ok(());
        }
        let mut replies = finder.oracle.replies(position);
        for index in 0..replies.list.len() {
            let mv = replies.list[index].mv;
            let at = branches.iter().position(|branch| branch.ply == ply && branch.line[0] == mv);
            let is_futile = finder.attempt(|finder| replies.is_futile(finder.oracle, index, ANY_LENGTH))?;
            let is_futile = is_futile.unwrap_or(Truth::Open);
            let after = &replies.list[index].after;
            // This also gives the blocks farther out their standard.
            let is_variation = (!is_futile).and_then(|| finder.oracle.mates(after))?;
            let Some(at) = at.filter(|&at| !branches[at].line.is_best()) else { continue };
            if is_variation.is_no() {
                branches.remove(at);
                continue;
            }
            let branch = &mut branches[at];
            if is_variation.is_yes() {
                let line = bare::line_so_far(finder, after)?.preceded_by(mv);
                if line.extent() >= branch.line.extent() && line.reaches_mate() {
                    if *line != *branch.line {
                        branch.variations.clear();
                        branch.is_cut_short = goes_on;
                    }
                    branch.line = line;
                }
            }
            self.is_final &= branch.line.is_best();
        }
        Ok(())
    }
}
