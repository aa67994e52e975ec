//! Another check at one position of the main line: refuted, a cook, or something tolerated.

use super::kinds::{self, Classified};
use super::report::{Detail, Finding, FindingKind};
use crate::search::{Answer, Bound, Plies};
use crate::shogi::{Move, Position};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::line::{Finder, MainLine, bare, departure};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::Extent;
use crate::tsume::verify;

/// The rounds granted to work that can no longer change the status.
pub(super) const SPARE_ROUNDS: u8 = 3;

enum Stage {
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
    /// Whether it cannot be a cook, even if it mates.
    is_harmless: bool,
    stage: Stage,
    /// The best that is known of the mate after it.
    mate: (Vec<Move>, Extent),
    spare_rounds: u8,
}

impl Alternative {
    pub(super) fn new(main: &MainLine, index: usize, check: Move, limit: Option<Plies>) -> Self {
        let (is_harmless, mate) = (kinds::is_final_move(main, index), (Vec::new(), Extent::Unfinished));
        Self { index, check, limit, is_harmless, stage: Stage::Open, mate, spare_rounds: SPARE_ROUNDS }
    }

    /// Whether it might still turn out to be a cook.
    pub(super) fn is_open(&self) -> bool {
        !self.is_harmless && matches!(self.stage, Stage::Open | Stage::Mates)
    }

    pub(super) fn is_cook(&self) -> bool {
        matches!(self.stage, Stage::Classified(Classified { kind: FindingKind::Yozume, .. }))
    }

    /// Whether there is nothing more to do for it.
    pub(super) fn is_done(&self) -> bool {
        !self.is_open() && self.spare_rounds == 0
    }

    /// What it is proved to be, or else what it is suspected to be.
    pub(super) fn finding(&self) -> Option<Result<Finding, Finding>> {
        let finding = |kind| Finding::with_mate(kind, self.index + 1, self.check, self.mate.clone());
        match &self.stage {
            Stage::Open | Stage::Refuted => None,
            Stage::Mates if self.is_harmless => Some(Ok(finding(FindingKind::FinalMove))),
            Stage::Mates => Some(Err(finding(FindingKind::Yozume).noting(Detail::Unclassified).suspected())),
            Stage::Classified(found) => Some(Ok(finding(found.kind).noting(found.detail.clone()))),
        }
    }

    /// Works one round on it.
    pub(super) fn examine(&mut self, finder: &mut Finder, main: &MainLine) -> Flow<()> {
        let after = main.positions[self.index].after(self.check);
        self.spare_rounds -= u8::from(!self.is_open());
        if matches!(self.stage, Stage::Open) {
            let mates = match self.limit {
                Some(plies) => {
                    finder.attempt(|finder| finder.oracle.within(&after, plies - 1))?.unwrap_or(Truth::Open)
                }
                None => finder.oracle.mates(&after)?,
            };
            match mates {
                Truth::Yes(_) if is_verified(finder, &after)? => self.stage = Stage::Mates,
                Truth::No(_) => (self.stage, self.spare_rounds) = (Stage::Refuted, 0),
                _ => {}
            }
        }
        if matches!(self.stage, Stage::Mates)
            && let Some(found) =
                finder.attempt(|finder| kinds::classify(finder, main, self.index, self.check))?.flatten()
        {
            self.stage = Stage::Classified(found);
        }
        match &mut self.stage {
            Stage::Open | Stage::Refuted => {}
            Stage::Classified(Classified { kind, rest: Some(rest), detail }) => {
                self.mate = (rest.clone(), Extent::Bare);
                let (in_time, is_best) = weigh(finder, &after, rest)?;
                if in_time.is_no() && *kind == FindingKind::Dual {
                    *detail = Some(Detail::LongerDefence);
                }
                if in_time.is_yes() {
                    self.mate.1 = if is_best.is_yes() { Extent::Best } else { Extent::Bounded };
                }
                self.spare_rounds *= u8::from(in_time.and(is_best).is_open());
            }
            stage => {
                let mate = bare::line_so_far(finder, &after)?;
                self.spare_rounds *= u8::from(mate.1 != Extent::Best || matches!(stage, Stage::Mates));
                if mate.1 >= self.mate.1 {
                    self.mate = mate;
                }
            }
        }
        Ok(())
    }
}

/// Whether no defence outlasts `line`, and whether it is best play.
fn weigh(finder: &mut Finder, position: &Position, line: &[Move]) -> Flow<(Truth, Truth)> {
    let in_time = finder.attempt(|finder| finder.oracle.within(position, line.len() as Plies))?;
    let is_best = finder.attempt(|finder| match in_time {
        Some(Truth::Yes(_)) => match finder.proved_line(position)? {
            Some(best) => Ok(departure::is_best(finder, position, &best, line, 0)?.0),
            None => Ok(Truth::Open),
        },
        _ => Ok(Truth::Open),
    })?;
    Ok((in_time.unwrap_or(Truth::Open), is_best.unwrap_or(Truth::Open)))
}

/// Whether the independent checker confirms a mate, if the request asks for that.
fn is_verified(finder: &mut Finder, position: &Position) -> Flow<bool> {
    let prover = finder.prover();
    if !prover.options().verify {
        return Ok(true);
    }
    let answer = prover.ask(position, Bound::NONE, u64::MAX)?;
    Ok(matches!(answer, Answer::Mate(..)) && verify::verdict(prover, position, answer) == Some(true))
}
