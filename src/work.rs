//! From a position and its moves to a problem, and what is claimed about it.
//!
//! This is the one place where moves become a claim. They give a solution, perhaps with several
//! readings; a solution that breaks off at an illegal move, which is a fault of the work; or an
//! error, because text that is unreadable or ambiguous says nothing about the work.

use crate::format::{DEFENDER_FIRST, DefenderHand, Kif, ParseError, ReadError, Readings, Record, Tree};
use crate::shogi::{Hand, Move, MoveError, Position};
use crate::tsume::Answer;
pub use crate::tsume::{Claims, Problem, ProblemError};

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
    /// Take the moves of a game or an SFEN as the solution: always with a lone king, and with two
    /// kings if they are all checks and leave no reply but blocks.
    pub mating_moves_solve: bool,
}

/// Something about an input that its user may not expect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// So many moves were played first.
    MovesPlayed(usize),
    /// The defender held nothing, so it was given all the remaining pieces.
    HandCompleted,
    /// These pieces are neither on the board nor in a hand.
    PiecesMissing(Hand),
    /// The recorded solution breaks off at an illegal move.
    BrokenSolution(ReadError),
    /// The game ended with an illegal move, which is left out.
    Foul,
    /// There are two kings. The side to move is in check and has no mate, and it is proved to be mated itself.
    CheckedSideMated,
    /// There are two kings, and the side to move is in check. No mate by it was found, and a limit came before it
    /// was known whether it is mated itself.
    CheckedSideMayBeMated,
}

/// Why a record, a solution or an answer cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorkError {
    /// A move of the record cannot be read, or one that leads to the position is illegal.
    #[error(transparent)]
    Record(#[from] ReadError),
    /// A move that leads to the position is illegal.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The position is no mating problem.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The record does not reach the ply that is wanted.
    #[error("there is no ply {ply}: the record has {recorded} moves")]
    NoSuchPly {
        /// The ply that is wanted.
        ply: usize,
        /// The moves that there are.
        recorded: usize,
    },
    /// A typed solution is unreadable or ambiguous.
    #[error("ply {ply} of the solution: {reason}")]
    Solution {
        /// Where, from 1.
        ply: usize,
        /// Why.
        reason: ParseError,
    },
    /// A typed answer is unreadable or ambiguous.
    #[error("ply {ply} of the answer: {reason}")]
    Answer {
        /// Where, from 1.
        ply: usize,
        /// Why.
        reason: ParseError,
    },
}

/// What a manuscript is sent with, in place of what the record says. It is never saved with the work, since
/// a file or a link that is passed on must not hold its sender's address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Posting {
    /// The address and the name.
    pub sender: Option<String>,
    /// The section of the magazine.
    pub section: Option<String>,
    /// What the composer means the work to show (狙い).
    pub aim: Option<String>,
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
    /// Its source.
    pub record: Record,
    /// How many of the record's moves lead to the problem.
    pub ply: usize,
    /// What its manuscript is sent with.
    pub posting: Posting,
}

impl Work {
    /// The problem that `moves` lead to from `position`.
    ///
    /// # Errors
    /// If a move is illegal, or the position that they reach is no mating problem.
    pub fn new(position: Position, moves: &[Move], framing: Framing) -> Result<Self, WorkError> {
        // The moves may drop pieces that only the completed hand provides.
        let start = framing.defender_hand.complete(&position);
        let mut end = start.clone();
        moves.iter().try_for_each(|&mv| end.play(mv))?;
        let hand_completed = start != position;
        Self::from_record(Record { hand_completed, ..Record::game(start, moves.to_vec()) }, framing)
    }

    /// The problem in a record, which was read with the same [`DefenderHand`].
    ///
    /// # Errors
    /// If the record does not reach the ply that is wanted, the position there is no mating problem, or
    /// its solution cannot be read.
    pub fn from_record(record: Record, framing: Framing) -> Result<Self, WorkError> {
        let checked_side_defends = framing.checked_side_defends || record.defender_moves_first();
        let is_taken =
            framing.mating_moves_solve && moves_solve(&record, Framing { checked_side_defends, ..framing });
        let solution_from = record.solution_from.or(is_taken.then_some(0));
        let ply = chosen_ply(&record, solution_from, framing)?;
        let position = record.position.after_line(&record.moves[..ply]);
        let mut notes = notes(&record, ply, &position, framing);

        let mut claims = Claims::default();
        let solved = solution_from.and_then(|from| ply.checked_sub(from));
        if let Some(solved) = solved {
            let readings = [&record.moves].into_iter().chain(&record.other_readings);
            let readings = readings.filter(|moves| moves.starts_with(&record.moves[..ply]));
            let lines = readings.map(|moves| moves[ply..].to_vec()).collect();
            let error = record.broken_move.clone();
            claims.set_solution(claim(mates_first(&position, lines), error.clone(), |error| &error.reason)?);
            claims.length = record.stated_length.and_then(|stated| stated.checked_sub(solved));
            notes.extend(error.map(Note::BrokenSolution));
        } else if solution_from.is_none() && ply == record.moves.len() {
            claims.length = record.stated_length;
        }
        // In the middle of a solution, the side in check is the defender even with two kings.
        let checked_side_defends = match solved {
            Some(plies) if record.defender_moves_first() => plies % 2 == 0,
            _ => checked_side_defends || solved.is_some_and(|plies| plies % 2 == 1),
        };
        let problem = problem(position, Framing { checked_side_defends, ..framing })?;
        Ok(Self { problem, claims, notes, record, ply, posting: Posting::default() })
    }

    /// The same work with a solution that is typed in any notation, in place of its own.
    ///
    /// # Errors
    /// If the text is unreadable or ambiguous.
    pub fn with_solution(mut self, text: &str) -> Result<Self, WorkError> {
        let Readings { lines, failure, unplayed, stated } =
            Readings::of_solution(self.problem.position(), text);
        self.record.tree = Tree::of_line(&[&self.record.moves[..self.ply], &lines[0]].concat(), unplayed);
        let lines = mates_first(self.problem.position(), lines);
        let solution = claim(lines, failure, |(_, reason)| reason)
            .map_err(|(index, reason)| WorkError::Solution { ply: index + 1, reason })?;
        self.claims.set_solution(solution);
        self.claims.length = stated.or(self.claims.length);
        self.notes.retain(|note| !matches!(note, Note::BrokenSolution(_)));
        Ok(self)
    }

    /// Reads a solver's answer, typed in any notation.
    ///
    /// # Errors
    /// If the text is unreadable or ambiguous.
    pub fn answer(&self, text: &str) -> Result<Answer, WorkError> {
        let Readings { lines, failure, .. } = Readings::of_solution(self.problem.position(), text);
        claim(lines, failure, |(_, reason)| reason)
            .map_err(|(index, reason)| WorkError::Answer { ply: index + 1, reason })
    }

    /// The work as a KIF that reads back as the same work, with all that its record says from its ply on.
    pub fn kif(&self) -> Kif {
        let position = self.problem.position().clone();
        let [first_move, defender] = DEFENDER_FIRST;
        let mut headers = self.record.headers.clone();
        headers.retain(|(name, _)| name != "手数" && name != first_move);
        headers.extend(self.claims.length.map(|plies| ("手数".to_owned(), plies.to_string())));
        if position.lone_king().is_none() && position.turn() != self.problem.attacker() {
            headers.push((first_move.to_owned(), defender.to_owned()));
        }
        let mut tree = self.record.tree.clone().after(self.ply);
        tree.set_main_line(&self.claims.solution);
        // The moves that a game went on with are no solution.
        if self.claims.solution.is_empty() && self.claims.illegal_move.is_none() {
            tree.demote_main_line();
        }
        Kif { headers, position, tree, is_problem: true }
    }
}

impl From<Problem> for Work {
    /// A problem of which nothing is claimed.
    fn from(problem: Problem) -> Self {
        let record = Record::game(problem.position().clone(), Vec::new());
        Self {
            problem,
            claims: Claims::default(),
            notes: Vec::new(),
            record,
            ply: 0,
            posting: Posting::default(),
        }
    }
}

/// What some moves claim, given their readings and the error that they break off at. Only an
/// illegal move is the writer's claim; any other error is the reader's failure to understand.
fn claim<E>(readings: Vec<Vec<Move>>, error: Option<E>, reason: fn(&E) -> &ParseError) -> Result<Answer, E> {
    match error {
        Some(error) if !reason(&error).is_illegal_move() => Err(error),
        error => Ok(Answer { readings, illegal_move: error.as_ref().map(reason).cloned(), is_whole: false }),
    }
}

/// How many of the record's moves are played first.
fn chosen_ply(record: &Record, solution_from: Option<usize>, framing: Framing) -> Result<usize, WorkError> {
    let recorded = record.moves.len();
    match (framing.ply.or(solution_from), &record.broken_move) {
        (Some(ply), _) if ply <= recorded => Ok(ply),
        (_, Some(error)) => Err(error.clone().into()),
        (Some(ply), None) => Err(WorkError::NoSuchPly { ply, recorded }),
        (None, None) => Ok(recorded),
    }
}

fn notes(record: &Record, ply: usize, position: &Position, framing: Framing) -> Vec<Note> {
    let mut notes = Vec::from_iter((ply > 0).then_some(Note::MovesPlayed(ply)));
    let missing = position.missing_pieces();
    if record.hand_completed && framing.defender_hand == DefenderHand::Auto {
        notes.push(Note::HandCompleted);
    } else if position.lone_king().is_some() && !missing.is_empty() {
        notes.push(Note::PiecesMissing(missing));
    }
    notes.extend(record.ends_in_foul.then_some(Note::Foul));
    notes
}

fn problem(position: Position, framing: Framing) -> Result<Problem, ProblemError> {
    let problem = Problem::new(position)?;
    let problem = if framing.checked_side_defends { problem.checked_side_defends() } else { problem };
    Ok(if framing.defender_hand == DefenderHand::Rest { problem.with_rest_for_defender() } else { problem })
}

/// The readings of a solution, with those that look like a mate first.
pub(crate) fn mates_first(start: &Position, mut readings: Vec<Vec<Move>>) -> Vec<Vec<Move>> {
    if readings.len() > 1 {
        let attacker = start.lone_king().map_or(start.turn(), |defender| !defender);
        readings.sort_by_cached_key(|moves| !start.looks_mated_by(attacker, moves));
    }
    readings
}

/// Whether moves that their file does not call a solution are one. A lone king plays no game.
pub(crate) fn moves_solve(record: &Record, framing: Framing) -> bool {
    let Ok(start) = problem(record.position.clone(), framing) else { return false };
    let is_whole = !record.moves.is_empty() && record.broken_move.is_none();
    record.position.lone_king().is_some()
        || is_whole && record.position.looks_mated_by(start.attacker(), &record.moves)
}
