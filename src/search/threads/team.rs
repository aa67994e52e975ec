//! The helper threads. They sleep until a question has proved hard, and then search it too.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};
use crossbeam_utils::sync::WaitGroup;
use parking_lot::Mutex;

use crate::platform;
use crate::search::dfpn::{Order, Search, Shared, Worker};
use crate::search::repetition::path::Path;
use crate::search::value::{Bound, Value};
use crate::shogi::{Move, Position};

/// One question, put to every helper.
pub(crate) struct Job {
    position: Position,
    bound: Bound,
    path: Path,
    /// Which problem it is about; see [`Team::problem`].
    problem: u64,
    over: AtomicBool,
    answer: Mutex<Option<(Value, Option<Move>)>>,
    /// Dropped with the last reference to the job, when no helper is on it any more.
    _running: WaitGroup,
}

impl Job {
    pub(crate) fn is_over(&self) -> bool {
        self.over.load(Acquire)
    }

    /// Calls the helpers off, and returns the answer if one of them found it.
    pub(crate) fn finish(&self) -> Option<(Value, Option<Move>)> {
        self.over.store(true, Release);
        *self.answer.lock()
    }
}

pub(crate) struct Team {
    helpers: Vec<(Sender<Arc<Job>>, JoinHandle<()>)>,
    running: WaitGroup,
    /// Counts the problems. What a helper learns on one question serves the next about the same problem.
    problem: u64,
}

impl Team {
    pub(crate) fn new(shared: &Arc<Shared>, size: usize) -> io::Result<Self> {
        let mut team = Self { helpers: Vec::new(), running: WaitGroup::new(), problem: 0 };
        for number in 1..=size {
            let (sender, jobs) = crossbeam_channel::unbounded();
            let shared = Arc::clone(shared);
            let thread = platform::search_thread(format!("helper {number}"));
            team.helpers.push((sender, thread.spawn(move || serve(&shared, &jobs))?));
        }
        Ok(team)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.helpers.is_empty()
    }

    /// Sets every helper to work on `position`, which follows the first `depth` steps of `path`.
    pub(crate) fn start(&self, position: &Position, bound: Bound, path: &Path, depth: usize) -> Arc<Job> {
        let mut path = path.clone();
        path.truncate(depth);
        let (over, answer) = Default::default();
        let job = Arc::new(Job {
            position: position.clone(),
            bound,
            path,
            problem: self.problem,
            over,
            answer,
            _running: self.running.clone(),
        });
        for (sender, _) in &self.helpers {
            // A helper hangs up only by panicking, which `Shared::broken` reports.
            let _ = sender.send(Arc::clone(&job));
        }
        job
    }

    /// Prepares for a new problem. It waits until every helper has left its jobs, which must be finished.
    pub(crate) fn renew(&mut self) {
        std::mem::take(&mut self.running).wait();
        self.problem += 1;
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        let threads: Vec<_> = self.helpers.drain(..).map(|(_, thread)| thread).collect();
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

fn serve(shared: &Shared, jobs: &Receiver<Arc<Job>>) {
    let (mut worker, mut problem) = (Worker::new(), 0);
    for job in jobs.iter().filter(|job| !job.is_over()) {
        if std::mem::replace(&mut problem, job.problem) != job.problem {
            worker.renew();
        }
        if catch_unwind(AssertUnwindSafe(|| help(shared, &job, &mut worker))).is_err() {
            shared.broken.store(true, Relaxed);
        }
    }
}

fn help(shared: &Shared, job: &Job, worker: &mut Worker) {
    #[cfg(kanju_faults)]
    assert!(job.is_over(), "a fault that was compiled in on purpose");
    worker.path.copy_from(&job.path);
    let mut reported = worker.nodes;
    let mut orders = |worker: &Worker| {
        shared.nodes.fetch_add(worker.nodes - std::mem::replace(&mut reported, worker.nodes), Relaxed);
        match () {
            () if shared.stop.load(Relaxed) => Order::Stop,
            () if job.is_over() => Order::Yield,
            () => Order::CarryOnTogether,
        }
    };
    let mut search = Search::new(shared, worker, &mut orders);
    search.has_company = true;
    let answer = search.run(&job.position, job.bound);
    if !matches!(answer.0, Value::Open(_)) {
        *job.answer.lock() = Some(answer);
        job.over.store(true, Release);
    }
}
