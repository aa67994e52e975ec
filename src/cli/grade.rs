//! Running `grade`.

use std::io::{self, Write};

use kanju::Id;

use super::arguments::Grade;
use super::exit::{Exit, complain};
use super::inputs::{Inputs, Job};
use super::slot;
use crate::report::graded::Answer;
use crate::report::outcome::Work;
use crate::report::words::{Language, Trouble, Words, say};
use crate::report::{json, text};

fn prepare(arguments: &Grade, words: Words) -> (String, Option<Id>, Result<(Work, Answer), Trouble>) {
    let (framing, mut jobs) = (arguments.common.framing(true), Vec::new());
    let inputs = Inputs {
        inputs: vec![arguments.problem.clone()],
        hand: framing.defender_hand,
        skip: Vec::new(),
        words,
    };
    inputs.read(&mut |job| {
        jobs.push(job);
        jobs.len() < 2
    });
    let Ok([Job { source, id, record, .. }]) = <[Job; 1]>::try_from(jobs) else {
        return (arguments.problem.display().to_string(), None, Err(Trouble::plain("error-several")));
    };
    let read = || {
        let work = Work::new(record?, framing)?;
        let answer = Answer::read(&work, &arguments.moves.join(" "), arguments.whole)?;
        Ok((work, answer))
    };
    (source, id, read())
}

pub fn run(arguments: &Grade, language: Language) -> io::Result<Exit> {
    let (common, mut out) = (&arguments.common, io::stdout().lock());
    let (words, english) = (common.words(language), common.words(Language::En));
    let (source, id, prepared) = prepare(arguments, if common.json { english } else { words });
    let (work, answer) = match prepared {
        Ok(prepared) => prepared,
        Err(trouble) => {
            complain(&format!("{source}: {}", trouble.said(words)));
            if common.json {
                out.write_all(
                    json::named(id.as_ref(), json::grade(&source, Err(&trouble), english)).as_bytes(),
                )?;
            }
            return Ok(Exit::BadInput);
        }
    };
    let options = common.interruptible_options();
    let mut solver =
        slot::solver(common.hash as usize, common.threads(), words).map_err(|it| it.error(words))?;
    let graded = answer.grade(&mut solver, &work, &options);
    if common.json {
        out.write_all(
            json::named(id.as_ref(), json::grade(&source, Ok((&work, &graded)), english)).as_bytes(),
        )?;
    } else {
        let notes = work.notes(words).into_iter().map(|note| say!(words, "note", text = note));
        let mut lines = notes.chain(graded.remarks(words, &work)).chain([graded.message(words, &work)]);
        lines.try_for_each(|line| out.write_all(text::wrapped(&line).as_bytes()))?;
    }
    Ok(match graded.names().0 {
        _ if options.cancel.is_cancelled() => Exit::Interrupted,
        "correct" => Exit::Success,
        "partial" => Exit::Partial,
        "undecided" => Exit::Undecided,
        _ => Exit::Faulty,
    })
}
