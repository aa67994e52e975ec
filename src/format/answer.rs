//! Reading a line of moves as people type it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;

use super::cause::{Cause, ParseError};
use super::japanese::narrowed;
use super::move_text::move_list;
use crate::shogi::{Move, Position};

/// Four blocks of any piece give 2,401 readings.
const MOST_READINGS: usize = 4096;

/// What is wrong with the text after the last move, unless it is an ending such as `迄11手詰`.
fn unread(rest: &str) -> Option<Cause> {
    let is_ending = alt((tag::<_, _, ()>("まで"), tag("迄"))).parse(rest).is_ok();
    rest.split_whitespace()
        .next()
        .filter(|_| !is_ending)
        .map(|word| Cause::UnreadableMove { text: word.into() })
}

impl Position {
    /// Reads moves typed in any [`Notation`](super::Notation), or a mix of them, starting from this
    /// position. Returns the legal moves up to the first that fails, and why that one does.
    ///
    /// ```
    /// let position: kanju::Position = "startpos".parse()?;
    /// let (moves, error) = position.read_moves("▲７六歩 P-34 8h2b+ △同銀");
    /// assert_eq!((moves[3].to_string(), error), ("3a2b".to_owned(), None));
    /// # Ok::<(), kanju::ParseError>(())
    /// ```
    pub fn read_moves(&self, text: &str) -> (Vec<Move>, Option<ParseError>) {
        let text = narrowed(text);
        let (texts, rest) = move_list(&text);
        let (mut position, mut moves) = (self.clone(), Vec::new());
        for (shown, text) in texts {
            match text.resolve(&position, moves.last().copied(), shown) {
                Ok(mv) => {
                    position = position.after(mv);
                    moves.push(mv);
                }
                Err(cause) => return (moves, Some(cause.into())),
            }
        }
        (moves, unread(rest).map(Into::into))
    }

    /// Reads an answer that may be typed loosely, such as `22合` for any block or `62銀` for a move or
    /// a drop. Returns every legal reading, the plainest first. If none gets to the end, they stop
    /// at the move that fails, and the cause is given.
    ///
    /// ```
    /// let position: kanju::Position = "8k/9/3R5/7+P1/9/9/9/9/9 b G2p".parse()?;
    /// let (readings, error) = position.read_answer("13飛成 12合 22金 迄3手詰");
    /// assert_eq!((readings[0][1].to_string(), error), ("P*1b".to_owned(), None));
    /// # Ok::<(), kanju::ParseError>(())
    /// ```
    pub fn read_answer(&self, text: &str) -> (Vec<Vec<Move>>, Option<Cause>) {
        let text = narrowed(text);
        let (texts, rest) = move_list(&text);
        let mut readings = vec![(self.clone(), Vec::new())];
        let mut failure = unread(rest);
        for (shown, text) in texts {
            let choices = readings
                .iter()
                .map(|(position, moves)| text.readings(position, moves.last().copied(), shown));
            let choices: Vec<_> = choices.collect();
            let count: usize = choices.iter().flatten().map(Vec::len).sum();
            if count == 0 || count > MOST_READINGS {
                let too_many = (count > 0).then_some(Cause::TooManyReadings { most: MOST_READINGS });
                failure = too_many.or(choices.into_iter().find_map(Result::err));
                break;
            }
            let branch = |((position, moves), choices): ((Position, Vec<Move>), Result<Vec<Move>, Cause>)| {
                let choices = choices.unwrap_or_default();
                // The last copy is the original, so a long plain answer is not copied at every move.
                let copies = std::iter::repeat_n(moves, choices.len());
                copies.zip(choices).map(move |(mut moves, mv)| {
                    moves.push(mv);
                    (position.after(mv), moves)
                })
            };
            readings = readings.into_iter().zip(choices).flat_map(branch).collect();
        }
        (readings.into_iter().map(|(_, moves)| moves).collect(), failure)
    }
}
