//! The notes under a main line, lettered as in a magazine: variations, tries, and the pieces.

use std::collections::HashMap;

use crate::Move;
use crate::check::{Detail, Effect, Removal, Try};
use crate::shogi::Square;
use crate::solve::Variation;

use super::merged::{self, Branching, Merged, Merger, Omitted};
use super::sheet::{Role, Sheet, SheetEntry};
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
    fn mark(&mut self, line: &mut SheetEntry, ply: usize) -> String {
        let letter = format!("({})", self.take());
        line.letters.push((ply - 1 - line.before.len(), letter.clone()));
        letter
    }
}

/// The variations of `main`, each followed by its own. Without letters, each is labelled by its ply.
pub(super) fn variations(
    sheet: &Sheet,
    main: &mut SheetEntry,
    tree: &[Variation],
    layout: Layout,
) -> Vec<SheetEntry> {
    let letters = (layout != Layout::Aside).then(|| Letters::new(&say!(sheet.words, "variation-letters")));
    let start = main.start.clone().unwrap_or_else(|| sheet.start.clone());
    let path = main.path();
    let branchings =
        Merger::new(sheet.words, &start, &path, main.before.len()).of_main_line(tree, Omitted::default());
    VariationLister { sheet, letters }.nested(main, &branchings, 0)
}

pub(super) fn add_variations(sheet: &mut Sheet, variations: Vec<SheetEntry>, layout: Layout) {
    let title = say!(sheet.words, "variations");
    match layout {
        Layout::Lettered | Layout::Manuscript => sheet.add(title, variations),
        Layout::Aside => sheet.add_aside(title, variations),
    }
}

struct VariationLister<'s> {
    sheet: &'s Sheet,
    letters: Option<Letters>,
}

impl VariationLister<'_> {
    /// The entries of the defences that branch from `line`, each followed by those that branch from it in turn.
    fn nested(&mut self, line: &mut SheetEntry, branchings: &[Branching], depth: usize) -> Vec<SheetEntry> {
        let words = self.sheet.words;
        let path = line.path();
        let mut label = |ply| match &mut self.letters {
            Some(letters) => letters.mark(line, ply),
            None => say!(words, "finding", ply = ply, kind = say!(words, "variation")),
        };
        let labels: Vec<_> = branchings.iter().map(|it| label(it.ply)).collect();
        let mut entries = Vec::new();
        for (label, branching) in labels.into_iter().zip(branchings) {
            for merged in &branching.defences {
                let whole =
                    self.sheet.line(Role::Branch, label.clone(), &path, branching.ply, &merged.first.line);
                let mut entry = SheetEntry { depth, ..self.as_told(whole, merged) };
                let own = self.nested(&mut entry, &merged.sequel.branchings, depth + 1);
                entries.push(entry);
                entries.extend(own);
            }
        }
        entries
    }

    /// Cuts the entry of `merged` where it rejoins the main line, and says which other defences it stands for.
    fn as_told(&self, mut entry: SheetEntry, merged: &Merged) -> SheetEntry {
        let words = self.sheet.words;
        let sequel = &merged.sequel;
        entry.moves.truncate(1 + sequel.moves.len());
        let outcome = match sequel.has_leftover {
            None => say!(words, "open-line"),
            Some(has_leftover) if sequel.rejoins_for > 0 => {
                let rejoins = say!(words, "rejoins", count = usize::from(has_leftover));
                words.clauses([rejoins, words.doubt(sequel.extent)])
            }
            Some(_) => entry.ending.clone(),
        };
        let others = words.list(merged.names.iter().filter(|name| **name != merged.written).cloned());
        let twins = (!others.is_empty()).then(|| say!(words, "twins", moves = others));
        let cut_short = (sequel.is_cut_short && self.letters.is_some()).then(|| say!(words, "cut-short"));
        entry.ending(words.clauses([outcome].into_iter().chain(twins).chain(cut_short)))
    }
}

pub(super) fn tries(sheet: &Sheet, main: &mut SheetEntry, tries: &[Try]) -> Vec<SheetEntry> {
    let words = sheet.words;
    let path = main.path();
    let mut letters = Letters::new(TRY_LETTERS);
    let plies = (1..=path.len()).filter(|&ply| tries.iter().any(|it| it.ply == ply));
    let letters: HashMap<_, _> = plies.map(|ply| (ply, letters.mark(main, ply))).collect();
    let alone = |it: &Try| {
        let label = say!(words, "finding", ply = it.ply, kind = say!(words, "try"));
        let outcome = match it.refutations.len() {
            0 => "open-line",
            _ if it.has_one_refutation() && it.to_escape.len() == 2 => "only-escape",
            _ => "escape",
        };
        SheetEntry::at(Role::Branch, format!("{} {label}", letters[&it.ply]), &path, it.ply, &it.to_escape)
            .ending(say!(words, outcome))
    };
    let sequel = |it: &Try| {
        let entry = alone(it);
        (sheet.written(&entry).split_off(1), entry.ending)
    };
    let with_twins = |twins: Vec<&Try>| {
        let entry = alone(twins[0]);
        let others = words.list(twins[1..].iter().map(|it| sheet.written(&alone(it)).remove(0)));
        let others = (!others.is_empty()).then(|| say!(words, "twins", moves = others));
        let ending = words.clauses([entry.ending.clone()].into_iter().chain(others));
        entry.ending(ending)
    };
    merged::tries(tries, sequel).into_iter().map(with_twins).collect()
}

pub(super) fn add_pieces(sheet: &mut Sheet, main: &[Move], pieces: &[Removal]) {
    let words = sheet.words;
    let (needless, others): (Vec<_>, Vec<_>) = pieces.iter().partition(|it| it.effect == Effect::Needless);
    let mut entries: Vec<_> = needless
        .iter()
        .map(|it| SheetEntry::remark(say!(words, "needless-piece", piece = piece(sheet, it.square))))
        .collect();
    if entries.is_empty() {
        let is_open = others.iter().any(|it| it.effect == Effect::Open);
        entries.push(SheetEntry::remark(say!(
            words,
            if is_open { "needless-none-yet" } else { "needless-none" }
        )));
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

fn purpose(sheet: &Sheet, main: &[Move], removal: &Removal) -> SheetEntry {
    let words = sheet.words;
    let piece = piece(sheet, removal.square);
    let id = format!("effect-{}", name(&removal.effect));
    let effect = match &removal.effect {
        Effect::Open => return SheetEntry::remark(say!(words, "effect-open", piece = piece)),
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
        Effect::OtherLine(ply, _) => say!(words, id, ply = *ply),
        _ => say!(words, id),
    };
    let label = say!(words, "without", piece = piece, effect = effect);
    let entry = match removal.effect.evidence() {
        Some((ply, line)) => sheet.line(Role::Remark, label, main, ply, line),
        None => SheetEntry::remark(label),
    };
    SheetEntry { start: removal.position.clone(), ..entry }
}
