//! Ranking the first moves.

use super::measure::{Flow, Measure};
use super::{Candidate, Verdict};
use crate::search::Answer;
use crate::shogi::{Color, Move, Position};

impl Measure<'_, '_, '_> {
    /// Every check or evasion of `root`, best for the side to move first. The first move of
    /// `main_line` leads, with that line.
    pub(super) fn candidates(
        &mut self,
        root: &Position,
        main_line: Option<&[Move]>,
        effort: u64,
    ) -> Vec<Candidate> {
        let attacking = root.turn() == Color::Black;
        let moves = if attacking { root.all_checks() } else { root.all_evasions() };
        let others = moves.into_iter().filter(|mv| main_line.and_then(<[Move]>::first) != Some(mv));
        let mut all: Vec<_> =
            others.map(|mv| (Candidate { verdict: Verdict::Unknown, line: vec![mv] }, false)).collect();
        self.in_rounds(effort, |this| {
            for (candidate, settled) in all.iter_mut().filter(|(_, settled)| !settled) {
                *settled = this.develop(&root.after(candidate.line[0]), candidate)?;
            }
            Ok(all.iter().all(|&(_, settled)| settled))
        });
        let mut ranked: Vec<_> = all.into_iter().map(|(candidate, _)| candidate).collect();
        ranked.sort_by_key(|candidate| {
            let cost = match candidate.verdict {
                Verdict::Mate => candidate.line.len() as i64,
                Verdict::Unknown => i64::MAX - 1,
                Verdict::NoMate => i64::MAX,
            };
            if attacking { cost } else { -cost }
        });
        let main = main_line.filter(|line| !line.is_empty());
        main.map(|line| Candidate { verdict: Verdict::Mate, line: line.to_vec() })
            .into_iter()
            .chain(ranked)
            .collect()
    }

    /// Works one more round on a candidate, and tells whether it is settled.
    fn develop(&mut self, after: &Position, candidate: &mut Candidate) -> Flow<bool> {
        match self.settle(after, self.budget)? {
            Answer::Unknown => Ok(false),
            Answer::Safe(_, refutation) => {
                candidate.verdict = Verdict::NoMate;
                candidate.line.extend(refutation);
                Ok(true)
            }
            Answer::Mate(proof, _) => {
                let (line, certain) = self.line_so_far(after, proof.strict)?;
                candidate.verdict = Verdict::Mate;
                candidate.line.splice(1.., line);
                Ok(certain)
            }
        }
    }
}
