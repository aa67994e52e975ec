//! Exit codes.

use std::io::{self, Write};
use std::process::ExitCode;

use kanju::harmless;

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
