//! A sheet as data for the viewer, which knows nothing of shogi but how to draw a board.

use std::collections::HashMap;

use kanju::shogi::{Color, Kind, Origin, Square};
use kanju::{Move, Position, harmless};
use serde::Serialize;
use serde_json::{Value, json};

use super::sheet::{Entry, Role, Sheet, Tone};
use super::words::{Words, say};

/// A piece is one character: the place of its kind here, from `A` for Black and from `a` for White.
/// Each comes with its sign in a diagram and its SFEN.
#[rustfmt::skip]
pub const KINDS: [(Kind, char, &str); 14] = [
    (Kind::Rook, '飛', "R"), (Kind::Bishop, '角', "B"), (Kind::Gold, '金', "G"), (Kind::Silver, '銀', "S"),
    (Kind::Knight, '桂', "N"), (Kind::Lance, '香', "L"), (Kind::Pawn, '歩', "P"), (Kind::King, '玉', "K"),
    (Kind::Dragon, '龍', "+R"), (Kind::Horse, '馬', "+B"), (Kind::PromotedSilver, '全', "+S"),
    (Kind::PromotedKnight, '圭', "+N"), (Kind::PromotedLance, '杏', "+L"), (Kind::Tokin, 'と', "+P"),
];
/// The first so many kinds can be held.
pub const HELD: usize = 7;

pub fn kind_index(kind: Kind) -> Option<usize> {
    KINDS.iter().position(|known| known.0 == kind)
}

/// Cells count from the top left, as they are read.
pub fn cell(square: Square) -> usize {
    usize::from(square.rank() - 1) * 9 + usize::from(9 - square.file())
}

pub fn squares() -> impl Iterator<Item = Square> {
    (0..81).filter_map(|cell| Square::new(9 - cell % 9, 1 + cell / 9))
}

fn piece(position: &Position, square: Square) -> char {
    let Some((color, kind)) = position.piece_at(square) else { return '.' };
    char::from(if color == Color::Black { b'A' } else { b'a' } + kind_index(kind).unwrap_or(0) as u8)
}

/// Black's counts, and then White's.
pub fn hands(position: &Position) -> [u32; 2 * HELD] {
    std::array::from_fn(|at| {
        position.hand(if at < HELD { Color::Black } else { Color::White }).count(KINDS[at % HELD].0)
    })
}

pub fn cells(position: &Position) -> String {
    squares().map(|square| piece(position, square)).collect()
}

/// A whole board.
#[derive(Serialize)]
pub struct Frame {
    cells: String,
    hands: [u32; 2 * HELD],
}

pub fn frame(position: &Position) -> Frame {
    Frame { cells: cells(position), hands: hands(position) }
}

/// What the viewer needs in order to draw and to name things, and its messages that begin with `prefixes`.
pub fn legend(words: Words, prefixes: &[&str]) -> Value {
    let ids = prefixes.iter().flat_map(|prefix| words.ids(prefix));
    let kind = |&(kind, sign, letter): &(Kind, char, &str)| json!({ "sign": sign, "name": words.kind(kind), "key": letter, "promoted": kind.promoted().and_then(kind_index) });
    json!({
        "language": words.code(),
        "words": ids.map(|id| (id, say!(words, id))).collect::<HashMap<_, _>>(),
        "kinds": KINDS.iter().map(kind).collect::<Vec<_>>(),
        "squares": squares().map(|square| words.square(square)).collect::<Vec<_>>(),
        "sides": [words.color(Color::Black), words.color(Color::White)],
    })
}

/// A root has a whole board, and any other node what its move changes.
#[derive(Serialize)]
#[serde(untagged)]
enum Node {
    Root(Frame),
    Step { parent: usize, from: Option<usize>, to: usize, piece: char, hands: [u32; 2 * HELD] },
}

#[derive(Serialize)]
struct ShownMove {
    node: Option<usize>,
    text: String,
    letters: String,
}

#[derive(Serialize)]
struct ShownEntry {
    role: Role,
    label: String,
    moves: Vec<ShownMove>,
    ending: String,
    depth: usize,
}

#[derive(Serialize)]
struct ShownSection {
    title: String,
    aside: bool,
    entries: Vec<ShownEntry>,
}

#[derive(Serialize)]
pub struct ShownSheet {
    credits: Vec<String>,
    notes: Vec<String>,
    headline: String,
    tone: Tone,
    sections: Vec<ShownSection>,
    nodes: Vec<Node>,
    marked: Vec<usize>,
    effort: String,
}

/// The lines of a sheet as one tree.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    roots: HashMap<Position, usize>,
    children: HashMap<(usize, Move), usize>,
}

impl Tree {
    fn root(&mut self, position: &Position) -> usize {
        *self.roots.entry(position.clone()).or_insert_with(|| {
            self.nodes.push(Node::Root(frame(position)));
            self.nodes.len() - 1
        })
    }

    /// The nodes of `moves` from `start`, which has `position`, as far as they are legal.
    fn walk(&mut self, start: usize, position: &Position, moves: &[Move]) -> Vec<usize> {
        let mut position = position.clone();
        let mut parent = start;
        let step = |&mv: &Move| {
            position.play(mv).ok()?;
            parent = *self.children.entry((parent, mv)).or_insert_with(|| {
                let from = if let Origin::Board(from) = mv.origin() { Some(cell(from)) } else { None };
                let piece = piece(&position, mv.to());
                self.nodes.push(Node::Step {
                    parent,
                    from,
                    to: cell(mv.to()),
                    piece,
                    hands: hands(&position),
                });
                self.nodes.len() - 1
            });
            Some(parent)
        };
        moves.iter().map_while(step).collect()
    }

    /// `game` has the node after each ply of the sheet's game, from the start on.
    fn entry(&mut self, sheet: &Sheet, game: &[usize], entry: &Entry) -> ShownEntry {
        let start = entry.start.as_ref().unwrap_or(&sheet.start);
        let root = entry.game_ply.map_or_else(|| self.root(start), |ply| game[ply]);
        let nodes = self.walk(root, start, &entry.path());
        let shown = |(index, text)| ShownMove {
            node: nodes.get(entry.before.len() + index).copied(),
            text,
            letters: entry.letters_at(index),
        };
        ShownEntry {
            role: entry.role,
            label: harmless(&entry.label).into_owned(),
            moves: sheet.written(entry).into_iter().enumerate().map(shown).collect(),
            ending: harmless(&entry.ending).into_owned(),
            depth: entry.depth,
        }
    }
}

pub fn sheet(sheet: &Sheet) -> ShownSheet {
    let mut tree = Tree::default();
    let root = tree.root(&sheet.start);
    let game = [vec![root], tree.walk(root, &sheet.start, &sheet.game)].concat();
    let mut sections = Vec::new();
    for section in &sheet.sections {
        let entries = section.entries.iter().map(|entry| tree.entry(sheet, &game, entry)).collect();
        sections.push(ShownSection { title: section.title.clone(), aside: section.is_aside, entries });
    }
    let safe = |text: &String| harmless(text).into_owned();
    ShownSheet {
        credits: sheet.credits.iter().map(safe).collect(),
        notes: sheet.taken.iter().chain(&sheet.notes).map(safe).collect(),
        headline: sheet.headline.clone(),
        tone: sheet.tone,
        sections,
        nodes: tree.nodes,
        marked: sheet.marked.iter().copied().map(cell).collect(),
        effort: sheet.effort.clone(),
    }
}
