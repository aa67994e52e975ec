//! A sheet as data for the viewer, which knows nothing of shogi but how to draw a board.

use std::collections::HashMap;

use kanju::shogi::{Color, Kind, Origin, Square};
use kanju::{Move, Position, harmless};
use serde_json::{Value, json};

use super::sheet::{Entry, Sheet};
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

pub fn frame(position: &Position) -> Value {
    json!({ "cells": cells(position), "hands": hands(position) })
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

/// The lines of a sheet as one tree. A root has a whole board, and any other node what its move changes.
#[derive(Default)]
struct Tree {
    nodes: Vec<Value>,
    positions: Vec<Position>,
    roots: HashMap<Position, usize>,
    children: HashMap<(usize, Move), usize>,
}

impl Tree {
    fn root(&mut self, position: &Position) -> usize {
        *self.roots.entry(position.clone()).or_insert_with(|| {
            self.nodes.push(frame(position));
            self.positions.push(position.clone());
            self.nodes.len() - 1
        })
    }

    fn child(&mut self, parent: usize, mv: Move) -> Option<usize> {
        if let Some(&known) = self.children.get(&(parent, mv)) {
            return Some(known);
        }
        let mut position = self.positions[parent].clone();
        position.play(mv).ok()?;
        let from = if let Origin::Board(from) = mv.origin() { Some(cell(from)) } else { None };
        let to = cell(mv.to());
        let piece = piece(&position, mv.to());
        self.nodes.push(
            json!({ "parent": parent, "from": from, "to": to, "piece": piece, "hands": hands(&position) }),
        );
        self.positions.push(position);
        self.children.insert((parent, mv), self.nodes.len() - 1);
        Some(self.nodes.len() - 1)
    }

    fn entry(&mut self, sheet: &Sheet, entry: &Entry) -> Value {
        let root = self.root(entry.start.as_ref().unwrap_or(&sheet.start));
        let mut node = entry.before.iter().try_fold(root, |node, &mv| self.child(node, mv));
        let mut moves = Vec::new();
        for (index, (&mv, text)) in entry.moves.iter().zip(sheet.written(entry)).enumerate() {
            node = node.and_then(|node| self.child(node, mv));
            moves.push(json!({ "node": node, "text": text, "letters": entry.letters_at(index) }));
        }
        let label = harmless(&entry.label);
        let ending = harmless(&entry.ending);
        json!({ "role": entry.role, "label": label, "moves": moves, "ending": ending, "depth": entry.depth })
    }
}

pub fn sheet(sheet: &Sheet) -> Value {
    let mut tree = Tree::default();
    tree.root(&sheet.start);
    let mut sections = Vec::new();
    for section in &sheet.sections {
        let entries: Vec<_> = section.entries.iter().map(|entry| tree.entry(sheet, entry)).collect();
        sections.push(json!({ "title": section.title, "aside": section.is_aside, "entries": entries }));
    }
    let safe = |texts: &[String]| texts.iter().map(|text| harmless(text).into_owned()).collect::<Vec<_>>();
    json!({
        "credits": safe(&sheet.credits),
        "notes": safe(&[sheet.taken.as_slice(), &sheet.notes].concat()),
        "headline": sheet.headline,
        "tone": sheet.tone,
        "sections": sections,
        "nodes": tree.nodes,
        "marked": sheet.marked.iter().copied().map(cell).collect::<Vec<_>>(),
        "effort": sheet.effort,
    })
}
