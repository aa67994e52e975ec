//! A record's moves with all that goes with them: variations, comments, clocks and endings.

use super::ending::{BREAK, is_ending};
use crate::shogi::Move;

/// What leads to a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// Nothing: it is the starting position.
    #[default]
    Start,
    /// A legal move.
    Move(Move),
    /// An ending such as 投了, or a move that cannot be played, as a KIF writes it.
    Text(String),
}

impl Step {
    /// The move, if it is a legal one.
    pub fn as_move(&self) -> Option<Move> {
        if let Self::Move(mv) = *self { Some(mv) } else { None }
    }

    /// Whether it is a word such as 投了, which ends a line.
    pub fn is_ending(&self) -> bool {
        matches!(self, Self::Text(text) if is_ending(text))
    }

    /// Whether it is an ending that stays true at the end of a longer solution.
    fn ends_any_solution(&self) -> bool {
        matches!(self, Self::Text(word) if word == BREAK || word.starts_with('詰'))
    }
}

/// One line of a KIF's moves, with the lines of text below it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// What leads to it.
    pub step: Step,
    /// The time taken, as a KIF writes it.
    pub clock: Option<String>,
    /// The author's, one line of text each.
    pub comments: Vec<String>,
    /// Kanju's own comments.
    pub remarks: Vec<String>,
    /// Whether it begins a line that Kanju added.
    pub is_added: bool,
    /// The names of the bookmarks (しおり) on it.
    pub bookmarks: Vec<String>,
    /// The main continuation comes first.
    pub children: Vec<usize>,
}

/// The nodes of a record, by number. The first children from [`Tree::ROOT`] on are its main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    nodes: Vec<Node>,
    /// The line that sums up the main line, such as `まで77手で先手の勝ち`.
    pub summary: Option<String>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::default()], summary: None }
    }
}

impl std::ops::Index<usize> for Tree {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.nodes[node]
    }
}

impl Tree {
    /// The starting position.
    pub const ROOT: usize = 0;

    pub(super) fn node_mut(&mut self, node: usize) -> &mut Node {
        &mut self.nodes[node]
    }

    /// Adds a last child to `parent`.
    pub(super) fn push(&mut self, parent: usize, step: Step) -> usize {
        self.nodes.push(Node { step, ..Node::default() });
        let child = self.nodes.len() - 1;
        self.nodes[parent].children.push(child);
        child
    }

    /// The nodes of the main line, from the root on.
    pub fn main_line(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(Self::ROOT), |&node| self[node].children.first().copied())
    }

    /// How many numbers are in use. A node that was removed keeps its own.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every node, each before those that follow it and before its later alternatives.
    pub fn preorder(&self) -> Vec<usize> {
        let mut order = Vec::new();
        let mut waiting = vec![Self::ROOT];
        while let Some(node) = waiting.pop() {
            order.push(node);
            waiting.extend(self[node].children.iter().rev());
        }
        order
    }

    /// The nodes from the root to `end`. It is empty if there is no such node.
    pub fn path_to(&self, end: usize) -> Vec<usize> {
        let mut path = Vec::new();
        let mut waiting = vec![(Self::ROOT, 0)];
        while let Some((node, depth)) = waiting.pop() {
            path.truncate(depth);
            path.push(node);
            if node == end {
                return path;
            }
            waiting.extend(self[node].children.iter().map(|&child| (child, depth + 1)));
        }
        Vec::new()
    }

    /// Makes the main line begin with `moves`. What was said about each ply stays with that ply.
    /// An ending that says who lost would name the other side after another move, so it stays
    /// where it is, as a variation.
    pub fn set_main_line(&mut self, moves: &[Move]) {
        let mut node = Self::ROOT;
        for &mv in moves {
            node = match self[node].children.first().copied() {
                Some(child) if matches!(self[child].step, Step::Move(_)) => {
                    self.nodes[child].step = Step::Move(mv);
                    child
                }
                ending => {
                    let child = self.push(node, Step::Move(mv));
                    match ending.filter(|&ending| self[ending].step.ends_any_solution()) {
                        Some(ending) => {
                            self.nodes[node].children.swap_remove(0);
                            self.nodes[child].children.push(ending);
                        }
                        None => self.nodes[node].children.rotate_right(1),
                    }
                    self.summary = None;
                    child
                }
            };
        }
    }

    /// Makes the main line a variation, and leaves the tree with none.
    pub(crate) fn demote_main_line(&mut self) {
        // A text that something follows is no ending, but the illegal move that lost a game.
        let is_move =
            |&child: &usize| matches!(self[child].step, Step::Move(_)) || !self[child].children.is_empty();
        if self[Self::ROOT].children.first().is_some_and(is_move) {
            self.push(Self::ROOT, Step::Text(BREAK.to_owned()));
            self.nodes[Self::ROOT].children.rotate_right(1);
            self.summary = None;
        }
    }

    /// A tree of `moves`, and then of moves that cannot be played.
    pub(crate) fn of_line(moves: &[Move], unplayed: Vec<String>) -> Self {
        let mut tree = Self::default();
        let steps = moves.iter().copied().map(Step::Move).chain(unplayed.into_iter().map(Step::Text));
        steps.fold(Self::ROOT, |node, step| tree.push(node, step));
        tree
    }

    /// Makes sure that a new child of `node` is a variation. A KIF's variation needs something to
    /// replace, and would otherwise prolong the line that ends there.
    pub(super) fn close(&mut self, node: usize) {
        if self[node].children.is_empty() {
            self.push(node, Step::Text(BREAK.to_owned()));
        }
    }

    /// The nodes of `moves` from `start` on. Those that are not there yet are added as a variation.
    pub fn add_line(&mut self, start: usize, moves: &[Move]) -> Vec<usize> {
        let first_new = self.nodes.len();
        let mut node = start;
        let follow = |&mv: &Move| {
            node = self.follow(node, mv, first_new);
            node
        };
        moves.iter().map(follow).collect()
    }

    /// The node of `mv` after `node`, which is added if need be. It prolongs only a line whose nodes are
    /// numbered from `first_new` on.
    pub(super) fn follow(&mut self, node: usize, mv: Move, first_new: usize) -> usize {
        let known = self[node].children.iter().copied().find(|&child| self[child].step == Step::Move(mv));
        known.unwrap_or_else(|| {
            if node < first_new {
                self.close(node);
            }
            self.push(node, Step::Move(mv))
        })
    }

    /// Adds a comment, unless the node has it already.
    pub fn comment(&mut self, node: usize, text: String) {
        if !self[node].comments.contains(&text) {
            self.nodes[node].comments.push(text);
        }
    }

    /// Puts comments before those that the node has.
    pub fn comment_first(&mut self, node: usize, lines: impl IntoIterator<Item = String>) {
        self.nodes[node].comments.splice(..0, lines);
    }

    /// What follows the first `plies` of the main line.
    #[must_use]
    pub fn after(mut self, plies: usize) -> Self {
        let start = self.main_line().nth(plies).filter(|_| plies > 0);
        if let Some(start) = start {
            self.nodes[Self::ROOT] = Node { step: Step::Start, clock: None, ..self[start].clone() };
            self.summary = None;
        }
        self
    }
}
