//! What was assumed about an input, in words.

use crate::{Note, Work};

use super::words::{Words, say};
use crate::request::Language;

/// Adds advice on which flag to use, unless the front end has no flags.
fn advised(words: Words, id: &str, note: String) -> String {
    if words.names_flags { say!(words, id, note = note) } else { note }
}

pub fn note(words: Words, work: &Work, note: &Note) -> String {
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
        // The flag would then find nothing to solve.
        Note::CheckedSideMated if work.problem.position().legal_moves().is_empty() => {
            say!(words, "note-checked-side-already", side = words.color(work.problem.attacker()))
        }
        Note::CheckedSideMated => checked_side(words, work, "note-checked-side-mated"),
        Note::CheckedSideMayBeMated => checked_side(words, work, "note-checked-side-open"),
    }
}

fn checked_side(words: Words, work: &Work, id: &str) -> String {
    advised(words, "advice-checked-side", say!(words, id, side = words.color(work.problem.attacker())))
}

/// The remark that the side to move is in check, and is mated or may be.
pub(super) fn on_checked_side(words: Words, work: &Work) -> Option<String> {
    let found =
        work.notes.iter().find(|it| matches!(it, Note::CheckedSideMated | Note::CheckedSideMayBeMated))?;
    Some(words.sentences([note(words, work, found)]))
}

pub fn all(words: Words, work: &Work) -> Vec<String> {
    work.notes.iter().map(|it| note(words, work, it)).collect()
}
