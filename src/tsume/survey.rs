//! Sharing the time out among the alternatives to a main line.

use super::cooks::{Alternative, MainLine};
use super::defences::Turn;
use super::measure::{Flow, Measure};
use super::{Block, Claims, Finding, FindingKind};
use crate::search::{MAX_DEPTH, Plies};
use crate::shogi::{Color, Move, Position};

/// What the alternatives to a main line come to.
pub(super) struct Survey {
    pub(super) findings: Vec<Finding>,
    pub(super) open: Vec<(usize, Move)>,
    pub(super) blocks: Vec<Block>,
    pub(super) is_complete: bool,
}

fn plies(length: usize) -> Plies {
    length.min(MAX_DEPTH) as Plies
}

impl Measure<'_, '_, '_> {
    /// Examines every alternative in rounds, so that a hard one cannot hide an easy cook.
    pub(super) fn survey(&mut self, main: &MainLine, claims: &Claims, is_recorded: bool) -> Survey {
        let stated = claims.length.or(is_recorded.then_some(main.moves.len()));
        let (mut alternatives, mut turns) = (Vec::new(), Vec::new());
        // From the end backward, because what is learnt there helps earlier on.
        for (index, position) in main.positions.iter().enumerate().rev() {
            if position.turn() == Color::White {
                turns.push(Turn::new(index));
                continue;
            }
            let within = (plies(stated.unwrap_or(main.moves.len())) - plies(index) - 1) | 1;
            let others =
                position.all_checks().into_iter().filter(|check| Some(check) != main.moves.get(index));
            alternatives.extend(
                others.map(|check| {
                    Alternative::new(index, check, claims.cooks_within_length.then_some(within))
                }),
            );
        }
        let (mut shorter, mut shorter_open) = (None, stated);
        self.in_rounds(u64::MAX, |this| {
            for turn in turns.iter_mut().filter(|turn| !turn.is_settled()) {
                this.examine_turn(main, turn)?;
            }
            for alternative in alternatives.iter_mut().filter(|alternative| !alternative.is_settled()) {
                this.examine(main, alternative)?;
            }
            if let Some(stated) = shorter_open {
                let certain;
                (shorter, certain) = this.shorter_mate(&main.positions[0], stated)?;
                shorter_open = (!certain).then_some(stated);
            }
            Ok(shorter_open.is_none()
                && turns.iter().all(Turn::is_settled)
                && alternatives.iter().all(Alternative::is_settled))
        });

        let mut survey = Survey {
            findings: shorter.into_iter().collect(),
            open: Vec::new(),
            blocks: Vec::new(),
            is_complete: false,
        };
        for alternative in alternatives {
            survey.open.extend(alternative.is_open().then_some((alternative.index + 1, alternative.check)));
            survey.findings.extend(alternative.finding);
        }
        for turn in turns.into_iter().rev() {
            let open = turn.open.unwrap_or_else(|| main.positions[turn.index].all_evasions().to_vec());
            survey.open.extend(open.into_iter().map(|mv| (turn.index + 1, mv)));
            survey.findings.extend(turn.findings);
            survey.blocks.extend(turn.blocks);
        }
        survey.is_complete = survey.open.is_empty() && shorter_open.is_none();
        survey
    }

    /// A mate in fewer than `stated` plies, and whether the answer is certain.
    fn shorter_mate(&mut self, root: &Position, stated: usize) -> Flow<(Option<Finding>, bool)> {
        let parity = Plies::from(root.turn() == Color::Black);
        let bound = (plies(stated) - 1 - parity).div_euclid(2) * 2 + parity;
        let (exists, certain) = self.certify(|this| this.within(root, bound))?;
        let line = if exists { self.main_line(root, bound)? } else { None };
        let finding = line.map(|line| Finding::new(FindingKind::Hayazume, 1, line.moves()));
        let certain = certain && exists == finding.is_some();
        Ok((finding.filter(|_| certain), certain))
    }
}
