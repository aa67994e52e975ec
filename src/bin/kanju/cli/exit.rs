//! Exit codes, and the errors that go with them.

use std::io::{self, Write};
use std::process::ExitCode;

use kanju::solve::Fit;
use kanju::{Mark, Status, Verdict, harmless};

use crate::job::error::Error;
use crate::job::outcome::Outcome;
use crate::job::slot::Slot;
use crate::report::words::Words;

/// How a command ends. Where several apply, the last in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    Partial,
    Undecided,
    /// An unsound problem, or a wrong answer.
    Faulty,
    /// A result that is not the one that its table expects.
    Unmet,
    BadInput,
    Failure,
    Interrupted,
    ClosedPipe,
}

impl Exit {
    pub fn of(outcome: &Outcome) -> Self {
        let undecided_if = |is_open| if is_open { Self::Undecided } else { Self::Success };
        let own = match outcome {
            Outcome::Invalid(_) => Self::BadInput,
            Outcome::Failed(..) => Self::Failure,
            Outcome::Solved(_, solution, _) => undecided_if(solution.verdict == Verdict::Unknown),
            Outcome::Checked(_, report, _) if report.status == Status::Unsound => Self::Faulty,
            Outcome::Checked(_, report, _) => undecided_if(report.status != Status::Sound),
            Outcome::Scanned(game) => undecided_if(game.chances.iter().any(|chance| chance.missed.is_none())),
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

/// An error as one that ends the program.
pub(super) fn fatal(words: Words, error: &Error) -> io::Error {
    io::Error::other(words.error(error))
}

/// A slot whose warnings go to standard error.
pub(super) fn slot(words: Words) -> Slot {
    Slot::new(move |warning| complain(&words.error(&warning)))
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit.code())
    }
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Success => 0,
            Exit::Undecided => 1,
            // The same as for a bad flag.
            Exit::BadInput => 2,
            Exit::Faulty => 3,
            Exit::Partial => 4,
            Exit::Failure => 5,
            Exit::Unmet => 6,
            // What shells report for the signals.
            Exit::Interrupted => 130,
            Exit::ClosedPipe => 141,
        }
    }
}
