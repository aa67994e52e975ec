//! All that the library needs from the system: a clock, memory, threads and a deep stack.
//!
//! WebAssembly has none of these from the standard library, so it has a file of its own.

#[cfg(not(target_family = "wasm"))]
mod memory_limit;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(target_family = "wasm")]
pub(crate) use wasm::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use {memory_limit::*, native::*};
