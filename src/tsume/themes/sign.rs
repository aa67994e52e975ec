//! The sign of a theme, and the questions that prove it.

use crate::search::Plies;
use crate::shogi::{Move, Position};
use crate::tsume::length::{ANY_LENGTH, Oracle, Truth};
use crate::tsume::line::MainLine;
use crate::tsume::prover::{Budgeted, Flow};

/// A ply at which a theme is, provided that all its `premises` hold.
pub(super) struct Sign {
    /// From 1; `None` for a theme of the diagram.
    pub(super) ply: Option<usize>,
    /// Those that are still to be proved.
    pub(super) premises: Vec<Premise>,
}

/// Something that only a search can tell.
#[derive(Clone)]
pub(super) enum Premise {
    /// There is no mate in this position.
    NoMate(Position),
    /// There is a mate within so many plies.
    Within(Position, Plies),
    /// There is none within so many.
    NotWithin(Position, Plies),
    /// The line's move at this index, which is a block, is not futile.
    RealBlock(usize),
    /// Every other kind of piece, dropped on the square of the line's block at this index, is mated sooner.
    OnlyKind(usize),
}

impl Sign {
    /// The sign of a theme that the move at `index` shows by itself.
    pub(super) fn at(index: usize) -> Self {
        Self::provided(index, [])
    }

    pub(super) fn provided(index: usize, premises: impl IntoIterator<Item = Premise>) -> Self {
        Self { ply: Some(index + 1), premises: premises.into_iter().collect() }
    }

    pub(super) fn is_proved(&self) -> bool {
        self.premises.is_empty()
    }

    /// Works one round on its premises, and forgets those that are proved.
    pub(super) fn examine(&mut self, oracle: &mut Oracle, main: &MainLine) -> Flow<Truth> {
        let mut next = 0;
        while let Some(premise) = self.premises.get(next) {
            match oracle.attempt(|oracle| premise.holds(oracle, main))? {
                Some(Truth::Yes(_)) => drop(self.premises.remove(next)),
                Some(no @ Truth::No(_)) => return Ok(no),
                Some(Truth::Open) | None => next += 1,
            }
        }
        Ok(if self.is_proved() { Truth::YES } else { Truth::Open })
    }
}

impl Premise {
    fn holds(&self, oracle: &mut Oracle, main: &MainLine) -> Flow<Truth> {
        match *self {
            Self::NoMate(ref position) => Ok(!oracle.mates(position)?),
            Self::Within(ref position, plies) => oracle.within(position, plies),
            Self::NotWithin(ref position, plies) => Ok(!oracle.within(position, plies)?),
            Self::RealBlock(index) => {
                let mut replies = oracle.replies(&main.positions[index]);
                let Some(played) = replies.index_of(main.moves[index]) else { return Ok(Truth::NO) };
                Ok(!replies.is_futile(oracle, played, ANY_LENGTH)?)
            }
            Self::OnlyKind(index) => {
                let position = &main.positions[index];
                let is_as_long = |rival| Ok(!oracle.within(&position.after(rival), main.left(index) - 3)?);
                Ok(!Truth::any(other_kinds(main, index), is_as_long)?)
            }
        }
    }
}

/// The other drops on the square of the block at `index`.
pub(super) fn other_kinds(main: &MainLine, index: usize) -> impl Iterator<Item = Move> {
    let block = main.moves[index];
    let evasions = main.positions[index].all_evasions().into_iter();
    evasions.filter(move |&mv| mv != block && mv.is_drop() && mv.to() == block.to())
}
