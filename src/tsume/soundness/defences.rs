//! The other defences along the main line: longer ones, equal ones, and the blocks.

use crate::search::Plies;
use crate::shogi::Move;
use crate::tsume::length::{ANY_LENGTH, Replies, Truth};
use crate::tsume::line::{Finder, MainLine, bare};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Block, Detail, Finding, FindingKind, Line, Term};

/// What is known about one of the defender's turns on the main line.
pub(super) struct Defences {
    pub(super) index: usize,
    pub(super) findings: Vec<Finding>,
    pub(super) blocks: Vec<Block>,
    /// The replies that might yet make the problem unsound.
    pub(super) open: Vec<Move>,
    /// Whether every reply is known to be a finding or not to be.
    pub(super) is_settled: bool,
    /// Whether it gets no more rounds once no reply is open, even if it is not settled.
    pub(super) gives_up_extras: bool,
}

/// How a reply compares with the main line's.
enum Rival {
    Open,
    /// The finding is only suspected while it is open how much longer it lasts.
    Longer(Finding),
    /// It lasts as long, or may do. The finding is there if it also empties the hand.
    Equal(Option<Finding>),
    Shorter,
    Futile,
}

impl Defences {
    pub(super) fn new(main: &MainLine, index: usize) -> Self {
        let played = main.moves.get(index);
        let others =
            main.positions[index].all_evasions().into_iter().filter(|mv| played.is_some_and(|it| it != mv));

        Self {
            index,
            findings: Vec::new(),
            blocks: Vec::new(),
            open: others.collect(),
            is_settled: false,
            gives_up_extras: false,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        (self.is_settled || self.gives_up_extras) && self.open.is_empty()
    }

    /// Works one round on it.
    pub(super) fn examine(&mut self, finder: &mut Finder, main: &MainLine) -> Flow<()> {
        let position = &main.positions[self.index];
        let ply = self.index + 1;
        let played = main.moves.get(self.index).copied();
        if finder.oracle.mates(position)?.is_no() {
            let escape = Line::plain(finder.oracle.escape(position)?);
            self.findings = vec![Finding::new(FindingKind::BadSolution, ply, escape).noting(Detail::Escapes)];
            self.open.clear();
            self.is_settled = true;
            return Ok(());
        }
        let mut replies = finder.oracle.replies(position);
        let mut next = Self { open: Vec::new(), ..Self::new(main, self.index) };
        let mut is_final = true;
        let mut equals = Vec::new();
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
                Rival::Longer(finding) | Rival::Equal(Some(finding)) => {
                    next.open.extend((!finding.is_proved()).then_some(mv));
                    next.findings.push(finding);
                }
                Rival::Equal(None) | Rival::Shorter => {}
                Rival::Futile => {
                    let sends_back = replies.list[index].sends_back.then_some(Term::GenkeiFukki);
                    next.blocks.push(Block {
                        ply,
                        mv,
                        terms: [Term::Mudaai].into_iter().chain(sends_back).collect(),
                    });
                }
            }
        }
        if let Some(mv) = played.filter(|&mv| position.is_block(mv)) {
            let is_rival = |other: &Move| *other != mv && other.is_drop() && other.to() == mv.to();
            // Where the other drops are futile, so is the one that a recorded solution plays.
            let had_choice = replies.list.iter().any(|reply| is_rival(&reply.mv))
                && !next.blocks.iter().any(|futile| is_rival(&futile.mv));
            let terms = [
                (true, Term::Aigoma),
                (position.is_chuai(mv), Term::Chuai),
                (!mv.is_drop(), Term::Idoai),
                (mv.is_drop() && had_choice && !equals.iter().any(is_rival), Term::GenteiAi),
            ];
            let terms = terms.into_iter().filter_map(|(applies, term)| applies.then_some(term)).collect();
            next.blocks.insert(0, Block { ply, mv, terms });
        }
        *self = Self { is_settled: is_final, ..next };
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
    let mv = replies.list[index].mv;
    let after = replies.list[index].after.clone();
    let left = main.left(turn);
    // The main line is proved to end in mate, so only futile blocks are left there.
    let cap = if left == 0 { 0 } else { ANY_LENGTH };
    let mut lasts = |finder: &mut Finder, plies: Plies| {
        Ok(finder.attempt(|finder| replies.lasts(finder.oracle, index, plies, cap))?.unwrap_or(Truth::Open))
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
        let is_futile = finder.attempt(|finder| replies.is_futile(finder.oracle, index, cap))?;
        let is_futile = is_futile.unwrap_or(Truth::Open);
        return Ok((if is_futile.is_yes() { Rival::Futile } else { Rival::Shorter }, !is_futile.is_open()));
    }
    let is_far_longer = is_longer.and_then(|| lasts(finder, left + 4))?;
    let line = bare::line_so_far(finder, &after)?.preceded_by(mv);
    let is_best = line.is_best();
    let empties = line.leftover().is_some_and(|hand| hand.is_empty());
    if is_longer.is_no() {
        let is_hendou = is_best && empties && main.leftover().is_empty();
        return Ok((
            Rival::Equal(is_hendou.then(|| Finding::new(FindingKind::Hendou, turn + 1, line))),
            is_best,
        ));
    }
    let finding = Finding::new(FindingKind::Henchou, turn + 1, line);
    let judged = match is_far_longer {
        Truth::Yes(_) => finding,
        // Two plies longer with pieces left over is only a blemish.
        Truth::No(_) if is_best => Finding { is_tolerated: !empties, ..finding },
        _ => finding.noting(Detail::Unmeasured).suspected(),
    };
    Ok((Rival::Longer(judged), is_best))
}
