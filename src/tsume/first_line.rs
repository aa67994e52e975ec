//! The line of the first proof, read out of the table.

use super::Convention;
use super::measure::Measure;
use crate::search::{Answer, Bound, Plies};
use crate::shogi::{Color, Move, Position};

impl Measure<'_, '_, '_> {
    /// Follows a proof of at most `plies` to its mate. Entries that were evicted are proved again.
    /// The bound falls with every move, so the line cannot circle.
    pub(super) fn first_line(&mut self, start: &Position, mut plies: Plies) -> Option<Vec<Move>> {
        let (mut position, mut line) = (start.clone(), Vec::new());
        loop {
            let mv = if position.turn() == Color::Black {
                let Answer::Mate(proof, check) = self.session.ask(&position, Bound::strict(plies), u64::MAX)
                else {
                    return None;
                };
                plies = proof.strict - 1;
                check?
            } else {
                let evasions = position.all_evasions();
                if evasions.is_empty() || self.leaves_only_futile_blocks(&position, &evasions) {
                    return Some(line);
                }
                plies -= 1;
                // Blocks that the table lacks were settled by a shortcut, so are no harder than the rest.
                let length =
                    |&mv: &Move| self.session.known_proof(&position.after(mv)).map(|proof| proof.strict);
                evasions.into_iter().rev().max_by_key(length)?
            };
            line.push(mv);
            position = position.after(mv);
        }
    }

    fn leaves_only_futile_blocks(&mut self, position: &Position, evasions: &[Move]) -> bool {
        self.convention != Convention::Game
            && evasions.iter().all(|&mv| position.is_block(mv))
            && self.attempt(|this| this.within(position, 0)) == Ok(Some(true))
    }
}
