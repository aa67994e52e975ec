//! What a check does to the squares around White's king, worked out without making the move.

use super::attacks::{self, attacks};
use super::{Bitboard, Color::*, Kind, Move, Origin, Position, Square, ranges};

/// Black's hold on the squares around White's king.
pub(crate) struct KingZone<'a> {
    position: &'a Position,
    king: Square,
    ring: Bitboard,
    /// Without the king, which cannot hide behind itself.
    occupied: Bitboard,
    /// The squares around the king that Black attacks at least once, and at least twice.
    once: Bitboard,
    twice: Bitboard,
    /// Where a piece may stand in the way of a black slider that points at the zone.
    slider_paths: Bitboard,
    /// The squares between the king and the black sliders in line with it.
    pin_lines: Bitboard,
}

/// The replies that a check leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    /// Squares that the king can surely flee to. There may be more where a line is cut.
    pub(crate) flights: Bitboard,
    /// Whether the king can surely take the piece that moved.
    pub(crate) king_takes: bool,
    /// How many other pieces attack it, counted up to two. They may be pinned.
    pub(crate) takers: u8,
    /// Whether it checks from a distance, or uncovers a check.
    pub(crate) distant: bool,
    pub(crate) uncovers: bool,
    /// Whether the defender surely has a reply other than a block, which might be futile.
    pub(crate) is_answered: bool,
}

impl Position {
    /// A hash of which squares near White's king each side holds.
    #[inline(always)]
    pub(crate) fn neighbourhood_key(&self) -> u64 {
        let king = self.defending_king();
        let near = ranges::within_three_steps(king);
        let fold = |set: Bitboard| (set & near).0 as u64 ^ ((set & near).0 >> 40) as u64;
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
        let ring = attacks::ring(king);
        let occupied = position.occupied() ^ Bitboard::of(king);
        let [mut once, mut twice, mut slider_paths, mut pin_lines] = [Bitboard::EMPTY; 4];
        let mut add = |reach: Bitboard| {
            twice |= once & reach;
            once |= reach & ring;
        };
        let kind_at = |from| position.kind_at(from).unwrap_or(Kind::Pawn);
        let ours = position.pieces(Black);
        let sliders = position.sliders();
        for from in (ours & ranges::striking_range(king)) - sliders {
            add(attacks::steps(Black, kind_at(from), from));
        }
        let [straight, diagonal] = ranges::lines_through_ring(king);
        let pointing =
            (sliders - position.movers(Kind::Bishop)) & straight | position.movers(Kind::Bishop) & diagonal;
        for from in ours & pointing {
            let reach = attacks(Black, kind_at(from), from, occupied);
            add(reach);
            slider_paths |= reach;
            pin_lines |= attacks::between(king, from);
        }
        Self { position, king, ring, occupied, once, twice, slider_paths, pin_lines }
    }

    /// The squares that the king could step to now.
    pub(crate) fn open_squares(&self) -> Bitboard {
        self.ring - self.once - self.position.pieces(White)
    }

    /// The squares around the king that Black attacks.
    pub(crate) fn guarded_squares(&self) -> Bitboard {
        self.once
    }

    /// The squares that the king can surely step to after `check`, and whether that uncovers another.
    #[inline(always)]
    fn king_moves(&self, check: Move) -> (Bitboard, bool) {
        let position = self.position;
        let to = check.to();
        let target = Bitboard::of(to);
        let room = self.ring - (position.pieces(White) - target);
        let mut occupied = self.occupied | target;
        let mut uncovers = false;
        let unguarded = match check.origin() {
            Origin::Hand(_) => room - self.once,
            Origin::Board(from) => {
                let origin = Bitboard::of(from);
                let kind = position.moving_kind(check);
                // What the piece alone guarded. Only for a slider can something be in the way.
                let mut released = attacks::unhindered(kind, from) & room & (self.once - self.twice);
                if (position.sliders() & origin).any() & released.any() {
                    released = attacks(Black, kind, from, self.occupied);
                }
                let unguarded = room - self.twice - (self.once - released);
                occupied ^= origin;
                if self.slider_paths.contains(from) {
                    // Only the sliders that the piece stood in front of can gain squares.
                    let mut opened = Bitboard::EMPTY;
                    for slider in position.snipers(from, Black) {
                        opened |=
                            attacks(Black, position.kind_at(slider).unwrap_or(Kind::Pawn), slider, occupied);
                    }
                    uncovers = opened.contains(self.king);
                    unguarded - opened
                } else {
                    unguarded
                }
            }
        };
        (unguarded - attacks::unhindered(position.landing_kind(check), to), uncovers)
    }

    /// The pieces besides the king that attack the piece that made `check`.
    #[inline(always)]
    fn takers(&self, check: Move) -> Bitboard {
        let occupied = match check.origin() {
            Origin::Hand(_) => self.position.occupied(),
            Origin::Board(from) => self.position.occupied() ^ Bitboard::of(from),
        };
        self.position.attackers(check.to(), White, occupied) - Bitboard::of(self.king)
    }

    /// A single checker can be taken by any piece that no slider could pin.
    #[inline(always)]
    fn is_surely_taken(&self, takers: Bitboard, uncovers: bool) -> bool {
        (takers - self.pin_lines).any() & !uncovers
    }

    /// [`Threat::is_answered`] alone, which is quicker.
    #[inline(always)]
    pub(crate) fn is_answered(&self, check: Move) -> bool {
        let (steps, uncovers) = self.king_moves(check);
        steps.any() || self.is_surely_taken(self.takers(check), uncovers)
    }

    /// Black must be to move.
    #[inline(always)]
    pub(crate) fn threat(&self, check: Move) -> Threat {
        let (steps, uncovers) = self.king_moves(check);
        let takers = self.takers(check);
        let to = check.to();
        Threat {
            flights: steps - Bitboard::of(to),
            king_takes: steps.contains(to),
            takers: u8::from(takers.any()) + u8::from(takers.has_several()),
            distant: attacks::between(self.king, to).any(),
            uncovers,
            is_answered: steps.any() | self.is_surely_taken(takers, uncovers),
        }
    }

    /// Whether `check` mates at once. The threat rules out nearly every check without making it.
    #[inline(always)]
    pub(crate) fn is_mate(&self, check: Move, threat: Threat) -> bool {
        // A gold may be dropped on any square.
        let is_blocked = threat.distant & !threat.uncovers & self.position.hand(White).has(Kind::Gold);
        !(threat.is_answered | is_blocked) && !self.position.after(check).has_evasion()
    }
}
