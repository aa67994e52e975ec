//! What a terminal gets besides a sheet: news from a running search, a grade, and what a list leaves out.

use super::sheet::Sheet;
use super::words::{Words, say};
use super::{finding, graded, made, notes, problem_set, scanned, text, themes};
use crate::check::Finding;
use crate::compose::Variant;
use crate::grade::Grade;
use crate::request::Outcome;
use crate::{Move, Work};

/// The lines for a finding on `main` that a search has just made.
pub fn new_finding(words: Words, work: &Work, main: &[Move], found: &Finding, indent: usize) -> String {
    let sheet = Sheet::of_work(words, work);
    text::entry(&sheet, &finding::finding(&sheet, main, found), indent)
}

/// The line for a new work that has just been proved sound. `given` is `None` for a game.
pub fn new_work(words: Words, given: Option<&Work>, work: &Variant) -> String {
    let entry = match given {
        Some(given) => made::entry(words, given.problem.attacker(), std::slice::from_ref(work)),
        None => scanned::problem(words, work),
    };
    let moves = words.moves(&work.position, &[], &entry.moves).join(" ");
    let what = words.clauses([entry.label, moves]);
    say!(words, "made-found", what = what, sfen = work.position.to_string()) + "\n"
}

/// The notes on the problem, the liberties that the answer takes, and the judgement.
pub fn grade(words: Words, work: &Work, grade: &Grade) -> String {
    let notes = notes::all(words, work).into_iter().map(|note| say!(words, "note", text = note));
    let lines = notes.chain(graded::remarks(words, work, grade)).chain([graded::message(words, work, grade)]);
    lines.map(|line| text::wrapped(&line)).collect()
}

/// What a bare list of new works does not show, so that nothing is dropped in silence.
pub fn left_out(words: Words, outcome: &Outcome) -> Option<String> {
    match outcome {
        Outcome::Made(_, found) => {
            let mut sentences = vec![made::headline(words, found).0];
            sentences.extend((found.variants.counts.made > 0).then(|| made::counts(words, found)));
            Some(sentences.join(&say!(words, "sentence-gap")))
        }
        Outcome::ProblemSet(set) => Some(problem_set::headline(words, set)),
        Outcome::Selected(_, selected) => {
            let is_left_out = selected.selection.is_match.is_none() && !selected.is_listed();
            is_left_out.then(|| themes::headline(words, selected))
        }
        Outcome::Scanned(game) if !game.scanning.compose => {
            let plies = words.plies(game.with_open_themes().map(|scanned| scanned.ply), usize::MAX);
            (!plies.is_empty()).then(|| say!(words, "scan-themes-open", plies = plies))
        }
        Outcome::Scanned(game) => {
            let failed = game.composed.iter().filter(|(_, problem)| problem.is_none()).map(|&(ply, _)| ply);
            let plies = words.plies(failed, usize::MAX);
            (!plies.is_empty()).then(|| say!(words, "scan-not-composed", plies = plies))
        }
        _ => None,
    }
}
