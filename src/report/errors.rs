//! Errors in words. The library has its own in English.

use crate::format::{Excerpt, ReadError};
use crate::shogi::{Color, MoveError, PositionError};
use crate::work::{ProblemError, WorkError};
use crate::{Notation, ParseError};

use super::words::{Words, name, say};
use crate::request::{Error, Language};

impl Words {
    /// What an error says.
    pub fn error(self, error: &Error) -> String {
        let id = format!("error-{}", name(error));
        match error {
            _ if self.language == Language::En => error.to_string(),
            Error::Parse(error) => self.parse_error(error),
            Error::Work(error) => self.work_error(error),
            Error::FrontEnd(error) => error.text(self.language),
            Error::UnknownField(text)
            | Error::FieldTwice(text)
            | Error::NoSuchCheck(text)
            | Error::NoSuchSquare(text) => say!(self, id, text = text),
            &Error::MissingField(text) => say!(self, id, text = text),
            Error::DoesNotApply { field, command } => say!(self, id, field = field, command = *command),
            Error::BadValue { field, cause } => say!(self, id, field = field, cause = cause),
            &Error::TooLarge { field, most } => say!(self, id, field = field, most = most),
            &Error::Conflict(first, second) | &Error::Exceeds(first, second) => {
                say!(self, id, first = first, second = second)
            }
            Error::SolutionNoCheck(ply) | Error::SolutionNoMate(ply) => say!(self, id, ply = ply),
            Error::NoSuchTheme(unknown) => self.unknown_theme(&id, unknown),
            &Error::ThemesConflict { with, without } => {
                say!(self, id, with = self.theme(with), without = self.theme(without))
            }
            &Error::ThemeOutOfReach { theme, field } => {
                say!(self, id, theme = self.theme(theme), field = field)
            }
            Error::SetUp(error) => say!(self, id, error = error.to_string()),
            Error::SmallTable { wanted, granted } => say!(self, id, wanted = wanted, granted = granted),
            Error::NoAnswer
            | Error::NoProblem
            | Error::SeveralProblems
            | Error::AlreadyMate
            | Error::NoSolution
            | Error::SearchFailed
            | Error::ProofRejected => say!(self, id),
        }
    }

    /// The warning for one of [`Record::unread_columns`](crate::format::Record::unread_columns).
    pub fn unread_column(self, name: &Excerpt) -> String {
        say!(self, "unread-column", name = name.as_str())
    }

    fn work_error(self, error: &WorkError) -> String {
        match error {
            WorkError::Record(error) => self.read_error(error),
            WorkError::Move(error) => self.move_error(error),
            WorkError::Problem(ProblemError::NotInCheck(color)) => {
                say!(self, "work-not-in-check", color = self.color(*color))
            }
            WorkError::NoSuchPly { ply, recorded } => {
                say!(self, "work-no-such-ply", ply = ply, recorded = recorded)
            }
            WorkError::Solution { ply, reason } => {
                say!(self, "work-solution", ply = ply, cause = self.parse_error(reason))
            }
            WorkError::Answer { ply, reason } => {
                say!(self, "work-answer", ply = ply, cause = self.parse_error(reason))
            }
        }
    }

    pub(crate) fn read_error(self, error: &ReadError) -> String {
        say!(self, "at-line", line = error.line, cause = self.parse_error(&error.reason))
    }

    fn move_error(self, MoveError { mv, color, kind, foul, .. }: &MoveError) -> String {
        let mark = if *color == Color::Black { '▲' } else { '△' };
        let promotion = if mv.promotes() { "成" } else { "" };
        let written =
            kind.map(|kind| format!("{mark}{}{}{promotion}", self.square(mv.to()), self.kind(kind)));
        let written =
            written.filter(|_| self.notation == Notation::Japanese).unwrap_or_else(|| mv.to_string());
        say!(self, "parse-illegal-move", mv = written, foul = say!(self, format!("foul-{}", name(foul))))
    }

    fn position_error(self, error: &PositionError) -> String {
        let id = format!("position-{}", name(error));
        match *error {
            PositionError::TwoPawns { color, file } => say!(self, id, color = self.color(color), file = file),
            PositionError::DeadPiece { kind, square } => {
                say!(self, id, kind = self.kind(kind), square = self.square(square))
            }
            PositionError::TwoKings { color } | PositionError::LeftInCheck { color } => {
                say!(self, id, color = self.color(color))
            }
            PositionError::TooMany { kind, count, most } => {
                say!(self, id, kind = self.kind(kind), count = count, most = most)
            }
            PositionError::NoKing | PositionError::KingInHand => say!(self, id),
        }
    }

    pub(crate) fn parse_error(self, error: &ParseError) -> String {
        use ParseError::*;
        let id = format!("parse-{}", name(error));
        match error {
            _ if self.language == Language::En => error.to_string(),
            InvalidPosition(error, _) => say!(self, id, cause = self.position_error(error)),
            IllegalMove(error) => self.move_error(error),
            MalformedSfen(error) => say!(self, id, cause = self.parse_error(error)),
            NoPreviousMove { text }
            | NoMover { text }
            | UnreadableMove { text }
            | NotUsiMove { text }
            | MovesAfterEnding { ending: text }
            | UnreadableTurn { text }
            | Unexpected { text }
            | UnreadablePieces { text }
            | UnknownHandicap { text }
            | UnreadableHand { text }
            | UnknownOwner { text }
            | UnknownPiece { text }
            | ColumnTwice { name: text }
            | UnreadableLength { text }
            | UnreadableExpectation { text }
            | PiecesOrMoves { text }
            | UnknownLine { text } => say!(self, id, text = text.as_str()),
            UnreadableAfterMove { text, mv } => say!(self, id, text = text.as_str(), mv = mv.as_str()),
            OutOfTurn { text, color } => say!(self, id, text = text.as_str(), color = self.color(*color)),
            PieceNotThere { text, square } => {
                say!(self, id, text = text.as_str(), square = self.square(*square))
            }
            NoSuchMover { text, kind } | AmbiguousMove { text, kind } => {
                say!(self, id, text = text.as_str(), kind = self.kind(*kind))
            }
            OutOfSequence { ply: number }
            | TooManyReadings { most: number }
            | RankCount { ranks: number }
            | MalformedJson { column: number }
            | RecordTooLarge { most: number }
            | TooDeep { most: number }
            | LineTooLong { kilobytes: number }
            | FileTooLarge { megabytes: number } => say!(self, id, number = number),
            RankMissing { rank: number } | RankTwice { rank: number } | UnknownColor { code: number } => {
                say!(self, id, number = number)
            }
            RankWidth { rank, width } => say!(self, id, rank = rank, width = width),
            UnreadableRank { rank, text } => say!(self, id, rank = rank, text = text.as_str()),
            SquareTwice { square } => say!(self, id, square = self.square(*square)),
            NothingToRemove { kind, square } => {
                say!(self, id, kind = self.kind(*kind), square = self.square(*square))
            }
            HandTwice { color } => say!(self, id, color = self.color(*color)),
            PromotedInHand { kind } => say!(self, id, kind = self.kind(*kind)),
            ExtraCells { cells, columns } => say!(self, id, cells = cells, columns = columns),
            MalformedJkf { message } | Io { message } => say!(self, id, message = message),
            NoBoardField | NoTurnField | NoHandsField | FilesReversed | SecondBoard | LatePlacement
            | BothToMove | HandWithoutBoard | BothHoldRest | NotJkf | HalfPiece | NoSfenColumn
            | JsonArray | NoSfen | UnclosedQuote | NewerLink | DamagedLink | NotText | NoPosition
            | SecondRecord => {
                say!(self, id)
            }
        }
    }
}
