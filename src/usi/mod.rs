//! The USI front end. `engine` obeys the commands; `stdio` or, in a browser, `worker` brings them.

mod command;
mod engine;
mod output;
#[cfg(not(target_family = "wasm"))]
mod pending;
mod settings;
#[cfg(not(target_family = "wasm"))]
mod stdio;
#[cfg(target_family = "wasm")]
pub mod worker;

#[cfg(not(target_family = "wasm"))]
pub use stdio::run;
