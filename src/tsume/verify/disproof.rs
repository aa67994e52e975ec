//! The checker of disproofs.
//!
//! It collects a set of positions in which every check has a reply that leads back into the set.
//! The attacker can never leave such a set, and endless checking loses, so none of them is a mate.
//! Cycles thus need no care, which is why this shows up any slip in the search's handling of them.

use super::walk::{Boards, Failure, holds_at_least, require};
use crate::shogi::{Color, Hand, Kind, Move, Position};

/// A claim that `reply` escapes even if the attacker holds `hand`.
pub(super) struct ClaimedEscape {
    pub(super) reply: Move,
    pub(super) hand: Hand,
}

/// Asked, with White in check, for the escape. It is also told the bytes that the checker takes.
pub(super) type EscapeAdviser<'a> = &'a mut dyn FnMut(&Position, usize) -> Result<ClaimedEscape, Failure>;

/// Confirms that Black does not mate from `root`.
pub(super) fn confirm(root: &Position, adviser: EscapeAdviser) -> Result<(), Failure> {
    // For each board with White in check, the attacker's hands that it escapes.
    let mut escapes = Boards::default();
    let mut waiting = if root.turn() == Color::Black { after_checks(root) } else { vec![root.clone()] };
    while let Some(position) = waiting.pop() {
        let held = position.hand(Color::Black);
        if escapes.hands(&position).iter().any(|&most| holds_at_least(most, held)) {
            continue;
        }
        let claim = adviser(&position, escapes.bytes() + waiting.capacity() * size_of::<Position>())?;
        let hand = Kind::IN_HAND.into_iter().fold(Hand::default(), |hand, kind| {
            let off_board = held.count(kind) + position.hand(Color::White).count(kind);
            hand.with(kind, claim.hand.count(kind).min(off_board))
        });
        let mut next = position.with_black_hand(hand);
        require(holds_at_least(hand, held) && next.play(claim.reply).is_ok())?;
        escapes.add(&position, hand);
        waiting.extend(after_checks(&next));
    }
    Ok(())
}

fn after_checks(position: &Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|mv| position.after(mv)).filter(Position::in_check).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The adviser always names the first legal reply.
    fn judge(sfen: &str, hand: Option<Hand>) -> Result<(), Failure> {
        confirm(&sfen.parse().unwrap(), &mut |position, _| {
            let reply = *position.legal_moves().first().ok_or(Failure::Refuted)?;
            Ok(ClaimedEscape { reply, hand: hand.unwrap_or(position.hand(Color::Black)) })
        })
    }

    #[test]
    fn accepts_endless_checks_and_rejects_each_kind_of_false_claim() {
        assert_eq!(judge("8k/9/9/9/9/9/9/9/+R8 b - 1", None), Ok(()));
        assert_eq!(judge("4k4/9/4P4/9/9/9/9/9/9 b G 1", None), Err(Failure::Refuted), "a mate");
        assert_eq!(
            judge("8k/9/9/9/9/9/9/9/+R8 b P 1", Some(Hand::EMPTY)),
            Err(Failure::Refuted),
            "a poorer hand"
        );
        assert_eq!(
            judge("8k/9/9/9/9/9/9/9/+R8 b 4g 1", Some(Hand::FULL)),
            Err(Failure::Refuted),
            "a richer hand"
        );
    }
}
