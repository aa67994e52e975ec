//! What a composer and a solver say about a problem.

use crate::format::ParseError;
use crate::shogi::Move;

/// What the composer says about a problem. Start from `Claims::default()`, which says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claims {
    /// The recorded solution; empty if there is none.
    pub solution: Vec<Move>,
    /// The other ways to read it, if it was typed loosely. The solver takes the one that is best play.
    pub other_readings: Vec<Vec<Move>>,
    /// What is illegal about the move after those, if the solution breaks off there.
    pub illegal_move: Option<ParseError>,
    /// The stated length.
    pub length: Option<usize>,
}

impl Claims {
    pub(crate) fn set_solution(&mut self, solution: Answer) {
        let mut readings = solution.readings.into_iter();
        self.solution = readings.next().unwrap_or_default();
        self.other_readings = readings.collect();
        self.illegal_move = solution.illegal_move;
    }

    /// Every reading of the solution, the likeliest first.
    pub(crate) fn readings(&self) -> impl Iterator<Item = &[Move]> {
        [&self.solution].into_iter().chain(&self.other_readings).map(Vec::as_slice)
    }
}

/// A solver's answer, with both sides' moves. [`Work::answer`](crate::Work::answer) reads a typed one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The ways to read it. It is judged by the one that fares best.
    pub readings: Vec<Vec<Move>>,
    /// What is illegal about the move after those, if the answer breaks off there.
    pub illegal_move: Option<ParseError>,
    /// Whether it is meant to go all the way to mate, so that stopping short is wrong.
    pub is_whole: bool,
}

impl<M: AsRef<[Move]> + ?Sized> From<&M> for Answer {
    fn from(moves: &M) -> Self {
        Self { readings: vec![moves.as_ref().to_vec()], ..Self::default() }
    }
}
