//! Black's legal checks.

use std::ops::ControlFlow;

use super::attacks::{self, attacks, living_squares};
use super::lines::{between, ray_through};
use super::threat::Defence;
use super::{Bitboard, Color::*, Kind, KingZone, Move, MoveList, Position, Square, Threat, ranges};

#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub(crate) mv: Move,
    /// The kind that stands on the target square after it.
    pub(crate) landing: Kind,
    pub(crate) threat: Threat,
}

impl KingZone<'_> {
    /// Gives `visit` each of Black's legal checks, until it breaks off. Of the drops it gets only those
    /// within `range`, unless they answer a check.
    #[inline(always)]
    pub(crate) fn checks<T>(
        &self,
        defence: &Defence,
        range: Bitboard,
        mut visit: impl FnMut(Check) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let position = self.position;
        debug_assert_eq!(position.turn(), Black);
        let king = self.around.king;
        let occupied = position.occupied();
        let diagonals = attacks(White, Kind::Bishop, king, occupied);
        let straights = attacks(White, Kind::Rook, king, occupied);
        // Of the squares that a piece would check from on an empty board, those with a clear way.
        let clear = diagonals | straights | attacks::steps(White, Kind::Knight, king);
        // A piece that checks has a move, so none of these squares is dead.
        let checking_squares = |kind: Kind| ranges::checking_squares(kind, king) & clear;
        let guard = KingGuard::new(position);
        let ours = position.pieces(Black);
        let zone = Bitboard::promotion_zone(Black);

        for from in ours & (self.screens | position.among(ranges::checking_origins(king))) {
            let kind = position.kind_on(from);
            let attacked = attacks(Black, kind, from, occupied);
            let reach = guard.restrict(position, from, attacked - ours);
            let mut plain = reach & checking_squares(kind);
            let mut uncovering = Bitboard::EMPTY;
            if self.screens.contains(from) {
                uncovering = reach - ray_through(king, from);
                plain |= uncovering & living_squares(Black, kind);
            }
            let promoted = kind.promoted();
            let promoting = promoted.map_or(Bitboard::EMPTY, |promoted| {
                let checking = reach & checking_squares(promoted) | uncovering;
                if zone.contains(from) { checking } else { checking & zone }
            });
            if (plain | promoting).is_empty() {
                continue;
            }
            let guarded = self.guarded_without(from, attacked);
            for to in promoting {
                let landing = promoted.unwrap_or(kind);
                let threat = defence.threat(self, guarded, landing, to, uncovering.contains(to));
                visit(Check { mv: Move::board(from, to, true), landing, threat })?;
            }
            for to in plain {
                let threat = defence.threat(self, guarded, kind, to, uncovering.contains(to));
                visit(Check { mv: Move::board(from, to, false), landing: kind, threat })?;
            }
        }

        let room = if guard.cures == Bitboard::ALL { range } else { guard.cures } - occupied;
        for kind in position.hand(Black).kinds() {
            for to in checking_squares(kind) & room {
                if kind != Kind::Pawn || self.may_drop_checking_pawn(to) {
                    let threat = defence.threat(self, self.guarded_squares(), kind, to, false);
                    visit(Check { mv: Move::drop(kind, to), landing: kind, threat })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn may_drop_checking_pawn(&self, to: Square) -> bool {
        // The pawn attacks nothing but the king, so a square that the king could step to stays open.
        !self.position.has_pawn_on_file(Black, to)
            && (self.open_squares().any() || self.position.has_evasion_after(Move::drop(Kind::Pawn, to)))
    }
}

impl Position {
    /// Gives `visit` each of Black's legal checks, until it breaks off.
    #[inline(always)]
    pub(crate) fn checks<T>(&self, visit: impl FnMut(Check) -> ControlFlow<T>) -> ControlFlow<T> {
        if self.king(White).is_none() {
            return ControlFlow::Continue(());
        }
        let zone = KingZone::new(self);
        zone.checks(&Defence::seeing(&zone, |_, _| {}), Bitboard::ALL, visit)
    }

    #[inline(always)]
    pub(crate) fn each_check(&self, mut visit: impl FnMut(Check)) {
        let _: ControlFlow<()> = self.checks(
            #[inline(always)]
            |check| {
                visit(check);
                ControlFlow::Continue(())
            },
        );
    }

    pub(crate) fn all_checks(&self) -> MoveList {
        let mut list = MoveList::new();
        self.each_check(|check| list.push(check.mv));
        list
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
            .into_iter()
            .fold(Bitboard::ALL, |cures, checker| cures & (between(king, checker) | Bitboard::of(checker)));
        Self { king: Some(king), pinned: position.screens(king, White), cures }
    }

    #[inline(always)]
    fn restrict(&self, position: &Position, from: Square, reach: Bitboard) -> Bitboard {
        match self.king {
            None => reach,
            Some(king) if king == from => {
                let occupied = position.occupied() ^ Bitboard::of(king);
                let safe = reach.into_iter().filter(|&to| position.attackers(to, White, occupied).is_empty());
                safe.fold(Bitboard::EMPTY, |all, to| all | Bitboard::of(to))
            }
            Some(king) if self.pinned.contains(from) => reach & self.cures & ray_through(king, from),
            Some(_) => reach & self.cures,
        }
    }
}
