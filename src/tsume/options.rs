//! What the caller asks for, and within which limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Which line counts as the solution. It never changes the verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// The longest defence against the shortest attack, without futile blocks.
    #[default]
    Modern,
    /// As `Modern`, but the defender prefers a defence that uses up the attacker's hand.
    Classical,
    /// Every block counts, and the line ends with no legal reply.
    Game,
}

/// How hard to work for the right length, once a mate is proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// Prove the length where that is cheap; otherwise give the best line of a bounded effort,
    /// which may be too long but is not too short.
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

/// The settings of one request. Start from `Options::default()`, which has no limits.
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
    /// Fill [`Solution::candidates`](super::Solution::candidates).
    pub candidates: bool,
    /// Fill [`Solution::variations`](super::Solution::variations).
    pub variations: bool,
    /// How many levels of them, from 1. `None` gives two, the second only while the tree is small.
    pub variation_depth: Option<usize>,
    /// In a check of soundness, fill [`Report::tries`](super::Report::tries) and
    /// [`Report::pieces`](super::Report::pieces).
    pub full: bool,
    /// End a check of soundness as soon as a fault is proved.
    pub first_cook: bool,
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
            candidates: false,
            variations: false,
            variation_depth: None,
            full: false,
            first_cook: false,
            remember: false,
            progress_interval: Duration::from_secs(1),
        }
    }
}
