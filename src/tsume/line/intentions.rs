//! The lines that a composer may have meant, when none is recorded.
//!
//! They all empty the attacker's hand. They are the best lines if those do. If those do not, they
//! are the lines that do and are two plies shorter, since the genre tolerates such a longer variation.

use rustc_hash::FxHashSet;

use super::finder::Finder;
use super::play::Continuation;
use crate::search::Plies;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Found, Grounds};
use crate::tsume::prover::{Budgeted, Flow};

/// Which lines are of interest.
pub(crate) trait LineFilter {
    /// Whether any line that goes on by `mv` after `before`, in `position`, may be.
    fn allows(&self, _before: &[Move], _position: &Position, _mv: Move) -> bool {
        true
    }

    fn wants(&self, _line: &[Move]) -> bool {
        true
    }
}

/// Every line is.
impl LineFilter for () {}

struct Walk<'s> {
    filter: &'s dyn LineFilter,
    most: usize,
    moves: Vec<Move>,
    lines: Vec<Vec<Move>>,
    /// How many lines were reached, wanted or not.
    reached: usize,
    /// The positions from which none is.
    dead_ends: FxHashSet<(u64, usize)>,
    grounds: Grounds,
}

/// Up to `most` such lines, in the order that breaks ties. `best` is the modern best line of `root`.
/// If there are fewer, the grounds say whether those are proved to be all.
pub(crate) fn intentions(
    finder: &mut Finder,
    root: &Position,
    best: &Continuation,
    filter: &dyn LineFilter,
    most: usize,
) -> Flow<Found<Vec<Vec<Move>>>> {
    let mut walk = Walk {
        filter,
        most,
        moves: Vec::new(),
        lines: Vec::new(),
        reached: 0,
        dead_ends: FxHashSet::default(),
        grounds: Grounds::FIRM,
    };
    walk.visit(finder, root, best)?;
    Ok(Found::new(walk.lines, walk.grounds))
}

impl Walk<'_> {
    fn visit(&mut self, finder: &mut Finder, position: &Position, best: &Continuation) -> Flow<()> {
        finder.prover().tick()?;
        let is_long = best.kept() > 0;
        if best.plies == 0 && !is_long {
            self.reached += 1;
            self.lines.extend(self.filter.wants(&self.moves).then(|| self.moves.clone()));
            return Ok(());
        }
        // Every piece in hand takes a move to drop.
        let is_hopeless = is_long && 2 * position.hand(Color::Black).total() as Plies > best.plies - 1;
        let place = (position.id(), self.moves.len());
        let reached = self.reached;
        if is_hopeless || best.plies < 2 && is_long || self.dead_ends.contains(&place) {
            return Ok(());
        }
        if finder.below(position, |finder| self.branch(finder, position, best))?.is_none() {
            self.grounds = Grounds::OPEN;
        }
        if self.reached == reached {
            self.dead_ends.insert(place);
        }
        Ok(())
    }

    fn branch(&mut self, finder: &mut Finder, position: &Position, best: &Continuation) -> Flow<()> {
        let Some((first, rest)) = best.split() else { return Ok(()) };
        self.descend(finder, position, first, rest)?;
        if self.lines.len() >= self.most {
            return Ok(());
        }
        let may_shorten = best.kept() > 0 && position.turn() == Color::White;
        let plies = if may_shorten { (best.plies - 2).max(2) } else { best.plies };
        let (others, grounds) =
            finder.lines_of_length(position, plies, best.plies, Some(first))?.with_grounds();
        self.grounds = self.grounds.and(grounds);
        for (mv, line) in others {
            // A move that keeps the full length of a line with leftovers is followed in the hope of a
            // shorter defence later. After any other move, the best line itself must empty the hand.
            let awaits_shorter_defence = best.kept() > 0 && line.plies == rest.plies;
            if (line.kept() > 0) == awaits_shorter_defence {
                self.descend(finder, position, mv, &line)?;
            }
        }
        Ok(())
    }

    fn descend(
        &mut self,
        finder: &mut Finder,
        position: &Position,
        mv: Move,
        rest: &Continuation,
    ) -> Flow<()> {
        if self.lines.len() >= self.most || !self.filter.allows(&self.moves, position, mv) {
            return Ok(());
        }
        self.moves.push(mv);
        let result = self.visit(finder, &position.after(mv), rest);
        self.moves.pop();
        result
    }
}
