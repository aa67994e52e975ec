//! Training samples: moves that the search meets, each tried by a small search of its own.

use std::io::{self, Write};

use fastrand::Rng;

use crate::search::{Answer, Bound, Engine};
use crate::shogi::{Color, Move, Position};
use crate::sources::{self, EDO, GAMES};

const SURVEY_NODES: u64 = 6_000;
const POSITIONS_PER_SURVEY: usize = 32;
const MOVES_PER_POSITION: usize = 4;
/// The turns of a trial: whether each expects no mate, and its nodes.
const SHORT: [(bool, u64); 2] = [(true, 127), (false, 127)];
const LONG: [(bool, u64); 5] = [(true, 1024), (false, 1024), (true, 4096), (false, 4096), (true, 22_000)];
/// One in this many of the moves that the short trial leaves open gets the long one.
const FOLLOWED_UP: u8 = 128;

/// The last three fields of a sample: the result (`M` mate, `N` none, `?` open after the long trial,
/// `-` open after the short one), the nodes, and the numbers after each turn of the short trial.
fn try_out(engine: &mut Engine, position: &Position, follow_up: bool) -> String {
    engine.session(|mut session| {
        let (mut result, mut numbers) = (if follow_up { '?' } else { '-' }, Vec::new());
        for &(refuting, budget) in SHORT.iter().chain(if follow_up { &LONG[..] } else { &[] }) {
            result = match session.ask(None, position, Bound::NONE.refuting(refuting), budget, &mut |_| true)
            {
                Answer::Mate(..) => 'M',
                Answer::Disproved(..) => 'N',
                Answer::Unfinished | Answer::Inconclusive => {
                    numbers.extend(session.numbers(position).unwrap_or_default().map(|n| n.to_string()));
                    continue;
                }
            };
            break;
        }
        let numbers = numbers.get(..2 * SHORT.len()).unwrap_or_default().join(" ");
        format!("{result}\t{}\t{numbers}", session.pulse().nodes())
    })
}

/// Prints samples as SFEN, move and the fields of [`try_out`], separated by tabs. The works in
/// `tables` are drawn on besides those of the repository.
pub fn print(seed: u64, count: usize, tables: &[&str]) -> io::Result<()> {
    let (mut rng, edo, games) = (Rng::with_seed(seed), sources::works(EDO), sources::works(GAMES));
    let mut others = Vec::new();
    for path in tables {
        others.extend(sources::works(&std::fs::read_to_string(path)?));
    }
    let (mut engine, _) = Engine::new(16, 1)?;
    let (mut out, mut printed) = (io::BufWriter::new(io::stdout().lock()), 0);
    while printed < count {
        let source = match rng.u8(..24) {
            0..6 => None,
            6..9 => rng.choice(&games),
            9..14 if !others.is_empty() => rng.choice(&others),
            _ => rng.choice(&edo),
        };
        let start = match source {
            Some(work) => sources::variant(&mut rng, work),
            None => sources::sparse(&mut rng),
        };
        let Some(start) = start else { continue };
        // Where the search is at each heartbeat.
        let mut lines: Vec<Vec<Move>> = Vec::new();
        engine.session(|mut session| {
            let _ = session.ask(None, &start, Bound::NONE.refuting(rng.bool()), SURVEY_NODES, &mut |pulse| {
                lines.push(pulse.moves().collect());
                true
            });
        });
        lines.dedup();
        for line in rng.choose_multiple(lines, POSITIONS_PER_SURVEY) {
            // Mostly the leaf, but also its ancestors, where the choice of move matters more.
            let plies = if rng.bool() { line.len() } else { rng.usize(..=line.len()) };
            let position = start.after_line(&line[..plies]);
            let attacks = position.turn() == Color::Black;
            let mut moves = if attacks { position.all_checks() } else { position.all_evasions() };
            // The search tries few of the drops, and the nearest first.
            let rarity = |mv: Move| if position.defending_king().distance(mv.to()) == 1 { 4 } else { 16 };
            moves.retain(|mv| attacks || !mv.is_drop() || rng.u8(..rarity(*mv)) == 0);
            for mv in rng.choose_multiple(moves, MOVES_PER_POSITION) {
                let trial = try_out(&mut engine, &position.after(mv), rng.u8(..FOLLOWED_UP) == 0);
                writeln!(out, "{position}\t{mv}\t{trial}")?;
                printed += 1;
            }
        }
    }
    out.flush()
}
