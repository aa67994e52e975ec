//! The questions that a pass is about to ask, so that each thread can take one.
//!
//! A pass asks one question at a time, and two threads on one question repeat some of each other's
//! work. But a round asks again what the last left open, in much the same order. So when it comes to
//! one of those, the next few are searched beside it. Their answers wait in the table: all that is
//! kept here is which stayed open, so a wrong forecast costs only time.

use rustc_hash::FxHashMap;

use crate::search::{Bound, Question};
use crate::shogi::Position;

/// The room for the questions of a round, for each megabyte of the hash.
const BYTES_PER_MB: usize = 4 << 10;
const LEAST_BYTES: usize = 256 << 10;

/// Tells a question from others, whatever its ancestors and budget.
pub(super) type Topic = (u64, Bound);

pub(super) fn topic(position: &Position, bound: Bound) -> Topic {
    (position.id(), bound)
}

#[derive(Default)]
pub(super) struct Agenda {
    /// What the last round left open and this one has not yet taken, and where each is in that list.
    due: Vec<Option<Question>>,
    places: FxHashMap<Topic, usize>,
    /// What this round has left open so far.
    open: Vec<Question>,
    bytes: usize,
    most_bytes: usize,
    /// The nodes spent on each question that was searched ahead, and whether it stayed open.
    ahead: FxHashMap<Topic, (u64, bool)>,
    /// The sum of those nodes, with those of questions that were never asked after all.
    pub(super) nodes_ahead: u64,
}

impl Agenda {
    pub(super) fn new(hash_mb: usize) -> Self {
        Self { most_bytes: hash_mb.saturating_mul(BYTES_PER_MB).max(LEAST_BYTES), ..Self::default() }
    }

    /// Makes the open questions due, with `growth` times their budgets.
    pub(super) fn next_round(&mut self, growth: u64) {
        let open = std::mem::take(&mut self.open);
        self.clear();
        self.places =
            open.iter().enumerate().rev().map(|(at, it)| (topic(&it.position, it.bound), at)).collect();
        let grown = |it: Question| Some(Question { budget: it.budget.saturating_mul(growth), ..it });
        self.due = open.into_iter().map(grown).collect();
    }

    /// Drops every forecast, as between two passes.
    pub(super) fn clear(&mut self) {
        *self = Self { nodes_ahead: self.nodes_ahead, most_bytes: self.most_bytes, ..Self::default() };
    }

    pub(super) fn leave_open(&mut self, question: Question) {
        self.bytes += size_of::<Question>() + question.ancestors.bytes();
        if self.bytes <= self.most_bytes {
            self.open.push(question);
        }
    }

    /// If `topic` is due, takes it and those after it, up to `count` in all.
    pub(super) fn take(&mut self, topic: Topic, count: usize) -> Vec<Question> {
        match self.places.remove(&topic).filter(|&at| self.due[at].is_some()) {
            Some(at) => self.due[at..].iter_mut().filter_map(Option::take).take(count).collect(),
            None => Vec::new(),
        }
    }

    pub(super) fn searched_ahead(&mut self, topic: Topic, nodes: u64, is_open: bool) {
        self.nodes_ahead += nodes;
        self.ahead.insert(topic, (nodes, is_open));
    }

    /// Now that `topic` is asked, its nodes no longer count as searched ahead. Gives them if they left it
    /// open, since they are then to be taken off its budget.
    pub(super) fn redeem(&mut self, topic: Topic) -> u64 {
        let (nodes, is_open) = self.ahead.remove(&topic).unwrap_or_default();
        self.nodes_ahead -= nodes;
        if is_open { nodes } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(plies: i16) -> Question {
        let position = "4k4/9/4P4/9/9/9/9/9/9 b G".parse().unwrap();
        Question { position, bound: Bound::strict(plies), ancestors: Default::default(), budget: 100 }
    }

    fn about(plies: i16) -> Topic {
        topic(&question(plies).position, Bound::strict(plies))
    }

    #[test]
    fn open_questions_come_up_once_in_the_next_round() {
        let mut agenda = Agenda::new(100);
        (1..=5).for_each(|plies| agenda.leave_open(question(plies)));
        assert!(agenda.take(about(2), 2).is_empty());
        agenda.next_round(4);
        let mut take = |plies, count| -> Vec<_> {
            agenda.take(about(plies), count).iter().map(|it| (it.bound, it.budget)).collect()
        };
        assert_eq!(take(2, 2), [2, 3].map(|plies| (Bound::strict(plies), 400)));
        assert_eq!(take(3, 2), []);
        assert_eq!(take(1, 9), [1, 4, 5].map(|plies| (Bound::strict(plies), 400)));
    }

    #[test]
    fn nodes_count_when_their_question_is_asked() {
        let mut agenda = Agenda::new(100);
        agenda.searched_ahead(about(1), 30, false);
        agenda.searched_ahead(about(3), 400, true);
        assert_eq!((agenda.redeem(about(1)), agenda.nodes_ahead), (0, 400));
        assert_eq!((agenda.redeem(about(3)), agenda.nodes_ahead), (400, 0));
        assert_eq!(agenda.redeem(about(3)), 0);
    }

    #[test]
    fn a_round_keeps_only_so_many() {
        let mut agenda = Agenda::new(100);
        (0..30_000).for_each(|_| agenda.leave_open(question(1)));
        assert_eq!(agenda.open.len(), 100 * BYTES_PER_MB / size_of::<Question>());
    }
}
