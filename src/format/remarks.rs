//! Keeping what Kanju says in a record apart from what its author says.
//!
//! A KIF has only one kind of comment, so each of Kanju's ends with a signature. That survives being
//! saved again by another program.

use super::tree::{Node, Step, Tree};

const SIGNATURE: &str = "[Kanju]";
/// The signature on the first node of a line that Kanju added.
const ADDED: &str = "[Kanju+]";

impl Node {
    /// Takes in one line of a file's comments.
    pub(super) fn read_comment(&mut self, line: &str) {
        let added = line.strip_suffix(ADDED);
        self.is_added |= added.is_some();
        match added.or(line.strip_suffix(SIGNATURE)).map(str::trim_end) {
            Some("") => {}
            Some(remark) => self.remarks.push(remark.to_owned()),
            None => self.comments.push(line.to_owned()),
        }
    }

    /// The lines of comments that a file gets.
    pub(super) fn written_comments(&self) -> Vec<String> {
        // A full stop keeps an author's line from reading back as Kanju's.
        let own = |line: &String| match [SIGNATURE, ADDED].iter().any(|it| line.trim_end().ends_with(it)) {
            true => format!("{}.", line.trim_end()),
            false => line.clone(),
        };
        let mut lines: Vec<_> = self.comments.iter().map(own).collect();
        let mut added = self.is_added.then_some(ADDED);
        lines.extend(self.remarks.iter().map(|it| format!("{it} {}", added.take().unwrap_or(SIGNATURE))));
        lines.extend(added.map(str::to_owned));
        lines
    }
}

impl Tree {
    /// Adds a remark of Kanju's, unless the node has it already.
    pub fn remark(&mut self, node: usize, text: String) {
        if !self[node].remarks.contains(&text) {
            self.node_mut(node).remarks.push(text);
        }
    }

    /// Runs `add`, and marks the lines that it adds as Kanju's.
    pub fn adding_remarks(&mut self, add: impl FnOnce(&mut Self)) {
        let first_new = self.node_count();
        add(self);
        for parent in 0..self.node_count() {
            for (rank, child) in self[parent].children.clone().into_iter().enumerate() {
                self.node_mut(child).is_added |= child >= first_new && (parent < first_new || rank > 0);
            }
        }
    }

    /// Adds the lines of `report`, which begins at `start`, with all its comments as remarks of Kanju's.
    pub fn add_remarks_of(&mut self, start: usize, report: &Self) {
        let first_new = self.node_count();
        self.adding_remarks(|tree| {
            let mut waiting = vec![(Self::ROOT, start)];
            while let Some((source, node)) = waiting.pop() {
                let Node { comments, remarks, children, .. } = &report[source];
                comments.iter().chain(remarks).for_each(|text| tree.remark(node, text.clone()));
                for &child in children {
                    if let Step::Move(mv) = report[child].step {
                        waiting.push((child, tree.follow(node, mv, first_new)));
                    }
                }
            }
        });
    }

    /// Removes Kanju's remarks and the lines that it added. A line that has since become the main line, or
    /// that has a comment, a bookmark or a variation of the author's, stays as the author's.
    pub fn forget_remarks(&mut self) {
        let order = self.preorder();
        let mut is_authors = vec![false; self.node_count()];
        for node in self.main_line() {
            is_authors[node] = !(self[node].is_added && self[node].step.is_ending());
        }
        for &node in &order {
            for (rank, &child) in self[node].children.iter().enumerate() {
                is_authors[child] |= !self[child].is_added && (rank > 0 || is_authors[node]);
            }
        }
        let mut is_kept = is_authors.clone();
        for &node in order.iter().rev() {
            let Node { comments, bookmarks, children, .. } = &self[node];
            is_kept[node] |=
                !comments.is_empty() || !bookmarks.is_empty() || children.iter().any(|&child| is_kept[child]);
        }
        for node in order {
            let own = self.node_mut(node);
            // A line that stays goes on to its end, and a variation needs the step that it replaces.
            let has_variation = own.children.iter().skip(1).any(|&child| is_kept[child]);
            if let Some(&first) = own.children.first() {
                is_kept[first] |= has_variation || is_kept[node] && !is_authors[node];
            }
            own.children.retain(|&child| is_kept[child]);
            own.remarks.clear();
            own.is_added = false;
        }
    }
}
