//! The checker of proofs.

use super::walk::{Boards, Failure, holds_at_least, require};
use crate::platform;
use crate::shogi::{Color, Hand, Move, Position};

/// A claim that `check` mates within `plies` if the attacker holds only `hand`.
pub(super) struct ClaimedMate {
    pub(super) check: Move,
    pub(super) hand: Hand,
    pub(super) plies: i16,
}

/// Asked, with Black to move, for a mate within so many plies. It is also told the bytes that the checker takes.
pub(super) type MateAdviser<'a> = &'a mut dyn FnMut(&Position, i16, usize) -> Result<ClaimedMate, Failure>;

/// Confirms that Black mates from each position, within its plies.
pub(super) fn confirm(mates: &[(&Position, i16)], adviser: MateAdviser) -> Result<(), Failure> {
    let mut checker = Checker { adviser, confirmed: Boards::default() };
    mates.iter().try_for_each(|&(position, plies)| match position.turn() {
        Color::Black => checker.attack(position, plies),
        Color::White => checker.defence(position, plies),
    })
}

struct Checker<'a> {
    adviser: MateAdviser<'a>,
    /// For each board with Black to move, the hands that mate.
    confirmed: Boards,
}

impl Checker<'_> {
    fn attack(&mut self, position: &Position, plies: i16) -> Result<(), Failure> {
        let hand = position.hand(Color::Black);
        if self.confirmed.hands(position).iter().any(|&least| holds_at_least(hand, least)) {
            return Ok(());
        }
        let claim = (self.adviser)(position, plies, self.confirmed.bytes())?;
        // The plies must fall at every step, so a proof cannot lean on itself.
        require(holds_at_least(hand, claim.hand) && (1..=plies).contains(&claim.plies))?;
        let mut next = position.with_black_hand(claim.hand);
        require(next.play(claim.check).is_ok())?;
        platform::deeper(|| self.defence(&next, claim.plies - 1))?;
        self.confirmed.add(position, claim.hand);
        Ok(())
    }

    fn defence(&mut self, position: &Position, plies: i16) -> Result<(), Failure> {
        require(position.in_check())?;
        position
            .legal_moves()
            .into_iter()
            .try_for_each(|reply| self.attack(&position.after(reply), plies - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(sfen: &str, check: &str, keep_hand: bool) -> Result<(), Failure> {
        confirm(&[(&sfen.parse().unwrap(), 9)], &mut |position, plies, _| {
            let hand = if keep_hand { position.hand(Color::Black) } else { Hand::default() };
            Ok(ClaimedMate { check: check.parse().unwrap(), hand, plies })
        })
    }

    #[test]
    fn accepts_a_mate_and_rejects_each_kind_of_false_claim() {
        let gold = "4k4/9/4P4/9/9/9/9/9/9 b G 1";
        assert_eq!(judge(gold, "G*5b", true), Ok(()));
        assert_eq!(judge(gold, "G*4b", true), Err(Failure::Refuted), "the king escapes");
        assert_eq!(judge(gold, "G*9i", true), Err(Failure::Refuted), "no check");
        assert_eq!(judge(gold, "G*5b", false), Err(Failure::Refuted), "the hand is too small");
        assert_eq!(
            judge("7nk/9/7G1/9/9/9/9/9/9 b P 1", "P*1b", true),
            Err(Failure::Refuted),
            "pawn-drop mate"
        );
    }
}
