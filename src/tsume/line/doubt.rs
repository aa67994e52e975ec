//! Going on with a line that does not look like a composer's.
//!
//! A composed work ends with an empty hand. So against a lone king, a line that is not proved and leaves
//! pieces over has almost always missed a shorter mate, most often in a variation. The exception is a
//! variation that really is longer than the composer's line (変長), which is common in old works.

use super::finder::Finder;
use super::shorten;
use crate::shogi::{Color, Position};
use crate::tsume::prover::{Budgeted, Flow};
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
    let Some(found) = finder.classical().best_line(root)? else { return Ok(false) };
    let (emptying, _) = found.with_grounds();
    let shared = mate.line.iter().zip(emptying.moves()).take_while(|&(&own, other)| own == other).count();
    if emptying.kept() > 0 || shared == mate.line.len() {
        return Ok(false);
    }
    let variation = finder.proved_line(&root.after_line(&mate.line[..=shared]))?;
    Ok(variation.is_some_and(|line| shared + 1 + line.plies as usize == mate.line.len()))
}
