//! Writing a record as KIF.

use std::fmt::{self, Write};

use super::diagram::write_hand;
use crate::format::handicap;
use crate::format::harmless::harmless;
use crate::format::notation::written::MoveText;
use crate::format::record::{PIECE_BOX, Record};
use crate::format::tree::{Step, Tree};
use crate::shogi::{Move, Position, Setup};

/// The clock of a move whose time is not known.
pub(in crate::format) const NO_TIME: &str = "( 0:00/00:00:00)";

/// The contents of a KIF file. It displays as the file's text, with LF at the ends of lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kif {
    /// Names and values.
    pub headers: Vec<(String, String)>,
    /// The starting position.
    pub position: Position,
    /// The moves and all that goes with them.
    pub tree: Tree,
    /// Whether the main line is a solution.
    pub is_problem: bool,
}

impl From<&Record> for Kif {
    fn from(record: &Record) -> Self {
        Self {
            headers: record.headers.clone(),
            position: record.position.clone(),
            tree: record.tree.clone(),
            is_problem: record.solution_from == Some(0),
        }
    }
}

/// A line of play that is still to be written.
struct Fork {
    node: usize,
    ply: usize,
    /// The position before it, and the move that led there.
    position: Position,
    previous: Option<Move>,
    /// Whether a later variation replaces the same move.
    has_next: bool,
}

/// Whether a reader would take a header of this name for a header, and nothing more.
fn is_plain_name(name: &str) -> bool {
    let structural =
        ["持駒", "持ち駒", "手合割", "変化", "まで", "迄", "盤面", "手番", "手数-", "手数=", "手数＝"];
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !name.starts_with(['同', '仝'])
        && !structural.iter().any(|word| name.contains(word))
}

impl fmt::Display for Kif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_with_diagram(f, &self.position.setup())
    }
}

impl Kif {
    /// `diagram` may break a rule, if every step of the tree is text.
    pub(in crate::format) fn write_with_diagram(&self, f: &mut impl Write, diagram: &Setup) -> fmt::Result {
        for (name, value) in self.headers.iter().filter(|(name, _)| name != PIECE_BOX) {
            let guard = if is_plain_name(name) { "" } else { "# " };
            writeln!(f, "{guard}{}：{}", harmless(name), harmless(value))?;
        }
        self.write_diagram(f, diagram)?;
        f.write_str("手数----指手---------消費時間--\n")?;
        self.write_remarks(f, Tree::ROOT)?;
        let mut forks = Vec::new();
        self.push_children(&mut forks, Tree::ROOT, 1, &self.position, None);
        if let Some(main) = forks.pop() {
            self.write_line(f, main, &mut forks)?;
        }
        self.tree.summary.iter().try_for_each(|summary| writeln!(f, "{}", harmless(summary)))?;
        // A reader hangs each variation on the line before it, so the latest forks must come first.
        while let Some(fork) = forks.pop() {
            writeln!(f, "\n変化：{}手", fork.ply)?;
            self.write_line(f, fork, &mut forks)?;
        }
        Ok(())
    }

    fn write_diagram(&self, f: &mut impl Write, diagram: &Setup) -> fmt::Result {
        if !self.is_problem && *diagram == handicap::even() {
            return f.write_str("手合割：平手\n");
        }
        let missing = diagram.missing();
        match diagram.lone_king() {
            Some(defender) if diagram.hand(defender).next().is_none() && !missing.is_empty() => {
                writeln!(f, "{PIECE_BOX}：{}", write_hand(missing.iter()))?;
            }
            None if self.is_problem => f.write_str("手合割：詰将棋\n")?,
            _ => {}
        }
        f.write_str(&diagram.japanese_diagram())
    }

    fn write_remarks(&self, f: &mut impl Write, node: usize) -> fmt::Result {
        self.tree[node]
            .written_comments()
            .iter()
            .try_for_each(|comment| writeln!(f, "*{}", harmless(comment)))?;
        self.tree[node].bookmarks.iter().try_for_each(|name| writeln!(f, "&{}", harmless(name)))
    }

    /// The main continuation ends up on top.
    fn push_children(
        &self,
        forks: &mut Vec<Fork>,
        parent: usize,
        ply: usize,
        position: &Position,
        previous: Option<Move>,
    ) {
        let children = self.tree[parent].children.iter().rev().enumerate();
        forks.extend(children.map(|(rank, &node)| Fork {
            node,
            ply,
            position: position.clone(),
            previous,
            has_next: rank > 0,
        }));
    }

    /// Writes a line to its end, and leaves its variations in `forks`.
    fn write_line(&self, f: &mut impl Write, first: Fork, forks: &mut Vec<Fork>) -> fmt::Result {
        let mut next = Some(first);
        while let Some(Fork { node, ply, mut position, mut previous, has_next }) = next {
            let text = match &self.tree[node].step {
                Step::Move(mv) => {
                    let written = MoveText { kind: Some(position.moving_kind(*mv)), ..MoveText::from(*mv) };
                    let to = written.to.filter(|&to| previous.map(Move::to) != Some(to));
                    position = position.after_legal(&[*mv]);
                    previous = Some(*mv);
                    MoveText { to, ..written }.in_kif("")
                }
                Step::Text(text) => harmless(text).into_owned(),
                Step::Start => String::new(),
            };
            let clock = harmless(self.tree[node].clock.as_deref().unwrap_or(NO_TIME));
            writeln!(f, "{ply:4} {text}   {clock}{}", if has_next { "+" } else { "" })?;
            self.write_remarks(f, node)?;
            self.push_children(forks, node, ply + 1, &position, previous);
            next = forks.pop_if(|_| !self.tree[node].children.is_empty());
        }
        Ok(())
    }
}
