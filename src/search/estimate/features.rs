//! What the estimating network sees of a position. Each feature is the index of a row of weights.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use crate::search::value::Bound;
use crate::shogi::{
    Check, Color, Defence, Hand, Kind, KingZone, Move, Origin, Position, Ring, Square, Threat,
    within_two_steps,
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
/// By the plies that a bound leaves, from 0 on: which of the horizons that is.
#[rustfmt::skip]
const HORIZON: [u8; 37] = [
    0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9,
];
const HORIZONS: usize = 10;
/// The outputs have weights of their own for each side to move, and for each horizon or else each place
/// of the king. Where every defence is mated in the end, only a horizon tells which one lasts.
pub(crate) const HEADS: usize = 2 * (KING_PLACES + HORIZONS);

/// The horizon of a search within `bound`, unless it is so far off that it hardly matters.
#[inline(always)]
pub(crate) fn horizon(bound: Bound) -> Option<usize> {
    HORIZON.get(bound.plies.max(0) as usize).map(|&horizon| horizon.into())
}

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

/// The features of the hands.
pub(crate) fn hands(position: &Position, mut add: impl FnMut(usize)) {
    let defender = position.hand(Color::White);
    add(BLOCKERS
        + Kind::IN_HAND.iter().map(|&kind| usize::from(defender.has(kind)) << kind.index()).sum::<usize>());
    Kind::IN_HAND.into_iter().for_each(|kind| add(held(position.hand(Color::Black), kind)));
}

impl View {
    pub(crate) fn new(king: Square) -> Self {
        Self { king, cells: &CELL[king.index()] }
    }

    fn king_place(self) -> usize {
        usize::from(self.king.file().min(10 - self.king.file()) - 1) * 9 + usize::from(self.king.rank() - 1)
    }

    #[inline(always)]
    pub(crate) fn head(self, attacker_to_move: bool, bound: Bound) -> usize {
        2 * horizon(bound).map_or_else(|| self.king_place(), |horizon| KING_PLACES + horizon)
            + usize::from(attacker_to_move)
    }

    fn place(self, kind: Kind, square: Square) -> usize {
        class(kind) * CELLS + usize::from(self.cells[square.index()])
    }

    fn piece(self, color: Color, kind: Kind, square: Square) -> usize {
        PIECE + color.index() * CLASSES * CELLS + self.place(kind, square)
    }

    /// Squares around the king, as one of 256 patterns.
    fn pattern(self, squares: Ring) -> usize {
        squares.pattern(self.king.file() > 5)
    }

    /// The features of the pieces on the board.
    #[inline(always)]
    pub(crate) fn board(self, position: &Position, mut add: impl FnMut(usize)) {
        let white = position.pieces(Color::White);
        for square in position.occupied() & position.in_sight_of(self.king) {
            let color = select_unpredictable(white.contains(square), Color::White, Color::Black);
            add(self.piece(color, position.kind_on(square), square));
        }
        add(KING + self.king_place());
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

    /// The features, but for the hands, of a position where the attacker is to move. It stops where
    /// one move decides.
    #[inline(always)]
    pub(crate) fn attack(self, position: &Position, mut add: impl FnMut(usize)) -> ControlFlow<Plain> {
        // These are the features of `board`. They are found on the way, which spares a loop.
        let zone = KingZone::seeing(
            position,
            #[inline(always)]
            |kind, square| add(self.piece(Color::Black, kind, square)),
        );
        let defence = Defence::seeing(
            &zone,
            #[inline(always)]
            |kind, square| add(self.piece(Color::White, kind, square)),
        );
        add(KING + self.king_place());
        let mut count = 0;
        // A line piece dropped farther off is much the same as at two squares.
        zone.checks(
            &defence,
            within_two_steps(self.king),
            #[inline(always)]
            |Check { mv, landing, threat }| {
                count += 1;
                if position.is_mate(mv, threat) {
                    return ControlFlow::Break(Plain::MatesBy(mv));
                }
                let takes = usize::from(position.kind_at(mv.to()).is_some());
                let source = select_unpredictable(threat.uncovers, 1, 2 * usize::from(!mv.is_drop()) + takes);
                let fate = select_unpredictable(threat.king_takes, 2, usize::from(threat.takers > 0));
                let sort = (class(landing) * 4 + source) * 3 + fate;
                add(NEXT_CHECK + (sort * 2 + usize::from(threat.distant)) * 4 + threat.flights.len().min(3));
                ControlFlow::Continue(())
            },
        )?;
        if count == 0 {
            return ControlFlow::Break(Plain::NoCheck);
        }
        add(CHECK_COUNT + count.min(MOST_CHECKS));
        add(OPEN + self.pattern(zone.open_squares()));
        add(GUARDED + self.pattern(zone.guarded_squares()));
        if position.checkers(Color::Black).any() {
            add(COUNTER_CHECK);
        }
        ControlFlow::Continue(())
    }
}

/// A result that one look at the attacker's checks shows.
pub(crate) enum Plain {
    NoCheck,
    MatesBy(Move),
}
