//! A result in words, before it is laid out.

use crate::compose::Variant;
use crate::format::Record;
use crate::shogi::{Color, Square};
use crate::solve::{Extent, Line, Statistics};
use crate::{Move, Note, Position, Work};
use serde::{Deserialize, Serialize};

use super::manuscript_form::ManuscriptForm;
use super::notes;
use super::words::{Words, say};

/// A result in one language, before it is laid out as text, as KIF or for the viewer.
pub struct Sheet {
    pub(crate) words: Words,
    /// The id, the title and the composer, as far as there are any.
    pub credits: Vec<String>,
    /// If moves were played first, the note that says how many. It goes in the heading.
    pub(crate) taken: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) start: Position,
    /// The moves of a game, from which its entries branch.
    pub(crate) game: Vec<Move>,
    /// `None` for a game.
    pub(crate) attacker: Option<Color>,
    /// The result in one sentence.
    pub headline: String,
    /// Whether that is good news.
    pub tone: Tone,
    pub(crate) sections: Vec<Section>,
    /// The squares of needless pieces.
    pub(crate) marked: Vec<Square>,
    pub(crate) effort: String,
    /// The paragraphs of a manuscript. If there are any, they are printed in place of the headline and the sections.
    pub(crate) manuscript: Vec<String>,
    /// What stands round those paragraphs.
    pub(crate) form: ManuscriptForm,
}

/// Whether the headline is good news.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// It is.
    Good,
    /// It is not.
    Bad,
    /// A limit came first.
    Open,
}

pub(crate) struct Section {
    /// It may be empty.
    pub title: String,
    pub entries: Vec<SheetEntry>,
    /// Whether it is left out of text, and shown only in a KIF or a page, where lines can be stepped through.
    pub is_aside: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Main,
    /// A line that makes the problem unsound.
    Fault,
    /// Any other finding, or a missed mate.
    Finding,
    /// A variation or a try.
    Branch,
    /// Words, and moves that are no branch of the game tree.
    #[default]
    Remark,
}

/// A label, a line of moves, and what is said at its end. Any of them may be empty.
#[derive(Clone, Default)]
pub(crate) struct SheetEntry {
    pub role: Role,
    pub label: String,
    /// The position that `before` is played from, if that is not the sheet's.
    pub start: Option<Position>,
    /// In a game, how many of its moves lead to `start`. That saves each entry a copy of those moves.
    pub game_ply: Option<usize>,
    pub before: Vec<Move>,
    pub moves: Vec<Move>,
    /// The letters of notes, each with the index of the move that it stands before.
    pub letters: Vec<(usize, String)>,
    pub ending: String,
    /// The index of the move that a comment on the whole entry belongs to.
    pub subject: usize,
    /// Whether the moves end in mate.
    pub is_mate: bool,
    /// How far it is nested in other entries.
    pub depth: usize,
    /// The work that it is about, if that is a new one with a diagram of its own.
    pub work: Option<Box<Variant>>,
}

impl SheetEntry {
    pub(crate) fn remark(label: String) -> Self {
        Self { label, ..Self::default() }
    }

    /// `moves`, played in place of `ply` of `main`.
    pub(crate) fn at(role: Role, label: String, main: &[Move], ply: usize, moves: &[Move]) -> Self {
        let before = main[..ply.saturating_sub(1).min(main.len())].to_vec();
        Self { role, label, before, moves: moves.to_vec(), ..Self::default() }
    }

    pub(crate) fn ending(self, ending: String) -> Self {
        Self { ending, ..self }
    }

    pub(crate) fn path(&self) -> Vec<Move> {
        [&self.before[..], &self.moves].concat()
    }

    /// The letters that stand before the move at `index`.
    pub(crate) fn letters_at(&self, index: usize) -> String {
        self.letters.iter().filter(|(at, _)| *at == index).map(|(_, letter)| letter.as_str()).collect()
    }
}

impl Sheet {
    pub(crate) fn new(words: Words, record: &Record, start: &Position) -> Self {
        let id = record.id.as_ref().map(ToString::to_string);
        let credits = [id.as_deref(), record.title(), record.composer()].into_iter().flatten();

        Self {
            words,
            credits: credits.filter(|it| !it.is_empty()).map(str::to_owned).collect(),
            game: Vec::new(),
            start: start.clone(),
            attacker: None,
            tone: Tone::Open,
            taken: None,
            notes: Vec::new(),
            headline: String::new(),
            sections: Vec::new(),
            marked: Vec::new(),
            effort: String::new(),
            manuscript: Vec::new(),
            form: ManuscriptForm::default(),
        }
    }

    pub(crate) fn of_work(words: Words, work: &Work) -> Self {
        let mut sheet = Self::new(words, &work.record, work.problem.position());
        sheet.attacker = Some(work.problem.attacker());
        for note in &work.notes {
            match note {
                Note::MovesPlayed(_) => sheet.taken = Some(notes::note(words, work, note)),
                // These stand under the verdict that they qualify.
                Note::CheckedSideMated | Note::CheckedSideMayBeMated => {}
                _ => sheet.notes.push(notes::note(words, work, note)),
            }
        }
        sheet
    }

    /// Its language and notation.
    pub fn words(&self) -> Words {
        self.words
    }

    /// Whether it lists works that were made, each with a diagram of its own.
    pub fn has_new_works(&self) -> bool {
        self.entries().any(|entry| entry.work.is_some())
    }

    /// The diagram as text.
    pub(crate) fn diagram(&self) -> String {
        let remark = self.words.diagram_remark(&self.start, self.attacker);
        remark.map(|line| line + "\n").unwrap_or_default() + &self.words.diagram(&self.start)
    }

    pub(crate) fn note_effort(&mut self, statistics: Statistics) {
        let seconds = format!("{:.3}", statistics.elapsed.as_secs_f64());
        self.effort = say!(self.words, "effort", nodes = statistics.nodes, seconds = seconds);
    }

    /// Adds a section, unless it has no entries.
    pub(crate) fn add(&mut self, title: String, entries: Vec<SheetEntry>) {
        self.sections.extend((!entries.is_empty()).then_some(Section { title, entries, is_aside: false }));
    }

    pub(crate) fn add_aside(&mut self, title: String, entries: Vec<SheetEntry>) {
        self.sections.extend((!entries.is_empty()).then_some(Section { title, entries, is_aside: true }));
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &SheetEntry> {
        self.sections.iter().flat_map(|section| &section.entries)
    }

    pub(crate) fn written(&self, entry: &SheetEntry) -> Vec<String> {
        self.words.moves(entry.start.as_ref().unwrap_or(&self.start), &entry.before, &entry.moves)
    }

    /// The entry of `line`, played in place of `ply` of `main`. A mate ends with its length, its
    /// leftovers, and how much of it is proved.
    pub(crate) fn line(
        &self,
        role: Role,
        label: String,
        main: &[Move],
        ply: usize,
        line: &Line,
    ) -> SheetEntry {
        let words = self.words;
        let entry =
            SheetEntry { is_mate: line.reaches_mate(), ..SheetEntry::at(role, label, main, ply, line) };
        let plies = line.len() + if self.attacker.is_some() { entry.before.len() } else { 0 };
        let mate = || {
            let left = line.leftover().unwrap_or_default();
            match role {
                Role::Branch => say!(words, "ending-branch", plies = plies, count = left.total()),
                _ => say!(words, "ending", plies = plies, leftover = words.leftover(left)),
            }
        };
        entry.ending(match line.extent() {
            None => String::new(),
            Some(Extent::Best | Extent::Given) => mate(),
            Some(Extent::Bounded) => words.clauses([mate(), words.doubt(line.extent())]),
            Some(Extent::Bare) => words.doubt(line.extent()),
            Some(Extent::Unfinished) => say!(words, "ending-unfinished"),
        })
    }
}
