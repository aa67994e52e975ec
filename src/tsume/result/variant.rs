//! The works that are made from a given one, as they are reported.

use super::change::Change;
use super::finding::Finding;
use super::report::{Report, Status};
use super::rotate::rotates;
use super::solution::Statistics;
use crate::shogi::{Kind, Move, Position};

/// A work that is made from another, by changing pieces or by putting moves before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// Its diagram.
    pub position: Position,
    /// Its solution, which ends with that of the given work.
    pub line: Vec<Move>,
    /// How many plies at the start of `line` are new.
    pub new_plies: usize,
    /// The pieces that were changed, in order, after any moves were taken back.
    pub changes: Vec<Change>,
    /// What a check of `position` with `line` says.
    pub status: Status,
    /// If it is sound, the blemishes that were seen and that the given work lacks. If it is unsound,
    /// a fault.
    pub findings: Vec<Finding>,
    /// The blemishes of the given work that it is proved not to have.
    pub mended: Vec<Finding>,
    /// What is good about its new plies, or about the whole line of a problem that is made from a game.
    pub merits: Merits,
    /// Its place in a composer's order. Less is better, among all the variants of one work.
    pub rank: u64,
    /// The effort that the whole request had taken when it was judged.
    pub statistics: Statistics,
}

/// What a composer looks for in new moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merits {
    /// How many checks give up a piece and take none (捨駒).
    pub sacrifices: usize,
    /// How many checks take a piece.
    pub captures: usize,
    /// How many other first checks fail, though some defence to them is mated in three plies.
    pub tries: usize,
}

/// What became of the changed positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Counts {
    /// The legal positions that were made.
    pub made: usize,
    /// Those on which the line can be played, and leaves nothing over. The rest are counted among these.
    pub playable: usize,
    /// Those that are proved sound.
    pub sound: usize,
    /// Those that are proved faulty.
    pub faulty: usize,
    /// Those that would gain nothing if they were sound.
    pub passed_over: usize,
    /// Those that a limit left open.
    pub undecided: usize,
}

/// A fault that no change of a piece on the board mends, since the solution and the attacker's hand stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The solution is not of the stated length.
    StatedLength {
        /// The plies that were stated.
        stated: usize,
        /// The plies of the solution.
        length: usize,
    },
    /// The last move of the solution is the defender's.
    EndsWithDefence,
    /// The attacker holds more pieces of this kind than the solution drops.
    SpareInHand(Kind),
}

/// The result of a search among changed works.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variants {
    /// The check of the given work.
    pub given: Report,
    /// If it has a fault that every changed work would have too, which. None is made then.
    pub obstacle: Option<Obstacle>,
    /// The sound ones, a row for each idea. The best row, and the best in each row, come first.
    pub sound: Vec<Vec<Variant>>,
    /// The longer works that fail only to another check in their new plies, the best first.
    pub cooked: Vec<Variant>,
    /// Those that a limit left open, the best first.
    pub undecided: Vec<Variant>,
    /// How many there were of each sort.
    pub counts: Counts,
    /// `Some(false)` if the independent checker rejected a proof, which is a fault in Kanju.
    pub verified: Option<bool>,
    /// The effort spent.
    pub statistics: Statistics,
}

rotates!(Variant: position, line, changes, findings, mended);
rotates!(Variants: given, sound, cooked, undecided);
