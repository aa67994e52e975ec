//! The sheet of a solution.

use crate::solve::{Bounds, Decision, Extent, Solution};
use crate::{Verdict, Work};

use super::sheet::{Role, Sheet, SheetEntry, Tone};
use super::words::{Words, name, say};
use super::{lettered, notes};
use crate::request::Layout;

pub fn sheet(words: Words, work: &Work, solution: &Solution, layout: Layout) -> Sheet {
    let mut sheet = Sheet::of_work(words, work);
    sheet.note_effort(solution.statistics);
    (sheet.headline, sheet.tone) = headline(words, solution);
    let line = &solution.line;
    let mut main = SheetEntry {
        is_mate: line.reaches_mate(),
        ..SheetEntry::at(Role::Main, String::new(), &[], 1, line)
    };
    match line.extent() {
        None => main = SheetEntry { role: Role::Remark, label: say!(words, "escapes-by"), ..main },
        Some(Extent::Bare) => main.ending = say!(words, "ending-bare"),
        Some(_) => {}
    }
    let variations = lettered::variations(&sheet, &mut main, &solution.variations, layout);
    let is_shown = !line.is_empty() && line.extent() != Some(Extent::Unfinished);
    let mut entries = Vec::from_iter(is_shown.then_some(main));
    if let Some(shorter) = &solution.shorter {
        let label = say!(words, "shorter-intention", plies = shorter.len());
        entries.push(SheetEntry::at(Role::Finding, label, &[], 1, shorter));
    }
    if let Some(departure) = solution.departure {
        let why = say!(words, format!("departure-{}", name(departure.reason)));
        entries.push(SheetEntry::remark(say!(words, "departure", ply = departure.ply, why = why)));
    }
    entries.extend(confirmed(&sheet, work, solution));
    entries.extend(notes::on_checked_side(words, work).map(SheetEntry::remark));
    let recorded = work.claims.solution.len();
    if line.extent().is_some() && !line.is_best() && recorded > 0 && recorded < line.len() {
        let label = say!(words, "recorded-shorter", plies = recorded);
        entries.push(SheetEntry::at(Role::Remark, label, &[], 1, &work.claims.solution));
    }
    let stated =
        work.claims.length.filter(|&stated| solution.verdict == Verdict::Mate && stated != line.len());
    entries.extend(stated.map(|plies| SheetEntry::remark(say!(words, "file-states", plies = plies))));
    sheet.add(String::new(), entries);
    lettered::add_variations(&mut sheet, variations, layout);
    sheet
}

/// How far the recorded solution is proved, if the verdict is open.
pub(super) fn confirmed(sheet: &Sheet, work: &Work, solution: &Solution) -> Option<SheetEntry> {
    let words = sheet.words;
    let Decision::Unknown(_, Some(confirmed)) = solution.decision else { return None };
    let proved = say!(words, "confirmed", plies = confirmed.plies, of = confirmed.of);
    Some(SheetEntry::remark(match confirmed.open_defence {
        Some((ply, defence)) => {
            let defence = words.moves(&sheet.start, &work.claims.solution[..ply - 1], &[defence]).concat();
            say!(words, "confirmed-open", proved = proved, ply = ply, defence = defence)
        }
        None => say!(words, "sentence", text = proved),
    }))
}

pub(super) fn headline(words: Words, solution: &Solution) -> (String, Tone) {
    let Some(Bounds { at_least: least, at_most: most }) = solution.decision.bounds() else {
        return match solution.decision {
            Decision::NoMate(_) => (say!(words, "no-mate"), Tone::Bad),
            Decision::NotWithin { at_least } => (say!(words, "not-within", least = at_least), Tone::Bad),
            Decision::Mate(_) | Decision::Unknown(..) => (say!(words, "undecided"), Tone::Open),
        };
    };
    let plies = solution.line.len();
    let details = |length: String| {
        let verified = (solution.verified == Some(true)).then(|| say!(words, "verified"));
        words.clauses([length, words.leftover(solution.leftover)].into_iter().chain(verified))
    };
    let headline = match solution.line.extent() {
        None | Some(Extent::Unfinished) => say!(words, "mate-unread", most = most),
        Some(_) if plies == 0 => say!(words, "mate-already"),
        Some(Extent::Bare) => say!(words, "mate-bare", least = least, most = most),
        Some(Extent::Given) => say!(words, "mate-given", plies = plies, least = least, most = most),
        Some(Extent::Bounded) => {
            say!(
                words,
                "mate-bounded",
                plies = plies,
                details = details(say!(words, "length-bounded", least = least, most = most))
            )
        }
        Some(Extent::Best) => {
            say!(words, "mate", plies = plies, details = details(say!(words, "length-proved")))
        }
    };
    (headline, Tone::Good)
}
