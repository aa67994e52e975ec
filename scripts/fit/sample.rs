//! Training samples: moves that the search meets, each labelled by a small search of its own.

use std::io::{self, Write};

use fastrand::Rng;

use crate::search::{Answer, Bound, Prover, Pulse, Supervisor};
use crate::shogi::{Color, Kind, Move, MoveList, Position, Square};

/// The nodes spent on labelling one move.
pub const LABEL_BUDGET: u64 = 1024;
const SURVEY_NODES: u64 = 12_000;
const POSITIONS_PER_SURVEY: usize = 16;
const MOVES_PER_POSITION: usize = 4;

/// The problems to start from, with their published lines. Every fourth is left out of the fit.
fn problems() -> [Vec<(Position, Vec<Move>)>; 2] {
    [include_str!("../../tests/data/edo.tsv"), include_str!("../../tests/data/games.tsv")].map(|table| {
        let rows = table.lines().skip(1).enumerate().filter(|(index, _)| index % 4 != 0);
        rows.filter_map(|(_, row)| {
            let fields: Vec<_> = row.split('\t').collect();
            let line =
                fields.get(5).into_iter().flat_map(|line| line.split(' ')).map_while(|mv| mv.parse().ok());
            let position: Position = fields[1].parse().ok()?;
            Some((
                if position.turn() == Color::Black { position } else { position.rotated() },
                line.collect(),
            ))
        })
        .collect()
    })
}

/// A position from a problem's line with a few pieces changed, so that no work can be memorised.
fn variant(rng: &mut Rng, (start, line): &(Position, Vec<Move>)) -> Option<Position> {
    let plies = if rng.bool() { 0 } else { rng.usize(..=line.len()) & !1 };
    let mut setup = line[..plies].iter().fold(start.clone(), |position, &mv| position.after(mv)).setup();
    for _ in 0..rng.u8(1..7) {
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
    if start.lone_king().is_some() {
        setup.hands[Color::White.index()] = [0; 8];
        setup.give_rest(Color::White);
    }
    setup.validate().ok()
}

/// Notes where the search is at each heartbeat.
struct Survey(Vec<Vec<Move>>);

impl Supervisor for Survey {
    fn carry_on(&mut self, pulse: &Pulse) -> bool {
        self.0.push(pulse.moves().collect());
        true
    }
}

struct Unwatched;

impl Supervisor for Unwatched {
    fn carry_on(&mut self, _: &Pulse) -> bool {
        true
    }
}

/// Prints samples as `SFEN, move, M|N|?, nodes`, separated by tabs.
pub fn print(seed: u64, count: usize) -> io::Result<()> {
    let (mut rng, [works, games]) = (Rng::with_seed(seed), problems());
    let (mut prover, _) = Prover::new(16, 1)?;
    let (mut out, mut printed) = (io::BufWriter::new(io::stdout().lock()), 0);
    while printed < count {
        let source = if rng.u8(..6) == 0 { &games } else { &works };
        let problem = &source[rng.usize(..source.len())];
        let Some(start) = variant(&mut rng, problem) else { continue };
        let mut lines = prover.session(Survey(Vec::new()), |session| {
            session.ask(&start, Bound::NONE, SURVEY_NODES);
            std::mem::take(&mut session.supervisor.0)
        });
        lines.dedup();
        for line in rng.choose_multiple(lines, POSITIONS_PER_SURVEY) {
            // Mostly the leaf, but also its ancestors, where the choice of move matters more.
            let plies = if rng.bool() { line.len() } else { rng.usize(..=line.len()) };
            let position = line[..plies].iter().fold(start.clone(), |position, &mv| position.after(mv));
            let mut moves =
                if position.turn() == Color::Black { position.all_checks() } else { position.all_evasions() };
            // The search tries few of the drops, as the proof for one serves the others.
            moves.retain(|mv| position.turn() == Color::Black || !mv.is_drop() || rng.u8(..6) == 0);
            for mv in rng.choose_multiple(moves, MOVES_PER_POSITION) {
                let (label, nodes) = prover.session(Unwatched, |session| {
                    let label = match session.ask(&position.after(mv), Bound::NONE, LABEL_BUDGET) {
                        Answer::Mate(..) => 'M',
                        Answer::Safe(..) => 'N',
                        Answer::Unknown => '?',
                    };
                    (label, session.pulse().nodes())
                });
                writeln!(out, "{position}\t{mv}\t{label}\t{nodes}")?;
                printed += 1;
            }
        }
    }
    out.flush()
}
