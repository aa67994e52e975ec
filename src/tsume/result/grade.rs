//! How an answer is marked.

use strum::IntoStaticStr;

use super::finding::Finding;
use super::report::Open;
use super::rotate::rotates;
use super::solution::Statistics;
use crate::format::ParseError;
use crate::shogi::Move;

/// How an answer fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    /// It is right, and ends in mate.
    Correct,
    /// It is right so far, but not yet mate.
    Partial,
    /// It goes wrong at [`Grade::ply`].
    Wrong(Mistake),
    /// A limit came before [`Grade::ply`] could be judged.
    Undecided,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    /// The rules do not allow it.
    Illegal,
    /// The attacker gives no check.
    NoCheck,
    /// The defender escapes after it.
    Escapes,
    /// Another defence lasts longer, or as long and empties the hand.
    NotLongestDefence,
    /// The answer follows a variation, and mates more slowly there than it could.
    SlowMate,
    /// The same position comes about for the fourth time, and endless checking loses.
    Repetition,
    /// The answer is meant to be whole, but stops before mate.
    NotMate,
}

/// The judgement of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Right or wrong.
    pub mark: Mark,
    /// The answer, in the reading that was judged.
    pub moves: Vec<Move>,
    /// The first ply that is not accepted, from 1; one past the answer if all are.
    pub ply: usize,
    /// For [`Mistake::Escapes`], the defence that refutes the move. For an answer that stops with the
    /// defender to move, its best reply.
    pub reply: Option<Move>,
    /// For [`Mistake::Escapes`], the line from `reply` on: the attacker checks on, and no mate is left after any
    /// of the defences. It ends with a defence.
    pub escape: Vec<Move>,
    /// For a check that is undecided, how far it is refuted.
    pub open: Option<Open>,
    /// For a wrong defence or a slow mate, the right line from `ply` on.
    pub better: Vec<Move>,
    /// The accepted moves that leave the main line, each with the kind of liberty that it takes.
    pub remarks: Vec<Finding>,
    /// Whether the mark is decided, and the replies that the solver chose are proved to be the best.
    pub proved: bool,
    /// For [`Mistake::Illegal`] in a typed answer, why the move is illegal.
    pub illegal_move: Option<ParseError>,
    /// Whether the independent checker confirmed the mates and the escape that the mark rests on, as
    /// in [`Solution::verified`](super::Solution::verified).
    pub verified: Option<bool>,
    /// The effort spent.
    pub statistics: Statistics,
}

impl Grade {
    /// Before anything is judged.
    pub(in crate::tsume) fn new(moves: &[Move]) -> Self {
        Self {
            mark: Mark::Undecided,
            moves: moves.to_vec(),
            ply: 1,
            reply: None,
            escape: Vec::new(),
            open: None,
            better: Vec::new(),
            remarks: Vec::new(),
            proved: false,
            illegal_move: None,
            verified: None,
            statistics: Statistics::default(),
        }
    }
}

rotates!(Grade: moves, reply, escape, open, better, remarks);
