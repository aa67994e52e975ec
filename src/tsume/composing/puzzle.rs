//! Making a proper problem of a mate in a game.
//!
//! The attacker loses its king and its spare pieces, the defender gets the rest, and pieces leave the
//! board as long as the problem stays sound. If that fails, the same is tried two plies later.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::changes::{changed, is_playable, merits, of_one_piece, unjudged};
use super::queue::{Family, TrialQueue};
use super::trial::{self, Given, Standing, Trial};
use crate::shogi::{Color, Kind, Move, Position, Square};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::options::Cooks;
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::{Change, FindingKind, Merits, Status, Variant};
use crate::tsume::soundness::survey::{Criteria, Survey};

/// How often the spare pieces are taken away, each time for a new line.
const MOST_STRIPPINGS: usize = 4;

/// The problem for the mate `line` from `start`, with one of these `lengths`, if one is found.
pub(in crate::tsume) fn compose(
    finder: &mut Finder,
    start: &Position,
    line: &[Move],
    lengths: &RangeInclusive<usize>,
) -> Option<Variant> {
    let finder = &mut finder.longest();
    let mut work = unjudged(as_problem(start, start.hand(Color::Black).iter())?, line.to_vec());
    loop {
        if let Some(solved) = without_spare_pieces(finder, &work.position) {
            work = solved;
            // Each length gets half of what is left of the limits, so that the shortest still has some.
            let per_cent = 100 - (100 - finder.prover().per_cent_spent()) / 2;
            if lengths.contains(&work.line.len())
                && is_playable(&work)
                && let Ok(Some(problem)) =
                    finder.until_per_cent(per_cent, |finder| polished(finder, work.clone()))
            {
                let tries = tempting_tries(finder.oracle, &problem.position);
                let merits = Merits { tries, ..merits(&problem, problem.line.len()) };
                return Some(Variant { merits, ..problem });
            }
        }
        let is_over = work.line.len() < 2 + lengths.start().max(&1) || finder.prover().tick().is_err();
        if is_over || work.position.first_breach(Color::Black, &work.line[..2]).is_some() {
            return None;
        }
        work = unjudged(work.position.after_line(&work.line[..2]), work.line[2..].to_vec());
    }
}

/// How many first checks are proved to fail, though some defence to them is soon mated.
fn tempting_tries(oracle: &mut Oracle, start: &Position) -> usize {
    let mut open = start.all_checks().to_vec();
    let mut count = 0;
    oracle.in_rounds(schedule().small_effort, |oracle| {
        for at in (0..open.len()).rev() {
            let after = start.after(open[at]);
            let is_tempting = (!oracle.mates(&after)?).and_then(|| trial::tempts(oracle, &after))?;
            count += usize::from(is_tempting.is_yes());
            if !is_tempting.is_open() {
                open.remove(at);
            }
        }
        Ok(open.is_empty())
    });
    count
}

/// `position` without the attacker's king, with the attacker holding `hand` and the defender the rest.
fn as_problem(position: &Position, hand: impl Iterator<Item = (Kind, u32)>) -> Option<Position> {
    let mut setup = position.setup();
    position.king(Color::Black).map(|king| setup.put(king, None));
    Color::BOTH.into_iter().for_each(|color| setup.clear_hand(color));
    hand.for_each(|(kind, count)| setup.give(Color::Black, kind, count));
    setup.give_rest(Color::White);
    setup.validate().ok()
}

/// `position` with its best line, and without the pieces in hand that this leaves over.
fn without_spare_pieces(finder: &mut Finder, position: &Position) -> Option<Variant> {
    let mut work = solved(finder, position)?;
    for _ in 0..MOST_STRIPPINGS {
        let left = work.position.after_line(&work.line).hand(Color::Black);
        let hand = work.position.hand(Color::Black).iter();
        let needed = hand.map(|(kind, count)| (kind, count.saturating_sub(left.count(kind))));
        let stripped = as_problem(&work.position, needed).filter(|it| *it != work.position);
        let next = stripped.or_else(|| without_idle_capture(&work));
        match next.and_then(|position| solved(finder, &position)) {
            Some(next) => work = next,
            None => break,
        }
    }
    Some(work)
}

/// The position without a defender's piece that the attacker takes on its first square and never drops.
fn without_idle_capture(work: &Variant) -> Option<Position> {
    let left = work.position.after_line(&work.line).hand(Color::Black);
    let removal = work.line.iter().step_by(2).find_map(|check| {
        let piece = work.position.piece_at(check.to())?;
        (piece.0 == Color::White && left.has(piece.1)).then_some(Change::Remove(piece, check.to()))
    })?;
    Some(changed(work, removal, true)?.position)
}

fn solved(finder: &mut Finder, position: &Position) -> Option<Variant> {
    let mut line = None;
    finder.in_rounds(schedule().small_effort, |finder| {
        let mates = finder.oracle.seek_mate(position)?;
        let Some((best, grounds)) = finder.best_line(position)?.map(|it| it.with_grounds()) else {
            return Ok(mates.is_no());
        };
        line = Some(best.moves());
        Ok(grounds.is_proved())
    });
    Some(unjudged(position.clone(), line?))
}

/// The pieces that may leave, the farthest from the king first.
fn removals(position: &Position) -> Vec<Change> {
    let mut removals = of_one_piece(position);
    removals.retain(|change| matches!(change, Change::Remove(..)));
    let distance = |square: Square| position.defending_king().distance(square);
    removals.sort_by_key(|change| Reverse(change.squares().map(distance).max()));
    removals
}

/// A sound problem with the line of `work`, from which no piece can be taken.
fn polished(finder: &mut Finder, mut work: Variant) -> Flow<Option<Variant>> {
    // The attacker's idle pieces make most of the cooks.
    for removal in removals(&work.position) {
        if let Change::Remove((Color::Black, _), _) = removal
            && let Some(fewer) = changed(&work, removal, true).filter(is_playable)
            && stands(finder, &fewer)?
        {
            work = fewer;
        }
    }
    work = judged(finder, work)?;
    if work.status == Status::Unsound {
        let Some(repaired) = repaired(finder, &work)? else { return Ok(None) };
        work = repaired;
    }
    let mut is_bare = false;
    while work.status == Status::Sound && !is_bare {
        is_bare = true;
        let mut is_open = false;
        for removal in removals(&work.position) {
            let Some(fewer) = changed(&work, removal, true).filter(is_playable) else { continue };
            let fewer = judged(finder, fewer)?;
            is_open |= fewer.status == Status::Undecided;
            if fewer.status == Status::Sound {
                work = fewer;
                is_bare = false;
            }
        }
        // The problem is promised to have no needless piece, and that is not proved while a removal is open.
        if is_bare && is_open {
            return Ok(None);
        }
    }
    Ok(is_bare.then_some(work))
}

/// Whether the line is proved to mate, with no defence that outlasts it.
fn stands(finder: &mut Finder, work: &Variant) -> Flow<bool> {
    let main = MainLine::new(&work.position, work.line.clone());
    let length = main.left(0);
    let mut survey = Survey::new(main, Criteria { stated: None, cooks: Cooks::Any });
    finder.prover().begin_round(schedule().first_budget);
    let in_time = |finder: &mut Finder| {
        Ok(finder.attempt(|finder| finder.oracle.within(&work.position, length))?.unwrap_or(Truth::Open))
    };
    Ok(trial::stands(finder, &mut survey)?.and_then(|| in_time(finder))?.is_yes() && !survey.is_faulty())
}

fn given(work: &Variant) -> Given {
    Given { root: work.position.clone(), plies: work.line.len(), findings: Vec::new(), needs_gain: false }
}

fn judged(finder: &mut Finder, work: Variant) -> Flow<Variant> {
    let given = given(&work);
    let mut trial = Trial::new(work, Vec::new());
    while trial.next_cost() < schedule().small_effort
        && matches!(trial.round(finder, &given)?, Standing::Open | Standing::LooksCooked)
    {}
    Ok(trial.work)
}

/// The first sound change of one piece that a small effort finds.
fn repaired(finder: &mut Finder, work: &Variant) -> Flow<Option<Variant>> {
    let given = given(work);
    let cooks = work.findings.iter().filter(|it| it.kind == FindingKind::Yozume);
    let family = Family {
        works: of_one_piece(&work.position).into_iter().filter_map(|it| changed(work, it, true)).collect(),
        suspects: cooks.map(|cook| (cook.ply - 1, cook.line[0])).collect(),
        ..Family::default()
    };
    let mut queue = TrialQueue::default();
    queue.add(&given, family);
    let ends = finder.prover().nodes() + schedule().small_effort;
    while queue.sound.is_empty()
        && finder.prover().nodes() < ends
        && let Some(mut ticket) = queue.take(schedule().small_effort)
    {
        let standing = ticket.trial.round(finder, &given)?;
        queue.put_back(&given, ticket, Some(standing), finder.prover().statistics());
    }
    Ok(queue.sound.pop())
}
