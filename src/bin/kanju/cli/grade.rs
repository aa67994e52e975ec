//! Running `grade`.

use std::io::{self, Write};

use super::arguments::Grade;
use super::exit::{self, Exit, complain};
use super::inputs::{self, Input, Source};
use super::{listing, signals};
use crate::job::error::Error;
use crate::job::outcome::{Command, Outcome};
use crate::job::run::{Job, Task};
use crate::job::settings::Context;
use crate::report::words::{Language, Words, say};
use crate::report::{graded, json, notes, text};

fn only_input(origins: Vec<listing::Origin>, arguments: &Grade, words: Words) -> Input {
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

pub fn run(arguments: &Grade, language: Language) -> io::Result<Exit> {
    let settings = &arguments.settings;
    let words = Words::new(language, settings.notation);
    let english = Words::new(Language::En, settings.notation);
    let origins = match listing::list(std::slice::from_ref(&arguments.problem), &[]) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let Input { source, record } =
        only_input(origins, arguments, if arguments.json { english } else { words });
    let context = Context { cancel: signals::interruption(), ..Context::default() };
    let task = Task::Grade { answer: arguments.moves.join(" "), is_whole: arguments.whole };
    let outcome = match record.and_then(|record| Job::new(record, &task, settings, &context)) {
        Ok(job) => job.run(&mut exit::slot(words), settings.size(), |_| {}),
        Err(error) => Outcome::Invalid(error),
    };

    let mut out = io::stdout().lock();
    if let Some(error) = outcome.error() {
        complain(&format!("{source}: {}", words.error(error)));
    }
    if arguments.json {
        let objects = json::objects(english, &source.shown, Command::Grade, &outcome);
        out.write_all(json::lines(source.id.as_ref(), objects).as_bytes())?;
    } else if let Outcome::Graded(work, grade) = &outcome {
        let notes = notes::all(words, work).into_iter().map(|note| say!(words, "note", text = note));
        let mut lines =
            notes.chain(graded::remarks(words, work, grade)).chain([graded::message(words, work, grade)]);
        lines.try_for_each(|line| out.write_all(text::wrapped(&line).as_bytes()))?;
    }
    Ok(if context.cancel.is_cancelled() { Exit::Interrupted } else { Exit::of(&outcome) })
}
