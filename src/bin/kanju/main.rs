//! The `kanju` program: a USI engine when run with no arguments, and a command line otherwise.
//! Built for WebAssembly, it has neither, and a script calls the functions of `wasm`.
//!
//! Each front end turns its input into a `job::Job`, runs it, and has `report` put the outcome into words.

mod bench;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod exit;
mod job;
#[cfg(not(target_family = "wasm"))]
mod lines;
mod report;
mod usi;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("KANJU_LOG", "off")).init();
    cli::run().unwrap_or_else(|error| exit::Exit::from_error(&error).into())
}

#[cfg(target_family = "wasm")]
fn main() {}
