//! Everything that leaves one main line, examined in rounds so that a hard alternative cannot hide
//! an easy cook.

use super::alternative::Alternative;
use super::defences::Turn;
use super::report::{Block, Claims, Detail, Finding, FindingKind};
use crate::search::{MAX_DEPTH, Plies};
use crate::shogi::{Color, Move};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::prover::{Budgeted, Flow};

pub(crate) struct Survey {
    pub(crate) main: MainLine,
    alternatives: Vec<Alternative>,
    turns: Vec<Turn>,
    pub(crate) standing: Standing,
}

/// What a survey's line is to the problem, which decides how its findings are told as they come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// They are not told.
    Aside,
    /// It may be the main line, so they are suspicions.
    Likely,
    Main,
}

/// What a survey has come to so far.
#[derive(Default)]
pub(crate) struct Results {
    pub(crate) findings: Vec<Finding>,
    pub(crate) suspicions: Vec<Finding>,
    pub(crate) open: Vec<(usize, Move)>,
    pub(crate) blocks: Vec<Block>,
}

pub(crate) fn plies(length: usize) -> Plies {
    length.min(MAX_DEPTH) as Plies
}

impl Survey {
    pub(crate) fn new(main: MainLine, claims: &Claims) -> Self {
        let length = plies(claims.length.unwrap_or(main.moves.len()));
        let (mut alternatives, mut turns) = (Vec::new(), Vec::new());
        // From the end backward, because what is learnt there helps earlier on.
        for (index, position) in main.positions.iter().enumerate().rev() {
            if position.turn() == Color::White {
                turns.push(Turn::new(&main, index));
                continue;
            }
            let limit = claims.cooks_within_length.then_some((length - plies(index) - 1) | 1);
            let others =
                position.all_checks().into_iter().filter(|check| Some(check) != main.moves.get(index));
            alternatives.extend(others.map(|check| Alternative::new(&main, index, check, limit)));
        }
        Self { main, alternatives, turns, standing: Standing::Aside }
    }

    /// The same survey, for cooks from `index` on and nothing else.
    pub(crate) fn of_cooks_from(mut self, index: usize) -> Self {
        self.alternatives.retain(|alternative| alternative.index >= index && alternative.is_open());
        Self { turns: Vec::new(), ..self }
    }

    /// Works one round on everything. With `status_only` it skips what cannot change the status.
    pub(crate) fn round(&mut self, finder: &mut Finder, status_only: bool) -> Flow<()> {
        self.tell_all(finder);
        if status_only && self.is_faulty() {
            return Ok(());
        }
        for at in 0..self.alternatives.len() {
            let alternative = &mut self.alternatives[at];
            if if status_only { alternative.is_open() } else { !alternative.is_done() } {
                alternative.examine(finder, &self.main)?;
                self.tell(finder, self.alternatives[at].finding());
            }
            if status_only && self.alternatives[at].is_cook() {
                return Ok(());
            }
        }
        for at in 0..self.turns.len() {
            let turn = &mut self.turns[at];
            if if status_only { !turn.open.is_empty() } else { !turn.is_done() } {
                turn.examine(finder, &self.main)?;
                self.tell(finder, self.turns[at].findings.iter().cloned().map(Ok));
            }
        }
        Ok(())
    }

    fn tell_all(&self, finder: &mut Finder) {
        if self.standing != Standing::Aside {
            self.tell(finder, self.results().findings.into_iter().map(Ok));
        }
    }

    fn tell(&self, finder: &mut Finder, found: impl IntoIterator<Item = Result<Finding, Finding>>) {
        if self.standing == Standing::Aside {
            return;
        }
        let settled = self.alternatives.iter().filter(|alternative| !alternative.is_open()).count();
        finder.prover().count_settled(settled, self.alternatives.len());
        for found in found {
            match found {
                Ok(finding) if self.standing == Standing::Likely && finding.unsound => {
                    finder.prover().tell(&self.main.moves, Err(finding.suspected()));
                }
                Ok(_) if self.standing == Standing::Likely => {}
                found => finder.prover().tell(&self.main.moves, found),
            }
        }
    }

    /// The index and the check of each cook.
    pub(crate) fn cooks(&self) -> impl Iterator<Item = (usize, Move)> {
        self.alternatives.iter().filter(|it| it.is_cook()).map(|cook| (cook.index, cook.check))
    }

    pub(crate) fn is_faulty(&self) -> bool {
        let mut findings = self.turns.iter().flat_map(|turn| &turn.findings);
        self.leaves_pieces() || self.cooks().next().is_some() || findings.any(|finding| finding.unsound)
    }

    /// Whether the line is proved to have no fault.
    pub(crate) fn is_sound(&self) -> bool {
        let is_open = self.alternatives.iter().any(Alternative::is_open)
            || self.turns.iter().any(|turn| !turn.open.is_empty());
        !is_open && !self.is_faulty()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.alternatives.iter().all(Alternative::is_done) && self.turns.iter().all(Turn::is_done)
    }

    fn leaves_pieces(&self) -> bool {
        !self.main.moves.is_empty() && !self.main.leftover().is_empty()
    }

    pub(crate) fn results(&self) -> Results {
        let mut results = Results::default();
        for alternative in &self.alternatives {
            results.open.extend(alternative.is_open().then_some((alternative.index + 1, alternative.check)));
            match alternative.finding() {
                Some(Ok(finding)) => results.findings.push(finding),
                Some(Err(suspicion)) => results.suspicions.push(suspicion),
                None => {}
            }
        }
        for turn in self.turns.iter().rev() {
            results.open.extend(turn.open.iter().map(|&mv| (turn.index + 1, mv)));
            results.findings.extend_from_slice(&turn.findings);
            results.suspicions.extend_from_slice(&turn.suspicions);
            results.blocks.extend_from_slice(&turn.blocks);
        }
        if self.leaves_pieces() {
            let last = self.main.moves.last().copied().into_iter().collect();
            let finding = Finding::new(FindingKind::KomaAmari, self.main.moves.len(), last);
            results.findings.push(finding.noting(Detail::Leftover(self.main.leftover())));
        }
        results
    }
}
