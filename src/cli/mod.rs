//! The command-line front end.

mod arguments;
mod batch;
mod exit;
mod files;
mod grade;
mod help;
mod html;
mod inputs;
mod meter;
mod printer;
mod serve;
mod slot;
mod tally;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use arguments::Command;
use batch::Purpose;
pub use exit::Exit;

use crate::bench;
use crate::report::words::{Words, say};

pub fn run() -> io::Result<ExitCode> {
    let (command, language) = help::parse();
    let words = Words::new(language, None);
    let exit = match command {
        None => {
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stderr(), "{}", say!(words, "waiting"));
            }
            return crate::usi::run();
        }
        Some(Command::Solve(run)) => batch::run(&run, Purpose::Solve, language)?,
        Some(Command::Check { run, soundness }) => batch::run(&run, Purpose::Check(soundness), language)?,
        Some(Command::Scan { run, puzzles }) => batch::run(&run, Purpose::Scan(puzzles.sieve()), language)?,
        Some(Command::Grade(arguments)) => grade::run(&arguments, language)?,
        Some(Command::Serve(common)) => serve::run(&common, words)?,
        Some(Command::Bench { threads }) => {
            let mut solver = slot::solver(bench::HASH_MB, threads.unwrap_or(1) as usize, words)
                .map_err(|it| it.error(words))?;
            bench::run(&mut solver, words, |row| writeln!(io::stdout(), "{row}"))?;
            Exit::Success
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::command(words), "kanju", &mut script);
            io::stdout().write_all(&script)?;
            Exit::Success
        }
    };
    Ok(exit.into())
}
