//! Judging a solver's answer, whole or partial.

use super::cooks::{Alternative, MainLine};
use super::measure::{Flow, Measure};
use super::replies::Replies;
use super::{
    Claims, Convention, Finding, FindingKind, Length, Options, Problem, Solver, Statistics, Verdict,
};
use crate::search::{Answer, Bound};
use crate::shogi::{Color, Move, Position};

/// How an answer fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It is right, and ends in mate.
    Correct,
    /// It is right so far, but not yet mate.
    Partial,
    /// It goes wrong at [`Grade::ply`].
    Wrong(Mistake),
    /// A limit came before [`Grade::ply`] could be judged.
    Undecided,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// The rules do not allow it.
    Illegal,
    /// The attacker gives no check.
    NoCheck,
    /// The defender escapes after it.
    Escapes,
    /// Another defence lasts longer, or as long and empties the hand.
    NotLongestDefence,
    /// The answer follows a variation, and mates more slowly there than it could.
    SlowMate,
}

/// The judgement of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Right or wrong.
    pub mark: Mark,
    /// The first ply that is not accepted, from 1; one past the answer if all are.
    pub ply: usize,
    /// For [`Mistake::Escapes`], the defence that refutes the move. For a partial answer with the
    /// defender to move, its best reply.
    pub reply: Option<Move>,
    /// For a wrong defence or a slow mate, the right line from `ply` on.
    pub better: Vec<Move>,
    /// The accepted moves that leave the main line, each with the kind of liberty that it takes.
    pub remarks: Vec<Finding>,
    /// Whether all the lengths that were compared are proved.
    pub proved: bool,
    /// The effort spent.
    pub statistics: Statistics,
}

impl Solver {
    /// Judges `answer` against the recorded solution in `claims`, or else against Kanju's.
    ///
    /// ```
    /// use kanju::{Claims, Mark, Options, Problem, Solver};
    ///
    /// let problem = Problem::new("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1".parse()?)?;
    /// let answer = problem.position().read_moves("B-52+").0;
    /// let grade = Solver::new(16, 1)?.grade(&problem, &Claims::default(), &answer, &Options::default());
    /// assert_eq!(grade.mark, Mark::Partial);
    /// assert!(grade.reply.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&mut self, problem: &Problem, claims: &Claims, answer: &[Move], options: &Options) -> Grade {
        let claims = Claims { solution: problem.turned_line(&claims.solution), ..claims.clone() };
        self.request(problem, options, &mut |_| {}, |measure, root| {
            let mut grade = measure.grade(root, &claims, &problem.turned_line(answer));
            grade.remarks.iter_mut().for_each(|remark| remark.line = problem.turned_line(&remark.line));
            let (reply, better) =
                (grade.reply.map(|mv| problem.turned(mv)), problem.turned_line(&grade.better));
            Grade { reply, better, statistics: measure.statistics(), ..grade }
        })
    }
}

/// An answer being judged.
struct Marking<'a> {
    answer: &'a [Move],
    /// The answer so far, continued by best play. It has no moves if there is no mate.
    expected: MainLine,
    /// Whether the answer has left the main line by a defence.
    in_variation: bool,
    grade: Grade,
}

impl Measure<'_, '_, '_> {
    fn grade(&mut self, root: &Position, claims: &Claims, answer: &[Move]) -> Grade {
        let recorded = self.replay(root, claims).ok().flatten();
        let recorded = recorded.filter(|main| {
            main.positions.iter().all(|position| self.session.known_proof(position).is_some())
        });
        let (expected, proved) = recorded.map(|main| (main, true)).unwrap_or_else(|| {
            let mut solution = self.prove(root);
            self.polish(root, &mut solution, self.grading_length());
            (
                MainLine::new(
                    root,
                    if solution.verdict == Verdict::Mate { solution.line } else { Vec::new() },
                ),
                solution.proved,
            )
        });
        let (better, remarks, statistics) = Default::default();
        let grade = Grade { mark: Mark::Partial, ply: 1, reply: None, better, remarks, proved, statistics };
        let mut marking = Marking { answer, expected, in_variation: false, grade };
        for index in 0..answer.len() {
            if let Some(mark) = self.judge(&mut marking, index) {
                return Grade { mark, ..marking.grade };
            }
            marking.grade.ply += 1;
        }
        let position = &marking.expected.positions[answer.len()];
        if position.turn() == Color::White {
            marking.grade.reply = marking.expected.moves.get(answer.len()).copied();
            match self.finishing(|this| this.within(position, 0)) {
                Ok(true) => (marking.grade.mark, marking.grade.reply) = (Mark::Correct, None),
                Ok(false) if marking.grade.reply.is_some() => {}
                _ => marking.grade.mark = Mark::Undecided,
            }
        }
        marking.grade
    }

    fn grading_length(&self) -> Length {
        if self.session.supervisor.options.length == Length::Exact { Length::Exact } else { Length::Auto }
    }

    /// Judges the move at `index`, given that all before it are accepted. `None` accepts it.
    fn judge(&mut self, marking: &mut Marking, index: usize) -> Option<Mark> {
        let (mv, position) = (marking.answer[index], marking.expected.positions[index].clone());
        if marking.expected.moves.get(index) == Some(&mv) {
            return None;
        }
        if !position.is_legal(mv) {
            return Some(Mark::Wrong(Mistake::Illegal));
        }
        let (after, attacking) = (position.after(mv), position.turn() == Color::Black);
        if attacking && !after.in_check() {
            return Some(Mark::Wrong(Mistake::NoCheck));
        }
        let mut solution = self.prove(&after);
        self.polish(&after, &mut solution, self.grading_length());
        match solution.verdict {
            Verdict::NoMate if attacking => {
                marking.grade.reply = solution.line.first().copied();
                return Some(Mark::Wrong(Mistake::Escapes));
            }
            Verdict::NoMate | Verdict::Unknown => return Some(Mark::Undecided),
            Verdict::Mate => marking.grade.proved &= solution.proved,
        }
        let line = [vec![mv], solution.line].concat();
        let wanted = marking.expected.moves[index..].to_vec();
        let verdict = match attacking {
            true if marking.in_variation && line.len() > wanted.len() => Err(Mistake::SlowMate),
            true if marking.in_variation || wanted.is_empty() => Ok(None),
            true => Ok(Some(self.liberty(&marking.expected, index, mv))),
            // The position is mate already, and the answer plays out a futile block.
            false if wanted.is_empty() => Ok(None),
            false => self.judge_defence(marking, index, &line),
        };
        let mut line = line;
        match verdict {
            Err(mistake) => {
                marking.grade.better = wanted;
                return Some(Mark::Wrong(mistake));
            }
            Ok(Some(remark)) => {
                // After a dual the rest of the main line is still expected.
                if remark.kind == FindingKind::Dual {
                    line.clone_from(&remark.line);
                }
                marking.grade.remarks.push(Finding { line: line.clone(), ..remark });
            }
            Ok(None) => {}
        }
        marking.expected =
            MainLine::new(&marking.expected.positions[0], [&marking.answer[..index], &line].concat());
        None
    }

    /// The kind of a mating check that leaves the main line.
    fn liberty(&mut self, main: &MainLine, index: usize, check: Move) -> Finding {
        let mut alternative = Alternative::new(index, check, None);
        self.in_rounds(self.effort(Length::Auto), |this| {
            this.examine(main, &mut alternative).map(|()| alternative.is_settled())
        });
        alternative.finding.unwrap_or(Finding::new(FindingKind::Yozume, index + 1, Vec::new()))
    }

    /// Judges a defence other than the expected one, whose best line is `line`.
    fn judge_defence(
        &mut self,
        marking: &mut Marking,
        index: usize,
        line: &[Move],
    ) -> Result<Option<Finding>, Mistake> {
        let Marking { expected, answer, .. } = marking;
        let (position, wanted) = (&expected.positions[index], expected.moves.len() - index);
        let mut futile = false;
        marking.grade.proved &= self.in_rounds(self.effort(Length::Auto), |this| {
            let certain;
            (futile, certain) = this.certify(|this| this.is_futile_move(position, line[0]))?;
            Ok(certain)
        });
        let empties = position.after_line(line).hand(Color::Black).is_empty();
        let leaves_more = !empties && expected.positions[expected.moves.len()].hand(Color::Black).is_empty();
        let outlasts = line.len() > wanted && !(leaves_more && self.convention == Convention::Classical);
        if !futile && (outlasts || line.len() == wanted && !leaves_more) {
            marking.in_variation = true;
            let kind = if outlasts { FindingKind::Henchou } else { FindingKind::Hendou };
            return Ok(Some(Finding::new(kind, index + 1, Vec::new())));
        }
        // The classic slip: a short variation looks like the main line because its mate is missed.
        Err(if !futile && answer.len() - index > line.len() {
            Mistake::SlowMate
        } else {
            Mistake::NotLongestDefence
        })
    }

    fn is_futile_move(&mut self, position: &Position, mv: Move) -> Flow<bool> {
        let mut replies = Replies::new(position, self.convention);
        for index in 0..replies.list.len() {
            if replies.list[index].mv == mv {
                return self.is_futile(&mut replies, index, Self::LONGEST_DEFENCE);
            }
            // The standard for a block needs the nearer replies in the table.
            if !matches!(self.ask(&replies.list[index].after, Bound::NONE, self.budget)?, Answer::Mate(..)) {
                self.doubt();
            }
        }
        Ok(false)
    }
}
