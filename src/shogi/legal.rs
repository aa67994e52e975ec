//! Every legal move, for either colour, straight from the rules.
//!
//! This is the plain generator behind input checking and the proof checker. The search has its
//! own, so a fault in one shows up against the other.

use super::attacks::{attacks, living_squares};
use super::{Bitboard, Kind, Move, Origin, Position};

/// A move that the rules do not allow, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {mv}: {reason}")]
pub struct IllegalMove {
    mv: Move,
    reason: &'static str,
}

impl Position {
    /// Every legal move of the side to move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.candidates().filter(|&mv| self.objection(mv).is_none()).collect()
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is illegal; the position is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if let Some(reason) = self.objection(mv) {
            return Err(IllegalMove { mv, reason });
        }
        *self = self.after(mv);
        Ok(())
    }

    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        self.objection(mv).is_none()
    }

    pub(super) fn has_legal_move(&self) -> bool {
        self.candidates().any(|mv| self.is_legal(mv))
    }

    fn candidates(&self) -> impl Iterator<Item = Move> + '_ {
        let moves = self.pieces(self.turn()).flat_map(|from| {
            let kind = self.kind_at(from).unwrap_or(Kind::Pawn);
            let reach = attacks(self.turn(), kind, from, self.occupied());
            reach.flat_map(move |to| [true, false].map(|promotes| Move::board(from, to, promotes)))
        });
        let empty = Bitboard::ALL - self.occupied();
        let held = self.hand(self.turn()).iter();
        moves.chain(held.flat_map(move |(kind, _)| empty.map(move |to| Move::drop(kind, to))))
    }

    /// The rule that `mv` breaks, if any.
    fn objection(&self, mv: Move) -> Option<&'static str> {
        let (us, to) = (self.turn(), mv.to());
        match mv.origin() {
            Origin::Hand(kind) if !self.hand(us).has(kind) => return Some("no such piece in hand"),
            Origin::Hand(_) if self.occupied().contains(to) => return Some("the square is taken"),
            Origin::Hand(Kind::Pawn) if self.has_pawn_on_file(us, to) => {
                return Some("two pawns on a file");
            }
            Origin::Hand(_) => {}
            Origin::Board(from) => {
                let Some((_, kind)) = self.piece_at(from).filter(|&(color, _)| color == us) else {
                    return Some("the side to move has no piece there");
                };
                if !(attacks(us, kind, from, self.occupied()) - self.pieces(us)).contains(to) {
                    return Some("the piece cannot move there");
                }
                let in_zone = from.rank_for(us).min(to.rank_for(us)) <= 3;
                if mv.promotes() && !(in_zone && kind.promoted().is_some()) {
                    return Some("the piece cannot promote");
                }
            }
        }
        if !living_squares(us, self.landing_kind(mv)).contains(to) {
            return Some("the piece could never move again");
        }
        let next = self.after(mv);
        if next.checkers(us).any() {
            return Some("it leaves the king in check");
        }
        let pawn_check = mv.origin() == Origin::Hand(Kind::Pawn) && next.in_check();
        (pawn_check && !next.has_legal_move()).then_some("mate by a dropped pawn")
    }
}
