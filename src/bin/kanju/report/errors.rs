//! Errors in words. The library has its own in English.

use std::io;

use kanju::format::ReadError;
use kanju::shogi::{Color, MoveError, PositionError};
use kanju::work::{ProblemError, WorkError};
use kanju::{Notation, ParseError};

use super::words::{Language, Words, name, say};
use crate::job::error::Error;
#[cfg(not(target_family = "wasm"))]
use crate::job::error::FileError;

impl Words {
    pub fn error(self, error: &Error) -> String {
        match error {
            Error::Parse(error) => self.parse_error(error),
            Error::Work(error) => self.work_error(error),
            Error::NoProblem => say!(self, "error-no-problem"),
            Error::SeveralProblems => say!(self, "error-several"),
            Error::AlreadyMate => say!(self, "error-already-mate"),
            Error::NoSuchCheck(text) => say!(self, "error-no-such-check", text = text),
            Error::NoSuchSquare(text) => say!(self, "error-no-such-square", text = text),
            Error::NoSolution => say!(self, "error-no-solution"),
            Error::Request(text) => say!(self, "error-request", text = text),
            Error::SetUp(error) => say!(self, "error-set-up", error = self.io_error(error)),
            Error::SmallTable { wanted, granted } => {
                say!(self, "error-small-table", wanted = wanted, granted = granted)
            }
            Error::SearchFailed => say!(self, "error-search"),
            Error::ProofRejected => say!(self, "error-checker"),
            #[cfg(not(target_family = "wasm"))]
            Error::File(error) => self.file_error(error),
        }
    }

    #[cfg(not(target_family = "wasm"))]
    fn file_error(self, error: &FileError) -> String {
        let shown = |path: &std::path::Path| path.display().to_string();
        match error {
            FileError::Open(error) => say!(self, "error-open", error = self.io_error(error)),
            FileError::EmptyFolder => say!(self, "error-empty-folder"),
            FileError::IsInput(path) => say!(self, "error-is-input", path = shown(path)),
            FileError::OutputIsInput => say!(self, "error-output-is-input"),
            FileError::SamePath(path) => say!(self, "error-same-path", path = shown(path)),
            FileError::NotShiftJis(path, c) => {
                say!(self, "error-not-shift-jis", path = shown(path), text = c.to_string())
            }
            FileError::Exists(path) => say!(self, "error-exists", path = shown(path)),
            FileError::Folder(path, error) => {
                say!(self, "error-folder", path = shown(path), error = self.io_error(error))
            }
            FileError::Write(path, error) => {
                say!(self, "error-write", path = shown(path), error = self.io_error(error))
            }
        }
    }

    fn io_error(self, error: &io::Error) -> String {
        match error.kind() {
            io::ErrorKind::NotFound => say!(self, "io-not-found"),
            io::ErrorKind::PermissionDenied => say!(self, "io-denied"),
            io::ErrorKind::StorageFull => say!(self, "io-full"),
            _ => say!(self, "io-other", error = error.to_string()),
        }
    }

    fn work_error(self, error: &WorkError) -> String {
        match error {
            _ if self.language == Language::En => error.to_string(),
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

    pub fn read_error(self, error: &ReadError) -> String {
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

    pub fn parse_error(self, error: &ParseError) -> String {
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
            | JsonArray | NoSfen | UnclosedQuote | NewerLink | NotText | NoPosition | SecondRecord => {
                say!(self, id)
            }
        }
    }
}
