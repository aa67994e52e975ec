//! Choosing among several main lines: those that the composer may have meant, or the readings of a
//! loosely typed solution. The problem is sound if any of them is, and unsound only when all have a fault.

use rustc_hash::FxHashSet;

use super::dual;
use super::survey::{Criteria, Reporting, Scope, Survey};
use crate::shogi::{Move, Position};
use crate::tsume::length::Oracle;
use crate::tsume::line::intentions::{LineFilter, intentions};
use crate::tsume::line::{Continuation, Finder, MainLine};
use crate::tsume::prover::Flow;

/// The lines that are not worth a survey.
#[derive(Default)]
struct Excluded {
    surveyed: FxHashSet<Vec<Move>>,
    /// A position, its index and a check there that has a cook however the line goes on.
    cooked: FxHashSet<(u64, usize, Move)>,
}

impl LineFilter for Excluded {
    fn allows(&self, before: &[Move], position: &Position, mv: Move) -> bool {
        !self.cooked.contains(&(position.id(), before.len(), mv))
    }

    fn wants(&self, line: &[Move]) -> bool {
        !self.surveyed.contains(line)
    }
}

pub(super) struct Candidates {
    /// The proved best line under the modern convention, while it may lead to more candidates.
    best: Option<Continuation>,
    /// The first candidate, and those after it in which no fault is found yet.
    surveys: Vec<Survey>,
    excluded: Excluded,
    /// How many may be open at once. It grows with the rounds.
    most_open: usize,
}

impl Candidates {
    pub(super) fn new(best: Continuation) -> Self {
        Self { best: Some(best), surveys: Vec::new(), excluded: Excluded::default(), most_open: 1 }
    }

    /// These lines and no others.
    pub(super) fn among(lines: &[MainLine], criteria: Criteria) -> Self {
        let surveys = lines.iter().map(|line| Survey::new(line.clone(), criteria)).collect();
        Self { best: None, surveys, excluded: Excluded::default(), most_open: 1 }
    }

    /// The candidate to report: a sound one, or else one that may be, or else the first.
    pub(super) fn leader(&mut self) -> Option<&mut Survey> {
        self.surveys.iter_mut().min_by_key(|survey| (!survey.is_sound(), survey.is_faulty()))
    }

    /// Whether one is proved sound, or all are proved faulty.
    pub(super) fn are_decided(&self) -> bool {
        self.surveys.iter().any(Survey::is_sound)
            || self.best.is_none() && self.surveys.iter().all(Survey::is_faulty)
    }

    /// Works one round towards the decision.
    pub(super) fn round(&mut self, finder: &mut Finder, root: &Position, criteria: Criteria) -> Flow<()> {
        self.most_open = self.most_open.saturating_mul(2);
        let mut next = 0;
        let mut batch = 1;
        loop {
            while let Some(survey) = self.surveys.get_mut(next) {
                let mut steps = survey.main.moves.iter().enumerate();
                let is_excluded = steps.any(|(at, &mv)| {
                    !self.excluded.allows(&survey.main.moves[..at], &survey.main.positions[at], mv)
                });
                if next == 0 || !is_excluded {
                    survey.round(finder, Scope::Status, Reporting::Silent)?;
                }
                if survey.is_sound() {
                    return Ok(());
                }
                self.excluded.learn(finder.oracle, survey);
                if next > 0 && (is_excluded || survey.is_faulty()) {
                    self.surveys.remove(next);
                } else {
                    next += 1;
                }
            }
            let open = self.surveys.iter().filter(|survey| !survey.is_faulty()).count();
            let Some(best) = self.best.as_ref().filter(|_| open < self.most_open) else { return Ok(()) };
            let (lines, grounds) = intentions(finder, root, best, &self.excluded, batch)?.with_grounds();
            self.best.take_if(|_| lines.len() < batch && grounds.is_proved());
            if lines.is_empty() {
                return Ok(());
            }
            self.excluded.surveyed.extend(lines.iter().cloned());
            self.surveys
                .extend(lines.into_iter().map(|line| Survey::new(MainLine::new(root, line), criteria)));
            batch = (batch * 2).min(256);
        }
    }
}

impl Excluded {
    /// A cook by another piece that mates in time can be no dual and no detour, whatever follows.
    fn learn(&mut self, oracle: &Oracle, survey: &Survey) {
        for (index, cook) in survey.cooks() {
            let position = &survey.main.positions[index];
            let played = survey.main.moves[index];
            if !dual::are_twins(position, played, cook, false)
                && !position.is_symmetric()
                && oracle.ceiling(&position.after(cook)).plies < survey.main.left(index)
            {
                self.cooked.insert((position.id(), index, played));
            }
        }
    }
}
