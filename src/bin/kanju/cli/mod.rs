//! The command-line front end.

mod arguments;
mod batch;
mod exit;
mod files;
mod grade;
mod help;
mod html;
mod index;
mod inputs;
mod listing;
mod meter;
mod printer;
mod replace;
mod same;
mod searcher;
mod serve;
mod signals;
mod tally;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use self::arguments::Command;
use self::exit::Exit;
use crate::job::run::Task;
use crate::report::words::{Words, say};
use crate::{bench, usi};

pub fn run() -> io::Result<ExitCode> {
    let (command, language) = help::parse();
    let words = Words::new(language, None);
    let Some(command) = command else {
        if io::stdin().is_terminal() {
            let _ = writeln!(io::stderr(), "{}", say!(words, "waiting"));
        }
        return usi::stdio::run();
    };
    let exit = match command {
        Command::Solve { batch, branches } => batch::run(&batch, Task::Solve(branches, None), language)?,
        Command::Check { batch, branches, soundness } => {
            batch::run(&batch, Task::Check(branches, soundness), language)?
        }
        Command::Scan { batch, branches, puzzles } => {
            batch::run(&batch, Task::Scan(branches, puzzles), language)?
        }
        Command::Repair { batch, making, repairing } => {
            batch::run(&batch, Task::Repair(making, repairing), language)?
        }
        Command::Extend { batch, making, extending } => {
            batch::run(&batch, Task::Extend(making, extending), language)?
        }
        Command::Same(arguments) => same::run(&arguments, words)?,
        Command::Grade(arguments) => grade::run(&arguments, language)?,
        Command::Serve { settings, .. } => serve::run(settings, words)?,
        Command::Bench { threads } => {
            let threads = threads.map_or(1, NonZeroUsize::get);
            bench::run(&mut exit::slot(words), threads, words, |row| writeln!(io::stdout(), "{row}"))?;
            Exit::Success
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::command(words), "kanju", &mut script);
            io::stdout().write_all(&script)?;
            Exit::Success
        }
    };
    Ok(exit.into())
}
