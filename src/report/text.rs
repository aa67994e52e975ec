//! A sheet as text for a terminal.

use crate::compose::Variant;
use crate::{Status, harmless};
use unicode_width::UnicodeWidthStr;

use super::sheet::{Role, Sheet, SheetEntry};
use super::words::say;

const WIDTH: usize = 79;
/// The main line has no more moves than this in a row, so that its plies are easy to count.
const MOVES_IN_A_ROW: usize = 8;
const MAIN_INDENT: usize = 7;
/// How many of the best longer works get a diagram.
const MOST_DIAGRAMS: usize = 5;

/// Rows of text that break only between words.
struct Rows {
    text: String,
    width: usize,
    /// Whether the last row has no word yet.
    is_blank: bool,
}

/// Japanese terminals draw ▲ and △ two columns wide.
fn columns(text: &str) -> usize {
    text.width_cjk()
}

impl Rows {
    fn new(start: &str) -> Self {
        Self { text: start.to_owned(), width: columns(start), is_blank: true }
    }

    fn has_room(&self, word: &str) -> bool {
        self.is_blank || self.width + 1 + columns(word) <= WIDTH
    }

    fn break_row(&mut self, start: &str) {
        self.text += &format!("\n{start}");
        self.width = columns(start);
        self.is_blank = true;
    }

    fn push(&mut self, word: &str, gap: &str, indent: usize) {
        if !self.has_room(word) {
            self.break_row(&" ".repeat(indent));
        }
        let gap = if std::mem::take(&mut self.is_blank) { "" } else { gap };
        self.text += &format!("{gap}{word}");
        self.width += gap.len() + columns(word);
    }

    /// Japanese has no spaces, so it breaks after its commas and stops.
    fn push_prose(&mut self, prose: &str, indent: usize) {
        for word in harmless(prose).split(' ').filter(|word| !word.is_empty()) {
            for (at, part) in word.split_inclusive(['、', '。', '：']).enumerate() {
                self.push(part, if at == 0 { " " } else { "" }, indent);
            }
        }
    }
}

/// Prose that fits the terminal, with a line end.
pub(super) fn wrapped(prose: &str) -> String {
    let mut rows = Rows::new("");
    rows.push_prose(prose, 2);
    rows.text + "\n"
}

pub(super) fn entry(sheet: &Sheet, entry: &SheetEntry, indent: usize) -> String {
    let indent = indent + 2 * entry.depth.min(12);
    let is_numbered = entry.role == Role::Main && entry.label.is_empty();
    let number = |index: usize| format!("{:5}. ", index + 1);
    let mut rows = Rows::new(&if is_numbered { number(0) } else { " ".repeat(indent) });
    let mut in_row = 0;
    let hanging = if is_numbered { MAIN_INDENT } else { indent + 4 };
    let goes_on = !entry.moves.is_empty() || !entry.ending.is_empty();
    let colon =
        if goes_on && !entry.label.is_empty() && !entry.label.starts_with('(') && !entry.label.ends_with('.')
        {
            say!(sheet.words, "colon")
        } else {
            String::new()
        };
    rows.push_prose(&(entry.label.clone() + &colon), hanging);
    for (index, mv) in sheet.written(entry).into_iter().enumerate() {
        let mv = entry.letters_at(index) + &mv;
        if is_numbered && (in_row == MOVES_IN_A_ROW || !rows.has_room(&mv)) {
            rows.break_row(&number(index));
            in_row = 0;
        }
        rows.push(&mv, " ", hanging);
        in_row += 1;
    }
    let mut ending = entry.ending.clone();
    if !ending.is_empty() && !entry.moves.is_empty() {
        let set_off = say!(sheet.words, "set-off", text = &entry.ending);
        if is_numbered || !rows.has_room(&set_off) {
            rows.break_row(&" ".repeat(hanging))
        } else {
            ending = set_off
        }
    }
    rows.push_prose(&ending, hanging);
    // A new work is of use only with its position, which must not be broken.
    let sfen = entry.work.as_ref().map(|work| format!("{}{}\n", " ".repeat(hanging), work.position));
    rows.text + "\n" + &sfen.unwrap_or_default()
}

/// The sheet of a set of problems: their diagrams, and then their answers.
pub fn booklet(sheet: &Sheet) -> String {
    let mut text = wrapped(&sheet.credits.join(" | "));
    for SheetEntry { label, work, .. } in sheet.entries() {
        text.extend(work.iter().map(|work| format!("\n{label}\n{}", sheet.words.diagram(&work.position))));
    }
    for section in &sheet.sections {
        text += &format!("\n{}\n", section.title);
        text.extend(section.entries.iter().map(|it| entry(sheet, it, 2)));
    }
    format!("{text}\n{}{}\n", wrapped(&sheet.headline), sheet.effort)
}

/// A whole report. `source` says where the problem came from, and may be empty.
pub fn sheet(source: &str, sheet: &Sheet) -> String {
    if !sheet.manuscript.is_empty() {
        return super::manuscript::text(sheet);
    }
    let words = sheet.words;
    let heading = [source].into_iter().chain(sheet.credits.iter().chain(&sheet.taken).map(String::as_str));
    let heading = heading.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" | ");
    let mut text = if heading.is_empty() { heading } else { harmless(&heading).into_owned() + "\n" };
    text.extend(sheet.notes.iter().map(|note| wrapped(&say!(words, "note", text = note))));
    text.extend(sheet.attacker.map(|_| sheet.diagram()));
    text += &wrapped(&sheet.headline);
    for section in sheet.sections.iter().filter(|section| !section.is_aside) {
        let has_title = !section.title.is_empty();
        text.extend(has_title.then(|| format!("\n{}\n", section.title)));
        for (place, it) in section.entries.iter().enumerate() {
            text += &entry(sheet, it, if has_title { 2 } else { 0 });
            let is_longer = |work: &&Variant| work.new_plies > 0 && work.status == Status::Sound;
            if let Some(work) = it.work.as_deref().filter(is_longer).filter(|_| place < MOST_DIAGRAMS) {
                text.extend(words.diagram(&work.position).lines().map(|line| format!("      {line}\n")));
            }
        }
    }
    if !sheet.effort.is_empty() {
        let is_long = sheet.sections.iter().any(|it| !it.is_aside && !it.title.is_empty());
        text += &format!("{}{}\n", if is_long { "\n" } else { "" }, sheet.effort);
    }
    text
}
