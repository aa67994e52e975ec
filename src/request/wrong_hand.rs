//! Reading a solution that breaks off because it drops a piece which the attacker does not hold.

use crate::format::{Readings, Step};
use crate::shogi::Kind;
use crate::work::mates_first;
use crate::{Move, Position, Work};

/// The whole solution of `work`, if more pieces in the attacker's hand let it be played.
pub(super) fn solution(work: &Work) -> Option<Vec<Move>> {
    let tree = &work.record.tree;
    let steps = tree.main_line().skip(work.ply + 1).map(|node| &tree[node].step);
    let written = steps.filter(|step| !step.is_ending()).filter_map(|step| match step {
        Step::Move(mv) => Some(mv.to_string()),
        Step::Text(text) => Some(text.clone()),
        Step::Start => None,
    });
    let text = written.collect::<Vec<_>>().join(" ");

    let attacker = work.problem.attacker();
    let mut position = work.problem.position().clone();
    let mut readings = Readings::of_solution(&position, &text);
    // Each piece that is added must get the solution past one more move, so this ends.
    while let Some((failed, _)) = readings.failure {
        let with_one_more = |kind| -> Option<(Position, Readings)> {
            let mut setup = position.setup();
            if position.missing_pieces().count(kind) == 0 {
                setup.take(!attacker, kind);
            }
            setup.give(attacker, kind, 1);
            let richer = setup.validate().ok()?;
            let again = Readings::of_solution(&richer, &text);
            again.failure.as_ref().is_none_or(|(index, _)| *index > failed).then_some((richer, again))
        };
        (position, readings) = Kind::IN_HAND.into_iter().find_map(with_one_more)?;
    }
    mates_first(&position, readings.lines).into_iter().next()
}
