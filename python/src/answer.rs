//! A result, as data for programs and in words for people.

use std::sync::Arc;

use kanju::format::Id;
use kanju::report::{self, Words, kif, terminal, text};
use kanju::request::{Compared, Context, Job, Language, Outcome, Request, SourcedRecord};
use kanju::response::{Response, SameObject, VerdictName};
use kanju::{Move, Notation, Position, harmless};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::errors::{exception, warn_of_columns};
use crate::inputs::ARGUMENT;
use crate::settings;

/// What came of a call. Python's objects and the words are made only when they are asked for.
#[pyclass(frozen, module = "kanju._native")]
pub struct Answer {
    /// The language and the notation that were asked for.
    language: Option<Language>,
    notation: Option<Notation>,
    subject: Subject,
}

enum Subject {
    One { source: String, id: Option<Id>, request: Arc<Request>, outcome: Outcome },
    Same(Compared),
}

impl Answer {
    /// The answer to `request` about one record, whose job is given to `run`.
    pub fn of_record(
        SourcedRecord { source, id, record }: SourcedRecord,
        request: &Arc<Request>,
        context: &Context,
        run: impl FnOnce(Job) -> Outcome,
    ) -> Self {
        let job = record.and_then(|record| Job::of_record(record, request, context));
        Self::new(source, id, request, job.map_or_else(Outcome::Invalid, run))
    }

    pub fn new(source: String, id: Option<Id>, request: &Arc<Request>, outcome: Outcome) -> Self {
        let subject = Subject::One { source, id, request: request.clone(), outcome };
        Self { language: request.lang, notation: request.settings.notation, subject }
    }

    pub fn of_comparison(compared: Compared, language: Option<Language>) -> Self {
        Self { language, notation: None, subject: Subject::Same(compared) }
    }

    /// Issues the warnings about its input.
    pub fn with_warnings(self, py: Python) -> PyResult<Self> {
        if let Subject::One { outcome, .. } = &self.subject
            && let Some(work) = outcome.work()
        {
            warn_of_columns(py, self.words(), &work.record)?;
        }
        Ok(self)
    }

    /// Raises its error, if it has one.
    pub fn or_raise(self) -> PyResult<Self> {
        match &self.subject {
            Subject::One { source, outcome, .. } if let Some(error) = outcome.error() => {
                Err(exception(self.words(), if source == ARGUMENT { "" } else { source }, error))
            }
            _ => Ok(self),
        }
    }

    fn words(&self) -> Words {
        settings::words(self.language, self.notation)
    }
}

#[pymethods]
impl Answer {
    /// The language in which it prints.
    #[getter]
    fn lang<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.words().language)?)
    }

    #[getter]
    fn has_error(&self) -> bool {
        matches!(&self.subject, Subject::One { outcome, .. } if outcome.error().is_some())
    }

    /// Its JSON object, which always has the `source` of a problem, and its `id` if there is one.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (source, id, response) = match &self.subject {
            Subject::One { source, id, request, outcome } => {
                (source, id, Response::about(source, request, outcome))
            }
            Subject::Same(compared) => {
                let words = Words::new(self.language.unwrap_or(Language::En), None);
                return Ok(pythonize(py, &SameObject::new(words, compared))?.cast_into()?);
            }
        };
        let fields: Bound<PyDict> = pythonize(py, &response)?.cast_into()?;
        if !fields.contains(intern!(py, "source"))? {
            fields.set_item(intern!(py, "source"), source)?;
        }
        if let Some(id) = id {
            fields.set_item(intern!(py, "id"), pythonize(py, id)?)?;
        }
        Ok(fields)
    }

    /// One of the few fields that a loop over many problems reads, without the cost of making all the others. It
    /// is `NotImplemented` for any other.
    fn quick_field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let Subject::One { outcome: Outcome::Solved(_, solution, _), .. } = &self.subject else {
            return Ok(py.NotImplemented().into_bound(py));
        };
        let line = solution.line.reaches_mate().then_some(&solution.line[..]);
        Ok(match name {
            "verdict" => pythonize(py, &VerdictName::from(solution.verdict))?,
            "length" => pythonize(py, &line.map(<[Move]>::len))?,
            "line" => pythonize(py, line.unwrap_or_default())?,
            "proved" => pythonize(py, &solution.proved)?,
            "error" => py.None().into_bound(py),
            _ => py.NotImplemented().into_bound(py),
        })
    }

    /// What the command line prints.
    fn text(&self, lang: Option<&str>) -> PyResult<String> {
        let words = settings::words(settings::language(lang)?.or(self.language), self.notation);
        let text = match &self.subject {
            Subject::One { source, outcome, .. } => one_text(words, source, outcome),
            Subject::Same(compared) => same_text(words, compared),
        };
        Ok(text.trim_end().to_owned())
    }

    /// The text without the diagram of the problem, and that diagram as an image.
    fn illustrated(&self) -> PyResult<(String, String)> {
        let text = self.text(None)?;
        Ok(match &self.subject {
            Subject::One { outcome, .. } if let Some(work) = outcome.work() => {
                let position = work.problem.position();
                (text.replacen(&self.words().diagram(position), "", 1), self.words().svg(position))
            }
            _ => (text, String::new()),
        })
    }

    /// What `--kif` saves: one text, or one for each new work.
    fn kifs(&self) -> Vec<String> {
        let Subject::One { outcome, .. } = &self.subject else { return Vec::new() };
        let kifs = report::sheet(self.words(), outcome).map(|sheet| kif::of_outcome(outcome, &sheet));
        kifs.iter().flatten().map(|it| kif::utf8(&it.to_string()).replace("\r\n", "\n")).collect()
    }
}

fn one_text(words: Words, source: &str, outcome: &Outcome) -> String {
    if let Some(error) = outcome.error() {
        return harmless(&format!("{source}: {}", words.error(error))).into_owned();
    }
    match (outcome, report::sheet(words, outcome)) {
        (Outcome::Graded(work, grade), _) => terminal::grade(words, work, grade),
        (Outcome::ProblemSet(_), Some(sheet)) => text::booklet(&sheet),
        (_, Some(sheet)) => text::sheet(if source == ARGUMENT { "" } else { source }, &sheet),
        (_, None) => terminal::left_out(words, outcome).unwrap_or_default(),
    }
}

fn same_text(words: Words, compared: &Compared) -> String {
    let groups = compared.groups.iter().map(|group| report::group(words, group, &compared.labels));
    let left_out = compared.left_out.iter().map(|it| format!("{}: {}", it.source, words.error(&it.error)));
    let left_out = left_out.map(|line| harmless(&line).into_owned() + "\n");
    groups.chain(left_out).chain([report::compared(words, compared)]).collect()
}

fn position(sfen: &str) -> PyResult<Position> {
    sfen.parse().map_err(|error: kanju::ParseError| PyValueError::new_err(error.to_string()))
}

/// A position as text, and under it the moves that are played from it.
#[pyfunction]
pub fn diagram(sfen: &str, moves: Vec<String>, lang: Option<&str>) -> PyResult<String> {
    let words = settings::words(settings::language(lang)?, None);
    let position = position(sfen)?;
    let mut end = position.clone();
    let legal = |text: &String| text.parse().ok().filter(|&mv| end.play(mv).is_ok());
    let moves: Vec<Move> = moves.iter().map_while(legal).collect();
    Ok((words.diagram(&position) + &words.moves(&position, &[], &moves).join(" ")).trim_end().to_owned())
}

/// A position as an image.
#[pyfunction]
pub fn svg(sfen: &str, lang: Option<&str>) -> PyResult<String> {
    Ok(settings::words(settings::language(lang)?, None).svg(&position(sfen)?))
}
