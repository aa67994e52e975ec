//! What a check of soundness reports.

use strum::IntoStaticStr;

use super::finding::{Finding, FindingKind};
use super::line::Line;
use super::rotate::rotates;
use super::solution::Solution;
use super::submission::Submission;
use super::themes::Themes;
use crate::shogi::Move;

/// Whether a problem is sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Every alternative was settled, and none is a fault.
    Sound,
    /// There is a fault.
    Unsound,
    /// No fault was found, but something is still open.
    Undecided,
    /// The position is mate as it stands, so it is no problem to check.
    #[cfg_attr(feature = "schema", schemars(skip))]
    AlreadyMate,
}

/// Where the line that was checked comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineSource {
    /// It is the recorded solution.
    Recorded,
    /// It is the soundest of the lines that the composer may have meant.
    Found,
    /// It is the best line so far, and is not proved to be the main one.
    Provisional,
}

/// A part of a report that a limit can leave open, besides the alternatives on the main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// Whether the recorded solution is a mate. It may also be longer than the search can follow.
    Solution,
    /// All but the checks that were named.
    Unnamed,
    /// The mate after some other defence.
    Variations,
    /// The refutation of some try.
    Tries,
    /// What some piece is needed for.
    Pieces,
}

/// A name for a kind of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Term {
    /// Any real block (合駒).
    Aigoma,
    /// It is dropped away from the king (中合).
    Chuai,
    /// It is made by a piece on the board (移動合).
    Idoai,
    /// Only one kind of piece lasts longest (限定合).
    GenteiAi,
    /// A futile block (無駄合).
    Mudaai,
    /// It is futile only because it sends the attacker back (原形復帰型).
    GenkeiFukki,
}

/// A block on the main line, or a futile one that it passes over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The ply at which it is played, or could be.
    pub ply: usize,
    /// The block.
    pub mv: Move,
    /// The terms that apply, the most general first.
    pub terms: Vec<Term>,
}

/// A move on the main line that is neither proved nor refuted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Open {
    /// The ply of the main line that it replaces, from 1.
    pub ply: usize,
    /// A check or a defence.
    pub mv: Move,
    /// For a check, it is proved that no mate by it ends before this ply of the whole line.
    pub at_least: Option<usize>,
    /// For a check, the defence that looks best. That is an estimate.
    pub defence: Option<Move>,
}

/// The result of a check of soundness.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Sound or not.
    pub status: Status,
    /// Kanju's own solution. Its variations, if they were asked for, are those of `main_line`.
    pub solution: Solution,
    /// The line that was checked.
    pub main_line: Line,
    /// Where that line comes from.
    pub source: LineSource,
    /// What is proved, in order of ply.
    pub findings: Vec<Finding>,
    /// What was seen but is not proved, in order of ply.
    pub suspicions: Vec<Finding>,
    /// First the checks, by an estimate of how likely they are to mate, and then the defences.
    pub open: Vec<Open>,
    /// If the status is undecided, it is proved that no other check on the main line mates by this ply,
    /// but for the tolerated kinds.
    pub no_cook_within: Option<usize>,
    /// If only some checks were to be examined, the plies and moves of those that are no cook.
    pub refuted: Vec<(usize, Move)>,
    /// In order of ply.
    pub blocks: Vec<Block>,
    /// What happens on the main line. While that is provisional, only the themes of the diagram are known.
    pub themes: Themes,
    /// The tries and the pieces, if they were asked for.
    pub submission: Option<Submission>,
    /// What else a limit left open.
    pub left_open: Vec<Part>,
}

impl Report {
    /// Whether `main_line` is proved to have the length that the convention gives the problem.
    pub fn is_length_proved(&self) -> bool {
        self.solution.line.is_best() && self.solution.line.len() == self.main_line.len()
    }

    /// Whether a finding is an equal last defence, or an equal block on the main line's square.
    pub fn is_routine(&self, finding: &Finding) -> bool {
        is_routine(finding, &self.main_line, &self.blocks)
    }

    /// The moves that are open, but for those that are listed as suspicions.
    pub fn unsuspected(&self) -> impl Iterator<Item = &Open> {
        self.open.iter().filter(|open| !self.suspicions.iter().any(|it| it.is_about(open.ply, open.mv)))
    }
}

/// As [`Report::is_routine`], for the line `main` with its `blocks`.
pub(in crate::tsume) fn is_routine(finding: &Finding, main: &[Move], blocks: &[Block]) -> bool {
    let is_like_block = |block: &Block| {
        block.ply == finding.ply
            && main.get(block.ply - 1) == Some(&block.mv)
            && finding.line.first().is_some_and(|mv| mv.to() == block.mv.to())
    };
    finding.kind == FindingKind::Hendou
        && finding.detail.is_none()
        && (finding.ply + 1 == main.len() || blocks.iter().any(is_like_block))
}

rotates!(Block: mv);
rotates!(Open: mv, defence);
rotates!(Report: solution, main_line, findings, suspicions, open, refuted, blocks, submission);
