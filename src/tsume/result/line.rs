//! A line of moves, with how much is proved about it.

use std::ops::Deref;

use super::rotate::Rotate;
use crate::shogi::{Color, Hand, Move, Position};

/// How much is proved about a mating line. Later variants say more.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::IntoStaticStr,
    serde::Deserialize,
    serde::Serialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    /// A limit came before the line reached the mate.
    Unfinished,
    /// It is one line of the proof. Its length tells nothing: another defence may last far longer.
    Bare,
    /// It is the composer's line, or copies that. It ends in mate, but another defence may last longer.
    #[strum(serialize = "bare")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Given,
    /// No defence lasts longer, but the attacker may have a shorter mate.
    Bounded,
    /// It is best play by the convention.
    Best,
}

/// Moves, and what is proved about them if they lead to mate. It dereferences to its moves, and
/// serialises as them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    moves: Vec<Move>,
    extent: Option<Extent>,
    leftover: Option<Hand>,
}

impl Line {
    /// Moves of which no mate is claimed.
    pub(in crate::tsume) fn plain(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: moves.into_iter().collect(), ..Self::default() }
    }

    /// Black mates from `start`.
    pub(in crate::tsume) fn mating(start: &Position, moves: Vec<Move>, extent: Extent) -> Self {
        let leftover = (extent != Extent::Unfinished).then(|| start.after_line(&moves).hand(Color::Black));
        Self { moves, extent: Some(extent), leftover }
    }

    /// A mate of which no move is known yet.
    pub(in crate::tsume) fn unfinished() -> Self {
        Self { extent: Some(Extent::Unfinished), ..Self::default() }
    }

    /// The same line from one move earlier. Its extent says nothing of that move.
    pub(in crate::tsume) fn preceded_by(mut self, first: Move) -> Self {
        self.moves.insert(0, first);
        self
    }

    /// The same line, claiming no more than `most`.
    pub(in crate::tsume) fn at_most(self, most: Extent) -> Self {
        Self { extent: self.extent.min(Some(most)), ..self }
    }

    /// How much is proved about the mate; `None` if the line is not one of a mate.
    pub fn extent(&self) -> Option<Extent> {
        self.extent
    }

    /// What the attacker holds at mate; `None` if the line does not reach one.
    pub fn leftover(&self) -> Option<Hand> {
        self.leftover
    }

    /// Whether it goes all the way to mate.
    pub fn reaches_mate(&self) -> bool {
        self.leftover.is_some()
    }

    /// Whether it is proved not to be too short.
    pub fn is_bounded(&self) -> bool {
        self.extent >= Some(Extent::Bounded)
    }

    /// Whether it is proved to be best play.
    pub fn is_best(&self) -> bool {
        self.extent == Some(Extent::Best)
    }
}

impl Deref for Line {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves
    }
}

impl AsRef<[Move]> for Line {
    fn as_ref(&self) -> &[Move] {
        &self.moves
    }
}

impl<'a> IntoIterator for &'a Line {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.moves.iter()
    }
}

impl serde::Serialize for Line {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.moves.serialize(serializer)
    }
}

impl Rotate for Line {
    fn rotate(&mut self) {
        self.moves.rotate();
    }
}
