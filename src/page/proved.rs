//! What a result has proved, in a form by which the page tells whether one result holds all that another does.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::check::Finding;
use crate::compose::Variant;
use crate::request::Outcome;
use crate::{Status, Verdict};

/// A number for each fact that is proved, where more is better. The fact `verdict` is the answer to what was asked.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ProvedFacts(BTreeMap<String, i64>);

impl ProvedFacts {
    pub fn of(outcome: &Outcome) -> Self {
        let mut facts = Self::default();
        match outcome {
            Outcome::Solved(_, solution, _) => {
                facts.add_verdict(solution.verdict != Verdict::Unknown);
                facts.add("best", solution.line.is_best().into());
                facts.add("variations", solution.variations.len());
                if let Some(bounds) = solution.decision.bounds() {
                    facts.add("at least", bounds.at_least);
                    facts.add_upper_bound(bounds.at_most);
                }
            }
            Outcome::Checked(_, report, _) => {
                let is_decided = report.status != Status::Undecided;
                facts.add_verdict(is_decided);
                facts.add_findings(&report.findings);
                facts.add(
                    "no cook within",
                    if is_decided { usize::from(u16::MAX) } else { report.no_cook_within.unwrap_or(0) },
                );
                facts.add("variations", report.solution.variations.len());
                if let Some(submission) = &report.submission {
                    facts.add("full", 1);
                    facts.add("tries", submission.tries.iter().filter(|it| it.is_settled).count());
                }
            }
            Outcome::Made(_, made) => facts.add_works(made.variants.sound.iter().flatten()),
            Outcome::Invalid(_)
            | Outcome::Failed(..)
            | Outcome::Graded(..)
            | Outcome::Scanned(_)
            | Outcome::ProblemSet(_)
            | Outcome::Selected(..) => {}
        }
        facts
    }

    fn add(&mut self, fact: &str, count: usize) {
        self.0.extend((count > 0).then(|| (fact.to_owned(), count as i64)));
    }

    pub fn add_verdict(&mut self, is_proved: bool) {
        self.add("verdict", is_proved.into());
    }

    pub fn add_upper_bound(&mut self, plies: usize) {
        self.0.insert("at most".to_owned(), -(plies as i64));
    }

    pub fn add_findings<'f>(&mut self, findings: impl IntoIterator<Item = &'f Finding>) {
        for finding in findings.into_iter().filter(|it| it.is_proved()) {
            let first = finding.line.first().map(ToString::to_string).unwrap_or_default();
            self.add(&format!("finding {} {first}", finding.ply), 1);
            self.add_verdict(finding.is_fault());
        }
    }

    pub fn add_works<'w>(&mut self, works: impl IntoIterator<Item = &'w Variant>) {
        for work in works {
            self.add(&format!("work {}", work.position), 1);
            self.add_verdict(true);
        }
    }
}
