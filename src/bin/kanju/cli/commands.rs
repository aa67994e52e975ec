//! From the arguments to the part that runs their command.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use kanju::report::{Words, say};
use kanju::request::{Grading, Moves, Request, Settings, Task, ThemeNames};
use kanju::themes::Theme;

use super::arguments::{Batch, Invocation, ThemeFlags};
use super::exit::{self, Exit};
use super::{batch, bench, grade, help, make, memory, same, serve, usi};

pub fn run() -> ExitCode {
    let (invocation, language) = help::parse();
    memory::prepare(language);
    let words = Words::new(language, None);
    let result = match invocation {
        Some(invocation) => obey(invocation, words),
        None => {
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stderr(), "{}", say!(words, "waiting"));
            }
            usi::run()
        }
    };
    result.unwrap_or_else(|error| Exit::from_error(&error)).into()
}

fn obey(invocation: Invocation, words: Words) -> io::Result<Exit> {
    let run_batch = |batch: Batch, task, themes: ThemeFlags, stated| {
        if let Some(name) = stray_theme(&batch, &themes) {
            exit::complain(&say!(words, "theme-in-place-of-input", name = name));
            return Ok(Exit::BadInput);
        }
        let mut request = with_themes(request(task, batch.settings), themes);
        request.stated = stated;
        match request.validate() {
            Ok(()) => batch::run(&batch, request, words.language),
            Err(error) => Ok(exit::refuse_flags(words, &error)),
        }
    };
    // These commands have no settings of their own that could conflict.
    let run_with = |settings: Settings, run: &dyn Fn() -> io::Result<Exit>| match settings.validate() {
        Ok(()) => run(),
        Err(error) => Ok(exit::refuse_flags(words, &error)),
    };
    match invocation {
        Invocation::Solve { batch, solving } => {
            run_batch(batch, Task::Solve(solving), ThemeFlags::default(), None)
        }
        Invocation::Scan { batch, scanning, themes } => run_batch(batch, Task::Scan(scanning), themes, None),
        Invocation::Repair { batch, stated, repairing, themes } => {
            run_batch(batch, Task::Repair(repairing), themes, stated)
        }
        Invocation::Extend { batch, extending, themes } => {
            run_batch(batch, Task::Extend(extending), themes, None)
        }
        Invocation::Find { batch, themes, selecting } => {
            run_batch(batch, Task::Find(selecting), themes, None)
        }
        Invocation::Make(arguments) => {
            let request = request(Task::Make(arguments.making.clone()), arguments.settings);
            make::run(&arguments, with_themes(request, arguments.themes.clone()), words)
        }
        Invocation::Check { batch, stated, checking } => {
            run_batch(batch, Task::Check(checking), ThemeFlags::default(), stated)
        }
        Invocation::Grade(arguments) => {
            let mut grading = Grading::new(Moves::List(arguments.moves.clone()));
            grading.whole = arguments.whole;
            let request = request(Task::Grade(grading), arguments.settings);
            run_with(request.settings, &|| grade::run(&arguments, &request, words.language))
        }
        Invocation::Same(arguments) => same::run(&arguments, words),
        Invocation::Serve { settings, .. } => run_with(settings, &|| serve::run(settings, words)),
        Invocation::Bench { threads } => {
            let mut settings = Settings::default();
            settings.threads = threads;
            run_with(settings, &|| bench::run(settings, words))
        }
        Invocation::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut help::command(words), "kanju", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Exit::Success)
        }
    }
}

/// A request whose problems are still to be read from the inputs.
fn request(task: Task, settings: Settings) -> Request {
    let mut request = Request::new(task, "");
    request.settings = settings;
    request
}

fn with_themes(mut request: Request, ThemeFlags { with, without }: ThemeFlags) -> Request {
    let names = |names: Vec<String>| (!names.is_empty()).then_some(ThemeNames::List(names));
    (request.with, request.without) = (names(with), names(without));
    request
}

/// An input that is no file but a theme, as in `--with sacrifice capture`. The run would answer another question.
fn stray_theme(batch: &Batch, themes: &ThemeFlags) -> Option<String> {
    let is_stray = |name: &&str| name.parse::<Theme>().is_ok() && !Path::new(name).exists();
    let name = batch.inputs.iter().filter_map(|input| input.to_str()).find(is_stray)?;
    (!themes.with.is_empty() || !themes.without.is_empty()).then(|| name.to_owned())
}
