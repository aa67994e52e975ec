//! Taking the needless pieces (飾り駒) off a sound work.
//!
//! A piece goes if the work is proved to have the same line without it, and no finding that it did not have.
//! Nothing is asked about what a piece is needed for, so this is far cheaper than a full check.

use super::changes::{changed, is_playable};
use super::stands::stands;
use crate::shogi::{Color, Kind, Position};
use crate::tsume::length::Truth;
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::options::Cooks;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Change, Finding, Variant};
use crate::tsume::soundness::survey::{Criteria, Reporting, Scope, Survey};

/// The survey of a trial. Its positions share a table with `model`.
pub(super) fn survey_of(work: &Variant, model: &Position) -> Survey {
    let main = MainLine::new(&work.position.keyed_beside(model), work.line.clone());
    Survey::new(main, Criteria { stated: None, cooks: Cooks::Any }).without_lines()
}

/// The removal of each piece but the defender's king, the farthest from that king first.
pub(super) fn removals(position: &Position) -> Vec<Change> {
    let king = position.defending_king();
    let mut pieces: Vec<_> = position.setup().pieces().collect();
    pieces.retain(|&(_, color, kind)| (color, kind) != (Color::White, Kind::King));
    pieces.sort_by_key(|&(square, ..)| std::cmp::Reverse(king.distance(square)));
    pieces.into_iter().map(|(square, color, kind)| Change::Remove((color, kind), square)).collect()
}

/// Takes pieces off `work`, which `survey` has proved sound, and brings that up to date. Tells whether it is proved,
/// within `effort`, that every piece which is left is needed, and what all the findings are.
pub(super) fn trim(
    finder: &mut Finder,
    work: &mut Variant,
    survey: &mut Survey,
    model: &Position,
    effort: u64,
) -> bool {
    let reductions = |work: &Variant| -> Vec<_> {
        let holds_rest = model.missing_pieces().is_empty();
        let works = removals(&work.position).into_iter().filter_map(|it| changed(work, it, holds_rest));
        works.filter(is_playable).map(|fewer| (survey_of(&fewer, model), fewer)).collect()
    };
    let mut open = reductions(work);
    finder.in_rounds(effort, |finder| {
        survey.round(finder, Scope::Everything, Reporting::Silent)?;
        let mut next = 0;
        while let Some((reduced, _)) = open.get_mut(next) {
            match is_no_worse(finder, reduced, survey)? {
                Truth::Open => next += 1,
                Truth::No(_) => drop(open.remove(next)),
                Truth::Yes(_) => {
                    let fewer;
                    (*survey, fewer) = open.remove(next);
                    (work.position, work.changes) = (fewer.position, fewer.changes);
                    // A piece may have been needed only against the one that has gone.
                    open = reductions(work);
                    next = 0;
                }
            }
        }
        Ok(open.is_empty() && survey.is_settled())
    })
}

/// Works one round on whether the line of `reduced` has no finding that the `whole` work lacks.
fn is_no_worse(finder: &mut Finder, reduced: &mut Survey, whole: &Survey) -> Flow<Truth> {
    let stands = stands(finder, reduced)?;
    if stands.is_no() || reduced.is_faulty() || has_new_mate(finder, &reduced.main, whole)? {
        return Ok(Truth::NO);
    }
    reduced.round(finder, Scope::Everything, Reporting::Silent)?;
    let was_there = |finding: &Finding| {
        Ok(finding.line.first().map_or(Truth::NO, |&mv| whole.has_finding(finding.ply - 1, mv)))
    };
    let is_worse = Truth::any(&reduced.results().findings, |finding| Ok(!was_there(finding)?))?;
    if is_worse.is_yes() || reduced.is_faulty() {
        return Ok(Truth::NO);
    }
    if !reduced.is_sound() || !reduced.is_settled() {
        return Ok(Truth::Open);
    }
    let main = &reduced.main;
    let is_shorter = finder.attempt(|finder| finder.oracle.within(&main.positions[0], main.left(0) - 2))?;
    Ok(stands.and(!is_worse).and(!is_shorter.unwrap_or(Truth::Open)))
}

/// Whether some check is found to mate that does not in the `whole` work. That is a new finding whatever its
/// kind, and the kind is the dear part.
fn has_new_mate(finder: &mut Finder, main: &MainLine, whole: &Survey) -> Flow<bool> {
    for (index, position, played) in main.turns(Color::Black).collect::<Vec<_>>().into_iter().rev() {
        for check in position.all_checks() {
            if check != played
                && whole.has_finding(index, check).is_no()
                && finder.oracle.mates(&position.after(check))?.is_yes()
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
