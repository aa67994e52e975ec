//! Something that a composer should know.

use strum::IntoStaticStr;

use super::line::Line;
use super::rotate::{Rotate, rotates};
use crate::format::ParseError;
use crate::shogi::{Hand, Move};

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// There is no mate.
    Futsumi,
    /// There is a mate shorter than the stated length.
    Hayazume,
    /// Another attacking move on the main line also mates: a cook.
    Yozume,
    /// The attacker still holds a piece at mate.
    KomaAmari,
    /// The recorded solution is not a mate of the stated length.
    BadSolution,
    /// Another mate on the last move only.
    FinalMove,
    /// The same piece promotes or not, is dropped nearer or farther, or goes to another square, and
    /// mates as soon against the same defences.
    Dual,
    /// The best line after the check is longer, and rejoins the main line.
    Detour,
    /// An equally long defence that also empties the hand.
    Hendou,
    /// A defence that outlasts the main line.
    Henchou,
    /// The position is symmetric, and the check mirrors the main line's.
    Mirror,
}

/// What more there is to say about a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The recorded move is illegal.
    Illegal,
    /// The recorded move gives no check.
    NoCheck,
    /// The record breaks off at a written move that is illegal, for this reason.
    BrokenRecord(ParseError),
    /// The recorded solution does not end in mate.
    NotMate,
    /// This defence escapes.
    Escapes,
    /// The mate is not of the stated length.
    OtherLength {
        /// Its plies.
        length: usize,
        /// The plies that were stated.
        stated: usize,
    },
    /// The mate takes at most so many plies, though a limit came before its line was found.
    Within(usize),
    /// The attacker still holds this at mate.
    Leftover(Hand),
    /// The cook is the main line's moves in another order (手順前後).
    MoveOrder,
    /// After this dual, another defence lasts longer than the main line's.
    LongerDefence,
    /// The line after this equal defence has a cook.
    Cooked {
        /// The ply of the cook, from 1.
        ply: usize,
        /// The check that also mates there.
        check: Move,
    },
    /// The check mates, but whether the genre tolerates it is still open.
    Unclassified,
    /// The defence lasts longer, but by how much is still open.
    Unmeasured,
}

/// Whether something is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Certainty {
    /// It is, and so is the choice of the main line that it concerns.
    Proved,
    /// It was seen, but may yet prove to be tolerated, or to concern a line that is not the main one.
    Suspected,
}

/// Something that a composer should know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The ply of the main line that it concerns, from 1.
    pub ply: usize,
    /// The line that shows it, played in place of that ply. It may be empty.
    pub line: Line,
    /// Whether it is proved.
    pub certainty: Certainty,
    /// Whether the genre tolerates it.
    pub is_tolerated: bool,
    /// What more there is to say.
    pub detail: Option<Detail>,
    /// If this cook is the same fault as another finding, the index of that in
    /// [`Report::findings`](super::Report::findings).
    pub under: Option<(usize, Relation)>,
    /// For a recorded solution that is no mate, where it goes wrong. If it has left the main line before its last
    /// move, `ply` is 1 and `line` is the whole of it.
    pub wrong_move: Option<WrongMove>,
}

/// The first move of a recorded solution that is proved to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrongMove {
    /// Its ply in that solution, from 1.
    pub ply: usize,
    /// The move, unless it was written in a way that fits no legal one.
    #[serde(rename = "move")]
    pub mv: Option<Move>,
    /// If it is a check that lets the mate go, a defence that escapes.
    pub escape: Option<Move>,
}

/// How a cook belongs to another fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// It is the move by which the shorter mate leaves the main line.
    SameMove,
    /// It drops the same piece elsewhere on one line, or differs only in promotion.
    Twin,
    /// It only leads back to the main line, and then mates by that later cook.
    LeadsBack,
}

impl Finding {
    pub(in crate::tsume) fn new(kind: FindingKind, ply: usize, line: Line) -> Self {
        use FindingKind::{Detour, Dual, FinalMove, Hendou, Mirror};
        let is_tolerated = matches!(kind, FinalMove | Dual | Detour | Hendou | Mirror);
        Self {
            kind,
            ply,
            line,
            certainty: Certainty::Proved,
            is_tolerated,
            detail: None,
            under: None,
            wrong_move: None,
        }
    }

    pub(in crate::tsume) fn noting(self, detail: impl Into<Option<Detail>>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// The same, as something that was seen but is not proved.
    pub(in crate::tsume) fn suspected(self) -> Self {
        Self { certainty: Certainty::Suspected, ..self }
    }

    /// Whether it is proved, and not only suspected.
    pub fn is_proved(&self) -> bool {
        self.certainty == Certainty::Proved
    }

    /// Whether it proves the problem unsound.
    pub fn is_fault(&self) -> bool {
        self.is_proved() && !self.is_tolerated
    }

    /// Whether its line leaves the main line by `mv` at `ply`.
    pub fn is_about(&self, ply: usize, mv: Move) -> bool {
        self.ply == ply && self.line.first() == Some(&mv)
    }
}

rotates!(Finding: line, detail, wrong_move);
rotates!(WrongMove: mv, escape);

impl Rotate for Detail {
    fn rotate(&mut self) {
        if let Self::Cooked { check, .. } = self {
            check.rotate();
        }
    }
}
