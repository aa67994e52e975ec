//! Everything that leaves one main line, examined in rounds so that a hard alternative cannot hide
//! an easy cook.

use super::alternative::Alternative;
use super::defences::Defences;
use crate::search::{Bound, MAX_DEPTH, Plies, SearchResult};
use crate::shogi::{Color, Move};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::options::Cooks;
use crate::tsume::prover::{Budgeted, Flow, Prover, schedule};
use crate::tsume::result::{Block, Detail, Finding, FindingKind, Line, Open};

/// Before anything else, every other check is tried for a mate that takes at most this many more plies.
const GLANCE: Plies = 2;

pub(crate) struct Survey {
    pub(crate) main: MainLine,
    alternatives: Vec<Alternative>,
    turns: Vec<Defences>,
    /// The checks are refuted only up to this ply.
    longest_cook: usize,
    has_glanced: bool,
    /// Whether a check that mates gets its best line, and not only its kind.
    wants_lines: bool,
    /// Whether it goes on with what cannot change the status for as long as it has rounds.
    is_exhaustive: bool,
}

/// What a line is judged by.
#[derive(Clone, Copy)]
pub(crate) struct Criteria {
    pub(crate) stated: Option<usize>,
    pub(crate) cooks: Cooks,
}

/// What a round works on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Only what can change the status, up to the first fault.
    Status,
    Everything,
}

/// How a round reports its findings as they come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reporting {
    Silent,
    /// The line may be the main one, so its faults are suspicions.
    Suspicions,
    /// The line is the main one.
    Findings,
}

/// What a survey has come to so far.
#[derive(Default)]
pub(crate) struct Results {
    /// Both the proved and the suspected.
    pub(crate) findings: Vec<Finding>,
    pub(crate) blocks: Vec<Block>,
}

pub(crate) fn plies(length: usize) -> Plies {
    length.min(MAX_DEPTH) as Plies
}

impl Survey {
    pub(crate) fn new(main: MainLine, criteria: Criteria) -> Self {
        let length = plies(criteria.stated.unwrap_or(main.moves.len()));
        let mut alternatives = Vec::new();
        let mut turns = Vec::new();
        // From the end backward, because what is learnt there helps earlier on.
        for (index, position) in main.positions.iter().enumerate().rev() {
            if position.turn() == Color::White {
                turns.push(Defences::new(&main, index));
                continue;
            }
            let limit = (criteria.cooks == Cooks::WithinLength).then_some((length - plies(index) - 1) | 1);
            let others =
                position.all_checks().into_iter().filter(|check| Some(check) != main.moves.get(index));
            alternatives.extend(others.map(|check| Alternative::new(&main, index, check, limit)));
        }
        let longest_cook = if criteria.cooks == Cooks::WithinLength { length as usize } else { MAX_DEPTH };
        Self {
            main,
            alternatives,
            turns,
            longest_cook,
            has_glanced: false,
            wants_lines: true,
            is_exhaustive: false,
        }
    }

    /// The same survey, for cooks from `index` on and nothing else.
    pub(crate) fn of_cooks_from(mut self, index: usize) -> Self {
        self.alternatives.retain(|alternative| alternative.index >= index && alternative.is_open());
        Self { turns: Vec::new(), ..self }
    }

    /// The same survey, of the `named` checks and nothing else.
    pub(crate) fn of_only(mut self, named: &[(usize, Move)]) -> Self {
        self.alternatives.retain(|it| named.contains(&(it.index + 1, it.check)));
        Self { turns: Vec::new(), ..self }.exhaustive()
    }

    /// The same survey, of the first `plies` of the line and nothing else.
    pub(crate) fn of_first(mut self, plies: usize) -> Self {
        self.alternatives.retain(|alternative| alternative.index < plies);
        self.turns.retain(|turn| turn.index < plies);
        self
    }

    /// The same survey, for a caller that wants only the status and gives it small budgets first. It spends
    /// nothing on the lines of the checks that mate.
    pub(crate) fn without_lines(self) -> Self {
        Self { wants_lines: false, has_glanced: true, ..self }
    }

    /// The same survey, which does not give up on what cannot change the status.
    pub(crate) fn exhaustive(self) -> Self {
        Self { is_exhaustive: true, ..self }
    }

    pub(crate) fn round(&mut self, finder: &mut Finder, scope: Scope, reporting: Reporting) -> Flow<()> {
        let status_only = scope == Scope::Status;
        if reporting != Reporting::Silent {
            self.report(finder.prover(), reporting, self.results().findings);
        }
        if status_only && self.is_faulty() {
            return Ok(());
        }
        self.glance(finder, reporting)?;
        for at in 0..self.alternatives.len() {
            let alternative = &self.alternatives[at];
            if if status_only { alternative.is_open() } else { !alternative.is_done() } {
                let started = finder.prover().nodes();
                self.examine(finder, at, reporting)?;
                let spent = finder.prover().nodes() - started;
                // Most works are decided in the first round, and then need no bound.
                if reporting != Reporting::Silent && finder.prover().budget() > schedule().first_budget {
                    self.raise_floors(finder, spent, reporting)?;
                }
            }
            if status_only && self.alternatives[at].is_cook() {
                return Ok(());
            }
        }
        self.examine_defences(finder, scope, reporting)
    }

    /// Works one round on the other defences.
    pub(crate) fn examine_defences(
        &mut self,
        finder: &mut Finder,
        scope: Scope,
        reporting: Reporting,
    ) -> Flow<()> {
        let status_only = scope == Scope::Status;
        for at in 0..self.turns.len() {
            let turn = &mut self.turns[at];
            if if status_only { !turn.open.is_empty() } else { !turn.is_done() } {
                turn.examine(finder, &self.main)?;
                turn.gives_up_extras = !self.is_exhaustive && finder.prover().is_last_for_extras();
                self.report(finder.prover(), reporting, self.turns[at].findings.iter().cloned());
            }
        }
        Ok(())
    }

    fn unsettled(&self, index: usize, check: Move) -> Option<usize> {
        self.alternatives.iter().position(|it| (it.index, it.check) == (index, check) && !it.is_settled())
    }

    /// Looks for the mate after a check that is expected to have one, and gives the length of what it finds.
    pub(crate) fn seek_suspect(&self, prover: &mut Prover, index: usize, check: Move) -> Flow<Option<Plies>> {
        let Some(at) = self.unsettled(index, check) else { return Ok(None) };
        let budget = prover.budget();
        let answer = prover.ask(&self.alternatives[at].after(&self.main), Bound::NONE, budget)?;
        Ok(if let SearchResult::Mate(proof, _) = answer { Some(proof.strict) } else { None })
    }

    /// Works one round on one check, and tells whether it mates.
    pub(crate) fn examine_check(&mut self, finder: &mut Finder, index: usize, check: Move) -> Flow<Truth> {
        self.unsettled(index, check).map(|at| self.examine(finder, at, Reporting::Silent)).transpose()?;
        Ok(self.has_finding(index, check))
    }

    /// Whether `mv`, in place of the move at `index`, is a finding of any kind.
    pub(crate) fn has_finding(&self, index: usize, mv: Move) -> Truth {
        let (is_found, is_settled) = match self.turns.iter().find(|turn| turn.index == index) {
            Some(turn) => (turn.findings.iter().any(|it| it.is_about(index + 1, mv)), turn.is_settled),
            None => match self.alternatives.iter().find(|it| (it.index, it.check) == (index, mv)) {
                Some(alternative) => (alternative.finding().is_some(), alternative.is_refuted()),
                None => (false, true),
            },
        };
        if is_found || is_settled { Truth::of(is_found) } else { Truth::Open }
    }

    /// Whether some check mates, and it is still open whether that is tolerated.
    pub(crate) fn has_unclassified(&self) -> bool {
        self.alternatives.iter().any(|it| it.is_open() && it.finding().is_some())
    }

    fn examine(&mut self, finder: &mut Finder, at: usize, reporting: Reporting) -> Flow<()> {
        let alternative = &mut self.alternatives[at];
        let was_open = alternative.finding().is_none();
        alternative.decide(finder.oracle, &self.main)?;
        if was_open && alternative.finding().is_some() && reporting != Reporting::Silent {
            self.seek_beside(finder.oracle, at)?;
        }
        self.alternatives[at].develop(finder, &self.main, self.wants_lines)?;
        if !self.is_exhaustive && finder.prover().is_last_for_extras() {
            self.alternatives[at].give_up_extras();
        }
        self.report(finder.prover(), reporting, self.alternatives[at].finding());
        Ok(())
    }

    /// Looks again at the open checks beside one that has just been proved to mate. They often lead to the same
    /// positions, as drops along one line do, and would otherwise wait a whole round.
    fn seek_beside(&mut self, oracle: &mut Oracle, at: usize) -> Flow<()> {
        let index = self.alternatives[at].index;
        // Those that come later have their turn in this round anyway.
        for other in self.alternatives[..at].iter_mut().filter(|it| it.index == index && it.is_open()) {
            if other.finding().is_none() {
                let after = other.after(&self.main);
                let _ = oracle.prover().seek_if_promising(None, &after, Bound::NONE.after_refuting())?;
            }
            if other.has_new_mate(oracle.prover(), &self.main) {
                other.decide(oracle, &self.main)?;
            }
        }
        Ok(())
    }

    /// Finds the cooks that mate almost at once, before any long search can hold them up.
    pub(crate) fn glance(&mut self, finder: &mut Finder, reporting: Reporting) -> Flow<()> {
        if std::mem::replace(&mut self.has_glanced, true) {
            return Ok(());
        }
        for plies in (0..=GLANCE).step_by(2) {
            for at in 0..self.alternatives.len() {
                let alternative = &self.alternatives[at];
                if !alternative.is_open() || alternative.finding().is_some() {
                    continue;
                }
                if finder.oracle.plainly_within(&alternative.after(&self.main), plies)?.is_yes() {
                    self.examine(finder, at, reporting)?;
                }
            }
        }
        Ok(())
    }

    /// Refutes the open checks by length, always the one whose bound is lowest. Its allowance is a part of the
    /// nodes that were `spent` on refuting outright.
    fn raise_floors(&mut self, finder: &mut Finder, spent: u64, reporting: Reporting) -> Flow<()> {
        let allowance = schedule().side_part(spent);
        let settled = finder.attempt_within(allowance, |finder| {
            loop {
                let open = self.alternatives.iter_mut().enumerate();
                let open = open.filter(|(_, it)| it.is_open() && it.floor.may_rise(finder.prover()));
                let Some((at, alternative)) = open.min_by_key(|(_, it)| it.at_least()) else {
                    return Ok(None);
                };
                let after = alternative.after(&self.main);
                alternative.floor.raise(finder.oracle, &after)?;
                if alternative.has_new_mate(finder.prover(), &self.main)
                    || finder.prover().known_floor(&after, Bound::NONE).is_some()
                {
                    return Ok(Some(at));
                }
                finder.prover().tick()?;
            }
        })?;
        settled.flatten().map_or(Ok(()), |at| self.examine(finder, at, reporting))
    }

    /// No check that is or may be a cook mates by this ply.
    fn no_cook_within(&self) -> Option<usize> {
        let doubtful = self.alternatives.iter().filter(|it| it.is_open() || it.is_cook());
        doubtful.map(Alternative::at_least).min()?.checked_sub(2).filter(|&plies| plies > 0)
    }

    /// The checks that are open, the likeliest to mate first, and then the defences; and the ply by
    /// which there is no cook.
    pub(crate) fn open(&mut self, oracle: &mut Oracle) -> (Vec<Open>, Option<usize>) {
        let mut checks = Vec::new();
        for alternative in self.alternatives.iter_mut().rev().filter(|it| it.is_open() || it.is_cook()) {
            let after = alternative.after(&self.main);
            alternative.floor.update(oracle, &after);
            if alternative.is_open() {
                let open =
                    alternative.floor.open(oracle.prover(), alternative.index + 1, alternative.check, &after);
                checks.push((oracle.prover().chance_of_mate(&after).unwrap_or(0.0), open));
            }
        }
        checks.sort_by(|a, b| b.0.total_cmp(&a.0));
        let defences = self.turns.iter().rev().flat_map(|turn| {
            turn.open.iter().map(|&mv| Open { ply: turn.index + 1, mv, at_least: None, defence: None })
        });
        // With only defences open, there is no cook at any length.
        let has_no_cook = self.alternatives.iter().all(|it| !it.is_open() && !it.is_cook());
        let bound = if has_no_cook { Some(MAX_DEPTH) } else { self.no_cook_within() };
        let bound = bound.map(|plies| plies.min(self.longest_cook));
        (checks.into_iter().map(|(_, open)| open).chain(defences).collect(), bound)
    }

    /// The ply and the move of each check that is proved not to mate.
    pub(crate) fn refuted(&self) -> Vec<(usize, Move)> {
        self.alternatives
            .iter()
            .rev()
            .filter(|it| it.is_refuted())
            .map(|it| (it.index + 1, it.check))
            .collect()
    }

    fn report(&self, prover: &mut Prover, reporting: Reporting, findings: impl IntoIterator<Item = Finding>) {
        if reporting == Reporting::Silent {
            return;
        }
        let settled = self.alternatives.iter().filter(|alternative| !alternative.is_open()).count();
        prover.count_settled(settled, self.alternatives.len());
        for finding in findings {
            if reporting == Reporting::Findings {
                prover.report_finding(&self.main.moves, finding);
            } else if !finding.is_tolerated {
                prover.report_finding(&self.main.moves, finding.suspected());
            }
        }
    }

    /// The index and the check of each cook.
    pub(crate) fn cooks(&self) -> impl Iterator<Item = (usize, Move)> {
        self.alternatives.iter().filter(|it| it.is_cook()).map(|cook| (cook.index, cook.check))
    }

    pub(crate) fn is_faulty(&self) -> bool {
        let mut findings = self.turns.iter().flat_map(|turn| &turn.findings);
        self.leaves_pieces() || self.cooks().next().is_some() || findings.any(Finding::is_fault)
    }

    /// Whether every fault is known.
    pub(crate) fn is_decided(&self) -> bool {
        !self.alternatives.iter().any(Alternative::is_open)
            && self.turns.iter().all(|turn| turn.open.is_empty())
    }

    /// Whether the line is proved to have no fault.
    pub(crate) fn is_sound(&self) -> bool {
        self.is_decided() && !self.is_faulty()
    }

    /// Whether every finding is known, the tolerated ones too.
    pub(crate) fn is_settled(&self) -> bool {
        self.alternatives.iter().all(Alternative::is_settled) && self.turns.iter().all(|turn| turn.is_settled)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.alternatives.iter().all(Alternative::is_done) && self.turns.iter().all(Defences::is_done)
    }

    fn leaves_pieces(&self) -> bool {
        !self.main.moves.is_empty() && !self.main.leftover().is_empty()
    }

    pub(crate) fn results(&self) -> Results {
        let mut results = Results::default();
        for alternative in &self.alternatives {
            results.findings.extend(alternative.finding());
        }
        for turn in self.turns.iter().rev() {
            results.findings.extend_from_slice(&turn.findings);

            results.blocks.extend_from_slice(&turn.blocks);
        }
        if self.leaves_pieces() {
            let last = Line::plain(self.main.moves.last().copied());
            let finding = Finding::new(FindingKind::KomaAmari, self.main.moves.len(), last);
            results.findings.push(finding.noting(Detail::Leftover(self.main.leftover())));
        }
        results
    }
}
