//! The calls that give one result.

use std::time::{Duration, Instant};

use kanju::DefenderHand;
use kanju::request::{Command, Comparing, Comparison, Context, Job, Outcome, Reading, Request, Size};
use kanju::response::RecordObject;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::answer::Answer;
use crate::collection::Collection;
use crate::errors::{InputError, exception, warn_of_columns};
use crate::inputs::{ARGUMENT, Given};
use crate::waiting::{POLL_INTERVAL, on_own_thread, on_this_thread};
use crate::{runners, settings};

/// After a search so long, the table's memory goes back to the system. A new table costs next to nothing beside it.
const LONG_SEARCH: Duration = Duration::from_secs(1);

/// Runs `command` on one problem.
#[pyfunction]
pub fn run(py: Python, command: &str, problem: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Answer> {
    let request = settings::request(command, keywords)?;
    let given = match Given::new(problem)?.existing(py)? {
        Given::Other(kind) => {
            let error = InputError::WrongType(kind).into();
            return Err(PyTypeError::new_err(settings::words(request.lang, None).error(&error)));
        }
        given => given,
    };
    let context = context(&request);
    answer(py, request.settings.size(), &context, |search| {
        Answer::of_record(given.record(ARGUMENT, request.settings.hand()), &request, &context, search)
    })
}

/// Runs `make`, which avoids the works of the collection `against`.
#[pyfunction]
pub fn make(py: Python, against: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Answer> {
    let request = settings::request("make", keywords)?;
    let context = context(&request);
    let refuse = |source: &str, error| exception(settings::words(request.lang, None), source, &error);
    let mut job = Job::new(&request, &context).map_err(|error| refuse("", error))?;
    Collection::new(against, request.settings.hand())?.each(py, |work| {
        let avoided = work.record.and_then(|record| job.avoid(record, &request));
        avoided.map_err(|error| refuse(&format!("against: {}", work.source), error))
    })?;
    answer(py, job.size, &context, |search| Answer::new(ARGUMENT.to_owned(), None, &request, search(job)))
}

fn context(request: &Request) -> Context {
    let mut context = Context::default();
    context.progress_interval = POLL_INTERVAL;
    // The next move of the same answer usually follows, and can go on from what is proved.
    context.remember = request.task.command() == Command::Grade;
    context
}

/// The answer that `work` makes with the GIL released, given a way to search.
fn answer(
    py: Python,
    size: Size,
    context: &Context,
    work: impl FnOnce(&mut dyn FnMut(Job) -> Outcome) -> Answer + Send,
) -> PyResult<Answer> {
    let mut runner = runners::take(py, size);
    let started = Instant::now();
    let answer = on_this_thread(py, &context.cancel, |listen| {
        work(&mut |job| runner.run_with_progress(&job, |_| listen()))
    });
    if context.remember || started.elapsed() < LONG_SEARCH {
        runners::keep(py, size, runner);
    } else {
        py.detach(|| drop(runner));
    }
    answer?.with_warnings(py)?.or_raise()
}

/// The object of each work of a collection.
#[pyfunction]
pub fn read<'py>(problems: &Bound<'py, PyAny>, keywords: &Bound<PyDict>) -> PyResult<Bound<'py, PyList>> {
    let py = problems.py();
    let reading = settings::read(keywords, Reading::from_json)?;
    let hand = reading.defender_hand.unwrap_or_default();
    let objects = PyList::empty(py);
    Collection::new(problems, hand)?.each(py, |work| {
        let object = py.detach(|| RecordObject::new(reading, work));
        objects.append(pythonize::pythonize(py, &object)?)
    })?;
    Ok(objects)
}

/// Compares the works of a collection.
#[pyfunction]
pub fn same(py: Python, problems: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Answer> {
    let read = |fields| Comparing::from_json(fields).and_then(|it| Ok((it.lang, Comparison::new(it)?)));
    let (language, mut comparison) = settings::read(keywords, read)?;
    let words = settings::words(language, None);
    Collection::new(problems, DefenderHand::Auto)?.each(py, |work| {
        work.record.iter().try_for_each(|record| warn_of_columns(py, words, record))?;
        comparison.add(work);
        Ok(())
    })?;
    let context = Context::default();
    // This thread could not listen while it waited for the others' last searches.
    let compared = on_own_thread(py, &context.cancel, || comparison.run(&context, || {}))?;
    Ok(Answer::of_comparison(compared, language))
}
