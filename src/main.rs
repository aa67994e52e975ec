//! The `kanju` program: a USI engine when run with no arguments, and a command line otherwise.

mod cli;
mod defaults;
mod usi;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("KANJU_LOG", "off")).init();
    let result = match cli::Arguments::parse().command {
        Some(command) => cli::run(command),
        None => {
            if io::stdin().is_terminal() {
                let _ = writeln!(
                    io::stderr(),
                    "Kanju is waiting for USI commands. Type quit, then try kanju --help."
                );
            }
            usi::run()
        }
    };
    result.unwrap_or_else(|error| cli::Exit::from_error(&error).into())
}
