//! Taking a move back, where it is not known which was played.

use super::attacks::{attacks, living_squares};
use super::{Color, Kind, Move, Position, Square};

impl Position {
    /// Every position from which a legal move leads to this one, with that move. A piece that it took
    /// comes out of the mover's hand, promoted or not.
    pub(crate) fn predecessors(&self) -> Vec<(Self, Move)> {
        let mover = !self.turn();
        let mut found = Vec::new();
        let mut keep = |before: Self, mv| {
            if before.checkers(!mover).is_empty() && before.is_legal(mv) {
                found.push((before, mv));
            }
        };
        for to in self.pieces(mover) {
            let kind = self.kind_on(to);
            let mut lifted = self.clone();
            lifted.lift(mover, kind, to);
            lifted.give_turn_back();
            if Kind::IN_HAND.contains(&kind) {
                keep(lifted.clone().holding(mover, self.hand(mover).plus(kind)), Move::drop(kind, to));
            }
            for before in [kind].into_iter().chain(kind.is_promoted().then_some(kind.unpromoted())) {
                // The other colour's moves retrace the mover's.
                for from in attacks(!mover, before, to, self.occupied()) - self.occupied() {
                    let Some(unmoved) = lifted.with_piece(mover, before, from) else { continue };
                    let mv = Move::board(from, to, before != kind);
                    keep(unmoved.clone(), mv);
                    unmoved.uncaptures(to).for_each(|position| keep(position, mv));
                }
            }
        }
        found
    }

    /// The position with each piece that the side to move holds put back on `square` for the other side.
    fn uncaptures(&self, square: Square) -> impl Iterator<Item = Self> {
        let (mover, hand) = (self.turn(), self.hand(self.turn()));
        let held =
            Kind::ALL.into_iter().filter(move |&kind| kind != Kind::King && hand.has(kind.unpromoted()));
        held.filter_map(move |kind| {
            Some(self.with_piece(!mover, kind, square)?.holding(mover, hand.minus(kind.unpromoted())))
        })
    }

    /// The position with one more piece on an empty `square`, unless it could never move or is a second pawn.
    fn with_piece(&self, color: Color, kind: Kind, square: Square) -> Option<Self> {
        let is_second_pawn = kind == Kind::Pawn && self.has_pawn_on_file(color, square);
        (living_squares(color, kind).contains(square) && !is_second_pawn).then(|| {
            let mut position = self.clone();
            position.put(color, kind, square);
            position
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::shogi::random;

    #[test]
    fn every_move_is_taken_back_and_every_predecessor_leads_here() {
        let mut rng = fastrand::Rng::with_seed(25);
        for _ in 0..150 {
            let position = random::position(&mut rng, 10, 3);
            let Some(mv) = rng.choice(position.legal_moves()) else { continue };
            let after = position.after(mv);
            let predecessors = after.predecessors();
            assert!(predecessors.contains(&(position.clone(), mv)), "{mv} in {position}");
            for (before, mv) in predecessors {
                assert_eq!(before.setup().validate().as_ref(), Ok(&before), "{mv} into {after}");
                assert_eq!(before.played(&[mv]).unwrap(), after);
            }
        }
    }
}
