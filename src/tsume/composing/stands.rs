//! Whether a line is still a solution after its diagram has changed.

use crate::shogi::Color;
use crate::tsume::length::Truth;
use crate::tsume::line::Finder;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::soundness::survey::{Reporting, Scope, Survey};

/// Whether the line ends in mate and each of its checks mates. The other defences get their round too.
pub(super) fn stands(finder: &mut Finder, survey: &mut Survey) -> Flow<Truth> {
    let end = &survey.main.positions[survey.main.moves.len()];
    let mut stands = finder.attempt(|finder| finder.oracle.within(end, 0))?.unwrap_or(Truth::Open);
    // From the end backward, each proof leaves the next only its side variations.
    for position in survey.main.positions.iter().rev().filter(|it| it.turn() == Color::White) {
        stands = stands.and_then(|| finder.oracle.seek_mate(position))?;
    }
    if !stands.is_no() {
        survey.examine_defences(finder, Scope::Status, Reporting::Silent)?;
    }
    Ok(stands)
}
