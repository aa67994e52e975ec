//! The objects of the works that `repair`, `extend`, `scan` and `make` make.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::common::{EffortObject, FindingObject, objects};
use super::themes::ThemesObject;
use super::written::WrittenLines;
use crate::compose::{Change, Counts, Obstacle, Piece, ProblemSet, Variant, Variants};
use crate::report::{name, view};
use crate::request::Made;
use crate::shogi::{Color, Square};
use crate::{Move, Status};

/// All that `repair` or `extend` found.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MadeObject {
    /// The sound works in their order, then the cooked ones, and the undecided ones if they were asked for.
    pub results: Vec<WorkObject>,
    /// The status of the given work.
    pub given: Status,
    /// Only if no change of a piece on the board mends it: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<ObstacleName>,
    /// What became of the positions that were made.
    pub counts: Counts,
    /// Always `null`.
    pub error: Option<String>,
    /// The nodes and the seconds.
    #[serde(flatten)]
    pub effort: EffortObject,
    /// Only if a language was named: the result as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Only if a language was named, and then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenLines>,
}

/// The problems of `make`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ProblemSetObject {
    /// The best first.
    pub results: Vec<WorkObject>,
    /// How many were asked for. There are fewer if a limit came first.
    pub wanted: usize,
    /// The seed that they come from.
    pub seed: u64,
    /// Always `null`.
    pub error: Option<String>,
    /// The nodes and the seconds.
    #[serde(flatten)]
    pub effort: EffortObject,
    /// Only if a language was named: the result as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Only if a language was named and there is a problem, and then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenLines>,
}

/// How good a sound work is, and what happens in it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScoreObject {
    /// The sum of its features, each times its weight. More is better. The weights may change in any release.
    pub score: i32,
    /// How many times it has each feature. These too may change in any release.
    pub features: BTreeMap<String, usize>,
    /// Its themes.
    #[serde(flatten)]
    pub themes: ThemesObject,
}

/// A fault that no change of a piece on the board mends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ObstacleName {
    /// The solution is not of the stated length.
    StatedLength,
    /// The last move of the solution is the defender's.
    EndsWithDefence,
    /// The attacker holds a piece that the solution does not drop.
    SpareInHand,
}

/// A work that was made.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WorkObject {
    /// Where the given work or the game came from.
    pub source: String,
    /// Only for `scan`: where the attack had its longest mate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    /// Its diagram.
    pub sfen: String,
    /// Its solution.
    pub line: Vec<Move>,
    /// The plies of that.
    pub length: usize,
    /// What `check` would say.
    pub status: Status,
    /// The pieces that were changed.
    pub changes: Vec<ChangeObject>,
    /// How many plies at the start of `line` are new.
    pub new_plies: usize,
    /// The new blemishes that were seen, or the cook.
    pub findings: Vec<FindingObject>,
    /// The blemishes of the given work that are gone.
    pub mended: Vec<FindingObject>,
    /// The checks that give up a piece and take none: in the new plies, or for `scan` and `make` in the whole line.
    pub sacrifices: usize,
    /// The checks that take a piece.
    pub captures: usize,
    /// The tempting tries.
    pub tries: usize,
    /// Only for a sound work that is no repair.
    #[serde(flatten)]
    pub score: Option<ScoreObject>,
    /// The effort by the time that it was judged.
    #[serde(flatten)]
    pub effort: EffortObject,
    /// Not for `scan` or `make`.
    #[serde(flatten)]
    pub standing: Option<StandingObject>,
    /// Always `null`.
    pub error: Option<String>,
}

/// Where a work stands among the others that were made with it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StandingObject {
    /// The idea that a sound work belongs to, from 1.
    pub row: Option<usize>,
    /// How many positions were left undecided.
    pub undecided: usize,
    /// Whether the independent checker confirmed the mates.
    pub verified: bool,
}

/// A change of one piece, of the hand, or of where the diagram stands.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ChangeObject {
    /// What happens.
    pub kind: ChangeName,
    /// The square of the piece that goes.
    pub from: Option<Square>,
    /// That piece, in SFEN letters.
    pub old: Option<String>,
    /// The square of the piece that comes.
    pub to: Option<Square>,
    /// That piece, in SFEN letters.
    pub new: Option<String>,
}

/// A kind of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ChangeName {
    /// A piece leaves the board.
    Remove,
    /// It goes to another square.
    Move,
    /// It is turned over, either way.
    Promote,
    /// It gives way to another.
    Replace,
    /// A piece is put on an empty square.
    Add,
    /// The attacker gets another hand. `old` and `new` are the hands, and `-` is an empty one.
    Hand,
    /// The whole diagram is shifted. `from` and `to` are the squares of the defender's king.
    Shift,
}

/// What `repair`, `extend` and `make` give when there is an error. It has the first fields of a work, with no values.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct UnmadeObject {
    /// Where the input came from.
    pub source: String,
    /// Always `null`.
    pub sfen: (),
    /// Always empty.
    pub line: Vec<Move>,
    /// Always `null`.
    pub status: (),
    /// Always empty.
    pub changes: Vec<ChangeObject>,
    /// The cause.
    pub error: String,
    /// Only if a language was named: the cause again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl MadeObject {
    pub(super) fn new(source: &str, made: &Made) -> Self {
        let Variants { given, obstacle, sound, cooked, undecided, counts, verified, statistics } =
            &made.variants;
        let rows =
            sound.iter().zip(1..).flat_map(|(row, number)| row.iter().map(move |work| (work, Some(number))));
        let others = cooked.iter().chain(undecided.iter().filter(|_| made.lists_undecided));
        let object = |(work, row)| WorkObject {
            standing: Some(StandingObject {
                row,
                undecided: undecided.len(),
                verified: *verified == Some(true),
            }),
            ..WorkObject::new(source, work)
        };
        Self {
            results: rows.chain(others.map(|work| (work, None))).map(object).collect(),
            given: given.status,
            obstacle: obstacle.map(|obstacle| match obstacle {
                Obstacle::StatedLength { .. } => ObstacleName::StatedLength,
                Obstacle::EndsWithDefence => ObstacleName::EndsWithDefence,
                Obstacle::SpareInHand(_) => ObstacleName::SpareInHand,
            }),
            counts: *counts,
            error: None,
            effort: (*statistics).into(),
            message: None,
            written: None,
        }
    }
}

impl ProblemSetObject {
    pub(super) fn new(source: &str, set: &ProblemSet) -> Self {
        Self {
            results: set.problems.iter().map(|problem| WorkObject::new(source, problem)).collect(),
            wanted: set.wanted,
            seed: set.seed,
            error: None,
            effort: set.statistics.into(),
            message: None,
            written: None,
        }
    }
}

impl WorkObject {
    pub(super) fn new(source: &str, work: &Variant) -> Self {
        Self {
            source: source.to_owned(),
            ply: None,
            sfen: work.position.to_string(),
            line: work.line.clone(),
            length: work.line.len(),
            status: work.status,
            changes: objects(&work.changes),
            new_plies: work.new_plies,
            findings: objects(&work.findings),
            mended: objects(&work.mended),
            sacrifices: work.merits.sacrifices,
            captures: work.merits.captures,
            tries: work.merits.tries,
            score: work.themes.as_ref().map(|themes| ScoreObject {
                score: work.merits.score,
                features: work.merits.features().map(|(it, count)| (name(it).to_owned(), count)).collect(),
                themes: themes.into(),
            }),
            effort: work.statistics.into(),
            standing: None,
            error: None,
        }
    }
}

impl UnmadeObject {
    pub(super) fn new(source: &str, error: String) -> Self {
        Self {
            source: source.to_owned(),
            sfen: (),
            line: Vec::new(),
            status: (),
            changes: Vec::new(),
            error,
            message: None,
        }
    }
}

impl From<&Change> for ChangeObject {
    fn from(change: &Change) -> Self {
        let letters = |((color, kind), _): (Piece, Square)| {
            let letters = view::kind_index(kind).map_or("", |at| view::KINDS[at].2);
            if color == Color::Black { letters.to_owned() } else { letters.to_lowercase() }
        };
        let of_piece = Self {
            kind: match change {
                Change::Remove(..) => ChangeName::Remove,
                Change::Move(..) => ChangeName::Move,
                Change::Promote(..) => ChangeName::Promote,
                Change::Replace(..) => ChangeName::Replace,
                Change::Add(..) => ChangeName::Add,
                Change::Hand(..) => ChangeName::Hand,
                Change::Shift(..) => ChangeName::Shift,
            },
            from: change.before().map(|(_, square)| square),
            old: change.before().map(letters),
            to: change.after().map(|(_, square)| square),
            new: change.after().map(letters),
        };
        match *change {
            Change::Hand(old, new) => {
                Self { old: Some(old.to_string()), new: Some(new.to_string()), ..of_piece }
            }
            Change::Shift(from, to) => Self { from: Some(from), to: Some(to), ..of_piece },
            _ => of_piece,
        }
    }
}
