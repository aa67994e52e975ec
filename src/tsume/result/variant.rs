//! The works that are made, as they are reported.

use super::change::Change;
use super::finding::Finding;
use super::report::{Report, Status};
use super::rotate::rotates;
use super::solution::Statistics;
use super::themes::Themes;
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
    /// What is good about its new plies, or about the whole line of a problem that is made from a game or from nothing.
    pub merits: Merits,
    /// What happens in it, if it is sound and is no repair.
    pub themes: Option<Themes>,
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
    /// How good the whole work is: its [features](Merits::features), each times its weight. A repair has none.
    pub score: i32,
    pub(in crate::tsume) features: [u16; Feature::ALL.len()],
}

impl Merits {
    /// How many times the whole work has each feature that its score is made of.
    pub fn features(&self) -> impl Iterator<Item = (Feature, usize)> {
        Feature::ALL.into_iter().zip(self.features.map(usize::from))
    }
}

/// Something that is counted in a work, for its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Feature {
    /// The checks that take nothing and are taken at once.
    Sacrifices,
    /// Those of them that give up a rook or a bishop.
    MajorSacrifices,
    /// Those of them that are taken by another piece than the king.
    Decoys,
    /// The themes that it has, of those that are a device: blocks, double and discovered checks and the like.
    Devices,
    /// The tempting tries, up to four.
    Tries,
    /// The checks that take a piece.
    Captures,
    /// Whether the first check does.
    OpeningCapture,
    /// The pieces on the board beyond eight.
    ExtraPieces,
    /// The defender's pieces on the board besides the king, up to three.
    Guards,
    /// The promoted pawns, lances, knights and silvers on the board.
    PromotedPieces,
    /// The plies at which it has a blemish.
    Blemishes,
}

impl Feature {
    pub(in crate::tsume) const ALL: [Self; 11] = [
        Self::Sacrifices,
        Self::MajorSacrifices,
        Self::Decoys,
        Self::Devices,
        Self::Tries,
        Self::Captures,
        Self::OpeningCapture,
        Self::ExtraPieces,
        Self::Guards,
        Self::PromotedPieces,
        Self::Blemishes,
    ];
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

/// The problems that were made from nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProblemSet {
    /// The best first. Black attacks in each, and the defender holds the rest.
    pub problems: Vec<Variant>,
    /// The length of each.
    pub plies: usize,
    /// How many were asked for. There are fewer if a limit came first.
    pub wanted: usize,
    /// The seed that they come from.
    pub seed: u64,
    /// `Some(false)` if the independent checker rejected a proof, which is a fault in Kanju.
    pub verified: Option<bool>,
    /// The effort spent.
    pub statistics: Statistics,
}

rotates!(Variant: position, line, changes, findings, mended);
rotates!(Variants: given, sound, cooked, undecided);
