//! Moves as people write them, for a site to show as they are.

use serde::{Deserialize, Serialize};

use crate::check::Finding;
use crate::grade::Grade;
use crate::report::{Sheet, Words, finding, graded};
use crate::request::Outcome;
use crate::{Move, Work};

/// The moves of the fields with these names.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrittenLines {
    /// For `solve`, `check` and `find`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
    /// For `check`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub findings: Option<Vec<WrittenFinding>>,
    /// For `check`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspicions: Option<Vec<WrittenFinding>>,
    /// For `check` and `find`: each theme that is proved, with its plies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<String>>,
}

/// A finding for people.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrittenFinding {
    /// Its ply and its kind.
    pub kind: String,
    /// Its moves.
    pub line: Vec<String>,
    /// What is said after them.
    pub note: String,
}

/// The moves of a grade.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrittenGrade {
    /// The answer.
    pub moves: Vec<String>,
    /// The refutation, or the best reply.
    pub reply: Option<String>,
    /// The line by which the king escapes.
    pub escape: Vec<String>,
    /// The right line.
    pub better: Vec<String>,
    /// A sentence for each accepted departure from the main line.
    pub remarks: Vec<String>,
}

impl WrittenLines {
    pub(super) fn new(sheet: &Sheet, outcome: &Outcome) -> Self {
        let line = |line: &[Move]| Some(sheet.words.moves(&sheet.start, &[], line));
        let nothing = Self { line: None, findings: None, suspicions: None, themes: None };
        match outcome {
            Outcome::Solved(_, solution, _) => Self { line: line(&solution.line), ..nothing },
            Outcome::Checked(_, report, _) => {
                let finding = |it: &Finding| {
                    let entry = finding::finding(sheet, &report.main_line, it);
                    WrittenFinding { line: sheet.written(&entry), kind: entry.label, note: entry.ending }
                };
                Self {
                    line: line(&report.main_line),
                    findings: Some(report.findings.iter().map(finding).collect()),
                    suspicions: Some(report.suspicions.iter().map(finding).collect()),
                    themes: Some(sheet.words.themes(&report.themes)),
                }
            }
            Outcome::Selected(_, selected) => {
                let themes = Some(sheet.words.themes(&selected.selection.themes));
                Self { line: line(&selected.selection.line), themes, ..nothing }
            }
            _ => nothing,
        }
    }
}

impl WrittenGrade {
    pub(super) fn new(words: Words, work: &Work, grade: &Grade) -> Self {
        let at = |ply, line: &[Move]| graded::moves(words, work, grade, ply, line);
        // A refutation follows the wrong move, and a best reply takes its ply.
        let reply_ply = grade.ply + usize::from(grade.ply <= grade.moves.len());
        Self {
            moves: at(1, &grade.moves),
            reply: at(reply_ply, grade.reply.as_slice()).pop(),
            escape: at(reply_ply, &grade.escape),
            better: at(grade.ply, &grade.better),
            remarks: graded::remarks(words, work, grade),
        }
    }
}
