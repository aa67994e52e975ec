//! The other defences along the main line: longer ones, equal ones, and the blocks.

use super::alternative::SPARE_ROUNDS;
use super::report::{Block, Detail, Finding, FindingKind};
use crate::search::Plies;
use crate::shogi::{Color, Move};
use crate::tsume::length::{ANY_LENGTH, Lengths, Replies, Truth};
use crate::tsume::line::{Finder, MainLine, bare};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::Extent;

/// What is known about one of the defender's turns on the main line.
pub(super) struct Turn {
    pub(super) index: usize,
    pub(super) findings: Vec<Finding>,
    pub(super) suspicions: Vec<Finding>,
    pub(super) blocks: Vec<Block>,
    /// The replies that might yet make the problem unsound.
    pub(super) open: Vec<Move>,
    spare_rounds: u8,
}

/// How a reply compares with the main line's.
enum Rival {
    Open,
    /// It is a finding, or else suspected to be.
    Longer(Result<Finding, Finding>),
    /// It lasts as long, or may do. The finding is there if it also empties the hand.
    Equal(Option<Finding>),
    Shorter,
    Futile,
}

impl Turn {
    pub(super) fn new(main: &MainLine, index: usize) -> Self {
        let played = main.moves.get(index);
        let others =
            main.positions[index].all_evasions().into_iter().filter(|mv| played.is_some_and(|it| it != mv));
        let (findings, suspicions, blocks) = Default::default();
        Self { index, findings, suspicions, blocks, open: others.collect(), spare_rounds: SPARE_ROUNDS }
    }

    pub(super) fn is_done(&self) -> bool {
        self.spare_rounds == 0 && self.open.is_empty()
    }

    /// Works one round on it.
    pub(super) fn examine(&mut self, finder: &mut Finder, main: &MainLine) -> Flow<()> {
        let (position, ply, played) =
            (&main.positions[self.index], self.index + 1, main.moves.get(self.index).copied());
        if finder.oracle.mates(position)?.is_no() {
            let escape = finder.oracle.escape(position)?.into_iter().collect();
            self.findings = vec![Finding::new(FindingKind::BadSolution, ply, escape).noting(Detail::Escapes)];
            (self.open, self.suspicions, self.spare_rounds) = Default::default();
            return Ok(());
        }
        let mut replies = finder.oracle.replies(position);
        let mut next = Self { open: Vec::new(), ..Self::new(main, self.index) };
        let (mut is_final, mut equals) = (true, Vec::new());
        for index in 0..replies.list.len() {
            let mv = replies.list[index].mv;
            if Some(mv) == played {
                // This gives the blocks farther out their standard.
                let _ = finder.oracle.mates(&replies.list[index].after)?;
                continue;
            }
            let (rival, is_sure) = compare(finder, main, self.index, &mut replies, index)?;
            is_final &= is_sure;
            equals.extend((!matches!(rival, Rival::Shorter | Rival::Futile)).then_some(mv));
            match rival {
                Rival::Open => next.open.push(mv),
                Rival::Longer(Err(suspicion)) => {
                    next.open.push(mv);
                    next.suspicions.push(suspicion);
                }
                Rival::Longer(Ok(finding)) | Rival::Equal(Some(finding)) => next.findings.push(finding),
                Rival::Equal(None) | Rival::Shorter => {}
                Rival::Futile => {
                    let sends_back = replies.list[index].sends_back.then_some(("genkei-fukki", "原形復帰型"));
                    next.blocks.push(Block {
                        ply,
                        mv,
                        terms: [("mudaai", "無駄合")].into_iter().chain(sends_back).collect(),
                    });
                }
            }
        }
        if let Some(mv) = played.filter(|&mv| position.is_block(mv)) {
            let is_rival = |other: &Move| *other != mv && other.is_drop() && other.to() == mv.to();
            let had_choice = replies.list.iter().any(|reply| is_rival(&reply.mv));
            let terms = [
                (true, ("aigoma", "合駒")),
                (mv.is_drop() && position.defending_king().distance(mv.to()) > 1, ("chuai", "中合")),
                (!mv.is_drop(), ("idoai", "移動合")),
                (mv.is_drop() && had_choice && !equals.iter().any(is_rival), ("gentei-ai", "限定合")),
            ];
            let terms = terms.into_iter().filter_map(|(applies, term)| applies.then_some(term)).collect();
            next.blocks.insert(0, Block { ply, mv, terms });
        }
        next.spare_rounds =
            if is_final { 0 } else { self.spare_rounds.saturating_sub(next.open.is_empty().into()) };
        *self = next;
        Ok(())
    }
}

/// Compares reply `index` with the main line's move at `turn`. Also tells whether another round
/// would have nothing to add.
fn compare(
    finder: &mut Finder,
    main: &MainLine,
    turn: usize,
    replies: &mut Replies,
    index: usize,
) -> Flow<(Rival, bool)> {
    let (mv, after, left) = (replies.list[index].mv, replies.list[index].after.clone(), main.left(turn));
    // The main line is proved to end in mate, so only futile blocks are left there.
    let cap = if left == 0 { 0 } else { ANY_LENGTH };
    let mut lasts = |finder: &mut Finder, plies: Plies| {
        Ok(finder
            .attempt(|finder| replies.lasts(&mut finder.oracle, index, plies, cap))?
            .unwrap_or(Truth::Open))
    };
    let is_longer = if left == 0 { Truth::NO } else { lasts(finder, left + 2)? };
    if is_longer.is_open() || is_longer.is_yes() && !finder.oracle.mates(&after)?.is_yes() {
        return Ok((Rival::Open, false));
    }
    let is_equal = if left == 0 { Truth::NO } else { is_longer.or_else(|| lasts(finder, left))? };
    if is_equal.is_open() {
        return Ok((Rival::Equal(None), false));
    }
    if is_equal.is_no() {
        let is_futile = finder.attempt(|finder| replies.is_futile(&mut finder.oracle, index, cap))?;
        let is_futile = is_futile.unwrap_or(Truth::Open);
        return Ok((if is_futile.is_yes() { Rival::Futile } else { Rival::Shorter }, !is_futile.is_open()));
    }
    let is_far_longer = is_longer.and_then(|| lasts(finder, left + 4))?;
    let mate = bare::line_so_far(finder, &after)?;
    let (is_best, empties) =
        (mate.1 == Extent::Best, after.after_line(&mate.0).hand(Color::Black).is_empty());
    if is_longer.is_no() {
        let is_hendou = is_best && empties && main.leftover().is_empty();
        return Ok((
            Rival::Equal(is_hendou.then(|| Finding::with_mate(FindingKind::Hendou, turn + 1, mv, mate))),
            is_best,
        ));
    }
    let finding = Finding::with_mate(FindingKind::Henchou, turn + 1, mv, mate);
    let judged = match is_far_longer {
        Truth::Yes(_) => Ok(finding),
        // Two plies longer with pieces left over is only a blemish.
        Truth::No(_) if is_best => Ok(Finding { unsound: empties, ..finding }),
        _ => Err(finding.noting(Detail::Unmeasured).suspected()),
    };
    Ok((Rival::Longer(judged), is_best))
}
