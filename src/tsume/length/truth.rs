//! Answers that carry their own certainty.

use std::ops::Not;

use crate::search::Reliance;
use crate::tsume::prover::Flow;

/// The answer to a question of yes or no. It is no `bool`, so that nobody can take "not proved" for
/// "no". A proved answer holds as long as the attacker may not return to the ancestors that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) enum Truth {
    Yes(Reliance),
    No(Reliance),
    /// The budget did not suffice.
    Open,
}

impl Truth {
    pub(crate) const YES: Self = Self::Yes(Reliance::NONE);
    pub(crate) const NO: Self = Self::No(Reliance::NONE);

    pub(crate) fn of(fact: bool) -> Self {
        if fact { Self::YES } else { Self::NO }
    }

    pub(crate) fn is_yes(self) -> bool {
        matches!(self, Self::Yes(_))
    }

    pub(crate) fn is_no(self) -> bool {
        matches!(self, Self::No(_))
    }

    pub(crate) fn is_open(self) -> bool {
        self == Self::Open
    }

    /// One proved no decides, whatever else is open.
    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No(reliance), _) | (_, Self::No(reliance)) => Self::No(reliance),
            (Self::Yes(one), Self::Yes(other)) => Self::Yes(one.union(other)),
            _ => Self::Open,
        }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        !(!self).and(!other)
    }

    /// As [`Truth::and`], but asks the second question only if it matters.
    pub(crate) fn and_then(self, other: impl FnOnce() -> Flow<Self>) -> Flow<Self> {
        Ok(if self.is_no() { self } else { self.and(other()?) })
    }

    pub(crate) fn or_else(self, other: impl FnOnce() -> Flow<Self>) -> Flow<Self> {
        Ok(if self.is_yes() { self } else { self.or(other()?) })
    }

    /// Asks about each item in turn, up to the first yes.
    pub(crate) fn any<T>(
        items: impl IntoIterator<Item = T>,
        mut question: impl FnMut(T) -> Flow<Self>,
    ) -> Flow<Self> {
        items.into_iter().try_fold(Self::NO, |so_far, item| so_far.or_else(|| question(item)))
    }

    pub(crate) fn map_reliance(self, change: impl FnOnce(Reliance) -> Reliance) -> Self {
        match self {
            Self::Yes(reliance) => Self::Yes(change(reliance)),
            Self::No(reliance) => Self::No(change(reliance)),
            Self::Open => Self::Open,
        }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Yes(reliance) => Self::No(reliance),
            Self::No(reliance) => Self::Yes(reliance),
            Self::Open => Self::Open,
        }
    }
}

/// What a result rests on. It can only get weaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) struct Grounds {
    reliance: Reliance,
    /// Whether every question that could change the result was answered.
    proved: bool,
    /// Whether those were too that could only swap it for an equally good one.
    ties_settled: bool,
}

impl Grounds {
    pub(crate) const FIRM: Self = Self { reliance: Reliance::NONE, proved: true, ties_settled: true };
    pub(crate) const OPEN: Self = Self { proved: false, ties_settled: false, ..Self::FIRM };

    pub(crate) fn and(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self {
            reliance: self.reliance.union(other.reliance),
            proved: self.proved && other.proved,
            ties_settled: self.ties_settled && other.ties_settled,
        }
    }

    /// These grounds, for a question that only breaks a tie.
    pub(crate) fn of_tie(self) -> Self {
        Self { proved: true, ..self }
    }

    pub(crate) fn discharged(self, depth: usize) -> Self {
        Self { reliance: self.reliance.discharged(depth), ..self }
    }

    pub(crate) fn reliance(self) -> Reliance {
        self.reliance
    }

    pub(crate) fn is_proved(self) -> bool {
        self.proved
    }

    pub(crate) fn is_final(self) -> bool {
        self.ties_settled
    }

    /// `fact`, if these grounds prove it.
    pub(crate) fn show(self, fact: bool) -> Truth {
        if self.proved { Truth::of(fact).map_reliance(|_| self.reliance) } else { Truth::Open }
    }
}

impl From<Truth> for Grounds {
    fn from(truth: Truth) -> Self {
        match truth {
            Truth::Yes(reliance) | Truth::No(reliance) => reliance.into(),
            Truth::Open => Self::OPEN,
        }
    }
}

impl From<Reliance> for Grounds {
    fn from(reliance: Reliance) -> Self {
        Self { reliance, ..Self::FIRM }
    }
}

/// The best result that the budget gave. It comes out only with its grounds, or if they prove it.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Found<T>(T, Grounds);

impl<T> Found<T> {
    pub(crate) fn new(value: T, grounds: Grounds) -> Self {
        Self(value, grounds)
    }

    pub(crate) fn with_grounds(self) -> (T, Grounds) {
        (self.0, self.1)
    }

    pub(crate) fn if_proved(self) -> Option<T> {
        self.1.proved.then_some(self.0)
    }

    /// The same result, resting on `more` as well.
    pub(crate) fn and(self, more: impl Into<Grounds>) -> Self {
        Self(self.0, self.1.and(more))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_answer_decides_nothing() {
        let yes = Truth::YES;
        let no = Truth::NO;
        let open = Truth::Open;
        assert_eq!(
            [open.and(no), open.and(yes), open.or(no), open.or(yes), !open],
            [no, open, open, yes, open]
        );
        assert_eq!(Truth::any([no, open, no], Ok), Ok(open));
        assert_eq!(Found::new(1, Grounds::FIRM).and(open).if_proved(), None);
        assert_eq!(Found::new(1, Grounds::FIRM).and(Grounds::OPEN.of_tie()).if_proved(), Some(1));
    }
}
