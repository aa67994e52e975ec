//! What a search reports.

use std::time::Duration;

use crate::shogi::{Hand, Move};

/// Whether the attacker can force mate against every legal defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It can; this is proved.
    Mate,
    /// It cannot; this is proved.
    NoMate,
    /// A limit came first.
    Unknown,
}

/// The effort spent on a request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time since the request began.
    pub elapsed: Duration,
    /// How full the table is, per mille.
    pub hashfull: u32,
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Mate or not.
    pub verdict: Verdict,
    /// For a mate, the main line; empty if the defender is already mated. Otherwise empty, except
    /// that a defender to move who escapes gets the move that does.
    pub line: Vec<Move>,
    /// Whether the line is proved to be the convention's, and not just the best found.
    pub proved: bool,
    /// What the attacker still holds at the end of the line.
    pub leftover: Hand,
    /// If asked for: every first move, best first.
    pub candidates: Vec<Candidate>,
    /// If asked for: the other defences along the main line.
    pub variations: Vec<Variation>,
    /// Whether the independent checker confirmed the mate; `None` if it was not asked or ran out
    /// of time. `Some(false)` means a fault in Kanju.
    pub verified: Option<bool>,
    /// The effort spent.
    pub statistics: Statistics,
}

impl Solution {
    pub(super) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            line: Vec::new(),
            proved: false,
            leftover: Hand::default(),
            candidates: Vec::new(),
            variations: Vec::new(),
            verified: None,
            statistics: Statistics::default(),
        }
    }
}

/// One first move and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// Whether the attacker mates after it.
    pub verdict: Verdict,
    /// The move, followed by the mating line or by the defence that refutes it.
    pub line: Vec<Move>,
}

/// A defence other than the one in the line that it branches from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The ply of the defence, counted from 1 at the start of the problem.
    pub ply: usize,
    /// The defence and the mate that follows.
    pub line: Vec<Move>,
    /// What the attacker still holds at the end.
    pub leftover: Hand,
    /// The defences that branch from this one.
    pub variations: Vec<Variation>,
}

/// A report from a running search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Whether a mate is proved. If so `line` is the best so far; if not, the one being searched.
    pub mate: bool,
    /// See `mate`.
    pub line: Vec<Move>,
    /// The effort so far.
    pub statistics: Statistics,
}
