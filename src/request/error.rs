//! What can go wrong with a request.

use std::{fmt, io};

use super::values::Language;
use crate::ParseError;
use crate::themes::{Theme, UnknownTheme};
use crate::work::WorkError;

/// Why a request has no result. It displays in English, and
/// [`Words::error`](crate::report::Words::error) says it in either language.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Error {
    /// No command has this field.
    #[error("unknown field `{0}`")]
    UnknownField(String),
    /// Every request needs this field.
    #[error("missing field `{0}`")]
    MissingField(&'static str),
    /// The field is there in both its spellings.
    #[error("`{0}` is given twice")]
    FieldTwice(String),
    /// The field belongs to other commands.
    #[error("`{field}` does not apply to {command}")]
    DoesNotApply {
        /// Its name.
        field: String,
        /// The command that was asked for.
        command: &'static str,
    },
    /// The field cannot have this value.
    #[error("`{field}`: {cause}")]
    BadValue {
        /// Its name.
        field: String,
        /// What was expected.
        cause: String,
    },
    /// The field's value is beyond its limit.
    #[error("`{field}` is at most {most}")]
    TooLarge {
        /// Its name.
        field: &'static str,
        /// The limit.
        most: u64,
    },
    /// These two fields ask for opposite things.
    #[error("`{0}` cannot be used with `{1}`")]
    Conflict(&'static str, &'static str),
    /// The first field is a lower bound, and is greater than the second, which is an upper one.
    #[error("`{0}` is greater than `{1}`")]
    Exceeds(&'static str, &'static str),
    /// There is nothing to grade.
    #[error("grade needs an answer")]
    NoAnswer,
    /// The problem cannot be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// It is read, but gives no problem, solution or answer.
    #[error(transparent)]
    Work(#[from] WorkError),
    /// The text is empty.
    #[error("it holds no problem")]
    NoProblem,
    /// The text is a list.
    #[error("it holds more than one problem")]
    SeveralProblems,
    /// There is nothing to check, repair or extend.
    #[error("the position is already mate, so it is no problem to check")]
    AlreadyMate,
    /// What `only` names is no other check on the main line.
    #[error("'{0}' is no other check on the main line; write PLY:MOVE, such as 3:G*2b")]
    NoSuchCheck(String),
    /// What `keep` names is no square.
    #[error("'{0}' is no square; write it as 2c or 23")]
    NoSuchSquare(String),
    /// What `with` or `without` names is no theme.
    #[error(transparent)]
    NoSuchTheme(UnknownTheme),
    /// No work could have the one theme and lack the other.
    #[error("no work can be with {} and without {}", .with.name(), .without.name())]
    ThemesConflict {
        /// The theme that is wanted.
        with: Theme,
        /// The same theme, or a wider one, which is not.
        without: Theme,
    },
    /// No problem that `make` is asked for could have the theme.
    #[error("no problem with {} fits `{field}`", .theme.name())]
    ThemeOutOfReach {
        /// The theme that is wanted.
        theme: Theme,
        /// The setting that rules it out.
        field: &'static str,
    },
    /// The work to repair has no solution that can be played to its end.
    #[error("a repair keeps the solution, so give one whose moves are all legal")]
    NoSolution,
    /// A work to compare has a solution in which the attacker's move at this ply is no check.
    #[error("ply {0} of the solution gives no check")]
    SolutionNoCheck(usize),
    /// A work to compare has a solution that ends at this ply, before mate.
    #[error("the solution ends at ply {0}, which is not mate")]
    SolutionNoMate(usize),
    /// The system gave no memory or no threads.
    #[error("cannot set up the search: {0}")]
    SetUp(io::Error),
    /// A warning: the search goes on, with less memory than was asked for.
    #[error("cannot allocate a table of {wanted} MB; using {granted} MB")]
    SmallTable {
        /// The megabytes that were asked for.
        wanted: usize,
        /// Those that it has.
        granted: usize,
    },
    /// The search panicked.
    #[error("internal error: the search failed; please report this position")]
    SearchFailed,
    /// The independent checker found a fault in the search.
    #[error("internal error: the checker rejected a proof; please report this position")]
    ProofRejected,
    /// A failure of the front end's own, such as a file that cannot be opened.
    #[error("{}", .0.text(Language::En))]
    FrontEnd(Box<dyn Translated>),
}

/// An error that can be said in either language.
pub trait Translated: fmt::Debug + Send + Sync {
    /// What it says.
    fn text(&self, language: Language) -> String;
}
