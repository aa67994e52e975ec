//! What was assumed about an input, in words.

use crate::{Note, Work};

use super::words::{Words, say};
use crate::request::Language;

/// Adds the flag that changes what a note says, if there are flags.
fn advised(words: Words, id: &str, note: String) -> String {
    if words.names_flags { say!(words, id, note = note) } else { note }
}

pub fn note(words: Words, note: &Note) -> String {
    match note {
        Note::MovesPlayed(plies) => {
            advised(words, "advice-moves-played", say!(words, "note-moves-played", plies = plies))
        }
        Note::HandCompleted => advised(words, "advice-hand-completed", say!(words, "note-hand-completed")),
        Note::PiecesMissing(hand) => {
            let pieces = if words.language == Language::En { hand.to_string() } else { words.pieces(*hand) };
            advised(words, "advice-pieces-missing", say!(words, "note-pieces-missing", pieces = pieces))
        }
        Note::BrokenSolution(error) => say!(words, "note-broken-solution", cause = words.read_error(error)),
        Note::Foul => say!(words, "note-foul"),
    }
}

pub fn all(words: Words, work: &Work) -> Vec<String> {
    work.notes.iter().map(|it| note(words, it)).collect()
}
