//! The border between the module and its script: JSON in, and JSON out.
#![allow(unsafe_code)]

use std::cell::RefCell;

use serde_json::{Value, json};

#[link(wasm_import_module = "kanju")]
// SAFETY: `now` and `pause` touch no memory, and `emit` only reads the bytes that it is given, before it returns.
unsafe extern "C" {
    /// Milliseconds since some fixed time.
    pub safe fn now() -> f64;
    /// Lets the script hear its messages, and tells whether the search is to stop.
    pub safe fn pause() -> bool;
    safe fn emit(start: *const u8, length: usize);
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Sends the script a message while a call is still running.
pub fn send(message: &Value) {
    let text = message.to_string();
    emit(text.as_ptr(), text.len());
}

/// Prints lines of USI.
pub fn say(text: &str) {
    text.lines().for_each(|line| send(&json!({ "say": line })));
}

/// Makes room for the bytes of the next call, and says where.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn kanju_input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.resize(length, 0);
        input.as_mut_ptr()
    })
}

/// The bytes that the script has put there.
pub fn take_input() -> Vec<u8> {
    INPUT.take()
}

/// Gives the script room of its own, for good: for the frames of a paused call, or for a thread's stack and
/// its thread-local data. It is not cleared, so it costs nothing until it is used.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn kanju_room(bytes: usize) -> *mut u8 {
    #[repr(align(128))]
    struct CacheLines {
        _bytes: [u8; 128],
    }
    Box::leak(Box::<[CacheLines]>::new_uninit_slice(bytes.div_ceil(128))).as_mut_ptr().cast()
}
