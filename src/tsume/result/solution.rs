//! What a search reports.

use std::time::Duration;

use strum::IntoStaticStr;

use super::line::Line;
use super::rotate::{Rotate, rotates};
use crate::shogi::{Hand, Move};
use crate::tsume::options::Convention;

/// Whether the attacker can force mate against every legal defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// It can; this is proved.
    Mate,
    /// It cannot; this is proved.
    NoMate,
    /// It cannot within the length that was asked for; this is proved. A longer mate may exist.
    #[strum(serialize = "not-within")]
    NotWithin,
    /// A limit came first.
    Unknown,
}

/// Why there is no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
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

/// The first move of a recorded solution that is not best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// Its ply, from 1.
    pub ply: usize,
    /// What is wrong with it.
    pub reason: DepartureReason,
}

/// Why a move is not best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum DepartureReason {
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
    /// Whether a limit cut any part of the work short.
    pub was_limited: bool,
}

/// Proved bounds on the length of a mate against the longest defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// No mate is shorter.
    pub at_least: usize,
    /// No defence lasts longer.
    pub at_most: usize,
}

/// How far a recorded solution is proved, when a limit came before the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Confirmed {
    /// With so many of its plies left to play, the position is proved to be a mate.
    pub plies: usize,
    /// Its plies in all.
    pub of: usize,
    /// The ply before those, and the defence there that looks hardest to mate.
    pub open_defence: Option<(usize, Move)>,
}

/// A proved mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// The main line; empty if the defender is already mated.
    pub line: Line,
    /// The bounds on its length.
    pub bounds: Bounds,
}

/// A verdict, with what belongs to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The attacker mates.
    Mate(Mate),
    /// It cannot. If the defender is to move, this is a move that escapes.
    NoMate(Option<Move>),
    /// It cannot within the length that was asked for.
    NotWithin {
        /// No mate is shorter than this, which is above that length.
        at_least: usize,
    },
    /// This limit came first. If a solution is recorded, so much of it is proved.
    Unknown(Limit, Option<Confirmed>),
}

impl Decision {
    /// The bounds on the length, if there is a mate.
    pub fn bounds(&self) -> Option<Bounds> {
        if let Self::Mate(mate) = self { Some(mate.bounds) } else { None }
    }

    /// The least length that a mate can have, if there is one or a short one was asked for.
    pub fn at_least(&self) -> Option<usize> {
        match self {
            Self::NotWithin { at_least } => Some(*at_least),
            _ => self.bounds().map(|bounds| bounds.at_least),
        }
    }
}

/// The answer to a problem. The four fields after `decision` are the parts of it that most programs read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The verdict, with the mate or the reason why there is no verdict.
    pub decision: Decision,
    /// Mate or not.
    pub verdict: Verdict,
    /// For a mate, the main line. Otherwise empty, except that a defender to move who escapes gets
    /// the move that does.
    pub line: Line,
    /// Whether the line is proved to be best play.
    pub proved: bool,
    /// What the attacker holds at mate.
    pub leftover: Hand,
    /// The convention that chose the line.
    pub convention: Convention,
    /// If the line leaves pieces over, one that is two plies shorter and does not. That is probably
    /// what the composer meant.
    pub shorter: Option<Line>,
    /// Where the recorded solution leaves best play, if one was given and that is proved.
    pub departure: Option<Departure>,
    /// If asked for: every first move, best first.
    pub first_moves: Vec<FirstMove>,
    /// If asked for: the other defences along the main line.
    pub variations: Vec<Variation>,
    /// Whether the independent checker confirmed the verdict; `None` if it was not asked or ran out
    /// of time. `Some(false)` means a fault in Kanju.
    pub verified: Option<bool>,
    /// The effort spent.
    pub statistics: Statistics,
}

impl Solution {
    pub(in crate::tsume) fn new(decision: Decision, convention: Convention) -> Self {
        let (verdict, line) = match &decision {
            Decision::Mate(mate) => (Verdict::Mate, mate.line.clone()),
            Decision::NoMate(escape) => (Verdict::NoMate, Line::plain(*escape)),
            Decision::NotWithin { .. } => (Verdict::NotWithin, Line::default()),
            Decision::Unknown(..) => (Verdict::Unknown, Line::default()),
        };
        Self {
            decision,
            verdict,
            proved: line.is_best(),
            leftover: line.leftover().unwrap_or_default(),
            line,
            convention,
            shorter: None,
            departure: None,
            first_moves: Vec::new(),
            variations: Vec::new(),
            verified: None,
            statistics: Statistics::default(),
        }
    }
}

/// One first move and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMove {
    /// Whether the attacker mates after it.
    pub verdict: Verdict,
    /// The move, followed by the mating line or by the defence that refutes it.
    pub line: Line,
    /// A proved upper bound on the length, if there is a mate.
    pub at_most: Option<usize>,
}

/// A defence other than the one in the line that it branches from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The ply of the defence, counted from 1 at the start of the problem.
    pub ply: usize,
    /// The defence and the mate that follows, or the defence alone if that is still open.
    pub line: Line,
    /// The defences that branch from this one.
    pub variations: Vec<Variation>,
    /// Whether a limit came before those were all found, to the depth that was asked.
    pub is_cut_short: bool,
}

impl Variation {
    /// Whether a limit left its mate unknown, or that of a variation below it.
    pub fn is_open(&self) -> bool {
        !self.line.reaches_mate() || self.is_cut_short || self.variations.iter().any(Self::is_open)
    }
}

rotates!(Confirmed: open_defence);
rotates!(Solution: decision, line, shorter, first_moves, variations);
rotates!(FirstMove: line);
rotates!(Variation: line, variations);

impl Rotate for Decision {
    fn rotate(&mut self) {
        match self {
            Self::Mate(mate) => mate.line.rotate(),
            Self::NoMate(escape) => escape.rotate(),
            Self::NotWithin { .. } => {}
            Self::Unknown(_, confirmed) => confirmed.rotate(),
        }
    }
}
