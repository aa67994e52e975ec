//! Proof hands and disproof hands: how far a result reaches beyond the hand it was found with.

use crate::shogi::{Bitboard, Color, Hand, Kind, Move, Origin, Position, between};

/// Maps a hand after the attacker's `check` to the hand before it that leads there.
///
/// If `G*5b` mates with nothing left, a gold is needed before it. If `Rx5b` takes a gold and the
/// rest needs one, none is needed before it.
#[inline(always)]
pub(super) fn before_check(position: &Position, check: Move, after: Hand) -> Hand {
    match (check.origin(), position.kind_at(check.to())) {
        (Origin::Hand(kind), _) if after.count(kind) < kind.in_set() => after.plus(kind),
        (Origin::Board(_), Some(captured)) if after.has(captured) => after.minus(captured),
        _ => after,
    }
}

/// A disproof by a dropped block holds only while the defender still owns a piece of that kind.
///
/// If only `G*5c` saves the king from a rook on 5i, the disproof must not serve an attacker who
/// holds all four golds.
pub(super) fn before_refutation(position: &Position, evasion: Move, after: Hand) -> Hand {
    let Origin::Hand(kind) = evasion.origin() else { return after };
    let off_board = position.hand(Color::Black).count(kind) + position.hand(Color::White).count(kind);
    after.with(kind, after.count(kind).min(off_board - 1))
}

/// Completes the proof hand of a mated defender. If the attacker held fewer of a kind that the
/// defender lacks, the defender would have one to drop on `gap`: a block that nobody searched.
///
/// King 1a, gold 3b, lance 1e, and the attacker holds the only pawn that is off the board: it is
/// mate, but with the pawn in the other hand there is `P*1b`. So the proof needs that pawn.
pub(super) fn deny_new_blocks(position: &Position, gap: Bitboard, hand: Hand) -> Hand {
    if gap.is_empty() {
        return hand;
    }
    let attacker = position.hand(Color::Black);
    let defender = position.hand(Color::White);
    Kind::IN_HAND.into_iter().filter(|&kind| !defender.has(kind)).fold(hand, |hand, kind| {
        let droppable = gap.into_iter().find(|&to| position.could_drop_block(kind, to)).is_some();
        if droppable { hand.with(kind, attacker.count(kind)) } else { hand }
    })
}

/// Completes the disproof hand of a failed attacker. With a kind that it lacks now, it might have
/// a check that nobody searched.
///
/// King 5a, pawn 5c and an empty hand: there is no mate, but `G*5b` would be one. So the disproof
/// allows no gold, though it still allows any number of pawns, as the file has one.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn position(sfen: &str) -> Position {
        sfen.parse().unwrap()
    }

    fn hand(letters: &str) -> Hand {
        position(&format!("k8/9/9/9/9/9/9/9/9 b {letters}")).hand(Color::Black)
    }

    #[test]
    fn a_drop_needs_its_piece_and_a_capture_provides_one() {
        let position = position("4k4/4g4/9/9/9/9/9/9/4R4 b G");
        let before = |check: &str, after| before_check(&position, check.parse().unwrap(), hand(after));
        assert_eq!(before("G*4a", "P"), hand("GP"));
        assert_eq!(before("5i5b+", "GP"), hand("P"));
        assert_eq!(before("5i5b+", "P"), hand("P"));
        assert_eq!(before("G*4a", "4G"), hand("4G"));
    }

    #[test]
    fn a_refuting_drop_stays_in_the_defenders_hand() {
        let position = position("4k4/9/9/9/9/9/9/9/4R4 w G2g");
        let before = |evasion: &str| before_refutation(&position, evasion.parse().unwrap(), hand("4GP"));
        assert_eq!((before("G*5c"), before("5a4a")), (hand("2GP"), hand("4GP")));
    }

    #[test]
    fn a_distant_mate_needs_what_the_defender_could_block_with() {
        assert_eq!(mated(&position("8k/6G2/7S1/9/8L/9/9/9/9 w P")), hand("P"));
        // A second pawn on the file would be illegal, and a contact check has no gap.
        assert_eq!(mated(&position("8k/6G2/7S1/9/8L/9/8p/9/9 w P")), Hand::EMPTY);
        assert_eq!(mated(&position("4k4/4G4/4P4/9/9/9/9/9/9 w RP")), Hand::EMPTY);
    }

    #[test]
    fn a_disproof_allows_no_new_check() {
        assert_eq!(deny_new_checks(&position("4k4/9/4P4/9/9/9/9/9/9 b N"), Hand::FULL), hand("4N18P"));
    }
}
