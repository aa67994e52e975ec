//! The faults of a work, each told once.

use crate::check::{Finding, Relation, Report};

use super::finding::finding;
use super::sheet::{Sheet, SheetEntry};
use super::words::say;

pub fn entries(sheet: &Sheet, report: &Report) -> Vec<SheetEntry> {
    let words = sheet.words;
    let main = &report.main_line;
    let mut entries = Vec::new();
    for (index, fault) in
        report.findings.iter().enumerate().filter(|(_, it)| it.is_fault() && it.under.is_none())
    {
        let under = |relation| report.findings.iter().filter(move |it| it.under == Some((index, relation)));
        let first_move =
            |it: &Finding| words.moves(&sheet.start, &main[..it.ply - 1], &it.line[..1]).concat();
        let mut entry = finding(sheet, main, fault);
        if let Some(cook) = under(Relation::SameMove).next() {
            entry.label = say!(words, "finding", ply = cook.ply, kind = entry.label);
            entry.before = entry.moves.drain(..cook.ply - 1).collect();
        }
        // A twin mates too, but is "likewise" only if it does so by the same moves and with the same end.
        let sequel = |entry: &SheetEntry| {
            (sheet.written(entry).into_iter().skip(1).collect::<Vec<_>>(), entry.ending.clone())
        };
        let (alike, unlike): (Vec<_>, Vec<_>) =
            under(Relation::Twin).partition(|twin| sequel(&finding(sheet, main, twin)) == sequel(&entry));
        for (id, twins) in [("twins", alike), ("other-twins", unlike)] {
            let moves = words.list(twins.into_iter().map(first_move));
            if !moves.is_empty() {
                entry.ending = words.clauses([entry.ending, say!(words, id, moves = moves)]);
            }
        }
        entries.push(entry);
        let leading_back = |it: &Finding| say!(words, "move-at", ply = it.ply, mv = first_move(it));
        let checks = words.list(under(Relation::LeadsBack).map(leading_back));
        entries.extend((!checks.is_empty()).then(|| SheetEntry {
            depth: 1,
            ..SheetEntry::remark(say!(words, "leads-back", checks = checks))
        }));
    }
    entries
}
