//! Making a proper problem of a mate in a game.
//!
//! The attacker loses its king and its spare pieces, the defender gets the rest, and pieces leave the
//! board as long as the problem stays sound. It may begin at any of the attacker's turns, and the turns
//! are tried in the order of their scores.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::changes::{changed, is_playable, of_one_piece, unjudged};
use super::queue::{Family, TrialQueue};
use super::spare::{with_rest_for_defender, without_spare_pieces};
use super::trial::{self, Given, Standing, Trial};
use super::trim::{removals, survey_of};
use super::{rank, stands, taste};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, MainLine, shorten};
use crate::tsume::options::Length;
use crate::tsume::prover::{Budgeted, Flow, schedule};
use crate::tsume::result::{Bounds, Change, FindingKind, Line, Mate, Status, Variant};
use crate::tsume::theme::{Theme, ThemeFilter};

/// The problem for the mate `line` from `start`, with one of these `lengths` and these `themes`, if one is found.
pub(in crate::tsume) fn compose(
    finder: &mut Finder,
    start: &Position,
    line: &[Move],
    lengths: &RangeInclusive<usize>,
    themes: &ThemeFilter,
) -> Option<Variant> {
    let finder = &mut finder.longest();
    // Each step gets half of what is left of the limits, so that the last still has some.
    let half = |finder: &mut Finder| 100 - (100 - finder.prover().per_cent_spent()) / 2;
    let mut works = beginnings(finder, start, line, lengths);
    // The diagram is still the game's, so only the themes of the moves can be told yet.
    let mut of_moves = themes.clone();
    for named in [&mut of_moves.with, &mut of_moves.without] {
        named.retain(|&theme| !theme.is_of_diagram() && theme != Theme::Seiryo);
    }
    works.retain(|work| rank::unmet(work, &of_moves) == 0);
    works.iter_mut().for_each(|work| taste::appraise(work, usize::MAX));
    // A mate in 1 has nothing to lose points for, but is a problem only as a last resort.
    works.sort_by_key(|work| (work.line.len() == 1, Reverse(work.merits.score)));
    works.into_iter().find_map(|work| {
        let per_cent = half(finder);
        let problem = finder.until_per_cent(per_cent, |finder| polished(finder, work)).ok()??;
        Some(appraised(finder, problem)).filter(|problem| rank::unmet(problem, themes) == 0)
    })
}

/// The works of these `lengths` that begin at each of the attacker's turns, with nothing left over.
fn beginnings(
    finder: &mut Finder,
    start: &Position,
    line: &[Move],
    lengths: &RangeInclusive<usize>,
) -> Vec<Variant> {
    let mut setup = start.setup();
    start.king(Color::Black).map(|king| setup.put(king, None));
    let mut next = with_rest_for_defender(setup).map(|position| unjudged(position, line.to_vec()));
    let mut works = Vec::new();
    while let Some(mut work) = next.take() {
        let solved = finder
            .until_per_cent(50, |finder| without_spare_pieces(&work.position, |it| best_line(finder, it)));
        if let Some(solved) = solved {
            work = solved;
            works.extend(Some(work.clone()).filter(|it| lengths.contains(&it.line.len()) && is_playable(it)));
        }
        let is_over = work.line.len() < 2 + lengths.start().max(&1) || finder.prover().tick().is_err();
        if !is_over && work.position.first_breach(Color::Black, &work.line[..2]).is_none() {
            next = Some(unjudged(work.position.after_line(&work.line[..2]), work.line[2..].to_vec()));
        }
    }
    works
}

/// `problem` with its tries, its themes and its score.
fn appraised(finder: &mut Finder, mut problem: Variant) -> Variant {
    problem.merits.tries = tempting_tries(finder.oracle, &problem.position);
    let main = MainLine::new(&problem.position, problem.line.clone());
    problem.themes = Some(taste::themes(finder.oracle, &main));
    taste::appraise(&mut problem, usize::MAX);
    Variant { rank: rank::by_score(&problem), ..problem }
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

/// The best line that a small effort finds.
fn best_line(finder: &mut Finder, position: &Position) -> Option<Vec<Move>> {
    finder.with_effort(schedule().small_effort, |finder| {
        finder.in_rounds(u64::MAX, |finder| Ok(!finder.oracle.seek_mate(position)?.is_open()));
        let at_most = finder.prover().known_proof(position)?.strict as usize;
        let mut mate = Mate { line: Line::unfinished(), bounds: Bounds { at_least: 0, at_most } };
        shorten::find_best_line(finder, position, &mut mate, None, Length::Auto);
        mate.line.is_bounded().then(|| mate.line.to_vec())
    })
}

/// A sound problem with the line of `work`, from which no piece can be taken.
fn polished(finder: &mut Finder, mut work: Variant) -> Flow<Option<Variant>> {
    // The attacker's idle pieces make most of the cooks.
    for removal in removals(&work.position) {
        if let Change::Remove((Color::Black, _), _) = removal
            && let Some(fewer) = changed(&work, removal, true).filter(is_playable)
            && mates_in_time(finder, &fewer)?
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
fn mates_in_time(finder: &mut Finder, work: &Variant) -> Flow<bool> {
    let mut survey = survey_of(work, &work.position);
    let length = survey.main.left(0);
    finder.prover().begin_round(schedule().first_budget);
    let in_time = |finder: &mut Finder| {
        Ok(finder.attempt(|finder| finder.oracle.within(&work.position, length))?.unwrap_or(Truth::Open))
    };
    Ok(stands::stands(finder, &mut survey)?.and_then(|| in_time(finder))?.is_yes() && !survey.is_faulty())
}

fn given(work: &Variant) -> Given {
    Given::new(work.position.clone(), work.line.len())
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
        && queue.work_alone(finder, &given, schedule().small_effort)?
    {}
    Ok(queue.sound.pop())
}
