//! Whether a result is the one that a table expects.

use kanju::{Convention, Expectation, Solution, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Met,
    Unmet,
    /// The line has the expected length, but a shorter mate is not ruled out.
    Agrees,
    Open,
}

impl Fit {
    pub fn of(expectation: Expectation, solution: &Solution, convention: Convention) -> Self {
        let of = |is_met| if is_met { Self::Met } else { Self::Unmet };
        let has_length = |plies: usize| {
            // The bounds are on the longest defence, and a classical line may be shorter.
            let is_too_short = plies < solution.at_least && convention != Convention::Classical;
            match solution.verdict {
                Verdict::NoMate => Self::Unmet,
                _ if solution.proved => of(plies == solution.line.len()),
                _ if is_too_short || solution.at_most.is_some_and(|most| plies > most) => Self::Unmet,
                _ if solution.extent.is_bounded() && plies == solution.line.len() => Self::Agrees,
                _ => Self::Open,
            }
        };
        match expectation {
            _ if solution.verdict == Verdict::Unknown => Self::Open,
            Expectation::Mate => of(solution.verdict == Verdict::Mate),
            Expectation::NoMate => of(solution.verdict == Verdict::NoMate),
            Expectation::MateIn(plies) => has_length(plies),
            Expectation::NotIn(plies) => has_length(plies).proved().map_or(Self::Open, |has| of(!has)),
            _ => Self::Open,
        }
    }

    /// Whether it is met, if that is proved.
    pub fn proved(self) -> Option<bool> {
        matches!(self, Self::Met | Self::Unmet).then_some(self == Self::Met)
    }

    pub fn message(self) -> &'static str {
        match self {
            Self::Met => "expectation-met",
            Self::Unmet => "expectation-unmet",
            Self::Agrees => "expectation-agrees",
            Self::Open => "expectation-open",
        }
    }
}
