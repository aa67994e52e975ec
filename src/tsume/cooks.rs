//! The other checks along the main line: refuted, or a cook, or something that the genre tolerates.
//!
//! A true cook mates without the main line. So each alternative is first searched behind a *fence*:
//! every position of the main line counts as failure. One that fails only because of the fence
//! rejoins the main line, and is a detour if it takes longer.

use super::measure::{Flow, Measure};
use super::{Finding, FindingKind};
use crate::search::{Answer, Bound, Plies};
use crate::shogi::{Color, Move, Origin, Position, between};

/// The rounds granted to work that can no longer change the status.
pub(super) const COURTESY_ROUNDS: u8 = 3;

/// A line to mate, with every position on it.
pub(super) struct MainLine {
    pub(super) moves: Vec<Move>,
    /// One more than the moves.
    pub(super) positions: Vec<Position>,
}

impl MainLine {
    pub(super) fn new(root: &Position, moves: Vec<Move>) -> Self {
        let mut positions = vec![root.clone()];
        moves.iter().for_each(|&mv| positions.push(positions[positions.len() - 1].after(mv)));
        Self { moves, positions }
    }

    /// The plies that are left at a position.
    pub(super) fn left(&self, index: usize) -> Plies {
        Plies::try_from(self.moves.len() - index).unwrap_or(Plies::MAX - 2)
    }

    fn is_rejoined(&self, index: usize, line: &[Move]) -> bool {
        let other = Self::new(&self.positions[index], line.to_vec());
        other.positions[1..]
            .iter()
            .any(|position| self.positions.iter().any(|own| own.key() == position.key()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Fenced,
    /// It has no mate of its own, or only short ones count.
    Open,
    /// It is no cook, but may be a detour.
    Harmless(u8),
    Settled,
}

/// Another check at one position of the main line.
pub(super) struct Alternative {
    pub(super) index: usize,
    pub(super) check: Move,
    stage: Stage,
    /// If only mates within a length count, the plies that this one may take.
    limit: Option<Plies>,
    pub(super) finding: Option<Finding>,
}

impl Alternative {
    pub(super) fn new(index: usize, check: Move, limit: Option<Plies>) -> Self {
        Self {
            index,
            check,
            stage: if limit.is_some() { Stage::Open } else { Stage::Fenced },
            limit,
            finding: None,
        }
    }

    /// Whether it might still turn out to be a cook.
    pub(super) fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Fenced | Stage::Open)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.stage == Stage::Settled
    }
}

/// Whether two moves differ only in promotion, or in how far off a line piece is dropped.
fn are_twins(position: &Position, one: Move, other: Move) -> bool {
    let king = position.defending_king();
    let in_line =
        between(king, one.to()).contains(other.to()) || between(king, other.to()).contains(one.to());
    one.origin() == other.origin() && if one.is_drop() { in_line } else { one.to() == other.to() }
}

impl Measure<'_, '_, '_> {
    /// Works one round on an alternative.
    pub(super) fn examine(&mut self, main: &MainLine, alternative: &mut Alternative) -> Flow<()> {
        let after = main.positions[alternative.index].after(alternative.check);
        if alternative.stage == Stage::Fenced {
            match self.fenced(main, |this| this.settle(&after, this.budget))? {
                Answer::Unknown => return Ok(()),
                Answer::Safe(disproof, _) if disproof.reliance.is_none() => {
                    alternative.stage = Stage::Settled
                }
                Answer::Safe(..) => alternative.stage = Stage::Open,
                Answer::Mate(proof, _) => {
                    // A proof borrowed from another hand may cross the fence after all. Its line
                    // then cannot be read, and the check is judged as one that rejoins.
                    let Some(own) = self.fenced(main, |this| Ok(this.first_line(&after, proof.strict)))?
                    else {
                        self.tick()?;
                        alternative.stage = Stage::Open;
                        return self.examine_unfenced(main, alternative, &after);
                    };
                    let best = self.line_so_far(&after, proof.strict)?.0;
                    let shown = [&[alternative.check], &best[..]].concat();
                    let rest = if main.is_rejoined(alternative.index, &shown) { own } else { best };
                    return self.conclude(main, alternative, rest, false);
                }
            }
        }
        if alternative.is_settled() { Ok(()) } else { self.examine_unfenced(main, alternative, &after) }
    }

    fn examine_unfenced(
        &mut self,
        main: &MainLine,
        alternative: &mut Alternative,
        after: &Position,
    ) -> Flow<()> {
        let plies = alternative.limit.unwrap_or(main.left(alternative.index)) - 1;
        let (in_time, certain) = self.certify(|this| this.attempt(|this| this.within(after, plies)))?;
        let in_time = in_time == Some(true);
        if !in_time && !certain {
            return Ok(());
        }
        if !in_time && alternative.limit.is_some() {
            alternative.stage = Stage::Settled;
            return Ok(());
        }
        alternative.stage = match (self.settle(after, self.budget)?, alternative.stage) {
            (Answer::Mate(proof, _), _) => {
                let rest = self.line_so_far(after, proof.strict)?.0;
                return self.conclude(main, alternative, rest, !in_time);
            }
            (Answer::Safe(..), _) | (_, Stage::Harmless(COURTESY_ROUNDS)) => Stage::Settled,
            (_, stage) if in_time => stage,
            (_, Stage::Harmless(rounds)) => Stage::Harmless(rounds + 1),
            _ => Stage::Harmless(1),
        };
        Ok(())
    }

    fn fenced<T>(&mut self, main: &MainLine, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.session.raise_fence(&main.positions);
        let result = work(self);
        self.session.lower_fence();
        result
    }

    /// Names an alternative that mates by `rest`.
    fn conclude(
        &mut self,
        main: &MainLine,
        alternative: &mut Alternative,
        rest: Vec<Move>,
        is_detour: bool,
    ) -> Flow<()> {
        let Alternative { index, check, .. } = *alternative;
        if self.session.supervisor.options.verify {
            let after = main.positions[index].after(check);
            let Answer::Mate(proof, _) = self.ask(&after, Bound::NONE, u64::MAX)? else { return Ok(()) };
            if self.verify(&after, proof.strict) != Some(true) {
                return Ok(());
            }
        }
        let is_last = main.left(index) == 1 && main.moves.len() > 1;
        let (kind, line) = match self.dual_line(main, index, check)? {
            Some(line) => (FindingKind::Dual, line),
            None if is_detour => (FindingKind::Detour, [vec![check], rest].concat()),
            None => (
                if is_last { FindingKind::FinalMove } else { FindingKind::Yozume },
                [vec![check], rest].concat(),
            ),
        };
        (alternative.stage, alternative.finding) =
            (Stage::Settled, Some(Finding::new(kind, index + 1, line)));
        Ok(())
    }

    /// The main line with `twin` for its move at `index`, if the rest still mates unchanged but for
    /// where that piece stands and when it promotes.
    fn dual_line(&mut self, main: &MainLine, index: usize, twin: Move) -> Flow<Option<Vec<Move>>> {
        let original = main.moves[index];
        if !are_twins(&main.positions[index], original, twin) {
            return Ok(None);
        }
        let (mut position, mut line) = (main.positions[index].after(twin), vec![twin]);
        // Where the piece stands on the main line and on this one, until it is taken.
        let mut piece = Some((original.to(), twin.to()));
        for (&mv, own) in main.moves.iter().zip(&main.positions).skip(index + 1) {
            let choices = match (piece, mv.origin()) {
                (Some((there, here)), Origin::Board(from)) if from == there => {
                    piece = Some((mv.to(), mv.to()));
                    [mv.promotes(), !mv.promotes()].map(|promotes| Move::board(here, mv.to(), promotes))
                }
                (Some((there, here)), Origin::Board(from)) if mv.to() == there => {
                    piece = None;
                    [mv.promotes(), !mv.promotes()].map(|promotes| Move::board(from, here, promotes))
                }
                _ => [mv; 2],
            };
            let mut played = None;
            for choice in choices.into_iter().filter(|&choice| position.is_legal(choice)) {
                let next = position.after(choice);
                if position == *own
                    || next.turn() == Color::Black
                    || next.in_check() && self.is_mate(&next)?
                {
                    played = Some((choice, next));
                    break;
                }
            }
            let Some((choice, next)) = played else { return Ok(None) };
            line.push(choice);
            position = next;
        }
        Ok(self.within(&position, 0)?.then_some(line))
    }

    /// Whether a mate turns up within a few budgets. A dual's proofs mirror those already found.
    fn is_mate(&mut self, position: &Position) -> Flow<bool> {
        Ok(matches!(self.ask(position, Bound::NONE, self.budget.saturating_mul(16))?, Answer::Mate(..)))
    }
}
