//! Turning results from the search's view of the board, where Black attacks, to the problem's.

use crate::shogi::{Move, Position, Square};
use crate::tsume::claims::{Answer, Claims};

/// Something that holds moves.
pub(in crate::tsume) trait Rotate {
    /// Turns every move round, as seen from the other side of the board.
    fn rotate(&mut self);
}

/// Implements [`Rotate`] for a struct by the fields that hold moves.
macro_rules! rotates {
    ($type:ty: $($field:tt),+) => {
        impl $crate::tsume::result::rotate::Rotate for $type {
            fn rotate(&mut self) {
                $($crate::tsume::result::rotate::Rotate::rotate(&mut self.$field);)+
            }
        }
    };
}
pub(super) use rotates;

impl Rotate for Move {
    fn rotate(&mut self) {
        *self = self.rotated();
    }
}

impl Rotate for Square {
    fn rotate(&mut self) {
        *self = self.rotated();
    }
}

impl Rotate for Position {
    fn rotate(&mut self) {
        *self = self.rotated();
    }
}

impl<T: Rotate> Rotate for Vec<T> {
    fn rotate(&mut self) {
        self.iter_mut().for_each(T::rotate);
    }
}

impl<T: Rotate> Rotate for Option<T> {
    fn rotate(&mut self) {
        self.iter_mut().for_each(T::rotate);
    }
}

rotates!((usize, Move): 1);
rotates!(Claims: solution, other_readings);
rotates!(Answer: readings);
