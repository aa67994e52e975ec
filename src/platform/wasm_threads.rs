//! Threads in WebAssembly: workers that the host starts over the module's shared memory.
//!
//! A worker takes some milliseconds to start, so one that has done its work is kept for the next.
#![allow(unsafe_code)]

use std::io;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use parking_lot::Mutex;

/// Each has a stack of 32 MB, and the memory has 2 GB in all.
pub(crate) const MOST_THREADS: usize = 8;
/// The memory that is free for a search to allocate from, before it must grow.
const HEADROOM: usize = 256 << 20;

/// Some work, and a channel that hangs up when it is done.
type Errand = (Box<dyn FnOnce() + Send>, Sender<()>);
type Mailbox = (Sender<Errand>, Receiver<Errand>);

/// The way to each worker that has nothing to do.
static IDLE: Mutex<Vec<Sender<Errand>>> = Mutex::new(Vec::new());

#[link(wasm_import_module = "kanju")]
// SAFETY: `cores` touches no memory, and `start_thread` only passes its argument to `kanju_thread`.
unsafe extern "C" {
    #[link_name = "cores"]
    safe fn host_cores() -> usize;
    /// Has a new worker call [`kanju_thread`], and waits until that runs. Tells whether it does.
    fn start_thread(mailbox: *mut ()) -> bool;
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    host_cores()
}

/// # Safety
/// `mailbox` must be the argument of a `start_thread`, and be used only once.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
unsafe extern "C" fn kanju_thread(mailbox: *mut ()) {
    // SAFETY: `new_worker` made the pointer from a box of this type, and has given it up.
    let (own, errands) = *unsafe { Box::from_raw(mailbox.cast::<Mailbox>()) };
    for (work, done) in errands {
        work();
        IDLE.lock().push(own.clone());
        drop(done);
    }
}

fn new_worker() -> io::Result<Sender<Errand>> {
    let mailbox: Mailbox = unbounded();
    let worker = mailbox.0.clone();
    // SAFETY: the pointer is a box of the type that `kanju_thread` expects, and is not used here again.
    let is_started = unsafe { start_thread(Box::into_raw(Box::new(mailbox)).cast()) };
    if is_started { Ok(worker) } else { Err(io::Error::other("the browser did not start a worker")) }
}

fn idle_worker() -> io::Result<Sender<Errand>> {
    let idle = IDLE.lock().pop();
    idle.map_or_else(new_worker, Ok)
}

/// Grows the memory now, while no other thread is at work. In V8 a running thread may learn late that another
/// has grown it, so it is safer not to grow during a search. The allocator keeps what is freed here.
fn make_headroom() {
    let mut room = Vec::<u8>::new();
    let _ = room.try_reserve_exact(HEADROOM);
    std::hint::black_box(room);
}

pub(crate) struct Thread(Receiver<()>);

impl Thread {
    pub(crate) fn start(_name: String, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let worker = idle_worker()?;
        make_headroom();
        Ok(Self::on(&worker, Box::new(work)))
    }

    fn on(worker: &Sender<Errand>, work: Box<dyn FnOnce() + Send>) -> Self {
        let (done, ended) = bounded(0);
        // A worker keeps its own end of the channel for ever.
        let _ = worker.send((work, done));
        Self(ended)
    }

    pub(crate) fn join(self) {
        let _ = self.0.recv();
    }
}

/// Runs `own` here and each of `others` on a thread of its own, and waits for all. One for which no thread can
/// be started is left out.
pub(crate) fn side_by_side<'a>(others: impl Iterator<Item = impl FnOnce() + Send + 'a>, own: impl FnOnce()) {
    let others: Vec<_> = others.filter_map(|work| Some((idle_worker().ok()?, work))).collect();
    make_headroom();
    let start = |(worker, work)| {
        let work: Box<dyn FnOnce() + Send + 'a> = Box::new(work);
        // SAFETY: the thread is joined below, before anything that it borrows can end. A panic cannot skip
        // that, since it stops this thread for good.
        let work: Box<dyn FnOnce() + Send> = unsafe { std::mem::transmute(work) };
        Thread::on(&worker, work)
    };
    let threads: Vec<_> = others.into_iter().map(start).collect();
    own();
    threads.into_iter().for_each(Thread::join);
}
