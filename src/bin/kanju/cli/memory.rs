//! Running out of memory: exit code 5 and a message, in place of an abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::OnceLock;

use kanju::request::Language;

use super::exit::Exit;

/// Room for the threads that read input and wait for signals. The standard library aborts if it gets
/// a thread's stack, and then nothing for the thread's other needs.
const LEAST_ROOM: usize = 16 << 20;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// The system's allocator, except that it ends the program when it has nothing to give.
struct ExitingAllocator;

#[global_allocator]
static ALLOCATOR: ExitingAllocator = ExitingAllocator;

/// The message is not in the catalogue, since reading that takes memory.
#[cold]
fn exit_for_lack_of_memory() -> ! {
    let message = match LANGUAGE.get() {
        Some(Language::Ja) => "kanju: メモリーが足りません\n",
        _ => "kanju: out of memory\n",
    };
    let _ = io::stderr().write_all(message.as_bytes());
    std::process::exit(Exit::Failure.code().into())
}

fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { exit_for_lack_of_memory() } else { memory }
}

#[allow(unsafe_code)]
// SAFETY: each method passes its arguments to `System`, which has the same contract, and none unwinds.
unsafe impl GlobalAlloc for ExitingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Call it before any thread starts. It ends the program if there is too little memory to begin.
pub fn prepare(language: Language) {
    let _ = LANGUAGE.set(language);
    if memmap2::MmapMut::map_anon(LEAST_ROOM).is_err() {
        exit_for_lack_of_memory();
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_if_limited();
}

/// glibc sets 64 MB of addresses aside for the heap of each thread. Under `ulimit -v` that would use
/// up the room that was left for stacks and tables.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn share_one_heap_if_limited() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `getrlimit` only fills in `limit`, and no other thread is using the heap yet.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}
