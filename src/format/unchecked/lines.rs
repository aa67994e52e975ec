//! Changing an unchecked record's solution and variations.

use super::record::UncheckedRecord;
use super::replay::{self, Kinds};
use crate::format::ending::BREAK;
use crate::format::error::ParseError;
use crate::format::notation::readings::Readings;
use crate::format::record::stand_in;
use crate::format::tree::{Node, Step, Tree};
use crate::shogi::{Move, Position, Setup};

impl UncheckedRecord {
    /// Takes a solution that is typed in any notation. Moves that cannot be played are kept as text. Of several
    /// ways to read it, the one that `order` puts first is the main line.
    ///
    /// # Errors
    /// With the index of a move that is unreadable or ambiguous, and the cause. Nothing is changed then.
    pub fn type_solution(
        &mut self,
        text: &str,
        order: impl FnOnce(&Position, Vec<Vec<Move>>) -> Vec<Vec<Move>>,
    ) -> Result<(), (usize, ParseError)> {
        let start = self.diagram().validate().unwrap_or_else(|_| stand_in());
        let Readings { lines, failure, unplayed, .. } = Readings::of_solution(&start, text);
        if let Some(failure) = failure.filter(|(_, reason)| !reason.is_illegal_move()) {
            return Err(failure);
        }
        let mut readings = order(&start, lines);
        let main = readings.remove(0);
        self.set_steps(
            steps(&start, &main).into_iter().chain(unplayed.into_iter().map(Step::Text)).collect(),
        );
        self.other_readings = readings;
        Ok(())
    }

    /// Makes `moves` the solution, as far as they are legal.
    pub fn set_solution(&mut self, moves: &[Move]) {
        let start = self.diagram().validate().unwrap_or_else(|_| stand_in());
        self.set_steps(steps(&start, moves));
    }

    /// Whether `moves` would add to what the author has said, and contradict none of it: there is no solution,
    /// or they are one way to read it.
    pub fn leaves_room_for(&self, moves: &[Move]) -> bool {
        self.game_ply.is_none()
            && (self.main_nodes().is_empty() || self.other_readings.iter().any(|line| line == moves))
    }

    /// Puts in a diagram from which `moves` lead to the old one, or to one much like it. All the old moves follow.
    pub fn lead_in(&mut self, diagram: Setup, moves: &[Move]) {
        self.leave_game();
        let start = diagram.validate().unwrap_or_else(|_| stand_in());
        let mut tree = self.spelled_tree();
        let old = std::mem::take(&mut tree.node_mut(Tree::ROOT).children);
        let last = steps(&start, moves).into_iter().fold(Tree::ROOT, |node, step| tree.push(node, step));
        tree.node_mut(last).children = old;
        tree.summary.take_if(|_| !moves.is_empty());
        self.tree = tree;
        self.set_diagram(diagram);
    }

    /// Puts in a diagram that stands elsewhere on the board. Each move is `shifted` with it, unless it would leave the board.
    pub fn shift(&mut self, diagram: Setup, shifted: impl Fn(Move) -> Option<Move>) {
        self.leave_game();
        let mut tree = self.spelled_tree();
        for node in 0..tree.node_count() {
            if let Some(mv) = self.tree[node].step.as_move().and_then(&shifted) {
                tree.node_mut(node).step = Step::Text(mv.to_string());
            }
        }
        self.tree = tree;
        self.set_diagram(diagram);
    }

    /// A move that stays keeps its comments and variations. So does one that is corrected: one that could not be
    /// played, or that the same move follows as before. Any other part of the old solution becomes a variation
    /// if something is said about it, and is dropped if not.
    ///
    /// If the new solution goes into one of the author's variations, that may be a slip. So the two lines only change
    /// places, and from there on nothing is dropped or corrected.
    fn set_steps(&mut self, wanted: Vec<Step>) {
        self.leave_game();
        self.changing_lines(|tree, before| {
            let mut node = Tree::ROOT;
            let mut is_in_variation = false;
            for (at, step) in wanted.iter().enumerate() {
                let old = continuation(tree, node);
                let known = tree[node].children.iter().copied().find(|&child| tree[child].step == *step);
                is_in_variation |= known.is_some_and(|child| Some(child) != old && !tree[child].is_added);
                let is_kept = is_in_variation && old.is_some_and(|old| before[old].step.as_move().is_some());
                let is_corrected = |&old: &usize| {
                    let next = continuation(tree, old).map(|next| &tree[next].step);
                    before[old].step.as_move().is_none() || next.is_some() && next == wanted.get(at + 1)
                };
                let child = known
                    .or(old.filter(|old| !is_kept && is_corrected(old)))
                    .unwrap_or_else(|| tree.push(node, Step::Start));
                tree.node_mut(child).step = step.clone();
                if !is_kept {
                    drop_bare_line(tree, node, child);
                }
                put_first(tree, node, child);
                node = child;
            }
            if let Some(old) = continuation(tree, node) {
                let is_bare = !is_in_variation && is_bare(tree, old);
                tree.node_mut(node).children.retain(|&child| child != old || !is_bare);
                end_at(tree, node);
            }
        });
    }

    /// Plays a move after `node`, and gives the node that it leads to. With `corrects`, it takes the place of
    /// the next move, and the moves after that stay. Otherwise it goes on with the line or begins a variation.
    ///
    /// # Errors
    /// If the move is illegal there, or the moves up to `node` are.
    pub fn play(&mut self, node: usize, mv: Move, corrects: bool) -> Result<usize, ParseError> {
        let path = self.tree.path_to(node);
        let moves: Option<Vec<_>> = path.iter().skip(1).map(|&node| self.tree[node].step.as_move()).collect();
        let moves = moves.filter(|_| !path.is_empty());
        let moves = moves.ok_or_else(|| ParseError::NoMover { text: mv.to_string()[..].into() })?;
        let position = Position::try_from(self.start())?.after_line(&moves);
        position.clone().play(mv)?;
        let step = replay::spelled(&position, mv);
        Ok(self.changing_lines(|tree, _| {
            let next = continuation(tree, node);
            let known = tree[node].children.iter().copied().find(|&child| tree[child].step == step);
            let child = known.or(next.filter(|_| corrects)).unwrap_or_else(|| tree.push(node, Step::Start));
            tree.node_mut(child).step = step;
            if next.is_none() {
                drop_bare_line(tree, node, child);
                put_first(tree, node, child);
            }
            // A line of Kanju's that the author plays into is the author's from now on.
            path.iter().chain([&child]).for_each(|&node| tree.node_mut(node).is_added = false);
            child
        }))
    }

    /// Makes the line through `node` the main line. The old one becomes a variation.
    pub fn promote(&mut self, node: usize) {
        self.changing_lines(|tree, _| {
            for pair in tree.path_to(node).windows(2) {
                if continuation(tree, pair[0]).is_none() {
                    drop_bare_line(tree, pair[0], pair[1]);
                }
                put_first(tree, pair[0], pair[1]);
            }
        });
    }

    /// Removes `node` and all that follows it, and gives the node before it. No variation becomes the main line.
    pub fn cut(&mut self, node: usize) -> usize {
        let [.., parent, _] = self.tree.path_to(node)[..] else { return Tree::ROOT };
        let is_main = self.tree.main_line().any(|it| it == node);
        self.changing_lines(|tree, _| {
            tree.node_mut(parent).children.retain(|&child| child != node);
            if is_main {
                end_at(tree, parent);
            }
        });
        parent
    }

    /// `change` gets the tree with every step as text, and the tree as it was.
    fn changing_lines<T>(&mut self, change: impl FnOnce(&mut Tree, &Tree) -> T) -> T {
        let main_steps = |own: &Self| -> Vec<_> {
            own.main_nodes().into_iter().map(|node| own.tree[node].step.clone()).collect()
        };
        let old_steps = main_steps(self);
        let spelled = self.spelled_tree();
        let before = std::mem::replace(&mut self.tree, spelled);
        let result = change(&mut self.tree, &before);
        self.replay(Kinds::AsWritten);
        if main_steps(self) != old_steps {
            self.tree.summary = None;
            self.tree.forget_remarks();
            self.other_readings.clear();
        }
        result
    }
}

/// The text of `moves`, as far as they are legal.
fn steps(start: &Position, moves: &[Move]) -> Vec<Step> {
    let mut position = start.clone();
    let step = |&mv: &Move| {
        let step = position.is_legal(mv).then(|| replay::spelled(&position, mv))?;
        position = position.after(mv);
        Some(step)
    };
    moves.iter().map_while(step).collect()
}

/// The move that the line goes on with after `node`.
fn continuation(tree: &Tree, node: usize) -> Option<usize> {
    tree[node].children.first().copied().filter(|&child| !tree[child].step.is_ending())
}

/// Whether the line from `node` on is nothing but its steps.
fn is_bare(tree: &Tree, node: usize) -> bool {
    std::iter::successors(Some(node), |&node| tree[node].children.first().copied()).all(|node| {
        let Node { comments, bookmarks, clock, children, .. } = &tree[node];
        let has_variation = children.iter().skip(1).any(|&child| !tree[child].is_added);
        comments.is_empty() && bookmarks.is_empty() && clock.is_none() && !has_variation
    })
}

/// Removes the first line after `node` if it is bare, unless it begins with `successor`.
fn drop_bare_line(tree: &mut Tree, node: usize, successor: usize) {
    let first = tree[node].children[0];
    if first != successor && is_bare(tree, first) {
        tree.node_mut(node).children.remove(0);
    }
}

fn put_first(tree: &mut Tree, node: usize, child: usize) {
    tree.node_mut(node).children.sort_by_key(|&other| other != child);
}

/// Ends a line at `node`, so that any moves after it are variations.
fn end_at(tree: &mut Tree, node: usize) {
    if continuation(tree, node).is_some() {
        let ending = tree.push(node, Step::Text(BREAK.to_owned()));
        put_first(tree, node, ending);
    }
}
