//! A grade in words.

use crate::check::Finding;
use crate::grade::{Grade, Mistake};
use crate::{Mark, Move, Work};

use super::words::{Words, name, say};

/// `line`, played in place of `ply` of the answer.
pub fn moves(words: Words, work: &Work, grade: &Grade, ply: usize, line: &[Move]) -> Vec<String> {
    let before = &grade.moves[..(ply - 1).min(grade.moves.len())];
    words.moves(work.problem.position(), before, line)
}

/// A sentence for each liberty that the answer takes.
pub fn remarks(words: Words, work: &Work, grade: &Grade) -> Vec<String> {
    let remark = |&Finding { ply, kind, .. }: &Finding| {
        let played = moves(words, work, grade, ply, &grade.moves[ply - 1..ply]).concat();
        say!(words, "grade-accepted", ply = ply, played = played, kind = words.finding_kind(kind))
    };
    grade.remarks.iter().map(remark).collect()
}

fn undecided(words: Words, work: &Work, grade: &Grade) -> String {
    let ply = grade.ply;
    let Some((open, plies)) =
        grade.open.and_then(|open| Some((open, open.at_least.filter(|&it| it > ply)? - 2)))
    else {
        return say!(words, "grade-undecided", ply = ply);
    };
    let at = |ply, mv| moves(words, work, grade, ply, &[mv]).concat();
    let length =
        work.claims.length.or(Some(work.claims.solution.len())).filter(|length| (1..=plies).contains(length));
    let sentences = [
        Some(say!(words, "grade-open", played = at(ply, open.mv), ply = ply, plies = plies)),
        length.map(|plies| say!(words, "grade-not-intended", plies = plies)),
        open.defence.map(|defence| say!(words, "grade-likely-defence", defence = at(ply + 1, defence))),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(&say!(words, "sentence-gap"))
}

pub fn message(words: Words, work: &Work, grade: &Grade) -> String {
    let ply = grade.ply;
    let at = |ply, line: &[Move]| moves(words, work, grade, ply, line).join(" ");
    let with_reply = |verdict: String| match grade.reply {
        Some(reply) => say!(words, "grade-reply", verdict = verdict, reply = at(ply, &[reply])),
        None => verdict,
    };
    let why = match (grade.mark, &grade.illegal_move) {
        (Mark::Correct, _) => return say!(words, "grade-correct"),
        (Mark::Undecided, _) => return undecided(words, work, grade),
        (Mark::Partial, _) => return with_reply(say!(words, "grade-partial")),
        (Mark::Wrong(Mistake::NotMate), _) => return with_reply(say!(words, "grade-not-mate")),
        (Mark::Wrong(_), Some(error)) => words.parse_error(error),
        (Mark::Wrong(mistake), None) => say!(
            words,
            format!("mistake-{}", name(mistake)),
            played = at(ply, grade.moves.get(ply - 1..ply).unwrap_or_default()),
            escape = at(ply + 1, &grade.escape),
            better = at(ply, &grade.better),
        ),
    };
    say!(words, "grade-wrong", ply = ply, why = why)
}
