//! What a recorded line can tell the search and the line pass. It need not be right, or whole.

use super::play::MainLine;
use crate::search::{Guide, MAX_DEPTH, Plies};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::prover::{Budgeted, Flow, Prover};
use crate::tsume::result::Confirmed;

/// By how many plies the variations may outlast the line before it is no use as a bound.
const MOST_SLACK: Plies = 4;

/// As much of `moves` as is checks and legal replies, and as the search can follow.
pub(crate) fn playable(root: &Position, moves: &[Move]) -> MainLine {
    let end = root.first_breach(Color::Black, moves).map_or(moves.len(), |(index, _)| index);
    MainLine::new(root, moves[..end.min(MAX_DEPTH)].to_vec())
}

pub(crate) fn guide(line: &MainLine) -> Guide {
    Guide::new(line.positions[1..].to_vec())
}

/// How far the `guide` along `line` has got, if its end is a mate.
pub(crate) fn confirmed(prover: &Prover, line: &MainLine, guide: &Guide) -> Option<Confirmed> {
    let plies = guide.proved().checked_sub(1)?;
    let of = line.moves.len();
    let defending = guide.frontier().filter(|position| position.turn() == Color::White);
    let open_defence =
        defending.and_then(|position| prover.likely_defence(position)).map(|mv| (of - plies, mv));
    Some(Confirmed { plies, of, open_defence })
}

/// Proves, from the end of a line backward, that no defence outlasts it. Near the end the bound is
/// tight but the search is small, and further back the bound is loose for all but the line itself.
pub(crate) struct UpperBound<'l> {
    line: &'l MainLine,
    /// How many positions, from the start, have no bound yet. It is `None` once the line has failed.
    open: Option<usize>,
    /// By how many plies some variation does outlast the line.
    slack: Plies,
}

impl<'l> UpperBound<'l> {
    pub(crate) fn new(line: &'l MainLine) -> Self {
        let ends_in_check = !line.moves.is_empty() && line.positions[line.moves.len()].turn() == Color::White;
        Self { line, open: ends_in_check.then_some(line.positions.len()), slack: 0 }
    }

    /// Works one round, and tells whether there is nothing more to do.
    pub(crate) fn round(&mut self, oracle: &mut Oracle) -> Flow<bool> {
        while let Some(index) = self.open.and_then(|open| open.checked_sub(1)) {
            if oracle.ceiling(&self.line.positions[0]).plies < self.line.left(0) {
                // Another mate is shorter, so the line has nothing to add.
                self.open = None;
                break;
            }
            let plies = self.line.left(index) + self.slack;
            match oracle.attempt(|oracle| oracle.seek_within(&self.line.positions[index], plies))? {
                Some(Truth::Yes(_)) => self.open = Some(index),
                Some(Truth::No(_)) if self.slack < MOST_SLACK => self.slack += 2,
                Some(Truth::No(_)) => self.open = None,
                Some(Truth::Open) | None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The moves, if they end in mate, every check among them is proved to mate, and no defence is
    /// known to outlast them.
    pub(crate) fn unrefuted(&self, prover: &Prover) -> Option<&'l [Move]> {
        let positions = &self.line.positions;
        let is_likely = self.open? < positions.len() && self.slack == 0;
        (is_likely && positions.iter().all(|it| prover.known_proof(it).is_some())).then_some(&self.line.moves)
    }

    /// The moves, once it is proved at each of them that the mate comes no later than on the line.
    pub(crate) fn proved(&self) -> Option<&'l [Move]> {
        (self.open == Some(0) && self.slack == 0).then_some(&self.line.moves)
    }
}
