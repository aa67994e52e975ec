//! A sheet as data for the viewer, which knows nothing of shogi but how to draw a board.

use std::collections::{BTreeMap, HashMap};

use crate::compose::Variant;
use crate::request::Language;
use crate::shogi::{Color, Kind, Origin, Setup, Square};
use crate::{Move, Position, harmless};
use serde::{Deserialize, Serialize};

use super::catalogue;
use super::manuscript_form::ManuscriptForm;
use super::sheet::{Role, Sheet, SheetEntry, Tone};
use super::words::{Words, say};

/// A piece is one character: the place of its kind here, from `A` for Black and from `a` for White.
/// Each comes with its sign in a diagram and its SFEN.
#[rustfmt::skip]
pub(crate) const KINDS: [(Kind, char, &str); 14] = [
    (Kind::Rook, '飛', "R"), (Kind::Bishop, '角', "B"), (Kind::Gold, '金', "G"), (Kind::Silver, '銀', "S"),
    (Kind::Knight, '桂', "N"), (Kind::Lance, '香', "L"), (Kind::Pawn, '歩', "P"), (Kind::King, '玉', "K"),
    (Kind::Dragon, '龍', "+R"), (Kind::Horse, '馬', "+B"), (Kind::PromotedSilver, '全', "+S"),
    (Kind::PromotedKnight, '圭', "+N"), (Kind::PromotedLance, '杏', "+L"), (Kind::Tokin, 'と', "+P"),
];
/// The first so many kinds can be held.
pub(crate) const HELD: usize = 7;

pub(crate) fn kind_index(kind: Kind) -> Option<usize> {
    KINDS.iter().position(|known| known.0 == kind)
}

/// Cells count from the top left, as they are read.
pub(crate) fn cell(square: Square) -> usize {
    usize::from(square.rank() - 1) * 9 + usize::from(9 - square.file())
}

pub(crate) fn squares() -> impl Iterator<Item = Square> {
    (0..81).filter_map(|cell| Square::new(9 - cell % 9, 1 + cell / 9))
}

fn piece(piece: Option<(Color, Kind)>) -> char {
    let Some((color, kind)) = piece else { return '.' };
    char::from(if color == Color::Black { b'A' } else { b'a' } + kind_index(kind).unwrap_or(0) as u8)
}

/// Black's counts, and then White's.
fn hands(setup: &Setup) -> Vec<u32> {
    Color::BOTH
        .iter()
        .flat_map(|&color| KINDS[..HELD].iter().map(move |&(kind, ..)| setup.held(color, kind)))
        .collect()
}

/// A whole board.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ShownBoard {
    /// A character for each cell, from the top left. An empty one is a full stop.
    cells: String,
    /// Black's counts, and then White's.
    hands: Vec<u32>,
    /// The side whose hand is written as "all the rest": 0 for Black, and 1 for White.
    #[serde(skip_serializing_if = "Option::is_none")]
    rest: Option<usize>,
}

impl ShownBoard {
    pub(crate) fn new(setup: &Setup, holds_rest: Option<Color>) -> Self {
        let cells = squares().map(|square| piece(setup.piece_at(square))).collect();
        Self { cells, hands: hands(setup), rest: holds_rest.map(Color::index) }
    }

    /// A lone king's side holds the rest if no piece is out of play.
    pub(crate) fn of_problem(position: &Position) -> Self {
        Self::new(&position.setup(), position.lone_king().filter(|_| position.missing_pieces().is_empty()))
    }
}

/// What the viewer needs in order to draw and to name things, in one language.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Legend {
    language: Language,
    /// Messages, by their ids.
    words: BTreeMap<&'static str, String>,
    kinds: Vec<LegendKind>,
    /// The name of each cell.
    squares: Vec<String>,
    /// The names of Black and White.
    sides: Vec<String>,
}

/// A kind of piece.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct LegendKind {
    /// How a diagram shows it.
    sign: char,
    name: String,
    /// Its SFEN, which is also its key in the editor.
    key: &'static str,
    /// The index of the kind that it promotes to.
    promoted: Option<usize>,
}

/// The legend, with the messages whose ids begin with `prefixes`.
pub fn legend(words: Words, prefixes: &[&str]) -> Legend {
    let ids = catalogue::ids(words.language).filter(|id| prefixes.iter().any(|it| id.starts_with(it)));
    let kind = |&(kind, sign, key): &(Kind, char, &'static str)| LegendKind {
        sign,
        name: words.kind(kind),
        key,
        promoted: kind.promoted().and_then(kind_index),
    };
    Legend {
        language: words.language,
        words: ids.map(|id| (id, say!(words, id))).collect(),
        kinds: KINDS.iter().map(kind).collect(),
        squares: squares().map(|square| words.square(square)).collect(),
        sides: Color::BOTH.map(|color| words.color(color)).into(),
    }
}

/// The data in a saved report, or in the index of a batch of them.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SavedPage {
    /// Its language's names for things.
    pub legend: Legend,
    /// It may be empty.
    pub title: String,
    /// The report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<ShownSheet>,
    /// The index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<SavedIndex>,
    /// Whether the report is a set of problems, whose answers go at the back.
    pub is_booklet: bool,
}

/// The index of a batch of reports. A later run reads it again, and adds to it.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SavedIndex {
    /// One for each input.
    pub rows: Vec<IndexRow>,
}

/// What an index says about one input.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct IndexRow {
    /// The parts of its page's path from the index, if it has a page.
    pub path: Option<Vec<String>>,
    /// The input's name and credits.
    pub title: String,
    /// The result in one sentence.
    pub headline: String,
    /// Whether that is good news.
    pub tone: Tone,
}

/// A root has a whole board, and any other node what its move changes.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum ShownNode {
    Root(ShownBoard),
    Step { parent: usize, from: Option<usize>, to: usize, piece: char, hands: Vec<u32> },
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ShownMove {
    /// The position after it, if it can be shown.
    node: Option<usize>,
    text: String,
    /// The letters of the notes that stand before it.
    letters: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ShownEntry {
    role: Role,
    label: String,
    moves: Vec<ShownMove>,
    ending: String,
    depth: usize,
    work: Option<ShownWork>,
}

/// A new work. It has a diagram of its own, and so nodes of its own.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct ShownWork {
    nodes: Vec<ShownNode>,
    /// Its solution, for people and in USI.
    line: Vec<String>,
    solution: Vec<Move>,
    new_plies: usize,
    /// The cells that differ from the given work's.
    changed: Vec<usize>,
    sfen: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ShownSection {
    title: String,
    entries: Vec<ShownEntry>,
}

/// A sheet as the viewer takes it. Its JSON is no promise.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ShownSheet {
    credits: Vec<String>,
    notes: Vec<String>,
    headline: String,
    tone: Tone,
    sections: Vec<ShownSection>,
    /// Every position of its lines, as a tree. The first is the diagram.
    nodes: Vec<ShownNode>,
    /// The cells of the needless pieces.
    marked: Vec<usize>,
    effort: String,
    manuscript: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    form: Option<ManuscriptForm>,
}

/// The lines of a sheet as one tree.
#[derive(Default)]
struct LineTree {
    nodes: Vec<ShownNode>,
    roots: HashMap<Position, usize>,
    children: HashMap<(usize, Move), usize>,
}

impl LineTree {
    fn root(&mut self, position: &Position) -> usize {
        *self.roots.entry(position.clone()).or_insert_with(|| {
            self.nodes.push(ShownNode::Root(ShownBoard::of_problem(position)));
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
                let piece = piece(position.piece_at(mv.to()));
                self.nodes.push(ShownNode::Step {
                    parent,
                    from,
                    to: cell(mv.to()),
                    piece,
                    hands: hands(&position.setup()),
                });
                self.nodes.len() - 1
            });
            Some(parent)
        };
        moves.iter().map_while(step).collect()
    }

    /// `game` has the node after each ply of the sheet's game, from the start on.
    fn entry(&mut self, sheet: &Sheet, game: &[usize], entry: &SheetEntry) -> ShownEntry {
        let start = entry.start.as_ref().unwrap_or(&sheet.start);
        let mut nodes = Vec::new();
        if entry.work.is_none() {
            let root = entry.game_ply.map_or_else(|| self.root(start), |ply| game[ply]);
            nodes = self.walk(root, start, &entry.path());
        }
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
            work: entry.work.as_ref().map(|it| work(sheet, it)),
        }
    }
}

fn work(sheet: &Sheet, work: &Variant) -> ShownWork {
    let mut tree = LineTree::default();
    let root = tree.root(&work.position);
    tree.walk(root, &work.position, &work.line);
    // What is made from a game has too little in common with the game's start.
    let is_changed =
        |&it: &Square| sheet.attacker.is_some() && work.position.piece_at(it) != sheet.start.piece_at(it);
    ShownWork {
        nodes: tree.nodes,
        line: sheet.words.moves(&work.position, &[], &work.line),
        solution: work.line.clone(),
        new_plies: work.new_plies,
        changed: squares().filter(is_changed).map(cell).collect(),
        sfen: work.position.to_string(),
    }
}

/// The data from which the viewer draws a sheet.
pub fn sheet(sheet: &Sheet) -> ShownSheet {
    let mut tree = LineTree::default();
    let root = tree.root(&sheet.start);
    let game = [vec![root], tree.walk(root, &sheet.start, &sheet.game)].concat();
    let mut sections = Vec::new();
    for section in &sheet.sections {
        let entries = section.entries.iter().map(|entry| tree.entry(sheet, &game, entry)).collect();
        sections.push(ShownSection { title: section.title.clone(), entries });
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
        manuscript: sheet.manuscript.clone(),
        form: (!sheet.manuscript.is_empty()).then(|| sheet.form.clone()),
    }
}
