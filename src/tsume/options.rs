//! What the caller asks for, and within which limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::claims::Claims;
use super::frame::Frame;
use super::problem::Problem;
use super::theme::ThemeFilter;
use crate::shogi::{Move, Square};

/// Which line counts as the solution. It never changes the verdict.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
    serde::Deserialize,
    serde::Serialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    /// The longest defence against the shortest attack, without futile blocks.
    #[default]
    Modern,
    /// As `Modern`, but the defender prefers a defence that uses up the attacker's hand.
    Classical,
    /// Every block counts, and the line ends with no legal reply. Only the length matters, so any
    /// of the shortest attacks against any of the longest defences will do.
    Game,
}

/// How hard to work for the right length, once a mate is proved.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
    serde::Deserialize,
    serde::Serialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Length {
    /// Prove the length where that is cheap; otherwise give the best line of a bounded effort,
    /// which may be too long but is not too short. A request to solve goes on up to its limits while
    /// that line leaves pieces over against a lone king. A recorded solution that is shorter, and that
    /// no defence is known to outlast, is given instead, as [`Extent::Given`](super::Extent::Given).
    #[default]
    Auto,
    /// Go on until the length is proved or a limit comes.
    Exact,
    /// Give one line of the first proof. Its length tells nothing.
    Any,
}

/// Stops a search from another thread. Clones share one flag, which stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every search that holds this token return what it has, within about 50 ms.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The settings that every request has. Start from `Options::default()`, which has no limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which line is the solution.
    pub convention: Convention,
    /// How hard to work for its length.
    pub length: Length,
    /// Give up after this long.
    pub time: Option<Duration>,
    /// Give up after about this many nodes.
    pub nodes: Option<u64>,
    /// Give up when this is cancelled.
    pub cancel: Cancel,
    /// Have the independent checker walk the whole proof or disproof. A verdict that it cannot confirm within
    /// the limits becomes [`Verdict::Unknown`](super::Verdict::Unknown).
    pub verify: bool,
    /// Start from what the solver learnt in its last request, if that was about the same problem.
    /// The answer then comes sooner, and one that is not proved may be another. A grade accepts
    /// the replies that earlier grades gave.
    pub remember: bool,
    /// The time between two reports of progress.
    pub progress_interval: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            convention: Convention::default(),
            length: Length::default(),
            time: None,
            nodes: None,
            cancel: Cancel::default(),
            verify: false,
            remember: false,
            progress_interval: Duration::from_secs(1),
        }
    }
}

/// How many levels of the defender's other replies to list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variations {
    /// None.
    #[default]
    Off,
    /// Two levels with a bounded effort, the second only while the tree is small.
    Usual,
    /// So many levels, as far as the limits allow.
    Levels(usize),
}

/// Which other mates count as cooks.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
    serde::Deserialize,
    serde::Serialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Cooks {
    /// Those of any length, as composers count them.
    #[default]
    Any,
    /// Those within the stated length, or else that of the main line.
    WithinLength,
}

/// The settings of a request to solve. `&Options` converts into them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The convention and the limits.
    pub common: Options,
    /// What the composer says. The recorded solution becomes the line if it is among the best, and
    /// otherwise [`Solution::departure`](super::Solution::departure) says where it is not.
    pub claims: Claims,
    /// Let the side to move begin only with one of these.
    pub only: Option<Vec<Move>>,
    /// Ask only for a mate of at most this many plies against the longest defence, counted as the convention
    /// counts them. If it is proved that there is none, the verdict is [`Verdict::NotWithin`](super::Verdict::NotWithin).
    pub max_length: Option<usize>,
    /// Rank every first move.
    pub first_moves: bool,
    /// List the variations of the main line.
    pub variations: Variations,
}

/// The settings of a check of soundness. `&Options` converts into them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The convention and the limits.
    pub common: Options,
    /// Which other mates count.
    pub cooks: Cooks,
    /// Examine only these checks, each with its ply from 1. The status is then never sound.
    pub only: Vec<(usize, Move)>,
    /// End as soon as a fault is proved.
    pub first_cook: bool,
    /// Also find the tries and the needless pieces.
    pub full: bool,
    /// Rank every first move.
    pub first_moves: bool,
    /// List the variations of the main line.
    pub variations: Variations,
}

/// The settings of a scan. `&Options` converts into them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScanOptions {
    /// The convention, and the limits for each position.
    pub common: Options,
    /// Pass over the positions in which the side to move is in check.
    pub checked_side_defends: bool,
    /// List the variations of each mate that was missed.
    pub variations: Variations,
    /// The themes to prove or rule out in each mate, as far as it takes to tell whether the mate passes.
    pub themes: ThemeFilter,
}

/// The settings of a search for repairs. `&Options` converts into them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RepairOptions {
    /// The convention and the limits.
    pub common: Options,
    /// The squares that must stay as they are.
    pub keep: Vec<Square>,
    /// The solution to keep, if the one in the claims breaks off at a drop that the attacker's hand does not allow.
    pub meant: Vec<Move>,
    /// In place of repairs, find every hand of up to so many pieces with which the diagram is sound. Of the claims,
    /// only the length then counts.
    pub hands: Option<usize>,
    /// Make only the works that are proved to pass this.
    pub themes: ThemeFilter,
}

/// The settings of a search for longer works. `&Options` converts into them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExtendOptions {
    /// The convention and the limits.
    pub common: Options,
    /// How many plies to add, two at a time. Fewer than 2 count as 2.
    pub plies: usize,
    /// Make only the works that are proved to pass this.
    pub themes: ThemeFilter,
}

/// The settings of making problems from nothing. `&Options` converts into them, and then asks for one of 7 plies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MakeOptions {
    /// The convention, and the limits for the whole set. With none, the search gives up when about a minute's
    /// nodes have brought no new problem.
    pub common: Options,
    /// The length of each problem, which is odd.
    pub plies: usize,
    /// How many to make.
    pub count: usize,
    /// On one thread and with no limit of time, the same seed and settings give the same problems.
    pub seed: u64,
    /// The most pieces on the board, with the king.
    pub pieces: Option<usize>,
    /// Where the pieces stand, and the moves of the solution go.
    pub frame: Frame,
    /// Make only the problems that are proved to pass this.
    pub themes: ThemeFilter,
    /// The works that no problem may be like, each with its solution. One that has none is solved first.
    pub against: Vec<(Problem, Vec<Move>)>,
}

impl Default for MakeOptions {
    fn default() -> Self {
        Self {
            common: Options::default(),
            plies: 7,
            count: 1,
            seed: 0,
            pieces: None,
            frame: Frame::default(),
            themes: ThemeFilter::default(),
            against: Vec::new(),
        }
    }
}

/// Which works of a collection are wanted. `&Options` converts into these settings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FindOptions {
    /// The convention and the limits. The length of a line that must be found is always proved.
    pub common: Options,
    /// The themes that a work must have, and must not.
    pub themes: ThemeFilter,
    /// The fewest plies that it may have.
    pub min_length: Option<usize>,
    /// The most.
    pub max_length: Option<usize>,
    /// In a work that matches, also search for the themes that were not asked for.
    pub full: bool,
}

impl FindOptions {
    pub(super) fn admits_length(&self, plies: usize) -> bool {
        (self.min_length.unwrap_or(0)..=self.max_length.unwrap_or(usize::MAX)).contains(&plies)
    }
}

macro_rules! converts {
    ($($options:ty),*) => {$(
        impl From<&Options> for $options {
            fn from(common: &Options) -> Self {
                Self { common: common.clone(), ..Self::default() }
            }
        }

        impl From<&$options> for $options {
            fn from(options: &$options) -> Self {
                options.clone()
            }
        }
    )*};
}
converts!(SolveOptions, CheckOptions, ScanOptions, FindOptions, RepairOptions, ExtendOptions, MakeOptions);
