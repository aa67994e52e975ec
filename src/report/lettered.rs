//! The notes under a main line, lettered as in a magazine: variations, tries, and the pieces.

use crate::check::{Detail, Effect, Removal, Try};
use crate::shogi::Square;
use crate::solve::Variation;
use crate::{Move, Position};

use super::merged::{self, Home, Merged};
use super::sheet::{Entry, Role, Sheet};
use super::words::{name, say};
use crate::request::Layout;

pub(super) const TRY_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Gives out one letter for each place where lines branch off, and goes round again with a number.
pub(super) struct Letters {
    alphabet: Vec<char>,
    used: usize,
}

impl Letters {
    pub(super) fn new(alphabet: &str) -> Self {
        Self { alphabet: alphabet.chars().collect(), used: 0 }
    }

    pub(super) fn take(&mut self) -> String {
        let round = self.used / self.alphabet.len();
        let letter = self.alphabet[self.used % self.alphabet.len()];
        self.used += 1;
        if round == 0 { letter.to_string() } else { format!("{letter}{}", round + 1) }
    }

    /// Puts the next letter before the move of `line` at `ply`.
    fn mark(&mut self, line: &mut Entry, ply: usize) -> String {
        let letter = format!("({})", self.take());
        line.letters.push((ply - 1 - line.before.len(), letter.clone()));
        letter
    }
}

/// The variations of `main`, each followed by its own. Without letters, each is labelled by its ply.
pub(super) fn variations(sheet: &Sheet, main: &mut Entry, tree: &[Variation], layout: Layout) -> Vec<Entry> {
    let letters = (layout != Layout::Aside).then(|| Letters::new(&say!(sheet.words, "variation-letters")));
    let start = main.start.clone().unwrap_or_else(|| sheet.start.clone());
    let home = Home::new(&start.after_legal(&main.before), &main.moves);
    Lister { sheet, letters, offset: main.before.len(), start, home }.nested(main, tree, 0)
}

pub(super) fn add_variations(sheet: &mut Sheet, variations: Vec<Entry>, layout: Layout) {
    let title = say!(sheet.words, "variations");
    match layout {
        Layout::Lettered | Layout::Manuscript => sheet.add(title, variations),
        Layout::Aside => sheet.add_aside(title, variations),
    }
}

struct Lister<'s> {
    sheet: &'s Sheet,
    letters: Option<Letters>,
    /// The position that the lines are played from. The plies of the tree count from `offset` moves after it.
    start: Position,
    offset: usize,
    home: Home,
}

impl Lister<'_> {
    fn nested(&mut self, line: &mut Entry, tree: &[Variation], depth: usize) -> Vec<Entry> {
        let words = self.sheet.words;
        let path = line.path();
        let mut label = |ply| match &mut self.letters {
            Some(letters) => letters.mark(line, ply),
            None => say!(words, "finding", ply = ply, kind = say!(words, "variation")),
        };
        let places = tree.chunk_by(|one, next| one.ply == next.ply);
        let places: Vec<_> = places.map(|place| (label(self.offset + place[0].ply), place)).collect();
        let mut entries = Vec::new();
        for (label, place) in places {
            let ply = self.offset + place[0].ply;
            let position = self.start.after_legal(&path[..ply - 1]);
            let merged = merged::variations(place, &position, path[ply - 1], &self.home);
            for (at, it) in merged.iter().enumerate() {
                let mut entry = Entry {
                    depth,
                    ..self.sheet.line(Role::Branch, label.clone(), &path, ply, &it.first.line)
                };
                let names = it.names(words, &merged[at + 1..], |mv| {
                    words.moves(&self.start, &entry.before, &[mv]).concat()
                });
                self.finish(&mut entry, it, names);
                let own = self.nested(&mut entry, it.variations(), depth + 1);
                entries.push(entry);
                entries.extend(own);
            }
        }
        entries
    }

    /// Cuts the entry of `merged` where it rejoins, and says which other defences it stands for.
    fn finish(&self, entry: &mut Entry, merged: &Merged, mut names: Vec<String>) {
        let words = self.sheet.words;
        if !merged.first.line.reaches_mate() {
            entry.ending = say!(words, "open-line");
        } else if merged.rejoins.is_some() {
            entry.moves = merged.line().to_vec();
            entry.ending =
                say!(words, "rejoins", count = merged.first.line.leftover().unwrap_or_default().total());
        }
        let own = words.moves(&self.start, &entry.before, &entry.moves[..1]).concat();
        names.retain(|name| *name != own);
        let twins = (!names.is_empty()).then(|| say!(words, "twins", moves = words.list(names)));
        let cut_short =
            (merged.first.is_cut_short && self.letters.is_some()).then(|| say!(words, "cut-short"));
        entry.ending = words.clauses([entry.ending.clone()].into_iter().chain(twins).chain(cut_short));
    }
}

pub(super) fn tries(sheet: &Sheet, main: &mut Entry, tries: &[Try]) -> Vec<Entry> {
    let words = sheet.words;
    let path = main.path();
    let mut letters = Letters::new(TRY_LETTERS);
    let plies = (1..=path.len()).filter(|&ply| tries.iter().any(|it| it.ply == ply));
    let places: std::collections::HashMap<_, _> = plies.map(|ply| (ply, letters.mark(main, ply))).collect();
    let entry =
        |(it, twins): (&Try, Vec<Move>)| {
            let label = format!(
                "{} {}",
                places[&it.ply],
                say!(words, "finding", ply = it.ply, kind = say!(words, "try"))
            );
            let entry = Entry::at(Role::Branch, label, &path, it.ply, &it.to_escape);
            let twins = words
                .list(twins.into_iter().map(|mv| words.moves(&sheet.start, &entry.before, &[mv]).concat()));
            let outcome = match it.refutations.len() {
                0 => say!(words, "open-line"),
                _ if it.has_one_refutation() && it.to_escape.len() == 2 => say!(words, "only-escape"),
                _ => say!(words, "escape"),
            };
            entry.ending(words.clauses([
                outcome,
                if twins.is_empty() { twins } else { say!(words, "twins", moves = twins) },
            ]))
        };
    merged::tries(tries).into_iter().map(entry).collect()
}

pub(super) fn add_pieces(sheet: &mut Sheet, main: &[Move], pieces: &[Removal]) {
    let words = sheet.words;
    let (needless, others): (Vec<_>, Vec<_>) = pieces.iter().partition(|it| it.effect == Effect::Needless);
    let mut entries: Vec<_> = needless
        .iter()
        .map(|it| Entry::remark(say!(words, "needless-piece", piece = piece(sheet, it.square))))
        .collect();
    if entries.is_empty() {
        let is_open = others.iter().any(|it| it.effect == Effect::Open);
        entries.push(Entry::remark(say!(words, if is_open { "needless-none-yet" } else { "needless-none" })));
    }
    let purposes = others.into_iter().map(|removal| purpose(sheet, main, removal)).collect();
    sheet.marked = needless.iter().map(|it| it.square).collect();
    sheet.add(say!(words, "needless"), entries);
    sheet.add(say!(words, "other-pieces"), purposes);
}

pub(super) fn piece(sheet: &Sheet, square: Square) -> String {
    let Some((color, kind)) = sheet.start.piece_at(square) else { return String::new() };
    sheet.words.piece_on(Some(color) == sheet.attacker, kind, square)
}

fn purpose(sheet: &Sheet, main: &[Move], removal: &Removal) -> Entry {
    let words = sheet.words;
    let piece = piece(sheet, removal.square);
    let id = format!("effect-{}", name(&removal.effect));
    let effect = match &removal.effect {
        Effect::Open => return Entry::remark(say!(words, "effect-open", piece = piece)),
        Effect::Cook(finding) | Effect::Blemish(finding) => {
            let kind = words.finding_kind(finding.kind);
            let is_cooked = matches!(finding.detail, Some(Detail::Cooked { .. }));
            say!(
                words,
                id,
                ply = finding.ply,
                kind = if is_cooked { say!(words, "cooked-equal") } else { kind }
            )
        }
        _ => say!(words, id),
    };
    let label = say!(words, "without", piece = piece, effect = effect);
    let entry = match removal.effect.evidence() {
        Some((ply, line)) => sheet.line(Role::Remark, label, main, ply, line),
        None => Entry::remark(label),
    };
    Entry { start: removal.position.clone(), ..entry }
}
