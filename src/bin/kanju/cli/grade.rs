//! Running `grade`.

use std::io::{self, Write};

use kanju::report::{Words, terminal};
use kanju::request::{Command, Context, Error, Job, Language, Outcome, Request};
use kanju::response::Response;

use super::arguments::GradeArguments;
use super::exit::{self, Exit, complain};
use super::inputs::{self, Input, Source};
use super::{listing, signals};

fn only_input(origins: Vec<listing::Origin>, arguments: &GradeArguments, words: Words) -> Input {
    let mut found = Vec::new();
    inputs::read(origins, arguments.settings.hand(), words, &mut |input| {
        found.push(input);
        found.len() < 2
    });
    found.pop().filter(|_| found.is_empty()).unwrap_or_else(|| {
        let source = Source { shown: arguments.problem.display().to_string(), ..Source::default() };
        Input { source, record: Err(Error::SeveralProblems) }
    })
}

pub fn run(arguments: &GradeArguments, request: &Request, language: Language) -> io::Result<Exit> {
    let settings = &arguments.settings;
    let words = Words::new(language, settings.notation);
    let english = Words::new(Language::En, settings.notation);
    let origins = match listing::list(std::slice::from_ref(&arguments.problem), &[]) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let Input { source, record } =
        only_input(origins, arguments, if arguments.json { english } else { words });
    let mut context = Context::default();
    context.cancel = signals::interruption();
    let outcome = match record.and_then(|record| Job::of_record(record, request, &context)) {
        Ok(job) => exit::runner(words).run(&job),
        Err(error) => Outcome::Invalid(error),
    };

    let mut out = io::stdout().lock();
    if let Some(error) = outcome.error() {
        complain(&format!("{source}: {}", words.error(error)));
    }
    if arguments.json {
        let response = Response::new(english, &source.shown, Command::Grade, &outcome);
        out.write_all(response.json_lines(source.id.as_ref()).as_bytes())?;
    } else if let Outcome::Graded(work, grade) = &outcome {
        out.write_all(terminal::grade(words, work, grade).as_bytes())?;
    }
    Ok(if context.cancel.is_cancelled() { Exit::Interrupted } else { Exit::of(&outcome) })
}
