//! The object of `check`.

use serde::{Deserialize, Serialize};

use super::common::{FindingObject, OpenObject, objects};
use super::solve::{MoveAtPly, SolveObject};
use super::themes::ThemesObject;
use crate::check::{Block, Effect, Part, Removal, Report, Submission, Term, Try};
use crate::report::{self, Words};
use crate::request::{Layout, Outcome};
use crate::shogi::Square;
use crate::{Move, Status};

/// Whether a problem is sound.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckObject {
    /// The fields of `solve`, with the main line in `line`.
    #[serde(flatten)]
    pub solved: SolveObject,
    /// Sound or not, unless there is an error.
    pub status: Option<Status>,
    /// What is proved.
    pub findings: Vec<FindingObject>,
    /// What was seen but is not proved.
    pub suspicions: Vec<FindingObject>,
    /// The alternatives that are not settled: first the checks, the likeliest to mate first.
    pub open: Vec<OpenObject>,
    /// If the status is undecided, there is no cook within so many plies from the start.
    pub no_cook_within: Option<usize>,
    /// The blocks on the main line, and the futile ones that it passes over.
    pub blocks: Vec<BlockObject>,
    /// What happens on the main line.
    #[serde(flatten)]
    pub themes: ThemesObject,
    /// What else a limit left open.
    pub left_open: Vec<Part>,
    /// Only with `only`: the named checks that are no cook.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refuted: Option<Vec<MoveAtPly>>,
    /// Only with `manuscript`: its paragraphs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manuscript: Option<Vec<String>>,
    /// Only with `full` or `manuscript`.
    #[serde(flatten)]
    pub submission: Option<SubmissionObject>,
}

/// A block, and what it is called.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BlockObject {
    /// The ply at which it is played, or could be.
    pub ply: usize,
    /// The block.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The terms that apply.
    pub terms: Vec<Term>,
}

/// What a magazine asks for besides the variations.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SubmissionObject {
    /// The other checks on the main line, the hardest to refute first.
    pub tries: Vec<TryObject>,
    /// The squares of the needless pieces.
    pub needless: Vec<Square>,
    /// What each piece is needed for.
    pub pieces: Vec<PieceObject>,
}

/// Another check on the main line, which is not known to mate.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TryObject {
    /// The ply that it replaces.
    pub ply: usize,
    /// The check.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The first of `refutations`.
    pub refutation: Option<Move>,
    /// The check, that refutation, and the longest chase from there.
    pub line: Vec<Move>,
    /// Every defence that is proved to refute it.
    pub refutations: Vec<Move>,
    /// Whether there is only one, if that is proved.
    pub unique: Option<bool>,
    /// The positions in which the defender must then find an escape, up to 500.
    pub difficulty: usize,
    /// Whether no refutation is proved yet.
    pub open: bool,
}

/// What happens without one piece.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PieceObject {
    /// Where it stands.
    pub square: Square,
    /// What becomes of the problem.
    pub effect: EffectName,
    /// The ply from which `line` is played.
    pub ply: usize,
    /// The line that shows it. It may be empty.
    pub line: Vec<Move>,
    /// Only for a blemish: which.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<FindingObject>,
}

/// What becomes of a problem without a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum EffectName {
    /// The position is no problem any more.
    Invalid,
    /// There is no mate.
    #[serde(rename = "nomate")]
    NoMate,
    /// There is a shorter mate.
    Shorter,
    /// Another line is the solution.
    OtherLine,
    /// There is a new cook.
    Cook,
    /// There is a new finding that the genre tolerates.
    Blemish,
    /// Nothing changes.
    Needless,
    /// A limit came first.
    Open,
}

impl CheckObject {
    pub(super) fn new(words: Words, source: &str, outcome: &Outcome) -> Self {
        let (report, layout) = match outcome {
            Outcome::Checked(_, report, layout) => (Some(&**report), *layout),
            _ => (None, Layout::Aside),
        };
        let refuted =
            |report: &Report| report.refuted.iter().map(|&(ply, mv)| MoveAtPly { ply, mv }).collect();
        let sheet = (layout == Layout::Manuscript).then(|| report::sheet(words, outcome)).flatten();
        Self {
            solved: SolveObject::new(words, source, outcome),
            status: report.map(|it| it.status),
            findings: objects(report.map_or(&[][..], |it| &it.findings)),
            suspicions: objects(report.map_or(&[][..], |it| &it.suspicions)),
            open: objects(report.map_or(&[][..], |it| &it.open)),
            no_cook_within: report.and_then(|it| it.no_cook_within),
            blocks: objects(report.map_or(&[][..], |it| &it.blocks)),
            themes: report.map(|it| (&it.themes).into()).unwrap_or_default(),
            left_open: report.map(|it| it.left_open.clone()).unwrap_or_default(),
            refuted: report.filter(|it| it.left_open.contains(&Part::Unnamed)).map(refuted),
            manuscript: sheet.map(|sheet| sheet.manuscript),
            submission: report.and_then(|it| it.submission.as_ref()).map(SubmissionObject::from),
        }
    }
}

impl From<&Block> for BlockObject {
    fn from(block: &Block) -> Self {
        Self { ply: block.ply, mv: block.mv, terms: block.terms.clone() }
    }
}

impl From<&Submission> for SubmissionObject {
    fn from(Submission { tries, pieces }: &Submission) -> Self {
        let needless = pieces.iter().filter(|it| it.effect == Effect::Needless);
        Self {
            tries: objects(tries),
            needless: needless.map(|it| it.square).collect(),
            pieces: objects(pieces),
        }
    }
}

impl From<&Try> for TryObject {
    fn from(it: &Try) -> Self {
        Self {
            ply: it.ply,
            mv: it.line[0],
            refutation: it.refutations.first().copied(),
            line: it.line.clone(),
            refutations: it.refutations.clone(),
            unique: (it.is_settled || it.refutations.len() > 1).then(|| it.has_one_refutation()),
            difficulty: it.difficulty,
            open: it.refutations.is_empty(),
        }
    }
}

impl From<&Removal> for PieceObject {
    fn from(Removal { square, effect, .. }: &Removal) -> Self {
        let (ply, line) = effect.evidence().map_or((1, Vec::new()), |(ply, line)| (ply, line.to_vec()));
        let finding = if let Effect::Blemish(finding) = effect { Some(finding.into()) } else { None };
        let effect = match effect {
            Effect::Invalid => EffectName::Invalid,
            Effect::NoMate => EffectName::NoMate,
            Effect::Shorter(_) => EffectName::Shorter,
            Effect::OtherLine(..) => EffectName::OtherLine,
            Effect::Cook(_) => EffectName::Cook,
            Effect::Blemish(_) => EffectName::Blemish,
            Effect::Needless => EffectName::Needless,
            Effect::Open => EffectName::Open,
        };
        Self { square: *square, effect, ply, line, finding }
    }
}
