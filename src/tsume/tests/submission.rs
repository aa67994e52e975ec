//! The full report against exhaustive search.

use super::judge::Judge;
use super::naive::{self, Naive};
use super::{options, problem, scaled, tidy_mates};
use crate::shogi::{Color, Move, Position};
use crate::tsume::*;

/// Compares the variations of `line`, and theirs to any depth. Gives their number.
fn compare(naive: &mut Naive, root: &Position, line: &[Move], from: usize, tree: &[Variation]) -> usize {
    let mut expected = Vec::new();
    for index in (from..line.len()).filter(|index| index % 2 == 1) {
        let position = root.after_line(&line[..index]);
        let defences = naive.defences(&position, (line.len() - index + 2) as i16).unwrap();
        for (mv, plies) in defences.into_iter().filter(|&(mv, _)| mv != line[index]) {
            expected.push((
                index + 1,
                mv.to_string(),
                plies as usize,
                naive.best(&position.after(mv), plies - 1).2,
            ));
        }
    }
    let mut found: Vec<_> = tree
        .iter()
        .map(|it| (it.ply, it.line[0].to_string(), it.line.len(), it.line.leftover().unwrap().total()))
        .collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{line:?} in {root}");
    let own = |it: &Variation| {
        1 + compare(naive, root, &[&line[..it.ply - 1], &it.line].concat(), it.ply, &it.variations)
    };
    tree.iter().map(own).sum()
}

#[test]
fn variations_tries_and_pieces_agree_with_exhaustive_search() {
    let mut solver = Solver::new(4, 1).unwrap();
    let full = CheckOptions {
        full: true,
        variations: Variations::Levels(9),
        ..(&options(Convention::Modern, Length::Exact)).into()
    };
    let mut variations = 0;
    let mut refutations = 0;
    let mut effects = Vec::new();
    for root in tidy_mates(11, 5).take(scaled(60)) {
        let report = solver.check(&problem(&root), &Claims::default(), &full);
        let mut judge = Judge::new();
        let main = &report.main_line;
        let context = format!("in {root}");
        if report.solution.statistics.nodes < 100_000 {
            variations +=
                compare(&mut Naive::new(Convention::Modern), &root, main, 0, &report.solution.variations);
        }
        for index in (0..main.len()).step_by(2) {
            let position = root.after_line(&main[..index]);
            for check in naive::moves(&position).into_iter().filter(|&check| check != main[index]) {
                let found = report
                    .submission
                    .as_ref()
                    .unwrap()
                    .tries
                    .iter()
                    .find(|it| it.ply == index + 1 && it.line[0] == check);
                let after = position.after(check);
                assert!(
                    naive::verdict(&after, 60).is_none_or(|mates| mates == found.is_none()),
                    "{check} {context}"
                );
                let Some(found) = found.filter(|found| found.is_settled) else { continue };
                for defence in naive::moves(&after) {
                    let Some(mates) = naive::verdict(&after.after(defence), 60) else { continue };
                    assert_eq!(found.refutations.contains(&defence), !mates, "{check} {defence} {context}");
                    refutations += usize::from(!mates);
                }
                assert_ne!(
                    naive::verdict(&position.after_line(&found.line), 60),
                    Some(true),
                    "{check} {context}"
                );
            }
        }
        for removal in
            report.submission.as_ref().unwrap().pieces.iter().filter(|removal| removal.effect != Effect::Open)
        {
            let mut setup = root.setup();
            let (_, kind) = setup.board[removal.square.index()].take().unwrap();
            setup.give(Color::White, kind, 1);
            let effect =
                setup.validate().map_or(Some("invalid"), |without| judge.effect(&root, &without, main));
            assert!(
                effect.is_none_or(|effect| effect == <&str>::from(&removal.effect)),
                "{effect:?}: {removal:?} {context}"
            );
            effects.extend(effect);
        }
    }
    let expected = ["nomate", "shorter", "other-line", "cook", "blemish", "needless"];
    assert!(
        expected.iter().all(|it| effects.contains(it)) && variations > 30 && refutations > 30,
        "{effects:?}"
    );
}
