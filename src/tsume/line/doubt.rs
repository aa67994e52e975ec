//! Going on with a line that does not look like a composer's.
//!
//! A composed work ends with an empty hand. So against a lone king, a line that is not proved and leaves
//! pieces over has almost always missed a shorter mate, most often in a variation. The exception is a
//! variation that really is longer than the composer's line (変長), which is common in old works.

use super::finder::Finder;
use super::play::{Continuation, MainLine};
use super::shorten;
use crate::shogi::{Color, Position};
use crate::tsume::length::Found;
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::Mate;

/// Whether the line of `mate` is not proved, and leaves pieces over against a lone king.
fn is_doubtful(finder: &Finder, root: &Position, mate: &Mate) -> bool {
    finder.minds_leftovers()
        && root.king(Color::Black).is_none()
        && !mate.line.is_best()
        && mate.line.leftover().is_none_or(|hand| !hand.is_empty())
}

/// If the line is doubtful, works on it for as long as the limits allow, until it is no longer doubtful or is
/// proved to be a longer variation. Tells whether it has got shorter or is now proved.
pub(crate) fn resolve(finder: &mut Finder, root: &Position, mate: &mut Mate) -> bool {
    if !is_doubtful(finder, root, mate) {
        return false;
    }
    let before = mate.clone();
    let effort = finder.prover().effort_within_limits();
    finder.in_rounds(effort, |finder| {
        shorten::improve(finder, root, mate)?;
        Ok(!is_doubtful(finder, root, mate) || is_longer_variation(finder, root, mate)?)
    });
    shorten::conclude(finder.oracle, root, mate);
    let has_gained = mate.bounds.at_most < before.bounds.at_most || !is_doubtful(finder, root, mate);
    if !has_gained && before.line.is_bounded() {
        // Another line of the same length is no better, and what was said about this one must stay true.
        mate.line = before.line;
    }
    has_gained
}

/// Whether the line branches from one that empties the hand, and is proved to be best play from there on.
fn is_longer_variation(finder: &mut Finder, root: &Position, mate: &Mate) -> Flow<bool> {
    if finder.prover().budget() < schedule().shortening_budget {
        return Ok(false);
    }
    let Some(found) = finder.classical().best_line(root)? else { return Ok(false) };
    let (emptying, _) = found.with_grounds();
    let line = MainLine::new(root, mate.line.to_vec());
    let fork = line.moves.iter().zip(emptying.moves()).take_while(|&(&own, other)| own == other).count();
    if emptying.kept() > 0 || fork == line.moves.len() {
        return Ok(false);
    }
    let variation = finder.proved_line(&line.positions[fork + 1])?;
    Ok(variation.is_some_and(|variation| variation.plies == line.left(fork + 1))
        && (finder.prover().is_last_for_extras() || !may_branch_earlier(finder, &line, fork)?))
}

/// Whether the composer's line may leave `line` before `fork`, so that the one which empties the hand
/// there does so by chance. It may where another defence also empties the hand, in at least half the plies.
fn may_branch_earlier(finder: &mut Finder, line: &MainLine, fork: usize) -> Flow<bool> {
    let turns = line.positions[..fork].iter().enumerate().filter(|(_, it)| it.turn() == Color::White);
    for (index, position) in turns {
        for defence in position.all_evasions().into_iter().filter(|&mv| mv != line.moves[index]) {
            let after = position.after(defence);
            // A block that the table lacks was settled by a shortcut, so the piece is left over.
            if finder.prover().known_proof(&after).is_none() {
                continue;
            }
            let found = finder.attempt(|finder| finder.best_line(&after))?.flatten();
            let may_be_meant = |(other, _): (Continuation, _)| {
                other.kept() == 0 && 2 * (index + other.plies as usize) >= line.moves.len()
            };
            if found.map(Found::with_grounds).is_some_and(may_be_meant) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
