//! Why an input cannot be used.

use std::fmt;

use strum::{IntoStaticStr, VariantNames};

use super::harmless::harmless;
use super::id::Id;
use crate::shogi::{Color, Kind, MoveError, Position, PositionError, Setup, Square};

/// A piece of a user's text, made short and harmless for a message. It displays in quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

impl Excerpt {
    /// The text, without the quotes.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        let mut shown = harmless(&text.chars().take(40).collect::<String>()).into_owned();
        if text.chars().nth(40).is_some() {
            shown.push_str("...");
        }
        Self(shown)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0)
    }
}

/// Why a text is not a position, a move or a record. It displays in English, which documents each
/// variant. A front end can put it into its own words by its fields and its name, which it converts into.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum ParseError {
    #[error("invalid position: {0}")]
    /// With the pieces, so that an editor can show them.
    InvalidPosition(PositionError, Box<Setup>),

    #[error(transparent)]
    IllegalMove(#[from] MoveError),
    #[error("illegal move {text}: it is {color}'s turn")]
    OutOfTurn { text: Excerpt, color: Color },
    #[error("illegal move {text}: there is no move before it")]
    NoPreviousMove { text: Excerpt },
    #[error("illegal move {text}: that piece is not on {square}")]
    PieceNotThere { text: Excerpt, square: Square },
    #[error("illegal move {text}: no {kind} can make it")]
    NoSuchMover { text: Excerpt, kind: Kind },
    #[error("illegal move {text}: no piece can make it")]
    NoMover { text: Excerpt },
    #[error("{text} is ambiguous: more than one {kind} can make it")]
    AmbiguousMove { text: Excerpt, kind: Kind },
    #[error("cannot read {text} as a move")]
    UnreadableMove { text: Excerpt },
    #[error("cannot read {text} after the move {mv}")]
    UnreadableAfterMove { text: Excerpt, mv: Excerpt },
    #[error("{text} is not a USI move")]
    NotUsiMove { text: Excerpt },
    #[error("move {ply} is out of sequence")]
    OutOfSequence { ply: usize },
    #[error("the moves go on after {ending}, so it is unclear which of them were played")]
    MovesAfterEnding { ending: Excerpt },
    #[error("the moves can be read in more than {most} ways")]
    TooManyReadings { most: usize },

    #[error("malformed SFEN: {0}")]
    MalformedSfen(Box<ParseError>),
    #[error("no board")]
    NoBoardField,
    #[error("no side to move")]
    NoTurnField,
    #[error("no hands")]
    NoHandsField,
    #[error("the side to move is b or w, not {text}")]
    UnreadableTurn { text: Excerpt },
    #[error("unexpected {text}")]
    Unexpected { text: Excerpt },

    #[error("the board needs 9 ranks, not {ranks}")]
    RankCount { ranks: usize },
    #[error("rank {rank} needs 9 squares, not {width}")]
    RankWidth { rank: u8, width: usize },
    #[error("cannot read rank {rank}, {text}")]
    UnreadableRank { rank: u8, text: Excerpt },
    #[error("rank {rank} is missing")]
    RankMissing { rank: u8 },
    #[error("rank {rank} is given twice")]
    RankTwice { rank: u8 },
    #[error("the files run from 1 to 9, so it is unclear which way up the board is")]
    FilesReversed,
    #[error("a second board or a tenth rank: a file holds one problem")]
    SecondBoard,
    #[error("two pieces are placed on {square}")]
    SquareTwice { square: Square },
    #[error("there is no {kind} on {square} to remove")]
    NothingToRemove { kind: Kind, square: Square },
    #[error("cannot read the pieces {text}")]
    UnreadablePieces { text: Excerpt },
    #[error("pieces are placed after the moves have begun")]
    LatePlacement,
    #[error("there is no board, and {text} does not imply one")]
    UnknownHandicap { text: Excerpt },
    #[error("both sides are said to be to move")]
    BothToMove,

    #[error("cannot read the hand {text}")]
    UnreadableHand { text: Excerpt },
    #[error("cannot tell whose hand {text} is")]
    UnknownOwner { text: Excerpt },
    #[error("there is a hand but no board")]
    HandWithoutBoard,
    #[error("{color}'s hand is given twice")]
    HandTwice { color: Color },
    #[error("both sides are said to hold the remaining pieces")]
    BothHoldRest,
    #[error("a {kind} cannot be held in hand")]
    PromotedInHand { kind: Kind },

    #[error("malformed JKF: {message}")]
    MalformedJkf { message: String },
    #[error("this JSON is not JKF: it has neither `initial` nor `moves`")]
    NotJkf,
    #[error("a colour is 0 or 1, not {code}")]
    UnknownColor { code: u8 },
    #[error("{text} is not a piece")]
    UnknownPiece { text: Excerpt },
    #[error("a piece needs both a colour and a kind")]
    HalfPiece,

    #[error("this looks like a table, but no header row names a column sfen")]
    NoSfenColumn,
    #[error("a JSON array is not read: write one object a line, as JSON Lines")]
    JsonArray,
    #[error("two columns are named {name}")]
    ColumnTwice { name: Excerpt },
    #[error("the row has no sfen")]
    NoSfen,
    #[error(
        "the row has {cells} cells, but the header {columns}: put a cell that holds the separator in quotes"
    )]
    ExtraCells { cells: usize, columns: usize },
    #[error("a quote is not closed, and takes in the rows below")]
    UnclosedQuote,
    #[error("stated is a number of plies, not {text}")]
    UnreadableLength { text: Excerpt },
    #[error("expect is mate, mate N, nomate or not N, and cannot be {text}")]
    UnreadableExpectation { text: Excerpt },
    #[error("malformed JSON at column {column}")]
    MalformedJson { column: usize },

    #[error("cannot tell what {text} means")]
    UnknownLine { text: Excerpt },
    #[error("{text} may be more pieces or the solution: join it to the line above, or begin it with ▲")]
    PiecesOrMoves { text: Excerpt },
    #[error("the link is from a newer Kanju")]
    NewerLink,
    #[error("the link is cut short or damaged")]
    DamagedLink,
    #[error("this is not text: type the pieces of a picture, and save a spreadsheet as CSV")]
    NotText,
    #[error("no position found: this is not SFEN, KIF, KI2, BOD, CSA, JKF or a list of pieces")]
    NoPosition,
    #[error("a second record begins here: a file of this format holds one")]
    SecondRecord,
    #[error("the record has more than {most} moves, lines or values")]
    RecordTooLarge { most: usize },
    #[error("variations are nested more than {most} deep")]
    TooDeep { most: usize },
    #[error("the line is longer than {kilobytes} KB")]
    LineTooLong { kilobytes: usize },
    #[error("the file is larger than {megabytes} MB")]
    FileTooLarge { megabytes: usize },
    #[error("{message}")]
    Io { message: String },
}

impl ParseError {
    /// Whether a move was read, and is not legal where it is played.
    pub fn is_illegal_move(&self) -> bool {
        use ParseError::*;
        matches!(
            self,
            IllegalMove(_)
                | OutOfTurn { .. }
                | NoPreviousMove { .. }
                | PieceNotThere { .. }
                | NoSuchMover { .. }
                | NoMover { .. }
        )
    }
}

impl From<std::io::Error> for ParseError {
    fn from(error: std::io::Error) -> Self {
        Self::Io { message: error.to_string() }
    }
}

/// Why part of an input cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line of the input, from 1.
    pub line: usize,
    /// What is wrong there.
    pub reason: ParseError,
    /// What a table calls the row.
    pub id: Option<Id>,
}

impl ReadError {
    pub(super) fn new(line: usize, reason: impl Into<ParseError>) -> Self {
        Self { line, reason: reason.into(), id: None }
    }
}

impl TryFrom<Setup> for Position {
    type Error = ParseError;

    fn try_from(setup: Setup) -> Result<Self, ParseError> {
        setup.validate().map_err(|error| ParseError::InvalidPosition(error, setup.into()))
    }
}
