//! What a check of soundness left open, and how far it got.

use crate::check::{Open, Report};

use super::sheet::{Role, Sheet, SheetEntry};
use super::words::{Words, name, say};

/// So many open checks get a line each.
const MOST_LISTED: usize = 20;

/// The status, and the parts of the report that are still open.
pub fn status(words: Words, report: &Report) -> String {
    let status = say!(words, format!("status-{}", name(report.status)));
    let parts = words.list(report.left_open.iter().map(|part| say!(words, format!("part-{}", name(part)))));
    if parts.is_empty() { status } else { say!(words, "left-open", status = status, parts = parts) }
}

/// The sentence that says up to which length there is no cook.
pub fn summary(sheet: &Sheet, report: &Report) -> Option<SheetEntry> {
    let plies = report.no_cook_within?;
    let count = report.open.iter().filter(|open| open.at_least.is_some()).count();
    Some(SheetEntry::remark(say!(sheet.words, "no-cook-within", plies = plies, count = count)))
}

pub fn add(sheet: &mut Sheet, report: &Report) {
    let words = sheet.words;
    let at = |ply, line: &[_]| {
        SheetEntry::at(Role::Remark, say!(words, "ply", ply = ply), &report.main_line, ply, line)
    };
    let (checks, defences): (Vec<&Open>, Vec<_>) =
        report.unsuspected().partition(|open| open.at_least.is_some());
    let (checks, mut untouched): (Vec<&Open>, Vec<_>) =
        checks.into_iter().partition(|open| open.defence.is_some());
    untouched.sort_by_key(|open| open.ply);
    let check = |open: &&Open| {
        let entry = at(open.ply, &[open.mv]);
        let bound = open
            .at_least
            .filter(|&plies| plies > open.ply)
            .map(|plies| say!(words, "no-mate-within", plies = plies - 2));
        let defence = open.defence.map(|mv| words.moves(&sheet.start, &entry.path(), &[mv]).concat());
        let defence = defence.map(|defence| say!(words, "likely-defence", defence = defence));
        entry.ending(words.clauses(bound.into_iter().chain(defence)))
    };
    let mut entries: Vec<_> = checks.iter().take(MOST_LISTED).map(check).collect();
    let more = checks.len().saturating_sub(MOST_LISTED);
    entries.extend((more > 0).then(|| SheetEntry::remark(say!(words, "more-open", count = more))));
    let one_ply = |moves: &[&Open]| {
        let written: Vec<_> =
            moves.iter().flat_map(|open| sheet.written(&at(open.ply, &[open.mv]))).collect();
        at(moves[0].ply, &[]).ending(written.join(" "))
    };
    entries.extend(untouched.chunk_by(|one, next| one.ply == next.ply).map(one_ply));
    let defences = defences.chunk_by(|one, next| one.ply == next.ply).map(one_ply).collect();
    let refuted = report.refuted.iter().map(|&(ply, mv)| at(ply, &[mv])).collect();
    sheet.add(say!(words, "refuted"), refuted);
    sheet.add(say!(words, "open-checks"), entries);
    sheet.add(say!(words, "open-defences"), defences);
}
