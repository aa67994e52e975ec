//! Another check at one position of the main line: refuted, a cook, or something tolerated.

use super::floor::Floor;
use super::kinds::{self, Classified};
use crate::search::Plies;
use crate::shogi::{Move, Position};
use crate::tsume::length::Truth;
use crate::tsume::line::departure::Weight;
use crate::tsume::line::{Finder, MainLine, bare};
use crate::tsume::prover::{Budgeted, Flow, Prover};
use crate::tsume::result::{Detail, Extent, Finding, FindingKind, Line};
use crate::tsume::verify;

/// The rounds granted to work that can no longer change the status.
pub(super) const SPARE_ROUNDS: u8 = 3;

enum CheckState {
    Open,
    /// It mates, and its kind is open.
    Mates,
    Classified(Classified),
    /// It does not mate, or not within the length that counts.
    Refuted,
}

pub(super) struct Alternative {
    pub(super) index: usize,
    pub(super) check: Move,
    /// If only mates within a length count, the plies that this one may take.
    limit: Option<Plies>,
    /// Whether it replaces the last move, and so is no cook even if it mates.
    is_final_move: bool,
    state: CheckState,
    pub(super) floor: Floor,
    /// The best that is known of the mate after it.
    mate: Line,
    pub(super) spare_rounds: u8,
}

impl Alternative {
    pub(super) fn new(main: &MainLine, index: usize, check: Move, limit: Option<Plies>) -> Self {
        let is_final_move = kinds::is_final_move(main, index);
        let mate = Line::unfinished();
        Self {
            index,
            check,
            limit,
            is_final_move,
            state: CheckState::Open,
            floor: Floor::default(),
            mate,
            spare_rounds: SPARE_ROUNDS,
        }
    }

    /// Whether it might still turn out to be a cook.
    pub(super) fn is_open(&self) -> bool {
        !self.is_final_move && matches!(self.state, CheckState::Open | CheckState::Mates)
    }

    pub(super) fn is_cook(&self) -> bool {
        matches!(self.state, CheckState::Classified(Classified { kind: FindingKind::Yozume, .. }))
    }

    /// Whether it is known to be a finding or not to be.
    pub(super) fn is_settled(&self) -> bool {
        !self.is_open() && !matches!(self.state, CheckState::Open)
    }

    pub(super) fn is_refuted(&self) -> bool {
        matches!(self.state, CheckState::Refuted)
    }

    /// No mate by it ends before this ply of the whole line.
    pub(super) fn at_least(&self) -> usize {
        self.index + 1 + self.floor.plies as usize
    }

    pub(super) fn after(&self, main: &MainLine) -> Position {
        main.positions[self.index].after(self.check)
    }

    /// Whether the table has a mate by it that has not been looked at yet.
    pub(super) fn has_new_mate(&self, prover: &mut Prover, main: &MainLine) -> bool {
        matches!(self.state, CheckState::Open) && prover.known_proof(&self.after(main)).is_some()
    }

    /// Whether there is nothing more to do for it.
    pub(super) fn is_done(&self) -> bool {
        !self.is_open() && self.spare_rounds == 0
    }

    /// What it is proved to be, or else what it is suspected to be.
    pub(super) fn finding(&self) -> Option<Finding> {
        let finding = |kind| Finding::new(kind, self.index + 1, self.mate.clone().preceded_by(self.check));
        match &self.state {
            CheckState::Open | CheckState::Refuted => None,
            CheckState::Mates if self.is_final_move => Some(finding(FindingKind::FinalMove)),
            CheckState::Mates => Some(finding(FindingKind::Yozume).noting(Detail::Unclassified).suspected()),
            CheckState::Classified(found) => Some(finding(found.kind).noting(found.detail.clone())),
        }
    }

    /// Works one round on it.
    pub(super) fn examine(&mut self, finder: &mut Finder, main: &MainLine, wants_line: bool) -> Flow<()> {
        let after = self.after(main);
        self.spare_rounds -= u8::from(!self.is_open());
        if matches!(self.state, CheckState::Open) {
            let mates = match self.limit {
                Some(plies) => {
                    finder.attempt(|finder| finder.oracle.within(&after, plies - 1))?.unwrap_or(Truth::Open)
                }
                None => finder.oracle.mates(&after)?,
            };
            match mates {
                Truth::Yes(_) if verify::mates_pass(finder.prover(), [&after]) => {
                    self.state = CheckState::Mates
                }
                Truth::No(_) => (self.state, self.spare_rounds) = (CheckState::Refuted, 0),
                _ => {}
            }
        }
        if matches!(self.state, CheckState::Mates)
            && let Some(found) =
                finder.attempt(|finder| kinds::classify(finder, main, self.index, self.check))?.flatten()
        {
            self.state = CheckState::Classified(found);
        }
        match &mut self.state {
            CheckState::Open | CheckState::Refuted => {}
            CheckState::Mates | CheckState::Classified(_) if !wants_line => {
                self.spare_rounds *= u8::from(self.is_open())
            }
            CheckState::Classified(Classified { kind, rest: Some(rest), detail }) => {
                self.mate = Line::mating(&after, rest.clone(), Extent::Given);
                let weight = Weight::of(finder, &after, rest)?;
                if weight.in_time.is_no() && *kind == FindingKind::Dual {
                    *detail = Some(Detail::LongerDefence);
                }
                self.mate = weight.line(&after, rest);
                if !weight.is_best.is_open() {
                    self.spare_rounds = 0;
                }
            }
            _ => self.improve_line(finder, main)?,
        }
        Ok(())
    }

    fn improve_line(&mut self, finder: &mut Finder, main: &MainLine) -> Flow<()> {
        let after = self.after(main);
        let mate = bare::line_so_far(finder, &after)?;
        if mate.extent() >= self.mate.extent() {
            self.mate = mate;
        }
        if !self.mate.is_best() || matches!(self.state, CheckState::Mates) {
            return Ok(());
        }
        if self.is_cook()
            && let Some(found) = kinds::move_order(finder, main, self.index, self.check)?
        {
            self.mate = Line::mating(&after, found.rest.clone().unwrap_or_default(), Extent::Best);
            self.state = CheckState::Classified(found);
        }
        self.spare_rounds = 0;
        Ok(())
    }
}
