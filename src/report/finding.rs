//! One finding in words.

use crate::check::{Detail, Finding, WrongMove};
use crate::{FindingKind, Move, Notation};

use super::sheet::{Role, Sheet, SheetEntry};
use super::words::{Words, say};

/// The entry of a finding on `main`.
pub fn finding(sheet: &Sheet, main: &[Move], finding: &Finding) -> SheetEntry {
    let words = sheet.words;
    let kind = words.finding_kind(finding.kind);
    let kind = if finding.is_proved() { kind } else { say!(words, "suspected", kind = kind) };
    let has_ply = !is_from_start(finding);
    let label = if has_ply { say!(words, "finding", ply = finding.ply, kind = kind) } else { kind };
    let role = if finding.is_fault() { Role::Fault } else { Role::Finding };
    let entry = sheet.line(role, label, main, finding.ply, &finding.line);
    let has_escape = finding.kind == FindingKind::Futsumi && !finding.line.is_empty();
    let escapes = has_escape.then(|| say!(words, "detail-escapes"));
    let ending = [entry.ending.clone()].into_iter().chain(escapes).chain([details(sheet, main, finding)]);
    let subject = finding.wrong_move.map_or(0, |wrong| wrong.ply.saturating_sub(finding.ply));
    SheetEntry { ending: words.clauses(ending), subject, ..entry }
}

/// Whether a finding shows a whole line of its own, and so concerns no one ply of the main line.
pub(super) fn is_from_start(finding: &Finding) -> bool {
    matches!(finding.kind, FindingKind::Futsumi | FindingKind::Hayazume)
        || breaks_off_at(finding).is_some_and(|ply| ply > finding.ply)
}

/// The ply at which a recorded solution turns out to be no mate.
fn breaks_off_at(finding: &Finding) -> Option<usize> {
    // A move that cannot be played is not in the line.
    let is_in_line = !matches!(finding.detail, Some(Detail::BrokenRecord(_)));
    finding.wrong_move.map(|_| finding.ply + finding.line.len() - usize::from(is_in_line))
}

/// What more there is to say about a finding on `main`. It may be empty.
pub(super) fn details(sheet: &Sheet, main: &[Move], finding: &Finding) -> String {
    let path = SheetEntry::at(Role::Remark, String::new(), main, finding.ply, &finding.line).path();
    let write =
        |ply, mv| sheet.written(&SheetEntry::at(Role::Remark, String::new(), &path, ply, &[mv])).concat();
    details_in(sheet.words, finding, write)
}

/// What more there is to say about a finding, as JSON and USI have it: in English, with USI's moves.
pub fn note(finding: &Finding) -> String {
    details_in(Words::USI, finding, |_, mv| mv.to_string())
}

fn details_in(words: Words, finding: &Finding, write: impl Fn(usize, Move) -> String) -> String {
    let Some(own) = &finding.detail else { return String::new() };
    let mut text = detail(words, own, &write);
    if let Some(ply) = breaks_off_at(finding).filter(|&ply| ply > finding.ply && *own != Detail::NotMate) {
        text = say!(words, "detail-at", ply = ply, detail = text);
    }
    let escape = finding.wrong_move.and_then(|WrongMove { ply, mv, escape, .. }| {
        Some(say!(
            words,
            "detail-lets-escape",
            ply = ply,
            check = write(ply, mv?),
            defence = write(ply + 1, escape?)
        ))
    });
    words.clauses([text].into_iter().chain(escape))
}

/// `write` gives the text of a move that is played at a ply of the finding's line.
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
