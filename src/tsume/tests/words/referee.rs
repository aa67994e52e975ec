//! What the exhaustive search says of the positions that a report leads to. It objects only to what it can refute.
//! Against a full hand that search seldom reaches a verdict, so it then asks for one that the checker confirms.

use std::collections::HashMap;

use super::super::naive::{self, Naive};
use crate::shogi::{Color, Move, Position};
use crate::tsume::{Convention, Length, Options, Problem, Solver, Verdict};

/// The positions that are searched for a verdict, and the longest mate that is sought where none is claimed.
const GRAPH: usize = 80;
const LONGEST_SOUGHT: usize = 3;
const NODES_FOR_VERDICT: u64 = 2000;

pub(super) struct Referee {
    attacker: Color,
    /// The longest mate that is measured.
    horizon: usize,
    naive: Naive,
    solver: Solver,
    verdicts: HashMap<Position, Option<bool>>,
    /// How many escapes and how many lengths it has confirmed.
    pub(super) confirmed: [usize; 2],
}

impl Referee {
    pub(super) fn new(attacker: Color, horizon: usize) -> Self {
        let naive = Naive::new(Convention::Modern);
        let solver = Solver::new(4, 1).unwrap();
        Self { attacker, horizon, naive, solver, verdicts: HashMap::new(), confirmed: [0; 2] }
    }

    fn seen(&self, position: &Position) -> Position {
        if self.attacker == Color::Black { position.clone() } else { position.rotated() }
    }

    /// Whether there is a mate of any length, if that is within reach.
    pub(super) fn mates(&mut self, position: &Position) -> Option<bool> {
        let position = self.seen(position);
        let limit = LONGEST_SOUGHT.min(self.horizon) as i16;
        let judge = |position: &Position| {
            let exhaustive =
                naive::verdict(position, GRAPH).or_else(|| self.naive.length(position, limit).map(|_| true));
            exhaustive.or_else(|| checked_verdict(&mut self.solver, position))
        };
        *self.verdicts.entry(position).or_insert_with_key(judge)
    }

    pub(super) fn assert_escapes(&mut self, position: &Position) {
        let mates = self.mates(position);
        assert_ne!(mates, Some(true), "there is a mate in {position}");
        self.confirmed[0] += usize::from(mates.is_some());
    }

    pub(super) fn assert_mates(&mut self, position: &Position) {
        assert_ne!(self.mates(position), Some(false), "there is no mate in {position}");
    }

    /// The length of the mate if it is at most `plies`; `None` beyond the horizon.
    pub(super) fn length(&mut self, position: &Position, plies: usize) -> Option<Option<usize>> {
        let position = self.seen(position);
        (plies <= self.horizon).then(|| self.naive.length(&position, plies as i16).map(|it| it as usize))
    }

    pub(super) fn is_mate(&mut self, position: &Position) -> bool {
        position.turn() != self.attacker && position.in_check() && self.length(position, 0) == Some(Some(0))
    }

    /// No defence lasts longer than `plies`, and with `is_exact` no mate is shorter.
    pub(super) fn assert_length(&mut self, position: &Position, plies: usize, is_exact: bool) {
        if let Some(length) = self.length(position, plies) {
            assert!(length.is_some_and(|it| !is_exact || it == plies), "{length:?}, not {plies}: {position}");
            self.confirmed[1] += 1;
        }
    }

    /// The defences that are not futile, with their lengths, if those are all within the horizon.
    pub(super) fn defences(&mut self, position: &Position) -> Option<Vec<(Move, usize)>> {
        let seen = self.seen(position);
        let own = |mv: Move| if self.attacker == Color::Black { mv } else { mv.rotated() };
        let real =
            (0..=self.horizon as i16 + 1).step_by(2).find_map(|limit| self.naive.defences(&seen, limit))?;
        Some(real.into_iter().map(|(mv, plies)| (own(mv), plies as usize)).collect())
    }
}

fn checked_verdict(solver: &mut Solver, position: &Position) -> Option<bool> {
    let problem = Problem::new(position.clone()).ok()?;
    let problem = if position.turn() == Color::White { problem.checked_side_defends() } else { problem };
    let options =
        Options { nodes: Some(NODES_FOR_VERDICT), length: Length::Any, verify: true, ..Options::default() };
    let verdict = solver.solve(&problem, &options).verdict;
    (verdict != Verdict::Unknown).then_some(verdict == Verdict::Mate)
}
