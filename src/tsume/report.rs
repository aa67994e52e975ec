//! What a check of soundness is given, and what it reports.

use super::Solution;
use crate::shogi::{Hand, Move};

/// What the composer says about a problem. Start from `Claims::default()`, which says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claims {
    /// The recorded solution; empty if there is none.
    pub solution: Vec<Move>,
    /// Why the record breaks off after `solution`, if it does.
    pub broken_move: Option<String>,
    /// The stated length.
    pub length: Option<usize>,
    /// Count only the cooks that mate within the stated length, or else that of the main line.
    pub cooks_within_length: bool,
}

/// Whether a problem is sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Every alternative was settled, and none is a fault.
    Sound,
    /// There is a fault.
    Unsound,
    /// No fault was found, but something is still open.
    Undecided,
}

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// Promoting or not, or dropping nearer or farther, with the rest unchanged.
    Dual,
    /// The attacker wastes moves and returns to the main line.
    Detour,
    /// An equally long defence that also empties the hand.
    Hendou,
    /// A defence that outlasts the main line.
    Henchou,
}

impl FindingKind {
    /// Its name in reports, such as `koma-amari`.
    pub fn name(self) -> &'static str {
        self.terms()[0]
    }

    /// The Japanese term, such as 駒余り.
    pub fn japanese(self) -> &'static str {
        self.terms()[1]
    }

    /// A few words of English, such as "pieces left over".
    pub fn english(self) -> &'static str {
        self.terms()[2]
    }

    fn terms(self) -> [&'static str; 3] {
        match self {
            Self::Futsumi => ["futsumi", "不詰", "no mate"],
            Self::Hayazume => ["hayazume", "早詰", "a shorter mate"],
            Self::Yozume => ["yozume", "余詰", "a cook"],
            Self::KomaAmari => ["koma-amari", "駒余り", "pieces left over"],
            Self::BadSolution => ["bad-solution", "作意不備", "a faulty solution"],
            Self::FinalMove => ["final-move", "最終手余詰", "another last move"],
            Self::Dual => ["dual", "非限定", "a free choice"],
            Self::Detour => ["detour", "迂回", "a detour"],
            Self::Hendou => ["hendou", "変同", "an equal defence"],
            Self::Henchou => ["henchou", "変長", "a longer defence"],
        }
    }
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
    pub line: Vec<Move>,
    /// Whether it makes the problem unsound.
    pub unsound: bool,
    /// Further words of English, or none.
    pub note: String,
}

impl Finding {
    pub(super) fn new(kind: FindingKind, ply: usize, line: Vec<Move>) -> Self {
        use FindingKind::{Detour, Dual, FinalMove, Hendou};
        Self {
            kind,
            ply,
            line,
            unsound: !matches!(kind, FinalMove | Dual | Detour | Hendou),
            note: String::new(),
        }
    }

    pub(super) fn noting(self, note: impl ToString) -> Self {
        Self { note: note.to_string(), ..self }
    }
}

/// A block on the main line, or a futile one that it passes over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The ply at which it is played, or could be.
    pub ply: usize,
    /// The block.
    pub mv: Move,
    /// The terms that apply, in romanised and in Japanese script: `aigoma` and any of `chuai`,
    /// `idoai` and `gentei-ai`, or `mudaai` alone for a futile block.
    pub terms: Vec<(&'static str, &'static str)>,
}

/// The result of a check of soundness.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Sound or not.
    pub status: Status,
    /// Kanju's own solution. Its variations, if they were asked for, are those of `main_line`.
    pub solution: Solution,
    /// The line that was checked: the recorded solution if it is a mate, or else Kanju's.
    pub main_line: Vec<Move>,
    /// What the attacker holds at the end of `main_line`.
    pub leftover: Hand,
    /// In order of ply.
    pub findings: Vec<Finding>,
    /// The plies and moves that were neither proved nor refuted.
    pub open: Vec<(usize, Move)>,
    /// In order of ply.
    pub blocks: Vec<Block>,
}
