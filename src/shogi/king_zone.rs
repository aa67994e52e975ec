//! Black's hold on the squares around White's king.

use super::attacks::slider_attacks;
use super::lines::between;
use super::ring::{Around, Ring};
use super::{Bitboard, Color::*, Kind, Position, Square, ranges};

pub(crate) struct KingZone<'a> {
    pub(super) position: &'a Position,
    pub(super) around: Around,
    /// The squares around the king that hold no white piece.
    pub(super) room: Ring,
    /// Those that Black attacks at least once, and at least twice.
    once: Ring,
    twice: Ring,
    /// Where a piece may stand in the way of a black slider that points at the zone.
    slider_paths: Bitboard,
    /// The squares between the king and the black sliders that are aimed at it.
    pub(super) pin_lines: Bitboard,
    /// The pieces of either colour that stand alone on such a line.
    pub(super) screens: Bitboard,
}

impl Position {
    /// A hash of which squares near White's king each side holds.
    #[inline(always)]
    pub(crate) fn neighbourhood_key(&self) -> u64 {
        let king = self.defending_king();
        let near = ranges::within_three_steps(king);
        let fold = |set: Bitboard| (set & near).bits() as u64 ^ ((set & near).bits() >> 40) as u64;
        let ours = fold(self.pieces(Black)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        super::mix(ours ^ fold(self.pieces(White)) ^ (king.index() as u64) << 56)
    }

    /// The squares up to three steps from `king`, and those of the sliders farther off.
    #[inline(always)]
    pub(crate) fn in_sight_of(&self, king: Square) -> Bitboard {
        ranges::within_three_steps(king) | self.sliders()
    }
}

impl<'a> KingZone<'a> {
    #[inline(always)]
    pub(crate) fn new(position: &'a Position) -> Self {
        let king = position.defending_king();
        let [straight, diagonal] = ranges::lines_through_ring(king);
        let bishops = position.movers(Kind::Bishop);
        let pointing = (position.sliders() - bishops) & straight | bishops & diagonal;
        Self::of(position, ranges::striking_range(king), pointing, |_, _| {})
    }

    /// As [`KingZone::new`], and gives `see` each black piece [in sight](Position::in_sight_of) of the king.
    #[inline(always)]
    pub(crate) fn seeing(position: &'a Position, see: impl FnMut(Kind, Square)) -> Self {
        Self::of(position, ranges::within_three_steps(position.defending_king()), position.sliders(), see)
    }

    /// Of Black's pieces it looks at the sliders that are `pointing` and at the others that are `near`.
    #[inline(always)]
    fn of(
        position: &'a Position,
        near: Bitboard,
        pointing: Bitboard,
        mut see: impl FnMut(Kind, Square),
    ) -> Self {
        let king = position.defending_king();
        let around = Around::of(king);
        // The king cannot hide behind itself.
        let occupied = position.occupied() ^ Bitboard::of(king);
        let [mut once, mut twice] = [Ring::EMPTY; 2];
        let [mut slider_paths, mut pin_lines, mut screens] = [Bitboard::EMPTY; 3];
        let mut add = |reach: Ring| {
            twice |= once & reach;
            once |= reach;
        };
        let ours = position.pieces(Black);
        for from in (ours & near) - position.sliders() {
            let kind = position.kind_on(from);
            see(kind, from);
            add(around.cover(kind, from));
        }
        for from in ours & pointing {
            let kind = position.kind_on(from);
            see(kind, from);
            let reach = slider_attacks(Black, kind, from, occupied);
            let near = around.within(reach);
            let unhindered = around.cover(kind, from) & around.all;
            add(near);
            if near != unhindered {
                slider_paths |= reach;
            }
            if (unhindered & Ring::KING).any() {
                let line = between(king, from);
                pin_lines |= line;
                screens |= (line & occupied).only_if(!(line & occupied).has_several());
            }
        }
        let room = around.all - around.within(position.pieces(White));
        let once = once & (around.all - Ring::KING);
        Self { position, around, room, once, twice, slider_paths, pin_lines, screens }
    }

    /// The squares that the king could step to now.
    pub(crate) fn open_squares(&self) -> Ring {
        self.room - self.once
    }

    /// The squares around the king that Black attacks.
    pub(crate) fn guarded_squares(&self) -> Ring {
        self.once
    }

    /// The most that Black's other pieces attack, once the one that attacks `reach` has left `from`.
    #[inline(always)]
    pub(super) fn guarded_without(&self, from: Square, reach: Bitboard) -> Ring {
        let position = self.position;
        let around = self.around;
        let mut guarded = self.once - (around.within(reach) - self.twice);
        if self.slider_paths.contains(from) {
            // Only the sliders that the piece stood in front of can gain squares.
            let occupied = position.occupied() ^ Bitboard::of(around.king) ^ Bitboard::of(from);
            for slider in position.snipers(from, Black) {
                guarded |= around.within(slider_attacks(Black, position.kind_on(slider), slider, occupied));
            }
        }
        guarded
    }
}
