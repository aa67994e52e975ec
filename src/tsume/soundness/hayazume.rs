//! The search for a mate that is shorter than was stated.

use super::alternative::SPARE_ROUNDS;
use super::survey::plies;
use crate::search::Plies;
use crate::shogi::{Color, Position};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::line::{Finder, bare};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Finding, FindingKind, Line};

pub(super) struct Hayazume {
    /// The longest length that is too short, while it is open whether there is such a mate.
    open: Option<Plies>,
    pub(super) finding: Option<Finding>,
    spare_rounds: u8,
}

impl Hayazume {
    pub(super) fn new(root: &Position, stated: Option<usize>) -> Self {
        let parity = Plies::from(root.turn() == Color::Black);
        let open = stated.map(|stated| (plies(stated) - 1 - parity).div_euclid(2) * 2 + parity);
        Self { open, finding: None, spare_rounds: 0 }
    }

    pub(super) fn round(&mut self, finder: &mut Finder, root: &Position) -> Flow<()> {
        if let Some(plies) = self.open {
            match finder.attempt(|finder| finder.oracle.within(root, plies))? {
                Some(Truth::Yes(_)) => {
                    let finding = Finding::new(FindingKind::Hayazume, 1, Line::default());
                    *self = Self { open: None, finding: Some(finding), spare_rounds: SPARE_ROUNDS };
                }
                Some(Truth::No(_)) => self.open = None,
                _ => {}
            }
        }
        if let Some(finding) = self.finding.as_mut().filter(|_| self.spare_rounds > 0) {
            let line = bare::line_so_far(finder, root)?;
            self.spare_rounds = if line.is_best() { 0 } else { self.spare_rounds - 1 };
            if line.is_bounded() {
                finding.line = line;
            }
            finder.prover().tell(&[], finding.clone());
        }
        Ok(())
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn is_done(&self) -> bool {
        !self.is_open() && self.spare_rounds == 0
    }
}
