//! Exit codes.

use std::process::ExitCode;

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
