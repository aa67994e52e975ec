//! The solver against exhaustive search, on seeded random positions.

mod bounds;
mod composing;
mod judge;
mod limits;
mod making;
mod max_length;
mod naive;
mod submission;
mod themes;
#[cfg(feature = "request")]
mod words;

use fastrand::Rng;

use self::judge::Judge;
use self::naive::Naive;
use super::*;
use crate::shogi::{Position, random};

fn options(convention: Convention, length: Length) -> Options {
    Options { convention, length, nodes: Some(200_000), ..Options::default() }
}

fn problem(position: &Position) -> Problem {
    Problem::new(position.clone()).unwrap()
}

/// Set `KANJU_TEST_SCALE` to run these tests on many more positions.
fn scaled(count: usize) -> usize {
    count * std::env::var("KANJU_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// Positions that the prover finds to be mate, in 3 to `longest` plies with every block counted.
fn short_mates(seed: u64, longest: usize) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed);
    let mut solver = Solver::new(1, 1).unwrap();
    let quick = Options { nodes: Some(3000), ..options(Convention::Game, Length::Auto) };
    std::iter::repeat_with(move || random::position(&mut rng, 8, 3))
        .filter(move |position| (3..=longest).contains(&solver.solve(&problem(position), &quick).line.len()))
}

#[test]
fn verdicts_agree_with_exhaustive_search() {
    let mut rng = Rng::with_seed(4);
    let mut solvers = [Solver::new(1, 1).unwrap(), Solver::new(1, 4).unwrap()];
    let options = Options { verify: true, ..options(Convention::Modern, Length::Any) };
    let mut counts = [0; 2];
    for _ in 0..scaled(600) {
        let position = random::position(&mut rng, 9, 2);
        let Some(mate) = naive::verdict(&position, 1500) else { continue };
        counts[usize::from(mate)] += 1;
        for solver in &mut solvers {
            let verdict = solver.solve(&problem(&position), &options).verdict;
            assert_eq!(verdict, if mate { Verdict::Mate } else { Verdict::NoMate }, "{position}");
        }
    }
    assert!(counts[0] > 100 && counts[1] > 50, "{counts:?}");
}

fn lines_are_best_play(convention: Convention) {
    let mut solver = Solver::new(1, 1).unwrap();
    for start in short_mates(5, 7).take(scaled(80)) {
        let solution = solver.solve(&problem(&start), &options(convention, Length::Exact));
        assert!(solution.proved, "{start}");
        let mut naive = Naive::new(convention);
        let mut position = start.clone();
        let mut limit = (1..=7).step_by(2).find_map(|limit| naive.length(&start, limit)).unwrap();
        let (_, plies, left) = naive.best(&start, limit);
        assert_eq!((solution.line.len(), solution.leftover.total()), (plies as usize, left), "{start}");
        for &mv in &solution.line {
            assert!(naive.best(&position, limit).0.contains(&mv), "{mv} from {start}");
            position = position.after(mv);
            limit -= 1;
        }
    }
}

#[test]
fn modern_lines_are_best_play() {
    lines_are_best_play(Convention::Modern);
}

#[test]
fn classical_lines_are_best_play() {
    lines_are_best_play(Convention::Classical);
}

#[test]
fn game_lines_are_a_shortest_attack_against_a_longest_defence() {
    let mut solver = Solver::new(1, 1).unwrap();
    for start in short_mates(5, 7).take(scaled(80)) {
        let solution = solver.solve(&problem(&start), &options(Convention::Game, Length::Exact));
        assert!(solution.proved, "{start}");
        let mut naive = Naive::new(Convention::Game);
        let line = &solution.line;
        for played in 0..=line.len() {
            let left = (line.len() - played) as i16;
            assert_eq!(naive.length(&start.after_line(&line[..played]), left), Some(left), "{start}");
        }
    }
}

#[test]
fn blocks_that_send_a_saw_back_are_futile() {
    // The horse goes out to 5d for the lance. A block on the way only makes it walk again.
    let saw: Position = "1k7/9/sS+B6/1p2l4/2l6/9/9/9/9 b p 1".parse().unwrap();
    let length = |convention| {
        let solution = Solver::new(4, 1).unwrap().solve(&problem(&saw), &options(convention, Length::Exact));
        assert!(solution.proved);
        solution.line.len()
    };
    assert_eq!((length(Convention::Modern), length(Convention::Game) > 7), (7, true));
    assert_eq!(Naive::new(Convention::Modern).length(&saw, 7), Some(7));
}

/// Short mates in which the attacker holds no more than it needs, as in a composed problem.
fn tidy_mates(seed: u64, longest: usize) -> impl Iterator<Item = Position> {
    let mut solver = Solver::new(1, 1).unwrap();
    short_mates(seed, longest).enumerate().filter_map(move |(count, position)| {
        let solution = solver.solve(&problem(&position), &options(Convention::Modern, Length::Exact));
        (solution.leftover.is_empty() || solution.shorter.is_some() || count % 16 == 0).then_some(position)
    })
}

#[test]
fn turning_or_mirroring_a_position_keeps_its_length_and_status() {
    let mut solver = Solver::new(1, 1).unwrap();
    let mut statuses = Vec::new();
    for position in tidy_mates(6, 11).take(scaled(80)) {
        let mut judge = |position: &Position| {
            let options = Options { nodes: Some(30_000), ..options(Convention::Modern, Length::Exact) };
            let solution = solver.solve(&problem(position), &options);
            let report = solver.check(&problem(position), &Claims::default(), &options);
            (solution.proved.then_some((solution.line.len(), solution.leftover.total())), report.status)
        };
        let (length, status) = judge(&position);
        for (other_length, other) in [judge(&position.rotated()), judge(&random::mirrored(&position))] {
            assert!(length == other_length || length.and(other_length).is_none(), "{position}");
            assert!(status == other || [status, other].contains(&Status::Undecided), "{position}");
            statuses.extend((status == other).then_some(status));
        }
    }
    let count = |status| statuses.iter().filter(|&&it| it == status).count();
    assert!(count(Status::Sound) > 20 && count(Status::Unsound) > 20, "{statuses:?}");
}

#[test]
fn kinds_and_status_agree_with_exhaustive_search() {
    let mut solver = Solver::new(1, 1).unwrap();
    let options = options(Convention::Modern, Length::Exact);
    let mut kinds = Vec::new();
    let mut statuses = [0; 2];
    for root in tidy_mates(7, 5).take(scaled(70)) {
        let report = solver.check(&problem(&root), &Claims::default(), &options);
        let mut judge = Judge::new();
        if let Some(is_sound) = judge.is_sound(&root).filter(|_| report.status != Status::Undecided) {
            assert_eq!(report.status == Status::Sound, is_sound, "{root}");
            statuses[usize::from(is_sound)] += 1;
        }
        let main = &report.main_line;
        for index in (0..main.len()).step_by(2).filter(|_| report.open.is_empty()) {
            for check in
                naive::moves(&root.after_line(&main[..index])).into_iter().filter(|&it| it != main[index])
            {
                let Some(kind) = judge.kind(&root, main, index, check) else { continue };
                let found =
                    report.findings.iter().find(|it| it.ply == index + 1 && it.line.first() == Some(&check));
                assert_eq!(found.map(|finding| finding.kind), kind, "{check} at ply {} of {root}", index + 1);
                kinds.extend(kind);
            }
        }
    }
    let expected = [FindingKind::Yozume, FindingKind::Dual, FindingKind::Detour, FindingKind::FinalMove];
    assert!(
        expected.iter().all(|kind| kinds.contains(kind)) && statuses.iter().all(|&count| count > 3),
        "{statuses:?}"
    );
}

#[test]
fn every_candidate_and_every_best_line_of_a_cook_is_graded_correct() {
    let mut solver = Solver::new(1, 1).unwrap();
    let options = options(Convention::Modern, Length::Exact);
    let mut cooks = 0;
    for root in tidy_mates(8, 7).take(scaled(60)) {
        let mut answers = Judge::new().candidates(&root);
        answers.truncate(8);
        let report = solver.check(
            &problem(&root),
            &Claims::default(),
            &Options { nodes: Some(20_000), ..options.clone() },
        );
        for finding in report.findings.iter().filter(|it| it.line.is_best() && it.ply % 2 == 1).take(4) {
            answers.push([&report.main_line[..finding.ply - 1], &finding.line].concat());
            cooks += 1;
        }
        for answer in answers {
            let grade = solver.grade(&problem(&root), &Claims::default(), &answer, &options);
            assert_eq!(grade.mark, Mark::Correct, "{answer:?} in {root}");
        }
    }
    assert!(cooks > 40, "{cooks}");
}
