//! The one response to a request.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::check::CheckObject;
use super::grade::GradeObject;
use super::lines;
use super::made::{MadeObject, ProblemSetObject, UnmadeObject};
use super::scan::{ComposedObject, PositionObject, ScanObject};
use super::solve::SolveObject;
use super::themes::FindObject;
use super::written::{WrittenGrade, WrittenLines};
use crate::format::Id;
use crate::report::{self, Words, terminal};
use crate::request::{Command, Context, Error, Job, Language, Outcome, Request, Runner};
use crate::solve::Progress;

/// The `source` of a problem that came in the request itself.
const SOURCE: &str = "request";

/// What a request gets back. In JSON it is the object that it holds.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[serde(untagged)]
pub enum Response {
    /// For `check`.
    Check(Box<CheckObject>),
    /// For `solve`.
    Solve(Box<SolveObject>),
    /// For `grade`.
    Grade(Box<GradeObject>),
    /// For `find`.
    Find(Box<FindObject>),
    /// For `scan`.
    Scan(ScanObject),
    /// For `scan` with `compose`.
    Composed(ComposedObject),
    /// For a `scan` with an error.
    Unscanned(Box<PositionObject>),
    /// For `repair` and `extend`.
    Made(MadeObject),
    /// For `make`.
    ProblemSet(ProblemSetObject),
    /// For a `repair`, an `extend` or a `make` with an error.
    Unmade(UnmadeObject),
    /// For what has no known command.
    Refusal(RefusalObject),
}

/// What is no request at all gets only an error.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RefusalObject {
    /// The cause.
    pub error: String,
}

impl Response {
    /// The response to `command`, about a problem from `source`. Its notes and errors are in `words`.
    pub fn new(words: Words, source: &str, command: Command, outcome: &Outcome) -> Self {
        let error = || outcome.error().map(|error| words.error(error));
        match (command, outcome) {
            (Command::Solve, _) => Self::Solve(SolveObject::new(words, source, outcome).into()),
            (Command::Check, _) => Self::Check(CheckObject::new(words, source, outcome).into()),
            (Command::Grade, _) => Self::Grade(GradeObject::new(words, source, outcome).into()),
            (Command::Find, _) => Self::Find(FindObject::new(words, source, outcome).into()),
            (_, Outcome::Scanned(game)) if game.scanning.compose => {
                Self::Composed(ComposedObject::new(source, game))
            }
            (_, Outcome::Scanned(game)) => Self::Scan(ScanObject::new(source, game)),
            (_, Outcome::Made(_, made)) => Self::Made(MadeObject::new(source, made)),
            (_, Outcome::ProblemSet(set)) => Self::ProblemSet(ProblemSetObject::new(source, set)),
            (Command::Scan, _) => {
                Self::Unscanned(PositionObject { error: error(), ..PositionObject::new(source, None) }.into())
            }
            (Command::Repair | Command::Extend | Command::Make, _) => {
                Self::Unmade(UnmadeObject::new(source, error().unwrap_or_default()))
            }
        }
    }

    /// The response to a request, in the language and the notation that it names.
    pub fn to_request(request: &Request, outcome: &Outcome) -> Self {
        Self::about(SOURCE, request, outcome)
    }

    /// As [`Response::to_request`], about a problem from `source` that took the place of the request's own.
    pub fn about(source: &str, request: &Request, outcome: &Outcome) -> Self {
        let words = Words::new(request.lang.unwrap_or(Language::En), request.settings.notation);
        let response = Self::new(words, source, request.task.command(), outcome);
        if request.lang.is_some() { response.in_words(words, outcome) } else { response }
    }

    /// A response that holds only an error.
    pub fn refusal(error: String) -> Self {
        Self::Refusal(RefusalObject { error })
    }

    /// Why there is no result, if there is none.
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Check(it) => it.solved.error.as_deref(),
            Self::Solve(it) => it.error.as_deref(),
            Self::Grade(it) => it.error.as_deref(),
            Self::Find(it) => it.error.as_deref(),
            Self::Unscanned(it) => it.error.as_deref(),
            Self::Unmade(UnmadeObject { error, .. }) | Self::Refusal(RefusalObject { error }) => Some(error),
            Self::Scan(_) | Self::Composed(_) | Self::Made(_) | Self::ProblemSet(_) => None,
        }
    }

    /// What `--json` prints: one line, or one for each position of a game or each work that was made. Each
    /// is led by `id`, if the problem's table gives one.
    pub fn json_lines(&self, id: Option<&Id>) -> String {
        match self {
            Self::Scan(it) => lines::rows(id, &it.positions),
            Self::Composed(it) => lines::rows(id, &it.positions),
            Self::Made(it) => lines::rows(id, &it.results),
            Self::ProblemSet(it) => lines::rows(id, &it.results),
            _ => lines::rows(id, std::slice::from_ref(self)),
        }
    }

    /// Adds `message` and `written`.
    fn in_words(mut self, words: Words, outcome: &Outcome) -> Self {
        let sheet = report::sheet(words, outcome);
        let lines = sheet.as_ref().map(|sheet| WrittenLines::new(sheet, outcome));
        let text = sheet.map(|sheet| sheet.headline).or(self.error().map(str::to_owned));
        match &mut self {
            Self::Check(it) => (it.solved.message, it.solved.written) = (text, lines),
            Self::Solve(it) => (it.message, it.written) = (text, lines),
            Self::Find(it) => (it.message, it.written) = (text, lines),
            Self::Grade(it) => match outcome {
                Outcome::Graded(work, grade) => it.written = Some(WrittenGrade::new(words, work, grade)),
                _ => it.message = text.unwrap_or_default(),
            },
            Self::Scan(ScanObject { message, written, .. })
            | Self::Composed(ComposedObject { message, written, .. })
            | Self::Made(MadeObject { message, written, .. }) => (*message, *written) = (text, lines),
            Self::ProblemSet(it) => {
                // A set with no problem has no sheet.
                it.message = text.or_else(|| terminal::left_out(words, outcome));
                it.written = lines;
            }
            Self::Unscanned(it) => it.message = text,
            Self::Unmade(it) => it.message = text,
            Self::Refusal(_) => {}
        }
        self
    }
}

impl Request {
    /// As [`Request::from_json`], but a request that is refused gets its response: in the form of its command
    /// and in its language, as far as those can be read.
    ///
    /// # Errors
    /// If the fields are no valid request.
    pub fn from_json_or_refuse(fields: Map<String, Value>) -> Result<Self, Box<Response>> {
        let command = fields.get("command").and_then(|it| Command::deserialize(it).ok());
        let language = fields.get("lang").and_then(|it| Language::deserialize(it).ok());
        let refuse = |error: Error| {
            let words = Words::new(language.unwrap_or(Language::En), None);
            let Some(command) = command else { return Response::refusal(words.error(&error)) };
            let outcome = Outcome::Invalid(error);
            let response = Response::new(words, SOURCE, command, &outcome);
            if language.is_some() { response.in_words(words, &outcome) } else { response }
        };
        Self::from_json(fields).map_err(|error| refuse(error).into())
    }
}

impl Runner {
    /// Answers a request. Whatever goes wrong, there is a response.
    pub fn respond(&mut self, request: &Request) -> Response {
        self.respond_with_progress(request, &Context::default(), |_| {})
    }

    /// As [`Runner::respond`], with reports of progress and a `context` that can cancel it.
    pub fn respond_with_progress(
        &mut self,
        request: &Request,
        context: &Context,
        report: impl FnMut(&Progress),
    ) -> Response {
        let outcome = match Job::new(request, context) {
            Ok(job) => self.run_with_progress(&job, report),
            Err(error) => Outcome::Invalid(error),
        };
        Response::to_request(request, &outcome)
    }
}
