//! Proof hands and disproof hands: how far a result reaches beyond the hand it was found with.

use crate::shogi::{Bitboard, Color, Hand, Kind, Move, Origin, Position, between};

/// Maps a hand after the attacker's `check` to the hand before it that leads there.
#[inline(always)]
pub(super) fn before_check(position: &Position, check: Move, after: Hand) -> Hand {
    match (check.origin(), position.kind_at(check.to())) {
        (Origin::Hand(kind), _) if after.count(kind) < kind.in_set() => after.plus(kind),
        (Origin::Board(_), Some(captured)) if after.has(captured) => after.minus(captured),
        _ => after,
    }
}

/// A disproof by a dropped block holds only while the defender still owns a piece of that kind.
pub(super) fn before_refutation(position: &Position, evasion: Move, after: Hand) -> Hand {
    let Origin::Hand(kind) = evasion.origin() else { return after };
    let off_board = position.hand(Color::Black).count(kind) + position.hand(Color::White).count(kind);
    after.with(kind, after.count(kind).min(off_board - 1))
}

/// Completes the proof hand of a mated defender. If the attacker held fewer of a kind that the
/// defender lacks, the defender would have one to drop on `gap`: a block that nobody searched.
pub(super) fn deny_new_blocks(position: &Position, gap: Bitboard, hand: Hand) -> Hand {
    if gap.is_empty() {
        return hand;
    }
    let (attacker, defender) = (position.hand(Color::Black), position.hand(Color::White));
    Kind::IN_HAND.into_iter().filter(|&kind| !defender.has(kind)).fold(hand, |hand, kind| {
        let droppable = gap.into_iter().find(|&to| position.could_drop_block(kind, to)).is_some();
        if droppable { hand.with(kind, attacker.count(kind)) } else { hand }
    })
}

/// Completes the disproof hand of a failed attacker. With a kind that it lacks now, it might have
/// a check that nobody searched.
#[inline(always)]
pub(super) fn deny_new_checks(position: &Position, mut hand: Hand) -> Hand {
    let attacker = position.hand(Color::Black);
    for kind in Kind::IN_HAND {
        if hand.has(kind) && !attacker.has(kind) && position.could_drop_check(kind) {
            hand = hand.with(kind, 0);
        }
    }
    hand
}

/// The proof hand of a position where the defender has no legal reply.
pub(super) fn mated(position: &Position) -> Hand {
    let checkers = position.checkers(Color::White);
    let single = checkers.first().filter(|_| !checkers.has_several());
    let gap = single.map_or(Bitboard::EMPTY, |checker| between(position.defending_king(), checker));
    deny_new_blocks(position, gap, Hand::EMPTY)
}
