//! Variations and tries as a composer tells them: those that go alike are told once.
//!
//! Each is first put into words by itself, and only those whose words are the same are merged. So a sentence that
//! stands for several moves is true of each. After a gold's block on 2b, `G*1b` is taken by `Gx1b`, and after a
//! rook's by `Rx1b`: the squares are the same, but the words are not.

use crate::check::Try;
use crate::solve::{Extent, Variation};
use crate::{Move, Position};

use super::names;
use super::words::Words;

/// The other defences at one ply of a line.
#[derive(PartialEq)]
pub(super) struct Branching<'v> {
    /// The ply, counted from the position that the report starts at.
    pub(super) ply: usize,
    pub(super) defences: Vec<Merged<'v>>,
}

/// Defences at one ply that are all met in the same words.
pub(super) struct Merged<'v> {
    /// The first of them, whose line stands for all.
    pub(super) first: &'v Variation,
    /// How that defence is written.
    pub(super) written: String,
    /// What they are all called, with one name for the blocks on a square where that is true.
    pub(super) names: Vec<String>,
    pub(super) sequel: Sequel<'v>,
}

/// Two are equal if they read the same.
impl PartialEq for Merged<'_> {
    fn eq(&self, other: &Self) -> bool {
        (&self.written, &self.names, &self.sequel) == (&other.written, &other.names, &other.sequel)
    }
}

/// All that is said of a defence after its name.
#[derive(PartialEq)]
pub(super) struct Sequel<'v> {
    /// The moves that follow it, up to the mate or to where they come back to the main line.
    pub(super) moves: &'v [Move],
    pub(super) written: Vec<String>,
    /// How many more moves there are, which are the last of the main line.
    pub(super) rejoins_for: usize,
    pub(super) extent: Option<Extent>,
    /// `None` while no mate is known.
    pub(super) has_leftover: Option<bool>,
    pub(super) is_cut_short: bool,
    pub(super) branchings: Vec<Branching<'v>>,
}

/// Merges the variations of one main line.
pub(super) struct Merger<'m> {
    words: Words,
    start: &'m Position,
    /// The moves from `start` to the end of the main line.
    path: &'m [Move],
    /// How many of those come before the main line, and so before the plies that its variations count.
    offset: usize,
    /// The board before each move of the main line but the first.
    boards: Vec<u64>,
    /// Whether a defence was left out because it is soon mated.
    pub(super) has_omitted: bool,
}

/// A variation of so many plies or fewer, its defence included, is left out if that length is proved.
#[derive(Clone, Copy, Default)]
pub(super) struct Omitted {
    pub(super) on_main_line: usize,
    pub(super) in_variations: usize,
}

fn boards(start: &Position, line: &[Move]) -> Vec<u64> {
    let mut position = start.clone();
    let step = |&mv: &Move| {
        position = position.after_legal(&[mv]);
        position.key()
    };
    line[..line.len().saturating_sub(1)].iter().map(step).collect()
}

impl<'m> Merger<'m> {
    pub(super) fn new(words: Words, start: &'m Position, path: &'m [Move], offset: usize) -> Self {
        let boards = boards(&start.after_legal(&path[..offset]), &path[offset..]);
        Self { words, start, path, offset, boards, has_omitted: false }
    }

    /// The places where the variations of `tree` leave the main line.
    pub(super) fn of_main_line<'v>(&mut self, tree: &'v [Variation], omitted: Omitted) -> Vec<Branching<'v>> {
        self.branchings(self.path, tree, omitted)
    }

    fn branchings<'v>(
        &mut self,
        path: &[Move],
        tree: &'v [Variation],
        omitted: Omitted,
    ) -> Vec<Branching<'v>> {
        let mut branchings = Vec::new();
        for variations in tree.chunk_by(|one, next| one.ply == next.ply) {
            let ply = self.offset + variations[0].ply;
            // A line that is cut where it rejoins has the main line's variations from there on.
            let Some(&played) = path.get(ply - 1) else { break };
            let defences = self.defences(&path[..ply - 1], played, variations, omitted);
            branchings.extend((!defences.is_empty()).then_some(Branching { ply, defences }));
        }
        branchings
    }

    /// Merges the `variations` that take the place of `played`, which follows the moves `before`.
    fn defences<'v>(
        &mut self,
        before: &[Move],
        played: Move,
        variations: &'v [Variation],
        omitted: Omitted,
    ) -> Vec<Merged<'v>> {
        let position = self.start.after_legal(before);
        let told = told(&position, variations, omitted.on_main_line);
        self.has_omitted |= told.len() < variations.len();
        let deeper = Omitted { on_main_line: omitted.in_variations, ..omitted };
        let sequels = told.into_iter().map(|it| (self.sequel(before, &position, it, deeper), it));
        let mut groups = grouped(sequels);
        // "Any other block" must come after the blocks that it leaves out, and is of most use for the largest group.
        groups.sort_by_key(|(_, group)| group.iter().filter(|it| it.line[0].is_drop()).count().max(1));

        let write = |mv| self.words.moves(self.start, before, &[mv]).concat();
        let mut named = vec![played];
        let merged = |(sequel, group): (Sequel<'v>, Vec<&'v Variation>)| {
            let defences: Vec<_> = group.iter().map(|it| it.line[0]).collect();
            let names = names::defences(self.words, &position, &defences, &named, write);
            named.extend(defences);
            Merged { first: group[0], written: write(group[0].line[0]), names, sequel }
        };
        groups.into_iter().map(merged).collect()
    }

    /// `position` is the one after the moves `before`.
    fn sequel<'v>(
        &mut self,
        before: &[Move],
        position: &Position,
        variation: &'v Variation,
        omitted: Omitted,
    ) -> Sequel<'v> {
        let line = &variation.line;
        let rejoins_for = if line.reaches_mate() { self.rejoins_for(position, line) } else { 0 };
        let told = &line[..line.len() - rejoins_for];
        Sequel {
            moves: &told[1..],
            written: self.words.moves(self.start, before, told).split_off(1),
            rejoins_for,
            extent: line.extent(),
            has_leftover: line.leftover().map(|hand| !hand.is_empty()),
            is_cut_short: variation.is_cut_short,
            branchings: self.branchings(&[before, told].concat(), &variation.variations, omitted),
        }
    }

    /// How many moves at the end of `line` are the main line's, and are played on its board.
    fn rejoins_for(&self, start: &Position, line: &[Move]) -> usize {
        let pairs = line.iter().rev().zip(self.path.iter().rev());
        let shared = pairs.take_while(|(own, other)| own == other).count();
        let own = boards(start, line);
        let is_same_board = |&left: &usize| own[own.len() - left] == self.boards[self.boards.len() - left];
        (1..=shared.min(own.len()).min(self.boards.len())).rev().find(is_same_board).unwrap_or(0)
    }
}

/// The variations that are not proved to end within `plies`. The blocks on one square are told or left out
/// together, since "any other block" would stand for those that were left out too.
fn told<'v>(position: &Position, variations: &'v [Variation], plies: usize) -> Vec<&'v Variation> {
    let is_long = |it: &Variation| it.line.len() > plies || !it.line.is_bounded();
    let blocked = |it: &Variation| position.is_block(it.line[0]).then(|| it.line[0].to());
    let squares: Vec<_> = variations.iter().filter(|it| is_long(it)).filter_map(blocked).collect();
    variations
        .iter()
        .filter(|it| is_long(it) || blocked(it).is_some_and(|at| squares.contains(&at)))
        .collect()
}

/// The values that share a key, in the order in which the keys first come.
pub(super) fn grouped<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups = Vec::<(K, Vec<V>)>::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// The tries in groups of twins, of which each has the same `sequel`: all that is said of it after its check.
pub(super) fn tries<S: PartialEq>(all: &[Try], sequel: impl Fn(&Try) -> S) -> Vec<Vec<&Try>> {
    let keyed = all.iter().enumerate().map(|(index, it)| ((it.twin_of.unwrap_or(index), sequel(it)), it));
    grouped(keyed).into_iter().map(|(_, twins)| twins).collect()
}
