//! The sheet of a solution.

use kanju::{Extent, Solution, Verdict};

use super::lettered;
use super::outcome::Work;
use super::sheet::{Entry, Role, Sheet, Tone};
use super::words::{Words, say};
use crate::defaults::flaw_name;

pub fn sheet(words: Words, source: &str, work: &Work, solution: &Solution) -> Sheet {
    let mut sheet = Sheet::of_work(words, source, work);
    sheet.note_effort(solution.statistics);
    (sheet.headline, sheet.tone) = headline(words, solution);
    let (line, is_mate) = (&solution.line, solution.verdict == Verdict::Mate);
    let mut main = Entry::at(Role::Main, String::new(), &[], 1, line);
    match solution.extent {
        _ if !is_mate => main.label = say!(words, "escapes-by"),
        Extent::Bare => main.ending = say!(words, "ending-bare"),
        _ => {}
    }
    let is_shown = !line.is_empty() && (!is_mate || solution.extent != Extent::Unfinished);
    let mut entries: Vec<_> = is_shown.then_some(main.clone()).into_iter().collect();
    if !solution.shorter.is_empty() {
        let label = say!(words, "shorter-intention", plies = solution.shorter.len());
        entries.push(Entry::at(Role::Finding, label, &[], 1, &solution.shorter));
    }
    entries.extend(solution.departure.map(|it| {
        Entry::remark(say!(
            words,
            "departure",
            ply = it.ply,
            why = say!(words, format!("flaw-{}", flaw_name(it.flaw)))
        ))
    }));
    let stated = work.claims.length.filter(|&stated| is_mate && stated != line.len());
    entries.extend(stated.map(|plies| Entry::remark(say!(words, "file-states", plies = plies))));
    sheet.add(String::new(), entries);
    let variations = lettered::variations(&sheet, &mut main, &solution.variations, false);
    sheet.add_aside(say!(words, "variations"), variations);
    sheet
}

pub(super) fn headline(words: Words, solution: &Solution) -> (String, Tone) {
    let plies = solution.line.len();
    let (least, most) = (solution.at_least, solution.at_most.unwrap_or(plies));
    let length = match (solution.verdict, solution.extent) {
        (Verdict::NoMate, _) => return (say!(words, "no-mate"), Tone::Bad),
        (Verdict::Unknown, _) => return (say!(words, "undecided"), Tone::Open),
        (_, Extent::Unfinished) => return (say!(words, "mate-unread", most = most), Tone::Good),
        _ if plies == 0 => return (say!(words, "mate-already"), Tone::Good),
        (_, Extent::Best) => say!(words, "length-proved"),
        (_, Extent::Bounded) => say!(words, "length-bounded", least = least, most = most),
        _ => return (say!(words, "mate-bare", least = least, most = most), Tone::Good),
    };
    let verified = (solution.verified == Some(true)).then(|| say!(words, "verified"));
    let details = words.clauses([length, words.leftover(solution.leftover)].into_iter().chain(verified));
    (say!(words, "mate", plies = plies, details = details), Tone::Good)
}
