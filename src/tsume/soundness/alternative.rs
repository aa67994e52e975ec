//! Another check at one position of the main line: refuted, a cook, or something tolerated.

use super::floor::Floor;
use super::kinds::{self, Classified};
use crate::search::Plies;
use crate::shogi::{Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::departure::Weight;
use crate::tsume::line::{Finder, MainLine, bare};
use crate::tsume::prover::{Budgeted, Flow, Prover};
use crate::tsume::result::{Detail, Extent, Finding, FindingKind, Line};
use crate::tsume::verify;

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
    /// Whether another round would add nothing, or is not worth its nodes.
    is_done: bool,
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
            is_done: false,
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
        self.is_done
    }

    /// Gives up the work on it, unless that can still change the status.
    pub(super) fn give_up_extras(&mut self) {
        self.is_done |= !self.is_open();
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

    /// Works one round on whether it mates.
    pub(super) fn decide(&mut self, oracle: &mut Oracle, main: &MainLine) -> Flow<()> {
        if !matches!(self.state, CheckState::Open) {
            return Ok(());
        }
        let after = self.after(main);
        let mates = match self.limit {
            Some(plies) => oracle.attempt(|oracle| oracle.within(&after, plies - 1))?.unwrap_or(Truth::Open),
            None => oracle.mates(&after)?,
        };
        match mates {
            Truth::Yes(_) if verify::mates_pass(oracle.prover(), [&after]) => self.state = CheckState::Mates,
            Truth::No(_) => (self.state, self.is_done) = (CheckState::Refuted, true),
            _ => {}
        }
        Ok(())
    }

    /// If it mates, works one round on its kind and its line.
    pub(super) fn develop(&mut self, finder: &mut Finder, main: &MainLine, wants_line: bool) -> Flow<()> {
        let after = self.after(main);
        if matches!(self.state, CheckState::Mates)
            && let Some(found) =
                finder.attempt(|finder| kinds::classify(finder, main, self.index, self.check))?.flatten()
        {
            self.state = CheckState::Classified(found);
        }
        match &mut self.state {
            CheckState::Open | CheckState::Refuted => {}
            CheckState::Mates | CheckState::Classified(_) if !wants_line => self.is_done = !self.is_open(),
            CheckState::Classified(Classified { kind, rest: Some(rest), detail }) => {
                self.mate = Line::mating(&after, rest.clone(), Extent::Given);
                let weight = Weight::of(finder, &after, rest)?;
                if weight.in_time.is_no() && *kind == FindingKind::Dual {
                    *detail = Some(Detail::LongerDefence);
                }
                self.mate = weight.line(&after, rest);
                self.is_done = !weight.is_best.is_open();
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
        self.is_done = true;
        Ok(())
    }
}
