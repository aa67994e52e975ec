//! What the estimating network sees of a position. Each feature is the index of a row of weights.

use crate::shogi::{
    Bitboard, Color, Hand, Kind, KingZone, Move, Origin, Position, Square, Threat, within_two_steps,
};

/// Places relative to the defending king: the 8 around it, the rest of the 7 by 7 block, and for
/// those farther off, the direction and how nearly they line up with it.
const CELLS: usize = 8 + 49 + 28;
/// Kinds that move alike share a class.
const CLASSES: usize = 10;
const CLASS: [u8; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9];
const KING_PLACES: usize = 45;
const MOST_HELD: usize = 5;
const MOST_CHECKS: usize = 31;

const PIECE: usize = 0;
const KING: usize = PIECE + 2 * CLASSES * CELLS;
const HELD: usize = KING + KING_PLACES;
const CHECKER: usize = HELD + 8 * (MOST_HELD + 1);
const TAKERS: usize = CHECKER + CLASSES * CELLS;
const FLIGHTS: usize = TAKERS + CLASSES * 24;
const OPEN: usize = FLIGHTS + 256;
const GUARDED: usize = OPEN + 256;
const COUNTER_CHECK: usize = GUARDED + 256;
const CHECK_COUNT: usize = COUNTER_CHECK + 1;
/// Each check that the attacker has: its piece, source, fate, distance and the flights it leaves.
const NEXT_CHECK: usize = CHECK_COUNT + MOST_CHECKS + 1;
/// The set of kinds that the defender could block with.
const BLOCKERS: usize = NEXT_CHECK + CLASSES * 4 * 3 * 2 * 4;
pub(crate) const FEATURES: usize = BLOCKERS + 128;
/// The outputs have weights of their own for each side to move and each place of the king.
pub(crate) const HEADS: usize = 2 * KING_PLACES;

const fn cell(across: i8, along: i8) -> u8 {
    let wide = across.abs();
    let tall = along.abs();
    let right = (across > 0) as i8;
    let below = (along > 0) as i8;
    let quadrant = right * 2 + below;
    let around = (across + 1) * 3 + along + 1;
    (match () {
        () if wide <= 1 && tall <= 1 => around - (around > 4) as i8,
        () if wide <= 3 && tall <= 3 => 8 + (across + 3) * 7 + along + 3,
        () if wide <= 1 => 57 + (across + 1) * 2 + below,
        () if tall <= 1 => 63 + (along + 1) * 2 + right,
        () if (wide - tall).abs() <= 2 => 69 + ((wide - tall).signum() + 1) * 4 + quadrant,
        () => 81 + quadrant,
    }) as u8
}

/// By the king's square. The board is mirrored so that the king is always on the same half.
static CELL: [[u8; Square::COUNT]; Square::COUNT] = {
    let mut table = [[0; Square::COUNT]; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT * Square::COUNT {
        let king = Square::from_index(index / Square::COUNT);
        let square = Square::from_index(index % Square::COUNT);
        let across = (square.file() as i8 - king.file() as i8) * if king.file() > 5 { -1 } else { 1 };
        table[king.index()][square.index()] = cell(across, square.rank() as i8 - king.rank() as i8);
        index += 1;
    }
    table
};

/// The board as seen from the defending king.
#[derive(Clone, Copy)]
pub(crate) struct View {
    king: Square,
    cells: &'static [u8; Square::COUNT],
}

fn class(kind: Kind) -> usize {
    CLASS[kind.index()].into()
}

fn held(hand: Hand, kind: Kind) -> usize {
    HELD + kind.unpromoted().index() * (MOST_HELD + 1) + MOST_HELD.min(hand.count(kind) as usize)
}

impl View {
    pub(crate) fn new(king: Square) -> Self {
        Self { king, cells: &CELL[king.index()] }
    }

    fn king_place(self) -> usize {
        usize::from(self.king.file().min(10 - self.king.file()) - 1) * 9 + usize::from(self.king.rank() - 1)
    }

    pub(crate) fn head(self, attacker_to_move: bool) -> usize {
        2 * self.king_place() + usize::from(attacker_to_move)
    }

    fn place(self, kind: Kind, square: Square) -> usize {
        class(kind) * CELLS + usize::from(self.cells[square.index()])
    }

    fn piece(self, color: Color, kind: Kind, square: Square) -> usize {
        PIECE + color.index() * CLASSES * CELLS + self.place(kind, square)
    }

    /// Squares around the king, as one of 256 patterns.
    fn pattern(self, squares: Bitboard) -> usize {
        let [right, middle, left] = squares.around(self.king);
        let (inner, outer) = if self.king.file() > 5 { (left, right) } else { (right, left) };
        inner | (middle & 1) << 3 | (middle & 4) << 2 | outer << 5
    }

    /// The features of the pieces on the board and in the attacker's hand.
    #[inline(always)]
    pub(crate) fn material(self, position: &Position, mut add: impl FnMut(usize)) {
        let in_sight = position.in_sight_of(self.king);
        for color in Color::BOTH {
            for square in position.pieces(color) & in_sight {
                add(self.piece(color, position.kind_at(square).unwrap_or(Kind::Pawn), square));
            }
        }
        add(KING + self.king_place());
        let defender = position.hand(Color::White);
        add(BLOCKERS
            + Kind::IN_HAND
                .iter()
                .map(|&kind| usize::from(defender.has(kind)) << kind.index())
                .sum::<usize>());
        Kind::IN_HAND.into_iter().for_each(|kind| add(held(position.hand(Color::Black), kind)));
    }

    /// What `check` adds to the material features (`true`) and takes from them (`false`).
    #[inline(always)]
    pub(crate) fn check(
        self,
        position: &Position,
        check: Move,
        threat: Threat,
        mut change: impl FnMut(usize, bool),
    ) {
        let to = check.to();
        let kind = position.landing_kind(check);
        let hand = position.hand(Color::Black);
        match check.origin() {
            Origin::Hand(kind) => {
                change(held(hand, kind), false);
                change(held(hand.minus(kind), kind), true);
            }
            Origin::Board(from) if position.in_sight_of(self.king).contains(from) => {
                change(self.piece(Color::Black, position.moving_kind(check), from), false);
            }
            Origin::Board(_) => {}
        }
        if let Some(captured) = position.kind_at(to) {
            if position.in_sight_of(self.king).contains(to) {
                change(self.piece(Color::White, captured, to), false);
            }
            change(held(hand, captured), false);
            change(held(hand.plus(captured), captured), true);
        }
        let flags = usize::from(threat.king_takes) * 4
            + usize::from(threat.distant) * 2
            + usize::from(threat.uncovers);
        change(self.piece(Color::Black, kind, to), true);
        change(CHECKER + self.place(kind, to), true);
        change(TAKERS + class(kind) * 24 + usize::from(threat.takers) * 8 + flags, true);
        change(FLIGHTS + self.pattern(threat.flights), true);
    }

    /// The features, besides material, of a position where the attacker has `checks`. It stops at
    /// a check that mates, and returns it.
    #[inline(always)]
    pub(crate) fn threats(
        self,
        position: &Position,
        checks: &[Move],
        mut add: impl FnMut(usize),
    ) -> Option<Move> {
        let zone = KingZone::new(position);
        let near = within_two_steps(self.king);
        for &check in checks.iter().take(MOST_CHECKS) {
            // A line piece dropped farther off is much the same as at two squares.
            if check.is_drop() & !near.contains(check.to()) {
                continue;
            }
            let threat = zone.threat(check);
            if zone.is_mate(check, threat) {
                return Some(check);
            }
            let takes = usize::from(position.kind_at(check.to()).is_some());
            let source = usize::from(!check.is_drop()) * if threat.uncovers { 1 } else { 2 + takes };
            let fate = if threat.king_takes { 2 } else { usize::from(threat.takers > 0) };
            let sort = (class(position.landing_kind(check)) * 4 + source) * 3 + fate;
            add(NEXT_CHECK + (sort * 2 + usize::from(threat.distant)) * 4 + threat.flights.len().min(3));
        }
        add(CHECK_COUNT + checks.len().min(MOST_CHECKS));
        add(OPEN + self.pattern(zone.open_squares()));
        add(GUARDED + self.pattern(zone.guarded_squares()));
        if position.checkers(Color::Black).any() {
            add(COUNTER_CHECK);
        }
        None
    }
}
