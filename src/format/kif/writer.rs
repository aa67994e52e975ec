//! Writing a line and its branches as KIF.

use crate::format::notation::Notation;
use crate::format::notation::japanese::name;
use crate::format::notation::japanese_square;
use crate::format::text::harmless;
use crate::shogi::{Move, Origin, Position};

/// A line of moves in a tree of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Branch {
    /// The ply of its first move, counted from 1 at the starting position.
    pub ply: usize,
    /// The moves. They are written up to the first that is illegal.
    pub line: Vec<Move>,
    /// Shown at the first move, one line of text each.
    pub comments: Vec<String>,
    /// The lines that leave this one, at its `ply` or later.
    pub branches: Vec<Branch>,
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

/// The text of a KIF file with `headers`, a diagram of `position`, and `main` as its main line.
pub fn write_kif(headers: &[(String, String)], position: &Position, main: &Branch) -> String {
    let mut text = String::new();
    for (name, value) in headers {
        let guard = if is_plain_name(name) { "" } else { "# " };
        text += &format!("{guard}{}：{}\n", harmless(name), harmless(value));
    }
    text += &position.diagram(Notation::Japanese);
    text += "手数----指手---------消費時間--\n";
    write_branch(&mut text, position, None, main, true);
    text
}

fn kif_move(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let target = if previous.map(Move::to) == Some(mv.to()) {
        "同\u{3000}".to_owned()
    } else {
        japanese_square(mv.to())
    };
    let ending = match mv.origin() {
        Origin::Hand(_) => "打".to_owned(),
        Origin::Board(from) => {
            format!("{}({}{})", if mv.promotes() { "成" } else { "" }, from.file(), from.rank())
        }
    };
    format!("{target}{}{ending}", name(position.moving_kind(mv)))
}

fn write_branch(text: &mut String, start: &Position, previous: Option<Move>, branch: &Branch, is_main: bool) {
    let comments: String =
        branch.comments.iter().map(|comment| format!("*{}\n", harmless(comment))).collect();
    if is_main {
        *text += &comments;
    }
    let mut position = start.clone();
    let mut previous = previous;
    let mut forks = Vec::new();
    for (ply, &mv) in (branch.ply.max(1)..).zip(&branch.line) {
        if !position.is_legal(mv) {
            break;
        }
        let here: Vec<_> =
            branch.branches.iter().filter(|other| other.ply == ply && !other.line.is_empty()).collect();
        let mark = if here.is_empty() { "" } else { "+" };
        *text += &format!("{ply:4} {}   ( 0:00/00:00:00){mark}\n", kif_move(&position, mv, previous));
        if !is_main && ply == branch.ply {
            *text += &comments;
        }
        forks.push((position.clone(), previous, here));
        position = position.after(mv);
        previous = Some(mv);
    }
    // A reader hangs each variation on the line before it, so the latest forks must come first.
    for (position, previous, others) in forks.into_iter().rev() {
        for other in others {
            *text += &format!("\n変化：{}手\n", other.ply);
            write_branch(text, &position, previous, other, false);
        }
    }
}
