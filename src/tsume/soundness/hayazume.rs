//! The search for a mate that is shorter than was stated.

use super::alternative::SPARE_ROUNDS;
use super::survey::plies;
use crate::search::{Answer, Plies};
use crate::shogi::{Color, Position};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::line::{Finder, bare};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Detail, Finding, FindingKind, Line};

/// The search for a mate gets one node for so many that the check has taken since its last turn.
const PARTS: u64 = 3;

enum Stage {
    /// It is open whether there is a mate within so many plies.
    Open(Plies),
    /// There is one, and this is the best line of it so far.
    Found(Line),
    RuledOut,
}

pub(super) struct Hayazume {
    stage: Stage,
    spare_rounds: u8,
    /// The node count at the end of its last turn.
    last_turn: u64,
}

impl Hayazume {
    pub(super) fn new(root: &Position, stated: Option<usize>) -> Self {
        let parity = Plies::from(root.turn() == Color::Black);
        let too_short = stated.map(|stated| (plies(stated) - 1 - parity).div_euclid(2) * 2 + parity);
        Self {
            stage: too_short.map_or(Stage::RuledOut, Stage::Open),
            spare_rounds: SPARE_ROUNDS,
            last_turn: 0,
        }
    }

    pub(super) fn round(&mut self, finder: &mut Finder, root: &Position) -> Flow<()> {
        if let Stage::Open(plies) = self.stage {
            match self.search(finder, root, plies)? {
                Truth::Yes(_) => self.stage = Stage::Found(Line::unfinished()),
                Truth::No(_) => self.stage = Stage::RuledOut,
                Truth::Open => {}
            }
        }
        if let (Stage::Found(line), 1..) = (&mut self.stage, self.spare_rounds) {
            if line.is_bounded() {
                let shorter = finder.oracle.bound(plies(line.len()) - 2);
                let budget = (finder.prover().nodes() - self.last_turn) / PARTS;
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
            self.spare_rounds = if found.is_best() { 0 } else { self.spare_rounds - 1 };
            if found.is_bounded() {
                *line = found;
                finder.prover().tell(&[], Finding::new(FindingKind::Hayazume, 1, line.clone()));
            }
        }
        self.last_turn = finder.prover().nodes();
        Ok(())
    }

    /// The survey gives each check the same nodes, and expects it to fail. This expects a mate, and
    /// leaves it to the search to pick the checks. The shortest lengths go first, since they cost least.
    fn search(&self, finder: &mut Finder, root: &Position, plies: Plies) -> Flow<Truth> {
        let budget = finder.prover().budget().max((finder.prover().nodes() - self.last_turn) / PARTS);
        let ends = finder.prover().nodes() + budget / 2;
        let mut length = finder.oracle.floor(root);
        while length < plies && finder.prover().nodes() < ends {
            let bound = finder.oracle.bound(length).refuting(true);
            let left = ends - finder.prover().nodes();
            let Answer::Disproved(..) = finder.prover().ask(root, bound, left)? else { break };
            length += 2;
        }
        let bound = finder.oracle.bound(plies);
        let _ = finder.prover().ask(root, bound, budget / 2)?;
        Ok(finder.attempt(|finder| finder.oracle.within(root, plies))?.unwrap_or(Truth::Open))
    }

    /// The finding, if there is one. Where a limit came before its best line, it gets a bare line and a bound.
    pub(super) fn finding(&self, finder: &mut Finder, root: &Position) -> Option<Finding> {
        let finding = |line| Finding::new(FindingKind::Hayazume, 1, line);
        let ceiling = finder.oracle.ceiling(root).plies;
        match &self.stage {
            Stage::Found(line) if line.is_bounded() => return Some(finding(line.clone())),
            Stage::Found(_) => {}
            // The survey may have come upon it.
            Stage::Open(plies) if ceiling <= *plies => {}
            Stage::Open(_) | Stage::RuledOut => return None,
        }
        let strict = finder.prover().known_proof(root).map_or(Plies::MAX - 1, |proof| proof.strict);
        let line = finder.finishing(|finder| bare::line(finder, root, strict));
        Some(finding(line).noting((ceiling < Plies::MAX).then_some(Detail::Within(ceiling as usize))))
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open(_))
    }

    pub(super) fn is_done(&self) -> bool {
        matches!(self.stage, Stage::RuledOut) || self.spare_rounds == 0
    }
}
