//! Everything that leaves one main line, examined in rounds so that a hard alternative cannot hide
//! an easy cook.

use super::alternative::Alternative;
use super::defences::Defences;
use crate::search::{MAX_DEPTH, Plies};
use crate::shogi::{Color, Move};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::options::Cooks;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Block, Detail, Finding, FindingKind, Line};

pub(crate) struct Survey {
    pub(crate) main: MainLine,
    alternatives: Vec<Alternative>,
    turns: Vec<Defences>,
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
pub(crate) enum Telling {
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
    pub(crate) open: Vec<(usize, Move)>,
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
        Self { main, alternatives, turns }
    }

    /// The same survey, for cooks from `index` on and nothing else.
    pub(crate) fn of_cooks_from(mut self, index: usize) -> Self {
        self.alternatives.retain(|alternative| alternative.index >= index && alternative.is_open());
        Self { turns: Vec::new(), ..self }
    }

    /// The same survey, which does not give up on what cannot change the status.
    pub(crate) fn exhaustive(mut self) -> Self {
        self.alternatives.iter_mut().for_each(|alternative| alternative.spare_rounds = u8::MAX);
        self.turns.iter_mut().for_each(|turn| turn.spare_rounds = u8::MAX);
        self
    }

    pub(crate) fn round(&mut self, finder: &mut Finder, scope: Scope, telling: Telling) -> Flow<()> {
        let status_only = scope == Scope::Status;
        if telling != Telling::Silent {
            self.tell(finder, telling, self.results().findings);
        }
        if status_only && self.is_faulty() {
            return Ok(());
        }
        for at in 0..self.alternatives.len() {
            let alternative = &mut self.alternatives[at];
            if if status_only { alternative.is_open() } else { !alternative.is_done() } {
                alternative.examine(finder, &self.main)?;
                self.tell(finder, telling, self.alternatives[at].finding());
            }
            if status_only && self.alternatives[at].is_cook() {
                return Ok(());
            }
        }
        for at in 0..self.turns.len() {
            let turn = &mut self.turns[at];
            if if status_only { !turn.open.is_empty() } else { !turn.is_done() } {
                turn.examine(finder, &self.main)?;
                self.tell(finder, telling, self.turns[at].findings.iter().cloned());
            }
        }
        Ok(())
    }

    fn tell(&self, finder: &mut Finder, telling: Telling, findings: impl IntoIterator<Item = Finding>) {
        if telling == Telling::Silent {
            return;
        }
        let settled = self.alternatives.iter().filter(|alternative| !alternative.is_open()).count();
        finder.prover().count_settled(settled, self.alternatives.len());
        for finding in findings {
            if telling == Telling::Findings {
                finder.prover().tell(&self.main.moves, finding);
            } else if !finding.is_tolerated {
                finder.prover().tell(&self.main.moves, finding.suspected());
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
            results.open.extend(alternative.is_open().then_some((alternative.index + 1, alternative.check)));
            results.findings.extend(alternative.finding());
        }
        for turn in self.turns.iter().rev() {
            results.open.extend(turn.open.iter().map(|&mv| (turn.index + 1, mv)));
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
