//! From a position and its moves to a problem, and what is claimed about it.

use std::fmt;

use crate::format::{Cause, DefenderHand, ReadError, Record};
use crate::shogi::{Hand, Move, Position};
use crate::tsume::{Claims, Options, Problem, ProblemError, Solver};

/// Enough nodes to tell whether the blocks of one check are all futile.
const NODES_FOR_BLOCKS: u64 = 20_000;

/// How a position and its moves become a problem. Start from `Framing::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Framing {
    /// What the defender holds.
    pub defender_hand: DefenderHand,
    /// With two kings, let a side to move that is in check be the defender.
    pub checked_side_defends: bool,
    /// Take the position after this many moves. By default a game's last, and a problem's first.
    pub ply: Option<usize>,
    /// Take moves that are all checks and end in mate as the solution, even in a game or an SFEN.
    pub mating_moves_solve: bool,
}

/// Something about an input that its user may not expect. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The defender held nothing, so it was given all the remaining pieces.
    HandCompleted,
    /// These pieces are neither on the board nor in a hand.
    PiecesMissing(Hand),
    /// The recorded solution breaks off.
    BrokenSolution(ReadError),
    /// The game ended with an illegal move, which is left out.
    Foul,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HandCompleted => {
                f.write_str("the defender held nothing, so it gets all the remaining pieces")
            }
            Self::PiecesMissing(hand) => write!(f, "pieces are missing ({hand})"),
            Self::Foul => f.write_str("the last move is a foul, and is left out"),
            Self::BrokenSolution(error) => write!(f, "the recorded solution breaks off at {error}"),
        }
    }
}

/// A problem, and what its source says about it.
///
/// ```
/// use kanju::{Framing, Note, Position, Work};
///
/// let (position, moves) = Position::parse_with_moves("4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b")?;
/// let mut framing = Framing::default();
/// framing.mating_moves_solve = true;
/// let work = Work::new(position, &moves, framing)?;
/// assert_eq!((work.claims.solution, work.notes), (moves, vec![Note::HandCompleted]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The problem.
    pub problem: Problem,
    /// Its recorded solution and stated length, if any.
    pub claims: Claims,
    /// What was assumed, or is odd.
    pub notes: Vec<Note>,
}

impl Work {
    /// The problem that `moves` lead to from `position`.
    ///
    /// # Errors
    /// If a move is illegal, or the position that they reach is no mating problem.
    pub fn new(position: Position, moves: &[Move], framing: Framing) -> Result<Self, Cause> {
        // The moves may drop pieces that only the completed hand provides.
        let start = framing.defender_hand.complete(&position);
        moves.iter().try_fold(start.clone(), |mut position, &mv| position.play(mv).map(|()| position))?;
        Self::from_record(
            &Record { hand_completed: start != position, ..Record::game(start, moves.to_vec()) },
            framing,
        )
    }

    /// The problem in a record, which was read with the same [`DefenderHand`].
    ///
    /// # Errors
    /// If the record does not reach the ply that is wanted, or the position there is no mating problem.
    pub fn from_record(record: &Record, framing: Framing) -> Result<Self, Cause> {
        let is_solution =
            || framing.mating_moves_solve && framing.ply.is_none() && ends_in_mate(record, framing);
        let (is_game, recorded) = (record.is_game && !is_solution(), record.moves.len());
        let ply = framing.ply.unwrap_or(if is_game { recorded } else { 0 });
        match &record.broken_move {
            Some(error) if ply > recorded || is_game && framing.ply.is_none() => {
                return Err(error.clone().into());
            }
            _ if ply > recorded => return Err(Cause::NoSuchPly { ply, recorded }),
            _ => {}
        }
        let mut position = record.position.clone();
        record.moves[..ply].iter().try_for_each(|&mv| position.play(mv))?;

        let (mut claims, mut notes, missing) = (Claims::default(), Vec::new(), position.missing_pieces());
        if record.hand_completed && framing.defender_hand == DefenderHand::Auto {
            notes.push(Note::HandCompleted);
        } else if position.lone_king().is_some() && !missing.is_empty() {
            notes.push(Note::PiecesMissing(missing));
        }
        notes.extend(record.ends_in_foul.then_some(Note::Foul));
        if !is_game {
            claims.solution = record.moves[ply..].to_vec();
            claims.length = record.stated_length.and_then(|stated| stated.checked_sub(ply));
            claims.broken_move = record.broken_move.as_ref().map(ToString::to_string);
            notes.extend(record.broken_move.clone().map(Note::BrokenSolution));
        } else if ply == recorded {
            claims.length = record.stated_length;
        }
        // In the middle of a solution, the side in check is the defender even with two kings.
        let checked_side_defends = framing.checked_side_defends || !is_game && ply % 2 == 1;
        Ok(Self { problem: problem(position, Framing { checked_side_defends, ..framing })?, claims, notes })
    }
}

fn problem(position: Position, framing: Framing) -> Result<Problem, Cause> {
    let problem =
        Problem::new(position).map_err(|ProblemError::NotInCheck(color)| Cause::NotInCheck { color })?;
    let problem = if framing.checked_side_defends { problem.checked_side_defends() } else { problem };
    Ok(if framing.defender_hand == DefenderHand::Rest { problem.with_rest_for_defender() } else { problem })
}

/// Whether the attacker's moves are all checks, and the last leaves no reply but futile blocks.
fn ends_in_mate(record: &Record, framing: Framing) -> bool {
    let Ok(start) = problem(record.position.clone(), framing) else { return false };
    let (mut position, attacker) = (start.position().clone(), start.attacker());
    let all_checks = record
        .moves
        .iter()
        .all(|&mv| position.play(mv).is_ok() && (position.turn() == attacker || position.in_check()));
    if !all_checks || record.moves.is_empty() || record.broken_move.is_some() || position.turn() == attacker {
        return false;
    }
    let replies = position.legal_moves();
    let blocks_are_futile = || {
        let options = Options { nodes: Some(NODES_FOR_BLOCKS), ..Options::default() };
        let end = Problem::new(position.clone()).ok()?.checked_side_defends();
        Some(Solver::new(1, 1).ok()?.solve(&end, &options).at_most == Some(0))
    };
    replies.is_empty() || replies.iter().all(|&mv| position.is_block(mv)) && blocks_are_futile() == Some(true)
}
