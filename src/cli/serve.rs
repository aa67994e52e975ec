//! Running `serve`: JSON requests in, and each answer out as soon as it is there.
//!
//! Several searchers share as many solvers, each of which remembers the last problem that it was
//! given. When all are busy, a scout answers the requests that take only a few nodes.

use std::io::{self, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};
use kanju::{Cancel, Options, Problem};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::arguments::Common;
use super::exit::Exit;
use super::slot::{self, Slot};
use crate::defaults::SEARCH_STACK;
use crate::lines::{LONGEST_LINE, Lines};
use crate::report::json;
use crate::report::outcome::Outcome;
use crate::report::words::{Language, Trouble, Words};
use crate::request::{Command, Reply, Request, Task};

const SEARCHERS: usize = 8;
/// The scout's megabytes, and its nodes for one request.
const SCOUT: (usize, u64) = (1, 20_000);
/// How many requests may wait. More are left in the pipe.
const QUEUE: usize = 4096;
const SOURCE: &str = "request";

/// What is read of a line before the rest, so that even a bad request is answered by its id.
#[derive(Default, serde::Deserialize)]
struct Envelope {
    id: Option<Box<RawValue>>,
    command: Option<Value>,
}

#[derive(Serialize)]
struct Addressed<'a, T> {
    id: &'a Option<Box<RawValue>>,
    #[serde(flatten)]
    body: T,
}

struct Order {
    /// The line of input that it came on.
    number: usize,
    id: Option<Box<RawValue>>,
    task: Task,
    size: (usize, usize),
}

struct Server<'a> {
    common: &'a Common,
    words: Words,
    /// The megabytes of each solver.
    share: usize,
    /// The solvers that are free, each with its last problem. The one used longest ago comes first.
    idle: Mutex<Vec<(Option<Problem>, Slot)>>,
    /// The requests that are not yet answered, by line and id.
    unanswered: Mutex<Vec<(usize, Value, Cancel)>>,
    /// How many of them have gone to the searchers.
    load: AtomicUsize,
}

pub fn run(common: &Common, words: Words) -> io::Result<Exit> {
    let hash = (common.hash as usize).saturating_sub(SCOUT.0).max(1);
    let searchers = SEARCHERS.min(hash);
    let idle = Mutex::new((0..searchers).map(|_| Default::default()).collect());
    let server = &Server {
        common,
        words,
        share: hash / searchers,
        idle,
        unanswered: Mutex::default(),
        load: AtomicUsize::new(0),
    };
    let ((to_searchers, orders), (to_scout, scouted)) = (bounded(QUEUE), bounded(QUEUE));
    thread::scope(|scope| {
        // Both are dropped when the input ends, or a thread cannot start. That ends the threads.
        let (to_searchers, to_scout, onward) = (to_searchers.clone(), to_scout, to_searchers);
        let thread = |name: &str| thread::Builder::new().name(name.into()).stack_size(SEARCH_STACK);
        for _ in 0..searchers {
            thread("searcher")
                .spawn_scoped(scope, || orders.iter().for_each(|order| server.search(&order)))?;
        }
        thread("scout").spawn_scoped(scope, move || server.scout(&scouted, &onward))?;
        for (number, line) in Lines::new(io::stdin().lock()).enumerate() {
            match server.read(number, line) {
                Some(order) if server.load.load(Relaxed) < searchers => server.pass_on(order, &to_searchers),
                Some(order) => drop(to_scout.send(order)),
                None => {}
            }
        }
        Ok(Exit::Success)
    })
}

/// With nobody left to read the answers, the process has no purpose and ends.
fn write(id: &Option<Box<RawValue>>, body: impl Serialize) {
    let mut out = io::stdout().lock();
    if let Err(error) =
        out.write_all(json::line(&Addressed { id, body }).as_bytes()).and_then(|()| out.flush())
    {
        std::process::exit(Exit::from_error(&error).code().into());
    }
}

/// An id in the form in which it is compared.
fn value(id: &Option<Box<RawValue>>) -> Value {
    id.as_ref().and_then(|id| serde_json::from_str(id.get()).ok()).unwrap_or_default()
}

fn refuse(id: &Option<Box<RawValue>>, command: Command, trouble: Trouble) {
    match command {
        Command::Grade => write(id, json::grade(SOURCE, Err(&trouble), Words::PLAIN)),
        _ => write(id, json::outcome(SOURCE, &Outcome::Invalid(trouble), command == Command::Check)),
    }
}

impl Server<'_> {
    /// The order on a line. A line that gives none is dealt with here.
    fn read(&self, number: usize, line: Result<String, String>) -> Option<Order> {
        let Ok(line) = line else {
            write(&None, json!({ "error": format!("a line longer than {LONGEST_LINE} bytes was ignored") }));
            return None;
        };
        let line = Some(line.trim()).filter(|line| !line.is_empty())?;
        let Envelope { id, command } = serde_json::from_str(line).unwrap_or_default();
        if command.is_some_and(|command| command == "cancel") {
            let (unanswered, wanted) = (self.unanswered.lock(), value(&id));
            unanswered.iter().filter(|(_, id, _)| *id == wanted).for_each(|(.., cancel)| cancel.cancel());
            return None;
        }
        let request = serde_json::from_str::<Request>(line)
            .map_err(|error| write(&id, json!({ "error": error.to_string() })))
            .ok()?;
        let (command, threads) = (request.command, self.common.threads());
        let size = (
            request.hash.map_or(self.share, |it| self.share.min(it.get())),
            request.threads.map_or(threads, |it| threads.min(it.get())),
        );
        let mut options = self.common.options();
        options.remember = true;
        let task = request
            .read(options, self.common.framing(false))
            .map_err(|trouble| refuse(&id, command, trouble))
            .ok()?;
        self.unanswered.lock().push((number, value(&id), task.options.cancel.clone()));
        Some(Order { number, id, task, size })
    }

    fn pass_on(&self, order: Order, searchers: &Sender<Order>) {
        self.load.fetch_add(1, Relaxed);
        let _ = searchers.send(order);
    }

    fn search(&self, order: &Order) {
        let problem = Some(order.task.work.problem.clone());
        let mut slot = {
            let mut idle = self.idle.lock();
            // There are as many solvers as searchers, so one is free.
            let at = idle.iter().rposition(|(last, _)| *last == problem).unwrap_or(0);
            idle.remove(at).1
        };
        let reply =
            slot.with(order.size, self.words, |solver| order.task.run(solver, &order.task.options, |_| {}));
        // The solver must be back before the client can send its next move.
        self.idle.lock().push((problem, slot));
        self.load.fetch_sub(1, Relaxed);
        self.answer(order, reply);
    }

    fn scout(&self, orders: &Receiver<Order>, searchers: &Sender<Order>) {
        let mut slot = Slot::default();
        for order in orders {
            let mut options: Options = order.task.options.clone();
            (options.nodes, options.remember) =
                (Some(options.nodes.map_or(SCOUT.1, |own| own.min(SCOUT.1))), false);
            let reply =
                slot.with((SCOUT.0, 1), self.words, |solver| order.task.run(solver, &options, |_| {}));
            let nodes = match &reply {
                Ok(Reply::Graded(graded)) => graded.grade.statistics.nodes,
                Ok(Reply::Outcome(outcome)) => outcome.solution().map_or(0, |it| it.statistics.nodes),
                Err(_) => u64::MAX,
            };
            // No pass is held to less than half of a limit, so below that the scout's limit played no part.
            if nodes < SCOUT.1 / 2 { self.answer(&order, reply) } else { self.pass_on(order, searchers) }
        }
    }

    fn answer(&self, Order { number, id, task, .. }: &Order, reply: Result<Reply, Trouble>) {
        self.unanswered.lock().retain(|(other, ..)| other != number);
        let english = Words::new(Language::En, task.notation.or(self.common.notation));
        let outcome = match reply {
            Ok(Reply::Graded(graded)) => {
                return write(id, json::grade(SOURCE, Ok((&task.work, &graded)), english));
            }
            Ok(Reply::Outcome(outcome)) => slot::trusted(*outcome),
            Err(trouble) if task.command == Command::Grade => return refuse(id, task.command, trouble),
            Err(trouble) => Outcome::Failed(Some(task.work.clone()), trouble),
        };
        write(id, json::outcome(SOURCE, &outcome, task.command == Command::Check));
    }
}
