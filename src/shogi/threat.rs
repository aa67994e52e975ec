//! The replies that a check leaves, worked out without making the move.

use super::attacks::{self, slider_attacks};
use super::ring::Ring;
use super::{Bitboard, Color::*, Kind, KingZone, Move, Position, Square, ranges};

/// It may overlook a reply, but never claims one that is not there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Threat {
    /// Squares that the king can flee to.
    pub(crate) flights: Ring,
    /// Whether the king can take the piece that moved.
    pub(crate) king_takes: bool,
    /// How many other pieces attack it, counted up to two. A piece that might be pinned is left out.
    pub(crate) takers: u8,
    /// Whether it checks from a distance, or uncovers a check.
    pub(crate) distant: bool,
    pub(crate) uncovers: bool,
    /// Whether the defender has a reply other than a block, which might be futile.
    pub(crate) is_answered: bool,
}

/// The squares that White's pieces attack, but for the king, those that might be pinned, and the
/// short-range ones far from the king.
pub(crate) struct Defence {
    once: Bitboard,
    twice: Bitboard,
}

impl Defence {
    /// Gives `see` each white piece [in sight](Position::in_sight_of) of the king.
    #[inline(always)]
    pub(crate) fn seeing(zone: &KingZone, mut see: impl FnMut(Kind, Square)) -> Self {
        let position = zone.position;
        let [mut once, mut twice] = [Bitboard::EMPTY; 2];
        let mut add = |from: Square, reach: Bitboard| {
            if !zone.pin_lines.contains(from) {
                twice |= once & reach;
                once |= reach;
            }
        };
        let theirs = position.pieces(White);
        for from in (theirs & ranges::within_three_steps(zone.around.king)) - position.sliders() {
            see(position.kind_on(from), from);
            add(from, attacks::steps(White, position.kind_on(from), from));
        }
        for from in theirs & position.sliders() {
            see(position.kind_on(from), from);
            add(from, slider_attacks(White, position.kind_on(from), from, position.occupied()));
        }
        Self { once, twice }
    }

    /// The threat of a check that brings `landing` to `to`, while Black's other pieces attack at most `guarded`.
    #[inline(always)]
    pub(super) fn threat(
        &self,
        zone: &KingZone,
        guarded: Ring,
        landing: Kind,
        to: Square,
        uncovers: bool,
    ) -> Threat {
        let around = zone.around;
        let target = around.only(to);
        let steps = (zone.room | target) - guarded - around.cover(landing, to);
        Threat {
            flights: steps - target,
            king_takes: (steps & target).any(),
            takers: u8::from(self.once.contains(to)) + u8::from(self.twice.contains(to)),
            distant: around.is_distant(to),
            uncovers,
            is_answered: steps.any() | self.once.contains(to) & !uncovers,
        }
    }
}

impl Position {
    /// Whether `check` mates at once. Its threat rules out nearly every check without making it.
    #[inline(always)]
    pub(crate) fn is_mate(&self, check: Move, threat: Threat) -> bool {
        // A gold may be dropped on any square.
        let is_blocked = threat.distant & !threat.uncovers & self.hand(White).has(Kind::Gold);
        !(threat.is_answered | is_blocked) && !self.has_evasion_after(check)
    }
}
