//! What a composer sends to a magazine: the solution, and a paragraph for each letter in it.

mod free_blocks;

use std::collections::VecDeque;

use crate::check::{Report, Try};
use crate::{Move, Notation};

use super::lettered::{Letters, TRY_LETTERS};
use super::merged::{self, Branching, Merged, Merger, Omitted};
use super::sheet::Sheet;
use super::words::{Words, bare, say};
use super::{closing, names};

/// The most tries that are told, in all and at one ply.
const MOST_TRIES: usize = 5;
const MOST_TRIES_AT_A_PLY: usize = 2;
/// A try tempts nobody if it is so many times easier to refute than the hardest.
const EASIER: usize = 4;
/// Within a variation, another defence is left out if it and its mate take no more plies than this.
const OBVIOUS: usize = 4;
/// That goes for the main line too if it has more variations than this, not counting drops.
const MOST_VARIATIONS: usize = 16;

/// Writes the paragraphs of the variations. Each comes after all those whose letters were given out before its own.
struct VariationWriter<'b> {
    words: Words,
    letters: Letters,
    /// The defences that have their letter, and wait for their paragraph.
    waiting: VecDeque<(String, &'b Branching<'b>)>,
}

pub(super) fn paragraphs(sheet: &Sheet, report: &Report) -> Vec<String> {
    let words = sheet.words;
    let main = &report.main_line;
    if !main.reaches_mate() {
        return Vec::new();
    }
    let mut written = words.moves(&sheet.start, &[], main);
    let mut tree = report.solution.variations.clone();
    let free_block = free_blocks::find(sheet, main, &tree);
    if let Some(block) = &free_block {
        written[block.ply - 1].clone_from(&block.name);
        tree.retain(|it| it.ply != block.ply || !block.others.contains(&it.line[0]));
    }
    let is_crowded = tree.iter().filter(|it| !it.line[0].is_drop()).count() > MOST_VARIATIONS;
    let omitted = Omitted { on_main_line: if is_crowded { OBVIOUS } else { 0 }, in_variations: OBVIOUS };
    let mut merger = Merger::new(words, &sheet.start, main, 0);
    let branchings = merger.of_main_line(&tree, omitted);
    let letters = Letters::new(&say!(words, "variation-letters"));
    let mut writer = VariationWriter { words, letters, waiting: VecDeque::new() };
    let mut moves = writer.lettered(&written, 1, &branchings);

    let mut try_letters = Letters::new(TRY_LETTERS);
    let mut try_paragraphs = Vec::new();
    let tempting = tempting(sheet, report);
    for tries in tempting.chunk_by(|one, next| one[0].ply == next[0].ply) {
        let letter = try_letters.take();
        let index = tries[0][0].ply - 1;
        moves[index] = with_letter(words, &letter, &moves[index]);
        let told = tries.iter().map(|twins| try_sentence(sheet, &main[..index], twins));
        try_paragraphs.push(format!("{letter} {}", words.sentences(told)));
    }

    let mut paragraphs = vec![say!(words, "ms-solution", moves = words.list(moves), plies = main.len())];
    while let Some((letter, branching)) = writer.waiting.pop_front() {
        let told = branching.defences.iter().map(|it| writer.sentence(branching.ply, it));
        paragraphs.push(format!("{letter} {}", words.sentences(told)));
    }
    paragraphs.extend(try_paragraphs);
    let omitted = merger.has_omitted.then(|| say!(words, "ms-omitted"));
    // The notes on later moves were worked out for one kind of block only.
    let blemishes = report.findings.iter().filter(|it| !report.is_routine(it)).map(|it| it.ply);
    let noted = branchings.iter().map(|it| it.ply).chain(tempting.iter().map(|it| it[0].ply));
    let last_noted = noted.chain(blemishes).max().unwrap_or(0);
    let assumed = free_block.filter(|block| block.ply < last_noted).map(|block| {
        let played = words.bare_moves(&sheet.start, &main[..block.ply - 1], &main[block.ply - 1..block.ply]);
        say!(words, "ms-notes-assume", ply = block.ply, mv = played.concat())
    });
    let closing = words.sentences(assumed.into_iter().chain(omitted).chain(closing::remarks(sheet, report)));
    paragraphs.extend((!closing.is_empty()).then_some(closing));
    paragraphs
}

/// Only Japanese notation can follow a letter with no space: `BB-3b` could not be read.
fn with_letter(words: Words, letter: &str, mv: &str) -> String {
    let gap = if words.notation == Notation::Japanese { "" } else { " " };
    format!("{letter}{gap}{mv}")
}

impl<'b> VariationWriter<'b> {
    /// The `written` moves, of which the first is at `ply`, with a letter wherever other defences branch off.
    fn lettered(&mut self, written: &[String], ply: usize, branchings: &'b [Branching<'b>]) -> Vec<String> {
        let mut moves: Vec<_> = written.iter().map(|mv| bare(mv)).collect();
        for branching in branchings {
            let letter = format!("({})", self.letters.take());
            let mv = &mut moves[branching.ply - ply];
            *mv = with_letter(self.words, &letter, mv);
            self.waiting.push_back((letter, branching));
        }
        moves
    }

    fn sentence(&mut self, ply: usize, merged: &'b Merged<'b>) -> String {
        let words = self.words;
        let sequel = &merged.sequel;
        let defences = words.either(merged.names.iter().map(|name| bare(name)));
        let Some(has_leftover) = sequel.has_leftover else { return say!(words, "ms-open", first = defences) };
        let moves = self.lettered(&sequel.written, ply + 1, &sequel.branchings);
        let id = match sequel.rejoins_for {
            0 => "ms-variation",
            _ if moves.is_empty() => "ms-rejoins-at-once",
            _ => "ms-rejoins",
        };
        let mut text = say!(words, id, first = defences, moves = words.list(moves));
        if has_leftover {
            text = say!(words, "ms-leftover", text = text);
        }
        words.aside(text, words.doubt(sequel.extent))
    }
}

/// The few most tempting tries, each with its twins, in order of ply.
fn tempting<'r>(sheet: &Sheet, report: &'r Report) -> Vec<Vec<&'r Try>> {
    let all = report.submission.as_ref().map_or(&[][..], |it| &it.tries);
    let hardest = all.iter().map(|it| it.difficulty).max().unwrap_or(0);
    let tempts = |it: &Try| {
        it.difficulty > 1
            && it.difficulty * EASIER >= hardest
            && (it.has_one_refutation() || it.to_escape.len() > 2 && it.difficulty * 2 >= hardest)
    };
    let mut tries = merged::tries(all, |it| refutation(sheet, &report.main_line[..it.ply - 1], it));
    tries.retain(|twins| tempts(twins[0]));
    // A try with one answer tempts more than one that leads to a long and idle chase.
    tries.sort_by_key(|twins| (!twins[0].has_one_refutation(), twins[0].to_escape.len() == 2));
    let mut chosen = Vec::<Vec<&Try>>::new();
    for twins in tries {
        let beside = chosen.iter().filter(|other| other[0].ply == twins[0].ply).count();
        chosen.extend((chosen.len() < MOST_TRIES && beside < MOST_TRIES_AT_A_PLY).then_some(twins));
    }
    chosen.sort_by_key(|twins| twins[0].ply);
    chosen
}

/// The moves after the check of a try, up to the one that escapes.
fn refutation(sheet: &Sheet, before: &[Move], it: &Try) -> Vec<String> {
    sheet.words.bare_moves(&sheet.start, before, &it.to_escape).split_off(1)
}

/// It names all the squares of a drop. Of a move with and without promotion, one is enough.
fn try_sentence(sheet: &Sheet, before: &[Move], twins: &[&Try]) -> String {
    let words = sheet.words;
    let write = |mv| words.bare_moves(&sheet.start, before, &[mv]).concat();
    let checks: Vec<_> = twins.iter().map(|it| it.line[0]).collect();
    let first = match checks[0].is_drop() {
        true => words.either(names::drops(words, &sheet.start.after_legal(before), &checks, write)),
        false => write(checks[0]),
    };
    say!(words, "ms-try", first = first, moves = words.list(refutation(sheet, before, twins[0])))
}

/// The whole manuscript of `sheet`.
pub fn text(sheet: &Sheet) -> String {
    sheet.form.text(&sheet.manuscript)
}
