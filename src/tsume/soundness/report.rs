//! What a check of soundness is given, and what it reports.

use std::fmt;

use crate::shogi::{Hand, Move};
use crate::tsume::solution::{Extent, Solution};
use crate::tsume::submission::notes::{Removal, Try};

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
            Self::Mirror => ["mirror", "左右対称", "the mirror image"],
        }
    }
}

/// What more there is to say about a finding. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// The recorded move is illegal.
    Illegal,
    /// The recorded move gives no check.
    NoCheck,
    /// The record breaks off, for this reason from [`Claims::broken_move`].
    BrokenRecord(String),
    /// The recorded solution is longer than the search can follow.
    TooLong,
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

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal => f.write_str("the move is illegal"),
            Self::NoCheck => f.write_str("the move gives no check"),
            Self::BrokenRecord(why) => f.write_str(why),
            Self::TooLong => f.write_str("it is too long to check"),
            Self::NotMate => f.write_str("it does not end in mate"),
            Self::Escapes => f.write_str("this defence escapes"),
            Self::OtherLength { length, stated } => {
                write!(f, "the mate takes {length} plies, not the stated {stated}")
            }
            Self::Leftover(hand) => write!(f, "left in hand: {hand}"),
            Self::MoveOrder => f.write_str("the same moves in another order (tejun-zengo)"),
            Self::LongerDefence => f.write_str("another defence then lasts longer"),
            Self::Cooked { ply, check } => write!(f, "this line has a cook at ply {ply}: {check}"),
            Self::Unclassified => f.write_str("it mates, but may yet prove to be tolerated"),
            Self::Unmeasured => f.write_str("it lasts longer, but by how much is open"),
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
    /// If `line` goes on to a mate, how much is proved about it after its first move.
    pub extent: Option<Extent>,
    /// Whether it makes the problem unsound.
    pub unsound: bool,
    /// What more there is to say.
    pub detail: Option<Detail>,
    /// `detail` in English, or nothing.
    pub note: String,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, ply: usize, line: Vec<Move>) -> Self {
        use FindingKind::{Detour, Dual, FinalMove, Hendou, Mirror};
        let unsound = !matches!(kind, FinalMove | Dual | Detour | Hendou | Mirror);
        Self { kind, ply, line, extent: None, unsound, detail: None, note: String::new() }
    }

    /// A finding that is shown by `first` and the mate that follows it.
    pub(crate) fn with_mate(
        kind: FindingKind,
        ply: usize,
        first: Move,
        (rest, extent): (Vec<Move>, Extent),
    ) -> Self {
        Self { extent: Some(extent), ..Self::new(kind, ply, [vec![first], rest].concat()) }
    }

    pub(crate) fn noting(self, detail: impl Into<Option<Detail>>) -> Self {
        let detail = detail.into();
        Self { note: detail.as_ref().map(Detail::to_string).unwrap_or_default(), detail, ..self }
    }

    /// The same, as something that was seen but is not proved.
    pub(crate) fn suspected(self) -> Self {
        Self { unsound: false, ..self }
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
    /// `idoai` and `gentei-ai`, or `mudaai` for a futile block, with `genkei-fukki` if it is futile
    /// only because it sends the attacker back.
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
    /// The line that was checked: the recorded solution if it is a mate, or else the soundest of
    /// the lines that the composer may have meant.
    pub main_line: Vec<Move>,
    /// What the attacker holds at the end of `main_line`.
    pub leftover: Hand,
    /// What is proved, in order of ply.
    pub findings: Vec<Finding>,
    /// What was seen but is not proved: findings on a line that may not be the main one, and mates
    /// that may yet prove to be tolerated. None of them is marked unsound.
    pub suspicions: Vec<Finding>,
    /// The plies and moves that were neither proved nor refuted.
    pub open: Vec<(usize, Move)>,
    /// In order of ply.
    pub blocks: Vec<Block>,
    /// If asked for: the other checks on the main line that are not known to mate, the hardest to
    /// refute first.
    pub tries: Vec<Try>,
    /// If asked for: what each piece on the board is needed for, but for the kings.
    pub pieces: Vec<Removal>,
}
