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

/// Why there is no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// The request was cancelled.
    Cancelled,
    /// A line went on beyond the greatest depth that the search reaches.
    Depth,
    /// The search had an answer, but the independent checker did not confirm it.
    Unverified,
}

/// How much is proved about a mating line. Later variants say more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Extent {
    /// A limit came before the line reached the mate.
    Unfinished,
    /// It is one line of the proof. Its length tells nothing: another defence may last far longer.
    Bare,
    /// No defence lasts longer, but the attacker may have a shorter mate.
    Bounded,
    /// It is best play by the convention.
    Best,
}

impl Extent {
    /// Whether the line is proved not to be too short.
    pub fn is_bounded(self) -> bool {
        self >= Self::Bounded
    }
}

/// The first move of a recorded solution that is not best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// Its ply, from 1.
    pub ply: usize,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// Why a move is not best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It is no legal check, or no legal reply.
    NoCheck,
    /// The defender escapes after this check.
    Escapes,
    /// Another check mates sooner.
    Slower,
    /// Another check mates as soon and keeps more in hand.
    KeepsFewer,
    /// Another defence lasts longer.
    Shorter,
    /// Another defence lasts as long and leaves less in the attacker's hand.
    LeavesMore,
    /// It is a futile block.
    Futile,
    /// The record ends here, before the mate.
    StopsShort,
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
    /// For a mate, how much is proved about the line.
    pub extent: Extent,
    /// For a mate, a proved lower bound on the length against the longest defence.
    pub at_least: usize,
    /// For a mate, a proved upper bound on it.
    pub at_most: Option<usize>,
    /// If the line leaves pieces over, one that is two plies shorter and does not; otherwise empty.
    /// That is probably what the composer meant.
    pub shorter: Vec<Move>,
    /// Where the recorded solution leaves best play, if one was given and that is proved.
    pub departure: Option<Departure>,
    /// For [`Verdict::Unknown`], why.
    pub limit: Option<Limit>,
    /// What the attacker still holds at the end of the line.
    pub leftover: Hand,
    /// If asked for: every first move, best first.
    pub candidates: Vec<Candidate>,
    /// If asked for: the other defences along the main line.
    pub variations: Vec<Variation>,
    /// Whether the independent checker confirmed the verdict; `None` if it was not asked or ran out
    /// of time. `Some(false)` means a fault in Kanju.
    pub verified: Option<bool>,
    /// The effort spent.
    pub statistics: Statistics,
}

impl Solution {
    pub(crate) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            line: Vec::new(),
            proved: false,
            extent: Extent::Unfinished,
            at_least: 0,
            at_most: None,
            shorter: Vec::new(),
            departure: None,
            limit: None,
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
    /// For a mate, how much is proved about the line after the move.
    pub extent: Extent,
    /// For a mate, a proved upper bound on its length.
    pub at_most: Option<usize>,
}

/// A defence other than the one in the line that it branches from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The ply of the defence, counted from 1 at the start of the problem.
    pub ply: usize,
    /// The defence and the mate that follows, or the defence alone if that is still open.
    pub line: Vec<Move>,
    /// How much is proved about that mate.
    pub extent: Extent,
    /// What the attacker still holds at the end.
    pub leftover: Hand,
    /// The defences that branch from this one.
    pub variations: Vec<Variation>,
    /// Whether a limit came before those were all found, to the depth that was asked.
    pub is_cut_short: bool,
}
