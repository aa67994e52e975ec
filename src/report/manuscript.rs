//! What a composer sends to a magazine: the solution, and a paragraph for each letter in it.

use std::collections::VecDeque;

use crate::check::{Effect, Finding, Report, Try};
use crate::solve::Variation;
use crate::{FindingKind, Move, Position, Status, harmless};

use super::lettered::{self, Letters, TRY_LETTERS};
use super::merged::{self, Home, Merged};
use super::sheet::Sheet;
use super::words::{Words, name, say};

/// The most tries that are told, in all and at one ply. One that is refuted so many times more easily than the
/// hardest tempts nobody.
const MOST_TRIES: usize = 5;
const MOST_TRIES_AT_A_PLY: usize = 2;
const EASIER: usize = 4;
/// In a variation, another defence is told only if its mate takes more plies than this. With more
/// variations than one sheet holds, that goes for the main line's too.
const OBVIOUS: usize = 4;
const MOST_VARIATIONS: usize = 16;

/// Variations that have their letter, and wait for their paragraph.
struct Place<'v> {
    letter: String,
    before: Vec<Move>,
    played: Move,
    variations: &'v [Variation],
    least: usize,
}

struct Writer<'s> {
    words: Words,
    start: &'s Position,
    home: Home,
    letters: Letters,
    waiting: VecDeque<Place<'s>>,
    has_omitted: bool,
}

pub(super) fn paragraphs(sheet: &Sheet, report: &Report) -> Vec<String> {
    let words = sheet.words;
    let main = &report.main_line;
    if !main.reaches_mate() {
        return Vec::new();
    }
    let mut writer = Writer {
        words,
        start: &sheet.start,
        home: Home::new(&sheet.start, main),
        letters: Letters::new(&say!(words, "variation-letters")),
        waiting: VecDeque::new(),
        has_omitted: false,
    };
    let tree = &report.solution.variations;
    let ideas = tree.iter().filter(|it| !it.line[0].is_drop()).count();
    let mut moves = writer.lettered(&[], main, tree, if ideas > MOST_VARIATIONS { OBVIOUS } else { 0 });
    let mut try_letters = Letters::new(TRY_LETTERS);
    let tries = tempting(report.submission.as_ref().map_or(&[], |it| &it.tries));
    let mut try_paragraphs = Vec::new();
    for place in tries.chunk_by(|one, next| one.0.ply == next.0.ply) {
        let letter = try_letters.take();
        let ply = place[0].0.ply;
        moves[ply - 1] = say!(words, "ms-lettered", letter = &letter, mv = &moves[ply - 1]);
        let told = place.iter().map(|(it, twins)| writer.try_sentence(&main[..ply - 1], it, twins));
        try_paragraphs.push(format!("{letter} {}", writer.sentences(told)));
    }
    let mut paragraphs = vec![say!(words, "ms-solution", moves = words.list(moves), plies = main.len())];
    while let Some(place) = writer.waiting.pop_front() {
        paragraphs.push(writer.paragraph(&place));
    }
    paragraphs.extend(try_paragraphs);
    let omitted = writer.has_omitted.then(|| say!(words, "ms-omitted"));
    let remarks = writer.sentences(omitted.into_iter().chain(remarks(sheet, report)));
    paragraphs.extend((!remarks.is_empty()).then_some(remarks));
    paragraphs
}

/// The few most tempting tries, in order of ply.
fn tempting(all: &[Try]) -> Vec<(&Try, Vec<Move>)> {
    let mut tries = merged::tries(all);
    let hardest = all.iter().map(|it| it.difficulty).max().unwrap_or(0);
    tries.retain(|(it, _)| it.difficulty > 1 && it.difficulty * EASIER >= hardest);
    tries.retain(|(it, _)| it.has_one_refutation() || it.to_escape.len() > 2 && it.difficulty * 2 >= hardest);
    // What has one answer tempts more than what leads to a long and idle chase.
    tries.sort_by_key(|(it, _)| (!it.has_one_refutation(), it.to_escape.len() == 2));
    let mut chosen = Vec::<(&Try, Vec<Move>)>::new();
    for it in tries {
        let beside = chosen.iter().filter(|other| other.0.ply == it.0.ply).count();
        chosen.extend((chosen.len() < MOST_TRIES && beside < MOST_TRIES_AT_A_PLY).then_some(it));
    }
    chosen.sort_by_key(|(it, _)| it.ply);
    chosen
}

impl<'s> Writer<'s> {
    fn sentences(&self, sentences: impl Iterator<Item = String>) -> String {
        let ended = sentences.map(|mut text| {
            // A move in USI begins with a digit or a capital, so only words change.
            if let Some(first) = text.get_mut(..1) {
                first.make_ascii_uppercase();
            }
            say!(self.words, "sentence", text = text)
        });
        ended.collect::<Vec<_>>().join(&say!(self.words, "sentence-gap"))
    }

    fn one_move(&self, before: &[Move], mv: Move) -> String {
        self.words.bare_moves(self.start, before, &[mv]).concat()
    }

    /// The moves of `line`, with a letter wherever a variation of more than `least` plies leaves it.
    fn lettered(
        &mut self,
        before: &[Move],
        line: &[Move],
        tree: &'s [Variation],
        least: usize,
    ) -> Vec<String> {
        let mut moves = self.words.bare_moves(self.start, before, line);
        for place in tree.chunk_by(|one, next| one.ply == next.ply) {
            let is_told = place.iter().any(|it| is_told(it, least));
            self.has_omitted |= !is_told;
            if is_told {
                let at = place[0].ply - 1 - before.len();
                let letter = format!("({})", self.letters.take());
                moves[at] = say!(self.words, "ms-lettered", letter = &letter, mv = &moves[at]);
                let before = [before, &line[..at]].concat();
                self.waiting.push_back(Place { letter, before, played: line[at], variations: place, least });
            }
        }
        moves
    }

    fn paragraph(&mut self, place: &Place<'s>) -> String {
        let position = self.start.after_legal(&place.before);
        let merged = merged::variations(place.variations, &position, place.played, &self.home);
        let mut told = Vec::new();
        for (at, it) in merged.iter().enumerate() {
            if is_told(it.first, place.least) {
                let names = it.names(self.words, &merged[at + 1..], |mv| self.one_move(&place.before, mv));
                told.push(self.variation_sentence(&place.before, it, &names));
            } else {
                self.has_omitted = true;
            }
        }
        format!("{} {}", place.letter, self.sentences(told.into_iter()))
    }

    fn variation_sentence(&mut self, before: &[Move], merged: &Merged<'s>, names: &[String]) -> String {
        let words = self.words;
        let defences = names.join(&say!(words, "ms-or"));
        let Some(leftover) = merged.first.line.leftover() else {
            return say!(words, "ms-open", first = defences);
        };
        let moves = self.lettered(before, merged.line(), merged.variations(), OBVIOUS).split_off(1);
        let id = match merged.rejoins {
            Some(1) => "ms-rejoins-at-once",
            Some(_) => "ms-rejoins",
            None => "ms-variation",
        };
        let sentence = say!(words, id, first = defences, moves = words.list(moves));
        if leftover.is_empty() { sentence } else { say!(words, "ms-leftover", text = sentence) }
    }

    fn try_sentence(&self, before: &[Move], it: &Try, twins: &[Move]) -> String {
        let words = self.words;
        let mut moves = words.bare_moves(self.start, before, &it.to_escape);
        let check = moves.remove(0);
        let farther = twins.iter().filter(|twin| twin.is_drop()).count();
        let first = if farther > 0 { say!(words, "ms-any-distance", mv = check) } else { check };
        say!(words, "ms-try", first = first, moves = words.list(moves))
    }
}

fn is_told(variation: &Variation, least: usize) -> bool {
    variation.line.len() > least || !variation.line.reaches_mate()
}

/// The faults, the blemishes and the needless pieces; and the status, unless all is well.
fn remarks(sheet: &Sheet, report: &Report) -> Vec<String> {
    let words = sheet.words;
    let mut remarks = Vec::new();
    let told: Vec<_> =
        report.findings.iter().filter(|it| !report.is_routine(it) && it.under.is_none()).collect();
    for alike in told.chunk_by(|one, next| one.is_tolerated && (one.ply, one.kind) == (next.ply, next.kind)) {
        let remark = remark(sheet, &report.main_line, alike);
        remarks.extend((!remarks.contains(&remark)).then_some(remark));
    }
    let pieces =
        report.submission.iter().flat_map(|it| &it.pieces).filter(|it| it.effect == Effect::Needless);
    let needless = words.list(pieces.map(|it| lettered::piece(sheet, it.square)));
    remarks.extend((!needless.is_empty()).then(|| say!(words, "ms-needless", pieces = needless)));
    remarks.extend(
        (report.status != Status::Sound).then(|| say!(words, format!("status-{}", name(report.status)))),
    );
    remarks
}

/// One remark for a fault, or for the blemishes of one kind at one ply.
fn remark(sheet: &Sheet, main: &[Move], alike: &[&Finding]) -> String {
    let words = sheet.words;
    let Finding { ply, kind, ref line, .. } = *alike[0];
    let bare = |line: &[Move]| words.list(words.bare_moves(&sheet.start, &main[..ply - 1], line));
    let firsts = alike.iter().map(|it| bare(&it.line[..it.line.len().min(1)]));
    let moves =
        if alike[0].is_fault() { bare(line) } else { firsts.collect::<Vec<_>>().join(&say!(words, "ms-or")) };
    let all = |holds: fn(Move, Move) -> bool| {
        alike
            .iter()
            .all(|it| main.get(ply - 1).zip(it.line.first()).is_some_and(|(&own, &other)| holds(own, other)))
    };
    match kind {
        FindingKind::Dual if all(|own, other| own.is_drop() && other.is_drop()) => {
            say!(words, "ms-any-drop", ply = ply)
        }
        FindingKind::Dual if all(|own, other| own.to() == other.to()) => {
            say!(words, "ms-any-promotion", ply = ply)
        }
        FindingKind::FinalMove => say!(words, "ms-final-move", moves = moves),
        FindingKind::KomaAmari => words.finding_kind(kind),
        _ => say!(words, "made-finding", ply = ply, kind = words.finding_kind(kind), moves = moves),
    }
}

/// The diagram and the paragraphs, in a form that reads back as the work. A mail program wraps the paragraphs.
pub fn text(sheet: &Sheet) -> String {
    let words = sheet.words;
    let credits = [("ms-title", &sheet.title), ("ms-composer", &sheet.composer)];
    let credits = credits
        .into_iter()
        .filter_map(|(id, text)| Some(say!(words, id, text = harmless(text.as_ref()?)) + "\n"));
    let paragraphs = sheet.manuscript.iter().map(|it| format!("{it}\n"));
    credits.chain([words.diagram(&sheet.start)]).chain(paragraphs).collect()
}
