//! Cooks in the lines of the equal defences (変同), since a solver may well choose such a line.

use super::survey::{Criteria, Reporting, Scope, Survey};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::prover::Flow;
use crate::tsume::result::{Detail, Finding, FindingKind};

/// A survey for each equal defence, with the index of its finding.
pub(super) struct Equals(Vec<(usize, Survey)>);

impl Equals {
    pub(super) fn new(main: &MainLine, findings: &[Finding], criteria: Criteria) -> Self {
        let equals = findings.iter().enumerate().filter(|(_, finding)| finding.kind == FindingKind::Hendou);
        let survey = |finding: &Finding| {
            let line = main.continued(finding.ply - 1, &finding.line);
            Survey::new(line, criteria).of_cooks_from(finding.ply)
        };
        Self(equals.map(|(index, finding)| (index, survey(finding))).collect())
    }

    /// Works one round, and notes each cook on its finding. Tells whether every line is decided.
    pub(super) fn round(&mut self, finder: &mut Finder, findings: &mut [Finding]) -> Flow<bool> {
        for (index, survey) in &mut self.0 {
            survey.round(finder, Scope::Status, Reporting::Silent)?;
            findings[*index].detail =
                survey.cooks().next().map(|(at, check)| Detail::Cooked { ply: at + 1, check });
        }
        Ok(self.0.iter().all(|(_, survey)| survey.is_sound() || survey.is_faulty()))
    }
}
