//! Random choices. They are made here, and not by a library, since a seed must give the same problems on every system.

use crate::shogi::mix;

pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        // Seeds that are close together would otherwise give one sequence, shifted.
        Self(mix(seed))
    }

    /// Dice for another thread.
    pub(super) fn fork(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1);
        Self::new(self.0)
    }

    /// A number below `bound`, or 0 if there is none.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(1);
        (((mix(self.0) >> 32) * bound as u64) >> 32) as usize
    }

    pub(super) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// A number from `-most` to `most`.
    pub(super) fn within(&mut self, most: i8) -> i8 {
        self.below(2 * most as usize + 1) as i8 - most
    }

    pub(super) fn pick<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        items.get(self.below(items.len()))
    }

    /// One of `choices`, of which there must be some. Each is as likely as its weight says.
    pub(super) fn weighted<T: Copy>(&mut self, choices: &[(T, usize)]) -> T {
        let mut left = self.below(choices.iter().map(|&(_, weight)| weight).sum());
        for &(choice, weight) in choices {
            match left.checked_sub(weight) {
                Some(rest) => left = rest,
                None => return choice,
            }
        }
        choices[0].0
    }

    /// Keeps at most `count` of `items`, in a random order.
    pub(super) fn keep<T>(&mut self, items: &mut Vec<T>, count: usize) {
        for at in 0..count.min(items.len()) {
            let other = at + self.below(items.len() - at);
            items.swap(at, other);
        }
        items.truncate(count);
    }
}
