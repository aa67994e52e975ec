//! The helper threads. They sleep until there is a job.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use crossbeam_utils::sync::WaitGroup;

use super::job::QuestionSet;
use crate::platform::{self, Instant, Thread};
use crate::search::dfpn::{Shared, Worker};
use crate::search::simulation;

/// The nodes up to which a problem counts as easy.
const EASY: u64 = 1_000_000;

/// How long a helper stays awake after a job. The next often follows at once, and waking takes as long
/// as a hundred nodes.
const LINGER: Duration = Duration::from_micros(300);

/// How many of so many `threads` can run at once.
pub(crate) fn cores_for(threads: usize) -> usize {
    // The unit tests want many threads on small problems, whatever the machine.
    if threads == 1 || cfg!(test) || simulation::is_on() {
        return threads;
    }
    threads.min(platform::cores())
}

/// A job, as a helper receives it.
struct Assignment {
    job: Arc<QuestionSet>,
    /// Which problem it is about; see [`Team::problem`].
    problem: u64,
    /// Dropped when the helper has left the job.
    _running: WaitGroup,
}

/// By default it has no helpers.
#[derive(Default)]
pub(crate) struct Team {
    helpers: Vec<(Sender<Assignment>, Thread)>,
    running: WaitGroup,
    /// Counts the problems. What a helper learns on one question serves the next about the same problem.
    problem: u64,
    /// How many threads can run at once.
    cores: usize,
}

impl Team {
    /// A team of `size` helpers, or of as many as the system gives. It fails if not even the caller can search.
    pub(crate) fn new(shared: &Arc<Shared>, size: usize) -> io::Result<Self> {
        platform::check_room_to_search()?;
        let mut team = Self::default();
        team.cores = shared.cores as usize;
        for number in (1..=size).take_while(|number| platform::has_room_for_helper(number - 1)) {
            let (sender, calls) = crossbeam_channel::unbounded();
            let shared = Arc::clone(shared);
            let thread = Thread::start(format!("helper {number}"), move || serve(&shared, &calls, number));
            let Ok(thread) = thread else { break };
            team.helpers.push((sender, thread));
        }
        if team.helpers.len() < size {
            log::warn!("only {} of {} threads could be started", team.threads(), size + 1);
        }
        Ok(team)
    }

    pub(crate) fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// The threads for a problem that has taken so many `nodes`. Threads beyond the number of cores
    /// add no speed, and each must first fill its own caches, so an easy problem goes without them.
    pub(crate) fn threads_after(&self, nodes: u64) -> usize {
        if nodes < EASY { self.threads().min(self.cores.max(1)) } else { self.threads() }
    }

    /// Sets helpers to work on `job`, so that with the caller there are so many `threads`.
    pub(in crate::search) fn start(&self, job: QuestionSet, threads: usize) -> Arc<QuestionSet> {
        let job = Arc::new(job);
        for (sender, _) in self.helpers.iter().take(threads - 1) {
            // A helper hangs up only by panicking, which `Shared::broken` reports.
            let _ = sender.send(Assignment {
                job: Arc::clone(&job),
                problem: self.problem,
                _running: self.running.clone(),
            });
        }
        job
    }

    /// Prepares for a new problem. It waits until every helper has left its jobs, which must be finished.
    pub(crate) fn renew(&mut self) {
        // Even a wait for nobody is a system call, which shows in the time of a short mate.
        if !self.helpers.is_empty() {
            std::mem::take(&mut self.running).wait();
        }
        self.problem += 1;
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        let threads: Vec<_> = self.helpers.drain(..).map(|(_, thread)| thread).collect();
        threads.into_iter().for_each(Thread::join);
    }
}

fn next_call(calls: &Receiver<Assignment>) -> Option<Assignment> {
    if simulation::is_on() {
        return simulation::receive(calls);
    }
    let idle = Instant::now();
    while calls.is_empty() && idle.elapsed() < LINGER {
        std::thread::yield_now();
    }
    calls.recv().ok()
}

fn serve(shared: &Shared, calls: &Receiver<Assignment>, number: usize) {
    let mut worker = Worker { is_wary: number % 2 == 1, ..Worker::new(shared.network) };
    let mut problem = 0;
    let calls = std::iter::from_fn(|| next_call(calls));
    for call in calls.filter(|call| !call.job.tasks.iter().all(|task| task.is_over())) {
        if std::mem::replace(&mut problem, call.problem) != call.problem {
            worker.renew();
        }
        if catch_unwind(AssertUnwindSafe(|| help(shared, &call.job, &mut worker))).is_err() {
            shared.broken.store(true, Relaxed);
        }
    }
}

fn help(shared: &Shared, job: &QuestionSet, worker: &mut Worker) {
    #[cfg(kanju_faults)]
    assert!(job.tasks.is_empty(), "a fault that was compiled in on purpose");
    let mut reported = worker.nodes;
    job.work(shared, worker, &mut |worker| {
        shared.nodes.fetch_add(worker.nodes - std::mem::replace(&mut reported, worker.nodes), Relaxed);
        !shared.stop.load(Relaxed)
    });
}
