//! The objects that several commands have.

use serde::{Deserialize, Serialize};

use crate::check::{Finding, Open, Relation, WrongMove};
use crate::report::finding::note;
use crate::shogi::Hand;
use crate::solve::{Extent, Line, Solution, Statistics, Variation};
use crate::{FindingKind, Move, Verdict};

/// The verdict of a problem, or that there is no problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VerdictName {
    /// The attacker is proved to mate.
    Mate,
    /// It is proved not to.
    #[serde(rename = "nomate")]
    NoMate,
    /// It is proved not to within `max_length`. A longer mate may exist.
    NotWithin,
    /// A limit came first, or the search failed.
    Unknown,
    /// The input cannot be used.
    Invalid,
}

impl From<Verdict> for VerdictName {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Mate => Self::Mate,
            Verdict::NoMate => Self::NoMate,
            Verdict::NotWithin => Self::NotWithin,
            Verdict::Unknown => Self::Unknown,
        }
    }
}

/// What a search cost.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct EffortObject {
    /// The positions that it visited.
    pub nodes: u64,
    /// Its time.
    pub seconds: f64,
}

impl From<Statistics> for EffortObject {
    fn from(statistics: Statistics) -> Self {
        Self { nodes: statistics.nodes, seconds: statistics.elapsed.as_micros() as f64 / 1e6 }
    }
}

/// Something that a composer should know.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FindingObject {
    /// What it is.
    pub kind: FindingKind,
    /// The ply of the main line that it concerns.
    pub ply: usize,
    /// The first move of `line`.
    #[serde(rename = "move")]
    pub mv: Option<Move>,
    /// What is played in place of that ply.
    pub line: Vec<Move>,
    /// How much is proved about that line, if it mates.
    pub extent: Option<Extent>,
    /// Whether it proves the work unsound.
    pub unsound: bool,
    /// What more there is to say, in English. It may be empty.
    pub note: String,
    /// For a cook that is the same fault as another finding, which one.
    pub under: Option<UnderObject>,
    /// Only for a recorded solution that is no mate: its first move that is proved to be wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong: Option<WrongMove>,
}

/// The finding that a cook belongs to.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct UnderObject {
    /// Its index in `findings`.
    pub finding: usize,
    /// How they belong together.
    pub relation: Relation,
}

impl From<&Finding> for FindingObject {
    fn from(finding: &Finding) -> Self {
        Self {
            kind: finding.kind,
            ply: finding.ply,
            mv: finding.line.first().copied(),
            line: finding.line.to_vec(),
            extent: extent(&finding.line),
            unsound: finding.is_fault(),
            note: note(finding),
            under: finding.under.map(|(finding, relation)| UnderObject { finding, relation }),
            wrong: finding.wrong_move,
        }
    }
}

/// A move on the main line that is neither proved nor refuted.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpenObject {
    /// The ply that it replaces.
    pub ply: usize,
    /// A check or a defence.
    #[serde(rename = "move")]
    pub mv: Move,
    /// For a check, no mate by it ends before this ply.
    pub at_least: Option<usize>,
    /// For a check, an estimate of the best reply.
    pub defence: Option<Move>,
}

impl From<&Open> for OpenObject {
    fn from(&Open { ply, mv, at_least, defence }: &Open) -> Self {
        Self { ply, mv, at_least, defence }
    }
}

/// Another defence, and the mate that follows it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct VariationObject {
    /// The ply of the defence.
    pub ply: usize,
    /// The defence.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The defence and what follows.
    pub line: Vec<Move>,
    /// The plies from the start of the problem to the mate.
    pub length: Option<usize>,
    /// The attacker's hand at mate, in SFEN letters.
    pub leftover: Option<String>,
    /// How much is proved about the line.
    pub extent: Option<Extent>,
    /// Whether a limit left it, or one of its own variations, unproved.
    pub open: bool,
    /// The defences that branch from it.
    pub variations: Vec<VariationObject>,
}

impl From<&Variation> for VariationObject {
    fn from(variation: &Variation) -> Self {
        let line = &variation.line;
        Self {
            ply: variation.ply,
            mv: line[0],
            line: line.to_vec(),
            length: line.reaches_mate().then_some(variation.ply - 1 + line.len()),
            leftover: line.leftover().map(hand),
            extent: extent(line),
            open: !line.is_best() || variation.is_cut_short,
            variations: objects(&variation.variations),
        }
    }
}

/// The object of each item.
pub(super) fn objects<'a, T, O: From<&'a T>>(items: &'a [T]) -> Vec<O> {
    items.iter().map(O::from).collect()
}

pub(super) fn hand(hand: Hand) -> String {
    if hand.is_empty() { String::new() } else { hand.to_string() }
}

/// JSON does not tell the composer's line from any other whose length is not proved.
pub(super) fn extent(line: &Line) -> Option<Extent> {
    line.extent().map(|extent| if extent == Extent::Given { Extent::Bare } else { extent })
}

/// The moves of a line that reaches mate. One that stops before that is left out.
pub(super) fn whole(line: Option<&Line>) -> Option<&[Move]> {
    line.filter(|line| line.reaches_mate()).map(|line| &line[..])
}

pub(super) fn is_verified(solution: Option<&Solution>) -> bool {
    solution.is_some_and(|solution| solution.verified == Some(true))
}
