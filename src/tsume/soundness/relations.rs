//! Which cooks are the same fault as another finding, so that a report can name each fault once.

use rustc_hash::FxHashMap;

use super::dual::are_twins;
use crate::shogi::Move;
use crate::tsume::line::MainLine;
use crate::tsume::result::{Finding, FindingKind, Relation};

/// Sets `under` in `findings`, which are in order of ply.
pub(super) fn relate(main: &MainLine, findings: &mut [Finding]) {
    let cooks: Vec<_> = (0..findings.len()).filter(|&at| findings[at].kind == FindingKind::Yozume).collect();
    let cook_by =
        |findings: &[Finding], (ply, mv)| cooks.iter().copied().find(|&at| findings[at].is_about(ply, mv));
    if let Some(hayazume) = findings.iter().position(|it| it.kind == FindingKind::Hayazume)
        && let Some(cook) = fork(main, 0, &findings[hayazume].line).and_then(|fork| cook_by(findings, fork))
    {
        findings[cook].under = Some((hayazume, Relation::SameMove));
    }
    // A cook may lead into one at a later ply, so the later ones are grouped first. Among twins, the one
    // with the shortest line heads the group.
    let mut order = cooks.clone();
    order.sort_by_key(|&at| {
        (
            usize::MAX - findings[at].ply,
            findings[at].under.is_none(),
            !findings[at].line.is_bounded(),
            findings[at].line.len(),
        )
    });
    let boards: FxHashMap<_, _> =
        main.positions.iter().enumerate().map(|(index, it)| (it.key(), index)).collect();
    for (rank, &at) in
        order.iter().enumerate().filter(|&(_, &at)| findings[at].under.is_none()).collect::<Vec<_>>()
    {
        let cook = &findings[at];
        let position = &main.positions[cook.ply - 1];
        let is_twin = |&&other: &&usize| {
            // That a twin leads back to the main line does not show that this cook does.
            findings[other].ply == cook.ply
                && !matches!(findings[other].under, Some((_, Relation::LeadsBack)))
                && are_twins(position, cook.line[0], findings[other].line[0], true)
        };
        let twin = order[..rank].iter().find(is_twin).map(|&other| (other, Relation::Twin));
        let later = || {
            let steps = MainLine::new(position, cook.line.to_vec());
            let rejoins = steps
                .positions
                .iter()
                .enumerate()
                .skip(1)
                .filter_map(|(step, it)| Some((step, *boards.get(&it.key())?)));
            let forks = rejoins.filter_map(|(step, index)| fork(main, index, &cook.line[step..]));
            forks.filter_map(|fork| cook_by(findings, fork)).find(|other| order[..rank].contains(other))
        };
        let under = twin.or_else(|| later().map(|other| (other, Relation::LeadsBack)));
        findings[at].under = under.map(|(other, relation)| match findings[other].under {
            Some((leader, Relation::LeadsBack)) => (leader, Relation::LeadsBack),
            Some((leader, _)) => (leader, relation),
            None => (other, relation),
        });
    }
}

/// The ply and the move by which `line`, played from `index` on, leaves the main line.
fn fork(main: &MainLine, index: usize, line: &[Move]) -> Option<(usize, Move)> {
    let shared = line.iter().zip(&main.moves[index..]).take_while(|(own, other)| own == other).count();
    Some((index + shared + 1, *line.get(shared)?))
}
