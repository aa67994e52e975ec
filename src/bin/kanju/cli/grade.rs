//! Running `grade`.

use std::io;

use kanju::report::{Words, terminal};
use kanju::request::{Command, Context, Error, Job, Language, Outcome, Request};
use kanju::response::Response;

use super::arguments::GradeArguments;
use super::exit::{self, Exit, complain};
use super::inputs::{self, Input, Source};
use super::listing::{self, InputFiles};
use super::output::Output;
use super::signals;

fn only_input(origins: Vec<listing::InputOrigin>, arguments: &GradeArguments, words: Words) -> Input {
    let mut found = Vec::new();
    inputs::read(origins, arguments.settings.hand(), words, arguments.printing.json, &mut |input| {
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
    let is_json = arguments.printing.json;
    let mut output = Output::new(&arguments.printing, is_json, &InputFiles::new(&origins), words)?;
    let Input { source, record } = only_input(origins, arguments, words);
    let mut context = Context::default();
    context.cancel = signals::interruption();
    let outcome = match record.and_then(|record| Job::of_record(record, request, &context)) {
        Ok(job) => exit::runner(words).run(&job),
        Err(error) => Outcome::Invalid(error),
    };

    if let Some(error) = outcome.error() {
        complain(&format!("{source}: {}", words.error(error)));
    }
    if is_json {
        let response = Response::new(english, &source.shown, Command::Grade, &outcome);
        output.print(&response.json_lines(source.id.as_ref()))?;
    } else if let Outcome::Graded(work, grade) = &outcome {
        output.print(&terminal::grade(words, work, grade))?;
    }
    output.finish(if context.cancel.is_cancelled() { Exit::Interrupted } else { Exit::of(&outcome) })
}
