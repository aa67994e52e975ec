//! Grading an answer as it was typed, and the grade in words.

use kanju::{Cause, Grade, Mark, Mistake, Move, Options, Solver};

use super::outcome::Work;
use super::words::{Trouble, Words, say};

/// The readings of an answer as far as it is legal, and what is illegal about the move after that.
pub struct Answer {
    readings: Vec<Vec<Move>>,
    illegal: Option<Cause>,
    /// Whether it is meant to go all the way to mate.
    is_whole: bool,
}

pub struct Graded {
    pub grade: Grade,
    illegal: Option<Cause>,
    is_whole: bool,
}

impl Answer {
    pub fn read(work: &Work, text: &str, is_whole: bool) -> Result<Self, Trouble> {
        match work.problem.position().read_answer(text) {
            (readings, Some(cause)) if !cause.is_illegal_move() => {
                let ply = readings[0].len() + 1;
                Err(Trouble::new(move |words| {
                    say!(words, "error-answer", ply = ply, cause = words.cause(&cause))
                }))
            }
            (readings, illegal) => Ok(Self { readings, illegal, is_whole }),
        }
    }

    pub fn grade(&self, solver: &mut Solver, work: &Work, options: &Options) -> Graded {
        let mut grade = solver.grade_readings(&work.problem, &work.claims, &self.readings, options);
        if self.illegal.is_some() && !matches!(grade.mark, Mark::Wrong(_)) {
            (grade.mark, grade.reply, grade.ply) =
                (Mark::Wrong(Mistake::Illegal), None, grade.moves.len() + 1);
        }
        Graded { grade, illegal: self.illegal.clone(), is_whole: self.is_whole }
    }
}

impl Graded {
    /// The result and the reason, by their names in JSON.
    pub fn names(&self) -> (&'static str, Option<&'static str>) {
        let reason = match self.grade.mark {
            Mark::Correct => return ("correct", None),
            Mark::Partial if !self.is_whole => return ("partial", None),
            Mark::Undecided => return ("undecided", None),
            Mark::Partial => "not-mate",
            Mark::Wrong(Mistake::Illegal) => "illegal",
            Mark::Wrong(Mistake::NoCheck) => "no-check",
            Mark::Wrong(Mistake::Escapes) => "escapes",
            Mark::Wrong(Mistake::SlowMate) => "slow-mate",
            Mark::Wrong(Mistake::Repetition) => "repetition",
            Mark::Wrong(_) => "not-longest-defence",
        };
        ("wrong", Some(reason))
    }

    /// `line`, played in place of `ply` of the answer.
    fn written(&self, words: Words, work: &Work, ply: usize, line: &[Move]) -> String {
        let before = &self.grade.moves[..(ply - 1).min(self.grade.moves.len())];
        words.moves(work.problem.position(), before, line).join(" ")
    }

    /// A sentence for each liberty that the answer takes.
    pub fn remarks(&self, words: Words, work: &Work) -> Vec<String> {
        let remark = |remark: &kanju::Finding| {
            let played = self.written(words, work, remark.ply, &self.grade.moves[remark.ply - 1..remark.ply]);
            let kind = say!(words, format!("finding-{}", remark.kind.name()));
            say!(words, "grade-accepted", ply = remark.ply, played = played, kind = kind)
        };
        self.grade.remarks.iter().map(remark).collect()
    }

    pub fn message(&self, words: Words, work: &Work) -> String {
        let Grade { mark, ply, ref moves, reply, ref better, .. } = self.grade;
        let at = |ply, line: &[Move]| self.written(words, work, ply, line);
        let why = match (mark, &self.illegal) {
            (Mark::Correct, _) => return say!(words, "grade-correct"),
            (Mark::Undecided, _) => return say!(words, "grade-undecided", ply = ply),
            (Mark::Partial, _) => {
                let verdict = say!(words, if self.is_whole { "grade-not-mate" } else { "grade-partial" });
                return match reply {
                    Some(reply) => say!(words, "grade-reply", verdict = verdict, reply = at(ply, &[reply])),
                    None => verdict,
                };
            }
            (Mark::Wrong(Mistake::Illegal), cause) => cause.iter().map(|cause| words.cause(cause)).collect(),
            (Mark::Wrong(_), _) => say!(
                words,
                format!("mistake-{}", self.names().1.unwrap_or_default()),
                played = at(ply, moves.get(ply - 1..ply).unwrap_or_default()),
                reply = at(ply + 1, reply.as_slice()),
                better = at(ply, better),
            ),
        };
        say!(words, "grade-wrong", ply = ply, why = why)
    }
}
