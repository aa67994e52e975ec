//! Which exit code an outcome gets, and the errors that go with one.

use std::io::{self, Write};

use kanju::solve::Fit;
use kanju::{Mark, Status, Verdict, harmless};

pub use crate::exit::Exit;
use crate::job::error::{Error, FileError};
use crate::job::outcome::{Command, Outcome};
use crate::job::slot::Slot;
use crate::report::words::Words;

impl Exit {
    pub fn of(outcome: &Outcome) -> Self {
        let undecided_if = |is_open| if is_open { Self::Undecided } else { Self::Success };
        let own = match outcome {
            Outcome::Invalid(_) => Self::BadInput,
            Outcome::Failed(..) => Self::Failure,
            Outcome::Solved(_, solution, _) => undecided_if(solution.verdict == Verdict::Unknown),
            Outcome::Checked(_, report, _) if report.status == Status::Unsound => Self::Faulty,
            Outcome::Checked(_, report, _) => undecided_if(report.status != Status::Sound),
            Outcome::Scanned(game) => {
                undecided_if(game.positions.iter().any(|scanned| scanned.missed.is_none()))
            }
            Outcome::Made(_, made) if !made.variants.sound.is_empty() => Self::Success,
            Outcome::Made(_, made) if made.summary().is_open() => Self::Undecided,
            Outcome::Made(_, made)
                if made.command == Command::Repair && made.variants.given.status == Status::Sound =>
            {
                Self::Success
            }
            Outcome::Made(..) => Self::Faulty,
            Outcome::Graded(_, grade) => {
                return match grade.mark {
                    Mark::Correct => Self::Success,
                    Mark::Partial => Self::Partial,
                    Mark::Wrong(_) => Self::Faulty,
                    Mark::Undecided => Self::Undecided,
                };
            }
        };
        own.max(match outcome.fit() {
            Some((_, Fit::Unmet)) => Self::Unmet,
            Some((_, Fit::Open)) => Self::Undecided,
            Some((_, Fit::Met | Fit::Agrees)) | None => Self::Success,
        })
    }

    /// Reports an error that ends the program.
    pub fn from_error(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::ClosedPipe;
        }
        complain(&error.to_string());
        Self::Failure
    }
}

/// Prints an error. There is nobody to tell if that fails too.
pub(super) fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "kanju: {}", harmless(message));
}

/// Reports arguments that cannot be used together.
pub(super) fn refuse(words: Words, error: FileError) -> Exit {
    complain(&words.error(&error.into()));
    Exit::BadInput
}

/// An error as one that ends the program.
pub(super) fn fatal(words: Words, error: &Error) -> io::Error {
    io::Error::other(words.error(error))
}

/// A slot whose warnings go to standard error.
pub(super) fn slot(words: Words) -> Slot {
    Slot::new(move |warning| complain(&words.error(&warning)))
}
