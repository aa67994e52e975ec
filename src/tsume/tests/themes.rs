//! Each theme against a naive test of its own, written from its definition in `docs/rules.md`.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::naive::{self, Naive};
use super::{options, problem, scaled, short_mates};
use crate::shogi::{Color, Foul, Kind, Move, Origin, Position, Square, random};
use crate::tsume::{
    Claims, Convention, FindOptions, Length, Options, Solver, Theme, ThemeFilter, Themes, Verdict,
};

/// Works with the themes that random positions seldom have, one on each line. The tests also change them at random.
const RARE: &str = include_str!("themes.sfen");
/// Records of a bare king and of a chūai. The best lines with those are too long for the exhaustive search.
const RECORDS: [&str; 2] = [
    "9/8k/9/9/9/9/9/9/9 b 2R2G 1 moves R*1d 1b2a G*2b 2a2b R*1b 2b3a G*3b",
    "8k/9/7G1/9/9/9/9/9/9 b Lg 1 moves L*1e G*1c 1e1c 1a2a G*2b",
];
/// The positions that are searched for a verdict.
const GRAPH: usize = 400;

/// A line to mate, and the exhaustive searches about it. Black attacks.
pub(super) struct NaiveThemes {
    moves: Vec<Move>,
    positions: Vec<Position>,
    naive: Naive,
    solver: Solver,
}

/// Whether any of these is true; `None` if that depends on one that is out of reach.
fn any(truths: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let truths: Vec<_> = truths.into_iter().collect();
    if truths.contains(&Some(true)) { Some(true) } else { (!truths.contains(&None)).then_some(false) }
}

fn count(position: &Position, is_counted: impl Fn(Color, Kind) -> bool) -> usize {
    position.setup().pieces().filter(|&(_, color, kind)| is_counted(color, kind)).count()
}

/// The squares of the pieces that check White's king: those that could still take it if they were Black's only ones.
fn checkers(position: &Position) -> Vec<Square> {
    let king = position.king(Color::White).unwrap();
    let is_checker = |&(square, color, _): &(Square, Color, Kind)| {
        let mut setup = position.setup();
        for (other, ..) in position.setup().pieces().filter(|&(it, ..)| it != square && it != king) {
            setup.put(other, None);
        }
        let between = |it: &Square| {
            let offset = |from: Square, to: Square| {
                (i32::from(to.file()) - i32::from(from.file()), i32::from(to.rank()) - i32::from(from.rank()))
            };
            let (one, other) = (offset(square, *it), offset(*it, king));
            one.0 * other.1 == one.1 * other.0 && one.0 * other.0 + one.1 * other.1 > 0
        };
        let is_screened = Square::all().filter(between).any(|it| position.piece_at(it).is_some());
        color == Color::Black && !is_screened && setup.validate().unwrap().in_check()
    };
    position.setup().pieces().filter(is_checker).map(|(square, ..)| square).collect()
}

/// Whether another piece of White's could go to `square`, whatever that would expose its king to.
fn is_banned_mate(position: &Position, mv: Move) -> bool {
    position.played(&[mv]).is_err_and(|error| error.foul == Foul::PawnDropMate)
}

fn is_pawn_drop(mv: &Move) -> bool {
    mv.origin() == Origin::Hand(Kind::Pawn)
}

fn with_promotion(mv: Move) -> Option<Move> {
    (!mv.is_drop() && !mv.promotes()).then(|| format!("{mv}+").parse().unwrap())
}

impl NaiveThemes {
    pub(super) fn new(root: &Position, line: &[Move]) -> Self {
        Self {
            moves: line.to_vec(),
            positions: (0..=line.len()).map(|plies| root.played(&line[..plies]).unwrap()).collect(),
            naive: Naive::new(Convention::Modern),
            solver: Solver::new(1, 1).unwrap(),
        }
    }

    /// Whether the work has a theme of the diagram.
    pub(super) fn diagram_has(&self, theme: Theme) -> bool {
        let start = &self.positions[0];
        match theme {
            Theme::BareKing => count(start, |_, _| true) == 1,
            Theme::Undefended => count(start, |color, _| color == Color::White) == 1,
            Theme::TwoKings => count(start, |_, kind| kind == Kind::King) == 2,
            _ => false,
        }
    }

    /// Whether `theme` is at `ply`; `None` if the exhaustive search does not reach so far.
    pub(super) fn is_at(&mut self, theme: Theme, ply: usize) -> Option<bool> {
        let index = ply - 1;
        let mv = self.moves[index];
        let [before, after] = [index, ply].map(|at| self.positions[at].clone());
        let is_check = before.turn() == Color::Black;
        let is_last = ply == self.moves.len();
        let king = after.king(Color::White).unwrap();
        let takes = before.piece_at(mv.to()).is_some();
        let is_block = !is_check && !takes && mv.to() != king;
        let declines = with_promotion(mv).is_some_and(|it| before.legal_moves().contains(&it));
        Some(match theme {
            Theme::Sacrifice => is_check && !takes && self.is_taken_at_once(index),
            Theme::Capture => {
                is_check && after.hand(Color::Black).total() > before.hand(Color::Black).total()
            }
            Theme::Narazu => declines,
            Theme::AttackerNarazu => declines && is_check,
            Theme::DefenderNarazu => declines && !is_check,
            Theme::Uchifuzume => is_check && self.avoids_ban(index)?,
            Theme::Aigoma => is_block && !self.is_played_out(index)?,
            Theme::Chuai => {
                is_block && mv.is_drop() && king.distance(mv.to()) > 1 && !self.is_played_out(index)?
            }
            Theme::Idoai => is_block && !mv.is_drop() && !self.is_played_out(index)?,
            Theme::GenteiAi => is_block && mv.is_drop() && self.is_only_kind(index)?,
            Theme::DoubleCheck => is_check && checkers(&after).len() == 2,
            Theme::DiscoveredCheck => {
                is_check && !checkers(&after).contains(&mv.to()) && checkers(&after).len() == 1
            }
            Theme::Jamagoma => is_check && !is_last && self.was_in_the_way(ply),
            Theme::GenteiUchi => is_check && mv.is_drop() && self.is_only_distance(index)?,
            Theme::Switchback => mv.to() != king && self.goes_back(index),
            Theme::Seiryo => {
                is_last && count(&after, |color, kind| color == Color::Black && kind != Kind::King) == 2
            }
            Theme::Miyako => is_last && king.to_string() == "5e",
            Theme::Smoke => is_last && self.goes_up_in_smoke(),
            Theme::BareKing | Theme::Undefended | Theme::TwoKings => false,
        })
    }

    fn is_taken_at_once(&self, index: usize) -> bool {
        let square = self.moves[index].to();
        let owner = |at: usize| self.positions.get(at)?.piece_at(square).map(|(color, _)| color);
        owner(index + 2).is_some() && owner(index + 2) != owner(index + 1)
    }

    fn left(&self, index: usize) -> i16 {
        (self.moves.len() - index) as i16
    }

    /// Against a full hand the exhaustive search seldom reaches a verdict, so one that the checker confirms will do.
    fn mates(&mut self, position: &Position) -> Option<bool> {
        naive::verdict(position, GRAPH).or_else(|| {
            let options =
                Options { nodes: Some(3000), length: Length::Any, verify: true, ..Options::default() };
            let verdict = self.solver.solve(&problem(position).checked_side_defends(), &options).verdict;
            (verdict != Verdict::Unknown).then_some(verdict == Verdict::Mate)
        })
    }

    fn is_futile(&mut self, index: usize) -> Option<bool> {
        let real = self.naive.defences(&self.positions[index], self.left(index))?;
        Some(real.iter().all(|&(mv, _)| mv != self.moves[index]))
    }

    fn is_played_out(&mut self, index: usize) -> Option<bool> {
        let (_, kind) = self.positions[index + 1].piece_at(self.moves[index].to()).unwrap();
        let is_left_over = self.positions[self.moves.len()].hand(Color::Black).count(kind.unpromoted()) > 0;
        Some(self.is_taken_at_once(index) && is_left_over && self.is_futile(index)?)
    }

    fn is_only_kind(&mut self, index: usize) -> Option<bool> {
        let (position, block) = (self.positions[index].clone(), self.moves[index]);
        let mut others = position.legal_moves();
        others.retain(|&mv| mv.is_drop() && mv.to() == block.to() && mv != block);
        let sooner = self.left(index) - 3;
        let are_shorter = others.iter().all(|&mv| self.naive.length(&position.after(mv), sooner).is_some());
        Some(!others.is_empty() && are_shorter && !self.is_futile(index)?)
    }

    fn is_only_distance(&mut self, index: usize) -> Option<bool> {
        let (position, drop) = (self.positions[index].clone(), self.moves[index]);
        let king = position.king(Color::White).unwrap();
        let direction = |mv: &Move| (mv.to().file().cmp(&king.file()), mv.to().rank().cmp(&king.rank()));
        let mut others = naive::moves(&position);
        others.retain(|mv| *mv != drop && mv.origin() == drop.origin() && direction(mv) == direction(&drop));
        let is_plain = king.distance(drop.to()) == 1 || self.left(index) == 1;
        Some(
            !is_plain
                && !others.is_empty()
                && !any(others.iter().map(|&mv| self.mates(&position.after(mv))))?,
        )
    }

    fn goes_back(&self, index: usize) -> bool {
        let mv = self.moves[index];
        let arrival = self.moves[..index].iter().rfind(|earlier| Origin::Board(earlier.to()) == mv.origin());
        arrival.is_some_and(|earlier| earlier.origin() == Origin::Board(mv.to()))
    }

    fn goes_up_in_smoke(&self) -> bool {
        let (start, end) = (&self.positions[0], &self.positions[self.moves.len()]);
        let counts = Kind::IN_HAND.map(|it| count(start, |_, kind| kind.unpromoted() == it));
        let sets =
            [[18, 4, 4, 4, 4, 2, 2], [18, 4, 4, 4, 4, 0, 0], [18, 4, 4, 0, 0, 2, 2], [0, 4, 4, 4, 4, 2, 2]];
        let is_on_edge = end.king(Color::White).unwrap().to_string().contains(['1', '9', 'a', 'i']);
        sets.contains(&counts) && count(end, |_, kind| kind != Kind::King) <= if is_on_edge { 2 } else { 3 }
    }

    fn avoids_ban(&mut self, index: usize) -> Option<bool> {
        let (position, check) = (self.positions[index].clone(), self.moves[index]);
        let drops_later = self.moves[index..].iter().step_by(2).skip(1).any(is_pawn_drop);
        if drops_later
            && Square::all().any(|square| is_banned_mate(&position, Move::drop(Kind::Pawn, square)))
        {
            return Some(true);
        }
        let kind = position.moving_kind(check);
        let only_gains = [Kind::Pawn, Kind::Bishop, Kind::Rook].contains(&kind)
            || kind == Kind::Lance && check.to().rank() == 2;
        let is_avoided = |&other: &Move| {
            let instead = [&[other], &self.moves[index + 1..]].concat();
            let skipping = self.moves.get(index + 2..).filter(|rest| rest.first() == Some(&other));
            only_gains && Some(other) == with_promotion(check)
                || [Some(&instead[..]), skipping]
                    .into_iter()
                    .flatten()
                    .any(|line| runs_into_ban(&position, line))
        };
        let others: Vec<_> =
            naive::moves(&position).into_iter().filter(|&it| it != check).filter(is_avoided).collect();
        any(others.into_iter().map(|other| self.mates(&position.after(other)).map(|mates| !mates)))
    }

    /// Whether the move at index `taken` takes a piece that was in the way.
    fn was_in_the_way(&mut self, taken: usize) -> bool {
        let turns = (0..taken).filter(|&turn| self.positions[turn].turn() == Color::Black);
        let pieces = turns.flat_map(|turn| Square::all().map(move |square| (turn, square)));
        let is_the_one = |&(turn, square): &(usize, Square)| {
            let follow = |at: Square, mv: &Move| match mv.origin() == Origin::Board(at) {
                true => Some(mv.to()),
                false => (mv.to() != at).then_some(at),
            };
            self.positions[turn].piece_at(square).is_some_and(|(color, _)| color == Color::Black)
                && self.moves[turn..taken].iter().try_fold(square, follow) == Some(self.moves[taken].to())
        };
        let pieces: Vec<_> = pieces.filter(is_the_one).collect();
        pieces.into_iter().any(|(turn, square)| {
            (taken + 1..self.moves.len()).step_by(2).any(|later| self.is_shortcut(turn, square, later))
        })
    }

    fn is_shortcut(&mut self, turn: usize, square: Square, later: usize) -> bool {
        let with = self.positions[turn].clone();
        let mut setup = with.setup();
        let (_, kind) = setup.put(square, None).unwrap();
        setup.give(Color::White, kind.unpromoted(), 1);
        let Ok(without) = setup.validate() else { return false };
        let (check, plies) = (self.moves[later], self.left(turn) - 3);
        let step = |position: Position, &mv: &Move| {
            naive::moves(&position).contains(&mv).then(|| position.after(mv))
        };
        let end = self.moves[later..].iter().try_fold(without.clone(), step);
        let goes_on_alike = end.is_some_and(|end| end.legal_moves().iter().all(|&mv| end.is_block(mv)));
        let mut mates_in_time = |position: &Position| {
            step(position.clone(), &check).is_some_and(|it| self.naive.length(&it, plies).is_some())
        };
        (goes_on_alike || !naive::moves(&with).contains(&check))
            && mates_in_time(&without)
            && !mates_in_time(&with)
    }
}

/// Whether `line` is checks and replies up to a pawn drop of the attacker's that is a banned mate.
fn runs_into_ban(position: &Position, line: &[Move]) -> bool {
    let Some((&mv, rest)) = line.split_first() else { return false };
    let unpromoting = mv.to_string().trim_end_matches('+').parse().unwrap();
    let has_promoted =
        matches!(mv.origin(), Origin::Board(from) if position.kind_at(from).is_some_and(Kind::is_promoted));
    let mv = if has_promoted { unpromoting } else { mv };
    position.turn() == Color::Black && is_banned_mate(position, mv)
        || naive::moves(position).contains(&mv) && runs_into_ban(&position.after(mv), rest)
}

/// `root` with one piece on the board changed.
fn changed(rng: &mut Rng, root: &Position) -> Option<Position> {
    let mut setup = root.setup();
    let square = root.defending_king().offset(rng.i8(-3..=3), rng.i8(-3..=3))?;
    let piece = (Color::BOTH[rng.usize(..2)], Kind::ALL[rng.usize(..Kind::COUNT)]);
    setup.clear_hand(Color::White);
    setup.put(square, rng.bool().then_some(piece));
    setup.give_rest(Color::White);
    setup.validate().ok().filter(|it| it.king(Color::White).is_some())
}

/// Short mates with their lines: random ones, the rare ones, and neighbours of those, which often just miss the theme.
fn works(seed: u64, count: usize) -> Vec<(Position, Vec<Move>)> {
    let mut rng = Rng::with_seed(seed);
    let rare: Vec<_> =
        RARE.lines().map(|sfen| sfen.parse::<Position>().unwrap().with_rest_in_hand(Color::White)).collect();
    let neighbours: Vec<_> =
        (0..4 * count).filter_map(|at| changed(&mut rng, &rare[at % rare.len()])).collect();
    let mut solver = Solver::new(1, 1).unwrap();
    let solved = |(at, root): (usize, Position)| {
        // Under `game` a line plays out its futile blocks, as some records do.
        let convention = if at >= rare.len() && at % 4 == 0 { Convention::Game } else { Convention::Modern };
        let quick = Options { nodes: Some(5000), ..options(convention, Length::Exact) };
        let line = solver.solve(&problem(&root), &quick).line;
        (line.is_best() && (1..=7).contains(&line.len())).then(|| (root, line.to_vec()))
    };
    let roots = rare.iter().cloned().chain(neighbours).chain(short_mates(seed, 7).take(count));
    roots
        .enumerate()
        .filter_map(solved)
        .chain(RECORDS.map(|it| Position::parse_with_moves(it).unwrap()))
        .collect()
}

fn recording(line: &[Move]) -> Claims {
    Claims { solution: line.to_vec(), ..Claims::default() }
}

fn all_themes(solver: &mut Solver, root: &Position, line: &[Move], nodes: u64) -> Themes {
    let common = Options { nodes: Some(nodes), ..Options::default() };
    solver
        .find(&problem(root), &recording(line), FindOptions { full: true, ..FindOptions::from(&common) })
        .themes
}

fn is_open_at(themes: &Themes, theme: Theme, ply: usize) -> bool {
    themes.open.iter().any(|it| it.theme == theme && it.plies.contains(&ply))
}

#[test]
fn each_theme_agrees_with_its_naive_test_at_every_ply() {
    let mut solver = Solver::new(1, 1).unwrap();
    let mut met = BTreeSet::new();
    // For each theme, how often a search has ruled out what the line alone left possible.
    let mut ruled_out = HashMap::<Theme, usize>::new();
    for (root, line) in works(40, scaled(60)) {
        let themes = all_themes(&mut solver, &root, &line, 20_000);
        let glanced = Themes::of_line(&problem(&root), &line);
        let mut naive = NaiveThemes::new(&root, &line);
        for &theme in Theme::ALL {
            if theme.is_of_diagram() {
                assert_eq!(themes.has(theme), Some(naive.diagram_has(theme)), "{theme:?} in {root}");
                met.extend(naive.diagram_has(theme).then_some(theme));
            }
            for ply in (1..=line.len()).filter(|&ply| !is_open_at(&themes, theme, ply)) {
                let Some(is_there) = naive.is_at(theme, ply) else { continue };
                assert_eq!(
                    themes.plies(theme).contains(&ply),
                    is_there,
                    "{theme:?} at {ply}: {root} {line:?}"
                );
                met.extend(is_there.then_some(theme));
                match is_open_at(&glanced, theme, ply) {
                    true => *ruled_out.entry(theme).or_default() += usize::from(!is_there),
                    false => assert_eq!(glanced.plies(theme).contains(&ply), is_there, "{root} {line:?}"),
                }
            }
        }
    }
    let unmet: Vec<_> = Theme::ALL.iter().filter(|it| !met.contains(it)).collect();
    assert_eq!(unmet, [&Theme::Smoke], "it has a test of its own");
    for theme in Theme::ALL.iter().filter(|it| it.needs_search()).chain([&Theme::Aigoma]) {
        assert!(ruled_out.get(theme).is_some_and(|&count| count > 0), "{theme:?}: {ruled_out:?}");
    }
}

#[test]
fn a_smoke_mate_needs_every_piece_at_the_start_and_none_to_spare_at_the_end() {
    let table = include_str!("../../../tests/data/edo.tsv");
    let row: Vec<_> = table.lines().find(|row| row.starts_with("zukou-099")).unwrap().split('\t').collect();
    let (root, line) =
        Position::parse_with_moves(&format!("{} moves {}", row[1], row[row.len() - 1])).unwrap();
    // From its third ply on it is no smoke mate, since a piece has gone.
    for (played, is_smoke) in [(0, true), (2, false), (line.len() - 1, false)] {
        let (root, line) = (root.after_line(&line[..played]), &line[played..]);
        assert_eq!(Themes::of_line(&problem(&root), line).has(Theme::Smoke), Some(is_smoke));
        assert_eq!(NaiveThemes::new(&root, line).is_at(Theme::Smoke, line.len()), Some(is_smoke));
    }
    // Every piece but the pawns is on the board, and none of them goes.
    let crowded = "8k/9/6G2/8N/9/bbrrggg2/ssss5/+l+l+l+l5/+n+n+n6 b - 1 moves 3c2b";
    let (root, line) = Position::parse_with_moves(crowded).unwrap();
    let themes = Themes::of_line(&problem(&root), &line);
    assert_eq!(themes.has(Theme::Smoke), Some(false));
}

#[test]
fn the_themes_stay_when_the_board_is_turned_or_mirrored() {
    let mut solver = Solver::new(1, 1).unwrap();
    for (root, line) in works(41, scaled(10)) {
        let themes = all_themes(&mut solver, &root, &line, 20_000);
        let turned: Vec<_> = line.iter().map(|mv| mv.rotated()).collect();
        let mirrored: Vec<_> = line.iter().map(|mv| mv.mirrored()).collect();
        for (other, line) in [(root.rotated(), turned), (random::mirrored(&root), mirrored)] {
            let other = all_themes(&mut solver, &other, &line, 20_000);
            assert!(themes == other || !themes.open.is_empty() || !other.open.is_empty(), "{root}");
        }
    }
}

#[test]
fn no_limit_makes_a_work_seem_to_have_a_theme_or_to_lack_it() {
    let mut rng = Rng::with_seed(42);
    let mut solver = Solver::new(1, 1).unwrap();
    let mut answers = HashMap::<Option<bool>, usize>::new();
    for (root, line) in works(42, scaled(20)) {
        let glanced = Themes::of_line(&problem(&root), &line);
        let theme =
            rng.choice(&glanced.open).map_or(Theme::ALL[rng.usize(..Theme::ALL.len())], |it| it.theme);
        let claims = if rng.bool() { recording(&line) } else { Claims::default() };
        let mut find = |nodes, filter: &ThemeFilter| {
            let common = Options { nodes: Some(nodes), ..Options::default() };
            let options = FindOptions { themes: filter.clone(), ..FindOptions::from(&common) };
            solver.find(&problem(&root), &claims, options)
        };
        let (with, without) = (ThemeFilter::new([theme], []), ThemeFilter::new([], [theme]));
        let Some(has) = find(200_000, &with).is_match else { continue };
        for nodes in [1, 10, 50, 200, 1000] {
            let selection = find(nodes, &with);
            assert!(selection.is_match.is_none_or(|it| it == has), "{theme:?} in {root} at {nodes}");
            assert!(
                find(nodes, &without).is_match.is_none_or(|it| it != has),
                "{theme:?} in {root} at {nodes}"
            );
            *answers.entry(selection.is_match).or_default() += 1;
        }
    }
    assert!(answers.len() == 3 && answers.values().all(|&count| count > 10), "{answers:?}");
}

#[test]
fn a_check_names_the_themes_that_find_does() {
    let mut solver = Solver::new(1, 1).unwrap();
    for (root, line) in works(43, scaled(10)) {
        let themes = all_themes(&mut solver, &root, &line, 20_000);
        let limited = Options { nodes: Some(20_000), ..Options::default() };
        let checked = solver.check(&problem(&root), &recording(&line), &limited).themes;
        assert!(themes == checked || !themes.open.is_empty() || !checked.open.is_empty(), "{root}");
    }
}
