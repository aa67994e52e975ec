//! The defender's other replies along a line, each with its mate.

use super::measure::{Flow, Measure};
use super::replies::Replies;
use super::{Problem, Variation};
use crate::search::{Answer, Bound, Plies};
use crate::shogi::{Color, Move, Position};

/// Variations get variations of their own only while the whole tree has fewer lines than this.
const MOST_LINES: usize = 300;

impl Measure<'_, '_, '_> {
    /// The variations of `line`, two levels deep, as far as `effort` reaches.
    pub(super) fn variations(&mut self, root: &Position, line: &[Move], effort: u64) -> Vec<Variation> {
        let mut tree = Vec::new();
        self.in_rounds(effort, |this| {
            let (mut branches, mut certain) = this.certify(|this| this.branches(root, line, 1))?;
            tree.clone_from(&branches);
            let mut lines = branches.len();
            for branch in &mut branches {
                if lines >= MOST_LINES {
                    break;
                }
                let start = root.after_line(&line[..branch.ply - 1]).after(branch.line[0]);
                let (twigs, sure) =
                    this.certify(|this| this.branches(&start, &branch.line[1..], branch.ply + 1))?;
                lines += twigs.len();
                certain &= sure;
                branch.variations = twigs;
            }
            tree = branches;
            Ok(certain)
        });
        tree
    }

    /// The real defences that `line` passes over. Its first move is ply `first_ply` of the problem.
    fn branches(&mut self, start: &Position, line: &[Move], first_ply: usize) -> Flow<Vec<Variation>> {
        let (mut position, mut branches) = (start.clone(), Vec::new());
        for (ply, &played) in (first_ply..).zip(line) {
            if position.turn() == Color::White {
                let mut replies = Replies::new(&position, self.convention);
                for index in 0..replies.list.len() {
                    let mv = replies.list[index].mv;
                    let is_futile =
                        |this: &mut Self| this.is_futile(&mut replies, index, Self::LONGEST_DEFENCE);
                    if mv == played || self.attempt(is_futile)? == Some(true) {
                        continue;
                    }
                    let after = &replies.list[index].after;
                    let Answer::Mate(proof, _) = self.ask(after, Bound::NONE, self.budget)? else {
                        self.doubt();
                        continue;
                    };
                    let line: Vec<_> =
                        [mv].into_iter().chain(self.line_so_far(after, proof.strict)?.0).collect();
                    let leftover = position.after_line(&line).hand(Color::Black);
                    branches.push(Variation { ply, line, leftover, variations: Vec::new() });
                }
            }
            position = position.after(played);
        }
        Ok(branches)
    }

    /// A cap for [`Measure::is_futile`] when nothing better is known.
    pub(super) const LONGEST_DEFENCE: Plies = 8000;
}

impl Variation {
    pub(super) fn turned(self, problem: &Problem) -> Self {
        let variations = self.variations.into_iter().map(|variation| variation.turned(problem)).collect();
        Self { line: problem.turned_line(&self.line), variations, ..self }
    }
}
