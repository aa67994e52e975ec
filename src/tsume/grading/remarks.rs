//! Naming the liberties that an accepted answer takes.

use super::moves::continued;
use crate::shogi::Color;
use crate::tsume::length::{Found, Grounds};
use crate::tsume::line::{Finder, MainLine};
use crate::tsume::prover::Flow;
use crate::tsume::solution::Extent;
use crate::tsume::soundness::kinds;
use crate::tsume::soundness::report::{Finding, FindingKind};

/// A finding for each of the first `accepted` moves that leaves the main line, as far as they are proved.
pub(super) fn remarks(
    finder: &mut Finder,
    answer: &MainLine,
    accepted: usize,
    recorded: Option<&MainLine>,
) -> Flow<Found<Vec<Finding>>> {
    let (mut remarks, mut in_variation) = (Vec::new(), false);
    let mut expected = match recorded {
        Some(recorded) => recorded.clone(),
        None => match finder.proved_line(&answer.positions[0])? {
            Some(best) => continued(answer, 0, &best.moves()),
            None => return Ok(Found::new(remarks, Grounds::OPEN)),
        },
    };
    for (index, &mv) in answer.moves[..accepted].iter().enumerate() {
        if expected.moves.get(index) == Some(&mv) {
            continue;
        }
        let (attacking, left) =
            (answer.positions[index].turn() == Color::Black, expected.moves.len() - index);
        let found = match attacking && !in_variation {
            true => match kinds::classify(finder, &expected, index, mv)? {
                None => return Ok(Found::new(remarks, Grounds::OPEN)),
                found => found,
            },
            false => None,
        };
        let (rest, extent) = match found.as_ref().and_then(|found| found.rest.clone()) {
            Some(rest) => (rest, Extent::Bare),
            None => match finder.proved_line(&answer.positions[index + 1])? {
                Some(best) => (best.moves(), Extent::Best),
                None => return Ok(Found::new(remarks, Grounds::OPEN)),
            },
        };
        expected = continued(answer, index + 1, &rest);
        let kind = match &found {
            Some(found) => found.kind,
            None if attacking || left == 0 || rest.len() + 1 < left => continue,
            None if rest.len() + 1 == left => FindingKind::Hendou,
            None => FindingKind::Henchou,
        };
        in_variation |= !attacking && recorded.is_some();
        let finding = Finding::with_mate(kind, index + 1, mv, (rest, extent));
        remarks.push(finding.noting(found.and_then(|found| found.detail)));
    }
    Ok(Found::new(remarks, Grounds::FIRM))
}
