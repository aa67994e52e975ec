//! Lines of play to mate.

use std::sync::Arc;

use crate::search::Plies;
use crate::shogi::{Color, Hand, Move, Position};
use crate::tsume::length::Grounds;
use crate::tsume::result::{Extent, Line};

/// A line as the finder builds it, from the mate backward. Lines share their tails.
#[derive(Clone, Debug)]
pub(crate) struct Continuation {
    pub(super) moves: Option<Arc<(Move, Self)>>,
    pub(crate) plies: Plies,
    /// A proved upper bound on the length against any defence. Only a classical line is shorter.
    pub(crate) bound: Plies,
    pub(crate) leftover: Hand,
    /// At how many of its turns the attacker has another check that mates as soon.
    pub(super) choices: u16,
}

impl Continuation {
    pub(super) fn mate(position: &Position) -> Self {
        Self { moves: None, plies: 0, bound: 0, leftover: position.hand(Color::Black), choices: 0 }
    }

    pub(super) fn preceded_by(self, mv: Move) -> Self {
        let Self { plies, bound, leftover, choices, .. } = self;
        Self { moves: Some(Arc::new((mv, self))), plies: plies + 1, bound: bound + 1, leftover, choices }
    }

    /// The first move, and the line after it.
    pub(crate) fn split(&self) -> Option<(Move, &Self)> {
        self.moves.as_deref().map(|(mv, rest)| (*mv, rest))
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        std::iter::successors(self.split(), |(_, rest)| rest.split()).map(|(mv, _)| mv).collect()
    }

    /// The line as it is reported. No defence outlasts it, whatever its grounds.
    pub(crate) fn to_line(&self, start: &Position, grounds: Grounds) -> Line {
        Line::mating(start, self.moves(), if grounds.is_proved() { Extent::Best } else { Extent::Bounded })
    }

    /// The number of pieces left over.
    pub(crate) fn kept(&self) -> i32 {
        self.leftover.total() as i32
    }

    /// Whether the conventions see no difference between the two.
    pub(crate) fn ties_with(&self, other: &Self) -> bool {
        (self.plies, self.kept()) == (other.plies, other.kept())
    }
}

/// A line to mate, with every position on it.
#[derive(Clone)]
pub(crate) struct MainLine {
    pub(crate) moves: Vec<Move>,
    /// One more than the moves.
    pub(crate) positions: Vec<Position>,
}

impl MainLine {
    pub(crate) fn new(root: &Position, moves: Vec<Move>) -> Self {
        let mut positions = vec![root.clone()];
        moves.iter().for_each(|&mv| positions.push(positions[positions.len() - 1].after(mv)));
        Self { moves, positions }
    }

    /// This line up to `index`, and then `rest`.
    pub(crate) fn continued(&self, index: usize, rest: &[Move]) -> Self {
        Self::new(&self.positions[0], [&self.moves[..index], rest].concat())
    }

    /// The plies that are left at a position.
    pub(crate) fn left(&self, index: usize) -> Plies {
        Plies::try_from(self.moves.len() - index).unwrap_or(Plies::MAX - 8)
    }

    /// The moves of `side`, each with its index and the position before it.
    pub(crate) fn turns(&self, side: Color) -> impl Iterator<Item = (usize, &Position, Move)> {
        let all = self.moves.iter().enumerate().map(|(index, &mv)| (index, &self.positions[index], mv));
        all.filter(move |(_, position, _)| position.turn() == side)
    }

    /// Whether the next move takes the piece that moves at `index`.
    pub(crate) fn is_taken_at_once(&self, index: usize) -> bool {
        self.moves.get(index + 1).is_some_and(|next| next.to() == self.moves[index].to())
    }

    pub(crate) fn leftover(&self) -> Hand {
        self.positions[self.moves.len()].hand(Color::Black)
    }

    /// The line from `index` on, reflected from left to right, if the position there is symmetric.
    pub(crate) fn reflected(&self, index: usize) -> Option<Self> {
        let rest = self.moves[index..].iter().map(|mv| mv.mirrored());
        self.positions[index].is_symmetric().then(|| self.continued(index, &rest.collect::<Vec<_>>()))
    }
}
