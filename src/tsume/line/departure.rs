//! Where a given line leaves best play.

use super::finder::Finder;
use super::play::Line;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::prover::Flow;
use crate::tsume::solution::{Departure, Flaw};

/// Whether `moves`, played after `ply` plies, are a best line of `position`, whose own best line is
/// `best`. A no comes with the first move that is not.
pub(crate) fn is_best(
    finder: &mut Finder,
    position: &Position,
    best: &Line,
    moves: &[Move],
    ply: usize,
) -> Flow<(Truth, Option<Departure>)> {
    let departs = |flaw| Ok((Truth::NO, Some(Departure { ply: ply + 1, flaw })));
    let (mv, rest) = match (moves.first(), best.split()) {
        (None, None) => return Ok((Truth::YES, None)),
        (None, Some(_)) => return departs(Flaw::StopsShort),
        (Some(_), None) => return departs(Flaw::Futile),
        (Some(&mv), Some((first, rest))) => (mv, (mv == first).then_some(rest)),
    };
    let attacking = position.turn() == Color::Black;
    if !position.is_legal(mv) || attacking && !position.after(mv).in_check() {
        return departs(Flaw::NoCheck);
    }
    let after = position.after(mv);
    let step = finder.below(position, |finder| {
        let line = match rest {
            Some(rest) => rest.clone(),
            None => match judge(finder, position, best, mv)? {
                Ok(line) => line,
                Err(Some(flaw)) => return departs(flaw),
                Err(None) => return Ok((Truth::Open, None)),
            },
        };
        is_best(finder, &after, &line, &moves[1..], ply + 1)
    })?;
    Ok(step.map_or((Truth::Open, None), |(result, _)| result))
}

/// The best line after `mv`, if the move is as good as the first of `best`; or else its flaw, if
/// that is proved.
fn judge(
    finder: &mut Finder,
    position: &Position,
    best: &Line,
    mv: Move,
) -> Flow<Result<Line, Option<Flaw>>> {
    let (after, attacking) = (position.after(mv), position.turn() == Color::Black);
    let (keeps_pace, flaw) = if attacking {
        let in_time = finder.oracle.within(&after, best.bound - 1)?;
        let fails = in_time.is_no() && finder.oracle.mates(&after)?.is_no();
        (in_time, if fails { Flaw::Escapes } else { Flaw::Slower })
    } else {
        let mut replies = finder.oracle.replies(position);
        let Some(index) = replies.index_of(mv) else { return Ok(Err(Some(Flaw::NoCheck))) };
        let is_futile = replies.is_futile(&mut finder.oracle, index, best.bound)?.is_yes();
        let lasts = replies.lasts(&mut finder.oracle, index, best.plies, best.bound)?;
        (lasts, if is_futile { Flaw::Futile } else { Flaw::Shorter })
    };
    if !keeps_pace.is_yes() {
        return Ok(Err(keeps_pace.is_no().then_some(flaw)));
    }
    Ok(match finder.proved_line(&after)? {
        None => Err(None),
        Some(line) if line.kept() != best.kept() => {
            Err(Some(if attacking { Flaw::KeepsFewer } else { Flaw::LeavesMore }))
        }
        Some(line) if line.plies + 1 != best.plies => Err(Some(flaw)),
        Some(line) => Ok(line),
    })
}
