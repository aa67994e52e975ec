//! Every legal move, for either colour, straight from the rules.
//!
//! This is the plain generator behind input checking and the proof checker. The search has its
//! own, so a fault in one shows up against the other.

use strum::{IntoStaticStr, VariantNames};

use super::attacks::{attacks, living_squares};
use super::{Bitboard, Color, Kind, Move, Origin, Position};

/// A move that the rules do not allow, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {mv}: {foul}")]
#[non_exhaustive]
pub struct MoveError {
    /// The move.
    pub mv: Move,
    /// The side that was to move.
    pub color: Color,
    /// The piece that it drops or moves, if there is one.
    pub kind: Option<Kind>,
    /// The rule that it breaks.
    pub foul: Foul,
}

/// A rule that a move breaks. It displays in English, which documents each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Foul {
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

/// How a move breaks the rules of a mating problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    Illegal,
    NoCheck,
}

impl Position {
    /// Every legal move of the side to move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.candidates().filter(|&mv| self.foul(mv).is_none()).collect()
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is illegal; the position is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if let Some(foul) = self.foul(mv) {
            let kind = match mv.origin() {
                Origin::Hand(kind) => Some(kind),
                Origin::Board(from) => self.kind_at(from),
            };
            return Err(MoveError { mv, color: self.turn(), kind, foul });
        }
        *self = self.after(mv);
        Ok(())
    }

    /// The position after `moves`.
    ///
    /// # Errors
    /// If one of them is illegal.
    pub fn played(&self, moves: &[Move]) -> Result<Self, MoveError> {
        let mut position = self.clone();
        moves.iter().try_for_each(|&mv| position.play(mv))?;
        Ok(position)
    }

    /// The position after as many of `moves` as are legal, for writing about a line that may break off.
    pub(crate) fn after_legal(&self, moves: &[Move]) -> Self {
        let mut position = self.clone();
        let _ = moves.iter().try_for_each(|&mv| position.play(mv));
        position
    }

    /// The index of the first of `moves` that is illegal, or is made by `attacker` and gives no check.
    pub(crate) fn first_breach(&self, attacker: Color, moves: &[Move]) -> Option<(usize, Breach)> {
        let mut position = self.clone();
        moves.iter().enumerate().find_map(|(index, &mv)| match position.play(mv) {
            Err(_) => Some((index, Breach::Illegal)),
            Ok(()) if position.turn() != attacker && !position.in_check() => Some((index, Breach::NoCheck)),
            Ok(()) => None,
        })
    }

    /// Whether `moves` are checks by `attacker` and legal replies, and leave no reply but blocks. Whether those are
    /// futile is for a search to say.
    pub(crate) fn looks_mated_by(&self, attacker: Color, moves: &[Move]) -> bool {
        self.first_breach(attacker, moves).is_none() && {
            let end = self.after_line(moves);
            end.turn() != attacker && end.legal_moves().into_iter().all(|reply| end.is_block(reply))
        }
    }

    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        self.foul(mv).is_none()
    }

    pub(super) fn has_legal_move(&self) -> bool {
        self.candidates().any(|mv| self.is_legal(mv))
    }

    fn candidates(&self) -> impl Iterator<Item = Move> + '_ {
        let moves = self.pieces(self.turn()).into_iter().flat_map(|from| {
            let kind = self.kind_at(from).unwrap_or(Kind::Pawn);
            let reach = attacks(self.turn(), kind, from, self.occupied());
            reach
                .into_iter()
                .flat_map(move |to| [true, false].map(|promotes| Move::board(from, to, promotes)))
        });
        let empty = Bitboard::ALL - self.occupied();
        let held = self.hand(self.turn()).iter();
        moves.chain(held.flat_map(move |(kind, _)| empty.into_iter().map(move |to| Move::drop(kind, to))))
    }

    /// The rule that `mv` breaks, if any.
    fn foul(&self, mv: Move) -> Option<Foul> {
        let us = self.turn();
        let to = mv.to();
        match mv.origin() {
            Origin::Hand(kind) if !self.hand(us).has(kind) => return Some(Foul::NotInHand),
            Origin::Hand(_) if self.occupied().contains(to) => return Some(Foul::SquareTaken),
            Origin::Hand(Kind::Pawn) if self.has_pawn_on_file(us, to) => {
                return Some(Foul::SecondPawn);
            }
            Origin::Hand(_) => {}
            Origin::Board(from) => {
                let Some((_, kind)) = self.piece_at(from).filter(|&(color, _)| color == us) else {
                    return Some(Foul::NoPieceThere);
                };
                if !(attacks(us, kind, from, self.occupied()) - self.pieces(us)).contains(to) {
                    return Some(Foul::CannotReach);
                }
                let in_zone = from.rank_for(us).min(to.rank_for(us)) <= 3;
                if mv.promotes() && !(in_zone && kind.promoted().is_some()) {
                    return Some(Foul::CannotPromote);
                }
            }
        }
        if !living_squares(us, self.landing_kind(mv)).contains(to) {
            return Some(Foul::DeadEnd);
        }
        let next = self.after(mv);
        if next.checkers(us).any() {
            return Some(Foul::LeavesCheck);
        }
        let pawn_check = mv.origin() == Origin::Hand(Kind::Pawn) && next.in_check();
        (pawn_check && !next.has_legal_move()).then_some(Foul::PawnDropMate)
    }
}
