//! Running `make`, which reads no problem and has one result for the whole set.

use std::io;
use std::path::Path;

use crossbeam_channel::bounded;
use kanju::report::{Words, say};
use kanju::request::{Context, Job, Outcome, Request};

use super::arguments::MakeArguments;
use super::exit::{self, Exit, complain, fatal};
use super::files::{self, Destination, Format};
use super::inputs::{self, Source};
use super::listing::{self, InputFiles};
use super::meter::ProgressMeter;
use super::output::Output;
use super::printer::Printer;
use super::searcher::Searcher;
use super::{error::FileError, signals, threads};

pub fn run(arguments: &MakeArguments, request: Request, words: Words) -> io::Result<Exit> {
    let MakeArguments { against, kif, html, list, printing, making, .. } = arguments;
    let words = Words::new(words.language, request.settings.notation);
    // It is a slip for `--plies`, and would go unnoticed.
    if request.settings.ply.is_some() && against.is_empty() {
        complain(&say!(words, "make-stray-ply"));
        return Ok(Exit::BadInput);
    }
    let mut context = Context::default();
    context.cancel = signals::interruption();
    let mut job = match Job::new(&request, &context) {
        Ok(job) => job,
        Err(error) => return Ok(exit::refuse_flags(words, &error)),
    };
    job.size = threads::affordable(job.size, words);
    let origins = match listing::list(against, &[]) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let input_files = InputFiles::new(&origins);
    // A work that cannot be read could not be avoided, and it is better to hear of that before a long search.
    let mut is_read = true;
    inputs::read(origins, request.settings.hand(), words, false, &mut |input| {
        if let Err(error) = input.record.and_then(|record| job.avoid(record, &request)) {
            complain(&format!("{}: {}", input.source, words.error(&error)));
            is_read = false;
        }
        !context.cancel.is_cancelled()
    });
    if !is_read {
        return Ok(Exit::BadInput);
    }

    // A KIF holds one problem, and a booklet all of them.
    let is_kif_file = kif.as_deref().is_some_and(names_kif_file);
    if is_kif_file && making.count.is_some_and(|count| count.get() > 1) {
        complain(&say!(words, "make-kif-of-many"));
        return Ok(Exit::BadInput);
    }
    let known_source = making.plies.zip(making.seed).map(|(plies, seed)| source(plies.into(), seed));
    let mut destinations = Vec::new();
    for (format, path, is_batch) in [(Format::Kif, kif, !is_kif_file), (Format::Html, html, false)] {
        let Some(path) = path else { continue };
        let destination = Destination::new(format, path, is_batch, printing.force, &input_files)
            .and_then(|it| known_source.iter().try_for_each(|source| it.admit_set(source)).map(|()| it));
        destinations.push(destination.map_err(|error| fatal(words, &error))?);
    }
    if let Some(path) = files::named_twice(&destinations, printing.output.as_deref()) {
        return Ok(exit::refuse(words, FileError::SamePath(path)));
    }
    let mut output = Output::new(printing, printing.json || *list, &input_files, words)?;
    let meter = ProgressMeter::new(words, false, request.task.command());
    let outcome = exit::runner(words).run_with_progress(&job, |progress| meter.searching(progress));
    if matches!(&outcome, Outcome::ProblemSet(set) if set.problems.is_empty()) {
        output.write_no_file();
    }

    let cancel = context.cancel.clone();
    let destinations = &destinations;
    let searcher = Searcher {
        request,
        context,
        size: job.size,
        words,
        is_json: printing.json,
        is_alone: true,
        destinations,
        meter: &meter,
    };
    let (listed, source) = match &outcome {
        Outcome::ProblemSet(set) => (Some(kanju::report::problem_list(set)), source(set.plies, set.seed)),
        _ => (None, Source { shown: "make".to_owned(), ..Source::default() }),
    };
    let mut done = searcher.finish(&source, outcome);
    done.text = listed.filter(|_| *list).unwrap_or(done.text);
    let (send_place, places) = bounded(1);
    let (send_done, place) = bounded(1);
    let _ = (send_done.send(done), send_place.send(place));
    drop(send_place);
    let printer = Printer { words, is_batch: false, meter: &meter, destinations, cancel: &cancel };
    printer.print(output, &places, &crossbeam_channel::never())
}

/// In a folder the files of a set are named after its length and its seed, so that several sets can share one.
fn source(plies: usize, seed: u64) -> Source {
    Source {
        shown: "make".to_owned(),
        name: format!("plies-{plies}-seed-{seed}").into(),
        ..Source::default()
    }
}

fn names_kif_file(path: &Path) -> bool {
    !path.is_dir()
        && path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("kif") || it.eq_ignore_ascii_case("kifu"))
}
