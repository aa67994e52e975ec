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
use crate::search::{Answer, Bound};
use crate::shogi::Position;

/// Whether the checker confirms the search's `answer` about `position`; `None` if a limit came first.
pub(crate) fn verdict(prover: &mut Prover, position: &Position, answer: Answer) -> Option<bool> {
    let mut ask =
        |position: &Position, bound| match prover.tick().and_then(|()| prover.ask(position, bound, u64::MAX))
        {
            Ok(Answer::Unfinished | Answer::Inconclusive) | Err(_) => Err(Failure::Unfinished),
            Ok(answer) => Ok(answer),
        };
    let result = match answer {
        Answer::Mate(whole, _) => proof::confirm(position, whole.strict, &mut |position, plies| {
            let Answer::Mate(proof, Some(check)) = ask(position, Bound::strict(plies))? else {
                return Err(Failure::Refuted);
            };
            Ok(proof::Claim { check, hand: proof.hand, plies: proof.strict })
        }),
        Answer::Disproved(..) => disproof::confirm(position, &mut |position| {
            let Answer::Disproved(disproof, Some(reply)) = ask(position, Bound::NONE.refuting(true))? else {
                return Err(Failure::Refuted);
            };
            Ok(disproof::Claim { reply, hand: disproof.hand })
        }),
        Answer::Unfinished | Answer::Inconclusive => Err(Failure::Unfinished),
    };
    match result {
        Ok(()) => Some(true),
        Err(Failure::Refuted) => Some(false),
        Err(Failure::Unfinished) => None,
    }
}
