//! The tries and the pieces of a problem, as they are reported.

use super::finding::Finding;
use super::line::Line;
use super::rotate::{Rotate, rotates};
use crate::shogi::{Move, Position, Square};

/// What a magazine asks for besides the variations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// The other checks on the main line that are not known to mate, the hardest to refute first.
    pub tries: Vec<Try>,
    /// What each piece on the board is needed for, but for the kings.
    pub pieces: Vec<Removal>,
}

/// Another check on the main line, which does not mate (紛れ).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Try {
    /// The ply of the main line that it replaces, from 1.
    pub ply: usize,
    /// The check, a defence that refutes it, and the attacker's longest chase from there. It is the
    /// check alone while no refutation is proved, and the check may then mate after all.
    pub line: Vec<Move>,
    /// As `line`, but as a composer prints it: it ends with the move that escapes.
    pub to_escape: Vec<Move>,
    /// The index of an earlier try that differs only in promotion, or in how far away the piece is dropped. Both
    /// have the same `to_escape`, but for the square of that piece, or else both are still open.
    pub twin_of: Option<usize>,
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
}

/// What becomes of a problem without a piece. Of those that are proved, it is the first here.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Effect {
    /// The position is no problem any more, as when a king is left in check.
    Invalid,
    /// There is no mate.
    #[strum(serialize = "nomate")]
    NoMate,
    /// There is a shorter mate, with its line if that was found.
    Shorter(Line),
    /// The main line is no longer the solution: it cannot be played, does not mate, leaves pieces
    /// over, or is outlasted. With the ply at which the other line begins, and that line if it was found.
    OtherLine(usize, Line),
    /// The main line has a cook that it did not have.
    Cook(Finding),
    /// The main line stands, but with a tolerated finding that it did not have.
    Blemish(Finding),
    /// The main line stands with no new finding, so the piece is needless (飾り駒).
    Needless,
    /// A limit came first.
    Open,
}

impl Effect {
    /// The ply of the main line that is replaced, and the line that shows the effect from there on.
    pub fn evidence(&self) -> Option<(usize, &Line)> {
        match self {
            Self::Shorter(line) => Some((1, line)),
            Self::OtherLine(ply, line) => Some((*ply, line)),
            Self::Cook(finding) | Self::Blemish(finding) => Some((finding.ply, &finding.line)),
            Self::Invalid | Self::NoMate | Self::Needless | Self::Open => None,
        }
    }
}

rotates!(Submission: tries, pieces);
rotates!(Try: line, to_escape, refutations);
rotates!(Removal: square, position, effect);

impl Rotate for Effect {
    fn rotate(&mut self) {
        match self {
            Self::Shorter(line) | Self::OtherLine(_, line) => line.rotate(),
            Self::Cook(finding) | Self::Blemish(finding) => finding.rotate(),
            Self::Invalid | Self::NoMate | Self::Needless | Self::Open => {}
        }
    }
}
