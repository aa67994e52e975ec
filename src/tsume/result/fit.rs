//! Whether a solution is the one that a table expects.

use super::solution::{Solution, Verdict};
use crate::format::Expectation;
use crate::tsume::options::Convention;

/// How a solution compares with an [`Expectation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Fit {
    /// It is proved to be as expected.
    Met,
    /// It is proved not to be.
    Unmet,
    /// The line has the expected length, but a shorter mate is not ruled out.
    Agrees,
    /// A limit came first.
    Open,
}

impl Fit {
    fn of(is_met: bool) -> Self {
        if is_met { Self::Met } else { Self::Unmet }
    }

    /// Whether it is met, if that is proved.
    pub fn proved(self) -> Option<bool> {
        matches!(self, Self::Met | Self::Unmet).then_some(self == Self::Met)
    }
}

impl Solution {
    /// How it compares with what a table expects.
    pub fn fit(&self, expectation: Expectation) -> Fit {
        match expectation {
            _ if self.verdict == Verdict::Unknown => Fit::Open,
            Expectation::Mate | Expectation::NoMate if self.verdict == Verdict::NotWithin => Fit::Open,
            Expectation::Mate => Fit::of(self.verdict == Verdict::Mate),
            Expectation::NoMate => Fit::of(self.verdict == Verdict::NoMate),
            Expectation::MateIn(plies) => self.has_length(plies),
            Expectation::NotIn(plies) => {
                self.has_length(plies).proved().map_or(Fit::Open, |has| Fit::of(!has))
            }
        }
    }

    fn has_length(&self, plies: usize) -> Fit {
        let Some(at_least) = self.decision.at_least() else { return Fit::Unmet };
        let at_most = self.decision.bounds().map_or(usize::MAX, |bounds| bounds.at_most);
        // The bounds are on the longest defence, and a classical line may be shorter.
        let is_too_short = plies < at_least && self.convention != Convention::Classical;
        if self.line.is_best() {
            Fit::of(plies == self.line.len())
        } else if is_too_short || plies > at_most {
            Fit::Unmet
        } else if self.line.is_bounded() && plies == self.line.len() {
            Fit::Agrees
        } else {
            Fit::Open
        }
    }
}
