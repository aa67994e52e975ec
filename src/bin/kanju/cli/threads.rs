//! The threads that search. Where the system cannot give them all, fewer do the work.

use std::io;
use std::thread::{Scope, ScopedJoinHandle};

use kanju::report::Words;
use kanju::request::{Error, Size};

use super::exit::{complain, fatal};

/// As much of `wanted` as the system can give to the whole run. It warns of a smaller table.
pub fn affordable(wanted: Size, words: Words) -> Size {
    let size = wanted.affordable();
    if size.hash_mb < wanted.hash_mb {
        complain(&words.error(&Error::SmallTable { wanted: wanted.hash_mb, granted: size.hash_mb }));
    }
    size
}

/// Starts a thread for each of the `tasks` in turn, until the system has no more. The other tasks are
/// dropped. It fails only if it can start none.
pub fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    tasks: impl IntoIterator<Item = impl FnOnce() -> T + Send + 'scope>,
    words: Words,
) -> io::Result<Vec<ScopedJoinHandle<'scope, T>>> {
    let mut threads = Vec::new();
    for task in tasks {
        match Size::next_thread(threads.len()).and_then(|thread| thread.spawn_scoped(scope, task)) {
            Ok(thread) => threads.push(thread),
            Err(error) if threads.is_empty() => return Err(fatal(words, &Error::SetUp(error))),
            Err(error) => {
                log::warn!("only {} threads could be started: {error}", threads.len());
                break;
            }
        }
    }
    Ok(threads)
}
