//! A position, and who attacks in it.

use crate::shogi::{Color, Position};

/// Why a position is not a mating problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    /// The defender is to move, but the attacker has not given check.
    #[error("{0} is to move but is not in check, and there is no other king to attack")]
    NotInCheck(Color),
}

/// A position with an attacker. If the defender is to move, it is in check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    position: Position,
    attacker: Color,
}

impl Problem {
    /// With one king on the board, its owner defends. With two, the side to move attacks.
    ///
    /// # Errors
    /// If the owner of the only king is to move and is not in check.
    pub fn new(position: Position) -> Result<Self, ProblemError> {
        let defender = position.lone_king().unwrap_or(!position.turn());
        if defender == position.turn() && !position.in_check() {
            return Err(ProblemError::NotInCheck(defender));
        }
        Ok(Self { position, attacker: !defender })
    }

    /// The same position, with the side to move defending if it is in check.
    #[must_use]
    pub fn checked_side_defends(self) -> Self {
        if self.position.in_check() { Self { attacker: !self.position.turn(), ..self } } else { self }
    }

    /// The same problem, with every piece that is missing from it in the defender's hand.
    #[must_use]
    pub fn with_rest_for_defender(self) -> Self {
        Self { position: self.position.with_rest_in_hand(!self.attacker), ..self }
    }

    /// The starting position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The side that tries to mate.
    pub fn attacker(&self) -> Color {
        self.attacker
    }

    /// The position as the search sees it, with Black attacking.
    pub(crate) fn root(&self) -> Position {
        if self.attacker == Color::Black { self.position.clone() } else { self.position.rotated() }
    }
}
