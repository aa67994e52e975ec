//! A valid position, and making moves in it.

use super::attacks::{self, ByMovement};
use super::lines::{between, lance_line};
use super::{Bitboard, Color, Hand, Kind, Move, Origin, Square, zobrist};

/// A valid shogi position, in which one king may be missing. It displays and parses as SFEN.
///
/// ```
/// let mut position: kanju::Position = "4k4/9/4P4/9/9/9/9/9/9 b G 1".parse()?;
/// position.play("G*5b".parse()?)?;
/// assert!(position.in_check() && position.legal_moves().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Position {
    colors: [Bitboard; 2],
    /// Pieces by how they move, indexed by the unpromoted kind that moves so. A horse is among
    /// the bishops and the kings, a tokin among the golds.
    movers: [Bitboard; 8],
    /// Covers the board and the turn, but not the hands.
    key: u64,
    hands: [Hand; 2],
    board: [Option<Kind>; Square::COUNT],
    kings: [Option<Square>; 2],
    turn: Color,
}

impl Clone for Position {
    /// Field by field: the whole is just too large for the compiler to copy without a call.
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { movers: std::array::from_fn(|index| self.movers[index]), ..*self }
    }
}

impl Position {
    pub(super) fn from_parts(
        pieces: impl Iterator<Item = (Square, Color, Kind)>,
        hands: [Hand; 2],
        turn: Color,
    ) -> Self {
        let mut position = Self {
            colors: [Bitboard::EMPTY; 2],
            movers: [Bitboard::EMPTY; 8],
            key: if turn == Color::White { zobrist::turn_passed(Color::Black) } else { 0 },
            hands,
            board: [None; Square::COUNT],
            kings: [None; 2],
            turn,
        };
        for (square, color, kind) in pieces {
            position.put(color, kind, square);
        }
        position
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The pieces that `color` holds.
    pub fn hand(&self, color: Color) -> Hand {
        self.hands[color.index()]
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.checkers(self.turn).any()
    }

    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    /// Tells apart the positions of one problem: the key, and the hands.
    pub(crate) fn id(&self) -> u64 {
        self.key ^ zobrist::mix(self.hand(Color::Black).bits().into())
    }

    /// Whether the board is its own reflection from left to right.
    pub(crate) fn is_symmetric(&self) -> bool {
        Square::all().all(|square| self.piece_at(square) == self.piece_at(square.mirrored()))
    }

    /// Where the king of `color` stands, if it has one.
    pub fn king(&self, color: Color) -> Option<Square> {
        self.kings[color.index()]
    }

    /// White's king, in a position that Black attacks.
    pub(crate) fn defending_king(&self) -> Square {
        debug_assert!(self.king(Color::White).is_some());
        self.king(Color::White).unwrap_or(Square::from_index(0))
    }

    pub(crate) fn kind_at(&self, square: Square) -> Option<Kind> {
        self.board[square.index()]
    }

    /// The kind on a square that is known to hold a piece. The last kind is the cheapest stand-in for none.
    #[inline(always)]
    pub(crate) fn kind_on(&self, square: Square) -> Kind {
        self.kind_at(square).unwrap_or(Kind::Dragon)
    }

    /// The piece on `square`, and its owner.
    pub fn piece_at(&self, square: Square) -> Option<(Color, Kind)> {
        let black = self.pieces(Color::Black).contains(square);
        Some((if black { Color::Black } else { Color::White }, self.kind_at(square)?))
    }

    pub(crate) fn pieces(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    pub(crate) fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    pub(super) fn movers(&self, like: Kind) -> Bitboard {
        self.movers[like.index()]
    }

    pub(super) fn sliders(&self) -> Bitboard {
        self.movers(Kind::Lance) | self.movers(Kind::Bishop) | self.movers(Kind::Rook)
    }

    /// The kind that makes `mv`, before any promotion.
    pub(crate) fn moving_kind(&self, mv: Move) -> Kind {
        match mv.origin() {
            Origin::Hand(kind) => kind,
            Origin::Board(from) => self.kind_on(from),
        }
    }

    /// The kind that stands on the target square after `mv`.
    pub(crate) fn landing_kind(&self, mv: Move) -> Kind {
        self.moving_kind(mv).promoted_if(mv.promotes())
    }

    pub(crate) fn has_pawn_on_file(&self, color: Color, square: Square) -> bool {
        (self.movers(Kind::Pawn) & self.pieces(color) & Bitboard::file_of(square)).any()
    }

    /// The sliders of `by` that would attack `square` on an empty board.
    #[inline(always)]
    pub(super) fn snipers(&self, square: Square, by: Color) -> Bitboard {
        (lance_line(!by, square) & self.movers(Kind::Lance)
            | attacks::bishop_lines(square) & self.movers(Kind::Bishop)
            | attacks::rook_lines(square) & self.movers(Kind::Rook))
            & self.pieces(by)
    }

    /// The pieces of `by` that attack `square`, were only `occupied` in the way.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let mut found = self.among(attacks::sources(by, square)) & self.pieces(by);
        for slider in (found & self.sliders()) - attacks::ring(square) {
            found ^= Bitboard::of(slider).only_if((between(square, slider) & occupied).any());
        }
        found
    }

    /// The pieces that stand on one of the `squares` for their way of moving.
    #[inline(always)]
    pub(super) fn among(&self, squares: &ByMovement) -> Bitboard {
        let mut found = Bitboard::EMPTY;
        for (&movers, &squares) in self.movers.iter().zip(&squares.0) {
            found |= movers & squares;
        }
        found
    }

    /// The pieces that check the king of `color`.
    #[inline(always)]
    pub(crate) fn checkers(&self, color: Color) -> Bitboard {
        match self.king(color) {
            Some(king) => self.attackers(king, !color, self.occupied()),
            None => Bitboard::EMPTY,
        }
    }

    /// The pieces of either colour that alone stand between `king` and a slider of `by`.
    #[inline(always)]
    pub(crate) fn screens(&self, king: Square, by: Color) -> Bitboard {
        let blockers =
            self.snipers(king, by).into_iter().map(|sniper| between(king, sniper) & self.occupied());
        blockers.filter(|set| !set.has_several()).fold(Bitboard::EMPTY, |all, set| all | set)
    }

    #[inline(always)]
    fn toggle(&mut self, color: Color, kind: Kind, square: Square) {
        const MOVES_LIKE: [u8; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 4, 5];
        let bit = Bitboard::of(square);
        self.colors[color.index()] ^= bit;
        self.movers[usize::from(MOVES_LIKE[kind.index()] & 7)] ^= bit;
        if matches!(kind, Kind::Horse | Kind::Dragon) {
            self.movers[Kind::King.index()] ^= bit;
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, color: Color, kind: Kind, square: Square) {
        self.toggle(color, kind, square);
        self.board[square.index()] = Some(kind);
        self.key = self.key.wrapping_add(zobrist::piece(color, kind, square));
        if kind == Kind::King {
            self.kings[color.index()] = Some(square);
        }
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, color: Color, kind: Kind, square: Square) {
        self.toggle(color, kind, square);
        self.board[square.index()] = None;
        self.key = self.key.wrapping_sub(zobrist::piece(color, kind, square));
    }

    pub(super) fn give_turn_back(&mut self) {
        self.turn = !self.turn;
        self.key = self.key.wrapping_sub(zobrist::turn_passed(self.turn));
    }

    pub(super) fn holding(mut self, color: Color, hand: Hand) -> Self {
        self.hands[color.index()] = hand;
        self
    }

    /// The position after `mv`, which must follow the piece's movement and take no king.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    /// As [`Position::after`], in place. The search uses it, because the compiler copies what `after` returns.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) {
        let mover = self.turn;
        let to = mv.to();
        let kind = self.moving_kind(mv);
        let mut hand = self.hand(mover);
        match mv.origin() {
            Origin::Hand(_) => hand = hand.minus(kind),
            Origin::Board(from) => self.lift(mover, kind, from),
        }
        if let Some(captured) = self.kind_at(to) {
            self.lift(!mover, captured, to);
            hand = hand.plus(captured);
        }
        self.put(mover, kind.promoted_if(mv.promotes()), to);
        self.hands[mover.index()] = hand;
        self.key = self.key.wrapping_add(zobrist::turn_passed(mover));
        self.turn = !mover;
    }

    pub(crate) fn after_line(&self, line: &[Move]) -> Self {
        line.iter().fold(self.clone(), |position, &mv| position.after(mv))
    }

    /// The key and the mover's hand after `mv`, without making it.
    #[inline(always)]
    pub(crate) fn key_after(&self, mover: Color, mv: Move) -> (u64, Hand) {
        let to = mv.to();
        let arrival = zobrist::piece(mover, self.landing_kind(mv), to);
        let mut key = self.key.wrapping_add(arrival).wrapping_add(zobrist::turn_passed(mover));
        let mut hand = self.hand(mover);
        match mv.origin() {
            Origin::Hand(kind) => hand = hand.minus(kind),
            Origin::Board(from) => {
                key = key.wrapping_sub(zobrist::piece(mover, self.moving_kind(mv), from));
            }
        }
        if let Some(captured) = self.kind_at(to) {
            key = key.wrapping_sub(zobrist::piece(!mover, captured, to));
            hand = hand.plus(captured);
        }
        (key, hand)
    }

    /// The hand-back position: Black makes `capture`, taking the piece that just played `block`,
    /// but does not gain it. A dropped blocker returns to White; a moved one leaves play.
    pub(crate) fn after_hand_back(&self, block: Move, capture: Move) -> Self {
        let mut next = self.after(capture);
        let blocker = self.kind_at(block.to()).unwrap_or(Kind::Pawn);
        next.hands[Color::Black.index()] = self.hand(Color::Black);
        if block.is_drop() {
            next.hands[Color::White.index()] = self.hand(Color::White).plus(blocker);
        } else {
            next.key = next.key.wrapping_add(zobrist::out_of_play(blocker));
        }
        next
    }

    /// The same position, with Black's piece on `square` in White's hand. That may uncover a check on either king.
    pub(crate) fn with_piece_given_up(&self, square: Square) -> Self {
        let mut next = self.clone();
        let kind = self.kind_on(square);
        next.lift(Color::Black, kind, square);
        next.hands[Color::White.index()] = self.hand(Color::White).plus(kind);
        next
    }

    /// With White to move: the hand-back position's key, for any drop that Black takes by `capture`.
    pub(crate) fn key_after_hand_back(&self, capture: Move) -> u64 {
        self.key_after(Color::Black, capture).0.wrapping_add(zobrist::turn_passed(Color::White))
    }

    /// The same position, fit to share a table with `model` although other pieces are out of play.
    pub(crate) fn keyed_beside(&self, model: &Self) -> Self {
        let marks = |position: &Self| {
            let missing = position.missing_pieces().iter();
            let marks = missing.map(|(kind, count)| zobrist::out_of_play(kind).wrapping_mul(count.into()));
            marks.fold(0, u64::wrapping_add)
        };
        Self { key: self.key.wrapping_add(marks(self)).wrapping_sub(marks(model)), ..self.clone() }
    }

    /// The same position with Black holding `hand`, and White the rest of what they both held.
    pub(crate) fn with_black_hand(&self, hand: Hand) -> Self {
        let [black, white] = self.hands;
        let surplus = Kind::IN_HAND.iter().fold(white, |white, &kind| {
            white.with(kind, white.count(kind) + black.count(kind) - hand.count(kind))
        });
        Self { hands: [hand, surplus], ..self.clone() }
    }
}
