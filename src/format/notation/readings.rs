//! Reading a line of moves as people type it.

use super::japanese::narrowed;
use super::list::{move_list, summary};
use super::written::MoveText;
use crate::format::error::ParseError;
use crate::shogi::{Move, Position};

/// Four blocks of any piece give 2,401 readings.
const MOST_READINGS: usize = 4096;

/// How much a writer may have left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Latitude {
    /// Each text means one move, as in the record of a game.
    Strict,
    /// A text means every move that fits it, as in a typed solution.
    Loose,
}

/// The ways to play some written moves.
pub(crate) struct Readings {
    /// At least one, the plainest first. All stop before the first move that no reading can play.
    pub(crate) lines: Vec<Vec<Move>>,
    /// The index of the move that fails, and why it does.
    pub(crate) failure: Option<(usize, ParseError)>,
    /// The moves from that one on, as a KIF writes them.
    pub(crate) unplayed: Vec<String>,
    /// The length that the text states at its end, as in `まで5手詰`.
    pub(crate) stated: Option<usize>,
}

impl Readings {
    /// `written` has each move's own text, and what that says.
    pub(in crate::format) fn new<'a>(
        start: &Position,
        written: impl IntoIterator<Item = (&'a str, &'a MoveText)>,
        latitude: Latitude,
    ) -> Self {
        let mut readings = vec![(start.clone(), Vec::new())];
        let mut failure = None;
        let mut written = written.into_iter().enumerate();
        let mut unplayed = Vec::new();
        while let Some((index, (shown, text))) = written.next() {
            let choose = |(position, moves): &(Position, Vec<Move>)| match latitude {
                Latitude::Strict => text.resolve(position, moves.last().copied(), shown).map(|mv| vec![mv]),
                Latitude::Loose => text.readings(position, moves.last().copied(), shown),
            };
            let choices: Vec<_> = readings.iter().map(choose).collect();
            let count: usize = choices.iter().flatten().map(Vec::len).sum();
            if count == 0 || count > MOST_READINGS {
                let too_many = (count > 0).then_some(ParseError::TooManyReadings { most: MOST_READINGS });
                failure = too_many.or(choices.into_iter().find_map(Result::err)).map(|error| (index, error));
                unplayed.push(text.in_kif(shown));
                unplayed.extend(written.by_ref().map(|(_, (shown, text))| text.in_kif(shown)));
                break;
            }
            let branch =
                |((position, moves), choices): ((Position, Vec<Move>), Result<Vec<Move>, ParseError>)| {
                    let choices = choices.unwrap_or_default();
                    // The last copy is the original, so a long plain line is not copied at every move.
                    let copies = std::iter::repeat_n(moves, choices.len());
                    copies.zip(choices).map(move |(mut moves, mv)| {
                        moves.push(mv);
                        (position.after(mv), moves)
                    })
                };
            readings = readings.into_iter().zip(choices).flat_map(branch).collect();
        }
        Self {
            lines: readings.into_iter().map(|(_, moves)| moves).collect(),
            failure,
            unplayed,
            stated: None,
        }
    }

    /// Reads typed moves. Text that cannot be read outranks an illegal move before it, since it may
    /// be the very part that makes the move legal.
    fn of_text(start: &Position, text: &str, latitude: Latitude) -> Self {
        let text = narrowed(text);
        let (written, rest) = move_list(&text);
        let mut readings = Self::new(start, written.iter().map(|(shown, text)| (*shown, text)), latitude);
        if unread(rest).is_some() {
            for word in rest.replace("同 ", "同").split_whitespace() {
                let (moves, unknown) = move_list(word);
                readings.unplayed.extend(moves.iter().map(|(shown, text)| text.in_kif(shown)));
                readings.unplayed.extend((!unknown.is_empty()).then(|| unknown.to_owned()));
            }
        }
        readings.stated = summary(rest).flatten();
        Self { failure: unread(rest).map(|error| (written.len(), error)).or(readings.failure), ..readings }
    }

    /// Reads a solution or an answer.
    pub(crate) fn of_solution(start: &Position, text: &str) -> Self {
        Self::of_text(start, text, Latitude::Loose)
    }
}

/// What is wrong with the text after the last move, unless it is an ending such as `迄11手詰`.
fn unread(rest: &str) -> Option<ParseError> {
    let word = rest.split_whitespace().next().filter(|_| summary(rest).is_none())?;
    Some(ParseError::UnreadableMove { text: word.into() })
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
        let Readings { lines, failure, .. } = Readings::of_text(self, text, Latitude::Strict);
        (lines.concat(), failure.map(|(_, error)| error))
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
    pub fn read_answer(&self, text: &str) -> (Vec<Vec<Move>>, Option<ParseError>) {
        let Readings { lines, failure, .. } = Readings::of_solution(self, text);
        (lines, failure.map(|(_, error)| error))
    }
}
