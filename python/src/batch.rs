//! One command on many problems: the caller takes them in and hands the answers out in order, and threads search.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use kanju::report::Words;
use kanju::request::{Context, Error, Job, Request, Runner, Size};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::Answer;
use crate::collection::{Collection, Item};
use crate::errors::{self, exception};
use crate::settings;
use crate::waiting::receive;

/// How far the searchers may run ahead of a slow problem. It bounds the memory of any batch.
const WINDOW: usize = 1024;
/// How long answers may gather while many problems are queued. Being woken for each would cost as much as a short
/// mate takes to find.
const GATHERING: Duration = Duration::from_millis(1);

/// A problem, and the place for its answer.
type QueuedItem = (Item, Sender<Box<Answer>>);

/// An iterator of answers. Nothing is read or started until the first is asked for.
#[pyclass(module = "kanju._native")]
pub struct Batch {
    request: Arc<Request>,
    words: Words,
    context: Context,
    /// `None` once all are taken in.
    problems: Option<Collection>,
    /// What the iterable of problems has raised. It is passed on after the answers to those before it.
    failure: Option<PyErr>,
    queue: (Sender<QueuedItem>, Receiver<QueuedItem>),
    /// The places of the answers that are not yet handed out, in order.
    places: VecDeque<Receiver<Box<Answer>>>,
    /// The process that has started the searchers.
    started_in: Option<u32>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(command: &str, problems: &Bound<PyAny>, keywords: &Bound<PyDict>) -> PyResult<Self> {
        let request = settings::request(command, keywords)?;
        let words = settings::words(request.lang, None);
        Ok(Self {
            problems: Some(Collection::new(problems, request.settings.hand())?),
            request,
            words,
            context: Context::default(),
            failure: None,
            queue: unbounded(),
            places: VecDeque::new(),
            started_in: None,
        })
    }

    fn __iter__(own: PyRef<Self>) -> PyRef<Self> {
        own
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Answer>> {
        match self.started_in {
            None => self.start(py)?,
            Some(process) if process == process::id() => {}
            Some(_) => {
                return Err(PyRuntimeError::new_err("the batch was begun before this process was forked"));
            }
        }
        // Two more for each answer fill the window in time, and a slow iterable holds no finished answer back.
        let mut taken = 0;
        while self.places.len() < WINDOW && (taken < 2 || !self.is_ready()) && self.take_in(py)? {
            taken += 1;
        }
        if !self.is_ready() && self.places.len() > WINDOW / 2 {
            py.detach(|| thread::sleep(GATHERING));
        }
        let Some(place) = self.places.front() else { return self.failure.take().map_or(Ok(None), Err) };
        let answer = receive(py, place)?;
        self.places.pop_front();
        answer.ok_or_else(|| exception(self.words, "", &Error::SearchFailed))?.with_warnings(py).map(Some)
    }

    /// Stops the searches. There are no more answers.
    fn close(&mut self) {
        self.context.cancel.cancel();
        self.problems = None;
        self.failure = None;
        self.places.clear();
        // With the sender gone, the searchers end.
        self.queue = unbounded();
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.context.cancel.cancel();
    }
}

impl Batch {
    fn is_ready(&self) -> bool {
        self.places.front().is_some_and(|place| !place.is_empty())
    }

    /// Queues one more problem, and tells whether there was one.
    fn take_in(&mut self, py: Python) -> PyResult<bool> {
        match self.problems.as_mut().map_or(Ok(None), |problems| problems.next(py)) {
            Ok(Some(item)) => {
                let (sender, place) = bounded(1);
                self.places.push_back(place);
                return Ok(self.queue.0.send((item, sender)).is_ok());
            }
            Ok(None) => {}
            Err(error) if error.is_instance_of::<PyException>(py) => self.failure = Some(error),
            Err(interruption) => return Err(interruption),
        }
        self.problems = None;
        Ok(false)
    }

    /// Starts a searcher for each thread. If there are fewer problems than that, they share the threads out.
    fn start(&mut self, py: Python) -> PyResult<()> {
        let wanted = self.request.settings.size();
        let Size { hash_mb, threads } = wanted.affordable();
        if hash_mb < wanted.hash_mb {
            errors::warn(
                py,
                &self.words.error(&Error::SmallTable { wanted: wanted.hash_mb, granted: hash_mb }),
            )?;
        }
        while self.places.len() < threads && self.take_in(py)? {}
        let searchers = self.places.len();
        for running in 0..searchers {
            let size = Size { hash_mb: (hash_mb / searchers).max(1), threads: threads / searchers };
            let (request, context, queued) =
                (self.request.clone(), self.context.clone(), self.queue.1.clone());
            let search = move || search(&request, &context, size, &queued);
            match Size::next_thread(running).and_then(|thread| thread.spawn(search)) {
                Ok(_) => {}
                Err(error) if running == 0 => return Err(exception(self.words, "", &Error::SetUp(error))),
                // Fewer threads do the work.
                Err(_) => break,
            }
        }
        self.started_in = Some(process::id());
        Ok(())
    }
}

fn search(request: &Arc<Request>, context: &Context, size: Size, queued: &Receiver<QueuedItem>) {
    let mut runner = Runner::default();
    for (item, place) in queued.iter().take_while(|_| !context.cancel.is_cancelled()) {
        let run = |mut job: Job| {
            job.size = size;
            runner.run(&job)
        };
        let answer = Answer::of_record(item.record(request.settings.hand()), request, context, run);
        // Nobody waits for it if the batch is closed.
        let _ = place.send(answer.into());
    }
}
