//! The `kanju` program: a USI engine when run with no arguments, and a command line otherwise.
//!
//! Built for WebAssembly, it has no command line, and a script calls the functions of `web`.
// Each of the two builds leaves some of the shared code unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod bench;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod defaults;
mod lines;
mod report;
mod request;
mod usi;
#[cfg(target_family = "wasm")]
#[path = "../web/engine/mod.rs"]
mod web;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("KANJU_LOG", "off")).init();
    cli::run().unwrap_or_else(|error| cli::Exit::from_error(&error).into())
}

#[cfg(target_family = "wasm")]
fn main() {}
