//! From an answer to its grade.

use rustc_hash::FxHashMap;

use super::moves::{self, Ruling};
use super::remarks::remarks;
use crate::shogi::{Breach, Color, Move, Position};
use crate::tsume::claims::{Answer, Claims};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::intentions::{LineFilter, intentions};
use crate::tsume::line::recorded::guide;
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::options::Length;
use crate::tsume::prover::{Budgeted, Flow, Prover, schedule};
use crate::tsume::result::{Grade, Mark, Mistake};
use crate::tsume::soundness::dual::are_twins;
use crate::tsume::soundness::floor::Floor;
use crate::tsume::soundness::recorded::{self, Replay};
use crate::tsume::soundness::tries::chase;
use crate::tsume::verify;

/// The most lines that an answer is held against, which bounds the memory.
const MOST_APPEALS: u64 = 1 << 16;

/// One reading of an answer, as far as the rules of play allow it.
struct Reading {
    line: MainLine,
    /// The rule that the next move breaks, if there is a next.
    foul: Option<Mistake>,
    /// The ply of a check that is undecided, and how far that is refuted.
    floor: (usize, Floor),
    grade: Grade,
}

impl Reading {
    /// It `breaks_off` if the answer goes on with a move that cannot be played at all.
    fn new(root: &Position, moves: &[Move], breaks_off: bool) -> Self {
        let breach = root.first_breach(Color::Black, moves).map(|(index, breach)| match breach {
            Breach::Illegal => (index, Mistake::Illegal),
            Breach::NoCheck => (index, Mistake::NoCheck),
        });
        let playable = &moves[..breach.map_or(moves.len(), |(index, _)| index)];
        let foul = fourth_repetition(root, playable).map(|index| (index, Mistake::Repetition)).or(breach);
        let line = MainLine::new(root, moves[..foul.map_or(moves.len(), |(index, _)| index)].to_vec());
        let foul = foul.map(|(_, foul)| foul).or(breaks_off.then_some(Mistake::Illegal));
        Self { line, foul, floor: Default::default(), grade: Grade::new(moves) }
    }

    /// Works one round on it.
    fn mark(&mut self, finder: &mut Finder, recorded: Option<&MainLine>) -> Flow<()> {
        let (mut index, mut ruling) = moves::judge(finder, &self.line, recorded)?;
        if matches!(ruling, Ruling::Wrong(Mistake::NotLongestDefence | Mistake::SlowMate, _)) {
            (index, ruling) = appeal(finder, &self.line, (index, ruling))?;
        }
        let grade = &mut self.grade;
        let end = &self.line.positions[self.line.moves.len()];
        grade.ply = index + 1;
        grade.mark = match (ruling, self.foul) {
            (Ruling::Open, _) => Mark::Undecided,
            (Ruling::Wrong(mistake, better), _) => {
                grade.better = better;
                Mark::Wrong(mistake)
            }
            (Ruling::Accepted(_), Some(foul)) => Mark::Wrong(foul),
            (Ruling::Accepted(_), None) if end.turn() == Color::Black => Mark::Partial,
            (Ruling::Accepted(expected), None) => {
                grade.reply = expected.and_then(|line| line.moves.get(index).copied());
                match finder.oracle.within(end, 0)? {
                    Truth::Yes(_) => Mark::Correct,
                    Truth::No(_) => Mark::Partial,
                    Truth::Open => Mark::Undecided,
                }
            }
        };
        Ok(())
    }

    /// The position after the check that is undecided, unless it is known to be a mate.
    fn after_open_check(&self, prover: &mut Prover) -> Option<&Position> {
        let after = self.line.positions.get(self.grade.ply).filter(|it| it.turn() == Color::White)?;
        (self.grade.mark == Mark::Undecided && prover.known_proof(after).is_none()).then_some(after)
    }

    fn refute_by_length(&mut self, oracle: &mut Oracle) -> Flow<()> {
        let Some(after) = self.after_open_check(oracle.prover()).cloned() else { return Ok(()) };
        if self.floor.0 != self.grade.ply {
            self.floor = (self.grade.ply, Floor::default());
        }
        let allowance = schedule().side_part(oracle.prover().budget());
        let raise = |oracle: &mut Oracle| {
            while self.floor.1.may_rise(oracle.prover()) {
                self.floor.1.raise(oracle, &after)?;
            }
            Ok(())
        };
        oracle.attempt_within(allowance, raise).map(drop)
    }

    /// More is better for the solver.
    fn merit(&self) -> (u8, usize) {
        let rank =
            [Mark::Undecided, Mark::Partial, Mark::Correct].iter().position(|&mark| mark == self.grade.mark);
        (rank.map_or(0, |rank| rank as u8 + 1), self.grade.ply)
    }

    /// Adds the defender's reply and the remarks, as far as a few rounds find them.
    fn explain(&mut self, finder: &mut Finder, recorded: Option<&MainLine>) {
        let Self { line, grade, .. } = self;
        let accepted = (grade.ply - 1).min(line.moves.len());
        let follows_record = recorded.is_some_and(|main| main.moves.starts_with(&line.moves[..accepted]));
        let awaits_reply = line.positions[accepted].turn() == Color::White && grade.reply.is_none();
        let mut needs_reply = grade.mark == Mark::Partial && awaits_reply;
        let mut needs_remarks = accepted > 0 && !follows_record;
        let end = &line.positions[accepted];
        let is_exact = finder.prover().options().length == Length::Exact;
        let mut steps = line.positions.iter().zip(&line.moves[..accepted]);
        let mut is_on_trust = steps.any(|(position, &mv)| moves::is_taken_on_trust(finder, position, mv));
        if needs_reply
            && !is_exact
            && let Some(planned) = finder.lines.plan.play(end)
        {
            grade.reply = Some(planned.defence);
            needs_reply = false;
            is_on_trust |= !planned.is_proved;
        }
        // A remark needs the proved best line. If Kanju has played a defence that it could not prove to be
        // the best, that line is out of reach, so it is not sought again at every move.
        needs_remarks &= !is_on_trust;
        finder.in_rounds(u64::MAX, |finder| {
            if grade.mark == Mark::Wrong(Mistake::Escapes) && grade.reply.is_none() {
                grade.reply = finder.oracle.escape(&line.positions[accepted + 1])?;
            }
            if needs_reply && let Some(found) = finder.best_line(end)? {
                let (best, grounds) = found.with_grounds();
                finder.lines.plan.adopt(end, &best.moves(), grounds.is_proved());
                grade.reply = best.split().map(|(reply, _)| reply);
                needs_reply = !grounds.is_proved();
            }
            if needs_remarks
                && let Some(found) = finder.attempt(|finder| remarks(finder, line, accepted, recorded))?
            {
                let grounds;
                (grade.remarks, grounds) = found.with_grounds();
                needs_remarks = !grounds.is_proved();
            }
            let is_last = match finder.prover().options().length {
                Length::Any => true,
                Length::Auto => finder.prover().is_last_for_extras(),
                Length::Exact => false,
            };
            let lacks_reply =
                grade.reply.is_none() && (needs_reply || grade.mark == Mark::Wrong(Mistake::Escapes));
            Ok(!lacks_reply && (is_last || !needs_reply && !needs_remarks))
        });
        if grade.mark == Mark::Partial && awaits_reply {
            finder.lines.plan.play(end);
        }
        grade.proved = !needs_reply && !is_on_trust;
    }

    /// Plays on after the refutation of a check, as a report does after a try. The mark does not rest on
    /// that, so it gets little effort, and the line is the refutation alone if that runs out.
    fn show_escape(&mut self, oracle: &mut Oracle) {
        let grade = &mut self.grade;
        let (Mark::Wrong(Mistake::Escapes), Some(reply)) = (grade.mark, grade.reply) else { return };
        let escaped = self.line.positions[grade.ply].after(reply);
        grade.escape = vec![reply];
        oracle.in_rounds(schedule().small_effort, |oracle| {
            grade.escape.extend(chase(oracle, escaped.clone())?.0);
            Ok(true)
        });
    }

    /// Whether the checker confirms that each accepted check mates, and that a refuted one does not.
    fn passes(&self, prover: &mut Prover) -> bool {
        let accepted = (self.grade.ply - 1).min(self.line.moves.len());
        let checked = self.line.positions[1..=accepted].iter().rev().filter(|it| it.turn() == Color::White);
        verify::mates_pass(prover, checked)
            && (self.grade.mark != Mark::Wrong(Mistake::Escapes)
                || verify::escape_passes(prover, &self.line.positions[accepted + 1]))
    }
}

/// The index of the move that brings a position about for the fourth time.
fn fourth_repetition(root: &Position, moves: &[Move]) -> Option<usize> {
    let mut position = root.clone();
    let mut visits = FxHashMap::from_iter([(root.id(), 1)]);
    moves.iter().position(|&mv| {
        position = position.after(mv);
        *visits.entry(position.id()).and_modify(|count| *count += 1).or_insert(1) == 4
    })
}

/// Lets through the lines whose defences are made by the same pieces as an answer's.
struct SameDefences<'a>(&'a [Move]);

impl LineFilter for SameDefences<'_> {
    fn allows(&self, before: &[Move], position: &Position, mv: Move) -> bool {
        position.turn() == Color::Black
            || self.0.get(before.len()).is_none_or(|own| own.origin() == mv.origin())
    }
}

/// After a dual, a defence may fall short and yet be right, because it is the main line's. So before
/// such an answer is called wrong, it is judged against every line that the composer may have meant.
fn appeal(finder: &mut Finder, answer: &MainLine, (index, ruling): (usize, Ruling)) -> Flow<(usize, Ruling)> {
    let turns = answer
        .positions
        .iter()
        .zip(&answer.moves[..index])
        .filter(|(position, _)| position.turn() == Color::Black);
    let twins = turns.flat_map(|(position, &played)| {
        let others = position.all_checks().into_iter().filter(move |&check| check != played);
        others
            .filter(move |&check| are_twins(position, played, check, false))
            .map(|check| position.after(check))
    });
    if Truth::any(twins, |after| finder.oracle.mates(&after))?.is_no() {
        return Ok((index, ruling));
    }
    let root = &answer.positions[0];
    let most = (finder.prover().budget() / schedule().quick_look).min(MOST_APPEALS) as usize;
    let Some(best) = finder.longest().proved_line(root)? else {
        return Ok((index, Ruling::Open));
    };
    let found = intentions(&mut finder.longest(), root, &best, &SameDefences(&answer.moves), most)?;
    let (lines, grounds) = found.with_grounds();
    let mut latest = (index, ruling);
    let mut is_open = !grounds.is_proved() || lines.len() == most;
    for line in lines.into_iter().chain((best.kept() > 0).then(|| best.moves())) {
        match moves::judge(finder, answer, Some(&MainLine::new(root, line)))? {
            accepted @ (_, Ruling::Accepted(_)) => return Ok(accepted),
            (_, Ruling::Open) => is_open = true,
            wrong if wrong.0 > latest.0 => latest = wrong,
            _ => {}
        }
    }
    Ok(if is_open { (latest.0, Ruling::Open) } else { latest })
}

/// Grades the reading of an answer that fares best.
pub(crate) fn grade(finder: &mut Finder, root: &Position, claims: &Claims, answer: &Answer) -> Grade {
    let finder = &mut finder.minding_leftovers();
    let breaks_off = answer.illegal_move.is_some();
    let mut readings: Vec<_> =
        answer.readings.iter().map(|moves| Reading::new(root, moves, breaks_off)).collect();
    let replay = recorded::replay(finder, root, claims);
    let mut recorded = if let Replay::Mate(lines) = &replay { lines.first() } else { None };
    let lines = recorded.into_iter().chain(readings.first().map(|reading| &reading.line));
    let mut guides: Vec<_> = lines.map(guide).collect();
    let is_exact = finder.prover().options().length == Length::Exact;
    let effort = if is_exact { u64::MAX } else { finder.prover().effort_within_limits() };
    finder.in_rounds(effort, |finder| {
        guides.iter_mut().try_for_each(|guide| finder.prover().follow(guide))?;
        // A recorded solution is right only if the problem has a mate.
        match if recorded.is_some() { finder.oracle.mates(root)? } else { Truth::NO } {
            _ if matches!(replay, Replay::Undecided) => return Ok(true),
            Truth::Open => return Ok(false),
            Truth::No(_) => recorded = None,
            Truth::Yes(_) => {}
        }
        for reading in readings.iter_mut().filter(|reading| reading.grade.mark == Mark::Undecided) {
            reading.mark(finder, recorded)?;
            if reading.grade.mark == Mark::Correct {
                return Ok(true);
            }
            reading.refute_by_length(finder.oracle)?;
        }
        Ok(readings.iter().all(|reading| reading.grade.mark != Mark::Undecided))
    });
    // A reading that is still open might fare better than one that is merely right so far.
    let is_open = |reading: &Reading| reading.grade.mark == Mark::Undecided && reading.foul.is_none();
    let may_be_correct = readings.iter().any(is_open);
    readings.retain(|reading| !may_be_correct || reading.grade.mark != Mark::Partial);
    for reading in &mut readings {
        // Whatever came before a foul, the answer is wrong.
        if let (Mark::Undecided, Some(foul)) = (reading.grade.mark, reading.foul) {
            reading.grade.mark = Mark::Wrong(foul);
            reading.grade.ply = reading.line.moves.len() + 1;
        }
    }
    let Some(mut best) = readings.into_iter().rev().max_by_key(Reading::merit) else {
        return Grade::new(&[]);
    };
    if best.grade.mark != Mark::Undecided {
        if best.passes(finder.prover()) {
            best.explain(finder, recorded);
            best.show_escape(finder.oracle);
        } else {
            best.grade = Grade::new(&best.grade.moves);
        }
    }
    let (ply, floor) = best.floor;
    let after = best.after_open_check(finder.prover()).filter(|_| ply == best.grade.ply);
    let open = after.map(|after| floor.open(finder.prover(), ply, best.line.moves[ply - 1], after));
    let mut grade = Grade { open, ..best.grade };
    grade.verified =
        finder.prover().verified().filter(|&is_confirmed| !is_confirmed || grade.mark != Mark::Undecided);
    match grade.mark {
        Mark::Correct | Mark::Undecided => grade.reply = None,
        Mark::Partial if answer.is_whole => grade.mark = Mark::Wrong(Mistake::NotMate),
        Mark::Wrong(Mistake::Illegal) if grade.ply > grade.moves.len() => {
            grade.illegal_move.clone_from(&answer.illegal_move)
        }
        Mark::Partial | Mark::Wrong(_) => {}
    }
    grade
}
