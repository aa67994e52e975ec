//! Judging an answer's moves one by one.
//!
//! Any check that mates is accepted, since a cook is the composer's fault and not the solver's. A
//! defence must be one that the composer may have meant.

use crate::search::Plies;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{ANY_LENGTH, Oracle, Replies, Truth};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::options::{Convention, Length};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::FindingKind;
use crate::tsume::result::Mistake;
use crate::tsume::soundness::kinds;

/// What becomes of one move, or of them all.
pub(super) enum Ruling {
    /// With the line that the answer is now following, if it follows one.
    Accepted(Option<MainLine>),
    /// With the right line from there on, for a defence or a slow mate.
    Wrong(Mistake, Vec<Move>),
    Open,
}

/// Judges the moves of `answer`, which are checks and legal replies, up to the first that is not
/// accepted. Gives its index too. The moves of `model` are right without further proof.
pub(super) fn judge(
    finder: &mut Finder,
    answer: &MainLine,
    model: Option<&MainLine>,
) -> Flow<(usize, Ruling)> {
    let mut expected = None::<MainLine>;
    let mut in_variation = false;
    for (index, position) in answer.positions.iter().enumerate() {
        if expected.is_none()
            && let Some(model) = model
            && let Some(at) = model.positions.iter().position(|own| own == position)
        {
            expected = Some(answer.continued(index, &model.moves[at..]));
            in_variation = false;
        }
        let Some(mv) = answer.moves.get(index) else { break };
        if expected.as_ref().is_some_and(|line| line.moves.get(index) == Some(mv)) {
            continue;
        }
        let left = expected.take().filter(|line| line.left(index) > 0);
        let ruling = match position.turn() {
            Color::Black => judge_check(finder, answer, index, left.as_ref(), in_variation)?,
            Color::White => judge_defence(finder, answer, index, left.as_ref())?,
        };
        let Ruling::Accepted(line) = ruling else { return Ok((index, ruling)) };
        expected = line;
        in_variation |= left.is_some() && position.turn() == Color::White;
    }
    Ok((answer.moves.len(), Ruling::Accepted(expected)))
}

fn judge_check(
    finder: &mut Finder,
    answer: &MainLine,
    index: usize,
    expected: Option<&MainLine>,
    in_variation: bool,
) -> Flow<Ruling> {
    let check = answer.moves[index];
    let after = &answer.positions[index + 1];
    let following =
        |rest: Option<Vec<Move>>| Ruling::Accepted(rest.map(|rest| answer.continued(index + 1, &rest)));
    match finder.oracle.mates(after)? {
        Truth::Yes(_) => {}
        Truth::No(_) => return Ok(Ruling::Wrong(Mistake::Escapes, Vec::new())),
        Truth::Open => return Ok(Ruling::Open),
    }
    if let Some(expected) = expected {
        // After a dual, the same defences are still expected.
        match kinds::copy(finder.oracle, expected, index, check)? {
            (Truth::Yes(_), found) => return Ok(following(found.rest)),
            (Truth::Open, _) => return Ok(Ruling::Open),
            (Truth::No(_), _) => {}
        }
    }
    if !in_variation {
        return Ok(following(None));
    }
    // The composer need not prevent a slow mate in a variation, so there it is the solver's mistake.
    let Some(best) = finder.proved_line(&answer.positions[index])? else { return Ok(Ruling::Open) };
    Ok(match finder.oracle.within(after, best.bound - 1)? {
        Truth::Yes(_) => following(None),
        Truth::Open => Ruling::Open,
        Truth::No(_) => {
            match kinds::classify(finder, &answer.continued(index, &best.moves()), index, check)? {
                Some(found) if found.kind == FindingKind::Yozume => {
                    Ruling::Wrong(Mistake::SlowMate, best.moves())
                }
                Some(found) => following(found.rest),
                None => Ruling::Open,
            }
        }
    })
}

/// Whether `mv` is an unproved reply from an earlier grade, and nothing more exact is asked for.
pub(super) fn is_taken_on_trust(finder: &mut Finder, position: &Position, mv: Move) -> bool {
    finder.prover().options().length != Length::Exact && finder.lines.plan.played_on_trust(position, mv)
}

fn judge_defence(
    finder: &mut Finder,
    answer: &MainLine,
    index: usize,
    expected: Option<&MainLine>,
) -> Flow<Ruling> {
    let position = &answer.positions[index];
    let after = &answer.positions[index + 1];
    if is_taken_on_trust(finder, position, answer.moves[index]) {
        return Ok(Ruling::Accepted(None));
    }
    let mut replies = finder.oracle.replies(position);
    let Some(played) = replies.index_of(answer.moves[index]) else { return Ok(Ruling::Open) };
    let convention = finder.prover().options().convention;
    let is_classical = convention == Convention::Classical;
    // An answer may play out a futile block once the position is mate.
    let is_forced = Truth::of(replies.list.len() == 1).or_else(|| finder.oracle.within(position, 0))?;
    let is_plainly_right = is_forced.or_else(|| Ok(!finder.oracle.mates(after)?))?.or_else(|| {
        Truth::of(!is_classical).and_then(|| outlasts_the_rest(finder.oracle, &mut replies, played))
    })?;
    if is_plainly_right.is_yes() {
        return Ok(Ruling::Accepted(None));
    }
    let Some(own) = finder.proved_line(after)? else { return Ok(Ruling::Open) };
    let is_real = !replies.is_futile(finder.oracle, played, ANY_LENGTH)?;
    let length = own.plies + 1;
    let empties = own.kept() == 0;
    let is_as_good = empties || convention == Convention::Game;
    let matches_expected = expected.is_some_and(|expected| {
        let leaves_more = !is_as_good && expected.leftover().is_empty();
        length >= expected.left(index) && !(leaves_more && (is_classical || length == expected.left(index)))
    });
    let mut better = expected.map(|expected| expected.moves[index..].to_vec());
    let is_long_enough = Truth::of(matches_expected).or_else(|| {
        if finder.oracle.mates(position)?.is_no() {
            return Ok(Truth::NO);
        }
        let Some(best) = finder.proved_line(position)? else { return Ok(Truth::Open) };
        better.get_or_insert_with(|| best.moves());
        let is_equal = length == best.plies && (is_as_good || best.kept() > 0);
        Ok(Truth::of(is_equal || length + 2 == best.plies && empties && best.kept() > 0))
    })?;
    // The classic slip: a short variation looks like the main line because its mate is missed.
    let is_slow = is_real.is_yes() && answer.left(index) > length;
    Ok(match is_real.and(is_long_enough).or(is_forced) {
        Truth::Yes(_) => Ruling::Accepted(None),
        Truth::No(_) if !is_real.is_open() => {
            let better = match better {
                None => finder.proved_line(position)?.map(|best| best.moves()),
                known => known,
            };
            let mistake = if is_slow { Mistake::SlowMate } else { Mistake::NotLongestDefence };
            Ruling::Wrong(mistake, better.unwrap_or_default())
        }
        _ => Ruling::Open,
    })
}

/// Whether the reply `played` is proved to last longer than any other. That takes no exact length
/// of it, so it is often far cheaper than the best line. Anything but a yes proves nothing.
fn outlasts_the_rest(oracle: &mut Oracle, replies: &mut Replies, played: usize) -> Flow<Truth> {
    let mut longest = 0;
    for index in (0..replies.list.len()).filter(|&index| index != played) {
        let is_futile = oracle.attempt(|oracle| replies.is_futile(oracle, index, ANY_LENGTH))?;
        if is_futile.is_some_and(Truth::is_yes) {
            continue;
        }
        match shortest_so_far(oracle, &replies.list[index].after)? {
            Some(plies) => longest = longest.max(plies + 1),
            None => return Ok(Truth::Open),
        }
    }
    let lasts = oracle.attempt(|oracle| replies.lasts(oracle, played, longest + 2, ANY_LENGTH))?;
    Ok(lasts.unwrap_or(Truth::Open))
}

/// An upper bound on the length, as low as the allowance brings it.
fn shortest_so_far(oracle: &mut Oracle, position: &Position) -> Flow<Option<Plies>> {
    let ceiling = |oracle: &Oracle| Some(oracle.ceiling(position).plies).filter(|&plies| plies < ANY_LENGTH);
    if oracle.mates(position)?.is_yes()
        && let Some(plies) = ceiling(oracle)
    {
        oracle.attempt(|oracle| oracle.shortest(position, plies).map(drop))?;
    }
    Ok(ceiling(oracle))
}
