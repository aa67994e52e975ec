//! The independent checkers: they walk a whole proof or disproof, trusting nothing that the search says.
//!
//! They share no code with the search. Moves come from the plain legal generator, and positions are
//! told apart by their pieces, not by a hash. The only theory that they use is that more in the
//! attacker's hand, and so less in the defender's, never spoils a mate.

mod disproof;
mod proof;
mod walk;

use self::walk::Failure;
use super::prover::Prover;
use crate::search::{Bound, Plies, SearchResult};
use crate::shogi::Position;

/// Whether the checker confirms the search's `answer` about `position`, or was not asked to. A
/// rejection also ends the request.
pub(crate) fn passes(prover: &mut Prover, position: &Position, answer: SearchResult) -> bool {
    confirm(prover, |prover| match answer {
        SearchResult::Mate(proof, _) => confirm_mates(prover, &[(position, proof.strict)]),
        SearchResult::Disproved(..) => confirm_escape(prover, position),
        SearchResult::Unfinished | SearchResult::Inconclusive => Err(Failure::Unfinished),
    })
}

/// As [`passes`], for positions that the search has proved to be mates.
pub(crate) fn mates_pass<'p>(prover: &mut Prover, positions: impl IntoIterator<Item = &'p Position>) -> bool {
    confirm(prover, |prover| {
        let claim = |position| match ask(prover, position, Bound::NONE)? {
            SearchResult::Mate(proof, _) => Ok((position, proof.strict)),
            _ => Err(Failure::Refuted),
        };
        let claims = positions.into_iter().map(claim).collect::<Result<Vec<_>, _>>()?;
        confirm_mates(prover, &claims)
    })
}

/// As [`passes`], for a position that the search has proved to be no mate.
pub(crate) fn escape_passes(prover: &mut Prover, position: &Position) -> bool {
    confirm(prover, |prover| confirm_escape(prover, position))
}

fn confirm(prover: &mut Prover, walk: impl FnOnce(&mut Prover) -> Result<(), Failure>) -> bool {
    if !prover.options().verify {
        return true;
    }
    let result = walk(prover);
    if result != Err(Failure::Unfinished) {
        prover.note_verified(result.is_ok());
    }
    result.is_ok()
}

fn keep_within_hash(prover: &Prover, bytes: usize) -> Result<(), Failure> {
    if bytes <= prover.room_for_checker() { Ok(()) } else { Err(Failure::Unfinished) }
}

fn ask(prover: &mut Prover, position: &Position, bound: Bound) -> Result<SearchResult, Failure> {
    match prover.tick().and_then(|()| prover.ask(position, bound, u64::MAX)) {
        Ok(SearchResult::Unfinished | SearchResult::Inconclusive) | Err(_) => Err(Failure::Unfinished),
        Ok(answer) => Ok(answer),
    }
}

fn confirm_mates(prover: &mut Prover, mates: &[(&Position, Plies)]) -> Result<(), Failure> {
    proof::confirm(mates, &mut |position, plies, bytes| {
        keep_within_hash(prover, bytes)?;
        let SearchResult::Mate(proof, Some(check)) = ask(prover, position, Bound::strict(plies))? else {
            return Err(Failure::Refuted);
        };
        Ok(proof::ClaimedMate { check, hand: proof.hand, plies: proof.strict })
    })
}

fn confirm_escape(prover: &mut Prover, position: &Position) -> Result<(), Failure> {
    disproof::confirm(position, &mut |position, bytes| {
        keep_within_hash(prover, bytes)?;
        let SearchResult::Disproved(disproof, Some(reply)) =
            ask(prover, position, Bound::NONE.refuting(true))?
        else {
            return Err(Failure::Refuted);
        };
        Ok(disproof::ClaimedEscape { reply, hand: disproof.hand })
    })
}
