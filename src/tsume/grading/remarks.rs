//! Naming the liberties that an accepted answer takes.

use crate::shogi::Color;
use crate::tsume::length::{Found, Grounds};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::prover::Flow;
use crate::tsume::result::{Extent, Finding, FindingKind, Line};
use crate::tsume::soundness::kinds;

/// A finding for each of the first `accepted` moves that leaves the main line, as far as they are proved.
pub(super) fn remarks(
    finder: &mut Finder,
    answer: &MainLine,
    accepted: usize,
    recorded: Option<&MainLine>,
) -> Flow<Found<Vec<Finding>>> {
    let mut remarks = Vec::new();
    let mut in_variation = false;
    let mut expected = match recorded {
        Some(recorded) => recorded.clone(),
        None => match finder.proved_line(&answer.positions[0])? {
            Some(best) => answer.continued(0, &best.moves()),
            None => return Ok(Found::new(remarks, Grounds::OPEN)),
        },
    };
    for (index, &mv) in answer.moves[..accepted].iter().enumerate() {
        if expected.moves.get(index) == Some(&mv) {
            continue;
        }
        let attacking = answer.positions[index].turn() == Color::Black;
        let left = expected.moves.len() - index;
        let found = match attacking && !in_variation {
            true => match kinds::classify(finder, &expected, index, mv)? {
                None => return Ok(Found::new(remarks, Grounds::OPEN)),
                Some(cook) if cook.kind == FindingKind::Yozume => {
                    kinds::move_order(finder, &expected, index, mv)?.or(Some(cook))
                }
                found => found,
            },
            false => None,
        };
        let (rest, extent) = match found.as_ref().and_then(|found| found.rest.clone()) {
            Some(rest) => (rest, Extent::Given),
            None => match finder.proved_line(&answer.positions[index + 1])? {
                Some(best) => (best.moves(), Extent::Best),
                None => return Ok(Found::new(remarks, Grounds::OPEN)),
            },
        };
        expected = answer.continued(index + 1, &rest);
        let kind = match &found {
            Some(found) => found.kind,
            None if attacking || left == 0 || rest.len() + 1 < left => continue,
            None if rest.len() + 1 == left => FindingKind::Hendou,
            None => FindingKind::Henchou,
        };
        in_variation |= !attacking && recorded.is_some();
        let line = Line::mating(&answer.positions[index + 1], rest, extent);
        let finding = Finding::new(kind, index + 1, line.preceded_by(mv));
        remarks.push(finding.noting(found.and_then(|found| found.detail)));
    }
    Ok(Found::new(remarks, Grounds::FIRM))
}
