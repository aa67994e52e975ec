//! Black's legal checks.

use super::attacks::{self, attacks, between, living_squares};
use super::{Bitboard, Color::*, Kind, Move, MoveList, Position, Square, ranges};

impl Position {
    /// Appends Black's legal checks.
    #[inline(always)]
    pub(crate) fn checks(&self, list: &mut MoveList) {
        debug_assert_eq!(self.turn(), Black);
        let Some(king) = self.king(White) else { return };
        let occupied = self.occupied();
        let diagonals = attacks(White, Kind::Bishop, king, occupied);
        let straights = attacks(White, Kind::Rook, king, occupied);
        // Of the squares that a piece would check from on an empty board, those with a clear way.
        let clear = diagonals | straights | attacks::steps(White, Kind::Knight, king);
        let checking_squares = |kind: Kind| ranges::checking_squares(kind, king) & clear;
        let guard = KingGuard::new(self);
        let ours = self.pieces(Black);
        let screens = self.screens(king, Black);
        let zone = Bitboard::promotion_zone(Black);

        let origins = ranges::checking_origins(king);
        let near = Kind::IN_HAND
            .iter()
            .fold(screens, |near, &kind| near | self.movers(kind) & origins[kind.index()]);

        for from in ours & near {
            let Some(kind) = self.kind_at(from) else { continue };
            let reach = guard.restrict(self, from, attacks(Black, kind, from, occupied) - ours);
            let uncovering = if screens.contains(from) {
                reach - attacks::ray_through(king, from)
            } else {
                Bitboard::EMPTY
            };
            let plain = (reach & checking_squares(kind) | uncovering) & living_squares(Black, kind);
            let promoting = kind.promoted().map_or(Bitboard::EMPTY, |promoted| {
                let checking = reach & checking_squares(promoted) | uncovering;
                if zone.contains(from) { checking } else { checking & zone }
            });
            for to in plain | promoting {
                if promoting.contains(to) {
                    list.push(Move::board(from, to, true));
                }
                if plain.contains(to) {
                    list.push(Move::board(from, to, false));
                }
            }
        }

        let hand = self.hand(Black);
        for kind in Kind::IN_HAND {
            if !hand.has(kind) {
                continue;
            }
            // A piece that checks has a move, so it never lands on a dead square.
            for to in (checking_squares(kind) & guard.cures) - occupied {
                if kind != Kind::Pawn || self.may_drop_checking_pawn(to) {
                    list.push(Move::drop(kind, to));
                }
            }
        }
    }

    pub(crate) fn all_checks(&self) -> MoveList {
        let mut list = MoveList::new();
        self.checks(&mut list);
        list
    }

    fn may_drop_checking_pawn(&self, to: Square) -> bool {
        // The king takes an unguarded pawn, so only a guarded one can mate.
        !self.has_pawn_on_file(Black, to)
            && (self.attackers(to, Black, self.occupied()).is_empty()
                || self.after(Move::drop(Kind::Pawn, to)).has_evasion())
    }

    /// Whether Black could check by dropping `kind` if it held one. It may err towards yes.
    #[inline(always)]
    pub(crate) fn could_drop_check(&self, kind: Kind) -> bool {
        let king = self.defending_king();
        // A slider can check from afar only if it could from the next square.
        let nearest = match kind {
            Kind::Lance => attacks::steps(White, Kind::Pawn, king),
            Kind::Bishop => attacks::ring(king) & attacks::bishop_lines(king),
            Kind::Rook => attacks::ring(king) & attacks::rook_lines(king),
            _ => attacks::steps(White, kind, king),
        };
        (nearest - self.occupied()).any() && (kind != Kind::Pawn || !self.has_pawn_on_file(Black, king))
    }
}

/// What the attacker's own king, if there is one, demands of a move.
struct KingGuard {
    king: Option<Square>,
    pinned: Bitboard,
    /// Where a piece other than the king must land to end a counter-check; all squares if none.
    cures: Bitboard,
}

impl KingGuard {
    #[inline(always)]
    fn new(position: &Position) -> Self {
        let Some(king) = position.king(Black) else {
            return Self { king: None, pinned: Bitboard::EMPTY, cures: Bitboard::ALL };
        };
        let cures = position
            .checkers(Black)
            .fold(Bitboard::ALL, |cures, checker| cures & (between(king, checker) | Bitboard::of(checker)));
        Self { king: Some(king), pinned: position.screens(king, White), cures }
    }

    #[inline(always)]
    fn restrict(&self, position: &Position, from: Square, reach: Bitboard) -> Bitboard {
        match self.king {
            None => reach,
            Some(king) if king == from => {
                let occupied = position.occupied() ^ Bitboard::of(king);
                let safe = reach.filter(|&to| position.attackers(to, White, occupied).is_empty());
                safe.fold(Bitboard::EMPTY, |all, to| all | Bitboard::of(to))
            }
            Some(king) if self.pinned.contains(from) => reach & self.cures & attacks::ray_through(king, from),
            Some(_) => reach & self.cures,
        }
    }
}
