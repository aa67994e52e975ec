//! The notes under a main line, lettered as in a magazine: variations, tries, and the pieces.

use kanju::Move;
use kanju::check::{Detail, Effect, Removal, Try};
use kanju::shogi::Square;
use kanju::solve::Variation;

use super::sheet::{Entry, Role, Sheet};
use super::words::{name, say};
use crate::job::outcome::Listing;

const TRY_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Gives out one letter for each place where lines branch off, and goes round again with a number.
struct Letters {
    alphabet: Vec<char>,
    used: usize,
}

impl Letters {
    fn new(alphabet: &str) -> Self {
        Self { alphabet: alphabet.chars().collect(), used: 0 }
    }

    /// Puts the next letter before the move of `line` at `ply`.
    fn mark(&mut self, line: &mut Entry, ply: usize) -> String {
        let round = self.used / self.alphabet.len();
        let letter = self.alphabet[self.used % self.alphabet.len()];
        let letter = if round == 0 { format!("({letter})") } else { format!("({letter}{})", round + 1) };
        self.used += 1;
        line.letters.push((ply - 1 - line.before.len(), letter.clone()));
        letter
    }
}

/// The variations of `main`, each followed by its own. Without letters, each is labelled by its ply.
pub(super) fn variations(
    sheet: &Sheet,
    main: &mut Entry,
    tree: &[Variation],
    listing: Listing,
) -> Vec<Entry> {
    let mut letters =
        (listing == Listing::Lettered).then(|| Letters::new(&say!(sheet.words, "variation-letters")));
    let offset = main.before.len();
    nested(sheet, main, tree, &mut letters, offset, 0)
}

pub(super) fn add_variations(sheet: &mut Sheet, variations: Vec<Entry>, listing: Listing) {
    let title = say!(sheet.words, "variations");
    match listing {
        Listing::Lettered => sheet.add(title, variations),
        Listing::Aside => sheet.add_aside(title, variations),
    }
}

/// The plies of the tree count from `offset` moves into the sheet.
fn nested(
    sheet: &Sheet,
    line: &mut Entry,
    tree: &[Variation],
    letters: &mut Option<Letters>,
    offset: usize,
    depth: usize,
) -> Vec<Entry> {
    let words = sheet.words;
    let path = line.path();
    let places = tree.chunk_by(|one, next| one.ply == next.ply);
    let mut label = |ply| match letters {
        Some(letters) => letters.mark(line, ply),
        None => say!(words, "finding", ply = ply, kind = say!(words, "variation")),
    };
    let places: Vec<_> = places.map(|place| (label(offset + place[0].ply), place)).collect();
    let mut entries = Vec::new();
    for (label, place) in places {
        for variation in place {
            let mut entry = Entry {
                depth,
                ..sheet.line(Role::Branch, label.clone(), &path, offset + variation.ply, &variation.line)
            };
            if !variation.line.reaches_mate() {
                entry.ending = say!(words, "open-line");
            }
            if variation.is_cut_short && letters.is_some() {
                entry.ending = words.clauses([entry.ending, say!(words, "cut-short")]);
            }
            let own = nested(sheet, &mut entry, &variation.variations, letters, offset, depth + 1);
            entries.push(entry);
            entries.extend(own);
        }
    }
    entries
}

pub(super) fn tries(sheet: &Sheet, main: &mut Entry, tries: &[Try]) -> Vec<Entry> {
    let words = sheet.words;
    let path = main.path();
    let mut letters = Letters::new(TRY_LETTERS);
    let plies = (1..=path.len()).filter(|&ply| tries.iter().any(|it| it.ply == ply));
    let places: std::collections::HashMap<_, _> = plies.map(|ply| (ply, letters.mark(main, ply))).collect();
    let entry = |it: &Try| {
        let label = format!(
            "{} {}",
            places[&it.ply],
            say!(words, "finding", ply = it.ply, kind = say!(words, "try"))
        );
        let entry = Entry::at(Role::Branch, label, &path, it.ply, &it.line);
        let checked = [&entry.before[..], &it.line[..1]].concat();
        let written = |&defence: &Move| words.moves(&sheet.start, &checked, &[defence]).concat();
        let Some((first, others)) = it.refutations.split_first() else {
            return entry.ending(say!(words, "open-line"));
        };
        let check = words.moves(&sheet.start, &entry.before, &it.line[..1]).concat();
        let id = if it.has_one_refutation() { "only-refutation" } else { "refutation" };
        let more = match others {
            [] if it.is_settled => String::new(),
            [] => say!(words, "refutations-open"),
            _ => say!(words, "other-refutations", defences = words.first_few(others.iter().map(written), 3)),
        };
        entry.ending(words.clauses([say!(words, id, check = check, defence = written(first)), more]))
    };
    tries.iter().map(entry).collect()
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

fn piece(sheet: &Sheet, square: Square) -> String {
    let words = sheet.words;
    let Some((color, kind)) = sheet.start.piece_at(square) else { return String::new() };
    let side = say!(words, if Some(color) == sheet.attacker { "side-attacker" } else { "side-defender" });
    say!(words, "piece-on", side = side, kind = words.kind(kind), square = words.square(square))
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
