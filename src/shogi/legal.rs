//! Every legal move, for either colour, straight from the rules.
//!
//! This is the plain generator behind input checking and the proof checker. The search has its
//! own, so a fault in one shows up against the other.

use serde::Serialize;

use super::attacks::{attacks, living_squares};
use super::{Bitboard, Kind, Move, Origin, Position};

/// A move that the rules do not allow, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {mv}: {objection}")]
pub struct IllegalMove {
    pub(crate) mv: Move,
    pub(crate) objection: Objection,
}

impl IllegalMove {
    /// The rule that the move breaks.
    pub fn objection(&self) -> Objection {
        self.objection
    }
}

/// A rule that a move breaks. It displays in English, which documents each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "id", rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Objection {
    #[error("no such piece in hand")]
    NotInHand,
    #[error("the square is taken")]
    SquareTaken,
    #[error("two pawns on a file")]
    SecondPawn,
    #[error("the side to move has no piece there")]
    NoPieceThere,
    #[error("the piece cannot move there")]
    CannotReach,
    #[error("the piece cannot promote")]
    CannotPromote,
    #[error("the piece could never move again")]
    DeadEnd,
    #[error("it leaves the king in check")]
    LeavesCheck,
    #[error("mate by a dropped pawn")]
    PawnDropMate,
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
        if let Some(objection) = self.objection(mv) {
            return Err(IllegalMove { mv, objection });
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
    fn objection(&self, mv: Move) -> Option<Objection> {
        let (us, to) = (self.turn(), mv.to());
        match mv.origin() {
            Origin::Hand(kind) if !self.hand(us).has(kind) => return Some(Objection::NotInHand),
            Origin::Hand(_) if self.occupied().contains(to) => return Some(Objection::SquareTaken),
            Origin::Hand(Kind::Pawn) if self.has_pawn_on_file(us, to) => {
                return Some(Objection::SecondPawn);
            }
            Origin::Hand(_) => {}
            Origin::Board(from) => {
                let Some((_, kind)) = self.piece_at(from).filter(|&(color, _)| color == us) else {
                    return Some(Objection::NoPieceThere);
                };
                if !(attacks(us, kind, from, self.occupied()) - self.pieces(us)).contains(to) {
                    return Some(Objection::CannotReach);
                }
                let in_zone = from.rank_for(us).min(to.rank_for(us)) <= 3;
                if mv.promotes() && !(in_zone && kind.promoted().is_some()) {
                    return Some(Objection::CannotPromote);
                }
            }
        }
        if !living_squares(us, self.landing_kind(mv)).contains(to) {
            return Some(Objection::DeadEnd);
        }
        let next = self.after(mv);
        if next.checkers(us).any() {
            return Some(Objection::LeavesCheck);
        }
        let pawn_check = mv.origin() == Origin::Hand(Kind::Pawn) && next.in_check();
        (pawn_check && !next.has_legal_move()).then_some(Objection::PawnDropMate)
    }
}
