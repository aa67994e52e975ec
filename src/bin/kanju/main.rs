//! The `kanju` program: a USI engine when run with no arguments, and a command line otherwise.
//!
//! Both turn their input into the library's `Request`, and print what comes of it.

mod cli;
mod usi;

fn main() -> std::process::ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("KANJU_LOG", "off")).init();
    cli::run()
}
