//! All that the library needs from the system: a clock, memory, threads and a deep stack.
//!
//! WebAssembly has none of these from the standard library, so it has files of its own.

#[cfg(not(target_family = "wasm"))]
mod memory_limit;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod wasm;
#[cfg(target_family = "wasm")]
#[cfg_attr(target_feature = "atomics", path = "wasm_threads.rs")]
#[cfg_attr(not(target_feature = "atomics"), path = "wasm_alone.rs")]
mod workers;

#[cfg(not(target_family = "wasm"))]
pub(crate) use {memory_limit::*, native::*};
#[cfg(target_family = "wasm")]
pub(crate) use {wasm::*, workers::*};
