//! The positions that fitting starts from.

use std::io;

use fastrand::Rng;

use crate::search::{Bound, Plies};
use crate::shogi::{Color, Kind, Move, Position, Setup, Square};
use crate::spot::Spot;

const EDO: &str = include_str!("../../tests/data/edo.tsv");
const GAMES: &str = include_str!("../../tests/data/games.tsv");

/// Most positions that the network learns from have a few pieces changed, so that it memorises no work.
const MOST_CHANGES: u8 = 4;

/// A problem and its solution, if the table has one.
pub type SourceWork = (Position, Vec<Move>);

/// Where a search starts.
pub enum Start {
    /// A position that is likely to have a mate, and one that is not.
    Seeking(Spot),
    Refuting(Spot),
    /// A position of a sound work's solution, and another check than the composer's. It fails, unless
    /// it is one of the harmless kinds, whose mates are quickly found.
    WrongCheck(Spot, Move),
    /// The positions of a line that is likely to mate. Proving it backward gives deep mates cheaply.
    Line(Vec<Position>),
}

/// The problems of a table with the columns `sfen` and perhaps `line`: those that are fitted to, or
/// else those that are left out, which are every fourth from the first.
fn works(table: &str, left_out: bool) -> Vec<SourceWork> {
    let header: Vec<_> = table.lines().next().unwrap_or_default().split('\t').collect();
    let rows = table.lines().skip(1).enumerate().filter(|(index, _)| (index % 4 == 0) == left_out);
    rows.filter_map(|(_, row)| {
        let field = |name| row.split('\t').nth(header.iter().position(|&column| column == name)?);
        let line = field("line").into_iter().flat_map(|line| line.split(' ')).map_while(|mv| mv.parse().ok());
        Some((for_black(field("sfen")?.parse().ok()?), line.collect()))
    })
    .collect()
}

fn unbounded(position: Position) -> Spot {
    Spot { position, bound: Bound::NONE }
}

fn for_black(position: Position) -> Position {
    if position.turn() == Color::Black { position } else { position.rotated() }
}

pub struct Sources {
    /// The works of each table. Each table is drawn on equally often.
    pub tables: Vec<Vec<SourceWork>>,
    pub games: Vec<SourceWork>,
}

impl Sources {
    /// The works and games of the repository, and the works in the files `tables`.
    pub fn new(tables: &[&str], left_out: bool) -> io::Result<Self> {
        let others = tables.iter().map(|path| Ok(works(&std::fs::read_to_string(path)?, left_out)));
        let tables = others.chain([Ok(works(EDO, left_out))]).collect::<io::Result<_>>()?;
        Ok(Self { tables, games: works(GAMES, left_out) })
    }

    pub fn start(&self, rng: &mut Rng) -> Option<Start> {
        match rng.u8(..20) {
            0..3 => self.wrong_check(rng),
            3..7 => self.changed_line(rng),
            7..10 => self.bounded(rng),
            _ => self.unbounded(rng),
        }
    }

    fn unbounded(&self, rng: &mut Rng) -> Option<Start> {
        let (position, expects_no_mate) = match rng.u8(..20) {
            0..2 => (sparse(rng)?, rng.u8(..4) > 0),
            2..10 => {
                let (game, _) = rng.choice(&self.games)?;
                (played_on(rng, game)?, rng.u8(..8) > 0)
            }
            10..14 => {
                let position = self.on_line(rng, MOST_CHANGES)?;
                (position.after(rng.choice(position.all_checks())?), true)
            }
            _ => (self.on_line(rng, MOST_CHANGES)?, false),
        };
        Some(if expects_no_mate { Start::Refuting } else { Start::Seeking }(unbounded(position)))
    }

    /// As the search for the shortest line asks: is there a mate within so many plies?
    fn bounded(&self, rng: &mut Rng) -> Option<Start> {
        let mut position = match rng.u8(..8) {
            0 => sparse(rng)?,
            1 => {
                let (game, _) = rng.choice(&self.games)?;
                played_on(rng, game)?
            }
            _ => self.on_line(rng, MOST_CHANGES)?,
        };
        let mut plies: Plies = 5 + 2 * rng.i16(0..=16).min(rng.i16(0..=20));
        if rng.bool() {
            position = position.after(rng.choice(position.all_checks())?);
            plies -= 1;
        }
        Some(Start::Refuting(Spot { position, bound: Bound::lenient(plies) }))
    }

    /// A position of a solution with the attacker to move, and the rest of the solution.
    fn point(&self, rng: &mut Rng) -> Option<(Position, &[Move])> {
        let table = rng.choice(&self.tables)?;
        let (start, line) = rng.choice(table)?;
        let (before, rest) = line.split_at(rng.usize(..=line.len()).min(rng.usize(..=line.len())) & !1);
        Some((start.after_line(before), rest))
    }

    fn wrong_check(&self, rng: &mut Rng) -> Option<Start> {
        let (position, rest) = self.point(rng)?;
        let right = rest.first()?;
        let check = rng.choice(position.all_checks()).filter(|check| check.to() != right.to())?;
        Some(Start::WrongCheck(unbounded(position), check))
    }

    /// A solution, if it can still be played with some pieces changed.
    fn changed_line(&self, rng: &mut Rng) -> Option<Start> {
        let (position, rest) = self.point(rng)?;
        let changes = rng.u8(1..=MOST_CHANGES);
        let mut positions = vec![changed(rng, &position, changes)?];
        for &mv in rest {
            let last = positions.last()?;
            unbounded(last.clone()).branches().iter().find(|branch| branch.mv == mv)?;
            positions.push(last.after(mv));
        }
        (!rest.is_empty()).then_some(Start::Line(positions))
    }

    /// A position of a solution, with the attacker to move, and up to `most_changes` pieces changed.
    pub fn on_line(&self, rng: &mut Rng, most_changes: u8) -> Option<Position> {
        let (mut position, rest) = self.point(rng)?;
        // A variation instead of the main line.
        if rest.len() > 1 && rng.bool() {
            position = position.after(rest[0]);
            position = position.after(rng.choice(position.all_evasions())?);
        }
        let changes = rng.u8(..=most_changes);
        changed(rng, &position, changes)
    }
}

fn changed(rng: &mut Rng, position: &Position, changes: u8) -> Option<Position> {
    let mut setup = position.setup();
    for _ in 0..changes {
        let (square, _, kind) = rng.choice(setup.pieces().collect::<Vec<_>>())?;
        let target =
            square.offset(rng.i8(-2..=2), rng.i8(-2..=2)).unwrap_or(Square::from_index(rng.usize(..81)));
        let spare = rng.choice(Kind::IN_HAND)?;
        let color = rng.choice(Color::BOTH)?;
        match rng.u8(..5) {
            0 | 1 => setup.board.swap(square.index(), target.index()),
            2 if kind != Kind::King => setup.board[square.index()] = None,
            3 if setup.board[target.index()].is_none() => setup.board[target.index()] = Some((color, spare)),
            _ => setup.give(Color::Black, spare, 1),
        }
    }
    setup.hands[Color::White.index()] = [0; 8];
    setup.give_rest(Color::White);
    setup.validate().ok()
}

/// A game some random moves later, for either side, and with some pieces moved into the attacker's hand.
fn played_on(rng: &mut Rng, game: &Position) -> Option<Position> {
    let mut position = game.clone();
    for _ in 0..rng.u8(..24) {
        let moves = position.legal_moves();
        // Of a few moves, a capture or a move of the king, since random drops only empty the hands.
        let liking = |mv: &Move| {
            (position.kind_at(mv.to()).is_some() || position.moving_kind(*mv) == Kind::King, !mv.is_drop())
        };
        position = position.after((0..6).filter_map(|_| rng.choice(&moves).copied()).max_by_key(liking)?);
    }
    let mut setup = for_black(position).setup();
    for _ in 0..rng.u8(..6) {
        let (square, _, kind) = rng.choice(setup.pieces().collect::<Vec<_>>())?;
        if kind != Kind::King {
            setup.board[square.index()] = None;
            setup.give(Color::Black, kind.unpromoted(), 1);
        }
    }
    setup.validate().ok().filter(|position| position.king(Color::White).is_some())
}

/// A few pieces on an open board, as in puzzles for beginners.
fn sparse(rng: &mut Rng) -> Option<Position> {
    let mut setup = Setup::EMPTY;
    let kinds = [&Kind::IN_HAND[..], &[Kind::Rook, Kind::Bishop, Kind::Dragon, Kind::Horse]].concat();
    let king = Square::new(rng.u8(1..=9).min(rng.u8(1..=9)), rng.u8(1..=9).min(rng.u8(1..=6)))?;
    for (color, count) in [(Color::Black, rng.u8(1..=5)), (Color::White, rng.u8(0..=3))] {
        for _ in 0..count {
            let kind = *rng.choice(&kinds)?;
            setup.board[king.offset(rng.i8(-3..=3), rng.i8(-3..=3))?.index()] = Some((color, kind));
        }
    }
    setup.board[king.index()] = Some((Color::White, Kind::King));
    (0..rng.u8(..4)).for_each(|_| setup.give(Color::Black, Kind::IN_HAND[rng.usize(..7)], 1));
    setup.give_rest(Color::White);
    setup.validate().ok()
}
