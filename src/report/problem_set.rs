//! The problems that were made from nothing: as a booklet with its answers at the back, or as a list.

use super::made;
use super::sheet::{Role, Sheet, SheetEntry, Tone};
use super::words::{Words, say};
use crate::compose::{ProblemSet, Variant};
use crate::format::Record;

/// There is none if no problem was made.
pub(super) fn sheet(words: Words, set: &ProblemSet) -> Option<Sheet> {
    let first = &set.problems.first()?.position;
    let mut sheet = Sheet::new(words, &Record::game(first.clone(), Vec::new()), first);
    sheet.credits.push(say!(words, "make-title", plies = set.plies));
    sheet.headline = headline(words, set);
    sheet.tone = if set.problems.len() < set.wanted { Tone::Open } else { Tone::Good };
    sheet.note_effort(set.statistics);
    let entry = |(problem, number): (&Variant, usize)| SheetEntry {
        start: Some(problem.position.clone()),
        ending: words.clauses(made::themes(words, problem).into_iter().chain([made::named_findings(
            words,
            problem,
            "make-blemishes",
            &problem.findings,
        )])),
        work: Some(problem.clone().into()),
        ..SheetEntry::at(Role::Remark, say!(words, "make-number", number = number), &[], 1, &problem.line)
    };
    sheet.add(say!(words, "make-answers"), set.problems.iter().zip(1..).map(entry).collect());
    Some(sheet)
}

pub(crate) fn headline(words: Words, set: &ProblemSet) -> String {
    let id = match set.problems.len() {
        0 => "make-none",
        made if made < set.wanted => "make-fewer",
        _ => "make-all",
    };
    // A number would be written with only as many digits as a float has.
    let seed = set.seed.to_string();
    say!(words, id, count = set.problems.len(), wanted = set.wanted, plies = set.plies, seed = seed)
}

/// The problems with their solutions, as the lines of an SFEN list.
pub fn problem_list(set: &ProblemSet) -> String {
    let line = |problem: &Variant| {
        let moves: Vec<_> = problem.line.iter().map(ToString::to_string).collect();
        format!("{} moves {}\n", problem.position, moves.join(" "))
    };
    set.problems.iter().map(line).collect()
}
