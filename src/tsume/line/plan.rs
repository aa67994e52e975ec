//! The defences that Kanju means to play, and has played, against a user who solves move by move.
//!
//! Proving that a defence lasts longest can take minutes, and would be tried again at every move. So
//! the best line found is kept to. A user is never blamed for a defence that was played for them.

use rustc_hash::FxHashMap;

use crate::shogi::{Color, Move, Position};

/// The positions kept for one problem.
const MOST: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(crate) struct Planned {
    pub(crate) defence: Move,
    /// Whether it is proved to be best play.
    pub(crate) is_proved: bool,
    was_played: bool,
}

#[derive(Default)]
pub(crate) struct Plan(FxHashMap<u64, Planned>);

impl Plan {
    /// Takes up the defences of `line`, except where another has been played.
    pub(crate) fn adopt(&mut self, start: &Position, line: &[Move], is_proved: bool) {
        if self.0.len() >= MOST {
            self.0.clear();
        }
        let mut position = start.clone();
        for &defence in line {
            let was_played = self.get(&position).is_some_and(|planned| planned.was_played);
            if position.turn() == Color::White && !was_played {
                self.0.insert(position.id(), Planned { defence, is_proved, was_played });
            }
            position = position.after(defence);
        }
    }

    pub(crate) fn get(&self, position: &Position) -> Option<Planned> {
        self.0.get(&position.id()).copied()
    }

    /// The defence for `position`, which from now on counts as played.
    pub(crate) fn play(&mut self, position: &Position) -> Option<Planned> {
        self.0.get_mut(&position.id()).map(|planned| {
            planned.was_played = true;
            *planned
        })
    }

    /// Whether `defence` was played for the user without being proved the best.
    pub(crate) fn played_on_trust(&self, position: &Position, defence: Move) -> bool {
        self.get(position).is_some_and(|it| it.was_played && it.defence == defence && !it.is_proved)
    }
}
