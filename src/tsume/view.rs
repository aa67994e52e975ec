//! Turning results from the search's view of the board, where Black attacks, to the problem's.

use super::grading::grade::Grade;
use super::progress::Progress;
use super::scan::Chance;
use super::solution::{Solution, Variation};
use super::soundness::report::{Claims, Detail, Finding, Report};
use crate::shogi::{Move, Position};

/// Something that holds moves.
pub(super) trait Turn {
    /// Turns every move round, as seen from the other side of the board.
    fn turn(&mut self);
}

impl Turn for Move {
    fn turn(&mut self) {
        *self = self.rotated();
    }
}

impl<T: Turn> Turn for Vec<T> {
    fn turn(&mut self) {
        self.iter_mut().for_each(T::turn);
    }
}

impl Turn for Claims {
    fn turn(&mut self) {
        self.solution.turn();
    }
}

impl<T: Turn> Turn for Option<T> {
    fn turn(&mut self) {
        self.iter_mut().for_each(T::turn);
    }
}

impl Turn for Chance {
    fn turn(&mut self) {
        self.position = self.position.rotated();
        self.solution.turn();
        self.played.turn();
    }
}

impl Turn for Progress {
    fn turn(&mut self) {
        self.line.turn();
        self.finding.turn();
        self.suspicion.turn();
    }
}

impl Turn for Variation {
    fn turn(&mut self) {
        self.line.turn();
        self.variations.turn();
    }
}

impl Turn for Solution {
    fn turn(&mut self) {
        self.line.turn();
        self.shorter.turn();
        self.candidates.iter_mut().for_each(|candidate| candidate.line.turn());
        self.variations.turn();
    }
}

impl Turn for Finding {
    fn turn(&mut self) {
        self.line.turn();
        if let Some(Detail::Cooked { ply, check }) = self.detail {
            *self = self.clone().noting(Detail::Cooked { ply, check: check.rotated() });
        }
    }
}

impl Turn for Report {
    fn turn(&mut self) {
        self.solution.turn();
        self.main_line.turn();
        self.findings.turn();
        self.suspicions.turn();
        for it in &mut self.tries {
            it.line.turn();
            it.refutations.turn();
        }
        for removal in &mut self.pieces {
            removal.line.turn();
            removal.position = removal.position.as_ref().map(Position::rotated);
            removal.square = removal.square.rotated();
        }
        self.open.iter_mut().for_each(|(_, mv)| mv.turn());
        self.blocks.iter_mut().for_each(|block| block.mv.turn());
    }
}

impl Turn for Grade {
    fn turn(&mut self) {
        self.moves.turn();
        self.reply.turn();
        self.better.turn();
        self.remarks.turn();
    }
}
