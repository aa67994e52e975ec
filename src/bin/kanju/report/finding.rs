//! One finding in words.

use kanju::check::{Detail, Finding};
use kanju::{FindingKind, Move};

use super::sheet::{Entry, Role, Sheet};
use super::words::say;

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
    let detail = finding.detail.as_ref().map(|it| detail(sheet, &entry, it));
    let ending = words.clauses([entry.ending.clone()].into_iter().chain(escapes).chain(detail));
    entry.ending(ending)
}

fn detail(sheet: &Sheet, entry: &Entry, detail: &Detail) -> String {
    let words = sheet.words;
    match *detail {
        Detail::Illegal => say!(words, "detail-illegal"),
        Detail::NoCheck => say!(words, "detail-no-check"),
        Detail::BrokenRecord(ref why) => words.parse_error(why),
        Detail::NotMate => say!(words, "detail-not-mate"),
        Detail::Escapes => say!(words, "detail-escapes"),
        Detail::OtherLength { length, stated } => {
            say!(words, "detail-other-length", length = length, stated = stated)
        }
        Detail::Within(plies) => say!(words, "progress-mate", plies = plies),
        Detail::Leftover(hand) => words.leftover(hand),
        Detail::MoveOrder => say!(words, "detail-move-order"),
        Detail::LongerDefence => say!(words, "detail-longer-defence"),
        Detail::Cooked { ply, check } => {
            let cook = Entry::at(Role::Remark, String::new(), &entry.path(), ply, &[check]);
            say!(
                words,
                "detail-cooked",
                ply = ply,
                check = words
                    .moves(entry.start.as_ref().unwrap_or(&sheet.start), &cook.before, &cook.moves)
                    .concat()
            )
        }
        Detail::Unclassified => say!(words, "detail-unclassified"),
        Detail::Unmeasured => say!(words, "detail-unmeasured"),
    }
}
