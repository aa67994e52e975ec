//! A line that no defence outlasts, read out of the table with next to no search.
//!
//! The table's lengths are upper bounds, and the line that it gives for a defence often turns out
//! shorter than promised. The next longest defence must then be read out too, until the line in
//! hand is as long as the bounds of all the others. Every block counts here, but for those at mate.

use rustc_hash::FxHashMap;

use super::bare::leaves_only_futile_blocks;
use super::play::Continuation;
use crate::platform;
use crate::search::{Bound, Plies, SearchResult};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::prover::{Budgeted, Flow, Halt};

#[derive(Default)]
struct ReadOut(FxHashMap<u64, Continuation>);

/// The line of a position whose mate is proved.
pub(super) fn line(oracle: &mut Oracle, position: &Position) -> Flow<Continuation> {
    let plies = oracle.prover().known_proof(position).map_or(Plies::MAX - 1, |proof| proof.strict);
    ReadOut::default().line(oracle, position, plies)
}

/// The length and first move of a mate within `plies`, which is proved again if it was evicted.
fn proof(oracle: &mut Oracle, position: &Position, plies: Plies) -> Flow<(Plies, Option<Move>)> {
    match oracle.prover().ask(position, Bound::strict(plies), u64::MAX)? {
        SearchResult::Mate(proof, check) => Ok((proof.strict, check)),
        _ => Err(Halt::Limit),
    }
}

impl ReadOut {
    /// The bound `plies` falls with every move, so the line cannot circle.
    fn line(&mut self, oracle: &mut Oracle, position: &Position, plies: Plies) -> Flow<Continuation> {
        if let Some(line) = self.0.get(&position.id()) {
            return Ok(line.clone());
        }
        oracle.prover().tick()?;
        let line = match position.turn() {
            Color::White => platform::deeper(|| self.longest_defence(oracle, position, plies))?,
            Color::Black => {
                let (plies, Some(check)) = proof(oracle, position, plies)? else { return Err(Halt::Limit) };
                self.line(oracle, &position.after(check), plies - 1)?.preceded_by(check)
            }
        };
        if line.plies < plies {
            oracle.pass_on(position)?;
            oracle.note(position, line.plies, Truth::YES);
        }
        self.0.insert(position.id(), line.clone());
        Ok(line)
    }

    fn longest_defence(
        &mut self,
        oracle: &mut Oracle,
        position: &Position,
        plies: Plies,
    ) -> Flow<Continuation> {
        let mut evasions = position.all_evasions();
        let mut best = Continuation::mate(position);
        if evasions.is_empty() || leaves_only_futile_blocks(oracle, position, &evasions) {
            return Ok(best);
        }
        loop {
            let bound = |mv: Move| oracle.ceiling(&position.after(mv)).plies.min(plies - 1);
            let ranks = evasions.iter().enumerate().map(|(at, &mv)| (bound(mv), !position.is_block(mv), at));
            let Some((bound, _, at)) = ranks.max().filter(|&(bound, ..)| bound >= best.plies) else {
                return Ok(best);
            };
            let after = position.after(evasions[at]);
            let known =
                oracle.prover().known_proof(&after).map(|proof| proof.strict).filter(|&it| it < plies);
            let length = known.map_or_else(|| proof(oracle, &after, plies - 1).map(|it| it.0), Ok)?;
            // A block that a shortcut settled is often far shorter than the bound.
            if known.is_none() && length < plies - 1 {
                oracle.note(&after, length, Truth::YES);
                if oracle.ceiling(&after).plies < bound {
                    continue;
                }
            }
            let line = self.line(oracle, &after, length)?.preceded_by(evasions.remove(at));
            best = if line.plies > best.plies { line } else { best };
        }
    }
}
