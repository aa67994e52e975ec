//! The object of `grade`.

use serde::{Deserialize, Serialize};

use super::common::{EffortObject, FindingObject, OpenObject, objects};
use super::written::WrittenGrade;
use crate::grade::Mistake;
use crate::report::{Words, graded};
use crate::request::Outcome;
use crate::{Mark, Move};

/// The judgement of an answer.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GradeObject {
    /// Where the problem came from.
    pub source: String,
    /// The position.
    pub sfen: Option<String>,
    /// Right or wrong.
    pub result: MarkName,
    /// The first ply that is wrong or undecided.
    pub ply: Option<usize>,
    /// What is wrong with it.
    pub reason: Option<Mistake>,
    /// The judgement as a sentence.
    pub message: String,
    /// The answer as it was read.
    pub moves: Vec<Move>,
    /// The defence that refutes the move, or the best reply to a partial answer.
    pub reply: Option<Move>,
    /// After a check that does not mate, the line by which the king escapes, from `reply` on.
    pub escape: Vec<Move>,
    /// For a check that could not be judged, how far it is refuted.
    pub open: Option<OpenObject>,
    /// After a wrong defence or a slow mate, the right line from `ply` on.
    pub better: Vec<Move>,
    /// The accepted departures from the main line.
    pub remarks: Vec<FindingObject>,
    /// Whether the result is decided, and the replies that Kanju chose are proved to be the best.
    pub proved: bool,
    /// Whether the independent checker confirmed what the result rests on.
    pub verified: bool,
    /// The nodes and the seconds.
    #[serde(flatten)]
    pub effort: EffortObject,
    /// Why there is no result.
    pub error: Option<String>,
    /// Only if a language was named: the moves as people write them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenGrade>,
}

/// How an answer fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MarkName {
    /// It is right, and ends in mate.
    Correct,
    /// It is right so far.
    Partial,
    /// It is proved wrong.
    Wrong,
    /// A limit came first.
    Undecided,
    /// The problem or the answer cannot be used.
    Invalid,
}

impl GradeObject {
    pub(super) fn new(words: Words, source: &str, outcome: &Outcome) -> Self {
        let graded = if let Outcome::Graded(work, grade) = outcome { Some((work, &**grade)) } else { None };
        let grade = graded.map(|(_, grade)| grade);
        let (result, reason) = match grade.map(|it| it.mark) {
            Some(Mark::Correct) => (MarkName::Correct, None),
            Some(Mark::Partial) => (MarkName::Partial, None),
            Some(Mark::Wrong(mistake)) => (MarkName::Wrong, Some(mistake)),
            Some(Mark::Undecided) => (MarkName::Undecided, None),
            None => (MarkName::Invalid, None),
        };
        Self {
            source: source.to_owned(),
            sfen: graded.map(|(work, _)| work.problem.position().to_string()),
            result,
            ply: grade.filter(|_| matches!(result, MarkName::Wrong | MarkName::Undecided)).map(|it| it.ply),
            reason,
            message: graded.map(|(work, grade)| graded::message(words, work, grade)).unwrap_or_default(),
            moves: grade.map(|it| it.moves.clone()).unwrap_or_default(),
            reply: grade.and_then(|it| it.reply),
            escape: grade.map(|it| it.escape.clone()).unwrap_or_default(),
            open: grade.and_then(|it| it.open.as_ref()).map(OpenObject::from),
            better: grade.map(|it| it.better.clone()).unwrap_or_default(),
            remarks: objects(grade.map_or(&[][..], |it| &it.remarks)),
            proved: grade.is_some_and(|it| it.proved),
            verified: grade.is_some_and(|it| it.verified == Some(true)),
            effort: grade.map(|it| it.statistics).unwrap_or_default().into(),
            error: outcome.error().map(|error| words.error(error)),
            written: None,
        }
    }
}
