//! Saws (馬鋸, 龍鋸): a line piece steps along the board with check after check, while the king
//! shuffles to and fro.

use arrayvec::ArrayVec;

use super::attacks::{attacks, ring};
use super::{Bitboard, Color::*, Kind, Position, Square};

impl Position {
    /// With White in check from afar: whether the checker, once it has gone to the gap square
    /// `start`, could saw its way back to this very position. Only it and the king may move, neither
    /// takes anything, the checker never stands where it can be taken, and the king stays within a step of where it is.
    pub(crate) fn has_saw_from(&self, start: Square) -> bool {
        let king = self.defending_king();
        let Some(home) = self.checkers(White).first() else { return false };
        let Some(kind @ (Kind::Bishop | Kind::Rook | Kind::Horse | Kind::Dragon)) = self.kind_at(home) else {
            return false;
        };
        let others = self.occupied() - Bitboard::of(king) - Bitboard::of(home);
        let is_unguarded = |&square: &Square| (self.attackers(square, Black, others) & others).is_empty();
        let refuges = ((ring(king) | Bitboard::of(king)) - others).into_iter().filter(is_unguarded);
        let is_safe = |piece: Square, king: Square| {
            let is_guarded = || (self.attackers(piece, Black, others) & others).any();
            (self.attackers(piece, White, others) & others).is_empty()
                && (king.distance(piece) > 1 || is_guarded())
        };
        // Each square of the king, and those from which the piece has checked it there.
        let mut reached: ArrayVec<_, 9> = refuges.map(|square| (square, Bitboard::EMPTY)).collect();
        let mut checks = ArrayVec::<_, { 9 * 20 + 1 }>::new();
        checks.push((start, king));
        while let Some((piece, from)) = checks.pop() {
            if !is_safe(piece, from) {
                continue;
            }
            let covered = attacks(Black, kind, piece, others);
            let flights = ring(from) - covered - Bitboard::of(piece);
            for (to, seen) in reached.iter_mut().filter(|(to, _)| flights.contains(*to)) {
                // These pieces move alike in opposite directions, so they check from where the
                // same piece on the king's square would reach.
                let new = (covered & attacks(Black, kind, *to, others)) - others - *seen;
                if *to == king && new.contains(home) {
                    return true;
                }
                *seen |= new;
                checks.extend(new.into_iter().map(|square| (square, *to)));
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_horse_saws_back_only_if_the_king_can_shuffle() {
        let saws = |sfen: &str| sfen.parse::<Position>().unwrap().has_saw_from(Square::new(3, 3).unwrap());
        assert!(saws("8k/9/7Ss/9/4+B4/9/9/9/9 w - 1"));
        assert!(!saws("7lk/9/7Ss/9/4+B4/9/9/9/9 w - 1"));
        // The pawn would take the horse.
        assert!(!saws("8k/6p2/7Ss/9/4+B4/9/9/9/9 w - 1"));
        // A bishop cannot change colour, as it must to check on 2a.
        assert!(!saws("8k/9/7Ss/9/4B4/9/9/9/9 w - 1"));
    }
}
