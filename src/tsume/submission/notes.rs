//! The tries and the pieces of a problem, as they are reported.

use crate::shogi::{Move, Position, Square};
use crate::tsume::solution::Extent;

/// Another check on the main line, which does not mate (紛れ).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Try {
    /// The ply of the main line that it replaces, from 1.
    pub ply: usize,
    /// The check, a defence that refutes it, and the attacker's longest chase from there. It is the
    /// check alone while no refutation is proved, and the check may then mate after all.
    pub line: Vec<Move>,
    /// Every defence that is proved to refute it.
    pub refutations: Vec<Move>,
    /// Whether every other defence is proved to be mated.
    pub is_settled: bool,
    /// How hard it is to refute: the positions in which the defender must then find an escape,
    /// counted up to 500.
    pub difficulty: usize,
}

impl Try {
    /// Whether it is proved to have one refutation and no more.
    pub fn has_one_refutation(&self) -> bool {
        self.is_settled && self.refutations.len() == 1
    }
}

/// What happens when one piece goes from the board to the defender's hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removal {
    /// Where the piece stands.
    pub square: Square,
    /// The position without it, if that is valid.
    pub position: Option<Position>,
    /// What becomes of the problem.
    pub effect: Effect,
    /// For a cook or another line, the ply at which it leaves the main line; otherwise 1.
    pub ply: usize,
    /// The cook, the shorter mate or the other line from that ply on, as far as it is known.
    pub line: Vec<Move>,
    /// If `line` goes on to a mate, how much is proved about it.
    pub extent: Option<Extent>,
}

/// What becomes of a problem without a piece. Of those that are proved, it is the first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// The position is no problem any more, as when a king is left in check.
    Invalid,
    /// There is no mate.
    NoMate,
    /// There is a shorter mate.
    Shorter,
    /// The main line is no longer the solution: it cannot be played, does not mate, leaves pieces
    /// over, or is outlasted.
    OtherLine,
    /// The main line has a cook.
    Cook,
    /// The main line stands and the problem is sound, so the piece is needless (飾り駒).
    Needless,
    /// A limit came first.
    Open,
}
