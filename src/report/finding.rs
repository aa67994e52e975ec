//! One finding in words.

use crate::check::{Detail, Finding};
use crate::{FindingKind, Move, Notation};

use super::sheet::{Entry, Role, Sheet};
use super::words::{Words, say};

/// The entry of a finding on `main`.
pub fn finding(sheet: &Sheet, main: &[Move], finding: &Finding) -> Entry {
    let words = sheet.words;
    let kind = words.finding_kind(finding.kind);
    let kind = if finding.is_proved() { kind } else { say!(words, "suspected", kind = kind) };
    let label = match finding.kind {
        FindingKind::Futsumi | FindingKind::Hayazume => kind,
        _ => say!(words, "finding", ply = finding.ply, kind = kind),
    };
    let role = if finding.is_fault() { Role::Fault } else { Role::Finding };
    let entry = sheet.line(role, label, main, finding.ply, &finding.line);
    let escape = if finding.kind == FindingKind::Futsumi { sheet.written(&entry).pop() } else { None };
    let escapes = escape.map(|defence| say!(words, "escapes", defence = defence));
    let write = |ply, check| {
        let cook = Entry::at(Role::Remark, String::new(), &entry.path(), ply, &[check]);
        sheet.written(&cook).concat()
    };
    let detail = finding.detail.as_ref().map(|it| detail(words, it, write));
    let ending = words.clauses([entry.ending.clone()].into_iter().chain(escapes).chain(detail));
    entry.ending(ending)
}

/// What more there is to say about a finding, as JSON and USI have it: in English, with USI's moves.
pub fn note(finding: &Finding) -> String {
    let in_usi = |it| detail(Words::USI, it, |_, check| check.to_string());
    finding.detail.as_ref().map(in_usi).unwrap_or_default()
}

/// `write` gives a check at a ply of the finding's line.
fn detail(words: Words, detail: &Detail, write: impl Fn(usize, Move) -> String) -> String {
    match *detail {
        Detail::Illegal => say!(words, "detail-illegal"),
        Detail::NoCheck => say!(words, "detail-no-check"),
        Detail::BrokenRecord(ref why) => words.parse_error(why),
        Detail::NotMate => say!(words, "detail-not-mate"),
        Detail::Escapes => say!(words, "detail-escapes"),
        Detail::OtherLength { length, stated } => {
            say!(words, "detail-other-length", length = length, stated = stated)
        }
        Detail::Within(plies) => say!(words, "detail-within", plies = plies),
        Detail::Leftover(hand) => {
            let pieces = if words.notation == Notation::Usi { hand.to_string() } else { words.pieces(hand) };
            say!(words, "detail-leftover", pieces = pieces)
        }
        Detail::MoveOrder => say!(words, "detail-move-order"),
        Detail::LongerDefence => say!(words, "detail-longer-defence"),
        Detail::Cooked { ply, check } => say!(words, "detail-cooked", ply = ply, check = write(ply, check)),
        Detail::Unclassified => say!(words, "detail-unclassified"),
        Detail::Unmeasured => say!(words, "detail-unmeasured"),
    }
}
