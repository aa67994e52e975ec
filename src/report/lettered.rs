//! The notes under a main line, lettered as in a magazine: variations, tries, and the pieces.

use kanju::{Effect, Extent, Move, Removal, Try, Variation};

use super::sheet::{Entry, Role, Sheet};
use super::words::say;
use crate::defaults::effect_name;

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
        let (round, letter) =
            (self.used / self.alphabet.len(), self.alphabet[self.used % self.alphabet.len()]);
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
    has_letters: bool,
) -> Vec<Entry> {
    let mut letters = has_letters.then(|| Letters::new(&say!(sheet.words, "variation-letters")));
    nested(sheet, main, tree, &mut letters, 0)
}

fn nested(
    sheet: &Sheet,
    line: &mut Entry,
    tree: &[Variation],
    letters: &mut Option<Letters>,
    depth: usize,
) -> Vec<Entry> {
    let (words, path) = (sheet.words, line.path());
    let places = tree.chunk_by(|one, next| one.ply == next.ply);
    let mut label = |ply| match letters {
        Some(letters) => letters.mark(line, ply),
        None => say!(words, "finding", ply = ply, kind = say!(words, "variation")),
    };
    let places: Vec<_> = places.map(|place| (label(place[0].ply), place)).collect();
    let mut entries = Vec::new();
    for (label, place) in places {
        for variation in place {
            let entry = Entry {
                depth,
                ..Entry::at(Role::Branch, label.clone(), &path, variation.ply, &variation.line)
            };
            let mut entry = match variation.extent {
                Extent::Unfinished => entry.ending(say!(words, "open-line")),
                extent => sheet.mating(entry, extent),
            };
            if variation.is_cut_short && letters.is_some() {
                entry.ending = words.clauses([entry.ending, say!(words, "cut-short")]);
            }
            let own = nested(sheet, &mut entry, &variation.variations, letters, depth + 1);
            entries.push(entry);
            entries.extend(own);
        }
    }
    entries
}

pub(super) fn tries(sheet: &Sheet, main: &mut Entry, tries: &[Try]) -> Vec<Entry> {
    let (words, path, mut letters) = (sheet.words, main.path(), Letters::new(TRY_LETTERS));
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
        let remark = match &it.refutations[..] {
            [] => return entry.ending(say!(words, "open-line")),
            [only] if it.has_one_refutation() => say!(words, "only-refutation", defence = written(only)),
            [_] => say!(words, "refutations-open"),
            [_, others @ ..] => {
                let more = (others.len() > 3).then(|| "…".to_owned());
                say!(
                    words,
                    "other-refutations",
                    defences = words.list(others.iter().take(3).map(written).chain(more))
                )
            }
        };
        entry.ending(words.clauses([say!(words, "escapes"), remark]))
    };
    tries.iter().map(entry).collect()
}

pub(super) fn add_pieces(sheet: &mut Sheet, main: &[Move], pieces: &[Removal]) {
    let words = sheet.words;
    let name = |removal: &Removal| {
        let kind = sheet.start.piece_at(removal.square).map(|(_, kind)| words.kind(kind));
        say!(words, "piece-on", kind = kind.unwrap_or_default(), square = words.square(removal.square))
    };
    let (needless, others): (Vec<_>, Vec<_>) = pieces.iter().partition(|it| it.effect == Effect::Needless);
    let mut entries: Vec<_> =
        needless.iter().map(|it| Entry::remark(say!(words, "needless-piece", piece = name(it)))).collect();
    if entries.is_empty() && !main.is_empty() {
        let is_open = others.iter().any(|it| it.effect == Effect::Open);
        entries.push(Entry::remark(say!(words, if is_open { "needless-none-yet" } else { "needless-none" })));
    }
    let purpose = |it: &Removal| {
        let effect = say!(words, format!("effect-{}", effect_name(it.effect)), ply = it.ply);
        let label = say!(words, "without", piece = name(it), effect = effect);
        let entry =
            Entry { start: it.position.clone(), ..Entry::at(Role::Remark, label, main, it.ply, &it.line) };
        match it.extent {
            Some(extent) => sheet.mating(entry, extent),
            None => entry,
        }
    };
    let purposes = others.into_iter().map(purpose).collect();
    sheet.marked = needless.iter().map(|it| it.square).collect();
    sheet.add(say!(words, "needless"), entries);
    sheet.add(say!(words, "other-pieces"), purposes);
}
