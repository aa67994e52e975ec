//! Taking a move back, where it is not known which was played.

use super::attacks::attacks;
use super::{Color, Kind, Move, Position, Setup, Square};

impl Position {
    /// Every position from which a legal move leads to this one, with that move. A piece that it took
    /// comes out of the mover's hand, promoted or not.
    pub(crate) fn predecessors(&self) -> Vec<(Self, Move)> {
        let mover = !self.turn();
        let mut found = Vec::new();
        for to in self.pieces(mover) {
            let Some(kind) = self.kind_at(to) else { continue };
            let mut lifted = Setup { turn: mover, ..self.setup() };
            lifted.put(to, None);
            let mut keep = |setup: &Setup, mv| {
                found.extend(setup.validate().ok().filter(|it| it.is_legal(mv)).map(|it| (it, mv)));
            };
            if Kind::IN_HAND.contains(&kind) {
                let mut setup = lifted.clone();
                setup.give(mover, kind, 1);
                keep(&setup, Move::drop(kind, to));
            }
            for before in [kind].into_iter().chain(kind.is_promoted().then_some(kind.unpromoted())) {
                // The other colour's moves retrace the mover's.
                for from in attacks(!mover, before, to, self.occupied()) - self.occupied() {
                    let mut setup = lifted.clone();
                    setup.put(from, Some((mover, before)));
                    let mv = Move::board(from, to, before != kind);
                    keep(&setup, mv);
                    uncaptures(&setup, mover, to).for_each(|setup| keep(&setup, mv));
                }
            }
        }
        found
    }
}

/// `setup` with each piece that `mover` holds put back on `square` for the other side.
fn uncaptures(setup: &Setup, mover: Color, square: Square) -> impl Iterator<Item = Setup> {
    Kind::ALL.into_iter().filter_map(move |kind| {
        let mut setup = setup.clone();
        setup.put(square, Some((!mover, kind)));
        setup.take(mover, kind).then_some(setup)
    })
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
            assert!(
                predecessors.iter().all(|(before, mv)| before.played(&[*mv]).unwrap() == after),
                "{after}"
            );
        }
    }
}
