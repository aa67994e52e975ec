//! The search for a mate that is shorter than was stated.

use super::survey::plies;
use crate::search::Plies;
use crate::shogi::{Color, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, bare};
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::{Detail, Finding, FindingKind, Line};

enum ShorterMate {
    /// It is open whether there is a mate within so many plies.
    Open(Plies),
    /// There is one, and this is the best line of it so far.
    Found(Line),
    RuledOut,
}

pub(super) struct Hayazume {
    state: ShorterMate,
    /// Whether the line of the mate is the best, or is not worth more nodes.
    has_final_line: bool,
    /// The node count at the end of its last turn.
    last_turn: u64,
}

impl Hayazume {
    pub(super) fn new(root: &Position, stated: Option<usize>) -> Self {
        let parity = Plies::from(root.turn() == Color::Black);
        let too_short = stated.map(|stated| (plies(stated) - 1 - parity).div_euclid(2) * 2 + parity);
        Self {
            state: too_short.map_or(ShorterMate::RuledOut, ShorterMate::Open),
            has_final_line: false,
            last_turn: 0,
        }
    }

    pub(super) fn round(&mut self, finder: &mut Finder, root: &Position) -> Flow<()> {
        if let ShorterMate::Open(plies) = self.state {
            match self.search(finder.oracle, root, plies)? {
                Truth::Yes(_) => self.state = ShorterMate::Found(Line::unfinished()),
                Truth::No(_) => self.state = ShorterMate::RuledOut,
                Truth::Open => {}
            }
        }
        if let (ShorterMate::Found(line), false) = (&mut self.state, self.has_final_line) {
            if line.is_bounded() {
                let shorter = finder.oracle.bound(plies(line.len()) - 2);
                let budget = schedule().side_part(finder.prover().nodes() - self.last_turn);
                let _ = finder.prover().ask(root, shorter, budget)?;
            }
            // The first line is the evidence, so it gets all that it needs.
            let found = match line.is_bounded() {
                true => bare::line_so_far(finder, root)?,
                false => finder
                    .best_line(root)?
                    .map(|it| it.with_grounds())
                    .map_or(line.clone(), |(best, grounds)| best.to_line(root, grounds)),
            };
            self.has_final_line = found.is_best() || finder.prover().is_last_for_extras();
            if found.is_bounded() {
                *line = found;
                finder.prover().report_finding(&[], Finding::new(FindingKind::Hayazume, 1, line.clone()));
            }
        }
        self.last_turn = finder.prover().nodes();
        Ok(())
    }

    /// The survey gives each check the same nodes, and expects it to fail. This expects a mate, and
    /// leaves it to the search to pick the checks. It takes a part of the nodes that the survey has had since
    /// its last turn: half for the shortest lengths, which cost least, and half for the full length.
    fn search(&self, oracle: &mut Oracle, root: &Position, plies: Plies) -> Flow<Truth> {
        let since = oracle.prover().nodes() - self.last_turn;
        let half = schedule().side_part(since).max(oracle.prover().budget()) / 2;
        oracle.rule_out_below(root, plies, half)?;
        let bound = oracle.bound(plies);
        let _ = oracle.prover().ask(root, bound, half)?;
        Ok(oracle.attempt(|oracle| oracle.within(root, plies))?.unwrap_or(Truth::Open))
    }

    /// The finding, if there is one. Where a limit came before its best line, it gets a bare line and a bound.
    pub(super) fn finding(&self, oracle: &mut Oracle, root: &Position) -> Option<Finding> {
        let finding = |line| Finding::new(FindingKind::Hayazume, 1, line);
        let ceiling = oracle.ceiling(root).plies;
        match &self.state {
            ShorterMate::Found(line) if line.is_bounded() => return Some(finding(line.clone())),
            ShorterMate::Found(_) => {}
            // The survey may have come upon it.
            ShorterMate::Open(plies) if ceiling <= *plies => {}
            ShorterMate::Open(_) | ShorterMate::RuledOut => return None,
        }
        let strict = oracle.prover().known_proof(root).map_or(Plies::MAX - 1, |proof| proof.strict);
        let line = oracle.finishing(|oracle| bare::line(oracle, root, strict));
        Some(finding(line).noting((ceiling < Plies::MAX).then_some(Detail::Within(ceiling as usize))))
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.state, ShorterMate::Open(_))
    }

    pub(super) fn is_done(&self) -> bool {
        matches!(self.state, ShorterMate::RuledOut) || self.has_final_line
    }
}
