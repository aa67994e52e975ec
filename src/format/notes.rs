//! Gathering a record's tree while it is read.

use rustc_hash::FxHashMap;

use super::ending::{BREAK, Ending, Offence};
use super::notation::written::MoveText;
use super::tree::{Step, Tree};
use crate::shogi::{Move, Position};

/// A tree whose moves are still text.
pub(super) struct Notes {
    tree: Tree,
    /// The nodes of the line that is being read, from the root on.
    path: Vec<usize>,
    /// What the text of each node says, if it is a move.
    written: FxHashMap<usize, MoveText>,
    /// The nodes that end a line with a foul.
    fouls: FxHashMap<usize, FoulEnding>,
    /// The seconds that each player has taken.
    totals: [u64; 2],
}

struct FoulEnding {
    offence: Offence,
    /// The plies before it.
    plies: usize,
    /// The node of the last of them.
    parent: usize,
}

impl Notes {
    pub(super) fn new() -> Self {
        Self {
            tree: Tree::default(),
            path: vec![Tree::ROOT],
            written: FxHashMap::default(),
            fouls: FxHashMap::default(),
            totals: [0; 2],
        }
    }

    fn last(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    /// The plies of the line that is being read.
    pub(super) fn plies(&self) -> usize {
        self.path.len() - 1
    }

    /// Adds an ending, or a move that cannot be read.
    pub(super) fn push_text(&mut self, text: &str) {
        let node = self.tree.push(self.last(), Step::Text(text.to_owned()));
        self.path.push(node);
    }

    pub(super) fn push_ending(&mut self, ending: Ending) {
        match ending {
            Ending::Word(word) => self.push_text(word),
            Ending::Foul(offence) => {
                let foul = FoulEnding { offence, plies: self.plies(), parent: self.last() };
                // `finish` puts the right word in its place.
                self.push_text(BREAK);
                self.fouls.insert(self.last(), foul);
            }
        }
    }

    pub(super) fn push_move(&mut self, shown: &str, text: MoveText) {
        self.push_text(&text.in_kif(shown));
        self.written.insert(self.last(), text);
    }

    /// Goes back, so that the next move is played in place of `ply`.
    pub(super) fn begin_variation(&mut self, ply: usize) {
        self.path.truncate(ply.max(1));
        self.tree.close(self.last());
    }

    pub(super) fn comment(&mut self, text: &str) {
        let node = self.tree.node_mut(self.last());
        text.split('\n').for_each(|line| node.read_comment(line.trim_end()));
    }

    pub(super) fn bookmark(&mut self, name: &str) {
        self.tree.node_mut(self.last()).bookmarks.push(name.to_owned());
    }

    pub(super) fn set_clock(&mut self, clock: &str) {
        self.tree.node_mut(self.last()).clock = Some(clock.to_owned());
    }

    /// Sets the clock from the seconds of the move, and those of its player's moves in all if they are given.
    pub(super) fn set_seconds(&mut self, seconds: u64, total: Option<u64>) {
        let sum = &mut self.totals[self.path.len() % 2];
        *sum = total.unwrap_or(sum.saturating_add(seconds));
        let clock = format!(
            "({:2}:{:02}/{:02}:{:02}:{:02})",
            seconds / 60,
            seconds % 60,
            *sum / 3600,
            *sum / 60 % 60,
            *sum % 60
        );
        self.set_clock(&clock);
    }

    pub(super) fn has_summary(&self) -> bool {
        self.tree.summary.is_some()
    }

    pub(super) fn set_summary(&mut self, line: &str) {
        self.tree.summary.get_or_insert_with(|| line.to_owned());
    }

    /// The tree, whose main line begins with `main`. A variation's moves stay text from the first
    /// that cannot be played.
    pub(super) fn finish(mut self, start: &Position, main: &[Move]) -> Tree {
        let mut waiting = vec![(Tree::ROOT, start.clone(), None, Some(0))];
        while let Some((node, position, previous, main_ply)) = waiting.pop() {
            for (rank, child) in self.tree[node].children.clone().into_iter().enumerate() {
                let main_ply = main_ply.filter(|_| rank == 0);
                let read = |text: &MoveText| text.readings(&position, previous, "").ok()?.first().copied();
                let found = main_ply.map_or_else(
                    || self.written.get(&child).and_then(read),
                    |ply: usize| main.get(ply).copied(),
                );
                if let Some(foul) = self.fouls.remove(&child) {
                    let word = foul.offence.in_kif(position.turn(), Ok(&position));
                    self.tree.node_mut(child).step = Step::Text(word.to_owned());
                } else if let Some(mv) = found {
                    self.tree.node_mut(child).step = Step::Move(mv);
                    waiting.push((child, position.after(mv), Some(mv), main_ply.map(|ply| ply + 1)));
                }
            }
        }
        // The fouls that are left come after a move that cannot be played.
        for (node, FoulEnding { offence, plies, parent }) in self.fouls {
            let turn = if plies % 2 == 0 { start.turn() } else { !start.turn() };
            let mover = self.written.get(&parent).and_then(|text| text.color).unwrap_or(!turn);
            self.tree.node_mut(node).step = Step::Text(offence.in_kif(turn, Err(mover)).to_owned());
        }
        self.tree
    }
}
