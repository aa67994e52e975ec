//! The USI front end. `engine` obeys the commands; `stdio`, or in a browser `wasm::usi`, brings them.

pub mod command;
pub mod engine;
mod options;
pub mod output;
#[cfg(not(target_family = "wasm"))]
mod pending;
#[cfg(not(target_family = "wasm"))]
pub mod stdio;
