//! White's legal replies to a check.

use super::attacks::{self, living_squares};
use super::lines::between;
use super::{Bitboard, Color::*, Kind, KingZone, Move, MoveList, Origin, Position, Square};

/// The empty squares between the king and a single distant checker. It yields them outward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub(crate) squares: Bitboard,
    pub(crate) checker: Square,
    king: Square,
}

impl Iterator for Gap {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let upward = self.king < self.checker;
        let nearest = if upward { self.squares.first() } else { self.squares.highest() }?;
        self.squares ^= Bitboard::of(nearest);
        Some(nearest)
    }
}

impl Position {
    /// Appends White's evasions other than drops, and returns the gap where a drop could block.
    #[inline(always)]
    pub(crate) fn board_evasions(&self, list: &mut MoveList) -> Option<Gap> {
        debug_assert!(self.turn() == White && self.in_check());
        let king = self.king(White)?;
        let zone = KingZone::new(self);
        let checkers = self.checkers(White);
        let checker = checkers.first().filter(|_| !checkers.has_several());
        let gap = checker.map(|checker| Gap { squares: between(king, checker), checker, king });
        if let Some(gap) = gap {
            // A pinned piece stays on its own line, which meets the checking line only at the king.
            let free = Bitboard::ALL - zone.screens - Bitboard::of(king);
            for to in gap.squares | Bitboard::of(gap.checker) {
                for from in self.attackers(to, White, self.occupied()) & free {
                    self.push_white_moves(from, to, list);
                }
            }
        }
        for to in zone.open_squares().squares(king) {
            list.push(Move::board(king, to, false));
        }
        gap.filter(|gap| gap.squares.any())
    }

    fn push_white_moves(&self, from: Square, to: Square, list: &mut MoveList) {
        let Some(kind) = self.kind_at(from) else { return };
        let zone = Bitboard::promotion_zone(White);
        if kind.promoted().is_some() && (zone.contains(from) || zone.contains(to)) {
            list.push(Move::board(from, to, true));
        }
        if living_squares(White, kind).contains(to) {
            list.push(Move::board(from, to, false));
        }
    }

    /// Whether White could block on the gap square `to` with `kind`, if it held one.
    pub(crate) fn could_drop_block(&self, kind: Kind, to: Square) -> bool {
        living_squares(White, kind).contains(to) && (kind != Kind::Pawn || !self.has_pawn_on_file(White, to))
    }

    /// Whether dropping `kind` on the gap square `to` is legal for White.
    pub(crate) fn may_drop_block(&self, kind: Kind, to: Square) -> bool {
        let checks_back =
            || self.king(Black).is_some_and(|king| attacks::steps(White, kind, to).contains(king));
        self.hand(White).has(kind)
            && self.could_drop_block(kind, to)
            && (kind != Kind::Pawn || !checks_back() || self.after(Move::drop(kind, to)).has_legal_move())
    }

    pub(crate) fn all_evasions(&self) -> MoveList {
        let mut list = MoveList::new();
        for to in self.board_evasions(&mut list).into_iter().flatten() {
            let kinds = Kind::IN_HAND.into_iter().filter(|&kind| self.may_drop_block(kind, to));
            list.extend(kinds.map(|kind| Move::drop(kind, to)));
        }
        list
    }

    #[inline(never)]
    pub(super) fn has_evasion_after(&self, check: Move) -> bool {
        let mut next = self.clone();
        next.make(check);
        next.has_evasion()
    }

    #[inline(always)]
    pub(crate) fn has_evasion(&self) -> bool {
        let mut list = MoveList::new();
        let gap = self.board_evasions(&mut list);
        let blockable = |to| Kind::IN_HAND.into_iter().any(|kind| self.may_drop_block(kind, to));
        !list.is_empty() || gap.into_iter().flatten().any(blockable)
    }

    /// Whether a `block` is dropped away from the king (中合).
    pub(crate) fn is_chuai(&self, block: Move) -> bool {
        block.is_drop() && self.defending_king().distance(block.to()) > 1
    }

    /// Whether an evasion interposes, rather than moving the king or taking the checker.
    pub(crate) fn is_block(&self, evasion: Move) -> bool {
        match evasion.origin() {
            Origin::Hand(_) => true,
            Origin::Board(from) => {
                self.king(self.turn()) != Some(from) && self.kind_at(evasion.to()).is_none()
            }
        }
    }
}
