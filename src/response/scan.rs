//! The objects of `scan`.

use serde::{Deserialize, Serialize};

use super::common::{self, VariationObject, VerdictName, objects};
use super::made::WorkObject;
use super::themes::ThemesObject;
use super::written::WrittenLines;
use crate::Move;
use crate::request::ScannedGame;
use crate::scan::ScannedPosition;
use crate::solve::Extent;

/// The mates in a game.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScanObject {
    /// Each position that has a mate or is left undecided, or else the puzzles that were asked for.
    pub positions: Vec<PositionObject>,
    /// Only if a language was named: the result as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Only if a language was named, and then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenLines>,
}

/// The problems that were made of a game.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ComposedObject {
    /// One for each mating attack that gave one.
    pub positions: Vec<WorkObject>,
    /// Only if a language was named: the result as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Only if a language was named, and then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenLines>,
}

/// One position of a game. A game that cannot be scanned gets one with an `error` and no other values.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PositionObject {
    /// Where the game came from.
    pub source: String,
    /// The ply to be played.
    pub ply: Option<usize>,
    /// The position.
    pub sfen: Option<String>,
    /// Mate or not.
    pub verdict: VerdictName,
    /// The plies of `line`, if it reaches mate.
    pub length: Option<usize>,
    /// The mating line.
    pub line: Vec<Move>,
    /// Whether the length is proved.
    pub proved: bool,
    /// How much is proved about `line`.
    pub extent: Option<Extent>,
    /// The move that was played, unless the record ends here.
    pub played: Option<Move>,
    /// Whether that move let a mate go, if this is decided.
    pub missed: Option<bool>,
    /// Whether the independent checker confirmed the verdict.
    pub verified: bool,
    /// Only if they were asked for, and there are any: the other defences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variations: Option<Vec<VariationObject>>,
    /// Only if `line` is proved: what happens in it.
    #[serde(flatten)]
    pub themes: Option<ThemesObject>,
    /// Why the game was not scanned.
    pub error: Option<String>,
    /// Only if a language was named: the error again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl ScanObject {
    pub(super) fn new(source: &str, game: &ScannedGame) -> Self {
        let positions = game.wanted().map(|it| PositionObject::new(source, Some(it))).collect();
        Self { positions, message: None, written: None }
    }
}

impl ComposedObject {
    pub(super) fn new(source: &str, game: &ScannedGame) -> Self {
        let object = |(ply, work)| WorkObject { ply: Some(ply), ..WorkObject::new(source, work) };
        Self { positions: game.problems().map(object).collect(), message: None, written: None }
    }
}

impl PositionObject {
    pub(super) fn new(source: &str, scanned: Option<&ScannedPosition>) -> Self {
        let solution = scanned.map(|it| &it.solution);
        let line = solution.map(|it| &it.line);
        Self {
            source: source.to_owned(),
            ply: scanned.map(|it| it.ply),
            sfen: scanned.map(|it| it.position.to_string()),
            verdict: solution.map_or(VerdictName::Invalid, |it| it.verdict.into()),
            length: common::whole(line).map(<[Move]>::len),
            line: common::whole(line).unwrap_or_default().to_vec(),
            proved: solution.is_some_and(|it| it.proved),
            extent: line.and_then(common::extent),
            played: scanned.and_then(|it| it.played),
            missed: scanned.and_then(|it| it.missed),
            verified: common::is_verified(solution),
            variations: solution.filter(|it| !it.variations.is_empty()).map(|it| objects(&it.variations)),
            themes: scanned.filter(|it| it.solution.proved).map(|it| (&it.themes).into()),
            error: None,
            message: None,
        }
    }
}
