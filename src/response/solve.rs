//! The object of `solve`.

use serde::{Deserialize, Serialize};

use super::common::{self, EffortObject, VariationObject, VerdictName, objects};
use super::written::WrittenLines;
use crate::Move;
use crate::check::LineSource;
use crate::report::{Words, notes};
use crate::request::{Layout, Outcome};
use crate::solve::{Confirmed, Decision, DepartureReason, Extent, Limit, Line};

/// The verdict and the main line.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SolveObject {
    /// Where the problem came from.
    pub source: String,
    /// The position as it was solved.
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
    /// It is proved that no mate is shorter.
    pub at_least: Option<usize>,
    /// It is proved that no defence lasts longer.
    pub at_most: Option<usize>,
    /// The attacker's hand at mate, in SFEN letters.
    pub leftover: Option<String>,
    /// If pieces are left over, a line two plies shorter that leaves none.
    pub shorter: Vec<Move>,
    /// Where the recorded solution leaves best play.
    pub departure: Option<DepartureObject>,
    /// Why the verdict is unknown.
    pub limit: Option<Limit>,
    /// Whether the independent checker confirmed the verdict.
    pub verified: bool,
    /// The title that the file gives.
    pub title: Option<String>,
    /// The composer that the file gives.
    pub composer: Option<String>,
    /// The stated length.
    pub stated: Option<usize>,
    /// The recorded solution.
    pub recorded: Vec<Move>,
    /// Remarks for people.
    pub notes: Vec<String>,
    /// The nodes and the seconds.
    #[serde(flatten)]
    pub effort: EffortObject,
    /// Only with a recorded solution and no verdict: how far that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmed: Option<ConfirmedObject>,
    /// Only for a row of a table that has an `expect`.
    #[serde(flatten)]
    pub expectation: Option<ExpectationObject>,
    /// Only if they were asked for: the other defences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variations: Option<Vec<VariationObject>>,
    /// Why there is no result.
    pub error: Option<String>,
    /// Only if a language was named: the result or the error, as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Only if a language was named: the moves as people write them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenLines>,
}

/// The first move of a recorded solution that is not best play.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DepartureObject {
    /// Its ply.
    pub ply: usize,
    /// What is wrong with it.
    pub reason: DepartureReason,
}

/// How far a recorded solution is proved.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ConfirmedObject {
    /// So many plies at its end are proved.
    pub plies: usize,
    /// Its plies in all.
    pub of: usize,
    /// The defence before those that looks hardest to mate.
    pub open: Option<MoveAtPly>,
}

/// A move in place of a ply of the main line.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MoveAtPly {
    /// The ply.
    pub ply: usize,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
}

/// What a table expects.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ExpectationObject {
    /// As the table has it.
    pub expect: String,
    /// Whether the result is that, if this is proved.
    pub met: Option<bool>,
}

impl SolveObject {
    /// For a check of soundness, the line is the one that was checked.
    pub(super) fn new(words: Words, source: &str, outcome: &Outcome) -> Self {
        let work = outcome.work();
        let solution = outcome.solution();
        let decision = solution.map(|it| &it.decision);
        let bounds = decision.and_then(Decision::bounds);
        let (limit, confirmed) = match decision {
            Some(&Decision::Unknown(limit, confirmed)) => (Some(limit), confirmed),
            _ => (None, None),
        };
        let (line, proved) = match outcome {
            Outcome::Checked(_, report, _) => (Some(&report.main_line), report.is_length_proved()),
            _ => (solution.map(|it| &it.line), solution.is_some_and(|it| it.proved)),
        };
        let lists_variations = matches!(
            outcome,
            Outcome::Solved(.., layout) | Outcome::Checked(.., layout) if *layout != Layout::Aside
        );
        Self {
            source: source.to_owned(),
            sfen: work.map(|work| work.problem.position().to_string()),
            verdict: match (solution, work) {
                (Some(solution), _) => solution.verdict.into(),
                (None, Some(_)) => VerdictName::Unknown,
                (None, None) => VerdictName::Invalid,
            },
            length: common::whole(line).map(<[Move]>::len),
            line: common::whole(line).unwrap_or_default().to_vec(),
            proved,
            extent: line.and_then(common::extent),
            at_least: decision.and_then(Decision::at_least),
            at_most: bounds.map(|it| it.at_most),
            leftover: line.and_then(Line::leftover).map(common::hand),
            shorter: solution.and_then(|it| it.shorter.as_deref()).unwrap_or_default().to_vec(),
            departure: solution
                .and_then(|it| it.departure)
                .map(|it| DepartureObject { ply: it.ply, reason: it.reason }),
            limit,
            verified: common::is_verified(solution),
            title: work.and_then(|work| work.record.title()).map(str::to_owned),
            composer: work.and_then(|work| work.record.composer()).map(str::to_owned),
            stated: work.and_then(|work| work.claims.length),
            recorded: recorded(outcome).to_vec(),
            notes: work.map(|work| notes::all(words, work)).unwrap_or_default(),
            effort: solution.map(|it| it.statistics).unwrap_or_default().into(),
            confirmed: confirmed.map(ConfirmedObject::from),
            expectation: outcome
                .fit()
                .map(|(expect, fit)| ExpectationObject { expect: expect.to_string(), met: fit.proved() }),
            variations: solution.filter(|_| lists_variations).map(|it| objects(&it.variations)),
            error: outcome.error().map(|error| words.error(error)),
            message: None,
            written: None,
        }
    }
}

/// The recorded solution, in the reading that was taken if it has several.
fn recorded(outcome: &Outcome) -> &[Move] {
    match outcome {
        Outcome::Checked(_, report, _) if report.source == LineSource::Recorded => &report.main_line,
        Outcome::Solved(work, solution, _)
            if work.claims.other_readings.iter().any(|it| **it == *solution.line) =>
        {
            &solution.line
        }
        _ => outcome.work().map_or(&[], |work| &work.claims.solution),
    }
}

impl From<Confirmed> for ConfirmedObject {
    fn from(Confirmed { plies, of, open_defence }: Confirmed) -> Self {
        Self { plies, of, open: open_defence.map(|(ply, mv)| MoveAtPly { ply, mv }) }
    }
}
