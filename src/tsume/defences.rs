//! The other defences along the main line: longer ones, equal ones, and the blocks.

use super::cooks::{COURTESY_ROUNDS, MainLine};
use super::measure::{Flow, Measure};
use super::replies::Replies;
use super::{Block, Finding, FindingKind};
use crate::search::{Answer, Bound};
use crate::shogi::{Color, Move};

/// What is known about one of the defender's turns on the main line.
pub(super) struct Turn {
    pub(super) index: usize,
    pub(super) findings: Vec<Finding>,
    pub(super) blocks: Vec<Block>,
    /// The replies that might yet outlast the main line; `None` before the first round is done.
    pub(super) open: Option<Vec<Move>>,
    /// The rounds left for what cannot change the status.
    courtesy: u8,
}

impl Turn {
    pub(super) fn new(index: usize) -> Self {
        Self { index, findings: Vec::new(), blocks: Vec::new(), open: None, courtesy: COURTESY_ROUNDS }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.courtesy == 0 && self.open.as_ref().is_some_and(Vec::is_empty)
    }
}

impl Measure<'_, '_, '_> {
    /// Works one round on a turn.
    pub(super) fn examine_turn(&mut self, main: &MainLine, turn: &mut Turn) -> Flow<()> {
        let (position, ply) = (&main.positions[turn.index], turn.index + 1);
        let (played, left) = (main.moves.get(turn.index).copied(), main.left(turn.index));
        match self.ask(position, Bound::NONE, self.budget)? {
            Answer::Mate(..) => {}
            Answer::Unknown => return Ok(()),
            Answer::Safe(_, escape) => {
                let finding = Finding::new(FindingKind::BadSolution, ply, escape.into_iter().collect());
                *turn = Turn {
                    findings: vec![finding.noting("this defence escapes")],
                    open: Some(Vec::new()),
                    courtesy: 0,
                    ..Turn::new(turn.index)
                };
                return Ok(());
            }
        }
        let (mut findings, mut open, mut futile, mut equal) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut replies = Replies::new(position, self.convention);
        let mut all_certain = true;
        for index in 0..replies.list.len() {
            let (mv, after) = (replies.list[index].mv, replies.list[index].after.clone());
            // This also puts the reply in the table, where those farther out look for their standard.
            let Answer::Mate(proof, _) = self.ask(&after, Bound::NONE, self.budget)? else {
                open.push(mv);
                continue;
            };
            if Some(mv) == played {
                continue;
            }
            let mut lasts = |this: &mut Self, plies| {
                let cap = if left == 0 { 0 } else { Self::LONGEST_DEFENCE };
                this.certify(|this| {
                    Ok(this.attempt(|this| this.lasts(&mut replies, index, plies, cap))?.unwrap_or(true))
                })
            };
            let (is_longer, certain) = lasts(self, left + 2)?;
            let (is_equal, sure) = if is_longer || left == 0 { (false, true) } else { lasts(self, left)? };
            if is_longer && !certain {
                open.push(mv);
            } else if is_longer || is_equal {
                let (rest, exact) = self.line_so_far(&after, proof.strict)?;
                let (empties, line) =
                    (after.after_line(&rest).hand(Color::Black).is_empty(), [vec![mv], rest].concat());
                let main_empties = main.positions[main.moves.len()].hand(Color::Black).is_empty();
                if is_longer {
                    let is_blemish = line.len() == left as usize + 2 && !empties;
                    open.extend((!exact).then_some(mv));
                    findings.push(Finding {
                        unsound: exact && !is_blemish,
                        ..Finding::new(FindingKind::Henchou, ply, line)
                    });
                } else if empties && main_empties && line.len() == left as usize {
                    findings.push(Finding::new(FindingKind::Hendou, ply, line));
                }
                equal.push(mv);
                all_certain &= exact;
            } else {
                let is_futile = |this: &mut Self| this.is_futile(&mut replies, index, Self::LONGEST_DEFENCE);
                let (answer, sure) = self.certify(|this| this.attempt(is_futile))?;
                futile.extend((answer == Some(true)).then_some(mv));
                all_certain &= sure;
            }
            all_certain &= sure;
        }
        turn.blocks =
            futile.into_iter().map(|mv| Block { ply, mv, terms: vec![("mudaai", "無駄合")] }).collect();
        if let Some(mv) = played.filter(|&mv| position.is_block(mv)) {
            let is_rival = |other: &Move| *other != mv && other.is_drop() && other.to() == mv.to();
            let had_choice = replies.list.iter().any(|reply| is_rival(&reply.mv));
            let terms = [
                (true, ("aigoma", "合駒")),
                (mv.is_drop() && position.defending_king().distance(mv.to()) > 1, ("chuai", "中合")),
                (!mv.is_drop(), ("idoai", "移動合")),
                (
                    mv.is_drop() && had_choice && !equal.iter().chain(&open).any(is_rival),
                    ("gentei-ai", "限定合"),
                ),
            ];
            let terms = terms.into_iter().filter_map(|(applies, term)| applies.then_some(term)).collect();
            turn.blocks.insert(0, Block { ply, mv, terms });
        }
        turn.courtesy = if all_certain { 0 } else { turn.courtesy.saturating_sub(1) };
        (turn.findings, turn.open) = (findings, Some(open));
        Ok(())
    }
}
