//! Variations and tries as a composer tells them: those that go alike are told once.

use crate::check::Try;
use crate::solve::Variation;
use crate::{Move, Position};

use super::view;
use super::words::{Words, say};

/// Defences at one ply that are all met in the same way.
pub(super) struct Merged<'v> {
    /// The first of them, whose line stands for all.
    pub(super) first: &'v Variation,
    pub(super) defences: Vec<Move>,
    /// How many moves of that line are told, if it then comes back to the main line.
    pub(super) rejoins: Option<usize>,
    /// Whether a piece is dropped on the same square in the line that these leave, or in another variation.
    has_other_block: bool,
}

/// A main line, to which a variation may come back.
pub(super) struct Home {
    moves: Vec<Move>,
    /// The board after each move but the last.
    boards: Vec<String>,
}

fn boards(start: &Position, line: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let step = |&mv: &Move| {
        position = position.after_legal(&[mv]);
        view::cells(&position.setup())
    };
    line[..line.len().saturating_sub(1)].iter().map(step).collect()
}

impl Home {
    pub(super) fn new(start: &Position, main: &[Move]) -> Self {
        Self { moves: main.to_vec(), boards: boards(start, main) }
    }

    /// After how many moves `line` has the main line's board, and goes on with all its moves.
    fn rejoined(&self, start: &Position, line: &[Move]) -> Option<usize> {
        let shared =
            line.iter().rev().zip(self.moves.iter().rev()).take_while(|(own, other)| own == other).count();
        let own = boards(start, line);
        let left = (1..=shared.min(own.len()).min(self.boards.len()))
            .rev()
            .find(|&left| own[own.len() - left] == self.boards[self.boards.len() - left])?;
        Some(line.len() - left)
    }
}

/// The variations at one `place`, where the defender is to move in `position` and the line goes on by `played`.
pub(super) fn variations<'v>(
    place: &'v [Variation],
    position: &Position,
    played: Move,
    home: &Home,
) -> Vec<Merged<'v>> {
    let mut merged = Vec::<Merged>::new();
    for variation in place {
        let defence = variation.line[0];
        // An answer that takes the piece would be written otherwise after a move to another square.
        let is_alike = |other: &&mut Merged| {
            let line = &other.first.line;
            let is_taken = |defence: Move| line.get(1).is_some_and(|check| check.to() == defence.to());
            variation.line.reaches_mate()
                && line[1..] == variation.line[1..]
                && line.extent() == variation.line.extent()
                && is_taken(line[0]) == is_taken(defence)
                && line.leftover().map(|it| it.is_empty())
                    == variation.line.leftover().map(|it| it.is_empty())
        };
        match merged.iter_mut().find(is_alike) {
            Some(other) => other.defences.push(defence),
            None => {
                let rejoins = home.rejoined(position, &variation.line);
                merged.push(Merged {
                    first: variation,
                    defences: vec![defence],
                    rejoins,
                    has_other_block: false,
                });
            }
        }
    }
    let drops = || place.iter().map(|it| it.line[0]).chain([played]).filter(|mv| mv.is_drop());
    for it in &mut merged {
        let shares_square =
            |other: Move| it.defences.iter().any(|own| own.is_drop() && own.to() == other.to());
        it.has_other_block = drops().any(|other| shares_square(other) && !it.defences.contains(&other));
    }
    // "Any other block" must come after the blocks that it leaves out, and only one line can be that.
    merged.sort_by_key(|it| it.defences.iter().filter(|mv| mv.is_drop()).count().max(1));
    merged
}

impl<'v> Merged<'v> {
    /// The moves that are told.
    pub(super) fn line(&self) -> &[Move] {
        &self.first.line[..self.rejoins.unwrap_or(self.first.line.len())]
    }

    /// The variations that leave the moves that are told.
    pub(super) fn variations(&self) -> &'v [Variation] {
        let end = self.first.ply + self.line().len();
        let all = &self.first.variations;
        &all[..all.partition_point(|it| it.ply < end)]
    }

    /// The names of the defences. Several drops on a square are "any block", unless `later` ones have more of them.
    pub(super) fn names(
        &self,
        words: Words,
        later: &[Merged],
        write: impl Fn(Move) -> String,
    ) -> Vec<String> {
        let mut names = Vec::new();
        for &defence in &self.defences {
            let is_beside = |mv: &&Move| mv.is_drop() && mv.to() == defence.to();
            let is_any = defence.is_drop()
                && self.defences.iter().filter(is_beside).count() > 1
                && !later.iter().any(|it| it.defences.iter().any(|mv| is_beside(&mv)));
            let name = match is_any {
                true if self.has_other_block => {
                    say!(words, "other-block", square = words.bare_square(defence.to()))
                }
                true => say!(words, "any-block", square = words.bare_square(defence.to())),
                false => write(defence),
            };
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }
}

/// Each try that is no twin of another, with the checks of its twins.
pub(super) fn tries(all: &[Try]) -> Vec<(&Try, Vec<Move>)> {
    let twins = |index| all.iter().filter(|it| it.twin_of == Some(index)).map(|it| it.line[0]).collect();
    all.iter()
        .enumerate()
        .filter(|(_, it)| it.twin_of.is_none())
        .map(|(index, it)| (it, twins(index)))
        .collect()
}
