//! The questions about length that the tests of futility and the passes may ask.

use super::truth::{Found, Grounds, Truth};
use crate::search::{Plies, Reliance};
use crate::shogi::{Position, Square};
use crate::tsume::prover::Flow;

/// A proved upper bound on a length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ceiling {
    /// `Plies::MAX` if no mate is known.
    pub(crate) plies: Plies,
    pub(crate) reliance: Reliance,
}

/// Length and futility are defined by each other. The oracle implements this, and the tests of
/// futility are written against it.
pub(crate) trait Lengths {
    /// Whether the attacker mates within `plies`, which is odd if it is to move and even if not.
    fn within(&mut self, position: &Position, plies: Plies) -> Flow<Truth>;

    /// As `within`, with next to no search.
    fn plainly_within(&mut self, position: &Position, plies: Plies) -> Flow<Truth>;

    /// Whether the attacker mates at all. After a yes there is a ceiling.
    fn mates(&mut self, position: &Position) -> Flow<Truth>;

    /// The length of the shortest mate known.
    fn ceiling(&self, position: &Position) -> Ceiling;

    /// Whether a block dropped on `square`, from where the checker could saw back, only sends it back.
    fn sends_back(&mut self, position: &Position, square: Square) -> Flow<Truth>;

    /// Runs `work` on a question about a length of `plies` on which a shorter line is waiting. While
    /// it stays open, it is run again with the budgets of later rounds.
    fn with_priority(&mut self, plies: Plies, work: impl FnMut(&mut Self) -> Flow<Truth>) -> Flow<Truth>;

    /// Whether all such blocks are assumed to, so that no other test of them is needed.
    fn assumes_saws(&self) -> bool;

    /// The length of the shortest mate, given one of at most `plies`. Proved or not, it is an upper bound.
    fn shortest(&mut self, position: &Position, mut plies: Plies) -> Flow<Found<Plies>> {
        let mut reliance = Reliance::NONE;
        loop {
            let ceiling = self.ceiling(position);
            if ceiling.plies < plies {
                plies = ceiling.plies;
                reliance = ceiling.reliance;
            }
            match self.within(position, plies - 2)? {
                Truth::Yes(shorter) => (plies, reliance) = (plies - 2, shorter),
                other => return Ok(Found::new(plies, Grounds::from(reliance).and(other))),
            }
        }
    }
}
