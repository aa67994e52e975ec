//! Where a given line leaves best play.

use super::finder::Finder;
use super::play::Continuation;
use crate::search::Plies;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::Truth;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Departure, DepartureReason, Extent, Line};

/// What is known about a given line that ends in mate.
pub(crate) struct Weight {
    /// Whether no defence outlasts it.
    pub(crate) in_time: Truth,
    pub(crate) is_best: Truth,
}

impl Weight {
    /// Works on it within this round's allowances.
    pub(crate) fn of(finder: &mut Finder, start: &Position, moves: &[Move]) -> Flow<Self> {
        let in_time = finder.attempt(|finder| finder.oracle.within(start, moves.len() as Plies))?;
        let in_time = in_time.unwrap_or(Truth::Open);
        let is_best = match in_time {
            Truth::Yes(_) => finder.attempt(|finder| is_best_play(finder, start, moves))?,
            other => Some(other),
        };
        Ok(Self { in_time, is_best: is_best.unwrap_or(Truth::Open) })
    }

    pub(crate) fn line(&self, start: &Position, moves: &[Move]) -> Line {
        let extent = match (self.is_best, self.in_time) {
            (Truth::Yes(_), _) => Extent::Best,
            (_, Truth::Yes(_)) => Extent::Bounded,
            _ => Extent::Given,
        };
        Line::mating(start, moves.to_vec(), extent)
    }
}

/// Whether `moves` are a best line of `start`.
pub(crate) fn is_best_play(finder: &mut Finder, start: &Position, moves: &[Move]) -> Flow<Truth> {
    match finder.proved_line(start)? {
        Some(best) => Ok(is_best(finder, start, &best, moves, 0)?.0),
        None => Ok(Truth::Open),
    }
}

/// Of several readings of a solution, the index of the first that is best play, or else of the one
/// that keeps to it longest, and where that one leaves it. `None` while that is open.
pub(crate) fn best_reading<'m>(
    finder: &mut Finder,
    start: &Position,
    best: &Continuation,
    readings: impl IntoIterator<Item = &'m [Move]>,
) -> Flow<Option<(usize, Option<Departure>)>> {
    let mut latest = None::<(usize, Departure)>;
    let mut is_open = false;
    for (index, moves) in readings.into_iter().enumerate() {
        match is_best(finder, start, best, moves, 0)? {
            (Truth::Yes(_), _) => return Ok(Some((index, None))),
            (_, None) => is_open = true,
            (_, Some(departure)) if latest.is_none_or(|(_, other)| other.ply < departure.ply) => {
                latest = Some((index, departure));
            }
            _ => {}
        }
    }
    Ok(latest.filter(|_| !is_open).map(|(index, departure)| (index, Some(departure))))
}

/// Whether `moves`, played after `ply` plies, are a best line of `position`, whose own best line is
/// `best`. A no comes with the first move that is not.
pub(crate) fn is_best(
    finder: &mut Finder,
    position: &Position,
    best: &Continuation,
    moves: &[Move],
    ply: usize,
) -> Flow<(Truth, Option<Departure>)> {
    let departs = |reason| Ok((Truth::NO, Some(Departure { ply: ply + 1, reason })));
    let (mv, rest) = match (moves.first(), best.split()) {
        (None, None) => return Ok((Truth::YES, None)),
        (None, Some(_)) => return departs(DepartureReason::StopsShort),
        (Some(_), None) => return departs(DepartureReason::Futile),
        (Some(&mv), Some((first, rest))) => (mv, (mv == first).then_some(rest)),
    };
    if position.first_breach(Color::Black, &[mv]).is_some() {
        return departs(DepartureReason::NoCheck);
    }
    let after = position.after(mv);
    let step = finder.below(position, |finder| {
        let line = match rest {
            Some(rest) => rest.clone(),
            None => match judge(finder, position, best, mv)? {
                Ok(line) => line,
                Err(Some(reason)) => return departs(reason),
                Err(None) => return Ok((Truth::Open, None)),
            },
        };
        is_best(finder, &after, &line, &moves[1..], ply + 1)
    })?;
    Ok(step.map_or((Truth::Open, None), |(result, _)| result))
}

/// The best line after `mv`, if the move is as good as the first of `best`; or else its reason, if
/// that is proved.
fn judge(
    finder: &mut Finder,
    position: &Position,
    best: &Continuation,
    mv: Move,
) -> Flow<Result<Continuation, Option<DepartureReason>>> {
    let after = position.after(mv);
    let attacking = position.turn() == Color::Black;
    let (keeps_pace, reason) = if attacking {
        let in_time = finder.oracle.within(&after, best.bound - 1)?;
        let fails = in_time.is_no() && finder.oracle.mates(&after)?.is_no();
        (in_time, if fails { DepartureReason::Escapes } else { DepartureReason::Slower })
    } else {
        let mut replies = finder.oracle.replies(position);
        let Some(index) = replies.index_of(mv) else { return Ok(Err(Some(DepartureReason::NoCheck))) };
        let is_futile = replies.is_futile(finder.oracle, index, best.bound)?.is_yes();
        let lasts = replies.lasts(finder.oracle, index, best.plies, best.bound)?;
        (lasts, if is_futile { DepartureReason::Futile } else { DepartureReason::Shorter })
    };
    if !keeps_pace.is_yes() {
        return Ok(Err(keeps_pace.is_no().then_some(reason)));
    }
    Ok(match finder.proved_line(&after)? {
        None => Err(None),
        Some(line) if line.kept() != best.kept() && finder.minds_leftovers() => {
            Err(Some(if attacking { DepartureReason::KeepsFewer } else { DepartureReason::LeavesMore }))
        }
        Some(line) if line.plies + 1 != best.plies => Err(Some(reason)),
        Some(line) => Ok(line),
    })
}
