//! The command-line front end.

mod arguments;
mod batch;
mod bench;
mod exit;
mod grade;
mod inputs;
mod json;
mod kif;
mod printer;
mod tally;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use kanju::{Hand, Move, Report, Solution};

pub use arguments::Arguments;
use arguments::Command;
pub use exit::Exit;
use inputs::Work;

/// What came of one problem.
pub enum Outcome {
    /// The input is not a problem, and this is why.
    Invalid(String),
    /// The search broke down, and this is why.
    Failed(Work, String),
    Solved(Work, Solution),
    Checked(Work, Report),
}

impl Outcome {
    fn work(&self) -> Option<&Work> {
        match self {
            Self::Invalid(_) => None,
            Self::Failed(work, _) | Self::Solved(work, _) | Self::Checked(work, _) => Some(work),
        }
    }

    fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Invalid(_) | Self::Failed(..) => None,
            Self::Solved(_, solution) | Self::Checked(_, Report { solution, .. }) => Some(solution),
        }
    }

    fn report(&self) -> Option<&Report> {
        if let Self::Checked(_, report) = self { Some(report) } else { None }
    }

    /// The line to show and what it leaves in hand. For a check, that is the line that was checked.
    fn main_line(&self) -> Option<(&[Move], Hand)> {
        match self {
            Self::Invalid(_) | Self::Failed(..) => None,
            Self::Solved(_, solution) => Some((&solution.line, solution.leftover)),
            Self::Checked(_, report) => Some((&report.main_line, report.leftover)),
        }
    }

    fn error(&self) -> Option<&str> {
        match self {
            Self::Invalid(cause) | Self::Failed(_, cause) => Some(cause),
            Self::Solved(..) | Self::Checked(..) => None,
        }
    }
}

pub fn run(command: Command) -> io::Result<ExitCode> {
    let exit = match command {
        Command::Solve(run) => batch::run(&run, None)?,
        Command::Check { run, soundness } => batch::run(&run, Some(&soundness))?,
        Command::Grade(arguments) => grade::run(&arguments)?,
        Command::Bench { threads } => bench::run(threads)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "kanju", &mut script);
            io::stdout().write_all(&script)?;
            Exit::Success
        }
    };
    Ok(exit.into())
}

/// A solver, with a word on stderr if its table is smaller than was asked.
fn solver(hash_mb: usize, threads: usize) -> io::Result<kanju::Solver> {
    let solver = kanju::Solver::new(hash_mb, threads)
        .map_err(|error| io::Error::other(format!("cannot set up the search: {error}")))?;
    if solver.hash_mb() < hash_mb {
        exit::complain(&format!("cannot allocate a table of {hash_mb} MB; using {} MB", solver.hash_mb()));
    }
    Ok(solver)
}
