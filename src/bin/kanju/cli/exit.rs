//! The exit codes: which one an outcome gets, and the errors that go with one.

use std::io::{self, Write};
use std::process::ExitCode;

use kanju::solve::Fit;
use kanju::{Mark, Status, Verdict, harmless};

use super::error::FileError;
use kanju::report::Words;
use kanju::request::Error;
use kanju::request::Runner;
use kanju::request::{Command, Outcome};

/// How a command ends. Where several apply, the last in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    Partial,
    Undecided,
    /// An unsound problem, a wrong answer, or no work such as was sought.
    Faulty,
    /// A result that is not the one that its table expects.
    Unmet,
    BadInput,
    Failure,
    Interrupted,
    ClosedPipe,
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

    pub fn of(outcome: &Outcome) -> Self {
        let undecided_if = |is_open| if is_open { Self::Undecided } else { Self::Success };
        let own = match outcome {
            Outcome::Invalid(_) => Self::BadInput,
            Outcome::Failed(..) => Self::Failure,
            Outcome::Solved(_, solution, _) => undecided_if(solution.verdict == Verdict::Unknown),
            Outcome::Checked(_, report, _) if report.status == Status::Unsound => Self::Faulty,
            Outcome::Checked(_, report, _) => undecided_if(report.status != Status::Sound),
            Outcome::Scanned(game) => {
                let has_open_themes = game.with_open_themes().next().is_some();
                undecided_if(has_open_themes || game.positions.iter().any(|scanned| scanned.missed.is_none()))
            }
            Outcome::Selected(_, selected) => undecided_if(selected.selection.is_match.is_none()),
            Outcome::ProblemSet(set) => undecided_if(set.problems.len() < set.wanted),
            Outcome::Made(_, made) if !made.variants.sound.is_empty() => Self::Success,
            Outcome::Made(_, made) if made.is_open() => Self::Undecided,
            Outcome::Made(_, made) if made.lists_hands => Self::Faulty,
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

/// Reports flags that cannot be used together. The library calls them by their names in JSON.
pub(super) fn refuse_flags(words: Words, error: &Error) -> Exit {
    let fields = match *error {
        Error::Conflict(first, second) | Error::Exceeds(first, second) => vec![first, second],
        Error::TooLarge { field, .. } | Error::ThemeOutOfReach { field, .. } => vec![field],
        _ => Vec::new(),
    };
    let as_flag =
        |text: String, field: &str| text.replacen(field, &format!("--{}", field.replace('_', "-")), 1);
    complain(&fields.into_iter().fold(words.error(error), as_flag));
    Exit::BadInput
}

/// An error as one that ends the program.
pub(super) fn fatal(words: Words, error: &Error) -> io::Error {
    io::Error::other(words.error(error))
}

/// A runner whose warnings go to standard error.
pub(super) fn runner(words: Words) -> Runner {
    Runner::new(move |warning| complain(&words.error(&warning)))
}
