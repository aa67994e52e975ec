//! What was assumed about an input, in words.

use kanju::{Note, Work};

use super::words::{Language, Words, say};

/// Adds the flag that changes what a note says. The page has no flags.
fn advised(words: Words, id: &str, note: String) -> String {
    if cfg!(target_family = "wasm") { note } else { say!(words, id, note = note) }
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
