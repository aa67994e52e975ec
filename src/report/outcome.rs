//! A problem or a game, and what came of it.

use kanju::{
    Cause, Chance, Claims, Convention, Expectation, Framing, Hand, Move, Note, Problem, Record, Report,
    Solution,
};

use super::expected::Fit;
use super::words::{Language, Trouble, Words, say};

/// A problem, and what its file says about it.
#[derive(Clone)]
pub struct Work {
    pub problem: Problem,
    pub claims: Claims,
    pub notes: Vec<Note>,
    pub record: Record,
    /// The one that it is solved under.
    pub convention: Convention,
}

impl Work {
    pub fn new(record: Record, framing: Framing) -> Result<Self, Cause> {
        let kanju::Work { problem, claims, notes, .. } = kanju::Work::from_record(&record, framing)?;
        Ok(Self { problem, claims, notes, record, convention: Convention::default() })
    }

    pub fn notes(&self, words: Words) -> Vec<String> {
        // The page has no flags to advise.
        let advised = |id: &str, note: String| {
            if cfg!(target_family = "wasm") { note } else { say!(words, id, note = note) }
        };
        let note = |note: &Note| match note {
            Note::HandCompleted => advised("advice-hand-completed", say!(words, "note-hand-completed")),
            Note::PiecesMissing(hand) => {
                let pieces =
                    if words.language == Language::En { hand.to_string() } else { words.pieces(*hand) };
                advised("advice-pieces-missing", say!(words, "note-pieces-missing", pieces = pieces))
            }
            Note::BrokenSolution(error) => {
                say!(words, "note-broken-solution", cause = words.cause(&error.clone().into()))
            }
            _ => say!(words, "note-foul"),
        };
        self.notes.iter().map(note).collect()
    }
}

/// Which mates of a game are wanted as puzzles.
#[derive(Clone, Copy, Default)]
pub struct Sieve {
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub unique: bool,
}

impl Sieve {
    pub fn is_set(self) -> bool {
        self.unique || self.min_length.or(self.max_length).is_some()
    }

    /// Whether a chance is proved to be what is wanted.
    pub fn passes(self, chance: &Chance) -> bool {
        let Solution { extent, at_least, line, .. } = &chance.solution;
        let fits = self.min_length.is_none_or(|least| *at_least >= least)
            && self.max_length.is_none_or(|most| line.len() <= most);
        !self.is_set() || extent.is_bounded() && fits && (!self.unique || chance.is_unique == Some(true))
    }
}

/// A game that has been scanned.
pub struct Game {
    pub record: Record,
    pub chances: Vec<Chance>,
    pub sieve: Sieve,
}

impl Game {
    pub fn wanted(&self) -> impl Iterator<Item = &Chance> {
        self.chances.iter().filter(|chance| self.sieve.passes(chance))
    }
}

pub enum Outcome {
    /// The input is not a problem, and this is why.
    Invalid(Trouble),
    /// The search broke down, and this is why.
    Failed(Option<Work>, Trouble),
    Solved(Work, Solution),
    /// With whether the report is a full one.
    Checked(Work, Report, bool),
    Scanned(Game),
}

impl Outcome {
    pub fn work(&self) -> Option<&Work> {
        match self {
            Self::Invalid(_) | Self::Scanned(_) => None,
            Self::Failed(work, _) => work.as_ref(),
            Self::Solved(work, _) | Self::Checked(work, ..) => Some(work),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(_, solution) | Self::Checked(_, Report { solution, .. }, _) => Some(solution),
            _ => None,
        }
    }

    /// The line to show and what it leaves in hand. For a check, that is the line that was checked.
    pub fn main_line(&self) -> Option<(&[Move], Hand)> {
        match self {
            Self::Solved(_, solution) => Some((&solution.line, solution.leftover)),
            Self::Checked(_, report, _) => Some((&report.main_line, report.leftover)),
            _ => None,
        }
    }

    /// What a table expects, and how the result fits it.
    pub fn fit(&self) -> Option<(Expectation, Fit)> {
        let work = self.work()?;
        let expected = work.record.expectation?;
        Some((expected, self.solution().map_or(Fit::Open, |it| Fit::of(expected, it, work.convention))))
    }

    pub fn trouble(&self) -> Option<&Trouble> {
        match self {
            Self::Invalid(trouble) | Self::Failed(_, trouble) => Some(trouble),
            _ => None,
        }
    }
}
